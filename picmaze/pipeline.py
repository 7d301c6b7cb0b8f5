"""The one line of steps from a source to a maze."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

import numpy as np

from picmaze.colors import is_dark
from picmaze.curves.plain import carve_plain
from picmaze.curves.surround import surround
from picmaze.errors import Kind, PicmazeError
from picmaze.model import saved
from picmaze.model.grids.curved import CurvedSquares
from picmaze.model.grids.freeform import FreeformMesh
from picmaze.model.grids.table import GRIDS
from picmaze.model.maze import Drawing, Maze, Outline, Report, on_paper
from picmaze.model.solve import Tree, checked
from picmaze.options.kinds import kinds_for
from picmaze.options.look import Look
from picmaze.options.maze import SQUARED, Options
from picmaze.options.paper import A4_ROOM, Room
from picmaze.route.page_grids import plain_shape
from picmaze.scene.view import wall_share
from picmaze.system.allocation import reuse_large_blocks
from picmaze.system.memory import recalled
from picmaze.system.sources import Source, read_bytes

CLEAR_TO_A_CHILD = 0.72  # of a hidden picture kept
RANDOM_SEEDS = 1_000_000  # short enough to type again


@dataclass(frozen=True, eq=False)
class Made:
    maze: Maze
    tree: Tree
    #: How the picture fared; None for a plain or finished maze.
    report: Report | None = None
    #: The look that a finished maze was saved with.
    look: Look = field(default_factory=Look)
    #: For a picture in the walls, which cannot be added to: makes it afresh for another room.
    again: Callable[[Room], Maze] | None = None


def make_maze(
    source: Source,
    options: Options,
    room: Room | None = None,
    look: Look | None = None,
    in_a_book: bool = False,
) -> Made:
    """Everything that decides a maze comes in here.

    With `room`, it is made to fill a page. A portrait suits the `look`'s paper, light or dark.
    """
    check_possible(source, options, look or Look())
    reuse_large_blocks()
    if source.finished is not None:
        return _reopen(source.finished, source.name)
    seed, room = seed_of(options), room or (A4_ROOM if options.age and not options.size else None)
    if source.is_plain:
        return _plain(options, room, seed, np.random.default_rng(seed))
    from picmaze.picture.reading import read  # only pictures need scipy, which is slow to import
    from picmaze.route.grid_choice import is_better_engraved

    on_dark = is_dark((look or Look()).colors().paper)
    drawing = None
    for kind in kinds_for(options, seed if in_a_book else None):
        if drawing is None or options.color:  # only its colours and its shape depend on the kind
            drawing = read(source, kind, on_dark)
        elif drawing.form is not None and not kind.shape:
            drawing = replace(drawing, form=None)
        try:
            if kind.picture_in == "walls" or is_better_engraved(drawing, kind, room):
                made = _shown(drawing, replace(kind, picture_in="walls"), seed, room)
            else:
                made = _hidden(drawing, kind, seed, room)
        except PicmazeError as error:
            if error.problem.kind != Kind.NO_ROOM or kind.shape == options.shape:
                raise
            continue
        if _suits(made, options):
            break
    return made


def _suits(made: Made, options: Options) -> bool:
    if not (rung := options.rung):
        return True
    if made.maze.route.hides and made.report and (made.report.kept or 0) < CLEAR_TO_A_CHILD:
        return False
    return not rung.limits.missed_by(len(made.tree.path), made.tree.choices(rung.limits.deep))


def _hidden(drawing: Drawing, options: Options, seed: int, room: Room | None) -> Made:
    from picmaze.carve.camouflage.disguise import carve_hidden
    from picmaze.curves.curved import carve_curved
    from picmaze.curves.whirlpools import whirlpools
    from picmaze.route.children import for_a_child
    from picmaze.route.grid_choice import choose_grid
    from picmaze.route.report import report_on
    from picmaze.route.round_letters import with_round_letters
    from picmaze.route.search import find_route

    rng, rung = np.random.default_rng(seed), options.rung
    unseeded = replace(options, seed=None)
    placings = (
        for_a_child(drawing, options, room)
        if rung
        else [(recalled(choose_grid, drawing, unseeded, room), np.empty(0, int))]
    )
    for placed, eyes in placings:
        if options.grid == "curved":
            placed = with_round_letters(placed)
            grain = whirlpools(placed.target.cells, rng)
            route = find_route(placed, options, rng, grain)
            outlines = placed.outline, Outline(route.colored(), placed.target.pen())
            maze = carve_curved(route, grain, outlines, options, seed, rng)
        else:
            maze = replace(
                carve_hidden(find_route(placed, options, rng), options, seed, rng), eyes=eyes
            )
        if not rung or len(maze.route.cells) <= rung.limits.steps[1]:
            break
    return Made(maze, checked(maze), report_on(maze.route, placed, drawing, unseeded, room))


def _shown(drawing: Drawing, options: Options, seed: int, room: Room | None) -> Made:
    from picmaze.walls.build import as_one_ink, in_walls

    again = partial(in_walls, drawing := as_one_ink(drawing), options, seed)
    maze, ink = again(room), drawing.readings[0].mask
    return Made(
        maze, checked(maze), Report(drawing.picture or on_paper(ink), ink, None), again=again
    )


def _plain(options: Options, room: Room | None, seed: int, rng: np.random.Generator) -> Made:
    if options.shape is None:
        mesh = GRIDS[options.tiling].build(plain_shape(options, room))
        return Made(*carve_plain(mesh, None, options, seed, rng))
    from picmaze.picture.forms import read_form
    from picmaze.route.shaped import mesh_in, plain_outline

    outline = plain_outline(read_form(options.shape, options.cut_out), options, room)
    return Made(*carve_plain(mesh_in(outline, options), outline, options, seed, rng))


def check_possible(source: Source, options: Options, look: Look) -> None:
    """Refuse options that cannot work together, before any work is done."""
    if source.finished is not None:
        return
    options = options if source.is_plain else kinds_for(options, None)[0]
    wall_share(
        look,
        FreeformMesh
        if options.picture_in == "walls" and not source.is_plain
        else GRIDS[options.tiling].kind,
    )
    if options.shape == "picture" and (source.is_plain or options.picture_in != "walls"):
        remedy = "give a picture and `picture_in=walls`, or another `shape`"
        raise PicmazeError("Only a picture in the walls can be its maze's shape", remedy)
    if not source.is_plain and options.tiling not in SQUARED and options.picture_in != "walls":
        remedy = "give `grid=square`, `grid=curved` or `picture_in=walls`, or make it `plain`"
        raise PicmazeError("A picture can hide only among squares", remedy)
    if not source.is_plain and options.weave:
        raise PicmazeError(
            "Crossings would break up a picture", "leave `weave` out, or make it `plain`"
        )


def may_be_secret(source: Source, options: Options, in_a_book: bool = False) -> bool:
    """What can be known of `Route.hides` before the maze is made."""
    kinds = kinds_for(options, options.seed if in_a_book else None)
    can_hide = any(kind.picture_in != "walls" for kind in kinds)
    return source.finished is not None or (can_hide and not source.is_plain)


def may_have_stones(source: Source, options: Options) -> bool:
    return source.finished is not None or not (source.is_plain or options.stones is False)


def refuse_ignored_options(source: Source, options: Options) -> None:
    for name, value in vars(options).items() if source.finished is not None else ():
        if value != getattr(Options, name) and name != "font":
            raise PicmazeError(
                f"{source.name} is a finished maze",
                f"leave `{name}` out, or start from the picture",
            )


def seed_of(options: Options) -> int:
    return secrets.randbelow(RANDOM_SEEDS) if options.seed is None else options.seed


def _reopen(finished: Path | bytes | Maze, name: str) -> Made:
    if isinstance(finished, Maze):
        return Made(finished, checked(finished))
    data = read_bytes(finished, saved.MAX_BYTES + 1) if isinstance(finished, Path) else finished
    maze, tree, look = saved.from_json(data, name)
    return Made(maze, tree, look=look)


def refilled(maze: Maze, seed: int) -> Made:
    """Another maze of the same difficulty round the same route."""
    from picmaze.carve.camouflage.disguise import carve_hidden
    from picmaze.curves.curved import carve_curved
    from picmaze.curves.whirlpools import whirlpools

    options, rng = Options(difficulty=maze.difficulty), np.random.default_rng(seed)
    if maze.coats:  # its walls are its picture
        return Made(maze, checked(maze))
    if isinstance(maze.mesh, CurvedSquares):
        grain = whirlpools(maze.route.mask, rng)
        maze = carve_curved(maze.route, grain, None, options, seed, rng)
    else:
        maze = carve_hidden(maze.route, options, seed, rng)
    return Made(maze, checked(maze))


def enlarged(maze: Maze, padding: tuple[tuple[int, int], tuple[int, int]], hidden: bool) -> Maze:
    """The maze with more cells round it, as for a wallpaper."""
    checked(maze := surround(maze, padding))
    if hidden:  # built in its true order, it would show its route first
        maze = replace(maze, passages=np.random.default_rng(maze.seed).permutation(maze.passages))
    return maze

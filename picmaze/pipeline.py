"""The one line of steps from a source to a maze."""

import secrets
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np

from picmaze.curves.plain import carve_plain
from picmaze.curves.surround import surround
from picmaze.errors import PicmazeError
from picmaze.model import saved
from picmaze.model.grids.splines import Bent
from picmaze.model.grids.table import GRIDS
from picmaze.model.maze import Maze, Outline, Report
from picmaze.model.solve import Tree, checked
from picmaze.options.contrast import is_dark
from picmaze.options.look import Look
from picmaze.options.maze import SQUARED, Options
from picmaze.options.paper import Room
from picmaze.route.page_grids import plain_shape
from picmaze.scene.view import wall_share
from picmaze.system.sources import Source, read_bytes

RANDOM_SEEDS = 1_000_000  # short enough to type again


@dataclass(frozen=True, eq=False)
class Made:
    maze: Maze
    tree: Tree
    #: How the picture fared; None for a plain or finished maze.
    report: Report | None = None
    #: The look that a finished maze was saved with.
    look: Look = field(default_factory=Look)


def make_maze(
    source: Source, options: Options, room: Room | None = None, look: Look | None = None
) -> Made:
    """Everything that decides a maze comes in here.

    With `room`, it is made to fill a page. A portrait suits the `look`'s paper, light or dark.
    """
    check_possible(source, options, look or Look())
    if source.finished is not None:
        return _reopen(source.finished, source.name)
    seed = seed_of(options)
    rng = np.random.default_rng(seed)
    if source.is_plain:
        return _plain(options, room, seed, rng)

    # Only pictures and curves need scipy, which is slow to import.
    from picmaze.carve.camouflage.disguise import carve_hidden
    from picmaze.curves.curved import carve_curved
    from picmaze.curves.whirlpools import whirlpools
    from picmaze.picture.reading import read
    from picmaze.route.grid_choice import choose_grid
    from picmaze.route.report import report_on
    from picmaze.route.round_letters import with_round_letters
    from picmaze.route.search import find_route

    drawing = read(source, options, on_dark=is_dark((look or Look()).colors().paper))
    placed = choose_grid(drawing, options, room)
    if options.grid == "curved":
        placed = with_round_letters(placed)
        grain = whirlpools(placed.target.cells, rng)
        route = find_route(placed, options, rng, grain)
        outlines = placed.outline, Outline(route.colored(), placed.target.pen())
        maze = carve_curved(route, grain, outlines, options, seed, rng)
    else:
        route = find_route(placed, options, rng)
        maze = carve_hidden(route, options, seed, rng)
    return Made(maze, checked(maze), report_on(route, placed, drawing, options, room))


def _plain(options: Options, room: Room | None, seed: int, rng: np.random.Generator) -> Made:
    if options.shape is None:
        mesh = GRIDS[options.grid].build(plain_shape(options, room))
        return Made(*carve_plain(mesh, None, options, seed, rng))
    from picmaze.picture.forms import read_form
    from picmaze.route.shaped import mesh_in, plain_outline

    outline = plain_outline(read_form(options.shape, options.cut_out), options, room)
    return Made(*carve_plain(mesh_in(outline, options), outline, options, seed, rng))


def check_possible(source: Source, options: Options, look: Look) -> None:
    """Refuse options that cannot work together, before any work is done."""
    if source.finished is not None:
        return
    wall_share(look, GRIDS[options.grid].kind)
    if not source.is_plain and options.grid not in SQUARED:
        remedy = "give `grid=square` or `grid=curved`, or make it `plain`"
        raise PicmazeError("A picture can hide only among squares", remedy)
    if not source.is_plain and options.weave:
        raise PicmazeError(
            "Crossings would break up a picture", "leave `weave` out, or make it `plain`"
        )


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
    if isinstance(maze.mesh, Bent):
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

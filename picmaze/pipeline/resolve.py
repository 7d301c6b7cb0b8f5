"""Resolve a request into a recipe. Whatever the options leave open is decided here, once."""

from dataclasses import replace
from typing import Any

from picmaze.colors import is_dark
from picmaze.errors import Kind, PicmazeError, Problem
from picmaze.model.doors import DoorRule
from picmaze.model.drawing import Drawing
from picmaze.model.grids.freeform import FreeformMesh
from picmaze.model.grids.table import GRIDS
from picmaze.model.recipe import MazeKind, Recipe
from picmaze.model.story import Story
from picmaze.options.combining import SETTLED, ignored_options, refuse_conflicts
from picmaze.options.levels import LEVELS
from picmaze.options.maze import Grid, Options
from picmaze.options.paper import A4_ROOM, Paper, Room
from picmaze.page.layout import Layout
from picmaze.page.occupant import Occupant
from picmaze.pipeline.cast import with_cast
from picmaze.pipeline.dressing import with_dressing
from picmaze.pipeline.kinds import kinds_to_try
from picmaze.pipeline.request import Request
from picmaze.pipeline.sizing import is_too_fine_for_a_pen, sizing_for
from picmaze.pipeline.story import retold, with_story
from picmaze.pipeline.tasks import level_for, task_for
from picmaze.pipeline.varieties import has_lanes, is_a_name, is_a_scene, may_be_a_medallion
from picmaze.scene.view import wall_share
from picmaze.system.sources import Source

#: Where a level wants far doors, they are this share of the maze's longer side apart.
FAR_APART = 0.52
#: In years. From this age, a hidden drawing gets stepping stones if it needs them.
STONES_FROM = 9
#: A gift's photo that is this many times as wide as it is high would lose too much to a disc.
WIDE_PHOTO = 1.25
#: The level of a gift of lanes, unless the user gives one. Fine lanes look best in a frame.
GIFT_LEVEL = LEVELS["hard"]
#: The grid of each kind of maze, unless the user names one. Any other kind has squares.
USUAL_GRIDS: dict[MazeKind, Grid] = {
    MazeKind.WALLS: "curved",
    MazeKind.ENGRAVING: "round",
    MazeKind.SCENE: "roads",
    MazeKind.NAME: "roads",
}


def resolve(request: Request, drawing: Drawing | None = None) -> Recipe:
    """The recipe for one of the request's `kinds_to_try`.

    `drawing` is the picture, once it has been read. It may have turned out to be a photo.
    """
    options = request.options
    photo = drawing if drawing and drawing.is_photo else None
    # The room with no story round the maze, which is not known yet. It serves to choose the kind.
    bare_room = _room(request, Occupant(is_gentle=options.level.is_gentle))
    kind = _kind_of(request, options, photo, bare_room)
    in_lanes = has_lanes(request)
    grid = "curved" if in_lanes else options.grid or _usual_grid(kind, request, photo)
    # A round maze ends in its middle. But a drawing in the walls has cells of its own, not rings.
    has_hub = (grid == "round" and kind != MazeKind.WALLS) or may_be_a_medallion(request)
    # This is called only to refuse a look that does not suit the grid.
    wall_share(request.full_look, FreeformMesh if kind.in_walls else GRIDS[grid].kind)
    situation = _situation(request) | {"kind": kind, "has_hub": has_hub}
    task = task_for(request, kind.hides, grid)
    level = level_for(options.level, task, kind, grid)
    if in_lanes and not (options.age or options.difficulty or task):
        level = GIFT_LEVEL
    if request.paper.card:
        level = level.on_half_a_page()
    sized_as = MazeKind.WALLS if in_lanes else kind  # both have freeform meshes
    recipe = Recipe(
        kind=kind,
        level=level,
        seed=options.seed or 0,
        grid=grid,
        algorithm=options.algorithm,
        weave=options.weave and kind != MazeKind.NAME,
        shape=options.shape,
        # `cut_out` is about the maze's own picture, if there is one, and else about its shape's.
        cuts_out_shape=bool(options.cut_out) and request.source.picture is None,
        has_lanes=in_lanes,
        stones=_stones(request, kind),
        doors=_doors(options, kind),
        sizing=sizing_for(
            sized_as, grid, options, level, request.story.has_tokens, photo, bare_room
        ),
        story=Story(task=task),
        on_dark=is_dark(request.full_look.colors().paper),
        ignored=ignored_options(request.given(), situation),
    )
    if recipe.is_in_a_scene:
        return with_cast(recipe, request)
    return with_dressing(with_story(recipe, request, has_hub), request)


def _usual_grid(kind: MazeKind, request: Request, photo: Drawing | None) -> Grid:
    if photo and kind == MazeKind.ENGRAVING and request.paper.gift and not request.options.shape:
        height, width = photo.readings[0].mask.shape
        if width > WIDE_PHOTO * height and not photo.is_cut_out:
            return "square"
    needs_smooth_edges = request.paper.gift and request.options.shape
    return USUAL_GRIDS.get(kind, "curved" if needs_smooth_edges else "square")


def planned(request: Request) -> list[Recipe]:
    """The recipes that may be tried, as far as is known before the picture is read.

    Options that cannot work are refused, so this also serves to find faults before any work.
    """
    refuse_what_cannot_work(request)
    # A saved maze is not opened yet, and may be of any kind. It is planned as a hidden picture, so
    # that its page keeps room for the instructions about shading and stones.
    if request.source.finished is not None:
        return [Recipe(MazeKind.HIDDEN, story=retold(Story(), request))]
    return list(map(resolve, kinds_to_try(request)))


def refuse_what_cannot_work(request: Request) -> None:
    """Raise an error if two options clash, by the rules of `options/combining.py`."""
    refuse_conflicts(request.given(), _situation(request))


def ignored_by_a_saved_maze(request: Request, kind: MazeKind) -> dict[str, str]:
    """Return the reason for each given option that cannot change a saved maze of this kind."""
    given = request.given()
    if request.in_a_book:  # where every puzzle is given a seed
        given.pop("seed", None)
    return ignored_options(given, _situation(request) | {"kind": kind})


def refuse_changes_to_a_saved_maze(source: Source, options: Options) -> None:
    """Where a saved maze is the only source, an option that would remake it must be a mistake."""
    if source.finished is None:
        return
    for name in options.given():
        if name in SETTLED:
            remedy = f"leave `{name}` out, or start from the picture"
            raise PicmazeError.of(Problem(f"{source.name} is a finished maze", remedy))


def room_for(request: Request, recipe: Recipe) -> Room | None:
    """What the page leaves for the maze, once its story and its instructions have their boxes."""
    return _room(request, Occupant.planned(recipe))


def _room(request: Request, occupant: Occupant) -> Room | None:
    """Return the room that a maze with these needs has on the request's page, bed or screen."""
    if request.page:
        room = request.page.holding(occupant).room()
        return room.upright() if request.stays_upright else room
    if request.room or request.options.size:
        return request.room
    if request.story.task_name:  # it is a worksheet, so it will be printed
        return Layout.lone(Paper()).holding(occupant).room()
    return A4_ROOM if request.options.age else None  # an age is a promise about paper


def _situation(request: Request) -> dict[str, Any]:
    """The facts that the rules of `combining` ask about."""
    return request.given() | {"source": request.source.category}


def _kind_of(
    request: Request, options: Options, photo: Drawing | None, room: Room | None
) -> MazeKind:
    """Where the user has not said, a photo is hidden if a pen could follow it, or else engraved."""
    if is_a_name(request):
        return MazeKind.NAME
    if is_a_scene(request):
        return MazeKind.SCENE
    if request.source.is_plain or may_be_a_medallion(request):
        return MazeKind.PLAIN
    if photo is None:
        return MazeKind.WALLS if options.picture_in == "walls" else MazeKind.HIDDEN
    if request.story.task_name not in (None, "collect"):
        cause = "A photo needs cells that are too fine for that"
        raise PicmazeError(cause, "give `picture_in=scene`, and no `grid`", Kind.NO_ROOM)
    if options.picture_in:
        return MazeKind.ENGRAVING if options.picture_in == "walls" else MazeKind.PORTRAIT
    # The user chose how fine it is, by its size or by the width of a cell; or it has words too.
    if options.size or request.source.text or (room and room.cell):
        return MazeKind.PORTRAIT
    needs_wide_cells = options.age or request.story.has_tokens
    if needs_wide_cells or (room and is_too_fine_for_a_pen(photo, room)):
        return MazeKind.ENGRAVING
    return MazeKind.PORTRAIT


def _stones(request: Request, kind: MazeKind) -> bool | None:
    """Return whether there are stepping stones, or None to leave that to the picture."""
    if not kind.hides:
        return False
    source, options = request.source, request.options
    age = options.level.age
    is_young = age < STONES_FROM if age else options.level.is_gentle
    is_for_a_child = is_young or request.story.task_name
    if options.stones is None and is_for_a_child and kind == MazeKind.HIDDEN and not source.text:
        # Stones are one more rule to learn, so a child is spared them. But hidden words need them,
        # to keep their letters apart.
        return False
    return options.stones


def _doors(options: Options, kind: MazeKind) -> DoorRule:
    """Return where the start and the goal may be. A side of None is left to the maze's maker."""
    if kind == MazeKind.NAME:
        return DoorRule(start="left", goal="right")
    least_apart = FAR_APART if options.level.has_far_doors else 0
    rule = DoorRule(
        start=options.start,
        goal=options.goal,
        are_inside=options.ends == "inside" and kind != MazeKind.SCENE,
        least_apart=least_apart,
        avoids_corners=options.level.effort.has_short_branches,
    )
    # A drawing, a scene or a shape has places that suit a door, which are found later. Any other
    # maze gets its two sides now: opposite ones, unless the user named both.
    has_places = kind in (MazeKind.HIDDEN, MazeKind.WALLS, MazeKind.SCENE)
    if has_places or (options.shape and kind != MazeKind.PORTRAIT):
        return rule
    start, goal = rule.facing()
    return replace(rule, start=start, goal=goal)

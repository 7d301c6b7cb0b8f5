"""Open a saved maze, and make sure that it is a perfect maze which picmaze can draw.

The file may have been edited or cut short, so nothing in it is trusted. The functions here raise
`ValueError` for the faults that they look for. A field of the wrong type just fails where it is
used. `from_json` turns either into one message, that the file is damaged.
"""

import json
from dataclasses import replace
from typing import Any, cast, get_args

import numpy as np

from picmaze.colors import is_dark
from picmaze.errors import Kind, PicmazeError
from picmaze.model.arrays import Box, Ints
from picmaze.model.doors import Doors
from picmaze.model.grids.freeform import FreeformMesh
from picmaze.model.grids.letter_roads import LetterRoads
from picmaze.model.grids.roads import Roads
from picmaze.model.maze import Coat, Maze, Route, RouteSubject
from picmaze.model.mesh import Mesh
from picmaze.model.recipe import MazeKind, Recipe
from picmaze.model.saved import TONES, VERSION
from picmaze.model.saved.meshes import BAD_ORDER, cells_from, with_posts
from picmaze.model.saved.numbers import FURTHEST, numbers_among, points_from
from picmaze.model.scenery import Scenery
from picmaze.model.solve import NotPerfectError, Tree, solve
from picmaze.model.story import Story
from picmaze.options.checks import check_choice, check_range
from picmaze.options.look import Look
from picmaze.options.maze import Grid, Options
from picmaze.options.values import hex_color

#: No maze that picmaze makes takes more bytes than this.
MAX_BYTES = 30_000_000
#: What Python raises when JSON is not JSON, or a field is missing or not what it should be.
DAMAGE = (ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError)


def from_json(data: bytes, name: str) -> tuple[Maze, Tree, Look]:
    """Return the maze, its solution and the look that it was saved with. `name` is for messages."""
    if len(data) > MAX_BYTES:
        raise PicmazeError(f"{name} is too large to be a saved maze", "give one that picmaze saved")
    try:
        fields = json.loads(data)
        if not isinstance(fields, dict) or fields.get("format") != "picmaze":
            raise PicmazeError(f"{name} is not a saved maze", "give one that picmaze saved")
        if fields["version"] > VERSION:
            raise PicmazeError(f"{name} was saved by a newer picmaze", "upgrade to open it")
        return _contents(fields)
    except DAMAGE as error:
        why = f"it has no {error}" if isinstance(error, KeyError) else error
        raise damaged(name, str(why)) from error


def damaged(name: str, why: str) -> PicmazeError:
    return PicmazeError(f"{name} is damaged ({why})", "make the maze again", Kind.DAMAGED)


def _contents(fields: dict[str, Any]) -> tuple[Maze, Tree, Look]:
    try:
        look = Look(**fields.get("look", {}))
        maze, tree = _maze(_with_subject(fields, look))
    except PicmazeError as error:  # the checks of options are borrowed, but here they mean damage
        raise ValueError(error.cause.lower()) from error
    return maze, tree, look


def _with_subject(fields: dict[str, Any], look: Look) -> dict[str, Any]:
    """Add the subject of an engraving, which 0.3.0 did not save.

    An engraving is known by its coats: each has a width of its own, and none has the usual one.
    """
    coats = fields.get("coats")
    if coats and all(coat["width"] is not None for coat in coats):
        subject = "light" if is_dark(look.colors().paper) else "shade"
        return {"subject": subject} | fields
    return fields


def _maze(fields: dict[str, Any]) -> tuple[Maze, Tree]:
    mesh, passages, start, goal = cells_from(fields)
    try:
        tree = solve(mesh, mesh.arms(passages), start, goal)
    except NotPerfectError:
        raise ValueError("it has a loop or a closed room") from None
    cells = np.flatnonzero(mesh.inside)
    stones = numbers_among(fields.get("stones", []), cells, "a stone is not on a cell")
    route = _route(fields, mesh, tree.path, stones)
    order = _order(fields, route, passages)
    left_out = np.flatnonzero(~mesh.inside)
    eyes = numbers_among(fields.get("eyes", []), left_out, "an eye is on a cell")
    spots = numbers_among(fields.get("spots", []), left_out, "a spot is on a cell")
    coats = tuple(_coat(coat) for coat in fields.get("coats", ()))
    story = Story.opened(fields.get("story", {}), mesh.inside)
    if not story.is_spelt_along(tree.path):
        raise ValueError("the letters along its solution do not spell its trail")
    recipe = _recipe(fields, route, story)
    maze = Maze(route, order, recipe, stones=stones, eyes=eyes, spots=spots, coats=coats)
    if story.task:
        maze = _with_gaps_and_barriers(maze, fields)
    if "scenery" in fields:
        maze = _with_scenery(maze, fields["scenery"])
    if "letters" in fields:
        maze = _with_letters(maze, fields["letters"])
    if "posts" in fields:
        maze = with_posts(maze, fields["posts"])
    return maze, tree


def _with_gaps_and_barriers(maze: Maze, fields: dict[str, Any]) -> Maze:
    mesh = maze.mesh
    inner_walls = np.setdiff1d(mesh.edges_crossed(mesh.arms_within(mesh.inside)), maze.passages)
    false_ways = np.setdiff1d(maze.passages, mesh.edges_along(maze.route.cells))
    gaps = numbers_among(fields.get("gaps", []), inner_walls, "a gap is in no wall")
    barriers = numbers_among(fields.get("barriers", []), false_ways, "a barrier is on no false way")
    return replace(maze, gaps=gaps, barriers=barriers)


def _with_scenery(maze: Maze, fields: dict[str, Any]) -> Maze:
    if not isinstance(maze.mesh, Roads):
        raise ValueError("its scene has no roads")
    recipe = replace(maze.recipe, kind=MazeKind.SCENE)
    scenery = Scenery.opened(fields, maze.mesh.size, len(maze.mesh.mouths))
    return replace(maze, recipe=recipe, scenery=scenery)


def _with_letters(maze: Maze, saved: list[int]) -> Maze:
    letters = tuple(map(int, saved))
    is_a_name = isinstance(maze.mesh, LetterRoads) and maze.scenery and letters
    if not is_a_name or len(letters) != len(cast(Roads, maze.mesh).ground):
        raise ValueError("its letters do not match its ground")
    recipe = replace(maze.recipe, kind=MazeKind.NAME)
    return replace(maze, recipe=recipe, letters=letters)


def _route(fields: dict[str, Any], mesh: Mesh, path: Ints, stones: Ints) -> Route:
    doors = _doors(fields, mesh, path)
    colors = tuple(hex_color(color) for color in fields.get("colors", ()))
    tones = _tones(fields, len(path), len(colors))
    if len(stones):  # then a tone of 0 means a stone, and every other cell is coloured
        tones = np.where(np.isin(path, stones), 0, tones.clip(min=1))
    box = _picture_box(fields)
    subject = fields.get("subject", "drawing")
    check_choice("subject", subject, get_args(RouteSubject))
    return Route(
        mesh,
        path,
        tones.astype(np.uint8),
        doors,
        picture_box=box,
        colors=colors,
        subject=subject,
        has_stones=len(stones) > 0,
        in_walls="coats" in fields,
    )


def _doors(fields: dict[str, Any], mesh: Mesh, path: Ints) -> Doors:
    """If the file names no doors, each end gets the first that it could have."""
    start_sides = [*mesh.door_sides(int(path[0])), None]
    goal_sides = [*mesh.door_sides(int(path[-1])), None]
    start_door, goal_door = fields.get("doors", (start_sides[0], goal_sides[0]))
    check_choice("door", start_door, start_sides)
    check_choice("door", goal_door, goal_sides)
    return start_door, goal_door


def _tones(fields: dict[str, Any], steps: int, color_count: int) -> Ints:
    text = fields.get("tones", "1" * steps)
    tones = np.array([TONES.index(character) for character in text.encode()])
    if len(tones) != steps or tones.max() > max(1, color_count) or color_count >= len(TONES):
        raise ValueError("its tones do not match its solution")
    return tones


def _picture_box(fields: dict[str, Any]) -> Box | None:
    if fields.get("picture_box") is None:
        return None
    left, top, right, bottom = fields["picture_box"]
    for edge in (left, top, right, bottom):
        check_range("picture's edge", edge, -FURTHEST, FURTHEST)
    return left, top, right, bottom


def _order(fields: dict[str, Any], route: Route, passages: Ints) -> Ints:
    """Return the passages in the order in which they opened: by default, the solution's first."""
    if "order" in fields:
        order = numbers_among(fields["order"], passages, BAD_ORDER)
    else:
        on_route = route.mesh.edges_along(route.cells)
        order = np.concatenate([on_route, np.setdiff1d(passages, on_route)])
    has_each_once = len(np.unique(order)) == len(order) == len(passages)
    if not has_each_once:
        raise ValueError(BAD_ORDER)
    return order


def _coat(fields: dict[str, Any]) -> Coat:
    width = fields["width"]
    fade = fields["fade"]
    color = fields["color"]
    check_choice("number of points", fields["points"], (2, 4))  # straight lines, or cubics
    check_range("coat's width", width or 0, 0.0, 1.0)
    check_range("coat's fade", fade, 0.0, 1.0)
    curves = points_from(fields["curves"], (-1, fields["points"]))
    return Coat(curves, width, fade, color and hex_color(color), is_wash=bool(fields["is_wash"]))


def _recipe(fields: dict[str, Any], route: Route, story: Story) -> Recipe:
    """Return the recipe, as far as it was saved or can be read off the maze itself."""
    saved = fields.get("recipe", {})
    options = Options(  # which checks them
        difficulty=fields.get("difficulty"),
        seed=fields.get("seed"),
        age=saved.get("age"),
        grid=saved.get("grid"),
        algorithm=saved.get("algorithm", Options.algorithm),
    )
    return Recipe(
        kind=_kind_of(route),
        level=options.level,
        seed=options.seed or 0,
        grid=options.grid or _grid_of(fields, route),
        algorithm=options.algorithm,
        weave="tunnels" in fields or bool(fields.get("bridges")),
        stones=route.has_stones,
        story=story,
    )


def _kind_of(route: Route) -> MazeKind:
    if route.in_walls:
        return MazeKind.ENGRAVING if route.is_photo else MazeKind.WALLS
    if route.hides:
        return MazeKind.PORTRAIT if route.is_photo else MazeKind.HIDDEN
    return MazeKind.PLAIN


def _grid_of(fields: dict[str, Any], route: Route) -> Grid:
    """Return the `grid` option that would give this maze's mesh."""
    if "posts" in fields:
        return "curved"
    grid = fields.get("grid", "square")
    if grid == FreeformMesh.grid:  # the usual grid of an engraving, or of a drawing in the walls
        return "round" if route.is_photo else "curved"
    return cast(Grid, grid)

"""The saved maze: JSON that holds all it takes to redraw and animate one."""

import json
from typing import Any, cast, get_args

import numpy as np

from picmaze.colors import is_dark
from picmaze.errors import Kind, PicmazeError
from picmaze.model.arrays import Ints, Shape, mask_of
from picmaze.model.curves import Points, hundredths
from picmaze.model.grids.curved import CurvedSquares
from picmaze.model.grids.freeform import MOST_WAYS, FreeformMesh
from picmaze.model.grids.post_spacing import SpacingRules
from picmaze.model.grids.square import Squares, square_posts
from picmaze.model.grids.square_based import squares_of, with_squares
from picmaze.model.grids.table import GRIDS
from picmaze.model.grids.weave import Weave
from picmaze.model.lattice import EAST, SOUTH, join_arms
from picmaze.model.maze import Coat, Maze, Route, Subject
from picmaze.model.mesh import Mesh
from picmaze.model.recipe import MazeKind, Recipe
from picmaze.model.solve import NotPerfectError, Tree, solve
from picmaze.model.story import Story
from picmaze.options.checks import check_choice, check_range
from picmaze.options.look import Look
from picmaze.options.maze import MAX_SIDE, MIN_SIDE, Grid, Options
from picmaze.options.values import hex_color

VERSION = 3
MAX_BYTES = 30_000_000
NOT_PERFECT = "it has a loop or a closed room"
BAD_ORDER, BAD_POSTS = "its order does not match its cells", "its posts do not match its grid"
FURTHEST_POST = 1000  # hundredths of a cell
FURTHEST = 10.0 * MAX_SIDE  # cells: a photo may lie far past the edge of its maze
OUTSIDE = np.uint8(ord("."))
TONES = b"0123456789abcdefghijklmnopqrstuvwxyz"


def to_json(maze: Maze, look: Look) -> str:
    """Squares, straight or bent, are saved in the oldest version that can hold them."""
    route, mesh = maze.route, maze.mesh
    ends = route.cells[[0, -1]].tolist()
    fields: dict[str, Any] = {
        "format": "picmaze",
        "version": VERSION,
        "rows": mesh.shape[0],
        "columns": mesh.shape[1],
        "start": ends[0],
        "goal": ends[1],
        "doors": route.doors,
        "picture_box": route.picture_box,
        "seed": maze.seed,
        "difficulty": maze.recipe.level.name,
        "look": look.chosen(),
        "colors": route.colors,
        "tones": np.frombuffer(TONES, np.uint8)[route.tones].tobytes().decode(),
        "order": maze.passages.tolist(),
    }
    extras = mesh.saved() | ({"stones": np.sort(maze.stones).tolist()} if len(maze.stones) else {})
    if len(maze.eyes):
        extras["eyes"] = maze.eyes.tolist()
    if maze.coats:
        extras["coats"] = [
            coat._asdict() | {"curves": hundredths(coat.curves), "points": coat.curves.shape[1]}
            for coat in maze.coats
        ]
    if isinstance(mesh, Squares) and not maze.coats:
        digits = np.where(mesh.inside, (maze.arms & (EAST | SOUTH)) + ord("0"), OUTSIDE)
        fields["version"] = 1 if mesh.inside.all() and not extras else 2
        fields["start"], fields["goal"] = map(mesh.name, ends)
        fields["cells"] = [row.tobytes().decode() for row in digits]
    else:
        fields["grid"] = mesh.grid
    if route.subject != "drawing":
        fields["subject"] = route.subject
    if recipe := _saved_recipe(maze.recipe):
        fields["recipe"] = recipe
    if maze.story:
        fields["story"] = maze.story.saved()
    lines = (
        f'"{key}": {json.dumps(value, separators=(",", ":"))}'
        for key, value in (fields | extras).items()
    )
    return "{" + ",\n ".join(lines) + "}\n"


def from_json(data: bytes, name: str) -> tuple[Maze, Tree, Look]:
    if len(data) > MAX_BYTES:
        raise PicmazeError(f"{name} is too large to be a saved maze", "give one that picmaze saved")
    try:
        fields = json.loads(data)
        if not isinstance(fields, dict) or fields.get("format") != "picmaze":
            raise PicmazeError(f"{name} is not a saved maze", "give one that picmaze saved")
        if fields["version"] > VERSION:
            raise PicmazeError(f"{name} was saved by a newer picmaze", "upgrade to open it")
        try:
            look = Look(**fields.get("look", {}))
            return *_maze(_with_subject(fields, look)), look
        except PicmazeError as error:
            raise ValueError(error.cause.lower()) from error
    except (
        ValueError,
        TypeError,
        LookupError,
        AttributeError,
        OverflowError,
        RecursionError,
    ) as error:
        why = f"it has no {error}" if isinstance(error, KeyError) else error
        raise PicmazeError(
            f"{name} is damaged ({why})", "make the maze again", Kind.DAMAGED
        ) from error


def _with_subject(fields: dict[str, Any], look: Look) -> dict[str, Any]:
    """0.3.0 did not say that an engraving is one. Only an engraving has no wall of usual width."""
    coats = fields.get("coats")
    if coats and all(coat["width"] is not None for coat in coats):
        return {"subject": "light" if is_dark(look.colors().paper) else "shade"} | fields
    return fields


def _maze(fields: dict[str, Any]) -> tuple[Maze, Tree]:
    for name in ("rows", "columns"):
        check_range(f"number of {name}", fields[name], MIN_SIDE, MAX_SIDE)
    mesh, passages, ends = _on_any_grid(fields) if "grid" in fields else _on_squares(fields)
    if ends[0] == ends[1]:
        raise ValueError("its start is its goal")
    try:
        tree = solve(mesh, mesh.arms(passages), *ends)
    except NotPerfectError:
        raise ValueError(NOT_PERFECT) from None
    path, possible = tree.path, [[*mesh.door_sides(cell), None] for cell in ends]
    start_door, goal_door = fields.get("doors", [sides[0] for sides in possible])
    check_choice("door", start_door, possible[0])
    check_choice("door", goal_door, possible[1])
    colors = tuple(map(hex_color, fields.get("colors", ())))
    tones = np.array([TONES.index(c) for c in fields.get("tones", "1" * len(path)).encode()])
    if len(tones) != len(path) or tones.max() > max(1, len(colors)) or len(colors) >= len(TONES):
        raise ValueError("its tones do not match its solution")
    box = fields.get("picture_box")
    if box is not None:
        left, top, right, bottom = box = tuple(box)
        for edge in (left, top, right, bottom):
            check_range("picture's edge", edge, -FURTHEST, FURTHEST)
    stones = _among(
        fields.get("stones", []), np.flatnonzero(mesh.inside), "a stone is not on a cell"
    )
    if len(stones):  # they decide what is coloured
        tones = np.where(np.isin(path, stones), 0, tones.clip(1))
    subject, doors = fields.get("subject", "drawing"), (start_door, goal_door)
    check_choice("subject", subject, get_args(Subject))
    route = Route(
        mesh,
        path,
        tones.astype(np.uint8),
        doors,
        box,
        colors,
        subject,
        len(stones) > 0,
        "coats" in fields,
    )
    in_turn = np.concatenate([first := mesh.edges_along(path), np.setdiff1d(passages, first)])
    order = _among(fields["order"], passages, BAD_ORDER) if "order" in fields else in_turn
    if not len(np.unique(order)) == len(order) == len(passages):
        raise ValueError(BAD_ORDER)
    eyes = _among(fields.get("eyes", []), np.flatnonzero(~mesh.inside), "an eye is on a cell")
    coats = tuple(map(_coat, fields.get("coats", ())))
    story = Story.opened(fields.get("story", {}), mesh.inside)
    if not story.is_spelt_along(path):
        raise ValueError("the letters along its solution do not spell its trail")
    maze = Maze(route, order, _opened_recipe(fields, route, story), stones, eyes, coats)
    return _with_posts(maze, fields["posts"]) if "posts" in fields else maze, tree


def _saved_recipe(recipe: Recipe) -> dict[str, Any]:
    """What the rest of the file does not show. It names no file, which could be private."""
    chosen = Options(age=recipe.level.age, algorithm=recipe.algorithm).given()
    if recipe.kind == MazeKind.WALLS and recipe.grid != "curved":  # its mesh is freeform
        chosen["grid"] = recipe.grid
    return chosen


def _opened_recipe(fields: dict[str, Any], route: Route, story: Story) -> Recipe:
    """Most of it is read off the maze itself."""
    given = fields.get("recipe", {})
    options = Options(  # which checks them
        difficulty=fields.get("difficulty"),
        seed=fields.get("seed"),
        age=given.get("age"),
        grid=given.get("grid"),
        algorithm=given.get("algorithm", Options.algorithm),
    )
    if route.in_walls:
        kind = MazeKind.ENGRAVING if route.is_photo else MazeKind.WALLS
    elif route.hides:
        kind = MazeKind.PORTRAIT if route.is_photo else MazeKind.HIDDEN
    else:
        kind = MazeKind.PLAIN
    grid = "curved" if "posts" in fields else fields.get("grid", "square")
    if grid == FreeformMesh.grid:
        grid = "round" if route.is_photo else "curved"
    return Recipe(
        kind,
        options.level,
        options.seed or 0,
        options.grid or cast(Grid, grid),
        options.algorithm,
        weave="tunnels" in fields,
        stones=route.has_stones,
        story=story,
    )


def _among(given: list[int], allowed: Ints, fault: str) -> Ints:
    numbers = np.array(given, None if given else int)
    if numbers.dtype.kind != "i" or numbers.ndim != 1 or not np.isin(numbers, allowed).all():
        raise ValueError(fault)
    return numbers


def _on_squares(fields: dict[str, Any]) -> tuple[Mesh, Ints, list[int]]:
    """Versions 1 and 2 give each cell's ways to the east and the south."""
    rows, columns, cells = fields["rows"], fields["columns"], fields["cells"]
    letters = np.frombuffer("".join(cells).encode(), np.uint8)
    digits = np.where(letters == OUTSIDE, 0, letters - np.uint8(ord("0")))
    if len(cells) != rows or any(len(row) != columns for row in cells) or digits.max() > 3:
        raise ValueError("its cells do not fill its grid")
    east, south = (digits.reshape(rows, columns) & arm > 0 for arm in (EAST, SOUTH))
    if east[:, -1].any() or south[-1].any():
        raise ValueError("a passage leaves the grid")
    arms, mesh = join_arms(east, south), Squares(letters.reshape(rows, columns) != OUTSIDE)
    if arms[~mesh.inside].any():
        raise ValueError("a passage leaves its shape")
    ends = [fields["start"], fields["goal"]]
    for row, column in ends:
        check_range("row", row, 0, rows - 1)
        check_range("column", column, 0, columns - 1)
    return mesh, mesh.edges_crossed(arms), [row * columns + column for row, column in ends]


def _on_any_grid(fields: dict[str, Any]) -> tuple[Mesh, Ints, list[int]]:
    """Version 3 names a grid and lists its open edges. The cells that they join are the maze."""
    check_choice("grid", fields["grid"], [*GRIDS, FreeformMesh.grid])
    shape = fields["rows"], fields["columns"]
    mesh = GRIDS[fields["grid"]].build(shape) if fields["grid"] in GRIDS else _drawn(shape, fields)
    passages = _among(
        fields["order"],
        mesh.edges_crossed(mesh.arms_within(mesh.inside)),
        "a passage leaves the grid",
    )
    mesh = mesh.within(mask_of(np.concatenate(mesh.cells_beside(passages)), mesh.inside.shape))
    if "tunnels" in fields and (base := squares_of(mesh)):
        crossings = np.flatnonzero(base.arms(passages) == 15)
        tunnels = _among(
            fields["tunnels"], np.add.outer(2 * crossings, [0, 1]), "a tunnel has no crossing"
        )
        mesh = Weave(base, np.unique(tunnels))
    ends = _among(
        [fields["start"], fields["goal"]], np.flatnonzero(mesh.inside), "an end is on no cell"
    )
    return mesh, passages, ends.tolist()


def _points(given: list[int], shape: tuple[int, ...]) -> Points:
    numbers = np.array(given)
    if numbers.dtype.kind != "i" or numbers.ndim != 1 or np.abs(numbers).max() > 100 * FURTHEST:
        raise ValueError("a point is out of place")
    return np.asarray((numbers / 100).view(complex).reshape(shape))


def _drawn(shape: Shape, fields: dict[str, Any]) -> Mesh:
    centres, curves = _points(fields["centres"], (-1,)), _points(fields["edges"], (-1, 4))
    sides = _among(
        fields["sides"], np.arange(-1, len(centres)), "an edge is beside no cell"
    ).reshape(2, len(curves))
    passable = mask_of(
        _among(fields["passable"], np.arange(len(curves)), BAD_ORDER), (len(curves),)
    )
    if np.bincount(sides[:, passable].ravel() + 1)[1:].max() > MOST_WAYS:
        raise ValueError("a cell has too many ways out")
    mesh = FreeformMesh(shape, np.ones(len(centres), bool), centres, curves, sides, passable)
    mesh.hub = fields["hub"]
    return mesh


def _coat(fields: dict[str, Any]) -> Coat:
    width, fade, color = fields["width"], fields["fade"], fields["color"]
    check_choice("number of points", fields["points"], (2, 4))
    for name, share in (("width", width or 0), ("fade", fade)):
        check_range(f"coat's {name}", share, 0.0, 1.0)
    curves = _points(fields["curves"], (-1, fields["points"]))
    return Coat(curves, width, fade, color and hex_color(color), bool(fields["is_wash"]))


def _with_posts(maze: Maze, given: list[int]) -> Maze:
    base = squares_of(maze.mesh)
    moved = _among(given, np.arange(-FURTHEST_POST, FURTHEST_POST + 1), BAD_POSTS)
    if not base or len(moved) != 2 * base.posts.size:
        raise ValueError(BAD_POSTS)
    posts = square_posts(base.shape) + (moved / 100).view(complex).reshape(base.posts.shape)
    if len(
        SpacingRules(bent := CurvedSquares(base.inside, posts, maze.standing)).faults(
            posts, strictness=0.5
        )
    ):
        raise ValueError("its walls cross or pinch")
    return maze.on(with_squares(maze.mesh, bent))

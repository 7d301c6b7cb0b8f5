"""Rebuild the cells and passages of a saved maze, from the fields of its JSON.

Nothing in the file is trusted. A fault raises `ValueError`, with words that go in the message
"x.json is damaged (...)".
"""

from typing import Any, NamedTuple

import numpy as np

from picmaze.model.arrays import Ints, Shape, mask_of
from picmaze.model.grids.curved import CurvedSquares
from picmaze.model.grids.freeform import MOST_WAYS, FreeformMesh
from picmaze.model.grids.letter_roads import LetterRoads
from picmaze.model.grids.post_spacing import SpacingRules
from picmaze.model.grids.roads import Roads
from picmaze.model.grids.square import Squares, square_posts
from picmaze.model.grids.square_based import squares_of, with_squares
from picmaze.model.grids.table import GRIDS
from picmaze.model.grids.weave import Weave
from picmaze.model.lattice import ALL_ARMS, EAST, SOUTH, join_arms
from picmaze.model.maze import Maze
from picmaze.model.mesh import Mesh
from picmaze.model.saved import OUTSIDE
from picmaze.model.saved.numbers import numbers_among, points_from
from picmaze.options.checks import check_choice, check_range
from picmaze.options.maze import MAX_SIDE, MIN_SIDE

BAD_ORDER = "its order does not match its cells"
BAD_POSTS = "its posts do not match its grid"
#: Hundredths of a cell. No corner of a curved maze has moved further from its square place.
FURTHEST_POST = 1000
#: A file's curved walls need keep only this share of the spacing that new ones are given.
SPACING_STRICTNESS = 0.5


class SavedCells(NamedTuple):
    mesh: Mesh
    #: The edges that are open.
    passages: Ints
    start: int
    goal: int


def cells_from(fields: dict[str, Any]) -> SavedCells:
    """Return the cells of a maze of any version. Curved walls are straight until `with_posts`."""
    for name in ("rows", "columns"):
        check_range(f"number of {name}", fields[name], MIN_SIDE, MAX_SIDE)
    if "grid" not in fields:
        cells = _on_squares(fields)
    elif fields["grid"] == Roads.grid:
        cells = _on_roads(fields)
    else:
        cells = _on_named_grid(fields)
    if cells.start == cells.goal:
        raise ValueError("its start is its goal")
    return cells


def _on_squares(fields: dict[str, Any]) -> SavedCells:
    """Read versions 1 and 2, which have a line of text for each row of cells."""
    shape = rows, columns = fields["rows"], fields["columns"]
    lines = fields["cells"]
    characters = np.frombuffer("".join(lines).encode(), np.uint8)
    is_inside = characters != OUTSIDE
    digits = np.where(is_inside, characters - np.uint8(ord("0")), 0)
    fills_grid = len(lines) == rows and all(len(line) == columns for line in lines)
    if not fills_grid or digits.max() > (EAST | SOUTH):
        raise ValueError("its cells do not fill its grid")

    east = (digits.reshape(shape) & EAST) > 0
    south = (digits.reshape(shape) & SOUTH) > 0
    if east[:, -1].any() or south[-1].any():
        raise ValueError("a passage leaves the grid")
    arms = join_arms(east, south)
    mesh = Squares(is_inside.reshape(shape))
    if arms[~mesh.inside].any():
        raise ValueError("a passage leaves its shape")

    start, goal = fields["start"], fields["goal"]
    for row, column in (start, goal):
        check_range("row", row, 0, rows - 1)
        check_range("column", column, 0, columns - 1)
    return SavedCells(mesh, mesh.edges_crossed(arms), mesh.number(start), mesh.number(goal))


def _on_named_grid(fields: dict[str, Any]) -> SavedCells:
    """Read version 3, which lists the open edges. The cells that they join are the maze."""
    grid = fields["grid"]
    check_choice("grid", grid, [*GRIDS, FreeformMesh.grid])
    shape = fields["rows"], fields["columns"]
    whole = GRIDS[grid].build(shape) if grid in GRIDS else _freeform(shape, fields)
    inner_edges = whole.edges_crossed(whole.arms_within(whole.inside))
    passages = numbers_among(fields["order"], inner_edges, "a passage leaves the grid")
    joined = np.concatenate(whole.cells_beside(passages))
    mesh = whole.within(mask_of(joined, whole.inside.shape))

    squares = squares_of(mesh)
    if squares and "tunnels" in fields:
        mesh = _woven(squares, passages, fields["tunnels"])
    ends = [fields["start"], fields["goal"]]
    start, goal = numbers_among(ends, np.flatnonzero(mesh.inside), "an end is on no cell").tolist()
    return SavedCells(mesh, passages, start, goal)


def _on_roads(fields: dict[str, Any]) -> SavedCells:
    """Read version 4. The first cell is the start, and each other is joined to its parent."""
    centres = points_from(fields["centres"], (-1,))
    cells = np.arange(len(centres))
    parents = numbers_among(fields["parents"], cells, "a road leads to no cell")
    (goal,) = numbers_among([fields["goal"]], cells, "an end is on no cell").tolist()
    if len(parents) != len(cells) or (centres[1:] == centres[parents[1:]]).any():
        raise ValueError("its roads do not match its cells")

    bridges = numbers_among(np.ravel(fields["bridges"]).tolist(), cells, "a bridge is on no cell")
    ahead = numbers_among(np.ravel(fields["ahead"]).tolist(), cells, "a road leads to no cell")
    # The bridges are pairs: a cell beneath, and the cell `above` it. Any other cell has itself.
    above = cells.copy()
    above[bridges[::2]] = bridges[1::2]
    mouths = {cell: side for cell, side in zip((0, goal), fields["doors"], strict=True) if side}
    height, width = fields["extent"]
    for length in (height, width):
        check_range("size", length, 1.0, float(MAX_SIDE))
    shape = fields["rows"], fields["columns"]
    ground = tuple(points_from(outline, (-1,)) for outline in fields["ground"])
    # These pair a dead end with a cell that it could run on to, for the `avoid` task.
    links = ahead.reshape(-1, 2).tolist()
    degrees = numbers_among(fields["headings"], np.arange(-180, 181), "a road has no heading")
    headings = degrees.reshape(len(cells), 2)
    size = complex(width, height)
    mesh = Roads(shape, size, centres, parents, headings, above, mouths, ground, links)
    if "letters" in fields:
        mesh = LetterRoads(mesh, points_from(fields["walls"], (-1, 4)))
    return SavedCells(mesh, mesh.passages, 0, goal)


def _woven(squares: Squares, passages: Ints, given: list[int]) -> Weave:
    """Add the tunnels. Each is numbered twice its square, plus 0 or 1 for the way that it runs."""
    crossings = np.flatnonzero(squares.arms(passages) == ALL_ARMS)
    possible = np.concatenate([2 * crossings, 2 * crossings + 1])
    tunnels = numbers_among(given, possible, "a tunnel has no crossing")
    return Weave(squares, np.unique(tunnels))


def _freeform(shape: Shape, fields: dict[str, Any]) -> Mesh:
    """Return a mesh that follows a picture, and so is saved cell by cell and edge by edge."""
    centres = points_from(fields["centres"], (-1,))
    curves = points_from(fields["edges"], (-1, 4))
    cell_count = len(centres)
    edge_count = len(curves)
    cells_or_outside = np.arange(-1, cell_count)
    sides = numbers_among(fields["sides"], cells_or_outside, "an edge is beside no cell")
    sides = sides.reshape(2, edge_count)
    passable_edges = numbers_among(fields["passable"], np.arange(edge_count), BAD_ORDER)
    passable = mask_of(passable_edges, (edge_count,))
    ways_out = np.bincount(sides[:, passable].ravel() + 1)[1:]  # the outside, -1, is not counted
    if ways_out.max() > MOST_WAYS:
        raise ValueError("a cell has too many ways out")
    mesh = FreeformMesh(shape, np.ones(cell_count, bool), centres, curves, sides, passable)
    mesh.hub = fields["hub"]
    return mesh


def with_posts(maze: Maze, given: list[int]) -> Maze:
    """Bend a maze of squares. `given` is how far each corner has moved, in hundredths of a cell."""
    squares = squares_of(maze.mesh)
    moves = numbers_among(given, np.arange(-FURTHEST_POST, FURTHEST_POST + 1), BAD_POSTS)
    if not squares or len(moves) != 2 * squares.posts.size:
        raise ValueError(BAD_POSTS)
    posts = square_posts(squares.shape) + (moves / 100).view(complex).reshape(squares.posts.shape)
    bent = CurvedSquares(squares.inside, posts, maze.standing)
    faults = SpacingRules(bent).faults(posts, strictness=SPACING_STRICTNESS)
    if len(faults):
        raise ValueError("its walls cross or pinch")
    return maze.on(with_squares(maze.mesh, bent))

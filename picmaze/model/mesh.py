r"""The mesh under every maze: cells, and the edges that part them.

        _______
       /       \          Each edge is a curve with a cell on either side, or -1 for the outside.
      /    a    \____     A maze is a mesh and the edges that are open in it, its *passages*.
      \         /  b      Lengths are such that the centres of neighbours are about 1 apart.
       \_______/

Cells and edges are known by their numbers, and points are complex numbers, x + yj. The ways out of
a cell are numbered too, and are called its *directions*. Its *arms* are a byte with a bit set for
each direction that is open.

`Mesh` works for cells of any shape. Each grid in `grids` is a subclass that supplies the geometry.
"""

from copy import copy
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np

from picmaze.model.adjacency import Adjacency, MoveTable, adjacency_of
from picmaze.model.arrays import Bytes, Ints, Mask, Shape, mask_of, take_or
from picmaze.model.curves import Points
from picmaze.model.rim import FACING, LENIENT, Rim, RimSide, exposed_cells, facing_side

#: The `until` of a wall that is still there in the finished maze.
FOREVER = np.iinfo(np.int32).max


class Walls(NamedTuple):
    """The curves to draw, and when each is there in an animation of the maze being carved.

    Time is counted in passages opened so far.
    """

    curves: Points
    #: For each curve: the time at which it appears, and the time at which it goes.
    since: Ints
    until: Ints
    #: Curves that run clockwise round the ground between the passages, if the grid has any.
    ground: Points | None = None
    #: Likewise round the passages themselves, if the grid draws its floor.
    floor: Points | None = None

    @property
    def finished(self) -> Points:
        """The curves that are still there when the maze has been carved."""
        return np.asarray(self.curves[self.until == FOREVER])


class Mesh:
    """Cells and edges. A subclass overrides these measures, which are those of squares."""

    #: The name of its grid, as in `--grid` and in a saved maze.
    grid = ""
    #: Cells. The width of its narrowest passage, between walls of no thickness.
    passage = 1.0
    #: How thick its walls are drawn, as a share of the thickness on squares.
    pen = 1.0
    #: Cells. The distance from one row to the next, and from one column to the next.
    spacing = 1.0, 1.0
    #: Cells. How much higher and wider it is than its rows and columns alone would make it.
    overhang = 0.0, 0.0
    #: The cell in which a maze ends if that is not at a door, as in the middle of a round maze.
    hub: int | None = None

    def __init__(self, inside: Mask, centres: Points, curves: Points, sides: Ints) -> None:
        #: For each cell, whether it is part of the maze. It is 2D if the grid has rows and columns.
        self.inside = inside
        self.shape: Shape = inside.shape[0], inside.shape[-1]
        self.centres = centres
        #: A row of points for each edge: two for a straight line, or four for a cubic.
        self.curves = curves
        #: Two rows: the cell to the left of each edge, and the one to its right; or -1.
        self.sides = sides

    @cached_property
    def extent(self) -> tuple[float, float]:
        """Its height and width."""
        return float(self.curves.imag.max()), float(self.curves.real.max())

    def name(self, cell: int) -> tuple[Any, ...]:
        """Return what users of the API call a cell: on most grids, its row and column."""
        return divmod(cell, self.shape[1])

    def number(self, name: tuple[Any, ...]) -> int:
        """Return the cell that has this name: the inverse of `name`."""
        row, column = name[:2]
        return int(row * self.shape[1] + column)

    def saved(self) -> dict[str, Any]:
        """Return the fields that a saved maze needs to rebuild it, beside its grid and shape."""
        return {}

    def within(self, inside: Mask) -> Self:
        """Return a copy in which these are the cells that are part of the maze."""
        mesh = copy(self)
        mesh.inside = inside
        # Forget the cached properties that depend on which cells are inside.
        for name in ("_adjacency", "_all_arms", "moves", "rim"):
            vars(mesh).pop(name, None)
        return mesh

    @cached_property
    def hidden(self) -> Mask:
        """For each cell, whether it lies under another, as a weave's tunnels do."""
        return np.zeros(self.inside.size, bool)

    @cached_property
    def favoured(self) -> Ints:
        """The edges to open before an algorithm picks its own, such as a weave's crossings."""
        return np.empty(0, int)

    @cached_property
    def passable(self) -> Mask:
        """For each edge, whether it is wide enough to be opened."""
        return np.ones(self.sides.shape[1], bool)

    # How the cells are joined.

    def _sides_inside(self) -> Mask:
        """Return two rows: whether the maze has a cell to each edge's left, and to its right."""
        return take_or(self.inside, self.sides, False)

    @cached_property
    def _adjacency(self) -> Adjacency:
        is_inner = self._sides_inside().all(axis=0)
        edges = np.flatnonzero(self.passable & is_inner)
        return adjacency_of(edges, self.sides[:, edges], self.inside.size)

    @cached_property
    def _all_arms(self) -> Bytes:
        """Each cell's arms when every edge that can open is open."""
        return self.arms_within(self.inside)

    @cached_property
    def moves(self) -> MoveTable:
        return self._adjacency.as_moves()

    def centres_of(self, cells: Ints) -> Points:
        return self.centres[cells]

    def neighbors_of(self, cells: Ints) -> Ints:
        """Return a row for each cell: its neighbour in each direction, or itself if it has none."""
        return self._adjacency.neighbor[cells]

    def cells_beside(self, edges: Ints) -> tuple[Ints, Ints]:
        """Return the two cells that each of these inner edges parts."""
        return self.sides[0, edges], self.sides[1, edges]

    def edges_between(self, one: Ints, other: Ints) -> Ints:
        """Return the edge between each pair of neighbouring cells."""
        leads_to_other = self.neighbors_of(one) == other[:, None]
        direction = leads_to_other.argmax(axis=1)
        return np.asarray(self._adjacency.edge[one, direction])

    def edges_along(self, path: Ints) -> Ints:
        """Return the edges that a path of cells passes through, in order."""
        return self.edges_between(path[:-1], path[1:])

    def arms_within(self, cells: Mask) -> Bytes:
        """Return each cell's arms when every edge between two of these cells is open."""
        is_among = cells.ravel()
        neighbor = self._adjacency.neighbor
        has_neighbor = neighbor != np.arange(len(neighbor))[:, None]
        return self._as_arms(is_among[:, None] & is_among[neighbor] & has_neighbor)

    def arms(self, passages: Ints) -> Bytes:
        """Return each cell's arms when just these edges are open."""
        is_open = mask_of(passages, (self.sides.shape[1],))
        # A direction that a cell lacks reads as edge 0, so it must be masked out.
        return self._as_arms(is_open[self._adjacency.edge]) & self._all_arms

    def _as_arms(self, is_open: Mask) -> Bytes:
        """Pack each cell's row of flags, one for each direction, into a byte."""
        return np.packbits(is_open, axis=1, bitorder="little").reshape(self.inside.shape)

    def edges_crossed(self, arms: Bytes) -> Ints:
        """Return the edges that these arms pass through, sorted: the inverse of `arms`."""
        neighbor = self._adjacency.neighbor
        cell_count, width = neighbor.shape
        bits = np.unpackbits(arms.reshape(-1, 1), axis=1, count=width, bitorder="little")
        # Each edge is counted once, from the lower of its two cells.
        leads_higher = neighbor > np.arange(cell_count)[:, None]
        return np.sort(self._adjacency.edge[(bits > 0) & leads_higher])

    def widened(self, cells: Mask) -> Mask:
        """Return these cells and their neighbours."""
        is_beside = cells.ravel()[self._adjacency.neighbor].any(axis=1)
        return np.asarray(cells | is_beside.reshape(cells.shape))

    def with_walls_ahead(self, dead_ends: Ints) -> Self:
        """Return a mesh in which these dead ends have walls that the `avoid` task could open.

        Only roads need any added, as they have ground between them.
        """
        return self

    def barriers_at(self, cells: Ints, before: Ints) -> Ints:
        """Return the edges to wall off, so that a way stops short of each of `cells`.

        `before` has the cell from which the way comes to each.
        """
        return self.edges_between(before, cells)

    # The outer wall and its doors. A side is "top", "bottom", "left" or "right".

    @cached_property
    def rim(self) -> Rim:
        """The outer wall."""
        on_left, on_right = self._sides_inside()
        edges = np.flatnonzero(on_left != on_right)
        # An edge runs clockwise round the maze if the maze is on its right.
        is_clockwise = on_right[edges]
        cells = np.where(is_clockwise, self.sides[1, edges], self.sides[0, edges])
        curves = self.curves[edges]
        curves = np.where(is_clockwise[:, None], curves, curves[:, ::-1])
        return Rim(edges, cells, curves)

    def rim_side(self, side: str, least_cosine: float = FACING) -> RimSide:
        """Return the edges of the outer wall that face this side, and so could be its door."""
        return facing_side(self.rim, side, least_cosine)

    def door_cells(self, side: str) -> Ints:
        """Return the cells that would suit a door on this side, in order along it."""
        return exposed_cells(self.rim_side(side), self.shape)

    def door_sides(self, cell: int) -> list[str]:
        """Return the sides on which this cell could have a door."""
        sides = "top", "bottom", "left", "right"
        return [side for side in sides if cell in self.rim_side(side, LENIENT).cells]

    def door(self, cell: int, side: str) -> int:
        """Return the edge that opens for a door on this side of a cell: the outermost one."""
        facing = self.rim_side(side, LENIENT)
        own = facing.only(facing.cells == cell)
        # A spot's x is how far out its edge lies, towards that side.
        return int(own.edges[own.spots.real.argmax()])

    # Drawing it. The passages are given in the order in which they were opened.

    def walls(self, passages: Ints, doors: list[int]) -> Walls:
        """Return the walls to draw. Every edge stands at first, and goes when it is opened."""
        touches_maze = self._sides_inside().any(axis=0)
        until = np.where(touches_maze, FOREVER, 0)
        until[passages] = np.arange(1, len(passages) + 1)
        until[doors] = 0
        ever_stands = until > 0
        until = until[ever_stands]
        return Walls(self.curves[ever_stands], since=np.zeros_like(until), until=until)

    def reached_at(self, passages: Ints) -> Ints:
        """Return, for each cell, how many passages are open once its own first one is."""
        times = np.arange(1, len(passages) + 1)
        first = np.full(self.inside.size, len(passages))
        for cells in self.cells_beside(passages):
            np.minimum.at(first, cells, times)
        return first

"""The mesh of squares. Its arrays are worked out only when asked for, so a million cells are cheap.

Each cell has the edges to its east and south, numbered as in `lattice`. The edges along the top and
then those down the left side follow. For two rows of two cells:

      +--8--+--9--+         A corner of a cell is a *post*. Posts are numbered row by row.
     10     0     2
      +--1--+--3--+         A horizontal edge runs to the right, so the cell above is on its
     11     4     6         left. A vertical edge runs down, so the cell to the east is.
      +--5--+--7--+

Points are complex numbers, x + yj, with y downwards.
"""

from functools import cached_property

import numpy as np

from picmaze.model import lattice
from picmaze.model.adjacency import MoveTable
from picmaze.model.arrays import Bytes, Ints, Mask, Shape
from picmaze.model.curves import Points
from picmaze.model.mesh import Mesh
from picmaze.model.rim import FACING, RimSide


def by_edge(horizontal: np.ndarray, vertical: np.ndarray) -> np.ndarray:
    """Merge two tables of values into one flat array, in the order of the edges' numbers.

    `horizontal` has a row more than the grid has, and `vertical` a column more.
    """
    east_and_south = np.stack([vertical[:, 1:], horizontal[1:]], axis=-1)
    return np.concatenate([east_and_south.ravel(), horizontal[0], vertical[:, 0]])


def on_both_sides(values: np.ndarray, outside: float = 0) -> np.ndarray:
    """Given a value for each cell, return two rows: that to each edge's left, and to its right."""
    padded = np.pad(values, 1, constant_values=outside)
    left = by_edge(horizontal=padded[:-1, 1:-1], vertical=padded[1:-1, 1:])
    right = by_edge(horizontal=padded[1:, 1:-1], vertical=padded[1:-1, :-1])
    return np.array([left, right])


def square_posts(shape: Shape) -> Points:
    """Return the corners of a straight grid's cells, in a table with one more row and column."""
    rows, columns = np.ogrid[: shape[0] + 1, : shape[1] + 1]
    return np.asarray(columns + 1j * rows, np.complex64)


class Squares(Mesh):
    """It answers all that `Mesh` does, but by arithmetic on the cells' numbers, with no tables."""

    grid = "square"

    def __init__(self, inside: Mask) -> None:
        # `Mesh.__init__` is not called, as it would need the arrays that are put off below.
        self.inside = inside
        self.shape = inside.shape[0], inside.shape[1]
        self.extent = self.shape

    @cached_property
    def posts(self) -> Points:
        """The corners of the cells, in a table with one more row and column than they have."""
        return square_posts(self.shape)

    @cached_property
    def ends(self) -> Ints:
        """Two rows: the post at which each edge starts, and the one at which it ends."""
        rows, columns = self.shape
        posts = np.arange((rows + 1) * (columns + 1), dtype=np.int32).reshape(rows + 1, -1)
        starts = by_edge(horizontal=posts[:, :-1], vertical=posts[:-1])
        ends = by_edge(horizontal=posts[:, 1:], vertical=posts[1:])
        return np.array([starts, ends])

    @cached_property
    def centres(self) -> Points:  # type: ignore[override]
        top_left = self.posts[:-1, :-1].ravel()
        return np.asarray(top_left + np.complex64(0.5 + 0.5j))

    @cached_property
    def curves(self) -> Points:  # type: ignore[override]
        return self.posts.ravel()[self.ends.T]

    @cached_property
    def sides(self) -> Ints:  # type: ignore[override]
        cells = np.arange(self.inside.size, dtype=np.int32).reshape(self.shape)
        return on_both_sides(cells, outside=-1)

    @cached_property
    def moves(self) -> MoveTable:
        columns = self.shape[1]
        # To the west and north, the edge belongs to the neighbour: it is that cell's east or south.
        edges = np.array([0, 1, -2, 1 - 2 * columns], np.int32)
        return MoveTable(
            stride=0,
            step=lattice.steps(columns),
            edge=edges,
            back=lattice.OPPOSITE,
            directions=(0, 1, 2, 3),
        )

    def centres_of(self, cells: Ints) -> Points:
        """Return them as they are on straight squares, without working out every cell's."""
        rows, columns = np.divmod(cells, self.shape[1])
        return np.asarray(columns + 0.5 + 1j * (rows + 0.5))

    def neighbors_of(self, cells: Ints) -> Ints:
        arms = self._all_arms.ravel()[cells, None]
        directions = np.arange(4, dtype=np.uint8)
        has_neighbor = (arms >> directions) & 1
        return np.asarray(cells[:, None] + np.where(has_neighbor, self.moves.step, 0))

    def cells_beside(self, edges: Ints) -> tuple[Ints, Ints]:
        return lattice.cells_beside(edges, self.shape[1])

    def edges_between(self, one: Ints, other: Ints) -> Ints:
        return lattice.walls_between(one, other)

    def arms_within(self, cells: Mask) -> Bytes:
        return lattice.arms_within(cells)

    def arms(self, passages: Ints) -> Bytes:
        return lattice.arms_through(passages, self.shape)

    def edges_crossed(self, arms: Bytes) -> Ints:
        return lattice.walls_crossed(arms)

    def widened(self, cells: Mask) -> Mask:
        return lattice.widened(cells)

    def rim_side(self, side: str, least_cosine: float = FACING) -> RimSide:
        """Look in from that side along each row or column, and take the first cell that is met."""
        direction = int(lattice.FIRST_DIRECTION[lattice.ARM_OF_SIDE[side]])

        def with_side_on_top(table: np.ndarray) -> np.ndarray:
            # East is direction 0, and one quarter turn anticlockwise brings it to the top.
            return np.rot90(table, direction + 1)

        inside = with_side_on_top(self.inside)
        if inside[0].all():  # a rectangle, whose other rows need not be read
            along = np.arange(inside.shape[1])
            depth = np.zeros_like(along)
        else:
            along = np.flatnonzero(inside.any(axis=0))
            depth = inside[:, along].argmax(axis=0)

        rows, columns = self.shape
        row_of_cell, column_of_cell = np.broadcast_arrays(*np.ogrid[:rows, :columns])
        row = with_side_on_top(row_of_cell)[depth, along]
        column = with_side_on_top(column_of_cell)[depth, along]
        cells = row * columns + column

        edges = 2 * cells + self.moves.edge[direction]
        # The edges along the top and left of the whole grid belong to no cell, and come last.
        first_top_edge = 2 * self.inside.size
        first_left_edge = first_top_edge + columns
        if side == "top":
            edges = np.where(row == 0, first_top_edge + column, edges)
        if side == "left":
            edges = np.where(column == 0, first_left_edge + row, edges)
        # A spot's x is how far out its edge lies, and its y how far along the side.
        return RimSide(edges, cells, spots=1j * along - depth)

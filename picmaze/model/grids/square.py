"""Squares. Their arrays are worked out only when asked for, so that a million cells stay cheap.

The edges within are numbered as in `lattice`. Those of the top and then the left side follow.
"""

from functools import cached_property

import numpy as np

from picmaze.model import lattice as squares
from picmaze.model.arrays import Bytes, Ints, Mask, Shape
from picmaze.model.curves import Points
from picmaze.model.lattice import ARM_OF_SIDE
from picmaze.model.mesh import FACING, Mesh, MoveTable


def by_edge(level: np.ndarray, upright: np.ndarray) -> np.ndarray:
    """One value for each edge, from those of the level and of the upright ones."""
    inner = np.stack([upright[:, 1:], level[1:]], axis=-1)
    return np.concatenate([inner.ravel(), level[0], upright[:, 0]])


def on_both_sides(values: np.ndarray, outside: float = 0) -> np.ndarray:
    """Two rows: the value of the cell to each edge's left, and of the one to its right."""
    padded = np.pad(values, 1, constant_values=outside)
    left = by_edge(padded[:-1, 1:-1], padded[1:-1, 1:])
    return np.array([left, by_edge(padded[1:, 1:-1], padded[1:-1, :-1])])


def square_posts(shape: Shape) -> Points:
    rows, columns = np.ogrid[: shape[0] + 1, : shape[1] + 1]
    return np.asarray(columns + 1j * rows, np.complex64)


class Squares(Mesh):
    grid = "square"

    def __init__(self, inside: Mask) -> None:
        self.shape, self.inside = (inside.shape[0], inside.shape[1]), inside
        self.extent = self.shape

    @cached_property
    def posts(self) -> Points:
        """The corners of the cells, row by row."""
        return square_posts(self.shape)

    @cached_property
    def ends(self) -> Ints:
        """Two rows: each edge's first post, and its second, which lies right of that or below."""
        posts = np.arange(np.prod(np.add(self.shape, 1)), dtype=np.int32).reshape(
            self.shape[0] + 1, -1
        )
        return np.array([by_edge(posts[:, :-1], posts[:-1]), by_edge(posts[:, 1:], posts[1:])])

    @cached_property
    def centres(self) -> Points:  # type: ignore[override]
        return np.asarray(self.posts[:-1, :-1].ravel() + np.complex64(0.5 + 0.5j))

    @cached_property
    def curves(self) -> Points:  # type: ignore[override]
        return self.posts.ravel()[self.ends.T]

    @cached_property
    def sides(self) -> Ints:  # type: ignore[override]
        return on_both_sides(np.arange(self.inside.size, dtype=np.int32).reshape(self.shape), -1)

    @cached_property
    def moves(self) -> MoveTable:
        columns = self.shape[1]
        edges = np.array([0, 1, -2, 1 - 2 * columns], np.int32)
        return MoveTable(
            0, squares.steps(columns), edges, np.array([2, 3, 0, 1], np.uint8), (0, 1, 2, 3)
        )

    def neighbors_of(self, cells: Ints) -> Ints:
        has_way = self._every_way.ravel()[cells, None] >> np.arange(4, dtype=np.uint8) & 1
        return np.asarray(cells[:, None] + has_way * self.moves.step)

    def cells_beside(self, edges: Ints) -> tuple[Ints, Ints]:
        return squares.cells_beside(edges, self.shape[1])

    def edges_between(self, one: Ints, other: Ints) -> Ints:
        return squares.walls_between(one, other)

    def arms_within(self, cells: Mask) -> Bytes:
        return squares.arms_within(cells)

    def arms(self, passages: Ints) -> Bytes:
        return squares.arms_through(passages, self.shape)

    def edges_crossed(self, arms: Bytes) -> Ints:
        return squares.walls_crossed(arms)

    def widened(self, cells: Mask) -> Mask:
        return squares.widened(cells)

    def _facing(self, side: str, least: float = FACING) -> tuple[Ints, Ints, Points]:
        """Just the first cell of each row or column that is met from that side."""
        turn = ARM_OF_SIDE[side].bit_length() - 1
        seen = np.rot90(self.inside, turn + 1)
        across = np.flatnonzero(seen.any(0)) if not seen[0].all() else np.arange(seen.shape[1])
        depth = seen[:, across].argmax(0) if not seen[0].all() else 0 * across
        numbers = np.broadcast_arrays(*np.ogrid[: self.shape[0], : self.shape[1]])
        row, column = (np.rot90(each, turn + 1)[depth, across] for each in numbers)
        cells = row * self.shape[1] + column
        edges = 2 * cells + self.moves.edge[turn]
        if side == "top":
            edges = np.where(row == 0, 2 * self.inside.size + column, edges)
        if side == "left":
            edges = np.where(column == 0, 2 * self.inside.size + self.shape[1] + row, edges)
        return edges, cells, 1j * across - depth

"""Tables that say where each cell of a mesh leads.

The ways out of a cell are numbered from 0, and such a number is called a *direction*. On squares,
the directions are east, south, west and north. On other meshes they have no fixed bearing: they
just number the cell's own ways out, of which it has at most eight.
"""

from typing import NamedTuple

import numpy as np

from picmaze.model.arrays import Bytes, Ints


class MoveTable(NamedTuple):
    """The tables by which a kernel (a loop that can be compiled) moves from cell to cell.

        move = cell * stride + direction
        the cell beyond       = cell + step[move]
        the edge between them = 2 * cell + edge[move]
        the direction back    = back[move]

    `step` and `edge` hold differences because on squares those are the same for every cell. There
    the stride is 0, and one row of four serves a million cells.
    """

    stride: int
    step: Ints
    edge: Ints
    back: Bytes
    #: 0, 1, 2 and so on, for as many ways out as any cell has.
    directions: tuple[int, ...]


class Adjacency(NamedTuple):
    """Three tables, each with a row for every cell and a column for every direction."""

    #: The cell beyond or, where the cell has no such way out, the cell itself.
    neighbor: Ints
    #: The edge between the two.
    edge: Ints
    #: The direction in which the cell beyond leads back.
    back: Bytes

    def as_moves(self) -> MoveTable:
        """Return the same tables in the form that kernels read."""
        cell_count, width = self.neighbor.shape
        cells = np.arange(cell_count, dtype=np.int32)[:, None]
        return MoveTable(
            stride=width,
            step=self.neighbor - cells,
            edge=self.edge - 2 * cells,
            back=self.back,
            directions=tuple(range(width)),
        )


def adjacency_of(edges: Ints, sides: Ints, cell_count: int) -> Adjacency:
    """Build the tables for cells that are joined by these edges.

    `sides` has two rows: the cell to the left of each of the edges, and the one to its right.
    """
    # Each edge gives two moves. All those from left to right come first, and then their reverses.
    here = sides.ravel()
    there = sides[::-1].ravel()

    # A move's direction is its place among the moves that leave the same cell.
    by_cell = np.argsort(here, kind="stable")
    counts = np.bincount(here, minlength=cell_count)
    first_of_cell = counts.cumsum() - counts
    direction = np.empty(len(here), np.uint8)
    direction[by_cell] = np.arange(len(here)) - first_of_cell[here[by_cell]]

    width = max(1, counts.max())
    neighbor = np.arange(cell_count, dtype=np.int32)[:, None].repeat(width, axis=1)
    neighbor[here, direction] = there
    edge = np.zeros_like(neighbor)
    edge[here, direction] = np.tile(edges, 2)
    back = np.zeros(neighbor.shape, np.uint8)
    back[here, direction] = np.roll(direction, len(edges))  # that of each move's reverse
    return Adjacency(neighbor, edge, back)

"""Build a mesh's arrays from the corners of its cells, by finding the sides that cells share.

A side of one cell is a *half-edge*. An edge between two cells is two half-edges that run opposite
ways and have the same middle, and an edge of the outer wall is one alone:

    +--->---+--->---+
    |      | |      |
    ^   a  v ^  b   v
    |      | |      |
    +---<---+---<---+
"""

import numpy as np

from picmaze.model.arrays import Ints
from picmaze.model.curves import Points, rounded_keys

#: Middles are compared in these fractions of a cell: finely enough to tell two edges apart, and
#: coarsely enough to ignore errors of rounding.
STEPS_PER_CELL = 10


def tiled(corners: Points) -> tuple[Points, Points, Ints]:
    """Return the `centres`, `curves` and `sides` that `Mesh` takes.

    `corners` has a row for each cell, of its corners in clockwise order, as complex numbers.
    """
    next_corners = np.roll(corners, -1, axis=1)
    half_edges = np.stack([corners, next_corners], axis=-1).reshape(-1, 2)
    numbers = np.arange(len(half_edges))
    cell_of_half = numbers // corners.shape[1]

    keys = rounded_keys(STEPS_PER_CELL * half_edges.mean(axis=1))
    _, first_half, edge_of_half = np.unique(keys, return_index=True, return_inverse=True)

    # An edge runs the way of its first half, which is clockwise, so that half's cell is on its
    # right. The cell of its second half, if it has one, is on its left.
    is_second = first_half[edge_of_half] != numbers
    sides = np.full((2, len(first_half)), -1, np.int32)
    sides[0, edge_of_half[is_second]] = cell_of_half[is_second]
    sides[1] = cell_of_half[first_half]
    return corners.mean(axis=1), half_edges[first_half], sides

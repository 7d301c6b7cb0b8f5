"""Thin the cells that a drawn line passes through to a chain that is one cell wide.

A line that runs along the border between two rows of cells touches both, and would be drawn twice
as thick as the rest. So the cells whose centres are furthest from it are removed, a little at a
time, wherever that does not break the chain.

Whether a cell can go depends only on its eight neighbours. They are packed into a byte, which is
looked up in a table. These are the three kinds that can, where `x` is the cell in question:

    . . .          . . .          . . .
    # x .          # x .          . x .
    # # .          . . .          # # #

    simple         a tip          a bump

Cells are connected only through their sides, as a route's are. A cell is *simple* if its neighbours
stay connected without it.
"""

import numpy as np

from picmaze.model.arrays import Floats, Mask

#: The rows down and columns across to each neighbour, clockwise from the east: one for each bit.
NEIGHBOURS = ((0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1))
BIT_VALUES = 1 << np.arange(len(NEIGHBOURS))
#: For each round, the distance in cells from the line beyond which a simple cell goes. Removing
#: one cell can make another simple, so the last distances come twice.
ROUND_DISTANCES = (0.6, 0.5, 0.4, 0.4, 0.27, 0.27)
#: A tip goes if its centre is more than this many cells from the line,
TIP_DISTANCE = 0.4
#: and less than this length of the line, in cells, lies in it.
TIP_LENGTH = 0.9


def _tables() -> tuple[Mask, Mask, Mask]:
    """Return, for each byte of neighbours, whether the cell is simple, a tip, and a bump."""
    has_neighbour = (np.arange(256)[:, np.newaxis] & BIT_VALUES) > 0
    # Each of these is (256, 4): for each side, the neighbour there and those round about it.
    side = has_neighbour[:, 0::2]
    next_corner = has_neighbour[:, 1::2]
    next_side = np.roll(side, -1, axis=1)
    previous_corner = np.roll(next_corner, 1, axis=1)
    # Yokoi's connectivity number: the groups of neighbours, each counted at its last side.
    groups = (side & ~(next_corner & next_side)).sum(axis=1)
    is_tip = side.sum(axis=1) == 1
    is_simple = (groups == 1) & ~is_tip
    is_bump = is_tip & (previous_corner & side & next_corner).any(axis=1)
    return is_simple, is_tip, is_bump


IS_SIMPLE, IS_TIP, IS_BUMP = _tables()


def thinned(cells: Mask, solid: Mask, distance: Floats, length_within: Floats) -> Mask:
    """Return the cells without those that only thicken a line.

    Args:
        cells: Every cell that the line touches, and the solid ones.
        solid: The cells that are mostly ink, which always stay.
        distance: From each cell's centre to the line, in cells.
        length_within: The length of the line that lies in each cell, in cells.
    """
    padded = np.pad(cells, 1)
    loose = cells & ~solid
    for least_distance in ROUND_DISTANCES:
        _remove(padded, loose & (distance > least_distance), IS_SIMPLE)
    barely_touched = (distance > TIP_DISTANCE) & (length_within < TIP_LENGTH)
    _remove(padded, loose & barely_touched, IS_TIP)
    _remove(padded, loose, IS_BUMP)
    return padded[1:-1, 1:-1].copy()


def _remove(padded: Mask, candidates: Mask, can_go: Mask) -> None:
    """Clear, in place, each candidate whose byte of neighbours is marked in the table `can_go`.

    `padded` has an empty border, and `candidates` has not.
    """
    flat = padded.ravel()
    width = padded.shape[1]
    neighbour_steps = np.array([down * width + across for down, across in NEIGHBOURS])
    rows, columns = np.nonzero(candidates)
    places = (rows + 1) * width + (columns + 1)
    # Two neighbours that could each go alone might break the chain if both went. So the cells take
    # turns, by their corner of a 2 by 2 block, and those of one turn are never neighbours.
    turns = 2 * (rows % 2) + columns % 2
    for turn in range(4):
        now = places[turns == turn]
        neighbour_bytes = flat[now[:, np.newaxis] + neighbour_steps] @ BIT_VALUES
        flat[now[can_go[neighbour_bytes]]] = False

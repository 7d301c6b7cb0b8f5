"""The *flip*: the one move by which a path on a square grid is changed.

A path is held as each cell's *arms*: a bit for each neighbour that it is linked to (see
`model.lattice`). A flip takes a square of four cells, and toggles the four links between them:

    o---o      o   o          o---o      .   o          o---o      o   o
           ->  |   |          |      ->      |                 ->  |   |
    .   .      o---o          o   .      o---o          o---o      o   o

    grows a detour            moves a corner            joins two loops, or splits one

Each of the four cells has two arms toggled, so an even number of arms stays even. Whatever is
flipped, the links still form a path between the same two ends, and perhaps some closed loops.
"""

import numpy as np

from picmaze.model.arrays import Bytes, Ints, Mask, rows_and_columns
from picmaze.model.lattice import EAST, NORTH, SOUTH, WEST

#: The order of a square's cells, in every array that has a row for each.
TOP_LEFT, TOP_RIGHT, BOTTOM_LEFT, BOTTOM_RIGHT = range(4)
#: The arms that a flip toggles in each of the four cells, as a column.
TOGGLES = np.array([[EAST | SOUTH], [WEST | SOUTH], [EAST | NORTH], [WEST | NORTH]], np.uint8)

# A square's links are four bits. The top and left links are the top left cell's east and south
# arms, and the bottom and right links are the bottom right cell's west and north arms.
TOP_AND_LEFT = EAST | SOUTH
BOTTOM_AND_RIGHT = WEST | NORTH
NO_LINKS = 0
ALL_LINKS = TOP_AND_LEFT | BOTTOM_AND_RIGHT
#: Just the top and bottom links, or just the left and right: the third picture above.
PARALLEL_LINKS = (EAST | WEST, NORTH | SOUTH)


def squares_touching(cells: Mask) -> Ints:
    """Return each square that contains one of these cells, as a column of its 4 cell numbers."""
    columns = cells.shape[1]
    touched = cells[:-1, :-1] | cells[:-1, 1:] | cells[1:, :-1] | cells[1:, 1:]
    row, column = rows_and_columns(touched)
    top_left = row * columns + column
    steps_to_corners = np.array([[0], [1], [columns], [columns + 1]])
    squares: Ints = top_left + steps_to_corners
    return squares


def links_of(corner_arms: Bytes) -> Bytes:
    """Return the four bits of each square's links, given the arms of its cells as (4, squares)."""
    top_and_left = corner_arms[TOP_LEFT] & TOP_AND_LEFT
    bottom_and_right = corner_arms[BOTTOM_RIGHT] & BOTTOM_AND_RIGHT
    links: Bytes = top_and_left | bottom_and_right
    return links

"""Measure how evenly a route from door to door divides its maze.

A route parts the other cells into two sides. If one side has hardly any, it has no false branches
either, and a solver who keeps a hand on that wall never goes wrong.

To tell the sides apart, the route is closed into a loop, by joining both of its doors to the top
left corner along the grid's edge. A cell is within the loop if a ray from it to the top of the grid
crosses the loop an odd number of times (the even-odd rule).

    o . . S
    .     #              #  the route, from S to G
    . x x # # #          .  the ways from its doors to the corner, o
    . x x x x #          x  the side that is within the loop
    . . . . . G
"""

from functools import lru_cache
from itertools import pairwise

import numpy as np

from picmaze.model.arrays import Bytes, Ints, Mask
from picmaze.model.lattice import EAST, walls_along
from picmaze.route.bridges import line
from picmaze.route.ends import End
from picmaze.route.pairing import toggled

#: The poorer side should have at least this share of the free cells.
FAIR_SHARE = 0.35


def imbalance(arms: Bytes, free: Mask, start: End, goal: End) -> float:
    """Return how far the poorer side's share of the `free` cells falls short of `FAIR_SHARE`.

    `arms` is the route, as each cell's links. One whose ends are inside the maze has no sides.
    """
    if start.side is None or not free.any():  # an end's side is that of its door
        return 0
    loop = toggled(arms, [_way_to_corner(end.cell, end.side, *arms.shape) for end in (start, goal)])
    # A ray that runs down just right of a column's middle crosses that column's links to the east.
    is_within = np.bitwise_xor.accumulate(loop & EAST, axis=0)
    share = float(is_within[free].mean())
    return max(0, FAIR_SHARE - min(share, 1 - share))


@lru_cache(maxsize=128)  # the same few ends are tried in many pairs
def _way_to_corner(door: int, side: str, rows: int, columns: int) -> Ints:
    """Return the walls crossed from a door to the grid's edge, and along that to the top left."""
    row, column = divmod(door, columns)
    edge_row = {"top": 0, "bottom": rows - 1}.get(side, row)
    edge_column = {"left": 0, "right": columns - 1}.get(side, column)
    on_edge = edge_row * columns + edge_column
    # From there it goes by way of the top row, or else of the left column.
    turning = edge_column if side in ("top", "right") else edge_row * columns
    legs = pairwise([door, on_edge, turning, 0])
    return np.concatenate([walls_along(line(one, other, columns)) for one, other in legs])

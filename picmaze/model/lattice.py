"""The square lattice, on which a hidden picture is routed, and how it is numbered.

A cell is `row * columns + column`. A wall is `2 * cell`, for the one to the cell's east, or
`2 * cell + 1`, for the one to its south. A cell's *arms* are a bit for each way out of it.
"""

import numpy as np

from picmaze.model.arrays import Bytes, Ints, Mask, Shape

EAST, SOUTH, WEST, NORTH = 1, 2, 4, 8
ARM_OF_SIDE = {"right": EAST, "bottom": SOUTH, "left": WEST, "top": NORTH}
ARM_COUNT = np.array([arms.bit_count() for arms in range(256)], np.uint8)
#: For each set of arms, the number of its lowest bit.
FIRST_DIRECTION = np.array(
    [max(0, (arms & -arms).bit_length() - 1) for arms in range(256)], np.uint8
)


def steps(columns: int) -> Ints:
    """What to add to a cell to follow each arm, in the order of the bits."""
    return np.array([1, columns, -1, -columns], np.int32)


def cells_beside(walls: Ints, columns: int) -> tuple[Ints, Ints]:
    first = walls >> 1
    return first, first + 1 + (walls & 1) * (columns - 1)


def walls_between(one: Ints, other: Ints) -> Ints:
    walls: Ints = 2 * np.minimum(one, other) + (np.abs(one - other) > 1)
    return walls


def walls_along(path: Ints) -> Ints:
    return walls_between(path[:-1], path[1:])


def join_arms(east: Mask | Bytes, south: Mask | Bytes) -> Bytes:
    """All four arms of each node, from the links to its east and to its south."""
    east, south = east.view(np.uint8), south.view(np.uint8)
    arms: Bytes = (
        south * np.uint8(SOUTH) + east
    )  # numpy multiplies bytes faster than it shifts them
    arms[:, 1:] += east[:, :-1] * np.uint8(WEST)
    arms[1:] += south[:-1] * np.uint8(NORTH)
    return arms


def arms_through(walls: Ints, shape: Shape) -> Bytes:
    """Each cell's arms when just these walls are open."""
    opened = np.zeros((*shape, 2), bool)
    opened.ravel()[walls] = True
    both = opened.view("<u2")[..., 0]  # read side by side, which is quicker than in strides
    return join_arms(both.astype(np.uint8), both > 1)


def walls_crossed(arms: Bytes) -> Ints:
    """The walls that these arms pass through: the inverse of `arms_through`."""
    return np.flatnonzero(np.stack([arms & EAST > 0, arms & SOUTH > 0], axis=-1))


def arms_within(cells: Mask) -> Bytes:
    """Each cell's arms when every wall between two of these cells is open."""
    east, south = np.zeros((2, *cells.shape), bool)
    east[:, :-1], south[:-1] = cells[:, :-1] & cells[:, 1:], cells[:-1] & cells[1:]
    return join_arms(east, south)


def widened(cells: Mask) -> Mask:
    """These cells and their four neighbours."""
    padded = np.pad(cells, 1)
    return cells | padded[:-2, 1:-1] | padded[2:, 1:-1] | padded[1:-1, :-2] | padded[1:-1, 2:]


def is_straight(arms: Bytes) -> Mask:
    straight: Mask = (arms == EAST | WEST) | (arms == NORTH | SOUTH)
    return straight


def straight_runs(links: Mask) -> tuple[Ints, Ints, Ints]:
    """Row, first column and length of each unbroken run along the rows."""
    padded = np.zeros((links.shape[0], links.shape[1] + 2), bool)
    padded[:, 1:-1] = links
    changes = (padded.ravel()[1:] != padded.ravel()[:-1]).nonzero()[0]
    row, column = np.divmod(changes[::2], padded.shape[1])
    return row, column, changes[1::2] - changes[::2]

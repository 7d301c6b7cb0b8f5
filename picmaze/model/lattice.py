"""The square lattice, on which a hidden picture is routed, and how it is numbered.

A cell is `row * columns + column`. Each cell owns two walls, so that every wall has one number:

                NORTH = 8
               +---------+
      WEST = 4 |  cell   | wall 2 * cell        EAST = 1
               +---------+
            wall 2 * cell + 1
                SOUTH = 2

A cell's *arms* are the open ways out of it, as one bit each in a byte. A *direction* is the number
of such a bit: 0 is east, 1 south, 2 west and 3 north.
"""

import numpy as np

from picmaze.model.arrays import Bytes, Ints, Mask, Shape

EAST = 1
SOUTH = 2
WEST = 4
NORTH = 8
ALL_ARMS = EAST | SOUTH | WEST | NORTH
ARM_OF_SIDE = {"right": EAST, "bottom": SOUTH, "left": WEST, "top": NORTH}
#: For each direction, the one that leads back.
OPPOSITE = np.array([2, 3, 0, 1], np.uint8)


def _lowest_bit(arms: int) -> int:
    return next((bit for bit in range(8) if (arms >> bit) & 1), 0)


# These two tables cover all eight bits, so they serve any mesh.
#: For each byte of arms, how many there are. A dead end has one, and a junction three or more.
ARM_COUNT = np.array([arms.bit_count() for arms in range(256)], np.uint8)
#: For each byte of arms, the direction of the first. For a dead end, that is its one way out.
FIRST_DIRECTION = np.array([_lowest_bit(arms) for arms in range(256)], np.uint8)


def steps(columns: int) -> Ints:
    """Return what to add to a cell's number to move in each direction."""
    return np.array([1, columns, -1, -columns], np.int32)


def cells_beside(walls: Ints, columns: int) -> tuple[Ints, Ints]:
    """Return the cell that owns each wall, and the cell to the east or south of that."""
    owners = walls >> 1
    # An even wall leads 1 cell on, and an odd wall a whole row.
    beyond = owners + 1 + (walls & 1) * (columns - 1)
    return owners, beyond


def walls_between(one: Ints, other: Ints) -> Ints:
    """Return the wall between each pair of neighbouring cells."""
    is_south_wall = np.abs(one - other) > 1
    walls: Ints = 2 * np.minimum(one, other) + is_south_wall.astype(np.uint8)
    return walls


def walls_along(path: Ints) -> Ints:
    """Return the walls that a path of cells passes through, in order."""
    return walls_between(path[:-1], path[1:])


def join_arms(east: Mask | Bytes, south: Mask | Bytes) -> Bytes:
    """Return each cell's arms, given whether it is open to its east, and to its south."""
    east = east.view(np.uint8)
    south = south.view(np.uint8)
    # numpy multiplies bytes faster than it shifts them.
    arms: Bytes = south * np.uint8(SOUTH) + east
    arms[:, 1:] += east[:, :-1] * np.uint8(WEST)
    arms[1:] += south[:-1] * np.uint8(NORTH)
    return arms


def arms_through(walls: Ints, shape: Shape) -> Bytes:
    """Return each cell's arms when just these walls are open."""
    is_open = np.zeros((*shape, 2), bool)
    is_open.ravel()[walls] = True
    # Reading a cell's two flags as one 16-bit number is quicker than reading every other byte.
    both = is_open.view("<u2")[..., 0]
    east = both.astype(np.uint8)  # the low byte
    south = both > 1  # the high byte
    return join_arms(east, south)


def walls_crossed(arms: Bytes) -> Ints:
    """Return the walls that these arms pass through: the inverse of `arms_through`."""
    east = (arms & EAST) > 0
    south = (arms & SOUTH) > 0
    return np.flatnonzero(np.stack([east, south], axis=-1))


def arms_within(cells: Mask) -> Bytes:
    """Return each cell's arms when every wall between two of these cells is open."""
    east, south = np.zeros((2, *cells.shape), bool)
    east[:, :-1] = cells[:, :-1] & cells[:, 1:]
    south[:-1] = cells[:-1] & cells[1:]
    return join_arms(east, south)


def widened(cells: Mask) -> Mask:
    """Return these cells and their four neighbours."""
    padded = np.pad(cells, 1)
    return cells | padded[:-2, 1:-1] | padded[2:, 1:-1] | padded[1:-1, :-2] | padded[1:-1, 2:]


def is_straight(arms: Bytes) -> Mask:
    """Return the cells that a passage runs straight through, with no turn or branch."""
    straight: Mask = (arms == (EAST | WEST)) | (arms == (NORTH | SOUTH))
    return straight


def straight_runs(links: Mask) -> tuple[Ints, Ints, Ints]:
    """Return the row, first column and length of each run of true values along a mask's rows."""
    # With false at both ends of each row, the changes come in pairs: a run's start, and its end.
    padded = np.zeros((links.shape[0], links.shape[1] + 2), bool)
    padded[:, 1:-1] = links
    flat = padded.ravel()
    changes = (flat[1:] != flat[:-1]).nonzero()[0]
    starts = changes[::2]
    ends = changes[1::2]
    row, column = np.divmod(starts, padded.shape[1])
    return row, column, ends - starts

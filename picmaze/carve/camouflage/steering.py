"""Even out a finished maze's texture, so that it is the same round the solution as elsewhere.

A dead end can be cut from the neighbour that it hangs from and joined to another, and the maze is
still perfect, with the same solution (the *route*):

      a---b---c          a---b---c         Here x moves from b to e. Then b is no longer
          |        ->                      a junction, and e is no longer a dead end.
      d   x   e          d   x---e
      |       |          |       |

So such moves make and unmake dead ends, junctions and straights. Each of those three *features* has
a price near the route, and dead ends move wherever that lowers the total. After each round, the
texture is measured again (see `Texture`), and a feature that is still too common near the route
gets dearer. That is an integral controller, with a leak.

A cell's *arms* are its open ways out, as a bit for each direction (see `model/lattice.py`).
"""

import numpy as np
from scipy import ndimage, sparse

from picmaze.model.arrays import Bytes, Floats, Ints, Mask
from picmaze.model.lattice import (
    ALL_ARMS,
    ARM_COUNT,
    FIRST_DIRECTION,
    OPPOSITE,
    arms_within,
    is_straight,
    steps,
    walls_between,
)

#: Cells. The standard deviation of the blur with which a texture is seen at a glance.
GLANCE = 2
#: Cells. The blur is cut off at this distance, which is two and a half standard deviations.
BLUR_REACH = 2 * GLANCE + 1
#: Cells whose weight in the blur is less than this share of the middle one's are left out.
LEAST_WEIGHT = 0.04
#: The middle cell's weight, as a whole number. It is as large as keeps a blurred sum in 16 bits.
FULL_WEIGHT = 2000
#: A large maze is measured at this many cells on the route, and as many off it, to save time.
MOST_SAMPLES = 4000

#: An excess of a feature (see `Texture.excess`) that is too small to see, and is left alone.
UNSEEN = 0.025
#: The most rounds of measuring and moving. It bounds the time when an excess will not go.
ROUNDS = 9
#: In each round, a feature's price rises by this times its excess.
GAIN = 2.0
#: And it keeps this share of its last value, so that it does not overshoot.
MEMORY = 0.5
#: The chance of making a move that gains nothing, by which dead ends wander and find better ones.
RESTLESS = 0.15
#: A cell whose `_nearness` is closer to 0 than this is never moved, since it hardly counts.
LEAST_NEARNESS = 0.08
#: The number of groups that the cells must be split into, for `_independent_groups`.
GROUPS = 5

_EVERY_ARMS = np.arange(ALL_ARMS + 1, dtype=np.uint8)
#: Three rows, with a column for each value of a cell's arms. They are 1 if it is a dead end, if it
#: is a junction, and if it is a straight.
FEATURES = np.array(
    [ARM_COUNT[_EVERY_ARMS] == 1, ARM_COUNT[_EVERY_ARMS] >= 3, is_straight(_EVERY_ARMS)], np.float32
)
#: For each value of a cell's arms, four counts: 1 if it is in the maze at all, and its features.
_COUNTS = np.column_stack([_EVERY_ARMS > 0, *FEATURES]).astype(np.uint16)
#: Those four 16-bit counts as one 64-bit number, so that a single blur adds up all four at once.
_PACKED_COUNTS = _COUNTS.view(np.uint64).ravel()


def steered(
    passages: Ints,
    arms: Bytes,
    on_route: Mask,
    fixed: Mask,
    rng: np.random.Generator,
    leeway: float = UNSEEN,
) -> Ints:
    """Return the maze's open walls, once no excess is above `leeway` or the rounds are used up.

    A wall that opens takes the place in `passages` of the one that was shut. Dead ends that are
    marked in `fixed` stay as they are.
    """
    off_route = (arms > 0) & ~on_route
    if not off_route.any():
        return passages
    arms = arms.copy()
    passages = passages.copy()
    index_of_wall = np.empty(2 * arms.size, np.int32)
    index_of_wall[passages] = np.arange(len(passages))

    nearness = _nearness(on_route, off_route)
    is_movable = off_route & ~fixed & (np.abs(nearness) > LEAST_NEARNESS)
    groups = _independent_groups(is_movable)
    ways = arms_within(off_route)
    texture = Texture(on_route, off_route, rng)
    prices = np.zeros(len(FEATURES))
    for _ in range(ROUNDS):
        excess = texture.excess(arms)
        if np.abs(excess).max() < leeway:
            break
        prices = MEMORY * prices + GAIN * excess
        price_of_arms = prices @ FEATURES
        for group in groups:
            shut, opened = _move_dead_ends(arms, group, ways, nearness, price_of_arms, rng)
            indices = index_of_wall[shut]
            passages[indices] = opened
            index_of_wall[opened] = indices
    return passages


def _nearness(on_route: Mask, off_route: Mask) -> Floats:
    """Return how near each cell is to the route. Off the route, it is between -1 and 1.

    It is 0 on average, so a feature that costs something near the route pays far from it.
    """
    nearness: Floats = ndimage.gaussian_filter(
        on_route.astype(np.float32), GLANCE, radius=BLUR_REACH
    )
    nearness -= nearness[off_route | on_route].mean()
    nearness /= max(1e-6, np.abs(nearness[off_route]).max())
    return nearness


def _independent_groups(cells: Mask) -> list[Ints]:
    """Split the cells into groups in which no two share a neighbour, so all can move at once.

    0 1 2 3 4
    2 3 4 0 1        Two cells of one group are at least a knight's move apart.
    4 0 1 2 3
    """
    numbers = np.flatnonzero(cells)
    rows, columns = np.divmod(numbers, cells.shape[1])
    group_of_cell = (2 * rows + columns) % GROUPS
    return [numbers[group_of_cell == group] for group in range(GROUPS)]


def _move_dead_ends(
    arms: Bytes,
    cells: Ints,
    ways: Bytes,
    nearness: Floats,
    price_of_arms: Floats,
    rng: np.random.Generator,
) -> tuple[Ints, Ints]:
    """Give each dead end among these cells its cheapest move, if that gains enough.

    `ways` has the directions in which each cell may be joined. `arms` is changed in place. Returns
    the walls that were shut, and those that were opened in their places.
    """
    to_neighbor = steps(arms.shape[1])
    arms = arms.ravel()
    ways = ways.ravel()
    nearness = nearness.ravel()

    def toggled(neighbors: Ints, directions: Ints) -> Ints:
        """Return the neighbours' arms, if their ways back from these directions were toggled."""
        return np.asarray(arms[neighbors] ^ (1 << OPPOSITE[directions]))

    def cost_of_toggling(neighbors: Ints, directions: Ints) -> Floats:
        rise = price_of_arms[toggled(neighbors, directions)] - price_of_arms[arms[neighbors]]
        return np.asarray(nearness[neighbors] * rise)

    is_dead_end = ARM_COUNT[arms[cells]] == 1
    hangs_off_route = (arms[cells] & ways[cells]) > 0  # one that hangs from the route must stay
    cells = cells[is_dead_end & hangs_off_route]
    old_direction = FIRST_DIRECTION[arms[cells]]
    old_neighbor = cells + to_neighbor[old_direction]

    # These have four rows, one for each new direction.
    directions = np.arange(4)[:, None]
    is_allowed = (((ways[cells] >> directions) & 1) > 0) & (directions != old_direction)
    neighbors = np.where(is_allowed, cells + to_neighbor[directions], cells)
    costs = np.where(is_allowed, cost_of_toggling(neighbors, directions), np.inf)
    costs += cost_of_toggling(old_neighbor, old_direction)

    # The more that a move gains, the likelier it is.
    moves = costs.min(axis=0) < RESTLESS - rng.random(len(cells))
    cells = cells[moves]
    old_direction = old_direction[moves]
    old_neighbor = old_neighbor[moves]
    new_direction = costs.argmin(axis=0)[moves]
    new_neighbor = cells + to_neighbor[new_direction]

    arms[cells] = 1 << new_direction
    arms[old_neighbor] = toggled(old_neighbor, old_direction)
    arms[new_neighbor] = toggled(new_neighbor, new_direction)
    return walls_between(cells, old_neighbor), walls_between(cells, new_neighbor)


class Texture:
    """Measures whether the density of each feature gives the route away.

    Each density is blurred as the eye would blur it, and sampled on the route and off it. The two
    samples are compared by the area under the ROC curve (AUC): the chance that a cell of the route
    has a higher density than another cell. It is one half if the feature tells nothing.
    """

    def __init__(self, on_route: Mask, off_route: Mask, rng: np.random.Generator) -> None:
        # The grid is padded, so that the blur needs no special case at its edge.
        padded_on_route = np.pad(on_route, BLUR_REACH)
        route_samples = _sampled_cells(padded_on_route, rng)
        other_samples = _sampled_cells(np.pad(off_route, BLUR_REACH), rng)
        self._route_count = len(route_samples)
        samples = np.concatenate([route_samples, other_samples])
        self._blur = _blur_matrix(samples, padded_on_route.shape)

    def excess(self, arms: Bytes) -> Floats:
        """Return how much denser each feature is round the route: its AUC, less one half."""
        packed = _PACKED_COUNTS.take(np.pad(arms, BLUR_REACH).ravel())
        packed_sums = self._blur @ packed
        cells, *features = packed_sums.view(np.uint16).reshape(-1, 4).T
        densities = np.divide(features, cells, dtype=np.float32)
        split = self._route_count
        return np.array([_auc(density[:split], density[split:]) - 0.5 for density in densities])


def _sampled_cells(cells: Mask, rng: np.random.Generator) -> Ints:
    numbers = np.flatnonzero(cells)
    return rng.choice(numbers, MOST_SAMPLES) if len(numbers) > MOST_SAMPLES else numbers


def _blur_matrix(samples: Ints, shape: tuple[int, ...]) -> sparse.csr_array:
    """Return a matrix with a row for each sample, of Gaussian weights for the cells round it."""
    window = np.s_[-BLUR_REACH : BLUR_REACH + 1]
    down, across = np.mgrid[window, window].reshape(2, -1)
    gaussian = np.exp((down**2 + across**2) / (-2 * GLANCE**2))
    is_counted = gaussian > LEAST_WEIGHT
    weights = (FULL_WEIGHT * gaussian[is_counted]).astype(np.uint64)
    rows, columns = shape
    offsets = (down * columns + across)[is_counted]

    cells = (samples[:, None] + offsets).ravel()
    row_starts = np.arange(len(samples) + 1) * len(offsets)
    entries = np.tile(weights, len(samples))
    return sparse.csr_array((entries, cells, row_starts), (len(samples), rows * columns))


def _auc(ones: Floats, others: Floats) -> float:
    """Return the chance that one of `ones` is higher than one of `others`. A tie counts as half."""
    ones = np.sort(ones)  # it only makes the searches quicker
    others = np.sort(others)
    lower = np.searchsorted(others, ones, "left")
    lower_or_equal = np.searchsorted(others, ones, "right")
    return float(np.mean(lower + lower_or_equal) / (2 * max(1, len(others))))

"""Even out a finished maze's texture, so that it is the same round the route as elsewhere.

A dead end can be cut from its neighbour and joined to another, and the maze stays perfect. Such
moves make and unmake dead ends, junctions and straights. Each of those gets a price near the
route, which an integral controller raises for as long as there are too many of them there.
"""

import numpy as np
from scipy import ndimage, sparse

from picmaze.model.arrays import Bytes, Floats, Ints, Mask
from picmaze.model.lattice import ARM_COUNT, FIRST_DIRECTION, arms_within, is_straight, steps

GLANCE = 2  # cells: the blur of a texture that is seen at a glance
UNSEEN = 0.025  # an excess that is left alone
ROUNDS = 9
GAIN, MEMORY = 2.0, 0.5  # a price is this times the excess, plus this share of its last value
RESTLESS = 0.15  # the chance of a move that gains nothing, by which dead ends wander and meet
MOST_SAMPLES = 4000  # cells, on the route and off it, by which a large maze is measured
_ARMS = np.arange(16, dtype=np.uint8)
#: For each set of arms: is it a dead end, a junction, a straight?
FEATURES = np.array([ARM_COUNT[_ARMS] == 1, ARM_COUNT[_ARMS] > 2, is_straight(_ARMS)], np.float32)
#: A cell and its three features as four 16-bit counts in one number, so that one sum adds them all.
_COUNTS = np.array([_ARMS > 0, *FEATURES]).T.astype(np.uint16, order="C").view(np.uint64).ravel()
FULL_WEIGHT = 2000  # of the middle cell: as fine as keeps a sum within 16 bits


class Texture:
    """Measures how much denser each feature is round the route than elsewhere."""

    def __init__(self, on_route: Mask, off_route: Mask, rng: np.random.Generator) -> None:
        reach = 2 * GLANCE + 1
        down, across = np.mgrid[-reach : reach + 1, -reach : reach + 1].reshape(2, -1)
        kernel = np.exp((down**2 + across**2) / (-2 * GLANCE**2))
        near = kernel > 0.04
        self._reach = reach
        width = on_route.shape[1] + 2 * reach
        groups = [np.flatnonzero(np.pad(cells, reach)) for cells in (on_route, off_route)]
        groups = [rng.choice(g, MOST_SAMPLES) if len(g) > MOST_SAMPLES else g for g in groups]
        self._count = len(groups[0])
        around = np.concatenate(groups)[:, None] + (down * width + across)[near]
        weights = np.tile((FULL_WEIGHT * kernel[near]).astype(np.uint64), len(around))
        rows = np.arange(len(around) + 1) * around.shape[1]
        shape = len(around), width * (len(on_route) + 2 * reach)
        #: Each row adds up the cells round one sample.
        self._blur = sparse.csr_array((weights, around.ravel(), rows), shape)

    def excess(self, arms: Bytes) -> Floats:
        """Each is an AUC (the chance that a route cell outranks another cell), less one half."""
        sums = self._blur @ _COUNTS.take(np.pad(arms, self._reach).ravel())
        cells, *counts = sums.view(np.uint16).reshape(-1, 4).T
        excess = []
        for density in np.divide(counts, cells, dtype=np.float32):
            near, far = np.sort(density[: self._count]), np.sort(density[self._count :])
            outranked = sum(np.searchsorted(far, near, side) for side in ("left", "right"))
            excess.append(np.mean(outranked) / (2 * max(1, len(far))) - 0.5)
        return np.array(excess)


def steered(
    passages: Ints,
    arms: Bytes,
    on_route: Mask,
    fixed: Mask,
    rng: np.random.Generator,
    leeway: float = UNSEEN,
) -> Ints:
    """The passages, in the same order but for those that moved. `fixed` dead ends stay."""
    off_route = (arms > 0) & ~on_route
    if not off_route.any():
        return passages
    arms, passages = arms.copy(), passages.copy()
    nearness = ndimage.gaussian_filter(on_route.astype(np.float32), GLANCE, truncate=2.5)
    nearness -= nearness[off_route | on_route].mean()
    nearness /= max(1e-6, np.abs(nearness[off_route]).max())
    place = np.empty(2 * arms.size, np.int32)
    place[passages] = np.arange(len(passages))
    cells = np.flatnonzero(off_route & ~fixed & (np.abs(nearness) > 0.08))
    # Cells of one colour, of these five, have no neighbour in common, so they can move at once.
    color = (cells // arms.shape[1] * 2 + cells % arms.shape[1]) % 5
    groups, ways = [cells[color == number] for number in range(5)], arms_within(off_route)
    texture, prices = Texture(on_route, off_route, rng), np.zeros(len(FEATURES))
    for _ in range(ROUNDS):
        excess = texture.excess(arms)
        if np.abs(excess).max() < leeway:
            break
        prices = MEMORY * prices + GAIN * excess
        for group in groups:
            old, new = _move_dead_ends(arms, group, ways, nearness, prices @ FEATURES, rng)
            passages[place[old]], place[new] = new, place[old]
    return passages


def _move_dead_ends(
    arms: Bytes, cells: Ints, ways: Bytes, nearness: Floats, price: Floats, rng: np.random.Generator
) -> tuple[Ints, Ints]:
    """Make the best move of each, where it gains enough. Returns the walls shut, and opened."""
    flat, near, step = arms.ravel(), nearness.ravel(), steps(arms.shape[1])
    cells = cells[(ARM_COUNT[flat[cells]] == 1) & (flat[cells] & ways.ravel()[cells] > 0)]
    was, turns = FIRST_DIRECTION[flat[cells]].astype(int), np.arange(4)[:, None]
    allowed = (ways.ravel()[cells] >> turns & 1 > 0) & (turns != was)
    left, joined = cells + step[was], np.where(allowed, cells + step[turns], cells)

    def change(beside: Ints, turn: Ints) -> Floats:
        cost: Floats = near[beside] * (price[flat[beside] ^ 1 << (turn ^ 2)] - price[flat[beside]])
        return cost

    costs = np.where(allowed, change(joined, turns), np.inf) + change(left, was)
    now = costs.argmin(0)
    moving = costs.min(0) < RESTLESS - rng.random(len(cells))
    cells, left, was, now = cells[moving], left[moving], was[moving], now[moving]
    joined = cells + step[now]
    flat[cells] = 1 << now
    flat[left] ^= (1 << (was ^ 2)).astype(np.uint8)
    flat[joined] ^= (1 << (now ^ 2)).astype(np.uint8)
    return 2 * np.minimum(cells, left) + (was & 1), 2 * np.minimum(cells, joined) + (now & 1)

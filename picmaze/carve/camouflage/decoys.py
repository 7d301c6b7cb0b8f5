"""Clusters that look like parts of the route, laid where the route is not."""

import numpy as np

from picmaze.model.arrays import Ints, Mask
from picmaze.model.lattice import (
    ARM_COUNT,
    EAST,
    SOUTH,
    arms_through,
    arms_within,
    steps,
    straight_runs,
    walls_along,
    walls_between,
    widened,
)
from picmaze.model.maze import Route

CORRIDORS = 17
ECHO_LENGTHS = 8, 40
ECHO_SHARE = 0.18  # of the free cells
MOST_ECHOES = 2000
TRIES = 80


def lay_decoys(route: Route, free: Mask, share: float, rng: np.random.Generator) -> Ints:
    """The walls of the decoys. Their cells are taken out of `free`."""
    room = int(share * free.sum())
    spacious, placed = free.copy(), []
    for shape in _corridors(route, room, rng) + _echoes(route, room, rng):
        # Decoys side by side would make a bundle, which shows where the route is not.
        cells = _spot(shape, spacious, free, rng)
        free.ravel()[cells] = spacious.ravel()[cells] = False
        around = cells[:, None] + steps(route.mesh.shape[1])
        spacious.ravel()[around.clip(0, free.size - 1)] = False
        placed.append(walls_along(cells))
    return np.concatenate([np.empty(0, int), *placed])


def lay_junctions(route: Route, free: Mask, share: float, rng: np.random.Generator) -> Ints:
    """The walls of three-way junctions, scattered well away from the route."""
    ways = arms_within(free & ~widened(widened(route.mask)))
    centres = np.flatnonzero((ARM_COUNT[ways] > 2) & (rng.random(route.mesh.shape) < share))
    turns = rng.permuted(np.tile(np.arange(4), (len(centres), 1)), axis=1)[:, :3]
    walls: Ints = walls_between(
        centres[:, None], centres[:, None] + steps(route.mesh.shape[1])[turns]
    )
    allowed: Mask = ways.ravel()[centres, None] >> turns & 1 > 0
    return walls[allowed]


def _corridors(route: Route, room: int, rng: np.random.Generator) -> list[Ints]:
    """Straight lines as long as the route's longest, and more of them."""
    arms = arms_through(walls_along(route.cells), route.mesh.shape)
    runs = [straight_runs(links)[2] for links in (arms & EAST > 0, (arms & SOUTH > 0).T)]
    longest = np.sort(np.concatenate(runs))[-5:]
    count = min(max(CORRIDORS, room // 400), room // int(7 * longest.mean()))
    lengths = np.sort(rng.choice(longest, count) + rng.integers(2, size=count))[::-1]
    return [np.outer([0, 1], np.arange(length + 1)) for length in lengths]


def _echoes(route: Route, room: int, rng: np.random.Generator) -> list[Ints]:
    """The most far-reaching stretches of the route itself: its staircases and long curves."""
    length = min(len(route.cells), int(np.clip(max(route.mesh.shape) // 3, *ECHO_LENGTHS)))
    path = np.array(np.divmod(route.cells, route.mesh.shape[1]))
    count = min(int(ECHO_SHARE * room / length), MOST_ECHOES)
    firsts = rng.integers(len(route.cells) - length + 1, size=(count, 3))
    reach = np.abs(path[:, firsts + length - 1] - path[:, firsts]).prod(0)
    return [path[:, first : first + length] for first in firsts[range(count), reach.argmax(1)]]


def _spot(shape: Ints, spacious: Mask, free: Mask, rng: np.random.Generator) -> Ints:
    """Free cells for these rows and columns, turned at random: the roomiest of many; or none."""
    turned = rng.permutation(shape) * rng.choice([-1, 1], (2, 1))
    turned -= turned.min(1, keepdims=True)
    slack = np.array(free.shape) - turned.max(1)
    if slack.min() < 1:
        return np.empty(0, int)
    corners = rng.integers(slack, size=(TRIES, 2)) @ [free.shape[1], 1]
    spots = corners[:, None] + [free.shape[1], 1] @ turned
    spots = spots[free.ravel()[spots].all(1)]
    cells: Ints = spots[np.argsort(-spacious.ravel()[spots].sum(1), kind="stable")[:1]].ravel()
    return cells

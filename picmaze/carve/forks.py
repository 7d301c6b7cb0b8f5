"""False branches: where they leave the route, and how they set off."""

import numpy as np

from picmaze.carve.forest import Forest
from picmaze.carve.snakes import SnakeStyle, grow_snakes
from picmaze.model.arrays import Ints, Mask
from picmaze.model.lattice import ARM_COUNT
from picmaze.model.maze import Route
from picmaze.model.solve import REAL_CHOICE
from picmaze.options.maze import Level

ROUNDS = 3  # of adding more, where too few got deep enough to count
FULL_RATE_UP_TO = 110  # cells a side: on a larger grid, so many junctions would outline the route
CLOSEST = 2  # openings from one fork to the next


def openings(route: Route, free: Mask) -> tuple[Ints, Ints]:
    """Each route cell that has a free neighbour, in order, and that neighbour."""
    beside = route.mesh.neighbors_of(route.cells)
    at, turn = np.nonzero(free.ravel()[beside])
    return route.cells[at], beside[at, turn]


def wanted_forks(route: Route, free: Mask, level: Level) -> int:
    rate = level.fork_rate * min(1, FULL_RATE_UP_TO / max(route.mesh.shape))
    least = level.least_forks if route.hides else 2
    return max(least, round(rate * len(openings(route, free)[1]) / 2))


def grow_forks(
    forest: Forest,
    route: Route,
    free: Mask,
    level: Level,
    style: SnakeStyle,
    rng: np.random.Generator,
) -> None:
    """Open false branches evenly along the route, each on a side picked by chance."""
    mesh = route.mesh
    bias = rng.gumbel(size=free.size) - level.lure * np.abs(
        mesh.centres - mesh.centres[route.cells[-1]]
    )
    ways, least = mesh.arms_within(free), level.least_forks if route.hides else 0
    wanted = wanted_forks(route, free, level)
    for _ in range(ROUNDS):
        before = forest.arms() > 0
        on_route, beside = openings(route, free & ~before)
        if not (count := min(len(beside) // CLOSEST + bool(len(beside)), wanted)):
            break
        picks = ((np.arange(count) + rng.random(count)) * len(beside) / count).astype(int)
        picks = rng.permutation(picks[np.unique(beside[picks], return_index=True)[1]])
        opened = len(forest.passages)
        forest.open(mesh.edges_between(on_route[picks], beside[picks]))
        # Each gets deep enough to be a real choice before any grows on and hems the others in.
        grow_snakes(forest, ways, beside[picks], REAL_CHOICE - 1, style, bias, free.size)
        # One that was hemmed in has about two cells.
        least -= (len(forest.passages) - opened - 2 * len(picks)) // (REAL_CHOICE - 2)
        if (wanted := 2 * least) <= 0:
            break
    tips = rng.permutation(np.flatnonzero(free & (ARM_COUNT[forest.arms()] == 1)))
    grow_snakes(forest, ways, tips, level.fork_depth - REAL_CHOICE, style, bias, free.size)

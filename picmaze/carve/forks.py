"""False branches: where they leave the route, and how they set off."""

import numpy as np

from picmaze.carve.forest import Forest
from picmaze.carve.snakes import SnakeStyle, grow_snakes
from picmaze.grid import ARM_COUNT, Ints, Mask, steps, walls_between, ways_within
from picmaze.maze import Route
from picmaze.options import Level
from picmaze.solve import REAL_CHOICE

SPARE = 1.35  # some are hemmed in before they are deep enough to count
CLOSEST = 3  # openings from one fork to the next


def openings(route: Route, free: Mask) -> tuple[Ints, Ints]:
    """Each route cell that has a free neighbour, in order, and that neighbour."""
    rows, columns = route.shape
    row, column = np.divmod(route.cells, columns)
    inside = np.stack([column < columns - 1, row < rows - 1, column > 0, row > 0], axis=1)
    beside = np.where(inside, route.cells[:, None] + steps(columns), route.cells[0])
    at, turn = np.nonzero(free.ravel()[beside])
    return route.cells[at], beside[at, turn]


def grow_forks(
    forest: Forest,
    route: Route,
    free: Mask,
    level: Level,
    style: SnakeStyle,
    rng: np.random.Generator,
) -> None:
    """Open false branches evenly along the route, each on a side picked by chance."""
    on_route, beside = openings(route, free)
    least = min(SPARE * level.least_forks, len(beside) / CLOSEST) if route.picture_box else 0
    count = min(len(beside), round(max(2, least, level.fork_rate * len(beside) / 2)))
    if not count:
        return
    picks = ((np.arange(count) + rng.random(count)) * len(beside) / count).astype(int)
    picks = rng.permutation(picks[np.unique(beside[picks], return_index=True)[1]])
    heads = beside[picks]
    row, column = np.indices(route.shape)
    goal_row, goal_column = divmod(int(route.cells[-1]), route.shape[1])
    to_goal = np.hypot(row - goal_row, column - goal_column)
    bias = rng.gumbel(size=route.shape) - level.lure * to_goal
    forest.open(walls_between(on_route[picks], heads))
    # Each gets deep enough to be a real choice before any grows on and hems the others in.
    ways = ways_within(free)
    grow_snakes(forest, ways, heads, REAL_CHOICE - 1, style, bias, free.size)
    tips = rng.permutation(np.flatnonzero(free & (ARM_COUNT[forest.arms()] == 1)))
    grow_snakes(forest, ways, tips, level.fork_depth - REAL_CHOICE, style, bias, free.size)

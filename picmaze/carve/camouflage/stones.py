"""Scatter false stones over a maze, so that the true ones give nothing away.

A *stone* is a dot that tells the solver to walk through a cell without colouring it. The solution
(the *route*) has them where it must cross blank paper, as between two parts of a drawing. If only
the route had stones, they would mark it out. So false ones are laid along other passages too, in
runs of the same lengths as the true ones, and spread evenly over the maze.

All this is on squares, with cells numbered as in `model/lattice.py`.
"""

import numpy as np

from picmaze.model.arrays import Bytes, Ints, Mask, mask_of
from picmaze.model.lattice import ALL_ARMS, steps, straight_runs
from picmaze.model.maze import Route

#: The most of the cells that usually have a stone. With more, the maze looks as if it had a rash.
USUAL_SHARE = 0.142
#: False stones for each true one. There may be this many even past that share, so that most stones
#: are false.
LEAST_RATIO = 1.2
#: False stones for each true one. A few true ones are well enough hidden by this many.
MOST_RATIO = 12
#: Cells. A true run that is longer is copied at this length, since few passages could hold it.
LONGEST_RUN = 40
#: This many times as many runs are tried as would be needed, since many are blocked or cut short.
TRIES_PER_RUN = 3
#: Cells. Stones are counted in square blocks with this side, to tell where there are few.
BLOCK = 6
#: A run starts at the least crowded of this many random cells (Mitchell's best candidate).
CANDIDATES = 4


def lay_stones(route: Route, arms: Bytes, rng: np.random.Generator) -> Ints:
    """Return all the cells that have a stone, true or false. `arms` has each cell's open ways."""
    true_stones = route.stones()
    if not len(true_stones):
        return true_stones
    free = route.free()
    # At this ratio, a cell with a stone is no likelier to be on the route than any other cell.
    ideal_ratio = free.sum() / len(route.cells)
    # At this ratio, the true and false stones together lie on `USUAL_SHARE` of the maze's cells.
    ratio_at_usual_share = USUAL_SHARE * np.count_nonzero(arms) / len(true_stones) - 1
    ratio = min(ideal_ratio, max(LEAST_RATIO, ratio_at_usual_share), MOST_RATIO)
    count = round(len(true_stones) * ratio)
    stones = mask_of(true_stones, route.mesh.shape)
    return scatter_stones(stones, free, arms, run_lengths(route), count, rng)


def run_lengths(route: Route) -> Ints:
    """Return the length of each run of stones along the route; or a single 1, if it has none."""
    is_stone = route.tones == 0  # a tone of 0 is a cell that is not coloured
    _, _, lengths = straight_runs(is_stone[None])
    return lengths.clip(max=LONGEST_RUN) if len(lengths) else np.ones(1, int)


def scatter_stones(
    stones: Mask, free: Mask, arms: Bytes, lengths: Ints, count: int, rng: np.random.Generator
) -> Ints:
    """Add up to `count` stones to the mask `stones`, on free cells, in runs of these lengths.

    Returns all the cells that then have one.
    """
    free_cells = np.flatnonzero(free)
    if not len(free_cells):
        return np.flatnonzero(stones)
    tries = TRIES_PER_RUN * (round(count / lengths.mean()) + 1)
    starts = rng.choice(free_cells, (tries, CANDIDATES)).tolist()
    wanted_lengths = rng.choice(lengths, tries).tolist()

    scatter = _Scatter(stones, free, arms)
    for candidates, length in zip(starts, wanted_lengths, strict=True):
        start = min(candidates, key=scatter.crowding_at)
        count -= scatter.lay_run(start, min(length, count))
        if not count:
            break
    return np.flatnonzero(stones)


class _Scatter:
    """Lays runs of stones in a mask, one cell at a time.

    It reads its arrays through flat memoryviews, which Python indexes several times faster.
    """

    def __init__(self, stones: Mask, free: Mask, arms: Bytes) -> None:
        self._has_stone = stones.ravel().data
        self._is_free = free.ravel().data
        self._arms = arms.ravel().data

        rows, columns = stones.shape
        to_neighbors = steps(columns).tolist()
        #: For each value of a cell's arms, the steps to the cells that it is open to.
        self._open_steps = [
            [step for direction, step in enumerate(to_neighbors) if (value >> direction) & 1]
            for value in range(ALL_ARMS + 1)
        ]

        row, column = np.ogrid[:rows, :columns]
        blocks = (row // BLOCK * columns + column // BLOCK).ravel()
        self._block_of = blocks.data
        self._stones_in_block = np.bincount(blocks[stones.ravel()], minlength=blocks[-1] + 1).data

    def crowding_at(self, cell: int) -> int:
        """Return the number of stones in this cell's block."""
        return int(self._stones_in_block[self._block_of[cell]])

    def lay_run(self, start: int, length: int) -> int:
        """Lay up to `length` stones along a passage from `start`. Returns how many were laid."""
        choices = [start] if self._can_take(start, previous=start) else []
        cell = start
        laid = 0
        while choices and laid < length:
            # At a junction any way will do, and this picks one with no need of a random number.
            cell = choices[(cell + laid) % len(choices)]
            self._has_stone[cell] = True
            self._stones_in_block[self._block_of[cell]] += 1
            laid += 1
            choices = [each for each in self._open_to(cell) if self._can_take(each, previous=cell)]
        return laid

    def _open_to(self, cell: int) -> list[int]:
        return [cell + step for step in self._open_steps[self._arms[cell]]]

    def _can_take(self, cell: int, previous: int) -> bool:
        """A run may not meet another, since together they would be longer than any true one."""
        if not self._is_free[cell] or self._has_stone[cell]:
            return False
        return not any(self._has_stone[each] for each in self._open_to(cell) if each != previous)

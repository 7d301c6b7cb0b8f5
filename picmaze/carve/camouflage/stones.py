"""Lay stones on false stretches too, so that the true ones give nothing away."""

import numpy as np

from picmaze.model.arrays import Bytes, Ints, Mask, mask_of
from picmaze.model.lattice import steps, straight_runs
from picmaze.model.maze import Route

USUAL_SHARE = 0.142  # of the cells, at most: more would be a rash
LEAST_RATIO, MOST_RATIO = 1.2, 12  # false stones to each true one
#: Each run starts at the place, of this many, whose block of cells has the fewest stones.
CANDIDATES, BLOCK = 4, 6
LONGEST_RUN = 40


def lay_stones(route: Route, arms: Bytes, rng: np.random.Generator) -> Ints:
    """All the cells that have one."""
    true = route.stones()
    if not len(true):
        return true
    free = route.free()
    # At this ratio, a stone is as likely to be on the solution as any other cell is.
    even = free.sum() / len(route.cells)
    allowed = max(LEAST_RATIO, USUAL_SHARE * np.count_nonzero(arms) / len(true) - 1)
    count = round(len(true) * min(even, allowed, MOST_RATIO))
    return scatter_stones(
        mask_of(true, route.mesh.shape), free, arms, run_lengths(route), count, rng
    )


def run_lengths(route: Route) -> Ints:
    lengths = straight_runs(route.tones[None] == 0)[2].clip(max=LONGEST_RUN)
    return lengths if len(lengths) else np.ones(1, int)


def scatter_stones(
    stones: Mask, free: Mask, arms: Bytes, lengths: Ints, count: int, rng: np.random.Generator
) -> Ints:
    """Add about `count` stones on free cells, along passages, in runs of these lengths."""
    places, columns = np.flatnonzero(free), stones.shape[1]
    runs = 3 * round(count / lengths.mean()) + 3 if len(places) else 0
    laid, ways, is_free = stones.ravel().data, arms.ravel().data, free.ravel().data
    moves = [
        [step for turn, step in enumerate(steps(columns).tolist()) if n >> turn & 1]
        for n in range(16)
    ]

    rows, across = np.ogrid[: len(stones), :columns]
    blocks = (rows // BLOCK * columns + across // BLOCK).ravel()
    block_of, crowding = (
        blocks.data,
        np.bincount(blocks[stones.ravel()], minlength=blocks[-1] + 1).data,
    )

    def can_take(cell: int, before: int) -> bool:
        """Two runs that met would be longer than any true one."""
        beside = (cell + step for step in moves[ways[cell]] if cell + step != before)
        return bool(is_free[cell]) and not laid[cell] and not any(laid[other] for other in beside)

    starts = rng.choice(places, (runs, CANDIDATES)).tolist() if runs else []
    for candidates, length in zip(starts, rng.choice(lengths, runs).tolist(), strict=True):
        cell = min(candidates, key=lambda at: crowding[block_of[at]])
        onward = [cell] if can_take(cell, cell) else []
        for turn in range(min(length, count)):
            if not onward:
                break
            laid[cell := onward[(cell + turn) % len(onward)]] = True
            onward = [cell + step for step in moves[ways[cell]] if can_take(cell + step, cell)]
            crowding[block_of[cell]] += 1
            count -= 1
        if not count:
            break
    return np.flatnonzero(stones)

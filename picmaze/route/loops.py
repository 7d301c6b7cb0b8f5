"""Turn a path and a crowd of closed loops into one path."""

import numpy as np
from scipy import sparse

from picmaze.imaging import masks
from picmaze.imaging.anneal import END, NEVER, anneal
from picmaze.imaging.pieces import join_touching, link_graph
from picmaze.model.arrays import Bytes, Floats, Ints
from picmaze.model.lattice import ARM_COUNT, arms_through, walls_along
from picmaze.route.bridges import cells_of, shortest_bridges

ROUNDS = 24
NEGLIGIBLE = 1.5e-4  # of the drawing: such a loop is given up, and the path later grows over it


def follow(arms: Bytes, start: int, goal: int) -> Ints:
    """The cells of the shortest way along the links."""
    graph, cells = link_graph(arms)
    start, goal = np.searchsorted(cells, [start, goal]).tolist()
    order, before = sparse.csgraph.breadth_first_order(graph, goal, directed=False)
    if order[-1] == start and np.array_equal(before[order[1:]], order[:-1]):  # it never forked
        return np.array(cells[order[::-1]], np.int32)
    onward, path = memoryview(before), [start]
    while path[-1] != goal:
        path.append(onward[path[-1]])
    return np.array(cells[path], np.int32)


def keep_only_path(arms: Bytes, start: int, goal: int) -> None:
    arms[:] = arms_through(walls_along(follow(arms, start, goal)), arms.shape)
    arms.flat[[start, goal]] |= END


def merge_loops(arms: Bytes, cost: Floats, ends: tuple[int, int], rng: np.random.Generator) -> None:
    """Join the loops to the path. Those still apart after the last round are given up."""
    if (ARM_COUNT[arms] > 2).any():  # a crossing with no room to come undone
        keep_only_path(arms, *ends)
    for attempt in range(ROUNDS):
        pieces = join_touching(arms, rng)
        worth = np.bincount(pieces[cost < 0], minlength=pieces.max() + 1)
        worthless = worth <= NEGLIGIBLE * worth[1:].sum()
        worthless[pieces.flat[ends[0]]] = False
        arms[worthless.take(pieces)] = 0
        pieces[arms == 0] = 0
        if np.count_nonzero(masks.count_in(pieces, pieces > 0)) == 1:
            return
        # Draw both sides into each gap and shake them, more widely each time, until they touch.
        gaps = cells_of(shortest_bridges(pieces), pieces)
        zone = masks.dilated(gaps, 1 + attempt // 6)
        lure = np.minimum(cost, -0.2, where=zone, out=cost.astype(np.float32)) - gaps
        lure[cost >= NEVER] = NEVER
        anneal(arms, lure, zone, np.full(4 + attempt, 0.4 + attempt / 12), rng)
    keep_only_path(arms, *ends)

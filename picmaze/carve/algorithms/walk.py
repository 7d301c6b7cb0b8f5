"""Walk at random into other clusters until stuck, then start again elsewhere. Winding passages."""

import numpy as np

from picmaze.carve.forest import TURN_ORDERS, Forest, shuffled
from picmaze.model.clusters import Buffer, find
from picmaze.model.lattice import Bytes


def walk(forest: Forest, ways: Bytes, rng: np.random.Generator) -> None:
    dice = rng.integers(len(TURN_ORDERS), size=ways.size, dtype=np.uint8)
    forest.merge(_walk, ways.copy(), shuffled(ways.size, rng), dice, TURN_ORDERS)


def _walk(
    parent: Buffer,
    opened: Buffer,
    count: int,
    step: Buffer,
    untried: Buffer,
    starts: Buffer,
    dice: Buffer,
    orders: Buffer,
) -> int:
    # One walk from each start; then, for the few walls that are left, as many as it takes.
    for visit in range(2 * len(starts)):
        first_round = visit < len(starts)
        start = starts[visit if first_round else visit - len(starts)]
        while untried[start]:
            cell, cluster, tries = start, find(parent, start), 0
            while untried[cell]:
                turn = orders[4 * dice[count] + tries]
                tries += 1
                if untried[cell] >> turn & 1:
                    beyond = cell + step[turn]
                    untried[cell] ^= 1 << turn
                    untried[beyond] ^= 1 << (turn ^ 2)
                    other = find(parent, beyond)
                    if other != cluster:
                        parent[max(cluster, other)] = min(cluster, other)
                        cluster = min(cluster, other)
                        opened[count] = 2 * min(cell, beyond) + (turn & 1)
                        count += 1
                        cell, tries = beyond, 0
            if first_round:
                break
    return count

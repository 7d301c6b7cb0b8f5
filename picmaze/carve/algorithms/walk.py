"""Walk at random into other clusters until stuck, then start again elsewhere. Winding passages."""

from functools import cache
from itertools import permutations

import numpy as np

from picmaze.carve.forest import Forest, shuffled
from picmaze.model.arrays import Bytes
from picmaze.model.clusters import Buffer, find


@cache
def _orders(turns: tuple[int, ...]) -> Bytes:
    """Every order in which to try a cell's neighbours."""
    return np.array(list(permutations(turns)), np.uint8)


def walk(forest: Forest, ways: Bytes, rng: np.random.Generator) -> None:
    links = forest.mesh.links
    orders = _orders(links.turns)
    dice = rng.integers(len(orders), size=ways.size, dtype=np.min_scalar_type(len(orders)))
    forest.merge(_walk, *links, ways.copy(), shuffled(ways.size, rng), dice, orders)


def _walk(
    parent: Buffer,
    opened: Buffer,
    count: int,
    stride: int,
    step: Buffer,
    edge: Buffer,
    back: Buffer,
    turns: tuple[int, ...],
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
                turn = orders[len(turns) * dice[count] + tries]
                tries += 1
                if untried[cell] >> turn & 1:
                    link = cell * stride + turn
                    beyond = cell + step[link]
                    untried[cell] ^= 1 << turn
                    untried[beyond] ^= 1 << back[link]
                    other = find(parent, beyond)
                    if other != cluster:
                        parent[max(cluster, other)] = min(cluster, other)
                        cluster = min(cluster, other)
                        opened[count] = 2 * cell + edge[link]
                        count += 1
                        cell, tries = beyond, 0
            if first_round:
                break
    return count

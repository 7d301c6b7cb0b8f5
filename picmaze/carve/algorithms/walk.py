"""Walk at random into other clusters until stuck, then start again elsewhere. Winding passages."""

import numpy as np

from picmaze.carve.algorithms.dice import FACES, shuffled, thrown, turn_picks
from picmaze.carve.forest import Forest
from picmaze.model.arrays import Bytes
from picmaze.model.clusters import Buffer, find


def walk(forest: Forest, ways: Bytes, rng: np.random.Generator) -> None:
    ways = forest.between_clusters(ways)
    links, starts = forest.mesh.moves, shuffled(np.flatnonzero(ways > 0), ways.size, rng)
    throws = thrown(len(starts) * len(links.directions) // 2, rng)  # one for each edge
    forest.merge(_walk, *links, ways, starts, throws, turn_picks(links.directions))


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
    throws: Buffer,
    picks: Buffer,
) -> int:
    tries = 0
    # One walk from each start; then, for the few walls that are left, as many as it takes.
    for is_first_round in (True, False):
        for start in starts:
            while untried[start]:
                cell, cluster = start, find(parent, start)
                while untried[cell]:
                    turn = picks[FACES * untried[cell] + throws[tries]]
                    tries += 1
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
                        cell = beyond
                if is_first_round:
                    break
    return count

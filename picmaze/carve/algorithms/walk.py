"""Carve by random walks, much as the hunt-and-kill algorithm does. It gives winding passages.

A walk tries a random edge of the cell that it is in. If the cell beyond is in another cluster, the
edge is opened and the walk moves on. When it has no edge left to try, a new walk starts elsewhere.
No edge is tried twice, so the time is linear in the size of the maze.
"""

import numpy as np

from picmaze.carve.algorithms.dice import FACES, direction_picks, random_throws, shuffled
from picmaze.carve.forest import Forest
from picmaze.model.arrays import Bytes
from picmaze.model.clusters import Buffer, find


def walk(forest: Forest, ways: Bytes, rng: np.random.Generator) -> None:
    """Join all that `ways` can: it has a bit for each direction in which each cell may be left."""
    moves = forest.mesh.moves
    untried = forest.between_clusters(ways)
    starts = shuffled(np.flatnonzero(untried > 0), untried.size, rng)
    most_edges = len(starts) * len(moves.directions) // 2
    throws = random_throws(most_edges, rng)
    forest.merge(_walk, *moves, untried, starts, throws, direction_picks(moves.directions))


def _walk(
    # The forest's state: see `Forest.merge`.
    parent: Buffer,
    opened: Buffer,
    count: int,
    # The mesh: see `MoveTable`.
    stride: int,
    step: Buffer,
    edge: Buffer,
    back: Buffer,
    directions: tuple[int, ...],
    # The walks' own.
    untried: Buffer,
    starts: Buffer,
    throws: Buffer,
    picks: Buffer,
) -> int:
    """The kernel of `walk`. `untried` has a bit for each way out of a cell that is yet to try."""
    throws_used = 0
    # First one walk from each start; then, for the few edges that are left, as many as it takes.
    for is_first_round in (True, False):
        for start in starts:
            while untried[start]:
                cell = start
                cluster = find(parent, start)
                while untried[cell]:
                    direction = picks[FACES * untried[cell] + throws[throws_used]]
                    throws_used += 1
                    move = cell * stride + direction
                    beyond = cell + step[move]
                    # The edge has now been tried, from both its sides.
                    untried[cell] ^= 1 << direction
                    untried[beyond] ^= 1 << back[move]
                    other = find(parent, beyond)
                    if other != cluster:
                        parent[max(cluster, other)] = min(cluster, other)
                        cluster = min(cluster, other)
                        # `edge` holds how far the edge's number is from twice the cell's.
                        opened[count] = 2 * cell + edge[move]
                        count += 1
                        cell = beyond
                if is_first_round:
                    break
    return count

"""Depth-first search, known among mazes as the recursive backtracker.

It walks at random into cells that it has not yet visited, and when it is stuck, goes back to the
last cell that still has such a neighbour. That gives long passages and few dead ends.

Parts of the maze may have been carved already. The search walks through those cells like any
others, but opens an edge only where it joins two clusters, so it never closes a loop.
"""

import numpy as np

from picmaze.carve.algorithms.dice import FACES, direction_picks, random_throws
from picmaze.carve.forest import Forest
from picmaze.model.arrays import Bytes
from picmaze.model.clusters import Buffer, find

ALL_BITS = 0xFF


def dfs(forest: Forest, ways: Bytes, rng: np.random.Generator) -> None:
    """Join all that `ways` can: it has a bit for each direction in which each cell may be left."""
    moves = forest.mesh.moves
    first = int(rng.integers(ways.size))
    throws = random_throws(ways.size, rng)
    picks = direction_picks(moves.directions)
    stack = np.empty(ways.size, np.uint32)
    forest.merge(_dfs, *moves, ways, ways.copy(), first, throws, picks, stack)


def _dfs(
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
    # The search's own.
    ways: Buffer,
    to_unvisited: Buffer,
    first: int,
    throws: Buffer,
    picks: Buffer,
    stack: Buffer,
) -> int:
    """The kernel of `dfs`. `to_unvisited` has each cell's `ways` that lead somewhere new."""
    cell_count = len(parent)
    throws_used = 0
    # The ways may not connect all the cells, so search from each in turn, beginning with `first`.
    for offset in range(cell_count):
        if count == cell_count - 1:
            break
        cell = first + offset
        if cell >= cell_count:
            cell -= cell_count
        cluster = find(parent, cell)
        depth = 0
        while True:
            # Mark this cell as visited, by taking away each neighbour's way to it.
            choices = to_unvisited[cell]
            own_ways = ways[cell]
            for direction in directions:
                if (own_ways >> direction) & 1:
                    move = cell * stride + direction
                    to_unvisited[cell + step[move]] &= ALL_BITS ^ (1 << back[move])

            # Backtrack for as long as there is nowhere to go.
            while depth and not choices:
                depth -= 1
                cell = stack[depth]
                choices = to_unvisited[cell]
            if not choices:
                break

            move = cell * stride + picks[FACES * choices + throws[throws_used]]
            throws_used += 1
            stack[depth] = cell
            # The cell stays on the stack if it has other choices. An `if` here would be slow, as
            # the processor could never guess which way it goes.
            other_choices = choices & (choices - 1)  # all but the lowest bit
            depth += min(1, other_choices)
            # On any mesh, `edge` holds how far the edge's number is from twice the cell's.
            crossed = 2 * cell + edge[move]
            cell += step[move]
            other = find(parent, cell)
            if other != cluster:
                parent[other] = cluster
                opened[count] = crossed
                count += 1
    return count

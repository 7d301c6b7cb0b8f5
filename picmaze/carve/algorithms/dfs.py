"""Depth-first search, or the recursive backtracker. Long passages and few dead ends."""

import numpy as np

from picmaze.carve.forest import Forest
from picmaze.model.clusters import Buffer, find
from picmaze.model.lattice import Bytes

FACES = 256  # a die is one random byte
_TURNS = [[turn for turn in range(4) if arms >> turn & 1] or [0] for arms in range(16)]
#: For each set of arms and each throw: the one to take. Looking it up saves mispredicted branches.
PICKS = np.array(
    [[turns[face % len(turns)] for face in range(FACES)] for turns in _TURNS], np.uint8
)


def dfs(forest: Forest, ways: Bytes, rng: np.random.Generator) -> None:
    dice = rng.bit_generator.random_raw(ways.size // 8 + 1).astype("<u8", copy=False).view(np.uint8)
    stack = np.empty(ways.size, np.int32)
    forest.merge(_dfs, ways, int(rng.integers(ways.size)), dice, PICKS, stack)


def _dfs(
    parent: Buffer,
    opened: Buffer,
    count: int,
    step: Buffer,
    ways: Buffer,
    first: int,
    dice: Buffer,
    picks: Buffer,
    stack: Buffer,
) -> int:
    cells, row = len(parent), step[1]
    for start in range(first - cells, first):
        if count == cells - 1:
            break
        cell, depth = start + cells * (start < 0), 0
        cluster = find(parent, cell)
        while True:
            # A way that is shut leads back to the cell itself, so no index is out of range.
            mine = ways[cell]
            onward = mine & (
                (parent[cell + (mine & 1)] != cluster)
                | (parent[cell + row * (mine >> 1 & 1)] != cluster) << 1
                | (parent[cell - (mine >> 2 & 1)] != cluster) << 2
                | (parent[cell - row * (mine >> 3)] != cluster) << 3
            )
            if not onward:
                if not depth:
                    break
                depth -= 1
                cell = stack[depth]
                continue
            turn = picks[FACES * onward + dice[count]]
            beyond = cell + step[turn]
            other = find(parent, beyond)
            parent[other] = parent[beyond] = cluster
            if other != cluster:
                opened[count] = 2 * min(cell, beyond) + (turn & 1)
                count += 1
                stack[depth] = cell
                depth += onward & (onward - 1) > 0  # it is worth coming back to
                cell = beyond
    return count

"""Depth-first search, or the recursive backtracker. Long passages and few dead ends."""

import numpy as np

from picmaze.carve.forest import Forest
from picmaze.model.arrays import Bytes
from picmaze.model.clusters import Buffer, find

FACES = 256  # a die is one random byte


def _picks(count: int) -> Bytes:
    """For each set of arms and each throw, the turn to take: a table is quicker than tests."""
    options = ([n for n in range(count) if arms >> n & 1] or [0] for arms in range(2**count))
    return np.array([np.resize(turns, FACES) for turns in options], np.uint8)


def dfs(forest: Forest, ways: Bytes, rng: np.random.Generator) -> None:
    dice = rng.bit_generator.random_raw(ways.size // 8 + 1).astype("<u8", copy=False).view(np.uint8)
    stack = np.empty(ways.size, np.int32)
    links, first = forest.mesh.links, int(rng.integers(ways.size))
    forest.merge(_dfs, *links, ways, first, dice, _picks(len(links.turns)), stack)


def _dfs(
    parent: Buffer,
    opened: Buffer,
    count: int,
    stride: int,
    step: Buffer,
    edge: Buffer,
    back: Buffer,
    turns: tuple[int, ...],
    ways: Buffer,
    first: int,
    dice: Buffer,
    picks: Buffer,
    stack: Buffer,
) -> int:
    cells = len(parent)
    for start in range(first - cells, first):
        if count == cells - 1:
            break
        cell, depth = start + cells * (start < 0), 0
        cluster = find(parent, cell)
        while True:
            # A way that is shut leads back to the cell itself, so no index is out of range.
            mine, onward = ways[cell], 0
            for turn in turns:
                beyond = cell + step[cell * stride + turn] * (mine >> turn & 1)
                onward |= (parent[beyond] != cluster) << turn
            onward &= mine
            if not onward:
                if not depth:
                    break
                depth -= 1
                cell = stack[depth]
                continue
            link = cell * stride + picks[FACES * onward + dice[count]]
            beyond = cell + step[link]
            other = find(parent, beyond)
            parent[other] = parent[beyond] = cluster
            if other != cluster:
                opened[count] = 2 * cell + edge[link]
                count += 1
                stack[depth] = cell
                depth += onward & (onward - 1) > 0  # it is worth coming back to
                cell = beyond
    return count

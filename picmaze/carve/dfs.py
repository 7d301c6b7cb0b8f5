"""Depth-first search, or the recursive backtracker. Long passages and few dead ends."""

import numpy as np

from picmaze.carve.forest import TURN_ORDERS, Forest, shuffled
from picmaze.clusters import Buffer, find
from picmaze.grid import Bytes


def dfs(forest: Forest, ways: Bytes, rng: np.random.Generator) -> None:
    dice = rng.integers(len(TURN_ORDERS), size=ways.size, dtype=np.uint8)
    stack = np.empty(ways.size, np.int32)
    forest.merge(_dfs, ways, shuffled(ways.size, rng), dice, TURN_ORDERS, stack)


def _dfs(
    parent: Buffer,
    opened: Buffer,
    count: int,
    step: Buffer,
    ways: Buffer,
    starts: Buffer,
    dice: Buffer,
    orders: Buffer,
    stack: Buffer,
) -> int:
    for start in starts:
        if count == len(parent) - 1:
            break
        cluster = find(parent, start)
        stack[0], depth = start, 1
        while depth:
            cell = stack[depth - 1]
            depth -= 1
            for tries in range(4):
                turn = orders[4 * dice[cell] + tries]
                if ways[cell] >> turn & 1:
                    beyond = cell + step[turn]
                    other = find(parent, beyond)
                    if other != cluster:
                        parent[other] = cluster
                        opened[count] = 2 * min(cell, beyond) + (turn & 1)
                        count += 1
                        stack[depth + 1] = beyond
                        depth += 2
                        break
    return count

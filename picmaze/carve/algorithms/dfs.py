"""Depth-first search, or the recursive backtracker. Long passages and few dead ends."""

import numpy as np

from picmaze.carve.algorithms.dice import FACES, thrown, turn_picks
from picmaze.carve.forest import Forest
from picmaze.model.arrays import Bytes
from picmaze.model.clusters import Buffer, find


def dfs(forest: Forest, ways: Bytes, rng: np.random.Generator) -> None:
    links, first = forest.mesh.moves, int(rng.integers(ways.size))
    throws, stack = thrown(ways.size, rng), np.empty(ways.size, np.uint32)
    forest.merge(
        _dfs, *links, ways, ways.copy(), first, throws, turn_picks(links.directions), stack
    )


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
    unseen: Buffer,
    first: int,
    throws: Buffer,
    picks: Buffer,
    stack: Buffer,
) -> int:
    """`unseen` holds each cell's ways to cells that the search has not yet reached."""
    cells, moves = len(parent), 0
    for start in range(first - cells, first):
        if count == cells - 1:
            break
        cell, depth = start + cells * (start < 0), 0
        cluster = find(parent, cell)
        while True:
            onward, mine = unseen[cell], ways[cell]
            for turn in turns:
                if mine >> turn & 1:
                    link = cell * stride + turn
                    unseen[cell + step[link]] &= 255 ^ 1 << back[link]
            while depth and not onward:
                depth -= 1
                cell = stack[depth]
                onward = unseen[cell]
            if not onward:
                break
            link = cell * stride + picks[FACES * onward + throws[moves]]
            moves += 1
            stack[depth] = cell
            depth += onward & (onward - 1) > 0  # it is worth coming back to
            opened[count] = 2 * cell + edge[link]
            cell += step[link]
            other = find(parent, cell)
            parent[other] = cluster
            count += other != cluster
    return count

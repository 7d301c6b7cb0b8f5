"""Grow unbranched passages through untouched cells."""

from dataclasses import dataclass

import numpy as np

from picmaze.carve.forest import Forest
from picmaze.model.arrays import Bytes, Floats, Ints
from picmaze.model.clusters import Buffer, find
from picmaze.model.lattice import ARM_COUNT


@dataclass(frozen=True)
class SnakeStyle:
    """What counts in the choice of a snake's next cell, beside a random bias of about 1."""

    straight: float = 0
    #: For cells with few untouched neighbours. Tidy snakes strand few cells, so few dead ends.
    tidy: float = 0


def grow_snakes(
    forest: Forest,
    ways: Bytes,
    heads: Ints,
    length: int,
    style: SnakeStyle,
    bias: Floats,
    most: int,
) -> None:
    """Grow a snake from each head in turn, until `most` walls have opened.

    A snake stops at its length, when it is stuck, or when it meets the end of another passage.
    """
    exits = ARM_COUNT[forest.arms()]
    weights = bias.astype(np.float64), float(style.straight), float(style.tidy)
    forest.merge(
        _grow, *forest.mesh.moves, ways, exits, heads.astype(np.int32), length, most, *weights
    )


def _grow(
    parent: Buffer,
    opened: Buffer,
    count: int,
    stride: int,
    step: Buffer,
    edge: Buffer,
    back: Buffer,
    turns: tuple[int, ...],
    ways: Buffer,
    exits: Buffer,
    heads: Buffer,
    length: int,
    most: int,
    bias: Buffer,
    straight: float,
    tidy: float,
) -> int:
    enough = count + most
    for head in heads:
        # An untouched head grows both ways.
        for _ in range(2 - exits[head] if count < enough else 0):
            cell, heading, cluster, last = head, -1, find(parent, head), count + length
            while exits[cell] < 2 and count < last:
                best, best_score = -1, -1e9
                for turn in turns:
                    beyond = cell + step[cell * stride + turn]
                    if ways[cell] >> turn & 1 and exits[beyond] < 2:
                        if exits[beyond] and find(parent, beyond) == cluster:
                            continue
                        score = bias[beyond] + straight * (turn == heading)
                        for onward in turns:
                            further = beyond + step[beyond * stride + onward]
                            if ways[beyond] >> onward & 1 and exits[further] < 2:
                                score -= tidy
                        score += tidy * exits[beyond]
                        if score > best_score:
                            best, best_score = turn, score
                if best < 0:
                    break
                beyond = cell + step[cell * stride + best]
                parent[find(parent, beyond)] = cluster
                opened[count] = 2 * cell + edge[cell * stride + best]
                count += 1
                exits[cell] += 1
                exits[beyond] += 1
                cell, heading = beyond, best
    return count

"""Grow *snakes*: passages with no branches, through cells that are not yet carved.

They make the false branches of a maze, and winding patches that look like its solution. A snake
grows from its head one cell at a time. It scores each neighbour that it could enter, and takes the
best, so its character comes from how the score is weighted.

A cell's *exits* are its open edges. A snake may enter a cell that has none, or one that has a
single exit and so is the end of another passage. It never makes a junction.
"""

from dataclasses import dataclass

import numpy as np

from picmaze.carve.forest import Forest
from picmaze.model.arrays import Bytes, Floats, Ints
from picmaze.model.clusters import Buffer, find
from picmaze.model.lattice import ARM_COUNT

#: A cell with this many exits is in the middle of a passage, and a snake can add no more to it.
FULL = 2
NO_DIRECTION = -1
#: Added to the score of a step along a lane. It outweighs all else.
IN_LANE = 100.0


@dataclass(frozen=True, eq=False)
class SnakeStyle:
    """The weights in the score of a snake's next cell. The random part of a score is about 1."""

    #: Added for going straight on. If it is negative, the snake prefers to turn.
    straight: float = 0
    #: Taken off for each way on that the next cell has. A tidy snake so fills the nooks first
    #: (Warnsdorff's rule), and leaves few stranded cells to become dead ends.
    tidy: float = 0
    #: For each cell, the arms by which a snake leaves it if it can: those along a planned corridor.
    lanes: Bytes | None = None


def grow_snakes(
    forest: Forest,
    ways: Bytes,
    heads: Ints,
    length: int,
    style: SnakeStyle,
    bias: Floats,
    most: int,
) -> None:
    """Grow a snake from each of the `heads` in turn, starting no more once `most` edges are opened.

    `ways` has a bit for each direction in which each cell may be left, and `bias` is each cell's
    own part of the score. A snake stops after `length` steps, when it is stuck, or when it has
    joined the end of another passage.
    """
    exits = ARM_COUNT[forest.arms()]
    forest.merge(
        _grow,
        *forest.mesh.moves,
        ways,
        ways if style.lanes is None else style.lanes,
        exits,
        heads.astype(np.int32),
        length,
        most,
        bias.astype(np.float64),
        float(style.straight),
        float(style.tidy),
    )


def _grow(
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
    # As in `grow_snakes`.
    ways: Buffer,
    lanes: Buffer,
    exits: Buffer,
    heads: Buffer,
    length: int,
    most: int,
    bias: Buffer,
    straight: float,
    tidy: float,
) -> int:
    """The kernel of `grow_snakes`. It is one long loop because a kernel can call only `find`."""
    enough = count + most
    for head in heads:
        if count >= enough:
            break
        # A head with no exits grows both ways, and one at the end of a passage grows one way.
        for _ in range(FULL - exits[head]):
            cell = head
            heading = NO_DIRECTION
            cluster = find(parent, head)
            count_at_full_length = count + length
            while exits[cell] < FULL and count < count_at_full_length:
                # Score each cell that the snake could enter.
                best = NO_DIRECTION
                best_score = -np.inf
                for direction in directions:
                    beyond = cell + step[cell * stride + direction]
                    if not (ways[cell] >> direction) & 1 or exits[beyond] >= FULL:
                        continue
                    if exits[beyond] and find(parent, beyond) == cluster:
                        continue  # it would close a loop
                    score = bias[beyond]
                    if (lanes[cell] >> direction) & 1:
                        score += IN_LANE
                    if direction == heading:
                        score += straight
                    for onward in directions:
                        further = beyond + step[beyond * stride + onward]
                        if (ways[beyond] >> onward) & 1 and exits[further] < FULL:
                            score -= tidy
                    score += tidy * exits[beyond]  # joining another passage saves a dead end
                    if score > best_score:
                        best = direction
                        best_score = score
                if best == NO_DIRECTION:
                    break

                # Open the way to the best.
                move = cell * stride + best
                beyond = cell + step[move]
                parent[find(parent, beyond)] = cluster
                # `edge` holds how far the edge's number is from twice the cell's.
                opened[count] = 2 * cell + edge[move]
                count += 1
                exits[cell] += 1
                exits[beyond] += 1
                cell = beyond
                heading = best
    return count

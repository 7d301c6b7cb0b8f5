"""A maze in the making: its clusters, and the walls opened so far."""

from itertools import permutations

import numpy as np

from picmaze.model.clusters import Buffer, find
from picmaze.model.compiled import Kernel, run
from picmaze.model.lattice import Bytes, Ints, Mask, arms_through, steps

#: The 24 orders in which a cell can try its four neighbours, one after another.
TURN_ORDERS = np.array(list(permutations(range(4))), np.uint8)


class Forest:
    """Every cell starts as its own cluster. A wall opens only between different clusters."""

    def __init__(self, inside: Mask) -> None:
        self.inside, self.shape = inside, (inside.shape[0], inside.shape[1])
        self._cells = np.count_nonzero(inside)
        self._parent = np.arange(inside.size, dtype=np.int32)
        self._opened = np.empty(len(self._parent), np.int32)
        self._count = 0

    @property
    def passages(self) -> Ints:
        return self._opened[: self._count]

    @property
    def whole(self) -> bool:
        return self._count == self._cells - 1

    def arms(self) -> Bytes:
        return arms_through(self.passages, self.shape)

    def merge(self, kernel: Kernel, *arguments: np.ndarray | float) -> None:
        """Let a kernel open walls. It adds them to `opened`, and returns their new count."""
        state = self._parent, self._opened, self._count, steps(self.shape[1])
        self._count = run(kernel, len(self._parent), *state, *arguments)

    def open(self, walls: Ints) -> None:
        """Open these walls in turn, but for those that would close a loop."""
        self.merge(_open_in_turn, walls.astype(np.int32, copy=False))


def _open_in_turn(parent: Buffer, opened: Buffer, count: int, step: Buffer, walls: Buffer) -> int:
    for wall in walls:
        one, other = find(parent, wall >> 1), find(parent, (wall >> 1) + step[wall & 1])
        if one != other:
            parent[max(one, other)] = min(one, other)
            opened[count] = wall
            count += 1
    return count


def shuffled(count: int, rng: np.random.Generator) -> Ints:
    """The numbers below `count`, dealt at random into 256 heaps that are then put end to end.

    A maze cannot tell this from a full shuffle, and it reads memory in order, heap by heap.
    """
    return np.argsort(rng.integers(256, size=count, dtype=np.uint8), kind="stable").astype(np.int32)

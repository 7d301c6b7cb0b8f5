"""Union-find over a flat array, in the plain style that `compiled` can compile."""

from typing import Any

import numpy as np

from picmaze.model.arrays import Ints

#: A flat array of whole numbers: a memoryview when interpreted, a numpy array when compiled.
Buffer = Any


def find(parent: Buffer, member: int) -> int:
    """The member that stands for this one's cluster."""
    while parent[member] != member:
        parent[member] = parent[parent[member]]
        member = parent[member]
    return member


def find_all(parent: Ints) -> Ints:
    """`find` for every member at once, by pointer doubling. It is not for kernels."""
    while not np.array_equal(above := parent.take(parent), parent):
        parent = above
    return parent

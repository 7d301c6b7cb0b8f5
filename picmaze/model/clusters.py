"""Union-find (disjoint sets) over a flat array.

Each member has a parent in the same cluster, and the member that is its own parent is the cluster's
root. Two members are in one cluster if they have the same root. To merge two clusters, a caller
makes one root the parent of the other.
"""

from typing import Any

import numpy as np

from picmaze.model.arrays import Ints

#: A flat array as a kernel gets it (see `compiled`): a memoryview, or a numpy array under numba.
Buffer = Any


def find(parent: Buffer, member: int) -> int:
    """Return the root of a member's cluster, and shorten the way to it (path halving).

    It is a plain loop, so that compiled kernels can call it.
    """
    while parent[member] != member:
        parent[member] = parent[parent[member]]
        member = parent[member]
    return member


def find_all(parent: Ints) -> Ints:
    """Return the root of every member at once, by pointer doubling. Kernels cannot call this."""
    while True:
        grandparent = parent.take(parent)
        if np.array_equal(grandparent, parent):
            return parent
        parent = grandparent

"""Union-find over a flat array, in the plain style that `compiled` can compile."""

from typing import Any

#: A flat array of whole numbers: a memoryview when interpreted, a numpy array when compiled.
Buffer = Any


def find(parent: Buffer, member: int) -> int:
    """The member that stands for this one's cluster."""
    while parent[member] != member:
        parent[member] = parent[parent[member]]
        member = parent[member]
    return member

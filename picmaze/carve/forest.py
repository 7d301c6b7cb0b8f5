"""A maze while it is being carved: a forest of trees, which merge until there is only one.

Every cell starts as a cluster of its own, in a union-find. An edge is opened only if the cells on
its two sides are in different clusters, which it then joins. So no loop can ever form, and once one
cluster is left there is exactly one way between any two cells.

Several steps of carving can take turns on the same forest, each opening the edges that it wants.
"""

import numpy as np

from picmaze.model.arrays import Bytes, Ints
from picmaze.model.clusters import Buffer, find, find_all
from picmaze.model.compiled import Kernel, run
from picmaze.model.mesh import Mesh


class Forest:
    def __init__(self, mesh: Mesh) -> None:
        self.mesh = mesh
        self._cell_count = np.count_nonzero(mesh.inside)
        # The union-find. It is unsigned, so that compiled code need not allow for negative indices.
        self._parent = np.arange(mesh.inside.size, dtype=np.uint32)
        # The first `_count` entries of `_opened` are the edges that are open.
        self._opened = np.empty(mesh.inside.size, np.int32)
        self._count = 0

    @property
    def passages(self) -> Ints:
        """The open edges, in the order in which they were opened."""
        return self._opened[: self._count]

    @property
    def whole(self) -> bool:
        """Whether all the cells are joined. A tree has one edge fewer than it has cells."""
        return bool(self._count == self._cell_count - 1)

    def arms(self) -> Bytes:
        """Return a byte for each cell, with a bit set for each of its ways out that is open."""
        return self.mesh.arms(self.passages)

    def between_clusters(self, ways: Bytes) -> Bytes:
        """Return a copy of these arms, without those that lead within one cluster."""
        if not self._count:
            return ways.copy()
        clusters = find_all(self._parent)
        edges = self.mesh.edges_crossed(ways)
        one, other = self.mesh.cells_beside(edges)
        return self.mesh.arms(edges[clusters.take(one) != clusters.take(other)])

    def merge(self, kernel: Kernel, *arguments: object) -> None:
        """Let a kernel (a loop that can be compiled; see `model/compiled.py`) open edges.

        It is called as `kernel(parent, opened, count, *arguments)`. For each edge that it opens, it
        must join the two clusters in `parent`, and write the edge to `opened[count]` and count it.
        It returns the new count.
        """
        size = len(self._parent)
        self._count = run(kernel, size, self._parent, self._opened, self._count, *arguments)

    def open(self, edges: Ints) -> None:
        """Open these edges in turn, skipping any that would close a loop."""
        edges = edges.astype(np.int32, copy=False)
        left, right = self.mesh.cells_beside(edges)
        # Always the same types, so that the kernel is compiled only once.
        self.merge(_open_in_turn, edges, np.asarray(left, np.int32), np.asarray(right, np.int32))


def _open_in_turn(
    parent: Buffer, opened: Buffer, count: int, edges: Buffer, left: Buffer, right: Buffer
) -> int:
    """The kernel of `Forest.open`. `left` and `right` have the cells beside each of the edges."""
    for at in range(len(edges)):
        one = find(parent, left[at])
        other = find(parent, right[at])
        if one != other:
            if one < other:  # which Python does far faster than `min` and `max`
                parent[other] = one
            else:
                parent[one] = other
            opened[count] = edges[at]
            count += 1
    return count

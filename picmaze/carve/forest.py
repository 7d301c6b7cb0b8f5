"""A maze in the making: its clusters, and the walls opened so far."""

import numpy as np

from picmaze.model.arrays import Bytes, Ints
from picmaze.model.clusters import Buffer, find, find_all
from picmaze.model.compiled import Kernel, run
from picmaze.model.mesh import Mesh


class Forest:
    """Every cell starts as its own cluster. An edge opens only between different clusters."""

    def __init__(self, mesh: Mesh) -> None:
        self.mesh, self._cells = mesh, np.count_nonzero(mesh.inside)
        # Unsigned, so that compiled code need not look out for a negative index.
        self._parent = np.arange(mesh.inside.size, dtype=np.uint32)
        self._opened = np.empty(len(self._parent), np.int32)
        self._count = 0

    @property
    def passages(self) -> Ints:
        return self._opened[: self._count]

    @property
    def whole(self) -> bool:
        return bool(self._count == self._cells - 1)

    def arms(self) -> Bytes:
        return self.mesh.arms(self.passages)

    def between_clusters(self, ways: Bytes) -> Bytes:
        """A copy of these ways, without those that could only close a loop."""
        if not self._count:
            return ways.copy()
        clusters = find_all(self._parent)
        one, other = map(
            clusters.take, self.mesh.cells_beside(edges := self.mesh.edges_crossed(ways))
        )
        return self.mesh.arms(edges[one != other])

    def merge(self, kernel: Kernel, *arguments: object) -> None:
        """Let a kernel open edges. It adds them to `opened`, and returns their new count."""
        state = self._parent, self._opened, self._count
        self._count = run(kernel, len(self._parent), *state, *arguments)

    def open(self, edges: Ints) -> None:
        """Open these edges in turn, but for those that would close a loop."""
        edges = edges.astype(np.int32, copy=False)
        self.merge(
            _open_in_turn, edges, *(np.asarray(c, np.int32) for c in self.mesh.cells_beside(edges))
        )


def _open_in_turn(
    parent: Buffer, opened: Buffer, count: int, edges: Buffer, left: Buffer, right: Buffer
) -> int:
    for at in range(len(edges)):
        one, other = find(parent, left[at]), find(parent, right[at])
        if one != other:
            parent[max(one, other)] = min(one, other)
            opened[count] = edges[at]
            count += 1
    return count

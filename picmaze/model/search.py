"""Graph searches over a mesh. They load scipy late, as most plain mazes do without it."""

from functools import cached_property
from typing import Any

import numpy as np

from picmaze.model.arrays import Floats, Ints, Mask
from picmaze.model.mesh import Mesh


def _graph(size: int, one: Ints, other: Ints, costs: Floats) -> Any:
    from scipy import sparse

    return sparse.csr_array((costs, (one, other)), (size, size))


def parts_of(mesh: Mesh, cells: Mask) -> Ints:
    """Number the connected groups of these cells from 1. The other cells are 0."""
    from scipy.sparse.csgraph import connected_components

    one, other = mesh.cells_beside(mesh.edges_crossed(mesh.arms_within(cells)))
    labels = connected_components(_graph(cells.size, one, other, np.ones(len(one))), False)[1]
    parts = np.zeros(cells.shape, int)
    parts[cells] = 1 + np.unique(labels[cells.ravel()], return_inverse=True)[1]
    return parts


def largest_part(mesh: Mesh, cells: Mask) -> Mask:
    parts = parts_of(mesh, cells)
    return np.asarray(cells & (parts == np.bincount(parts[cells], minlength=1).argmax()))


class PathFinder:
    """Shortest ways through a mesh, by Dijkstra's algorithm."""

    def __init__(self, mesh: Mesh) -> None:
        self.mesh, self.edges = mesh, mesh.edges_crossed(mesh.arms_within(mesh.inside))
        self.one, self.other = mesh.cells_beside(self.edges)

    @cached_property
    def _graph(self) -> tuple[Any, Ints]:
        """Each edge in both directions; and the edge that each entry is. Building it is slow."""
        ends, numbers = np.array([self.one, self.other]), np.tile(np.arange(len(self.edges)), 2)
        graph = _graph(self.mesh.inside.size, ends.ravel(), ends[::-1].ravel(), numbers + 1.0)
        return graph, graph.data.astype(int) - 1

    def search(
        self, cells: int | Ints, tolls: Floats | None = None, shut: Mask | None = None
    ) -> tuple[Floats, Ints]:
        """The cost to each cell from the nearest of these, and the cell before it on the way."""
        from scipy.sparse.csgraph import dijkstra

        graph, edges = self._graph
        graph.data = np.ones(len(edges)) if tolls is None else tolls[edges].astype(float)
        if shut is not None:
            graph.data[(shut[self.one] | shut[self.other])[edges]] = np.inf
        cost, before, _ = dijkstra(graph, True, cells, return_predecessors=True, min_only=True)
        return cost, before

    def cheapest_path(
        self, one: int, other: int, tolls: Floats | None = None, shut: Mask | None = None
    ) -> list[int]:
        """The cells of the cheapest way that enters none that is shut; empty if there is none."""
        cost, before = self.search(other, tolls, shut)
        return path_back(before, one) if np.isfinite(cost[one]) else []


def path_back(before: Ints, cell: int) -> list[int]:
    """From a cell to where the search set out."""
    way = [int(cell)]
    while before[way[-1]] >= 0:
        way.append(int(before[way[-1]]))
    return way

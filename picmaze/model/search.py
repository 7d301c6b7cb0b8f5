"""Graph searches over the cells of a mesh: connected parts, and cheapest paths.

They look at which cells are neighbours, and not at which walls a maze has opened. scipy does the
work. It is imported only when needed, as that is slow and most plain mazes do without it.
"""

from functools import cached_property
from typing import Any

import numpy as np

from picmaze.model.arrays import Floats, Ints, Mask
from picmaze.model.mesh import Mesh


def _sparse_graph(size: int, one: Ints, other: Ints, weights: Floats) -> Any:
    """Return a graph of `size` nodes, with an arc from each of `one` to each of `other` in turn."""
    from scipy import sparse

    return sparse.csr_array((weights, (one, other)), (size, size))


def parts_of(mesh: Mesh, cells: Mask) -> Ints:
    """Number the connected groups of these cells from 1. The other cells are 0."""
    from scipy.sparse.csgraph import connected_components

    edges = mesh.edges_crossed(mesh.arms_within(cells))
    one, other = mesh.cells_beside(edges)
    graph = _sparse_graph(cells.size, one, other, np.ones(len(edges)))
    _, labels = connected_components(graph, directed=False)
    # Each of the other cells has a label of its own, so close up the gaps that those leave.
    _, numbers = np.unique(labels[cells.ravel()], return_inverse=True)
    parts = np.zeros(cells.shape, int)
    parts[cells] = 1 + numbers
    return parts


def largest_part(mesh: Mesh, cells: Mask) -> Mask:
    """Return the largest connected group of these cells."""
    parts = parts_of(mesh, cells)
    sizes = np.bincount(parts[cells], minlength=1)
    return np.asarray(cells & (parts == sizes.argmax()))


class PathFinder:
    """Finds cheapest paths through a mesh, by Dijkstra's algorithm.

    In each search, `tolls` is the cost of passing through each of `edges`, which is otherwise 1,
    and `shut` marks the cells that may not be entered.
    """

    def __init__(self, mesh: Mesh) -> None:
        self.mesh = mesh
        #: Every edge that could be opened.
        self.edges = mesh.edges_crossed(mesh.arms_within(mesh.inside))
        #: The two cells that each of those edges parts.
        self.one, self.other = mesh.cells_beside(self.edges)

    @cached_property
    def _graph(self) -> tuple[Any, Ints]:
        """A graph with an arc each way through every edge; and each arc's index in `edges`.

        Building it is slow, so each search just gives it new weights.
        """
        tails = np.concatenate([self.one, self.other])
        heads = np.concatenate([self.other, self.one])
        # scipy reorders the arcs, so each carries its index as its weight, plus 1 to avoid a zero.
        indices = np.tile(np.arange(len(self.edges)), 2)
        graph = _sparse_graph(self.mesh.inside.size, tails, heads, indices + 1.0)
        return graph, graph.data.astype(int) - 1

    def search(
        self, cells: int | Ints, tolls: Floats | None = None, shut: Mask | None = None
    ) -> tuple[Floats, Ints]:
        """Search outwards from all these cells at once.

        Returns the cost of reaching each cell, which is infinite if there is no way; and the cell
        before it on that way, which is negative if there is none.
        """
        from scipy.sparse.csgraph import dijkstra

        graph, edge_of_arc = self._graph
        if tolls is None:
            graph.data = np.ones(len(edge_of_arc))
        else:
            graph.data = tolls[edge_of_arc].astype(float)
        if shut is not None:
            is_blocked = shut[self.one] | shut[self.other]
            graph.data[is_blocked[edge_of_arc]] = np.inf
        cost, before, _ = dijkstra(graph, indices=cells, return_predecessors=True, min_only=True)
        return cost, before

    def cheapest_path(
        self, one: int, other: int, tolls: Floats | None = None, shut: Mask | None = None
    ) -> list[int]:
        """Return the cells from `one` to `other`, both included; or none, if there is no way."""
        cost, before = self.search(other, tolls, shut)
        return path_back(before, one) if np.isfinite(cost[one]) else []


def path_back(before: Ints, cell: int) -> list[int]:
    """Return the cells from this one back to where a search set out, given its `before` array."""
    path = [int(cell)]
    while before[path[-1]] >= 0:
        path.append(int(before[path[-1]]))
    return path


def minimum_spanning_tree(one: Ints, other: Ints, costs: Floats, node_count: int) -> Ints:
    """Return the indices of the links, from node `one` to node `other`, that are in the tree."""
    from scipy import sparse  # slow to import

    # scipy returns only the weights of the tree's links. Ranks, as weights, give the same tree as
    # the costs do, and also tell which link each is. They start at 1, since 0 would be no link.
    cheapest_first = np.argsort(costs, kind="stable")
    ranks = np.arange(len(costs)) + 1.0
    links = (one[cheapest_first], other[cheapest_first])
    graph = sparse.coo_array((ranks, links), shape=(node_count, node_count))
    ranks_in_tree = sparse.csgraph.minimum_spanning_tree(graph).data.astype(int)
    chosen: Ints = cheapest_first[ranks_in_tree - 1]
    return chosen

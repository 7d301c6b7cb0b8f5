"""Pair up the cells where an odd number of lines meet, as in the Chinese postman problem.

A drawing can be walked in one go, with no line taken twice, only if an even number of lines meet
everywhere but at the two ends. Toggling the links on a path between two odd cells makes both even.
So the odd cells are paired along the cheapest paths. A toggled stretch of paper becomes a short
cut. A toggled line of ink is left out for now, and is later walked out and back.

    o-----a-----o            o-----a-----o
    |     |     |     ->     |           |      a and b are odd
    o-----b-----o            o-----b-----o

The cells between which paths are wanted are called *stops*.
"""

import numpy as np
from scipy import sparse

from picmaze.model.arrays import Bytes, Floats, Ints
from picmaze.model.lattice import (
    arms_through,
    arms_within,
    cells_beside,
    walls_along,
    walls_crossed,
)
from picmaze.route.bridges import cheapest_links

#: Pairs trade partners only for a saving of at least this, so that rounding cannot cause a cycle.
LEAST_SAVING = 1e-6


class StopNetwork:
    """Cheap paths between stops, all found with one search of the grid.

    Dijkstra's search spreads from every stop at once, and so gives each stop the region of cells
    that are nearest to it (its Voronoi region). Two stops are *neighbours* if their regions touch,
    and are linked through the cheapest place where they do. Paths to others go by way of those.

    The methods name a stop by its index in `stops`.
    """

    def __init__(self, toll: Floats, stops: Ints) -> None:
        """`toll` is (rows, columns): the cost of passing through each cell, or 0 if it is shut.

        `stops` is the numbers of some cells, in rising order.
        """
        # Every step between two open cells: from the cell `one` to the cell `other`.
        one, other = cells_beside(walls_crossed(arms_within(toll > 0)), toll.shape[1])
        step_costs = (toll.take(one) + toll.take(other)) / 2
        grid = sparse.csr_array((step_costs, (one, other)), shape=(toll.size, toll.size))
        cost_from_stop, predecessors, nearest_stop = sparse.csgraph.dijkstra(
            grid, directed=False, indices=stops, min_only=True, return_predecessors=True
        )

        # A step from one region into another completes a path between their stops.
        is_reached = nearest_stop[one] >= 0
        crosses_border = is_reached & (nearest_stop[one] != nearest_stop[other])
        one = one[crosses_border]
        other = other[crosses_border]
        path_costs = cost_from_stop[one] + cost_from_stop[other] + step_costs[crosses_border]
        first_stops = np.searchsorted(stops, nearest_stop[one])
        second_stops = np.searchsorted(stops, nearest_stop[other])
        links = cheapest_links(first_stops, second_stops, path_costs)
        links = links[np.argsort(path_costs[links], kind="stable")]

        neighbours = (first_stops[links], second_stops[links])
        self._graph = sparse.csr_array((path_costs[links], neighbours), (len(stops), len(stops)))
        #: For each two neighbours, the cheapest first: the two cells where their regions meet.
        self._meeting_cells: dict[frozenset[int], tuple[int, int]] = {}
        for first, second, *cells in np.transpose([*neighbours, one[links], other[links]]).tolist():
            self._meeting_cells[frozenset((first, second))] = (cells[0], cells[1])
        #: For each cell, the next on the way to its stop. Python indexes a memoryview quickly.
        self._towards_stop = memoryview(predecessors)
        self._known_walls: dict[frozenset[int], Ints] = {}

    def table(self) -> tuple[Floats, Ints]:
        """Return two arrays of (stops, stops), about the cheapest way from each stop to each other.

        The first has its cost, and the second has the last stop that it passes before it arrives.
        """
        costs, predecessors = sparse.csgraph.dijkstra(
            self._graph, directed=False, return_predecessors=True
        )
        return costs, predecessors

    def walls(self, one: int, other: int) -> Ints:
        """Return the walls that are crossed on the path between two neighbouring stops."""
        pair = frozenset((one, other))
        if pair not in self._known_walls:
            one_side, other_side = self._meeting_cells[pair]
            path = self._path_to_stop(one_side)[::-1] + self._path_to_stop(other_side)
            self._known_walls[pair] = walls_along(np.array(path))
        return self._known_walls[pair]

    def nearest_pairs(self, most: int) -> list[tuple[int, int]]:
        """Return up to `most` pairs of neighbours, the cheapest first, with no stop used twice."""
        taken: set[int] = set()
        pairs: list[tuple[int, int]] = []
        for pair in self._meeting_cells:
            if taken.isdisjoint(pair) and len(pairs) < most:
                taken |= pair
                pairs.append((min(pair), max(pair)))
        return pairs

    def _path_to_stop(self, cell: int) -> list[int]:
        """Return the cells from this one to its nearest stop."""
        path = []
        while cell >= 0:  # a stop's own predecessor is negative
            path.append(cell)
            cell = self._towards_stop[cell]
        return path


def toggled(arms: Bytes, paths: list[Ints]) -> Bytes:
    """Return the arms with each path's links toggled. A path is the walls that it crosses."""
    no_walls = np.empty(0, int)
    walls, times = np.unique(np.concatenate([no_walls, *paths]), return_counts=True)
    return arms ^ arms_through(walls[times % 2 == 1], arms.shape)


def pair_up(stops: Ints, cost: Floats) -> Ints:
    """Return rows of two stops whose summed cost is low: a greedy matching, improved by 2-opt.

    `cost` is the table of costs between all stops, and `stops` are indices into it.
    """
    one, other = (stops[indices] for indices in np.triu_indices(len(stops), k=1))  # every two
    order = np.argsort(cost[one, other], kind="stable")
    unpaired = set(stops.tolist())
    pairs = []
    for first, second in zip(one[order].tolist(), other[order].tolist(), strict=True):
        if first in unpaired and second in unpaired:
            unpaired -= {first, second}
            pairs.append((first, second))
    return swap_partners(np.array(pairs, stops.dtype).reshape(-1, 2), cost)


def swap_partners(pairs: Ints, cost: Floats) -> Ints:
    """Return the pairs after 2-opt: two of them trade partners for as long as that saves cost."""
    pairs = pairs.copy()
    while len(pairs) > 1:
        savings = _savings_of_trades(pairs, cost)
        side, one, other = np.unravel_index(savings.argmax(), savings.shape)
        if savings[side, one, other] < LEAST_SAVING:
            break
        pairs[one, 1], pairs[other, side] = pairs[other, side], pairs[one, 1]
    return pairs


def _savings_of_trades(pairs: Ints, cost: Floats) -> Floats:
    """Return (2, pairs, pairs): what is saved if the pairs (a, b) and (c, d) trade partners.

    In the first plane they become (a, c) and (b, d). In the second, (a, d) and (c, b).
    """
    firsts, seconds = pairs.T
    from_firsts = cost.take(firsts, axis=0)
    first_to_first = from_firsts.take(firsts, axis=1)
    first_to_second = from_firsts.take(seconds, axis=1)
    second_to_second = cost.take(seconds, axis=0).take(seconds, axis=1)
    own_costs = first_to_second.diagonal()
    before = own_costs[:, np.newaxis] + own_costs
    after = np.array([first_to_first + second_to_second, first_to_second + first_to_second.T])
    savings: Floats = before - after
    for plane in savings:
        np.fill_diagonal(plane, 0)  # no pair trades with itself
    return savings

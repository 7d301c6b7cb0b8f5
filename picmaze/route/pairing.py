"""Pair up the cells where an odd number of lines meet, as in the Chinese postman problem.

A line can be walked once only if an even number of lines meet everywhere but at its two ends.
Toggling the links on a path between two odd cells makes both even. A toggled line of ink is later
walked out and back; a toggled stretch of paper is a short cut.
"""

import numpy as np
from scipy import sparse

from picmaze.model.arrays import Floats, Ints
from picmaze.model.lattice import arms_within, cells_beside, walls_along, walls_crossed
from picmaze.route.bridges import cheapest_links


class Roads:
    """The cheapest ways between chosen cells (stops), found with one search of the grid.

    That search (Dijkstra's) gives each stop its Voronoi region, and roads join regions that touch.
    No road enters a cell whose toll is 0.
    """

    def __init__(self, toll: Floats, stops: Ints) -> None:
        one, other = cells_beside(walls_crossed(arms_within(toll > 0)), toll.shape[1])
        flat = toll.ravel()
        grid = sparse.csr_array(((flat[one] + flat[other]) / 2, (one, other)), (toll.size,) * 2)
        far, back, nearest = sparse.csgraph.dijkstra(
            grid, directed=False, indices=stops, min_only=True, return_predecessors=True
        )
        owner = np.searchsorted(stops, nearest)
        meeting = (nearest[one] != nearest[other]) & (nearest[one] >= 0)
        one, other = one[meeting], other[meeting]
        cost = far[one] + far[other] + (flat[one] + flat[other]) / 2
        best = cheapest_links(owner[one], owner[other], cost)
        best = best[np.argsort(cost[best], kind="stable")]
        ends = owner[one[best]], owner[other[best]]
        self._back = memoryview(back)
        self._walked: dict[frozenset[int], Ints] = {}
        self._graph = sparse.csr_array((cost[best], ends), (len(stops),) * 2)
        #: For each two neighbouring stops, cheapest first: the cells where their regions meet.
        self._borders = {
            frozenset((a, b)): (cell_a, cell_b)
            for a, b, cell_a, cell_b in np.transpose([*ends, one[best], other[best]]).tolist()
        }

    def table(self) -> tuple[Floats, Ints]:
        """The cost between all stops, and the last stop but one on each way."""
        cost, before = sparse.csgraph.dijkstra(
            self._graph, directed=False, return_predecessors=True
        )
        return cost, before

    def walls(self, one: int, other: int) -> Ints:
        """The walls crossed between two neighbouring stops."""
        if (pair := frozenset((one, other))) not in self._walked:
            halves = [[cell] for cell in self._borders[pair]]
            for half in halves:
                while (cell := self._back[half[-1]]) >= 0:
                    half.append(cell)
            self._walked[pair] = walls_along(np.array(halves[0][::-1] + halves[1]))
        return self._walked[pair]

    def nearest_pairs(self, most: int) -> list[tuple[int, int]]:
        """Up to `most` pairs of neighbours, cheapest first, with no stop used twice."""
        taken: set[int] = set()
        pairs: list[tuple[int, int]] = []
        for pair in self._borders:
            if taken.isdisjoint(pair) and len(pairs) < most:
                taken |= pair
                pairs.append((min(pair), max(pair)))
        return pairs


def pair_up(stops: Ints, cost: Floats) -> Ints:
    """Rows of two stops, with a low summed cost: a greedy matching, improved by 2-opt."""
    local = cost[np.ix_(stops, stops)]
    one, other = np.triu_indices(len(stops), 1)
    order = np.argsort(local[one, other], kind="stable")
    free, pairs = set(range(len(stops))), []
    for a, b in zip(one[order].tolist(), other[order].tolist(), strict=True):
        if a in free and b in free:
            free -= {a, b}
            pairs.append((a, b))
    return swap_partners(stops[np.array(pairs, int).reshape(-1, 2)], cost)


def swap_partners(pairs: Ints, cost: Floats) -> Ints:
    """Let two pairs trade partners for as long as that lowers the cost."""
    pairs, count = pairs.copy(), len(pairs)
    while count > 1:
        stops = pairs.T.ravel()
        among = cost.take(stops, 0).take(stops, 1).reshape(2, count, 2, count)
        across = among[0, :, 1]
        now = across.diagonal()[:, None] + across.diagonal()
        gains = now - [among[0, :, 0] + among[1, :, 1], across + across.T]
        gains.reshape(2, -1)[:, :: count + 1] = 0  # no pair trades with itself
        side, i, j = np.unravel_index(gains.argmax(), gains.shape)
        if gains[side, i, j] < 1e-6:
            break
        pairs[i, 1], pairs[j, side] = pairs[j, side], pairs[i, 1]
    return pairs

"""Find a route for a maze of roads: as long as is wanted, with long straights and few kinks.

It begins as the shortest way. Then, again and again, a stretch of it is replaced by a detour
through some far square, and the change is kept if the route is the better for it (hill climbing):

                  .-----x-----.           x  the far square
                  |           |
    start ======= o . . . . . o ===== goal

To make a turn cost something, the searches run over *strides*, which are steps from one square to
the next, and not over the squares themselves.
"""

from collections.abc import Collection

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import dijkstra

from picmaze.model.arrays import Floats, Mask, mask_of
from picmaze.model.curves import Points
from picmaze.model.mesh import Mesh
from picmaze.model.search import path_back

# What a search pays. A stride costs 1.
#: A turn through a right angle.
TURN_TOLL = 2.0
#: A square beside the rest of the route, or at the edge. There, a false way has less room.
CRAMPED_TOLL = 0.6
#: Chance adds up to this much for each square.
WHIM = 0.3

#: A turn is an angle of more than this many radians.
LEAST_TURN = 0.35
#: Two turns in a row count as this many turns more.
KINK = 1.0
#: A square too few or too many counts as this many turns: for the first detour, and for the last.
#: So at first, only long and plain ones are kept.
MISSED_SQUARE = 0.35, 2.5
#: Each square that was sought, and is passed, makes up for this many turns.
SOUGHT = 5
#: A route with this share of its length is long enough.
LONG_ENOUGH = 0.97
#: This many detours are tried, and one more for each so many squares that the route is to have.
FEWEST_DETOURS = 10
SQUARES_PER_DETOUR = 4
#: A detour replaces up to this many squares on each side of the one that is nearest to it.
MOST_REPLACED = 7
#: Its far square is the furthest from the route of so many, which are drawn at random.
DRAWN = 3
#: To keep a large maze quick, they are within this many squares of one place on the route, and the
#: way there or back may cost only so much.
FURTHEST = 16
DEAREST_LEG = 70


class Router:
    """Finds routes over the squares of one field. A route is a list of squares."""

    def __init__(self, squares: Mesh, centres: Points, rng: np.random.Generator) -> None:
        self._centres = centres
        self._rng = rng
        self._around = squares.neighbors_of(np.arange(len(centres)))
        inside = squares.inside.ravel()
        one, other = squares.cells_beside(
            squares.edges_crossed(squares.arms_within(squares.inside))
        )
        #: For each stride, the square that it leaves and the one that it reaches.
        self._leaves = np.append(one, other)
        self._reaches = np.append(other, one)
        degrees = np.bincount(self._leaves, minlength=len(centres))
        self._is_at_edge = inside & (degrees < degrees.max())

        # The graph links each stride to those that could come next.
        strides = np.arange(len(self._leaves))
        ones = np.ones(len(strides))
        shape = len(strides), len(centres)
        reaching = sparse.csr_array((ones, (strides, self._reaches)), shape)
        leaving = sparse.csr_array((ones, (strides, self._leaves)), shape)
        self._graph = (reaching @ leaving.T).tocsr()
        first, second = self._graph.nonzero()
        vectors = centres[self._reaches] - centres[self._leaves]
        self._turn_tolls = (
            TURN_TOLL * np.abs(np.angle(vectors[second] / vectors[first])) / (np.pi / 2)
        )
        self._square_entered = self._reaches[second]

    def shortest(self, start: int, goal: int, free: Mask) -> list[int]:
        """Return a short and plain route over the `free` squares; or none, if none can be."""
        return self._cheapest(start, goal, self._tolls(free, []))

    def route(
        self, start: int, goal: int, length: float, free: Mask, sought: Collection[int] = ()
    ) -> list[int]:
        """Return a route of about this length over the `free` squares; or none, if none can be.

        It tries to pass through those that are `sought`.
        """
        route = self.shortest(start, goal, free)
        if not route:
            return route

        def faults(each: list[int], missed_square: float) -> float:
            found = len(set(sought).intersection(each))
            missed = abs(len(each) - length)
            return crookedness(self._centres[each]) + missed_square * missed - SOUGHT * found

        tries = FEWEST_DETOURS + int(length / SQUARES_PER_DETOUR)
        # While it is still too short, as many again are tried.
        weights = np.pad(np.geomspace(*MISSED_SQUARE, tries), (0, tries), "edge")
        for done, weight in enumerate(weights):
            if done >= tries and len(route) >= LONG_ENOUGH * length:
                break
            other = self._with_a_detour(route, free)
            if other and faults(other, weight) < faults(route, weight):
                route = other
        return route

    def _with_a_detour(self, route: list[int], free: Mask) -> list[int]:
        """Return the route with a random detour; or none, if that one could not be made."""
        is_near = np.abs(self._centres - self._centres[self._rng.choice(route)]) < FURTHEST
        spare = np.flatnonzero(free & is_near & ~mask_of(np.array(route), free.shape))
        if not len(spare):
            return []
        drawn = self._rng.choice(spare, DRAWN)
        distances = np.abs(self._centres[drawn, None] - self._centres[route])
        furthest = distances.min(axis=1).argmax()
        far = int(drawn[furthest])
        nearest = distances[furthest].argmin()
        back, on = self._rng.integers(1, MOST_REPLACED + 1, 2)
        before = route[: max(0, nearest - back) + 1]
        after = route[min(nearest + on, len(route) - 1) :]

        out = self._cheapest(before[-1], far, self._tolls(free, before + after), DEAREST_LEG)
        if not out:
            return []
        home = self._cheapest(
            far, after[0], self._tolls(free, before + out + after[1:]), DEAREST_LEG
        )
        return before + out[1:] + home[1:] + after[1:] if home else []

    def _tolls(self, free: Mask, taken: list[int]) -> Floats:
        """Return the cost of entering each square. It is infinite for those that have a road."""
        is_taken = mask_of(np.array(taken, int), free.shape)
        is_cramped = self._is_at_edge | is_taken[self._around].any(axis=1)
        tolls = 1 + np.where(is_cramped, CRAMPED_TOLL, 0) + WHIM * self._rng.random(len(free))
        return np.where(free & ~is_taken, tolls, np.inf)

    def _cheapest(self, start: int, goal: int, tolls: Floats, limit: float = np.inf) -> list[int]:
        """Return the cheapest way between two squares, with both; or none within the `limit`."""
        tolls[start] = np.inf
        firsts = np.flatnonzero((self._leaves == start) & np.isfinite(tolls[self._reaches]))
        if not len(firsts):
            return []
        self._graph.data = self._turn_tolls + tolls[self._square_entered]
        costs, before, _ = dijkstra(
            self._graph, indices=firsts, return_predecessors=True, min_only=True, limit=limit
        )
        lasts = np.flatnonzero(self._reaches == goal)
        last = lasts[costs[lasts].argmin()]
        if np.isinf(costs[last]):
            return []
        return [start, *self._reaches[path_back(before, last)[::-1]].tolist()]


def crookedness(places: Points) -> float:
    """Count the turns of a line through these places. Two in a row count for more."""
    strides = np.diff(places)
    is_turn = np.abs(np.angle(strides[1:] / strides[:-1])) > LEAST_TURN
    return float(is_turn.sum() + KINK * (is_turn[1:] & is_turn[:-1]).sum())

"""Plan a maze of roads on its squares. A few plans are made, and the one with least faults wins.

Each has, in this order:

1. the *route* from the start to the goal (`routes.py`);
2. any roads that a task needs: to the *sites* of the false goals of `which` (`goal_sites.py`), or
   the *bypasses* that the hazards of `avoid` will shut (`bypasses.py`);
3. *false ways*, which fill the rest of the ground (`false_ways.py`).

An age's effort is given in steps along a road, and a square is `STEPS_PER_SQUARE` of those.
"""

from collections.abc import Callable
from math import ceil
from typing import NamedTuple

import numpy as np

from picmaze.errors import no_room
from picmaze.model.arrays import Mask
from picmaze.model.curves import Points
from picmaze.model.doors import EndCells
from picmaze.model.recipe import Recipe
from picmaze.roads.bypasses import lay_bypass
from picmaze.roads.false_ways import FalseWays, Wishes
from picmaze.roads.field import Field
from picmaze.roads.goal_sites import Site, lay_road_to, sites_on
from picmaze.roads.network import Network
from picmaze.roads.routes import Router, crookedness
from picmaze.roads.tree import RoadTree

#: The steps along a road for each square that it passes, and those of the two mouths together.
STEPS_PER_SQUARE = 1.5
STEPS_AT_MOUTHS = 3
#: However many steps an age wants, the route need take no more than this share of the squares.
#: In a small room it would otherwise take them all, and leave none for false ways.
MOST_ON_ROUTE = 0.58
#: Where there are several goals, the road to each takes at most this share of the free squares,
SHARE_TO_A_SITE = 0.33
#: and at most this many.
LONGEST_TO_A_SITE = 300
#: The fewest squares in a false way: for small children, and for others.
SHORTEST_IF_GENTLE = 2
SHORTEST = 4
#: Of the squares that a weave offers a crossing, this share get a bridge; and at least so many.
BRIDGE_SHARE = 0.15
FEWEST_BRIDGES = 3
#: For the `avoid` task there are so many bypasses, and one more for each so many squares of route,
FEWEST_BYPASSES = 2
SQUARES_PER_BYPASS = 25
#: up to this many.
MOST_BYPASSES = 6

#: Plans are made until they have this many squares in all, or there are this many of them.
SQUARES_PLANNED = 900
MOST_PLANS = 10
#: Few plans tangle the roads to several goals well, so there are this many times as many.
MORE_WITH_SITES = 1.5
# What counts against a plan, where a page that is all bare would count 1.
#: Missing the age's promise by all of it.
BROKEN_PROMISE = 20
#: A turn at every square of the route.
CROOKED = 0.25
#: Having none of the forks that were wanted, even if the promise is kept.
TOO_FEW_FORKS = 0.8
#: Having none of the bridges that were wanted.
NO_BRIDGES = 1.0
#: Each false goal that has no road. One whose road is shorter than the route counts in part.
NO_FALSE_GOAL = 3
#: A route that has no fork left, once those roads are cut off from it.
NO_CHOICE = 2.0
#: Each bypass that found no room.
NO_BYPASS = 0.8


class RoadPlan(NamedTuple):
    network: Network
    goal: int
    #: How poor it is. The least is the best.
    faults: float


class Planner:
    """Plans the roads of one field. `may_end_at` says for some places if a dead end is allowed."""

    def __init__(
        self,
        field: Field,
        ends: EndCells,
        recipe: Recipe,
        rng: np.random.Generator,
        may_end_at: Callable[[Points], Mask] | None,
    ) -> None:
        self._field = field
        self._ends = ends
        self._recipe = recipe
        self._rng = rng
        self._task = recipe.story.task.name if recipe.story.task else None
        self._inside = field.squares.inside.ravel()
        self._squares = int(self._inside.sum())
        self._may_end = may_end_at(field.centres) if may_end_at else self._inside
        self._router = Router(field.squares, field.centres, rng)

    @property
    def keeps_sites(self) -> bool:
        """Whether it keeps room for goals. On winding roads, they go where relaxing leaves some."""
        return self._task == "which" and self._field.is_neat

    def best(self) -> RoadTree:
        """Return the middle lines of some roads, with a point for each square."""
        more = MORE_WITH_SITES if self.keeps_sites else 1
        count = ceil(more * min(MOST_PLANS, SQUARES_PLANNED / self._squares))
        plans = [plan for _ in range(count) if (plan := self._plan())]
        if not plans:
            raise no_room()
        best = min(plans, key=lambda plan: plan.faults)
        return best.network.as_tree(best.goal, self._rng)

    def _plan(self) -> RoadPlan | None:
        """Return a plan, unless the goals' sites leave no way through."""
        field = self._field
        sites = self._goal_sites()
        free = self._inside.copy()
        for site in sites:
            free &= ~site.is_taken
        route = self._route(free, sites)
        if not route:
            return None
        network = Network(field.squares, field.centres, free, route)
        to_false_goals = [
            lay_road_to(site, field, network, route, self._router) for site in sites[1:]
        ]
        missing_bypasses = self._lay_bypasses(network, route)

        wishes = self._wishes(network, route)
        false_ways = FalseWays(network, route, wishes, self._rng)
        false_ways.grow()

        forks = false_ways.forks_on_the_route()
        faults = self._faults(network, route, forks, wishes)
        faults += NO_BYPASS * missing_bypasses
        if sites:
            faults += _faults_of_goals(route, forks, to_false_goals)
        return RoadPlan(network, route[-1], faults)

    def _faults(self, network: Network, route: list[int], forks: int, wishes: Wishes) -> float:
        """Add up what counts against any plan: bare ground, a crooked route, and missed aims."""
        steps = round(STEPS_PER_SQUARE * len(route) + STEPS_AT_MOUTHS)
        faults = len(network.free) / self._squares
        faults += BROKEN_PROMISE * self._recipe.level.effort.promise.missed_by(steps, forks)
        faults += CROOKED * crookedness(self._field.centres[route]) / len(route)
        faults += TOO_FEW_FORKS * _lacking(forks, wishes.forks)
        if wishes.bridges or self.keeps_sites:
            # Squared, so that the first bridge matters most.
            faults += NO_BRIDGES * _lacking(len(network.crossed), FEWEST_BRIDGES) ** 2
        return faults

    def _goal_sites(self) -> list[Site]:
        """Return the sites for a `which` task, of which the first is that of the true goal."""
        task = self._recipe.story.task
        if not (task and self.keeps_sites):
            return []
        return sites_on(self._field, self._ends.start, len(task.pictures), self._may_end, self._rng)

    def _route(self, free: Mask, sites: list[Site]) -> list[int]:
        effort = self._recipe.level.effort
        steps = effort.steps_among(round(STEPS_PER_SQUARE * self._squares))
        length = min(MOST_ON_ROUTE * self._squares, (steps - STEPS_AT_MOUTHS) / STEPS_PER_SQUARE)
        if not sites:
            return self._router.route(self._ends.start, self._ends.goal, length, free)
        true = sites[0]
        length = min(length, SHARE_TO_A_SITE * int(free.sum()), LONGEST_TO_A_SITE)
        return self._router.route(self._ends.start, true.square, length, free | true.is_drive)

    def _lay_bypasses(self, network: Network, route: list[int]) -> int:
        """Lay those that an `avoid` task wants. Returns how many of them found no room."""
        if self._task != "avoid":
            return 0
        wanted = min(MOST_BYPASSES, FEWEST_BYPASSES + len(route) // SQUARES_PER_BYPASS)
        for laid in range(wanted):
            if not lay_bypass(self._field, network, route, self._router, self._may_end, self._rng):
                return wanted - laid
        return 0

    def _wishes(self, network: Network, route: list[int]) -> Wishes:
        level = self._recipe.level
        openings = sum(len(network.free_around(square)) for square in route)
        side = max(self._field.squares.shape)
        bridges = max(FEWEST_BRIDGES, round(BRIDGE_SHARE * level.crossings * self._squares))
        return Wishes(
            forks=level.effort.choices_along(openings, len(network.free), side),
            most_forks=level.effort.promise.choices.most,
            shortest=SHORTEST_IF_GENTLE if level.is_gentle else SHORTEST,
            bridges=bridges if self._recipe.weave else 0,
            may_end=self._may_end,
        )


def _faults_of_goals(route: list[int], forks: int, to_false_goals: list[list[int]]) -> float:
    """Add up what would give the true goal away: short roads to the others, or no fork to it."""
    faults = sum(NO_FALSE_GOAL * _lacking(len(road), len(route)) ** 2 for road in to_false_goals)
    return faults + NO_CHOICE if forks <= len(to_false_goals) else faults


def _lacking(count: int, wanted: int) -> float:
    """Return the share of those wanted that is missing."""
    return max(0, wanted - count) / max(1, wanted)

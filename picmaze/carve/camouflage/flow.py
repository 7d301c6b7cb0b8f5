"""Camouflage for a curved maze, whose corridors follow rings.

There the route shows as two long smooth walls. So most of the rings that end at the route open into
it, and those gaps break the two walls up.

A *tip* is a cell at which a ring ends. The route's *calm* goes from 0, if it draws thin lines, to 1
if it fills an area. A calm route has few dead ends, so it gets fewer gaps and cuts round it.
"""

import numpy as np
from scipy import ndimage

from picmaze.carve.bands import CUTS, first_of_each
from picmaze.carve.camouflage.meander import CALM, calmness, meanders
from picmaze.carve.camouflage.steering import GLANCE, steered
from picmaze.carve.fillers import BandFiller
from picmaze.carve.forest import Forest
from picmaze.carve.forks import openings_of
from picmaze.model.arrays import Ints, Mask, mask_of
from picmaze.model.grain import Grain
from picmaze.model.maze import Route
from picmaze.options.effort import Effort

#: The share of the rings that end at a thin route, and open into it.
OPEN_TIPS = 0.7
#: Rings end beside the route anyway, so none is cut where it has this share of the cells nearby.
CROWDED = 1 / 3
#: The unevenness of texture that is left alone. Steering roughens walls, so it stops early here.
LEEWAY = 0.09


class FlowingCamouflage(BandFiller):
    def __init__(
        self, algorithm: str, rng: np.random.Generator, grain: Grain, effort: Effort
    ) -> None:
        super().__init__(algorithm, rng, grain.rings)
        self._grain = grain
        #: For an easy level or an age, false branches are not lured to the goal. There each gap
        #: leads into a stub of just two cells, so as not to add more choices.
        self._has_stubs = effort.lure <= 0

    def begin(self, forest: Forest, route: Route) -> Mask:
        free = super().begin(forest, route)
        self._calm = calmness(route.mask)
        if self._calm > CALM:  # then the corridors wind, as the route does in its areas
            self.bands.follow_instead(meanders(free, self._grain.crossings(free), self.rng))
        return free

    def fill(self, forest: Forest, cells: Mask) -> None:
        gaps = self._open_gaps(forest, cells)
        if self._has_stubs:
            self._shut_behind(forest, gaps)
        nearness = ndimage.gaussian_filter(self.route.mask.astype(np.float32), GLANCE)
        # For each cell, the chance that its ring is cut there, which makes dead ends.
        cuts = CUTS * (1 - self._calm) * (1 - nearness / CROWDED).clip(0)
        self.bands.open(forest, self.algorithm, cuts)
        self.by_algorithm(forest, cells)

    def finish(self, forest: Forest) -> Ints:
        passages = super().finish(forest)
        on_route = self.route.mask
        # Dead ends are moved to even the texture out. Only the route is fixed.
        return steered(passages, forest.arms(), on_route, on_route, self.rng, LEEWAY)

    def _open_gaps(self, forest: Forest, cells: Mask) -> Ints:
        """Open the route into most of the rings that end at it, and return those rings' tips."""
        untouched_tips = self.bands.tips() & (cells & (forest.arms() == 0)).ravel()
        on_route, beside = openings_of(self.route, untouched_tips)
        picks = first_of_each(beside)
        picks = picks[self.rng.random(len(picks)) < OPEN_TIPS * (1 - self._calm)]
        forest.open(forest.mesh.edges_between(on_route[picks], beside[picks]))
        return np.asarray(beside[picks])

    def _shut_behind(self, forest: Forest, gaps: Ints) -> None:
        """Lead each gap one cell further along its ring, and cut the ring there."""
        bands = self.bands
        reached = mask_of(gaps, (forest.mesh.inside.size,))
        onward = bands.along & (reached[bands.one] != reached[bands.other])
        forest.open(bands.edges[onward])
        reached[bands.one[onward]] = True
        reached[bands.other[onward]] = True
        bands.along &= reached[bands.one] == reached[bands.other]

"""Open the walls of a curved maze, so that its corridors follow their bands."""

import numpy as np
from scipy import ndimage

from picmaze.carve.camouflage.meander import CALM, calmness, meanders
from picmaze.carve.camouflage.steering import GLANCE, steered
from picmaze.carve.fill import ALGORITHMS, finish
from picmaze.carve.forest import Forest
from picmaze.carve.forks import openings, wanted_forks
from picmaze.carve.gentle import lay_dead_ends
from picmaze.model.lattice import (
    ARM_COUNT,
    Floats,
    Ints,
    Mask,
    arms_through,
    cells_beside,
    walls_along,
    walls_between,
    walls_crossed,
    ways_within,
)
from picmaze.model.maze import Grain, Route
from picmaze.options.maze import LEVELS, Level, Options

CUTS = 0.045  # the share of the walls across a band that stay shut
SPARE_FORKS = 1.5  # times as many as are wanted, since some come out shallow
#: The share of the bands that end at the route, or at a lane, and open into it. These gaps break
#: up the two smooth walls that would otherwise draw the picture.
OPEN_TIPS = 0.7
STUB = 2  # cells: on a level with few choices, those bands are shut again this far in
LEEWAY = 0.09  # steering roughens the walls, so it stops sooner than in a square maze


class Bands:
    """The walls between free cells, in random order, and which of them lie across a corridor."""

    def __init__(self, numbers: Ints, free: Mask, rng: np.random.Generator) -> None:
        self.free, self._rng = free, rng
        self.walls = rng.permutation(walls_crossed(ways_within(free)))
        self.one, self.other = cells_beside(self.walls, free.shape[1])
        self.along: Mask = numbers.flat[self.one] == numbers.flat[self.other]

    def follow_instead(self, walls: Ints) -> None:
        bare = arms_through(walls, self.free.shape).ravel() == 0
        self.along = self.along & bare[self.one] & bare[self.other] | np.isin(self.walls, walls)

    def tips(self) -> Mask:
        tips: Mask = ARM_COUNT[arms_through(self.walls[self.along], self.free.shape)].ravel() <= 1
        return tips

    def open(
        self,
        forest: Forest,
        options: Options,
        cuts: float | Floats = CUTS,
        outer: Mask | None = None,
    ) -> None:
        """Along the bands, then from tip to tip, from tip to side, and as the algorithm likes."""
        chance = np.broadcast_to(cuts, self.free.shape).flat[self.one]
        forest.open(self.walls[self.along & (self._rng.random(len(chance)) >= chance)])
        for most_exits in (1, 4):
            exits = ARM_COUNT[forest.arms()].ravel()[[self.one, self.other]]
            turns = np.flatnonzero(~self.along & (exits.min(0) <= 1) & (exits.max(0) <= most_exits))
            tips = np.where(exits[0] <= exits[1], self.one, self.other)[turns]
            forest.open(self.walls[turns[_one_each(tips)]])
        across = arms_through(self.walls[~self.along], self.free.shape)
        ALGORITHMS[options.algorithm](forest, across, self._rng)
        finish(forest, self.free if outer is None else outer, options, self._rng)


def flowing_passages(
    route: Route, bands: Ints, lanes: Mask, grain: Grain, options: Options, rng: np.random.Generator
) -> Ints:
    """`bands` numbers the corridors: the grain's rings, and the lanes that lie over them."""
    on_route, free, level = route.mask, route.free(), LEVELS[options.difficulty]
    if level.gentle:
        return gentle_passages(route, bands, options, rng)
    corridors, calm = Bands(bands, free, rng), calmness(on_route)
    if calm > CALM:
        corridors.follow_instead(meanders(free, grain.crossings(free), rng))
    forest, open_tips = Forest(route.inside), OPEN_TIPS * (1 - calm)
    forest.open(walls_along(route.cells))
    forest.open(_forks(route, corridors.tips(), lanes.ravel(), level, rng))
    _open_lanes(forest, route, corridors, lanes, open_tips, rng)
    _open_tips(forest, route, corridors, open_tips, level.lure < 0, rng)
    # Beside the route, bands end anyway. Cuts make as many dead ends elsewhere.
    nearness = ndimage.gaussian_filter(on_route.astype(np.float32), GLANCE)
    corridors.open(forest, options, CUTS * (1 - calm) * (1 - 3 * nearness).clip(0))
    return steered(forest.passages, forest.arms(), on_route, on_route | lanes, rng, LEEWAY)


def gentle_passages(route: Route, bands: Ints, options: Options, rng: np.random.Generator) -> Ints:
    """A few short false branches. The cells that hang from the goal follow their bands."""
    forest = Forest(route.inside)
    forest.open(walls_along(route.cells))
    spare = lay_dead_ends(forest, route, route.free(), LEVELS[options.difficulty], rng)
    Bands(bands, spare, rng).open(forest, options)
    return forest.passages


def _one_each(cells: Ints) -> Ints:
    """Where each of these cells is first listed."""
    return np.sort(np.unique(cells, return_index=True)[1])


def _open_lanes(
    forest: Forest, route: Route, bands: Bands, lanes: Mask, share: float, rng: np.random.Generator
) -> None:
    """They run through the route and each other where they can. This share of tips join them."""
    tips = bands.tips()
    on_route, beside = openings(route, tips & lanes.ravel())
    forest.open(walls_between(on_route, beside)[_one_each(beside)])
    in_lane, at_tip = (cells.ravel()[[bands.one, bands.other]] for cells in (lanes, tips))
    crossings = np.flatnonzero(in_lane.all(0) & at_tip.any(0) & ~bands.along)
    ending = np.where(at_tip[0], bands.one, bands.other)[crossings]
    forest.open(bands.walls[crossings[_one_each(ending)]])
    forest.open(bands.walls[bands.along & in_lane[0]])
    joining = (in_lane & at_tip[::-1]).any(0) & ~bands.along
    forest.open(bands.walls[joining & (rng.random(len(joining)) < share)])


def _forks(route: Route, tips: Mask, lanes: Mask, level: Level, rng: np.random.Generator) -> Ints:
    """Evenly along the route: into a lane where one leaves it, or else into the end of a ring."""
    on_route, beside = openings(route, route.free())
    count = min(len(beside), round(SPARE_FORKS * wanted_forks(route, route.free(), level)))
    merit = tips[beside] * (1 + 2 * lanes[beside]) + rng.random(len(beside))
    stretches = np.array_split(np.arange(len(beside)), count) if count else []
    picks = np.array([stretch[merit[stretch].argmax()] for stretch in stretches], int)
    return walls_between(on_route[picks], beside[picks])


def _open_tips(
    forest: Forest, route: Route, bands: Bands, share: float, stubs: bool, rng: np.random.Generator
) -> None:
    on_route, beside = openings(route, bands.tips() & (bands.free & (forest.arms() == 0)).ravel())
    picks = _one_each(beside)
    picks = picks[rng.random(len(picks)) < share]
    forest.open(walls_between(on_route[picks], beside[picks]))
    reached = np.isin(np.arange(bands.free.size), beside[picks])
    for depth in range(STUB * stubs):
        onward = bands.along & (reached[bands.one] != reached[bands.other])
        if depth < STUB - 1:
            forest.open(bands.walls[onward])
            reached[bands.one[onward]] = reached[bands.other[onward]] = True
        else:
            bands.along &= ~onward

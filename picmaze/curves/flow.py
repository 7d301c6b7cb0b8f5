"""Open the edges round a hidden route, so that the corridors follow the whirlpools' rings."""

import numpy as np
from scipy import ndimage

from picmaze.carve.bands import CUTS, Bands, first_of_each
from picmaze.carve.camouflage.meander import CALM, calmness, meanders
from picmaze.carve.camouflage.steering import GLANCE, steered
from picmaze.carve.fill import fill
from picmaze.carve.forest import Forest
from picmaze.carve.forks import openings, wanted_forks
from picmaze.model.arrays import Ints, Mask
from picmaze.model.maze import Grain, Route
from picmaze.options.maze import LEVELS, Level, Options

SPARE_FORKS = 1.5  # times as many as are wanted, since some come out shallow
#: The share of the bands that end at the route, and open into it. These gaps break up the two
#: smooth walls that would otherwise draw the picture.
OPEN_TIPS = 0.7
STUB = 2  # cells: on a level with few choices, those bands are shut again this far in
LEEWAY = 0.09  # steering roughens the walls, so it stops sooner than in a square maze


def flowing_passages(
    route: Route, grain: Grain, options: Options, rng: np.random.Generator
) -> Ints:
    on_route, free, level = route.mask, route.free(), LEVELS[options.difficulty]
    if level.gentle:
        return fill(route, options, None, rng, grain.rings)[0].passages
    corridors, calm = Bands(route.mesh, grain.rings, free, rng), calmness(on_route)
    if calm > CALM:
        corridors.follow_instead(meanders(free, grain.crossings(free), rng))
    forest = Forest(route.mesh)
    forest.open(route.mesh.edges_along(route.cells))
    forest.open(_forks(route, corridors.tips(), level, rng))
    _open_tips(forest, route, corridors, OPEN_TIPS * (1 - calm), level.lure < 0, rng)
    # Beside the route, bands end anyway. Cuts make as many dead ends elsewhere.
    nearness = ndimage.gaussian_filter(on_route.astype(np.float32), GLANCE)
    corridors.open(forest, options, CUTS * (1 - calm) * (1 - 3 * nearness).clip(0))
    return steered(forest.passages, forest.arms(), on_route, on_route, rng, LEEWAY)


def _forks(route: Route, tips: Mask, level: Level, rng: np.random.Generator) -> Ints:
    """Evenly along the route, into the end of a ring where there is one."""
    on_route, beside = openings(route, route.free())
    count = min(len(beside), round(SPARE_FORKS * wanted_forks(route, route.free(), level)))
    merit = tips[beside] + rng.random(len(beside))
    stretches = np.array_split(np.arange(len(beside)), count) if count else []
    picks = np.array([stretch[merit[stretch].argmax()] for stretch in stretches], int)
    return route.mesh.edges_between(on_route[picks], beside[picks])


def _open_tips(
    forest: Forest, route: Route, bands: Bands, share: float, stubs: bool, rng: np.random.Generator
) -> None:
    on_route, beside = openings(route, bands.tips() & (bands.free & (forest.arms() == 0)).ravel())
    picks = first_of_each(beside)
    picks = picks[rng.random(len(picks)) < share]
    forest.open(route.mesh.edges_between(on_route[picks], beside[picks]))
    reached = np.isin(np.arange(bands.free.size), beside[picks])
    for depth in range(STUB * stubs):
        onward = bands.along & (reached[bands.one] != reached[bands.other])
        if depth < STUB - 1:
            forest.open(bands.edges[onward])
            reached[bands.one[onward]] = reached[bands.other[onward]] = True
        else:
            bands.along &= ~onward

"""Fill round a picture so that its texture does not give the picture away."""

from dataclasses import replace
from functools import partial

import numpy as np
from scipy import ndimage

from picmaze.carve.camouflage.meander import CALM, calmness, meanders
from picmaze.carve.camouflage.steering import GLANCE, steered
from picmaze.carve.camouflage.stones import lay_stones
from picmaze.carve.fill import Disguise, fill
from picmaze.carve.graded import regraded
from picmaze.carve.snakes import SnakeStyle
from picmaze.model.arrays import Bytes, Ints
from picmaze.model.lattice import ARM_COUNT, arms_through, cells_beside, is_straight, walls_along
from picmaze.model.maze import Maze, Route
from picmaze.options.maze import LEVELS, Options

#: Kruskal and depth-first are chosen for their look, so decoys must leave them room.
MOST_COVER = {"walk": 1.1, "kruskal": 0.3, "dfs": 0.3}
HOLES = 0.9  # for each loose end or fork that is lacking
PHOTO_DECOYS = 0.1
COVERS, TIDIEST = (0.25, 1.1), 5
#: From the route's share of straights to the snakes' wish for them; from its forks to junctions.
STRAIGHT_BY_ROUTE = (0.15, 0.55), (-3, 0.3)
JUNCTIONS_BY_FORKS = (0.15, 0.43), (0, 0.17)


def carve_hidden(route: Route, options: Options, seed: int, rng: np.random.Generator) -> Maze:
    if options.rung:  # the number of choices matters more than a perfect disguise
        passages = regraded(route, options.rung.aim, options.algorithm, rng)
    else:
        forest, deliberate = fill(route, options, disguise_for(route, options, rng), rng)
        passages = steered(forest.passages, forest.arms(), route.mask, deliberate, rng)
    maze = Maze(route, passages, seed, options.difficulty)
    return replace(maze, stones=lay_stones(route, maze.arms, rng))


def disguise_for(route: Route, options: Options, rng: np.random.Generator) -> Disguise:
    """A filled area has no dead ends, so what is round it must wind calmly too."""
    on_route, calm = route.mask, calmness(route.mask)
    decoys = PHOTO_DECOYS if route.is_photo else 1 - calm
    if options.algorithm == "walk" and (route.is_photo or calm > CALM):
        pattern = partial(_winding, route, rng)
        return Disguise(0, SnakeStyle(tidy=TIDIEST * calm**2), 0, decoys, pattern)
    straights = is_straight(arms_through(walls_along(route.cells), route.mesh.shape))[
        on_route
    ].mean()
    cover = min(float(np.interp(calm, (0, 1), COVERS)), MOST_COVER[options.algorithm])
    style = SnakeStyle(float(np.interp(straights, *STRAIGHT_BY_ROUTE)), tidy=TIDIEST * calm**2)
    # Many forks are many junctions, which the rest of the maze must match.
    junctions = (1 - calm) * float(
        np.interp(LEVELS[options.difficulty].fork_rate, *JUNCTIONS_BY_FORKS)
    )
    return Disguise(cover, style, junctions, decoys)


def _winding(route: Route, rng: np.random.Generator, arms: Bytes) -> Ints:
    """Meanders, cut by as many holes as give them the loose ends and forks that the route has."""
    walls = meanders(route.mesh.inside & (arms == 0), None, rng)
    loose = route.mesh.inside & (ARM_COUNT[arms | arms_through(walls, route.mesh.shape)] != 2)
    near = ndimage.uniform_filter(loose.astype(np.float32), 2 * GLANCE + 1)
    lacking = near[route.mask].mean() - near[route.mesh.inside].mean()
    holes = rng.random(arms.size, np.float32) < HOLES * lacking
    one, other = cells_beside(walls, route.mesh.shape[1])
    kept: Ints = walls[~(holes[one] | holes[other])]
    return kept

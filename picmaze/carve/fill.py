"""Fill the grid round a route."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from picmaze.carve.algorithms import finish
from picmaze.carve.bands import Bands
from picmaze.carve.camouflage.decoys import lay_decoys, lay_junctions
from picmaze.carve.forest import Forest
from picmaze.carve.forks import grow_forks
from picmaze.carve.gentle import lay_dead_ends
from picmaze.carve.snakes import SnakeStyle, grow_snakes
from picmaze.model.arrays import Bytes, Ints, Mask
from picmaze.model.lattice import ARM_COUNT
from picmaze.model.maze import Route
from picmaze.options.maze import LEVELS, Options


@dataclass(frozen=True)
class Disguise:
    #: The share of the free cells that winding decoys take before the algorithm starts.
    cover: float
    style: SnakeStyle
    #: The share of the free cells that become junctions, to match a route with many forks.
    junctions: float
    #: The share of the usual number of straight and staircase decoys.
    decoys: float = 1
    #: In place of the winding decoys: given the arms so far, it gives the walls to open.
    pattern: Callable[[Bytes], Ints] | None = None


def fill(
    route: Route,
    options: Options,
    disguise: Disguise | None,
    rng: np.random.Generator,
    bands: Ints | None = None,
) -> tuple[Forest, Mask]:
    """The maze, and the cells of its forks and decoys. A beginner's spare cells follow `bands`."""
    forest = Forest(route.mesh)
    forest.open(route.mesh.edges_along(route.cells))
    off_route = route.free()
    free = off_route.copy()
    if (level := LEVELS[options.difficulty]).gentle:
        spare = lay_dead_ends(forest, route, free, level, rng)
        if bands is not None:
            Bands(route.mesh, bands, spare, rng).open(forest, options)
        finish(forest, spare, options, rng)
        return forest, off_route
    if disguise:
        forest.open(lay_decoys(route, free, disguise.decoys, rng))
    forest.open(route.mesh.favoured)
    style = disguise.style if disguise else SnakeStyle(tidy=0.5)
    grow_forks(forest, route, free, level, style, rng)
    deliberate = forest.arms() > 0
    if disguise:
        forest.open(lay_junctions(route, off_route & ~deliberate, disguise.junctions, rng))
        wind(forest, off_route, disguise, rng)
    finish(forest, off_route, options, rng)
    return forest, deliberate


def wind(forest: Forest, off_route: Mask, disguise: Disguise, rng: np.random.Generator) -> None:
    """Grow winding patches, from the ends of forks and decoys first."""
    ways, exits = forest.mesh.arms_within(off_route), ARM_COUNT[forest.arms()]
    if disguise.pattern:
        forest.open(disguise.pattern(forest.arms()))
    else:
        tips, bare = (rng.permutation(np.flatnonzero(off_route & (exits == n))) for n in (1, 0))
        heads, most = np.concatenate([tips, bare]), round(disguise.cover * len(bare))
        bias = rng.gumbel(size=ways.size)
        grow_snakes(forest, ways, heads, ways.size, disguise.style, bias, most)
    # Left to the algorithm, a snake would be joined at its side and keep both its dead ends.
    walls = forest.mesh.edges_crossed(ways)
    one, other = ARM_COUNT[forest.arms()].ravel()[np.array(forest.mesh.cells_beside(walls))]
    forest.open(rng.permutation(walls[np.minimum(one, other) == 1]))

"""Fill the grid round a route."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from picmaze.carve.algorithms.dfs import dfs
from picmaze.carve.algorithms.kruskal import kruskal
from picmaze.carve.algorithms.walk import walk
from picmaze.carve.camouflage.decoys import lay_decoys, lay_junctions
from picmaze.carve.forest import Forest
from picmaze.carve.forks import grow_forks
from picmaze.carve.gentle import lay_dead_ends
from picmaze.carve.snakes import SnakeStyle, grow_snakes
from picmaze.model.lattice import (
    ARM_COUNT,
    Bytes,
    Ints,
    Mask,
    cells_beside,
    walls_along,
    walls_crossed,
    ways_within,
)
from picmaze.model.maze import Route
from picmaze.options.maze import LEVELS, Options

#: Each merges all the clusters that it can reach by the given ways (arms).
ALGORITHMS: dict[str, Callable[[Forest, Bytes, np.random.Generator], None]] = {
    "walk": walk,
    "kruskal": kruskal,
    "dfs": dfs,
}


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
    route: Route, options: Options, disguise: Disguise | None, rng: np.random.Generator
) -> tuple[Forest, Mask]:
    """The maze, and the cells of its forks and decoys."""
    forest = Forest(route.inside)
    forest.open(walls_along(route.cells))
    off_route = route.free()
    free = off_route.copy()
    if (level := LEVELS[options.difficulty]).gentle:
        finish(forest, lay_dead_ends(forest, route, free, level, rng), options, rng)
        return forest, off_route
    if disguise:
        forest.open(lay_decoys(route, free, disguise.decoys, rng))
    style = disguise.style if disguise else SnakeStyle(tidy=0.5)
    grow_forks(forest, route, free, level, style, rng)
    deliberate = forest.arms() > 0
    if disguise:
        forest.open(lay_junctions(route, off_route & ~deliberate, disguise.junctions, rng))
        wind(forest, off_route, disguise, rng)
    finish(forest, off_route, options, rng)
    return forest, deliberate


def finish(forest: Forest, off_route: Mask, options: Options, rng: np.random.Generator) -> None:
    """Merge all that is left. The route's walls open only for pockets with no other way in."""
    for cells in (off_route, forest.inside):
        if not forest.whole:
            ALGORITHMS[options.algorithm](forest, ways_within(cells), rng)


def wind(forest: Forest, off_route: Mask, disguise: Disguise, rng: np.random.Generator) -> None:
    """Grow winding patches, from the ends of forks and decoys first."""
    ways, exits = ways_within(off_route), ARM_COUNT[forest.arms()]
    if disguise.pattern:
        forest.open(disguise.pattern(forest.arms()))
    else:
        tips, bare = (rng.permutation(np.flatnonzero(off_route & (exits == n))) for n in (1, 0))
        heads, most = np.concatenate([tips, bare]), round(disguise.cover * len(bare))
        bias = rng.gumbel(size=forest.shape)
        grow_snakes(forest, ways, heads, ways.size, disguise.style, bias, most)
    # Left to the algorithm, a snake would be joined at its side and keep both its dead ends.
    walls = walls_crossed(ways)
    one, other = ARM_COUNT[forest.arms()].ravel()[np.array(cells_beside(walls, ways.shape[1]))]
    forest.open(rng.permutation(walls[np.minimum(one, other) == 1]))

"""Forks: the places where false branches leave the route, and how those set off."""

from math import ceil
from typing import NamedTuple

import numpy as np

from picmaze.carve.fillers import Filler
from picmaze.carve.forest import Forest
from picmaze.carve.snakes import grow_snakes
from picmaze.carve.timely import open_timely_forks
from picmaze.model.arrays import Ints, Mask
from picmaze.model.lattice import ARM_COUNT
from picmaze.model.maze import Route
from picmaze.options.effort import Effort

#: At most one opening in this many gets a fork, or the branches would hem each other in.
CLOSEST = 2


class Openings(NamedTuple):
    """Walls that could be opened, in order along the route: the cell on it, and the one beside."""

    on_route: Ints
    beside: Ints


def openings_of(route: Route, free: Mask) -> Openings:
    """Return the walls between the route and these cells, except at the start and the goal."""
    cells = route.cells[1:-1]
    neighbors = route.mesh.neighbors_of(cells)
    step, direction = np.nonzero(free.ravel()[neighbors])
    return Openings(cells[step], neighbors[step, direction])


def open_forks(
    forest: Forest, route: Route, free: Mask, count: int, effort: Effort, filler: Filler
) -> None:
    """Open up to `count` false branches into the free cells, evenly along the route.

    A hidden drawing gets more, if it would otherwise go too long without a choice.
    """
    mesh = route.mesh
    rng = filler.rng
    style = filler.snake_style
    # A hidden photo needs none of those, since its route has free cells beside it all along.
    if route.hides and not route.is_photo:
        count -= open_timely_forks(forest, route, free, style, effort.depth, rng)
    on_route, beside = openings_of(route, free & (forest.arms() == 0))
    merit = filler.merit_of_forks(on_route, beside) + rng.random(len(beside))
    usable = np.flatnonzero(np.isfinite(merit))
    count = min(count, ceil(len(usable) / CLOSEST))
    if count <= 0:
        return
    picks = usable[_best_of_each_stretch(merit[usable], count)]
    _, one_for_each_cell = np.unique(beside[picks], return_index=True)
    picks = rng.permutation(picks[one_for_each_cell])
    forest.open(mesh.edges_between(on_route[picks], beside[picks]))

    to_goal = np.abs(mesh.centres - mesh.centres[route.cells[-1]])
    # A branch steps to the cell of highest score. Gumbel noise makes that a weighted draw, and
    # `lure` is how strongly it heads for the goal.
    bias = rng.gumbel(size=free.size) - effort.lure * to_goal
    ways = filler.ways_for_branches(free)
    # Each gets deep enough to be a choice before any grows on and hems the others in.
    grow_snakes(forest, ways, beside[picks], effort.depth - 1, style, bias, free.size)
    tips = rng.permutation(np.flatnonzero(free & (ARM_COUNT[forest.arms()] == 1)))
    # Each then grows on, to `effort.run` cells in all. Round a filled area of a hidden picture,
    # winding corridors are planned, and `lanes` has each cell's way along them. A branch may have
    # left those to get deep enough, but now it keeps to them, or else ends.
    onward = ways if style.lanes is None else style.lanes
    grow_snakes(forest, onward, tips, effort.run - effort.depth, style, bias, free.size)


def _best_of_each_stretch(merit: np.ndarray, count: int) -> Ints:
    """Cut the list into so many equal stretches, and give the index of the best in each."""
    stretch = np.arange(len(merit)) * count // len(merit)
    best_first = np.lexsort([-merit, stretch])
    return np.asarray(best_first[np.searchsorted(stretch, np.arange(count))])

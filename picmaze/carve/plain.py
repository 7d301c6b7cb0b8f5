"""Carve a maze that has no picture, between two ends. Its mesh may be woven first."""

import numpy as np

from picmaze.carve.carver import Draft, carve, carve_round
from picmaze.carve.fillers import BandFiller, Filler
from picmaze.carve.forest import Forest
from picmaze.carve.terrain import level_ground
from picmaze.model.arrays import Ints
from picmaze.model.doors import EndCells, ending_anywhere
from picmaze.model.grids.square_based import squares_of
from picmaze.model.grids.weave import Weave, tunnels_in, without_blind_crossings
from picmaze.model.maze import Route
from picmaze.model.mesh import Mesh
from picmaze.model.recipe import Recipe
from picmaze.model.solve import solve

#: With more cells than this, a route by detours would be slow, and any solution is long enough.
MOST_CELLS_TOURED = 25_000


def carved_plain(
    mesh: Mesh, ends: EndCells, recipe: Recipe, rng: np.random.Generator, bands: Ints | None = None
) -> Draft:
    """Carve a maze whose corridors follow any `bands`, which number each cell's ring.

    If the recipe has a weave, crossings are offered at random. Those that were carved right through
    both ways are kept, and the maze is solved again, since its cells' numbers change.
    """
    if recipe.story.has_many_goals:
        ends = ending_anywhere(ends, mesh, rng)
    squares = squares_of(mesh)
    if not (recipe.weave and squares):
        return _carved(mesh, ends, recipe, rng, bands)
    offered = Weave(squares, tunnels_in(squares, recipe.level.crossings, rng))
    if bands is not None:  # a tunnel is in the band of the cell above it
        bands = np.append(bands, bands.ravel()[offered.tunnels // 2])
    route, passages, _ = _carved(offered, ends, recipe, rng, bands)
    tunnels, passages = without_blind_crossings(offered, passages)
    weave = Weave(squares, tunnels)
    tree = solve(weave, weave.arms(passages), *route.cells[[0, -1]].tolist())
    return Draft(Route.plain(weave, tree.path, route.doors), passages, tree)


def _carved(
    mesh: Mesh, ends: EndCells, recipe: Recipe, rng: np.random.Generator, bands: Ints | None
) -> Draft:
    """The corridors follow any `bands`, which number each cell's ring."""
    effort = recipe.level.effort
    if bands is None:
        filler = Filler(recipe.algorithm, rng)
    else:
        filler = BandFiller(recipe.algorithm, rng, bands)
    if np.count_nonzero(mesh.inside) <= MOST_CELLS_TOURED:
        # With short branches, the route keeps off the rim, by which the spare cells reach the goal.
        return carve(level_ground(mesh, bands, effort.has_short_branches), ends, effort, filler)
    natural = _left_to_itself(mesh, ends, filler)
    # An algorithm's own maze is about as hard as the medium level. For another, its solution is
    # kept, and the false branches are carved again.
    return natural if effort.is_natural else carve_round(natural.route, effort, filler)


def _left_to_itself(mesh: Mesh, ends: EndCells, filler: Filler) -> Draft:
    """The filler's own maze, with whatever solution that has."""
    forest = Forest(mesh)
    forest.open(mesh.favoured)
    filler.fill(forest, mesh.inside)
    tree = solve(mesh, forest.arms(), ends.start, ends.goal)
    return Draft(Route.plain(mesh, tree.path, ends.doors), forest.passages, tree)

"""A maze with no picture. Its mesh may be woven before it is carved, and bent afterwards."""

import numpy as np

from picmaze.carve.carver import Draft, carve, carve_round
from picmaze.carve.fillers import BandFiller, Filler
from picmaze.carve.forest import Forest
from picmaze.carve.terrain import level_ground
from picmaze.model.arrays import Ints, Shape
from picmaze.model.doors import EndCells, far_ends
from picmaze.model.drawing import Outline
from picmaze.model.fitting import sizes_to_try
from picmaze.model.grids.square_based import squares_of, with_squares
from picmaze.model.grids.table import GRIDS
from picmaze.model.grids.weave import Weave, tunnels_in, without_blind_crossings
from picmaze.model.maze import Maze, Route
from picmaze.model.mesh import Mesh
from picmaze.model.recipe import Recipe
from picmaze.model.solve import solve
from picmaze.options.maze import MIN_SIDE
from picmaze.options.paper import Room
from picmaze.pipeline.request import Made

#: With more cells than this, a route by detours would be slow, and any solution is long enough.
MOST_CELLS_TOURED = 25_000


def plain_maze(recipe: Recipe, room: Room | None) -> Made:
    rng = np.random.default_rng(recipe.seed)
    if recipe.shape is None:
        mesh = GRIDS[recipe.grid].build(_whole_grid(recipe, room))
        outline = Outline.rectangle(mesh.shape) if recipe.grid == "curved" else None
    else:
        from picmaze.picture.forms import read_form  # these need scipy, which is slow to import
        from picmaze.route.shape_cells import mesh_in, plain_outline

        outline = plain_outline(read_form(recipe.shape, recipe.cuts_out_shape), recipe, room)
        mesh = mesh_in(outline, recipe)
    if outline and recipe.grid == "curved":
        return _curved(mesh, outline, recipe, rng)
    draft = _woven(mesh, recipe, rng)
    return Made(Maze(draft.route, draft.passages, recipe), draft.tree)


def _whole_grid(recipe: Recipe, room: Room | None) -> Shape:
    """Return the rows and columns that fill the room; or with none, that make a square maze."""
    tiling = GRIDS[recipe.grid].kind
    size = sizes_to_try(recipe.sizing, room, tiling=tiling)[0]
    if isinstance(size, int):
        down, across = tiling.spacing
        return max(MIN_SIDE, round(size * across / down)), size
    columns, rows = size
    return rows, columns


def _curved(mesh: Mesh, outline: Outline, recipe: Recipe, rng: np.random.Generator) -> Made:
    from picmaze.curves.bend import bent  # these need scipy, which is slow to import
    from picmaze.curves.curved import rounded
    from picmaze.curves.whirlpools import whirlpools

    grain = whirlpools(np.zeros_like(mesh.inside), rng)
    draft = _woven(mesh, recipe, rng, grain.rings)
    maze = Maze(draft.route, draft.passages, recipe)
    squares = bent(maze, grain.rings, grain, [rounded(outline)])
    return Made(maze.on(with_squares(maze.mesh, squares)), draft.tree)


def _woven(
    mesh: Mesh, recipe: Recipe, rng: np.random.Generator, bands: Ints | None = None
) -> Draft:
    """Carve the maze. For a weave, crossings are offered first, and those in use are kept."""
    squares = squares_of(mesh)
    if not (recipe.weave and squares):
        return _carved(mesh, recipe, rng, bands)
    offered = Weave(squares, tunnels_in(squares, recipe.level.crossings, rng))
    if bands is not None:  # a tunnel is in the band of the cell above it
        bands = np.append(bands, bands.ravel()[offered.tunnels // 2])
    route, passages, _ = _carved(offered, recipe, rng, bands)
    tunnels, passages = without_blind_crossings(offered, passages)
    weave = Weave(squares, tunnels)
    tree = solve(weave, weave.arms(passages), *route.cells[[0, -1]].tolist())
    return Draft(Route.plain(weave, tree.path, route.doors), passages, tree)


def _carved(mesh: Mesh, recipe: Recipe, rng: np.random.Generator, bands: Ints | None) -> Draft:
    """The corridors follow any `bands`, which number each cell's ring."""
    effort = recipe.level.effort
    ends = far_ends(mesh, recipe.doors)
    if bands is None:
        filler = Filler(recipe.algorithm, rng)
    else:
        filler = BandFiller(recipe.algorithm, rng, bands)
    if np.count_nonzero(mesh.inside) <= MOST_CELLS_TOURED:
        return carve(level_ground(mesh, bands, effort.has_short_branches), ends, effort, filler)
    natural = _left_to_itself(mesh, ends, filler)
    return natural if effort.is_natural else carve_round(natural.route, effort, filler)


def _left_to_itself(mesh: Mesh, ends: EndCells, filler: Filler) -> Draft:
    """The filler's own maze, with whatever solution that has."""
    forest = Forest(mesh)
    forest.open(mesh.favoured)
    filler.fill(forest, mesh.inside)
    tree = solve(mesh, forest.arms(), ends.start, ends.goal)
    return Draft(Route.plain(mesh, tree.path, ends.doors), forest.passages, tree)

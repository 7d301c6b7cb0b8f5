"""A maze with no picture. Its mesh may be woven before it is carved, and bent afterwards."""

import numpy as np

from picmaze.carve.plain import carved_plain
from picmaze.model.arrays import Shape
from picmaze.model.doors import far_ends
from picmaze.model.drawing import Outline
from picmaze.model.fitting import sizes_to_try
from picmaze.model.grids.square_based import with_squares
from picmaze.model.grids.table import GRIDS
from picmaze.model.maze import Maze
from picmaze.model.mesh import Mesh
from picmaze.model.recipe import Recipe
from picmaze.options.maze import MIN_SIDE
from picmaze.options.paper import Room
from picmaze.pipeline.request import Made


def plain_maze(recipe: Recipe, room: Room | None) -> Made:
    """Return a maze that fills its room or, if the recipe has a shape, that shape."""
    rng = np.random.default_rng(recipe.seed)
    if recipe.grid == "roads":
        return _roads(recipe, room, rng)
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
    draft = carved_plain(mesh, far_ends(mesh, recipe.doors), recipe, rng)
    return Made(Maze(draft.route, draft.passages, recipe), draft.tree)


def _roads(recipe: Recipe, room: Room | None, rng: np.random.Generator) -> Made:
    """The same for roads, which are laid on the shape's pixels and not just on its cells."""
    from picmaze.imaging.masks import numbered  # these need scipy, which is slow to import
    from picmaze.picture.forms import read_form
    from picmaze.roads.plain import plain_roads
    from picmaze.route.shape_cells import plain_outline

    if recipe.shape is None:
        maze, tree, _ = plain_roads(_whole_grid(recipe, room), None, recipe, rng)
    else:
        form = read_form(recipe.shape, recipe.cuts_out_shape)
        outline = plain_outline(form, recipe, room)
        if numbered(form).max() > 1:  # the outline has strips that join its parts
            form = outline.fine
        maze, tree, _ = plain_roads(outline.cells.shape, form, recipe, rng)
    return Made(maze, tree)


def _whole_grid(recipe: Recipe, room: Room | None) -> Shape:
    """Return the rows and columns that fill the room; or with none, that make a square maze."""
    tiling = GRIDS[recipe.grid].kind
    size = sizes_to_try(recipe.sizing, room, tiling=tiling)[0]
    # Just the columns are known. Rows may be closer than those, as on hexagons, and so be more.
    if isinstance(size, int):
        down, across = tiling.spacing
        return max(MIN_SIDE, round(size * across / down)), size
    columns, rows = size
    return rows, columns


def _curved(mesh: Mesh, outline: Outline, recipe: Recipe, rng: np.random.Generator) -> Made:
    """Carve the squares along rings, and then bend their walls to those rings and the outline."""
    from picmaze.curves.bend import bent  # these need scipy, which is slow to import
    from picmaze.curves.curved import rounded
    from picmaze.curves.whirlpools import whirlpools

    grain = whirlpools(np.zeros_like(mesh.inside), rng)
    draft = carved_plain(mesh, far_ends(mesh, recipe.doors), recipe, rng, grain.rings)
    maze = Maze(draft.route, draft.passages, recipe)
    squares = bent(maze, grain.rings, grain, [rounded(outline)])
    return Made(maze.on(with_squares(maze.mesh, squares)), draft.tree)

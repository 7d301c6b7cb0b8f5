"""Turn the silhouette that `--shape` gives into the cells of a maze.

The silhouette, or *form*, is a mask of pixels at any scale. It is first laid on square cells, as an
`Outline`. A maze on hexagons or triangles then takes those of its own cells that lie within that.
"""

from dataclasses import replace
from math import sqrt

import numpy as np
from scipy import ndimage

from picmaze.errors import no_room
from picmaze.imaging import masks
from picmaze.model.arrays import Mask
from picmaze.model.curves import sampled
from picmaze.model.drawing import Edges, Ink, Outline
from picmaze.model.fitting import ROUNDING, as_counts, scale_to_fit, sizes_to_try
from picmaze.model.grids.roads import RoadSquares
from picmaze.model.grids.square import Squares
from picmaze.model.grids.table import GRIDS
from picmaze.model.mesh import Mesh
from picmaze.model.recipe import Recipe
from picmaze.model.search import largest_part
from picmaze.options.maze import MIN_SIDE, Size
from picmaze.options.paper import Room
from picmaze.route.bridges import bridged
from picmaze.route.target import find_target, in_blocks

#: A shape is just a corridor unless this share of its cells are in full blocks of 2 by 2,
LEAST_ROOMY_SHARE = 0.4
#: and at least this many are.
FEWEST_CELLS = 9
#: A shape can be recognised once it has this many cells along its longer side.
RECOGNISABLE = 24
#: A slender shape is enlarged to have as many cells as a square, but by no more than this factor.
MOST_GROWTH = 2.5


def outline_on(form: Mask, size: Size) -> Outline:
    """Lay the form on as many cells as the size allows. Thin parts stay, and loose ones join up."""
    height, width = form.shape
    scale = scale_to_fit(height, width)(as_counts(size))
    rows = max(MIN_SIDE, round(scale * height))
    columns = max(MIN_SIDE, round(scale * width))
    target = find_target(Ink(form, Edges.none()), (rows, columns), box=(0, 0, columns, rows))

    bridges = bridged(target.cells) & ~target.cells
    bridges |= ndimage.binary_dilation(bridges, np.ones((2, 2)))  # one way in, and one way out
    cells = _without_pinches(_without_pinholes(target.cells | bridges))
    if in_blocks(cells).sum() < max(FEWEST_CELLS, LEAST_ROOMY_SHARE * cells.sum()):
        raise no_room()

    smooth = target.pen()  # the form at a finer scale, with no part less than a cell wide
    added = masks.magnified(cells & ~target.cells, times=len(smooth) // rows)
    return Outline(cells, fine=smooth | added)


def _without_pinholes(cells: Mask) -> Mask:
    """Fill the holes that are only one cell."""
    outside = np.pad(~cells, 1, constant_values=True)
    return ~masks.parts_of_at_least(outside, 2)[1:-1, 1:-1]


def _without_pinches(cells: Mask) -> Mask:
    """Add a cell wherever two meet only at a corner, where the outer wall would touch itself.

    For example:

        # .          # .
        . #    ->    # #
    """
    cells = cells.copy()
    while True:
        count = np.count_nonzero(cells)
        for view in (cells, cells[::-1]):  # upside down, the same test finds the other diagonal
            # These are views of one corner of every block of 2 by 2 cells.
            top_left = view[:-1, :-1]
            top_right = view[:-1, 1:]
            bottom_left = view[1:, :-1]
            bottom_right = view[1:, 1:]
            bottom_left |= top_left & bottom_right & ~top_right
        if np.count_nonzero(cells) == count:
            return cells


def plain_outline(form: Mask, recipe: Recipe, room: Room | None) -> Outline:
    """Return the outline of a maze with no picture, at the size that its recipe and room give."""
    height, width = form.shape
    # The root is the side of a square that has the form's area.
    growth = min(MOST_GROWTH, max(height, width) / sqrt(form.sum()))
    # A beginner's shape need be no larger than that level's hidden pictures are.
    recognisable = min(RECOGNISABLE, recipe.level.grids.hidden.least)
    usual = max(round(growth * recipe.sizing.usual[0]), recognisable)
    sizing = replace(recipe.sizing, usual=(usual,))
    tiling = RoadSquares if recipe.grid == "roads" else Mesh  # other grids are fitted in `mesh_in`
    sizes = sizes_to_try(sizing, room, scale_to_fit(height, width), tiling, has_shape=True)
    return outline_on(form, sizes[0])


def mesh_in(outline: Outline, recipe: Recipe) -> Mesh:
    """Return a mesh of the recipe's grid, with just the cells whose centres are in the outline."""
    grid = GRIDS[recipe.grid]
    if issubclass(grid.kind, Squares):
        return Squares(outline.cells)
    # These are the rows and columns of that grid which cover as much as the squares do.
    counts = np.subtract(outline.cells.shape, grid.kind.overhang) / grid.kind.spacing
    if recipe.sizing.asked:  # the user's size counts this grid's own cells
        counts *= max(outline.cells.shape) / counts.max()
    rows, columns = (max(MIN_SIDE, int(count + ROUNDING)) for count in counts)
    mesh = grid.build((rows, columns))
    is_covered = sampled(outline.fine, mesh.centres, mesh.extent).reshape(mesh.shape)
    inside = largest_part(mesh, is_covered)
    if inside.sum() < FEWEST_CELLS:
        raise no_room()
    return mesh.within(inside)

"""Build the *plate* for an engraving: the mesh of its cells, and where the photo lies on that.

    +------------------+   the photo, whose *box* is measured in the mesh's cells
    |     .-''''-.     |
    |    /        \\    |   the mesh, which shows the window that `framing.py` chose
    |    \\     o  /    |   the *pivot*: the centre of its rings, if it has them
    |     '-....-'     |
    +------------------+

Points are complex numbers, x + yj.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from picmaze.model.arrays import Box, Mask, Shape
from picmaze.model.curves import sampled
from picmaze.model.fitting import as_counts, scale_to_fit, sizes_to_try
from picmaze.model.grids.rings import rings_within
from picmaze.model.grids.table import GRIDS
from picmaze.model.mesh import Mesh
from picmaze.model.recipe import Recipe
from picmaze.model.search import largest_part
from picmaze.options.paper import Room
from picmaze.walls.framing import Interest, quiet_spot, window_on

#: The cells along the longer side of a wallpaper.
SIZE_ON_SCREEN = 114
#: The fewest cells along any side.
LEAST_SIZE = 8
#: A box is rounded to this many decimal places, which keeps it short in a saved maze.
BOX_DECIMALS = 3


class Plate(NamedTuple):
    mesh: Mesh
    #: The bounds of the whole photo, which may reach past the mesh.
    box: Box
    pivot: complex | None


def plate_for(
    photo: tuple[int, ...], seen: Interest, form: Mask | None, recipe: Recipe, room: Room | None
) -> Plate:
    """Return the plate for a photo of these rows and columns. `form` is any shape for the maze.

    `seen` says what in the photo is worth showing. Its `cut_out` is the subject's mask, if the
    background was removed.
    """
    has_rings = recipe.grid == "round"
    covers_a_screen = bool(room and room.is_screen)
    is_disc = has_rings and form is None and not covers_a_screen
    if is_disc:
        shape = _rows_and_columns((1, 1), recipe, room)
    else:
        shape = _rows_and_columns(photo if form is None else form.shape, recipe, room)

    # Rings are cut to a frame, and squares stand in for that until the pivot is known.
    mesh = GRIDS["square" if has_rings else recipe.grid].build(shape)
    height, width = mesh.extent
    if recipe.shape == "picture" and seen.cut_out is not None:  # the subject is the maze
        corner = 0j
        size = _size_of(photo)
    else:
        corner, size = window_on(seen, aspect=width / height, is_disc=is_disc)
    scale = height / size.imag  # cells to the photo's longer side

    pivot = None
    if has_rings:
        pivot = scale * (quiet_spot(seen, corner, size) - corner)
        mesh = rings_within(shape, pivot, is_disc, form)
    elif form is not None:
        is_in_form = sampled(form, mesh.centres, mesh.extent)
        mesh = mesh.within(is_in_form.reshape(shape))
    return Plate(_in_one_piece(mesh), _box_of(photo, corner, scale), pivot)


def _rows_and_columns(proportions: tuple[float, ...], recipe: Recipe, room: Room | None) -> Shape:
    """Return the counts of cells for a mesh that has these proportions of height and width."""
    tiling = GRIDS[recipe.grid].kind
    sizing = recipe.sizing
    if room and room.is_screen:  # the maze covers it, whatever the photo's proportions
        screen_width, screen_height = room.sides[0]
        proportions = screen_height, screen_width
        sizing = replace(sizing, usual=(SIZE_ON_SCREEN,))
        room = None
    height, width = np.divide(proportions, tiling.spacing).tolist()
    scale_on = scale_to_fit(height, width)
    # Rings are cut to their frame here, so they need not fit a disc.
    fitted_as = tiling if tiling.hub is None else Mesh
    sizes = sizes_to_try(sizing, room, scale_on, fitted_as, has_shape=recipe.shape is not None)
    scale = scale_on(as_counts(sizes[0]))
    rows, columns = np.rint([scale * height, scale * width]).clip(LEAST_SIZE, sizing.largest)
    return int(rows), int(columns)


def _in_one_piece(mesh: Mesh) -> Mesh:
    """Return the largest connected part of the mesh. It has no hub if that was cut off."""
    mesh = mesh.within(largest_part(mesh, mesh.inside))
    if mesh.hub is not None and not mesh.inside[mesh.hub]:
        mesh.hub = None
    return mesh


def _size_of(photo: tuple[int, ...]) -> complex:
    """Return the width and height of a photo of these rows and columns, if the longer is 1."""
    rows, columns = photo
    return complex(columns, rows) / max(photo)


def _box_of(photo: tuple[int, ...], window_corner: complex, scale: float) -> Box:
    """Return the photo's bounds in cells, when the mesh starts at the window's top left corner."""
    top_left = -scale * window_corner
    bottom_right = scale * (_size_of(photo) - window_corner)
    edges = top_left.real, top_left.imag, bottom_right.real, bottom_right.imag
    left, top, right, bottom = np.round(edges, BOX_DECIMALS).tolist()
    return left, top, right, bottom

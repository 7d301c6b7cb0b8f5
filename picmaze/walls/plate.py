"""The mesh that a photo is engraved on, and where the photo lies on it."""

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

#: Cells along the longer side of a wallpaper, and the fewest along any side.
SIZE_ON_SCREEN = 114
LEAST_SIZE = 8


class Plate(NamedTuple):
    mesh: Mesh
    #: Of the whole photo, which may reach past the mesh.
    box: Box
    #: The middle of its rings, if it has them.
    pivot: complex | None


def plate_for(
    photo: Shape, seen: Interest, form: Mask | None, recipe: Recipe, room: Room | None
) -> Plate:
    is_round = recipe.grid == "round"
    is_disc = is_round and form is None and not (room and room.is_screen)
    shape = _counts((1, 1) if is_disc else photo if form is None else form.shape, recipe, room)
    mesh = GRIDS["square" if is_round else recipe.grid].build(shape)
    corner, size = window_on(seen, mesh.extent[1] / mesh.extent[0], is_disc)
    scale, pivot = mesh.extent[0] / size.imag, None
    if is_round:
        pivot = scale * (quiet_spot(seen, corner, size) - corner)
        mesh = rings_within(shape, pivot, is_disc, form)
    elif form is not None:
        mesh = mesh.within(sampled(form, mesh.centres, mesh.extent).reshape(shape))
    mesh = mesh.within(largest_part(mesh, mesh.inside))
    if mesh.hub is not None and not mesh.inside[mesh.hub]:
        mesh.hub = None
    corners = scale * (np.array([0, complex(*photo[::-1]) / max(photo)]) - corner)
    left, top, right, bottom = corners.view(float).round(3).tolist()
    return Plate(mesh, (left, top, right, bottom), pivot)


def _counts(proportions: tuple[float, ...], recipe: Recipe, room: Room | None) -> Shape:
    """The rows and columns of a mesh that has these proportions of height and width."""
    tiling, sizing = GRIDS[recipe.grid].kind, recipe.sizing
    if room and room.is_screen:  # the maze covers it, whatever the photo's proportions
        proportions = room.sides[0][::-1]
        sizing = replace(sizing, usual=(SIZE_ON_SCREEN,))
        room = None
    height, width = np.divide(proportions, tiling.spacing).tolist()
    scale = scale_to_fit(height, width)
    # Rings are cut to their frame here, so they need not fit a disc.
    fitted_as = tiling if tiling.hub is None else Mesh
    size = sizes_to_try(sizing, room, scale, fitted_as, has_shape=recipe.shape is not None)[0]
    counts = np.multiply((height, width), scale(as_counts(size)))
    rows, columns = np.rint(counts).clip(LEAST_SIZE, sizing.largest)
    return int(rows), int(columns)

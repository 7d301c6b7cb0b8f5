"""The mesh that a photo is engraved on, and where the photo lies on it."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from picmaze.model.arrays import Box, Mask, Shape
from picmaze.model.curves import sampled
from picmaze.model.grids.rings import rings_within
from picmaze.model.grids.table import GRIDS
from picmaze.model.mesh import Mesh
from picmaze.model.search import largest_part
from picmaze.options.maze import Options
from picmaze.options.paper import MM, Room
from picmaze.route import page_grids
from picmaze.walls.framing import Interest, quiet_spot, window_on

USUAL_SIZE, SIZE_ON_SCREEN, LEAST_SIZE = 76, 114, 8
PITCH = 3 * MM


class Plate(NamedTuple):
    mesh: Mesh
    #: Of the whole photo, which may reach past the mesh.
    box: Box
    #: The middle of its rings, if it has them.
    pivot: complex | None


def plate_for(
    photo: Shape, seen: Interest, form: Mask | None, options: Options, room: Room | None
) -> Plate:
    is_round = options.grid == "round"
    is_disc = is_round and form is None and not (room and room.is_screen)
    shape = _counts((1, 1) if is_disc else photo if form is None else form.shape, options, room)
    mesh = GRIDS["square" if is_round else options.tiling].build(shape)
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


def _counts(proportions: tuple[int, ...], options: Options, room: Room | None) -> Shape:
    """Rows and columns. On paper, cells are as small as a pen allows."""
    kind, size = GRIDS[options.tiling].kind, options.size or USUAL_SIZE
    height, width = np.divide(proportions, kind.spacing).tolist()
    if room and room.is_screen:
        height, width = np.divide(room.sides[0][::-1], kind.spacing).tolist()
        size = options.size or SIZE_ON_SCREEN
    elif room:
        if not room.cell and not options.age:
            finest = max(PITCH, page_grids.PEN_CELL / kind.passage if kind.hub is None else 0)
            room = replace(room, cell=finest * page_grids.narrowest(options))
        grids = page_grids.page_grids(options, room, kind if kind.hub is None else Mesh)[0]
        size = page_grids.upright_or_turned(grids, page_grids.scale_to_fit(height, width))
    scale = page_grids.scale_to_fit(height, width)((size, size) if isinstance(size, int) else size)
    rows, columns = np.rint([scale * height, scale * width]).clip(LEAST_SIZE, options.largest)
    return int(rows), int(columns)

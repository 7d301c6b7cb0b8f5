"""Fill a whole shape with lanes: one such as a heart, or a ring round a wide hub."""

from math import ceil

import numpy as np

from picmaze.errors import no_room
from picmaze.lanes.cutting import STEP, LaneCells, cells_along
from picmaze.lanes.floors import Floor
from picmaze.lanes.mesh import mesh_of_lanes
from picmaze.model.arrays import Mask
from picmaze.model.curves import Points
from picmaze.model.grids.freeform import FreeformMesh

#: Lanes. The least that a floor's map reaches past its shape.
MARGIN = 0.25
#: A hub's radius is about this share of its ring's.
HUB = 0.58
FEWEST_LANES = 2


def lanes_in_form(form: Mask, size: complex) -> FreeformMesh:
    """Return the mesh of a shape that is as large as fits in this width + height * j."""
    rows, columns = form.shape
    scale = min((size.real - 2 * MARGIN) / columns, (size.imag - 2 * MARGIN) / rows)
    area = scale * complex(columns, rows)
    whole = complex(ceil(area.real + 2 * MARGIN), ceil(area.imag + 2 * MARGIN))
    floor = Floor.of_form(form, area, whole)
    lanes = ceil(floor.depth.max())
    if lanes <= FEWEST_LANES:
        raise no_room()
    cells = cells_along(floor.lanes(lanes))
    return mesh_of_lanes(floor, cells, floor.between_lanes(lanes))


def lanes_round_a_hub(width: int) -> FreeformMesh:
    """Return the mesh of a disc in a square of this width. Its middle is one cell with one door."""
    middle = width * (0.5 + 0.5j)
    radius = width / 2 - MARGIN
    lanes = round((1 - HUB) * radius)
    if lanes < FEWEST_LANES:
        raise no_room()
    *circles, innermost = (middle + _circle(radius - lane - 0.5) for lane in range(lanes + 1))
    ring = cells_along(circles)
    # The hub is the next lane in, uncut, and so all that lies within that.
    hub = len(ring.centres)
    cells = LaneCells(
        samples=np.append(ring.samples, innermost[:-1]),
        owners=np.append(ring.owners, np.full(len(innermost) - 1, hub)),
        centres=np.append(ring.centres, middle),
    )
    disc = Floor.along([np.full(2, middle)], 2 * radius, 2 * middle)
    return mesh_of_lanes(disc, cells, disc.between_lanes(lanes + 1), hub)


def _circle(radius: float) -> Points:
    angles = np.linspace(0, 2 * np.pi, ceil(2 * np.pi * radius / STEP))
    return np.asarray(radius * np.exp(1j * angles))

"""Divide the paper round a drawing into the cells of a maze.

Each pixel goes to the nearest seed (see `lanes`), as in a Voronoi diagram, but never to one that is
across a line. So no cell straddles a line, and the drawing's lines become borders between cells.

The result is a map (see `pixel_maps`) with a label for each pixel. The labels come in this order:

    0            unused
    OUTSIDE      all that lies beyond the maze
    open cells   one for each seed
    closed       solid ink, islands, and pockets too small to enter
"""

from dataclasses import dataclass

import numpy as np

from picmaze.imaging import masks
from picmaze.model.arrays import Floats, Ints, Mask
from picmaze.model.curves import Points, unit
from picmaze.walls.lanes import MIDDLE, seeds_in_lanes, seeds_on_grid
from picmaze.walls.pixel_maps import PIXELS, pixels_of, points_of
from picmaze.walls.placement import Placement

OUTSIDE = 1
FIRST_CELL = OUTSIDE + 1

#: Cells. The least space that a seed needs, for a pen to get through its cell.
ROOMY = 0.34


@dataclass(frozen=True, eq=False)
class Cells:
    #: The label of each pixel.
    labels: Ints
    #: For each label, whether it is a cell that can be entered.
    is_open: Mask
    #: For each label, the middle of its seed.
    centres: Points
    #: For each label, a unit vector along its lane; or 0 if it is in none.
    headings: Points


def grow_cells(
    barrier: Mask, islands: Mask, outside: Mask, space: Floats, placement: Placement
) -> Cells:
    """Grow cells over all but the `islands` and the `outside`. None crosses the `barrier` of lines.

    `space` is each pixel's distance, in cells, from the edge of any of those three.
    """
    floor = space > ROOMY
    if placement.lattice is not None:  # the user chose a regular grid, and these are its centres
        seeds = seeds_on_grid(floor, placement.lattice, space)
    elif placement.in_rings:  # or a round one
        seeds = seeds_in_lanes(floor, _distance_from_middle(space.shape, placement))
    else:
        seeds = seeds_in_lanes(floor, space)

    labels = _nearest_seeds(seeds, space)
    labels[outside & ~barrier] = OUTSIDE
    _flood(labels, ~barrier & ~islands)
    # A thin line's own pixels go to a cell beside it, so that the cells on its two sides touch.
    labels = np.where(barrier, masks.dilated(labels, 1), labels)

    first_closed = FIRST_CELL + len(seeds)
    is_closed = labels == 0
    labels[is_closed] = first_closed - 1 + masks.numbered(is_closed)[is_closed]
    # The labels before and after the open cells have no seeds, so these arrays are padded for them.
    others = FIRST_CELL, labels.max() + 1 - first_closed
    return Cells(
        labels,
        is_open=np.pad(np.ones(len(seeds), bool), others),
        centres=np.pad(seeds[:, MIDDLE], others),
        headings=np.pad(unit(seeds[:, -1] - seeds[:, 0]), others),
    )


def _distance_from_middle(shape: tuple[int, ...], placement: Placement) -> Floats:
    height, width = placement.shape
    rows, columns = np.ogrid[: shape[0], : shape[1]]
    return np.asarray(np.abs(points_of(rows, columns) - complex(width, height) / 2))


def _nearest_seeds(seeds: Points, space: Floats) -> Ints:
    """Return the label of each pixel's nearest seed; or 0 where there may be a line between."""
    marks = np.zeros(space.shape, np.int32)
    marks[pixels_of(seeds)] = FIRST_CELL + np.arange(len(seeds))[:, None]
    marks[space < ROOMY / 2] = 0  # the end of a seed may run into the ink
    marks[pixels_of(seeds[:, MIDDLE])] = FIRST_CELL + np.arange(len(seeds))
    nearest = masks.nearest(marks > 0)
    height, width = space.shape
    rows, columns = np.ogrid[:height, :width]
    distance = np.hypot(nearest[0] - rows, nearest[1] - columns, dtype=np.float32) / PIXELS
    # There can be no line between two points if the clear discs round them overlap.
    is_in_sight = (distance < space + space[nearest]) & (space > 0)
    return np.where(is_in_sight, marks[nearest], 0)


def _flood(labels: Ints, paper: Mask) -> None:
    """Spread the labels, a pixel at a time, over all the unlabelled paper that they can reach."""
    flat = labels.ravel()
    width = labels.shape[1]
    to_neighbours = np.array([[-1], [1], [-width], [width]])
    waiting = np.flatnonzero(paper & (labels == 0))
    while True:
        found = flat.take(waiting + to_neighbours, mode="clip").max(axis=0, initial=0)
        if not found.any():
            return
        flat[waiting] = found
        waiting = waiting[found == 0]

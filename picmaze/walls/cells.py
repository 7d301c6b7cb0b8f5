"""Divide the paper round a drawing into the cells of a maze.

Each cell is grown from a seed (see `seeds`) by a compact watershed: all the seeds spread at once,
at an even pace, until they meet. They cannot spread over the ink, so no cell straddles a line, and
the drawing's lines become borders between cells.

The result is a map (see `pixel_maps`) with a label for each pixel. The labels come in this order:

    0            unused
    OUTSIDE      all that lies beyond the maze
    rooms        areas to be kept clear of walls, such as a face; each is one cell, however large
    other cells  one for each seed
    closed       solid ink, and pockets too small to enter, such as an eye
"""

from dataclasses import dataclass

import numpy as np
from scipy import ndimage
from skimage.segmentation import watershed

from picmaze.imaging import masks
from picmaze.model.arrays import Floats, Ints, Mask
from picmaze.walls.pixel_maps import PIXELS, distance_from, pixels_of, points_of
from picmaze.walls.placement import Placement
from picmaze.walls.seeds import ROOMY, seeds_in_lanes, seeds_on_grid

OUTSIDE = 1
FIRST_CELL = OUTSIDE + 1

#: Square cells. A pocket with less roomy floor than this stays closed, as it could hold no passage.
SMALLEST_POCKET = 1.3
#: Cells. A room's wall ends up about this far beyond the floor that was marked out for it.
ROOM_WALL = 0.3
#: The height of cramped floor in the watershed, in pixels of distance. It is so great that all the
#: roomy floor is claimed first, so no cell reaches through a narrow place into another's.
CRAMPED_HEIGHT = np.float32(PIXELS**2)


@dataclass(frozen=True, eq=False)
class Cells:
    #: The label of each pixel.
    labels: Ints
    #: For each label, whether it is a cell that can be entered.
    is_open: Mask
    #: For each label, whether it is a room.
    is_room: Mask
    #: The map of distances whose contours the lanes of cells follow.
    field: Floats


def grow_cells(
    barrier: Mask,
    outside: Mask,
    rooms: Mask,
    from_ink: Floats,
    space: Floats,
    placement: Placement,
) -> Cells:
    """Grow cells over all that is not `outside`. No cell crosses the `barrier` of ink and frame.

    `from_ink` is each pixel's distance, in cells, from the edge of the ink; and `space` is the same
    from the ink or the frame.
    """
    is_roomy = masks.parts_of_at_least((space > ROOMY) & ~outside, SMALLEST_POCKET * PIXELS**2)
    room_numbers = _numbered_rooms(rooms & ~barrier & ~outside, is_roomy)
    room_count = room_numbers.max()
    if room_count:  # the lanes go round a room, just as they go round the ink
        from_rooms = distance_from(room_numbers > 0) - ROOM_WALL
        from_ink = np.minimum(from_ink, from_rooms)
        space = np.minimum(space, from_rooms)

    floor = is_roomy & (space > ROOMY)
    field = from_ink
    if placement.lattice is not None:
        seeds = seeds_on_grid(floor, placement.lattice, space)
    else:
        if placement.in_rings:
            field = _distance_from_middle(space.shape, placement)
        seeds = seeds_in_lanes(floor, field, space, outside)

    first_seed = FIRST_CELL + room_count
    first_closed = first_seed + len(seeds)
    markers = np.where(outside & ~barrier, OUTSIDE, 0)
    markers = np.where(room_numbers > 0, OUTSIDE + room_numbers, markers)
    markers[pixels_of(seeds)] = np.arange(first_seed, first_closed)
    labels = _flooded(markers, barrier, is_roomy)
    closed_numbers = masks.numbered(labels == 0)
    labels = np.where(closed_numbers > 0, first_closed - 1 + closed_numbers, labels)

    every_label = np.arange(labels.max() + 1)
    is_open = (every_label >= FIRST_CELL) & (every_label < first_closed)
    is_room = is_open & (every_label < first_seed)
    return Cells(labels, is_open, is_room, field)


def _numbered_rooms(rooms: Mask, is_roomy: Mask) -> Ints:
    """Number the roomy pixels of each room from 1, skipping any room that has none."""
    numbers, _ = ndimage.label(rooms)
    _, without_gaps = np.unique(np.where(is_roomy, numbers, 0), return_inverse=True)
    return np.asarray(without_gaps)


def _distance_from_middle(shape: tuple[int, ...], placement: Placement) -> Floats:
    height, width = placement.shape
    rows, columns = np.indices(shape)
    return np.asarray(np.abs(points_of(rows, columns) - complex(width, height) / 2))


def _flooded(markers: Ints, barrier: Mask, is_roomy: Mask) -> Ints:
    """Spread the markers' labels over all that they can reach. The rest is left at 0."""
    heights = np.where(is_roomy, np.float32(0), CRAMPED_HEIGHT)
    labels: Ints = watershed(heights, markers, mask=~barrier, compactness=1)
    # A thin line's own pixels go to a cell beside it, so that the cells on its two sides touch.
    return np.where(barrier & (labels == 0), masks.dilated(labels, 1), labels)

"""Guess whether a photographed drawing is light on dark, as chalk on a blackboard is.

The ground's colour is estimated at every pixel. The ink is light if the ground is dark, and the
edges of what stands out above it far outweigh those of what falls below it.
"""

import numpy as np
from PIL import Image

from picmaze.imaging import masks
from picmaze.model.arrays import Floats
from picmaze.picture.drawing.surfaces import inpainted, main_region, smooth_regions

#: Pixels on the longer side of the copy that is examined. A rough one will do.
SIDE = 160
#: Half the width, in those pixels, of the widest stroke. What is wider may be a wall or a table.
WIDEST_STROKE = 3
#: Pixels by which such a thing's edge blurs into the ground.
BLURRED_EDGE = 2
#: A mark must differ from the ground by this much lightness (from 0 to 1) to count.
FAINTEST_MARK = 0.1
#: The light marks must outweigh the dark ones this many times over.
LEAST_MAJORITY = 2
#: A ground that is lighter than this is paper, and never a board.
LIGHTEST_BOARD = 0.6


def has_light_ink(image: Image.Image) -> bool:
    """Whether the marks are lighter than their ground."""
    pixels = masks.planes(masks.scaled(image, SIDE))
    unlined = _without_thin_lines(pixels)
    ground = main_region(smooth_regions(unlined))
    above_ground = masks.lightness(pixels - inpainted(unlined, ground))

    # What is wide and comes in over the border may be the wall, or the lit part of the page.
    wide = masks.opened(~ground, WIDEST_STROKE)
    surroundings = masks.parts_touching(wide, masks.frame(ground.shape))
    may_be_chalk = ~masks.dilated(surroundings, BLURRED_EDGE)

    light = np.where((above_ground > FAINTEST_MARK) & may_be_chalk, above_ground, 0)
    dark = np.where(above_ground < -FAINTEST_MARK, above_ground, 0)
    # Marks are weighed by their edges and not by area, since glare is wide but has a soft edge.
    # Each difference is a mark's step from its faintest neighbour, which is 0 inside a flat one.
    light_weight = np.sum((light - masks.eroded(light, 1)) ** 2)
    dark_weight = np.sum((dark - masks.dilated(dark, 1)) ** 2)
    if light_weight <= LEAST_MAJORITY * dark_weight:
        return False
    return bool(np.median(masks.lightness(unlined)[ground]) < LIGHTEST_BOARD)


def _without_thin_lines(pixels: Floats) -> Floats:
    """Remove both dark and light lines. The order would favour one kind, so both are averaged."""
    dark_first = masks.opened(masks.closed(pixels, 1), 1)
    light_first = masks.closed(masks.opened(pixels, 1), 1)
    return np.asarray((dark_first + light_first) / 2)

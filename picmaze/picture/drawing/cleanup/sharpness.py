"""Measure how sharp a mark's edges are. What was drawn on the page is as sharp as the pen's line.

A pixel's *contrast* is its distance from the paper's colour, from 0 to 1. Lengths are in pixels.
"""

import numpy as np

from picmaze.imaging import masks
from picmaze.model.arrays import Floats

#: A soft edge has at most this share of the sharpness of the pen's.
MOST_SHARPNESS = 0.8
#: A stroke's edge fades over this distance, so what is faint there is still the stroke's own.
STROKE_FRINGE = 3
#: A stroke's edge is looked for within this distance of its rim.
EDGE_REACH = 2
#: Stands in for a contrast of 0, so as not to divide by it.
LEAST_CONTRAST = 0.01


def sharpness(contrast: Floats) -> Floats:
    """Return, near each pixel, the share of a mark's full contrast that is reached in one step."""
    steepest_step = masks.dilated(masks.local_range(contrast, 1), EDGE_REACH)
    full_contrast = masks.dilated(contrast, STROKE_FRINGE).clip(min=LEAST_CONTRAST)
    return np.asarray(steepest_step / full_contrast)

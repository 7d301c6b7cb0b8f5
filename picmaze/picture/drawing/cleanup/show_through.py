"""Find what shows through a photographed page from its back.

It is grey, and both far fainter and softer than the pen on the front. Pencil is faint and grey too,
but its edges are as sharp as the pen's. A pixel's *contrast* is its distance from the paper's
colour, from 0 to 1. Lengths are in pixels.
"""

import numpy as np

from picmaze.imaging import masks
from picmaze.model.arrays import Mask
from picmaze.picture.drawing.cleanup.sharpness import MOST_SHARPNESS, STROKE_FRINGE, sharpness
from picmaze.picture.drawing.marks import Marks

#: Show-through has less than this share of the contrast of the boldest ink.
MOST_CONTRAST = 0.5
#: A pixel is grey if its channels differ by less than this share of its contrast and the grain.
MOST_COLORFULNESS = 0.5
#: Faint marks that have less than this share of all the marks' edges do no harm, and stay.
LEAST_SHARE = 0.15
#: A faint mark is an area of pale paint if its half-width is 1/50 of the picture or more.
PAINT_DIVISOR = 50
#: The fringe of such an area, which stays with it.
PAINT_FRINGE = 6
#: The fringe of show-through, which goes with it.
SHOW_THROUGH_FRINGE = 5


def find_show_through(marks: Marks) -> Mask:
    """Return the pixels that show through from the back of the page."""
    nothing = np.zeros_like(marks.mask)
    faintness_limit = MOST_CONTRAST * marks.boldest
    pen = masks.dilated(marks.contrast > faintness_limit, STROKE_FRINGE)
    colorfulness = np.ptp(marks.pixels, axis=0)
    grey = colorfulness < MOST_COLORFULNESS * (marks.contrast + marks.grain)
    wide = masks.opened(marks.mask & ~pen, max(marks.mask.shape) // PAINT_DIVISOR)
    paint = masks.dilated(wide, PAINT_FRINGE)
    faint = marks.mask & grey & ~pen & ~paint

    edges = masks.rim(marks.mask)
    faint_edges = faint & edges
    pen_edges = pen & edges
    if faint_edges.sum() < LEAST_SHARE * edges.sum() or not pen_edges.any():
        return nothing
    edge_sharpness = sharpness(marks.contrast)
    pen_sharpness = np.median(edge_sharpness[pen_edges])
    if np.median(edge_sharpness[faint_edges]) > MOST_SHARPNESS * pen_sharpness:
        return nothing
    with_fringe = masks.dilated(faint, SHOW_THROUGH_FRINGE)
    return np.asarray(with_fringe & grey & ~paint & (marks.contrast < faintness_limit))

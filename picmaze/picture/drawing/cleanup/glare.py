"""Find the bars of a window, or the gaps between lamps, that are reflected in a glossy board.

Glare itself is lighter than the board, so it is never a mark. But a dark bar across it looks like a
line. The bar is only the board without its glare, so it is no darker than the board. A line under
glare may be as pale as that too, but it is in focus, and a reflection is not.
"""

import numpy as np

from picmaze.imaging import masks
from picmaze.model.arrays import Mask
from picmaze.picture.drawing.cleanup.sharpness import EDGE_REACH, MOST_SHARPNESS, sharpness
from picmaze.picture.drawing.lighting import without_glare
from picmaze.picture.drawing.marks import Marks

#: With noise, a bar may seem darker than the board by this much.
BAR_NOISE = 0.04
#: Fewer sharp pixels than this are noise on a bar.
SMALLEST_STROKE = 60
#: Half the width, in pixels, of the widest bar. What is wider is paint.
WIDEST_BAR = 14


def find_window_bars(marks: Marks) -> Mask:
    """Return the pixels of the marks that are only gaps in some glare.

    It is only for a photo, whose `lit_paper` is the colour of the bare board, glare and all.
    """
    assert marks.lit_paper is not None
    board = without_glare(marks.lit_paper)
    in_glare = (marks.lit_paper > board).any(axis=0)
    pen_edges = masks.rim(marks.mask) & ~in_glare
    if not (in_glare.any() and pen_edges.any()):
        return np.zeros_like(marks.mask)

    # The marks' pixels have had the light evened out. This puts it back.
    as_photographed = marks.lit_paper - (1 - marks.pixels) * board
    as_light_as_board = (as_photographed > board - BAR_NOISE).all(axis=0)
    edge_sharpness = sharpness(marks.contrast)
    is_sharp = edge_sharpness > MOST_SHARPNESS * np.median(edge_sharpness[pen_edges])
    strokes = masks.closed(is_sharp & marks.mask, EDGE_REACH)
    in_focus = masks.parts_of_at_least(strokes, SMALLEST_STROKE)
    paint = masks.opened(marks.mask, WIDEST_BAR)
    return np.asarray(marks.mask & in_glare & as_light_as_board & ~in_focus & ~paint)

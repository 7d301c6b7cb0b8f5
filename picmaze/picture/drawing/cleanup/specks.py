"""Find specks: marks that are finer than the pen, or too far outside the drawing for their size.

The drawing is measured by its *main* marks, which are those that hold the most ink. A dot inside
it, such as an eye, stays if the drawing's pen could have made it.
"""

import numpy as np

from picmaze.imaging import masks
from picmaze.model.arrays import Ints, Mask
from picmaze.picture.drawing.marks import Marks

#: Pixels. If no mark in a photo is this broad, the page is blank but for dust and scraps of ruling.
LEAST_BREADTH = 8
#: A main mark holds at least this share of the ink of the heaviest.
MAIN_SHARE = 0.125
#: The pen is taken to be at most 1/80 of the drawing wide, since filled areas inflate the measure.
WIDEST_PEN_DIVISOR = 80
#: A dot that the pen made covers at least this share of a square as wide as the pen.
LEAST_DOT = 0.6
#: However fine the pen is, a dot covers at least a square that is 1/190 of the drawing wide.
FINEST_DOT_DIVISOR = 190
#: A mark that is longer than 1/10 of the drawing extends the drawing's bounds.
SUBSTANTIAL_DIVISOR = 10
#: In a photo, a mark is remote if it lies this many times its own size outside those bounds.
REMOTE_IN_PHOTO = 2
#: The same in clean art, which has few marks that were not meant.
REMOTE_IN_CLEAN_ART = 5


def find_specks(marks: Marks) -> Mask:
    """Return the pixels of the specks."""
    labels, areas, boxes = marks.connected
    box_sizes = masks.box_sizes(boxes)
    if marks.is_photo and box_sizes.min(axis=1).max() < LEAST_BREADTH:
        return marks.mask

    ink_held = areas * masks.mean_in(labels, marks.mask, marks.contrast)
    is_main = ink_held >= MAIN_SHARE * ink_held.max()
    top_left, bottom_right = _corners_round(boxes[is_main])
    drawing_size = (bottom_right - top_left).max()

    # A stroke's area is its width times its length, and its rim is twice its length.
    stroke_width = 2 * areas[is_main].sum() / masks.rim(is_main.take(labels)).sum()
    pen_width = min(stroke_width, drawing_size / WIDEST_PEN_DIVISOR)
    least_area = max(LEAST_DOT * pen_width**2, (drawing_size / FINEST_DOT_DIVISOR) ** 2)
    is_too_fine = ~is_main & (areas < least_area)

    is_long = box_sizes.max(axis=1) > drawing_size / SUBSTANTIAL_DIVISOR
    is_substantial = is_main | (is_long & ~is_too_fine)
    remoteness = REMOTE_IN_PHOTO if marks.is_photo else REMOTE_IN_CLEAN_ART
    # A mark's size is taken as the side of a square of its area.
    is_remote = _distances_outside(boxes, boxes[is_substantial]) >= remoteness * np.sqrt(areas)
    return np.asarray((is_too_fine | is_remote).take(labels) & marks.mask)


def _corners_round(boxes: Ints) -> tuple[Ints, Ints]:
    """Return the (top, left) and the (bottom, right) of the bounds of all these boxes."""
    return boxes[:, :2].min(axis=0), boxes[:, 2:].max(axis=0)


def _distances_outside(boxes: Ints, drawing_boxes: Ints) -> Ints:
    """Return each box's gap from the drawing's bounds, which is negative if it overlaps them."""
    top_left, bottom_right = _corners_round(drawing_boxes)
    below_or_right = boxes[:, :2] - bottom_right
    above_or_left = top_left - boxes[:, 2:]
    return np.asarray(np.maximum(below_or_right, above_or_left).max(axis=1))

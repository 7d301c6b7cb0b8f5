"""Find a screenshot's toolbars, and a notebook's holes or binding.

Each is a *strip*: a row of small marks along one edge of the picture, which stands apart from
something far larger.

    +---------------------------+
    |  o   o   o   o   o   o    |   the strip; its thickness is that of its thickest mark
    |                           |   the gap
    |        ###########        |
    |        ###########        |   the rest
"""

import numpy as np

from picmaze.imaging import masks
from picmaze.model.arrays import Ints, Mask
from picmaze.picture.drawing.marks import Marks

#: A strip lies within this share of the picture from its edge.
MARGIN = 0.17
#: It runs along more than this share of that edge.
LEAST_LENGTH = 0.22
#: A mark no longer than 1/100 of the picture is dust, and is no evidence either way.
DUST_DIVISOR = 100
#: The largest of the other marks is more than this many times the strip's thickness.
LEAST_SIZE_RATIO = 3
#: The gap is wider than this share of the strip's thickness.
LEAST_GAP = 0.5
#: A mark is in line if both its ends are within this share of the thickness of the usual ones.
ALIGNMENT = 0.125
#: On paper, more than this share are in line. Holes and wires are; a child's row of birds is not.
LEAST_IN_LINE = 0.6


def find_strips(marks: Marks) -> Mask:
    """Return the pixels of the strips along any of the picture's four edges."""
    labels, areas, boxes = marks.connected
    is_visible = masks.box_sizes(boxes).max(axis=1) > max(labels.shape) / DUST_DIVISOR
    in_a_strip = np.zeros(len(areas), bool)
    for turned_boxes, (height, width) in _with_each_edge_on_top(boxes, labels.shape):
        bottoms = turned_boxes[:, 2]
        in_margin = (bottoms < MARGIN * height) & (areas > 0)
        row = turned_boxes[in_margin & is_visible]
        rest = turned_boxes[~in_margin & is_visible]
        # A photo is of paper. A screenshot's buttons are of all sizes, so need not be in line.
        if _is_strip(row, rest, width, must_be_in_line=marks.is_photo):
            in_a_strip |= in_margin
    return in_a_strip.take(labels)


def _with_each_edge_on_top(
    boxes: Ints, shape: tuple[int, ...]
) -> list[tuple[Ints, tuple[int, int]]]:
    """Reflect the picture so that its top, bottom, left and right edge are each in turn on top.

    Returns the boxes (rows of top, left, bottom and right), and the picture's height and width.
    """
    height, width = shape
    top, left, bottom, right = boxes.T
    return [
        (boxes, (height, width)),
        (np.column_stack([height - bottom, left, height - top, right]), (height, width)),
        (np.column_stack([left, top, right, bottom]), (width, height)),
        (np.column_stack([width - right, top, width - left, bottom]), (width, height)),
    ]


def _is_strip(row: Ints, rest: Ints, width: int, must_be_in_line: bool) -> bool:
    """Whether the boxes in `row`, which lie along the top edge, are a strip above the `rest`."""
    if len(row) < 2 or len(rest) == 0:
        return False
    tops, lefts, bottoms, rights = row.T
    thickness = (bottoms - tops).max()
    gap = rest[:, 0].min() - bottoms.max()
    is_long = rights.max() - lefts.min() > LEAST_LENGTH * width
    is_dwarfed = masks.box_sizes(rest).max() > LEAST_SIZE_RATIO * thickness
    if not (is_long and is_dwarfed and gap > LEAST_GAP * thickness):
        return False
    if not must_be_in_line:
        return True
    offsets = np.maximum(np.abs(tops - np.median(tops)), np.abs(bottoms - np.median(bottoms)))
    return bool(np.mean(offsets < ALIGNMENT * thickness) > LEAST_IN_LINE)

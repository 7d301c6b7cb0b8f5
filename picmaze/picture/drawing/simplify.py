"""Reduce a drawing to one solid shape, for a grid that is too coarse for any detail.

The outline is closed, even if the child left a gap in it, and filled. Small outlying parts go. If
the drawing has a few marks that look like eyes, each leaves a hole.

Lengths are shares of the drawing's longer side.
"""

import numpy as np

from picmaze.imaging import masks
from picmaze.model.arrays import Mask

#: Half the widest gap in an outline that still counts as closed.
WIDE_GAP = 0.06
#: Narrow gaps, of 1/3 of that, are shut first, as shutting wide ones would swallow a small hollow.
NARROW_GAP_DIVISOR = 3
#: The outline is closed once more than this share of the ink lies on a thick part of the shape.
CLOSED_SHARE = 0.87
#: A separate part is kept if it has at least this share of the area of the largest.
LEAST_PART = 0.15

#: An eye is more than this across, in both directions.
SMALLEST_EYE = 0.025
#: It is less than this across.
LARGEST_EYE = 0.17
#: It is less than this many times as long as it is wide.
MOST_ELONGATED = 2
#: Half the width of the hole that stands for it.
EYE_HOLE = 0.06
#: If there are more such marks than this, they are spots, and none gets a hole.
MOST_EYES = 3


def enclosed(ink: Mask) -> Mask:
    """Return the ink and all that it encloses, or nearly encloses."""
    wide_gap = max(1, round(WIDE_GAP * masks.span(ink)))
    narrow_gap = wide_gap // NARROW_GAP_DIVISOR
    padding = wide_gap + 1
    padded_ink = np.pad(ink, padding)
    shape = masks.with_holes_filled(padded_ink)
    for gap in (narrow_gap, wide_gap):
        thick_parts = masks.opened(shape, narrow_gap)
        if thick_parts[padded_ink].mean() > CLOSED_SHARE:
            break  # or a bay, as between a whale's back and its tail, would be filled too
        shape = _with_hollows_filled(shape, gap)
    return shape[padding:-padding, padding:-padding]


def _with_hollows_filled(shape: Mask, gap: int) -> Mask:
    """Fill the hollows that would be shut in if the shape were `gap` pixels thicker all round."""
    thickened = masks.dilated(shape, gap)
    hollows = masks.with_holes_filled(thickened) & ~thickened
    return masks.with_holes_filled(shape | masks.dilated(hollows, gap + 1))


def solid_shape(ink: Mask) -> Mask:
    """Return all that the ink encloses, with holes for eyes, and no small outlying parts."""
    shape = enclosed(ink)
    shape = masks.parts_of_at_least(shape, LEAST_PART * masks.largest_area(shape))
    return shape & ~_eye_holes(ink, shape)


def _eye_holes(ink: Mask, shape: Mask) -> Mask:
    """Return a hole for each round mark that lies well inside the shape, if there are few."""
    size = masks.span(ink)
    hole_reach = round(EYE_HOLE * size)
    boxes = masks.boxes(masks.numbered(ink))[1:]  # without the background's
    box_sizes = masks.box_sizes(boxes) / size
    widths = box_sizes.min(axis=1)
    lengths = box_sizes.max(axis=1)
    is_eye_sized = (widths > SMALLEST_EYE) & (lengths < LARGEST_EYE)
    is_round = lengths < MOST_ELONGATED * widths

    tops, lefts, bottoms, rights = boxes.T
    rows = (tops + bottoms) // 2
    columns = (lefts + rights) // 2
    is_well_inside = masks.core(shape, 2 * hole_reach)[rows, columns]
    is_eye = is_eye_sized & is_round & is_well_inside
    middles = np.zeros_like(ink)
    if is_eye.sum() <= MOST_EYES:
        middles[rows[is_eye], columns[is_eye]] = True
    return masks.dilated(middles, hole_reach)

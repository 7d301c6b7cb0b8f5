"""The plainest reading of a picture, for a grid that is too coarse for any detail."""

import numpy as np

from picmaze.imaging import masks
from picmaze.model.arrays import Mask

# Lengths are shares of the drawing's size.
OPEN_GAP = 0.06  # half the widest gap in an outline that still counts as closed
EYE_SIZES, EYE_HOLE = (0.025, 0.17), 0.06  # the marks that may be eyes; half the width of a hole
MOST_EYES = 3
SOLID = 0.87  # the share of the ink that lies on a thick part, once the outline is closed
LEAST_PART = 0.15  # of the largest part's area


def enclosed(ink: Mask) -> Mask:
    """The ink and all that it nearly encloses."""
    reach = max(1, round(OPEN_GAP * masks.span(ink)))
    shape = masks.with_holes_filled(np.pad(ink, reach + 1))
    for gap in (reach // 3, reach):  # a wide reach would cover a small hollow entirely
        if masks.opened(shape, reach // 3)[np.pad(ink, reach + 1)].mean() > SOLID:
            break  # or a bay, as between a whale's back and its tail, would be filled too
        thick = masks.dilated(shape, gap)
        hollows = masks.with_holes_filled(thick) & ~thick
        shape = masks.with_holes_filled(shape | masks.dilated(hollows, gap + 1))
    return shape[reach + 1 : -reach - 1, reach + 1 : -reach - 1]


def solid_shape(ink: Mask) -> Mask:
    """All that the ink encloses, with holes for eyes and no small outlying parts."""
    size, shape = masks.span(ink), enclosed(ink)
    largest = masks.count_in(masks.numbered(shape), shape).max()
    shape = masks.parts_of_at_least(shape, LEAST_PART * largest)
    return shape & ~_eyes(np.pad(ink, 1), np.pad(shape, 1), size)[1:-1, 1:-1]


def _eyes(ink: Mask, shape: Mask, size: int) -> Mask:
    """A hole for each round mark that lies well inside the shape, if there are just a few."""
    boxes, reach = masks.boxes(masks.numbered(ink))[1:], round(EYE_HOLE * size)
    spans, middles = boxes[:, 2:] - boxes[:, :2], (boxes[:, :2] + boxes[:, 2:]) // 2
    shortest, longest = spans.min(1) / size, spans.max(1) / size
    found = (shortest > EYE_SIZES[0]) & (longest < EYE_SIZES[1]) & (longest < 2 * shortest)
    found &= masks.eroded(shape, 2 * reach)[*middles.T]
    holes = np.zeros_like(ink)
    holes[*middles[found].T] = found.sum() <= MOST_EYES
    return masks.dilated(holes, reach)

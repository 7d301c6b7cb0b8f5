"""Drop the marks that are not the drawing. When in doubt, the ink stays.

Each clean-up looks for evidence of its own kind, and returns the pixels that it can explain.
"""

from functools import partial

import numpy as np

from picmaze.imaging import masks
from picmaze.model.arrays import Mask
from picmaze.picture.drawing.marks import Marks
from picmaze.picture.drawing.ruling import ruling

LEAST_BREADTH = 8  # pixels: in a photo, less is dust or a scrap of ruling
MARGIN = 0.17  # of a side: toolbars, holes and bindings lie within this of the edge
LEAST_STRIP = 0.22  # of a side: the least length of a row of those
FAINTER, SOFTER = 0.5, 0.8  # show-through's contrast and sharpness, relative to the boldest ink
LEAST_FAINT = 0.15  # of all the marks' edges: less is part of the drawing, or does no harm
OTHER_PEN = 0.25  # the distance between two colours, each scaled to its strongest channel


def cleaned(marks: Marks) -> Marks:
    for_photos = ruling, _show_through, _strips, _intruders, _specks
    for clean_up in for_photos if marks.is_photo else (ruling, _strips, _specks):
        marks = marks.without(clean_up(marks)) if marks.mask.any() else marks
    return marks


def _show_through(marks: Marks) -> Mask:
    """Grey strokes that are far fainter and softer than the pen, as from the back of the page."""
    contrast, mask, rim = marks.contrast, marks.mask, masks.rim(marks.mask)
    pen = masks.dilated(contrast > FAINTER * marks.bold, 3)
    grey = np.ptp(marks.pixels, axis=0) < 0.5 * contrast + marks.grain / 2
    wide = masks.dilated(masks.opened(mask & ~pen, max(mask.shape) // 50), 6)
    faint = mask & grey & ~pen & ~wide
    if (faint & rim).sum() < LEAST_FAINT * rim.sum() or not (pen & rim).any():
        return np.zeros_like(mask)
    # How much of a mark's contrast is reached within one pixel.
    sharp = masks.dilated(masks.local_range(contrast, 1), 2) / masks.dilated(contrast, 3).clip(0.01)
    if np.median(sharp[faint & rim]) > SOFTER * np.median(sharp[pen & rim]):
        return np.zeros_like(mask)
    return np.asarray(masks.dilated(faint, 5) & grey & ~wide & (contrast < FAINTER * marks.bold))


def _strips(marks: Marks) -> Mask:
    """Toolbars and bindings: rows of small marks along an edge, apart from something far larger."""
    (labels, areas, boxes), shape = marks.parts, marks.mask.shape
    found, spans = np.zeros(len(areas), bool), boxes[:, 2:] - boxes[:, :2]
    visible = spans.max(1) > max(shape) / 100
    for axis, length in enumerate(shape):
        first, last = boxes[:, axis], boxes[:, axis + 2]
        for near, far in ((first, last), (length - last, length - first)):
            strip = (far < MARGIN * length) & (areas > 0)
            seen, rest = strip & visible, ~strip & visible
            if seen.sum() < 2 or not rest.any():
                continue
            size, gap = spans[seen, axis].max(), near[rest].min() - far[seen].max()
            along = boxes[seen, 3 - axis].max() - boxes[seen, 1 - axis].min()
            apart = spans[rest].max() > 3 * size and gap > size / 2
            # On paper, holes and wires repeat exactly. A child's row of birds does not.
            alike = np.abs(boxes[seen, axis::2] - np.median(boxes[seen, axis::2], 0)) < size / 8
            repeats = alike.all(1).mean() > 0.6 or not marks.is_photo
            found |= strip & (apart and repeats and along > LEAST_STRIP * shape[1 - axis])
    return found.take(labels)


def _intruders(marks: Marks) -> Mask:
    """A sliver along a photo's edge; or a finger, a pencil or a table that comes in over it.

    Those have a plain outline, stay out of the middle, and were not made by the drawing's pens.
    """
    mask, shape = marks.mask, marks.mask.shape
    (labels, _, boxes), edge = marks.parts, masks.rim(masks.with_holes_filled(mask))
    count = partial(masks.count_in, labels)
    sliver = count(edge & ~masks.frame(shape, max(shape) // 25)) < 0.15 * count(edge)
    reaching = count(masks.frame(shape, max(shape) // 40)) > 0
    reaching &= count(~masks.frame(shape, round(0.3 * min(shape)))) == 0
    suspect = sliver | reaching & (count(edge) < 2.2 * (boxes[:, 2:] - boxes[:, :2]).sum(1))
    if not suspect.any() or not (drawn := ~suspect.take(labels) & mask).any():
        return np.zeros_like(mask)
    hues = (1 - marks.pixels) / marks.contrast.clip(0.01)
    own = np.stack([masks.mean_in(labels, mask, plane) for plane in hues], 1)
    pens = hues[:, drawn][:, :: drawn.sum() // 500 + 1]
    new_hue = (np.abs(own[..., None] - pens).max(1) < OTHER_PEN).mean(1) < 0.05
    widths = count(mask) / count(masks.rim(mask)).clip(1)
    too_wide = widths > 3 * widths[~suspect].max()
    return np.asarray((sliver | suspect & (new_hue | too_wide)).take(labels))


def _specks(marks: Marks) -> Mask:
    """Marks that are finer than the pen, or too far outside the drawing for their size."""
    labels, areas, boxes = marks.parts
    spans = boxes[:, 2:] - boxes[:, :2]
    if marks.is_photo and spans.min(1).max() < LEAST_BREADTH:
        return marks.mask
    weights = areas * masks.mean_in(labels, marks.mask, marks.contrast)
    main = weights >= weights.max() / 8
    size = (boxes[main, 2:].max(0) - boxes[main, :2].min(0)).max()
    pen = min(2 * areas[main].sum() / masks.rim(main.take(labels)).sum(), size / 80)
    large = main | (areas >= max(0.6 * pen**2, (size / 190) ** 2))
    substantial = large & (main | (spans.max(1) > size / 10))
    first, last = boxes[substantial, :2].min(0), boxes[substantial, 2:].max(0)
    gaps = np.maximum(boxes[:, :2] - last, first - boxes[:, 2:]).max(1)
    specks = ~large | (gaps >= (2 if marks.is_photo else 5) * np.sqrt(areas))
    return np.asarray(specks.take(labels) & marks.mask)

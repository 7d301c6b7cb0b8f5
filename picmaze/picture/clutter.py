"""Tell a drawing from the marks round it: toolbars, bindings, a pencil, dust."""

import numpy as np

from picmaze import masks
from picmaze.grid import Floats, Ints, Mask

LEAST_BREADTH = 8  # pixels: in a photo, less is dust or a scrap of ruling
MARGIN = 0.17  # of a side: toolbars, holes and bindings lie within this of the edge
LEAST_STRIP = 0.22  # of a side: the length of a row of them


def drawing_among(marks: Mask, contrast: Floats, is_photo: bool) -> Mask:
    labels = masks.numbered(marks)
    areas, boxes = masks.count_in(labels, marks), masks.boxes(labels)
    if not areas.any():
        return np.zeros_like(marks)
    keep = (areas > 0) & ~_in_strips(boxes, areas, marks.shape)
    if is_photo:
        keep &= ~_intruders(labels, keep, boxes)
    breadths = (boxes[:, 2:] - boxes[:, :2]).min(1)
    if breadths[keep].max(initial=0) < (LEAST_BREADTH if is_photo else 1):
        return np.zeros_like(marks)
    weights = areas * masks.mean_in(labels, marks, contrast)
    return (keep & ~_specks(labels, keep, weights, boxes, is_photo))[labels]


def _in_strips(boxes: Ints, areas: Ints, shape: tuple[int, ...]) -> Mask:
    """Rows of small marks along an edge, well apart from something much larger."""
    found = np.zeros(len(areas), bool)
    spans = boxes[:, 2:] - boxes[:, :2]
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
            dwarfed = spans[rest].max() > 3 * size
            if dwarfed and gap > size / 2 and along > LEAST_STRIP * shape[1 - axis]:
                found |= strip
    return found


def _intruders(labels: Ints, keep: Mask, boxes: Ints) -> Mask:
    """What lies at the edge of a photo, or reaches in over it, and is not the drawing itself."""
    shape, edge = labels.shape, masks.rim(labels > 0)
    outskirts = masks.frame(shape, max(1, max(shape) // 25))
    inland = masks.count_in(labels, edge & ~outskirts)
    remote = inland < 0.3 * masks.count_in(labels, edge)
    reaching = masks.count_in(labels, masks.frame(shape, max(1, max(shape) // 80))) > 0
    whole = inland[keep & ~remote].sum()
    # A drawing may run off the edge itself: then most of the lines do, or they cross the middle.
    middle = masks.count_in(labels, ~masks.frame(shape, max(1, round(0.3 * min(shape))))) > 0
    intruding: Mask = remote | reaching & ~middle & (inland[reaching].sum() < 0.6 * whole)
    return intruding


def _specks(labels: Ints, keep: Mask, weights: Floats, boxes: Ints, is_photo: bool) -> Mask:
    """Marks that are finer than the pen, or too far outside the drawing for their size."""
    areas, spans = masks.count_in(labels, labels > 0), (boxes[:, 2:] - boxes[:, :2]).max(1)
    main = keep & (weights >= weights[keep].max() / 8)
    size = (boxes[main, 2:].max(0) - boxes[main, :2].min(0)).max()
    pen = min(2 * areas[main].sum() / masks.rim(main[labels]).sum(), size / 80)
    large = main | (areas >= max(0.6 * pen**2, (size / 190) ** 2))
    substantial = keep & large & (main | (spans > size / 10))
    first, last = boxes[substantial, :2].min(0), boxes[substantial, 2:].max(0)
    gaps = np.maximum(boxes[:, :2] - last, first - boxes[:, 2:]).max(1)
    specks: Mask = ~large | (gaps >= (2 if is_photo else 5) * np.sqrt(areas))
    return specks

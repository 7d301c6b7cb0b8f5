"""Tell dust and stray marks from small marks that mean something, such as eyes."""

import numpy as np
from scipy import ndimage

from picmaze.grid import Mask
from picmaze.picture import regions

SMALLEST_DRAWING = 30  # pixels, in a photo


def without_specks(ink: Mask, page: Mask | None) -> Mask:
    """`page` is given for photos, where dirt is bigger and gathers at the edges."""
    if not ink.any():
        return ink
    labels = regions.numbered(ink)
    areas = regions.count_in(labels, ink)
    keep = areas > 0
    if page is not None:
        reach = max(ink.shape) // 28
        outskirts = regions.grown(~page, reach) | regions.frame(ink.shape, reach)
        inland = regions.count_in(labels, ~outskirts) > 0.3 * areas
        keep = inland
        if areas[keep].max(initial=0) < SMALLEST_DRAWING:
            return np.zeros_like(ink)
    largest = areas[keep].max()
    main = (keep & (areas >= largest / 8))[labels]
    rows, columns = regions.bounds(main)
    size = max(rows.stop - rows.start, columns.stop - columns.start)
    pen_width = min(2 * main.sum() / regions.rim(main).sum(), size / 80)
    keep &= areas >= min(largest, max(0.6 * pen_width**2, (size / 190) ** 2))
    # A small mark inside the drawing's bounds belongs to it. Outside, it must be near for its size.
    substantial = keep & (areas >= min(largest / 8, size * pen_width / 12))
    rows, columns = regions.bounds(substantial[labels])
    for label, (down, across) in enumerate(ndimage.find_objects(labels), 1):
        gaps = [
            max(a.start - b.stop, b.start - a.stop) for a, b in ((down, rows), (across, columns))
        ]
        keep[label] &= max(gaps) < (2 if page is not None else 5) * np.sqrt(areas[label])
    return keep[labels]

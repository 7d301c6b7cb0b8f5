"""Find and measure the connected regions of a mask (a boolean array of pixels).

`numbered` gives *labels*: an array like the mask, with each region's number from 1, and 0 for the
background. A measurement is an array with an entry for each number, 0 included, so
`measurement.take(labels)` paints it back onto the pixels:

    labels = numbered(mask)
    areas = count_in(labels, mask)
    large_regions = (areas > 100).take(labels)
"""

import numpy as np
from scipy import ndimage

from picmaze.imaging.masks.morphology import dilated, eroded
from picmaze.model.arrays import Floats, Ints, Mask


def numbered(mask: Mask) -> Ints:
    """Label the connected regions from 1. Pixels that touch only at a corner are connected."""
    labels: Ints = ndimage.label(mask, structure=np.ones((3, 3)))[0]
    return labels


def count_in(labels: Ints, where: Mask) -> Ints:
    """Return, for each region, how many of its pixels are in `where`. The background has 0."""
    counts = np.bincount(labels[where], minlength=labels.max() + 1)
    counts[0] = 0
    return counts


def mean_in(labels: Ints, where: Mask, values: Floats | Mask) -> Floats:
    """Return, for each region, the mean of `values` over those of its pixels that are in `where`.

    If `values` is a mask, that is the share of those pixels which it covers.
    """
    sums = np.bincount(labels[where], weights=values[where], minlength=labels.max() + 1)
    means: Floats = sums / count_in(labels, where).clip(min=1)
    return means


def largest_area(mask: Mask) -> int:
    """Return the number of pixels in the mask's largest region."""
    return int(count_in(numbered(mask), mask).max())


def boxes(labels: Ints) -> Ints:
    """Return a row of top, left, bottom and right for each region. The background's is zeros."""
    corners = [(0, 0, 0, 0)]
    for rows, columns in ndimage.find_objects(labels):
        corners.append((rows.start, columns.start, rows.stop, columns.stop))
    return np.array(corners)


def box_sizes(boxes: Ints) -> Ints:
    """Return a row of height and width for each row of top, left, bottom and right."""
    sizes: Ints = boxes[:, 2:] - boxes[:, :2]
    return sizes


def parts_touching(mask: Mask, seeds: Mask) -> Mask:
    """Keep only the regions of the mask that contain a pixel of `seeds`."""
    labels = numbered(mask)
    has_seed = count_in(labels, seeds) > 0
    return has_seed.take(labels)


def parts_of_at_least(mask: Mask, pixels: float) -> Mask:
    """Keep only the regions of the mask that have at least this many pixels."""
    labels = numbered(mask)
    is_large = count_in(labels, mask) >= max(1, pixels)
    return is_large.take(labels)


def with_holes_filled(mask: Mask) -> Mask:
    """Return the mask and all that it encloses."""
    background = np.pad(~mask, 1, constant_values=True)
    labels: Ints = ndimage.label(background)[0]
    outside = 1  # the label of the padding, which comes first
    filled: Mask = labels[1:-1, 1:-1] != outside
    return filled


def sealed(mask: Mask, gap: int) -> Mask:
    """Return the mask and all that it encloses, if gaps up to twice `gap` wide count as shut."""
    padding = gap + 1
    thickened = dilated(np.pad(mask, padding), gap)
    inside: Mask = eroded(with_holes_filled(thickened), gap)
    return inside[padding:-padding, padding:-padding]


def bounds(mask: Mask, pad: int = 0) -> tuple[slice, slice]:
    """Return the rows and columns of the mask's bounding box, with `pad` more on each side."""
    rows = np.flatnonzero(mask.any(axis=1))
    columns = np.flatnonzero(mask.any(axis=0))
    return (
        slice(max(0, rows[0] - pad), rows[-1] + 1 + pad),
        slice(max(0, columns[0] - pad), columns[-1] + 1 + pad),
    )


def span(mask: Mask) -> int:
    """Return the longer side of the mask's bounding box, in pixels."""
    return int(max(side.stop - side.start for side in bounds(mask)))

"""Euclidean distance transforms: how far each pixel is from a mask (a boolean array)."""

import numpy as np
from scipy import ndimage

from picmaze.model.arrays import Floats, Ints, Mask

#: Work on more pixels than this outgrows a processor's cache and slows, so it is done in strips.
CACHED_PIXELS = 250_000
#: The least height of a strip, in reaches. Strips overlap, so thinner ones would repeat much work.
THINNEST_STRIP = 4


def nearest(among: Mask) -> tuple[Ints, Ints]:
    """Return, for each pixel, the row and the column of the nearest pixel of `among`.

    So `values[nearest(among)]` spreads the values within `among` over the whole array.
    """
    rows, columns = ndimage.distance_transform_edt(
        ~among, return_distances=False, return_indices=True
    )
    return rows, columns


def distance(to: Mask, reach: int) -> Floats:
    """Return each pixel's distance from the mask `to`, capped at `reach` pixels.

    The time grows with the reach. For a short one, this is much quicker than scipy's transform.
    """
    rows, columns = to.shape
    strip_rows = max(THINNEST_STRIP * reach, CACHED_PIXELS // columns)
    if rows <= strip_rows + 2 * reach:
        return _capped_distance(to, reach)
    strips = []
    for top in range(0, rows, strip_rows):
        # Each strip is measured together with the rows above and below that are within reach.
        rows_above = min(top, reach)
        measured = _capped_distance(to[top - rows_above : top + strip_rows + reach], reach)
        strips.append(measured[rows_above : rows_above + strip_rows])
    return np.vstack(strips)


def _capped_distance(to: Mask, reach: int) -> Floats:
    """Do `distance` in one piece.

    A squared distance is the sum of a vertical and a horizontal square. So the least is found down
    the columns, and then down the columns of the transposed result.
    """
    squared = ~to * np.uint16(reach**2)  # 0 on the mask, and the cap elsewhere
    for _axis in range(2):
        before = squared.copy()
        for shift in range(1, reach):
            further = before + np.uint16(shift**2)
            np.minimum(squared[shift:], further[:-shift], out=squared[shift:])
            np.minimum(squared[:-shift], further[shift:], out=squared[:-shift])
        squared = np.ascontiguousarray(squared.T)
    lengths: Floats = np.sqrt(squared, dtype=np.float32)
    return lengths


def rounded(mask: Mask, radius: int) -> Mask:
    """Keep the parts of the mask that a disc of this radius can sweep out: an opening by a disc."""
    disc_centres = distance(~mask, radius + 1) > radius
    return distance(disc_centres, radius + 1) <= radius

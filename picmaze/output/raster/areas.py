"""Find the area that each pixel lies in, for all of a mesh's areas at once, by scanlines.

Where an edge crosses a row of pixels, the area's number steps by the difference between the edge's
two sides. So a running sum along the row gives every pixel's number:

    edges         |       |           |
    steps     0  +3   0  +4   0   0  -7   0
    sum       0   3   3   7   7   7   0   0
"""

import numpy as np

from picmaze.model.arrays import Floats, Ints
from picmaze.model.curves import Points, points_on


def area_numbers(curves: Points, sides: Ints, pieces: int, shape: tuple[int, ...]) -> Ints:
    """For each pixel, one more than its area's number; or 0 outside them all.

    `sides` has the area on the left of each curve and the one on its right, or -1. Each curve is
    taken as so many straight `pieces`.
    """
    height, width = shape
    points = points_on(curves, pieces)
    starts = points[:, :-1].ravel()
    ends = points[:, 1:].ravel()
    start_rows = _next_pixel(starts.imag, height).astype(np.int32)
    end_rows = _next_pixel(ends.imag, height).astype(np.int32)
    left, right = sides
    # Going down the page, a piece has its left side on the viewer's right.
    steps = np.repeat(left - right, pieces) * np.sign(end_rows - start_rows)

    # From here on there is one of each for every crossing of a piece and a row.
    counts = np.abs(end_rows - start_rows)
    piece = np.repeat(np.arange(len(starts)), counts)
    earlier_crossings = counts.cumsum() - counts
    # A piece's crossings take the rows in turn, from its topmost.
    row = (np.minimum(start_rows, end_rows) - earlier_crossings)[piece] + np.arange(len(piece))
    way = (ends - starts)[piece]
    x = starts.real[piece] + (row + 0.5 - starts.imag[piece]) * way.real / way.imag
    column = _next_pixel(x, width).astype(int)

    numbers = np.zeros((height, width + 1), np.int32)  # a spare column, for steps past the right
    np.add.at(numbers.ravel(), row * (width + 1) + column, steps[piece].astype(np.int32))
    numbers.cumsum(axis=1, out=numbers)
    return np.ascontiguousarray(numbers[:, :-1])


def _next_pixel(places: Floats, count: int) -> Floats:
    """The first pixel whose middle is not before each place, along an axis of so many."""
    return np.asarray(np.ceil(places - 0.5).clip(0, count))

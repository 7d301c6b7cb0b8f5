"""Work out areas of a ready picture on pixels: fill outlines, and trace the result back.

Outlines are in a picture's units, as in `shapes`.
"""

import numpy as np

from picmaze.imaging import masks
from picmaze.imaging.contours import coverage
from picmaze.imaging.tracing import PIXEL_MIDDLE, contours
from picmaze.model.arrays import Floats, Ints
from picmaze.model.curves import Points

#: Enough for a line to be three pixels wide, so that colours can meet beneath it.
PIXELS_PER_UNIT = 1.7
#: Units of blank all round, so that every traced outline is closed.
BORDER = 2


class PixelGrid:
    """The pixels that cover some outlines. Its arrays are (rows, columns)."""

    def __init__(self, outlines: list[Points]) -> None:
        points = np.concatenate(outlines)
        self._corner = complex(points.real.min() - BORDER, points.imag.min() - BORDER)
        self._width = int((np.ptp(points.real) + 2 * BORDER) * PIXELS_PER_UNIT)
        self._height = int((np.ptp(points.imag) + 2 * BORDER) * PIXELS_PER_UNIT)

    def filled(self, outlines: list[Points]) -> Floats:
        """Return how much of each pixel the outlines cover, from 0 to 1."""
        placed = [(outline - self._corner) * PIXELS_PER_UNIT for outline in outlines]
        return np.asarray(coverage(placed, self._width, self._height) / 255)

    def traced(self, values: Floats, level: float = 0.5) -> list[Points]:
        """Return the closed, clockwise outlines of where the values are above the level."""
        is_above = values > level
        if not is_above.any():
            return []
        rows, columns = masks.bounds(is_above, pad=1)
        offset = complex(columns.start, rows.start)
        lines = contours(values[rows, columns], level)
        return [(line + offset) / PIXELS_PER_UNIT + self._corner for line in lines]

    def edge_points(self, covered: Floats) -> Points:
        """Return points all along the edge of what was `filled`, in no order.

        There is one between each two neighbouring pixels of which just one is mostly covered. This
        is several times quicker than tracing.
        """
        is_covered = covered > 0.5
        found = []
        for down, across in (1, 0), (0, 1):
            is_next_covered = np.roll(is_covered, (-down, -across), axis=(0, 1))
            rows, columns = np.nonzero(is_covered != is_next_covered)
            here = covered[rows, columns]
            # How far towards the next pixel the coverage passes a half, by linear interpolation.
            share = (0.5 - here) / (covered[rows + down, columns + across] - here)
            found.append(self.points_at(rows + share * down, columns + share * across))
        return np.concatenate(found)

    def pixel_at(self, point: complex) -> tuple[int, int]:
        """Return the row and the column in which a point lies."""
        placed = (point - self._corner) * PIXELS_PER_UNIT
        return int(placed.imag), int(placed.real)

    def points_at(self, rows: Ints | Floats, columns: Ints | Floats) -> Points:
        """Return the middles of these pixels."""
        return np.asarray((columns + 1j * rows + PIXEL_MIDDLE) / PIXELS_PER_UNIT + self._corner)

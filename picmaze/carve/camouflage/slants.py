"""Keep track of the way that the passages run in each part of a maze, as the eye sees it.

A decoy cannot cross the route, so left to chance it fits best alongside. Then a roof is doubled by
staircases and a wall by corridors, and the whole picture shows as a bundle of lines. So each decoy
is laid *across* whatever runs near it, and the two cancel.

A line has no front or back, so its *slant* is a complex number with twice its angle. Lines at right
angles then have opposite slants, which add up to nothing:

    level  1        upright  -1        falling  1j        rising  -1j
"""

import numpy as np

from picmaze.model.arrays import Floats, Ints, Shape
from picmaze.model.curves import Points

#: Cells. The standard deviation of the blur with which slants are seen together.
BLUR = 2.5
#: Cells. The blur is cut off at this distance.
REACH = 5


def slants_along(path: Ints) -> Points:
    """Return the slant at each cell of a path. `path` is (..., 2, cells): rows, then columns."""
    down, across = np.moveaxis(np.gradient(path, axis=-1), -2, 0)
    return np.asarray(np.exp(2j * np.arctan2(down, across)))


class Slants:
    """For each cell, the blurred sum of the slants of the passages that have been added."""

    def __init__(self, shape: Shape) -> None:
        rows, columns = shape
        # The grid is padded, so that the blur needs no special case at its edge.
        self._width = columns + 2 * REACH
        self._sums = np.zeros((rows + 2 * REACH) * self._width, complex)
        down, across = np.mgrid[-REACH : REACH + 1, -REACH : REACH + 1].reshape(2, -1)
        gaussian = np.exp((down**2 + across**2) / (-2 * BLUR**2))
        self._weights = gaussian / gaussian[down == 0].sum()  # so a long line gives 1 on itself
        self._offsets = down * self._width + across

    def add(self, path: Ints) -> None:
        """Add a passage: two rows, with the row and the column of each of its cells."""
        cells = self._numbers(path)[:, None] + self._offsets
        amounts = slants_along(path)[:, None] * self._weights
        np.add.at(self._sums, cells.ravel(), amounts.ravel())

    def agreement(self, paths: Ints) -> Floats:
        """Return how each path would lie among the others: about 1 along, and -1 across."""
        nearby = self._sums[self._numbers(paths)]
        return np.asarray((nearby * slants_along(paths).conj()).real.mean(axis=-1))

    def _numbers(self, paths: Ints) -> Ints:
        rows, columns = np.moveaxis(paths + REACH, -2, 0)
        return np.asarray(rows * self._width + columns)

"""Keep track of the way that the passages run in each part of a maze, as the eye sees it.

A decoy cannot cross the route, so left to chance it fits best alongside. Then a roof is doubled by
staircases and a wall by corridors, and the whole picture shows as a bundle of lines. So each decoy
is laid *across* whatever runs near it, and the two cancel.

A line has no front or back, so its *slant* is a complex number with twice its angle. Lines at right
angles then have opposite slants, which add up to nothing:

    level  1        upright  -1        falling  1j        rising  -1j
"""

import numpy as np
from scipy.ndimage import correlate1d

from picmaze.model.arrays import Floats, Ints, Shape
from picmaze.model.curves import Points

#: Cells. The standard deviation of the blur with which slants are seen together.
BLUR = 2.5
#: Cells. The blur is cut off at this distance.
REACH = 5
_GAUSSIAN = np.exp(np.arange(-REACH, REACH + 1) ** 2 / (-2 * BLUR**2))
#: The blur's weights along one axis. Used along both, they make a long line give 1 on itself.
BELL = _GAUSSIAN / np.sqrt(_GAUSSIAN.sum())


def slants_along(path: Ints) -> Points:
    """Return the slant at each cell of a path. `path` is (..., 2, cells): rows, then columns."""
    points = path[..., 1, :] + 1j * path[..., 0, :]
    with_ends_doubled = np.concatenate([points[..., :1], points, points[..., -1:]], axis=-1)
    heading = with_ends_doubled[..., 2:] - with_ends_doubled[..., :-2]
    return np.asarray(np.exp(2j * np.angle(heading)))


class Slants:
    """For each cell, the blurred sum of the slants of the passages that have been added."""

    def __init__(self, shape: Shape) -> None:
        # The grid is padded, so that the blur needs no special case at its edge.
        self._sums = np.zeros(np.add(shape, 2 * REACH), np.complex64)

    def add(self, path: Ints) -> None:
        """Add a passage: two rows, with the row and the column of each of its cells."""
        top, left = corner = path.min(axis=1)
        height, width = np.ptp(path, axis=1) + 1 + 2 * REACH
        patch = np.zeros((height, width), np.complex64)
        patch[*(path - corner[:, None] + REACH)] = slants_along(path)
        for axis in (0, 1):
            patch = correlate1d(patch, BELL, axis, mode="constant")
        self._sums[top : top + height, left : left + width] += patch

    def agreement(self, paths: Ints) -> Floats:
        """Return how each path would lie among the others: about 1 along, and -1 across."""
        nearby = self._sums[paths[..., 0, :] + REACH, paths[..., 1, :] + REACH]
        return np.asarray((nearby * slants_along(paths).conj()).real.mean(axis=-1))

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
    return np.asarray(np.exp(2j * np.angle(heading)), np.complex64)


class Slants:
    """For each cell, the blurred sum of the slants of the route and of the decoys laid so far.

    The grid must have a margin of `REACH` cells with no passages, so that the blur needs no special
    case at its edge. Decoys are given by their cells' numbers, and their `slants_along`.
    """

    def __init__(self, shape: Shape, route: Ints) -> None:
        """`route` has two rows, with the row and the column of each of its cells."""
        sums = np.zeros(shape, np.complex64)
        sums[*route] = slants_along(route)
        for axis in (0, 1):
            sums = correlate1d(sums, BELL, axis, mode="constant")
        self._sums = sums.ravel()
        # A decoy is so short that it is quicker to stamp the blur round each of its cells.
        steps = np.arange(-REACH, REACH + 1)
        self._stamp_offsets = np.add.outer(steps * shape[1], steps).ravel()
        self._stamp = np.outer(BELL, BELL).astype(np.complex64).ravel()

    def add(self, cells: Ints, slants: Points) -> None:
        """Add one decoy."""
        stamped_cells = np.add.outer(cells, self._stamp_offsets)
        np.add.at(self._sums, stamped_cells.ravel(), np.outer(slants, self._stamp).ravel())

    def agreement(self, cells: Ints, slants: Points) -> Floats:
        """Return how each row's decoy would lie among the others: about 1 along, and -1 across."""
        return np.asarray(np.vecdot(slants, self._sums.take(cells)).real / cells.shape[1])

"""Thin out the points of lines. scikit-image's function for that is very slow to import."""

import numpy as np

from picmaze.model.curves import Points

#: Each pass of `simplified` may halve a line's points.
SIMPLIFYING_PASSES = 7


def simplified(lines: list[Points], tolerance: float) -> list[Points]:
    """Return the lines without the points that add nothing to their shape. Their ends stay.

    Each pass looks at every second point, and drops it if it is near enough to the chord between
    its neighbours. All the lines are done in one array, as that is much quicker.
    """
    if not lines:
        return []
    points = np.concatenate(lines)
    owners = np.repeat(np.arange(len(lines)), [len(line) for line in lines])
    for number in range(SIMPLIFYING_PASSES):
        # Odd and even points take turns, so that two neighbours are never dropped at once.
        tried = np.arange(1 + number % 2, len(points) - 1, 2)
        chords = points[tried + 1] - points[tried - 1]
        # Twice a triangle's area is its base, the chord, times the point's distance from that.
        twice_triangles = np.abs(((points[tried] - points[tried - 1]) * chords.conj()).imag)
        is_near = twice_triangles < tolerance * np.abs(chords)
        # The end of a line has a neighbour in another line.
        is_midway = owners[tried - 1] == owners[tried + 1]
        dropped = tried[is_near & is_midway]
        points = np.delete(points, dropped)
        owners = np.delete(owners, dropped)
    return np.split(points, np.flatnonzero(np.diff(owners)) + 1)

"""Thin out the points of lines. scikit-image's function for that is very slow to import."""

import numpy as np

from picmaze.model.arrays import mask_of
from picmaze.model.bundles import Bundle
from picmaze.model.curves import Points, cross

#: Each pass of `simplified` may halve a line's points.
SIMPLIFYING_PASSES = 7


def simplified(lines: list[Points], tolerance: float) -> list[Points]:
    """Return the lines without the points that add nothing to their shape. Their ends stay."""
    return simplified_bundle(Bundle.of(lines), tolerance).lines()


def simplified_bundle(bundle: Bundle, tolerance: float) -> Bundle:
    """Do the same for lines that are in one array.

    Each pass looks at every second point, and drops it if it is near enough to the chord between
    its neighbours.
    """
    points = bundle.points
    is_last = mask_of(bundle.ends - 1, points.shape)
    for number in range(SIMPLIFYING_PASSES):
        # Odd and even points take turns, so that two neighbours are never dropped at once.
        first = number % 2
        before = slice(first, -2, 2)
        tried = slice(first + 1, -1, 2)
        after = slice(first + 2, None, 2)
        chords = points[after] - points[before]
        # Twice a triangle's area is its base, the chord, times the point's distance from that.
        twice_triangles = np.abs(cross(chords, points[tried] - points[before]))
        is_far = twice_triangles >= tolerance * np.abs(chords)
        is_kept = np.ones(len(points), bool)
        # The point after the last of one line is the first of the next.
        is_kept[tried] = is_far | is_last[tried] | is_last[before]
        points = points[is_kept]
        is_last = is_last[is_kept]
    return Bundle(points, np.flatnonzero(is_last) + 1)

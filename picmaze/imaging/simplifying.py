"""Thin out the points of lines. scikit-image's function for that is very slow to import."""

from itertools import pairwise

import numpy as np

from picmaze.model.curves import Points, cross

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
    is_last = np.zeros(len(points), bool)
    is_last[np.cumsum([len(line) for line in lines]) - 1] = True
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
    ends = (np.flatnonzero(is_last) + 1).tolist()
    return [points[start:end] for start, end in pairwise([0, *ends])]

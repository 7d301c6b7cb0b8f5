"""Draw the walls between cells onto *guides*: the lines where walls between lanes should be.

----.   .----          ------+------        Midway between cells, a wall dips at a junction and
     `.'        ->           |              wanders in a wedge, and looks like a crack. On its
      |                      |              guide it is straight, and its corners are square.
"""

import numpy as np
from scipy.spatial import KDTree

from picmaze.imaging.tracing import evenly
from picmaze.model.arrays import Mask
from picmaze.model.curves import SAME_POINT, Points, pairs

#: Lanes. From one point of a guide to the next.
STEP = 0.04
#: Lanes. A point is drawn onto a guide from this far, and onto one of its corners from this far.
REACH = 0.33
CORNER_REACH = 0.42
#: Lanes. Squaring its corners makes a wall at most this much longer.
MOST_LENGTHENING = 0.5
#: A guide has a corner where it turns by more than this many radians, within so many points.
SHARP_TURN = 0.7
TURN_REACH = 4


class Guides:
    def __init__(self, lines: list[Points]) -> None:
        lines = [evenly(line, STEP) for line in lines]
        self._points = np.concatenate([np.empty(0, complex), *lines])
        self._corners = np.concatenate([np.empty(0, complex), *map(_corners_of, lines)])
        self._near_points = KDTree(pairs(self._points))
        self._near_corners = KDTree(pairs(self._corners))

    def drawn_on(self, points: Points) -> tuple[Points, Mask]:
        """Return the points, each on any guide that is near it; and which of them had one."""
        points = points.copy()
        is_guided = np.zeros(len(points), bool)
        searches = (
            (self._points, self._near_points.query(pairs(points), distance_upper_bound=REACH)),
            (
                self._corners,
                self._near_corners.query(pairs(points), distance_upper_bound=CORNER_REACH),
            ),
        )
        for targets, (away, nearest) in searches:
            is_near = np.isfinite(away)
            points[is_near] = targets[nearest[is_near]]
            is_guided |= is_near
        return points, is_guided


def straightened(wall: Points, on_guides: Points, is_guided: Mask) -> Points:
    """Return a wall as it is drawn: on the guides where it is near them, and straight elsewhere.

    `on_guides` and `is_guided` are what `Guides.drawn_on` gives for its points.
    """
    is_kept = is_guided.copy()
    is_kept[[0, -1]] = True
    line = on_guides[is_kept]
    # Midway between two guides, it would zigzag from one to the other.
    if _length_of(line) > _length_of(wall) + MOST_LENGTHENING:
        return line[[0, -1]]
    return line


def _length_of(line: Points) -> float:
    return float(np.abs(np.diff(line)).sum())


def _corners_of(line: Points) -> Points:
    """Return a line's sharp corners, and its ends unless it is closed."""
    is_closed = abs(line[0] - line[-1]) < SAME_POINT
    places = np.arange(len(line))

    def shifted(values: np.ndarray, steps: int) -> np.ndarray:
        return np.take(values, places + steps, mode="wrap" if is_closed else "clip")

    behind = line - shifted(line, -TURN_REACH)
    ahead = shifted(line, TURN_REACH) - line
    turns = np.abs(np.angle(ahead * behind.conj()))
    is_corner = (turns > SHARP_TURN) & (turns >= shifted(turns, -1)) & (turns > shifted(turns, 1))
    return line[is_corner] if is_closed else np.append(line[is_corner], line[[0, -1]])

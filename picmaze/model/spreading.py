"""Choose some of many points, so that those chosen are spread well apart."""

from collections.abc import Iterable

import numpy as np

from picmaze.model.arrays import Ints
from picmaze.model.curves import Points


def farthest_points(
    points: Points, count: int, taken: Iterable[complex] = (), apart: float = 0
) -> Ints:
    """Return the indices of up to `count` points, by farthest point sampling.

    Each in turn is the one that is farthest from all those before it, and from the places that are
    `taken`. With none taken, it begins with the first point. It stops early when no point is more
    than `apart` from them.
    """
    away = np.full(len(points), np.inf)
    for place in taken:
        away = np.minimum(away, np.abs(points - place))
    chosen: list[int] = []
    while len(chosen) < count and away.max(initial=0) > apart:
        chosen.append(int(away.argmax()))
        away = np.minimum(away, np.abs(points - points[chosen[-1]]))
    return np.array(chosen, int)

"""Check the lists of numbers in a saved maze, and turn them into arrays."""

import numpy as np

from picmaze.model.arrays import Ints
from picmaze.model.curves import Points
from picmaze.options.maze import MAX_SIDE

#: Cells. No point is further than this from the origin. A photo may reach far past its maze.
FURTHEST = 10.0 * MAX_SIDE


def numbers_among(given: list[int], allowed: Ints, fault: str) -> Ints:
    """Return a list of whole numbers that are all `allowed`, or raise `ValueError(fault)`."""
    numbers = np.array(given) if given else np.array(given, int)  # numpy takes [] for floats
    if not _are_whole(numbers) or not np.isin(numbers, allowed).all():
        raise ValueError(fault)
    return numbers


def points_from(given: list[int], shape: tuple[int, ...]) -> Points:
    """Return an array of points, from x, y, x, y and so on in hundredths of a cell."""
    numbers = np.array(given)
    if not _are_whole(numbers) or np.abs(numbers).max() > 100 * FURTHEST:
        raise ValueError("a point is out of place")
    points = (numbers / 100).view(complex)
    return np.asarray(points.reshape(shape))


def _are_whole(numbers: np.ndarray) -> bool:
    """Return whether they came from a flat list, of whole numbers only."""
    return numbers.dtype.kind == "i" and numbers.ndim == 1

"""Names for the kinds of numpy array that picmaze passes about, and three small helpers."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

#: Rows and columns.
Shape = tuple[int, int]
#: Left, top, right and bottom.
Box = tuple[float, float, float, float]
Mask = NDArray[np.bool_]
Bytes = NDArray[np.uint8]
Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]


def mask_of(cells: Ints, shape: tuple[int, ...]) -> Mask:
    """Return a mask of this shape that is true at just these flat indices."""
    mask = np.zeros(shape, bool)
    mask.ravel()[cells] = True
    return mask


def rows_and_columns(mask: Mask) -> tuple[Ints, Ints]:
    """Return what `np.nonzero` does for a 2D mask, but several times as fast."""
    return np.divmod(np.flatnonzero(mask), mask.shape[1])


def take_or(values: np.ndarray, indices: Ints, missing: float) -> np.ndarray:
    """Return the values at these flat indices, and `missing` wherever an index is -1.

    A mesh uses -1 for "no cell" and "no edge", as on the far side of its outer wall.
    """
    with_missing_last = np.append(values, np.array(missing, values.dtype))
    return np.asarray(with_missing_last[indices])

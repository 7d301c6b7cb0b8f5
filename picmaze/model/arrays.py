"""Names for the kinds of array."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Shape = tuple[int, int]
Box = tuple[float, float, float, float]
Mask = NDArray[np.bool_]
Bytes = NDArray[np.uint8]
Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]


def mask_of(cells: Ints, shape: tuple[int, ...]) -> Mask:
    mask = np.zeros(shape, bool)
    mask.ravel()[cells] = True
    return mask


def rows_and_columns(mask: Mask) -> tuple[Ints, Ints]:
    """As `np.nonzero` gives them, but several times as fast."""
    return np.divmod(np.flatnonzero(mask), mask.shape[1])

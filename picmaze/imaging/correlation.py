"""Slide a window over a map, and sum what lies under it at every place at once.

That is a cross-correlation, which is done by FFT. scipy.signal has one too, but takes longer to
import than a scene takes to make.
"""

import numpy as np

from picmaze.model.arrays import Floats


class SlidingSums:
    """A map over which many windows are to be slid, so its spectrum is kept."""

    def __init__(self, values: Floats) -> None:
        self._shape = values.shape
        self._spectrum = np.fft.rfft2(values)

    def under(self, window: np.ndarray) -> Floats:
        """Return the map's sum, weighted by the window, for each place of its top left corner."""
        sums = np.fft.irfft2(self._spectrum * np.fft.rfft2(window, self._shape).conj(), self._shape)
        # At the other places, the window would wrap round the map's edge.
        last_top, last_left = np.subtract(self._shape, window.shape)
        return sums[: last_top + 1, : last_left + 1]

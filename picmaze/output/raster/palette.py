"""Up to 256 colours, handed out as a picture needs them."""

import numpy as np

from picmaze.colors import rgb
from picmaze.model.arrays import Bytes, Ints

OPAQUE = 20  # the weight of paint that covers wholly
MOST = 255  # GIF needs one more index, for "unchanged"


class Palette:
    """Once it is full, a new colour gets the nearest one that it has."""

    def __init__(self) -> None:
        self.colors = np.zeros((MOST + 1, 3), np.uint8)
        self.count = 0
        self._indices: dict[bytes, int] = {}
        self._blends = np.full(256 * 256 * (OPAQUE + 1), -1, np.int16)

    def index(self, color: str) -> int:
        return self._index(np.array(rgb(color), np.uint8))

    def _index(self, color: Bytes) -> int:
        if (key := color.tobytes()) not in self._indices:
            if self.count < MOST:
                self.colors[self.count] = color
                self._indices[key] = self.count
                self.count += 1
            else:
                errors = (self.colors[:MOST] - color.astype(int)) ** 2
                self._indices[key] = int(errors.sum(1).argmin())
        return self._indices[key]

    def blend(self, under: Bytes, paint: Ints | int, weight: Bytes) -> Bytes:
        """The index of each pixel once it has been painted over, with a weight up to `OPAQUE`."""
        keys = (weight.astype(np.intp) * 256 + paint) * 256 + under
        blended = self._blends[keys]
        if blended.min(initial=0) < 0:
            for key in np.unique(keys[blended < 0]).tolist():
                old, new = self.colors[[key & 255, key >> 8 & 255]].astype(float)
                color = old + (new - old) * (key >> 16) / OPAQUE
                self._blends[key] = self._index(color.round().astype(np.uint8))
            blended = self._blends[keys]
        return blended.astype(np.uint8)

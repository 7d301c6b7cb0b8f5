"""Frames in YUV 4:2:0, as video encoders want them.

Y is a pixel's brightness. U and V are its colour, and have one value for each two by two pixels.
The three planes lie one after another in one array:

    +-----------+
    |           |
    |     Y     |    height rows
    |           |
    +-----------+
    |     U     |    a quarter as many
    |     V     |    and again
    +-----------+

A `Reel` paints a film as indices into a palette. A `Change` is the rectangle of those in which a
frame differs from the one before.
"""

import numpy as np
from PIL import Image

from picmaze.model.arrays import Bytes
from picmaze.output.video.frames import Change, Reel

#: From red, green and blue of 0 to 1, by the standard BT.601.
TO_YUV = np.array([[65.481, 128.553, 24.966], [-37.797, -74.203, 112], [112, -93.786, -18.214]])
YUV_OF_BLACK = np.array([[16], [128], [128]])
#: For each plane, the pixels along a side of one of its values.
SUBSAMPLING = 1, 2, 2


def _even(number: int) -> int:
    return number + number % 2


class YuvFrame:
    """A reel's present frame. Converting just what changed takes a fraction of the time."""

    def __init__(self, reel: Reel) -> None:
        self._reel = reel
        #: An odd side gets one more row or column, which repeats the last.
        self.width, self.height = map(_even, reel.size)
        self._indices = np.zeros((self.height, self.width), np.uint8)
        self._whole = np.empty((self.height * 3 // 2, self.width), np.uint8)
        u, v = self._whole[self.height :].reshape(2, self.height // 2, self.width // 2)
        self._planes = self._whole[: self.height], u, v

    def after(self, change: Change) -> Bytes:
        """Apply a change, whose left and top must be even, and return the whole frame.

        The array is its own, so the next change will alter it.
        """
        top = change.top
        left = change.left
        rows, columns = change.pixels.shape
        self._indices[top : top + rows, left : left + columns] = change.pixels
        self._repeat_odd_edges()

        box = self._indices[top : top + _even(rows), left : left + _even(columns)]
        indices = Image.fromarray(np.ascontiguousarray(box))
        # (3, 256): the Y, the U and the V of each index of the palette.
        tables = TO_YUV @ self._reel.painter.palette.colors.T / 255 + YUV_OF_BLACK
        for plane, table, scale in zip(self._planes, tables.tolist(), SUBSAMPLING, strict=True):
            values = np.asarray(indices.point(table).reduce(scale))
            from_the_corner = plane[top // scale :, left // scale :]
            from_the_corner[: values.shape[0], : values.shape[1]] = values
        return self._whole

    def _repeat_odd_edges(self) -> None:
        width, height = self._reel.size
        if height < self.height:
            self._indices[-1] = self._indices[-2]
        if width < self.width:
            self._indices[:, -1] = self._indices[:, -2]

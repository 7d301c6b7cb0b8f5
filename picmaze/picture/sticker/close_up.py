"""The part of a picture that its subject fills, at the size of the sticker."""

from math import sqrt
from typing import NamedTuple

import numpy as np
from PIL import Image

from picmaze.imaging import masks
from picmaze.model.arrays import Floats, Mask

#: The room that is left round the subject for its soft edge, as a share of its longer side.
MARGIN = 0.015
#: However long and thin the subject is, it is at most this many times the `size` that was asked.
LONGEST = 1.7


class CloseUp(NamedTuple):
    """It is measured on the subject's mask, and serves for a larger copy of the picture too."""

    #: The rows and columns of the mask that it shows.
    part: tuple[slice, slice]
    #: The whole mask's rows and columns.
    whole: tuple[int, ...]
    #: Its own width and height, in pixels.
    size: tuple[int, int]

    @classmethod
    def of(cls, mask: Mask, size: int) -> "CloseUp":
        """Frame the mask, with as many pixels as a square of this size has."""
        part = masks.bounds(mask, pad=1 + round(MARGIN * masks.span(mask)))
        rows, columns = mask[part].shape
        longer = max(rows, columns)
        # Its longer side, over the side of a square of the same area.
        stretch = min(longer / sqrt(rows * columns), LONGEST)
        return cls(part, mask.shape, masks.shape_at((columns, rows), round(stretch * size)))

    def enlargement_of(self, picture: Image.Image) -> float:
        """Return how many times this copy of the picture would be enlarged."""
        left, _, right, _ = self._box_in(picture)
        return self.size[0] / (right - left)

    def pixels_of(self, picture: Image.Image) -> Floats:
        """Return its part of an RGB picture, as (3, rows, columns) from 0 to 1."""
        box = self._box_in(picture)
        return masks.planes(picture.resize(self.size, Image.Resampling.BICUBIC, box))

    def values_of(self, values: Floats | Mask) -> Floats:
        """Return its part of a plane, or a stack of them, that has the shape of the mask."""
        return masks.resized(values[..., *self.part], self.size[::-1])

    def _box_in(self, picture: Image.Image) -> tuple[float, float, float, float]:
        """Return its left, top, right and bottom, in the pixels of this copy of the picture."""
        rows, columns = self.whole
        top, bottom, _ = self.part[0].indices(rows)
        left, right, _ = self.part[1].indices(columns)
        shares = np.array([left / columns, top / rows, right / columns, bottom / rows])
        return tuple((shares * np.tile(picture.size, 2)).tolist())

"""The ground: the part of a maze's area that its roads may use.

Points are x + yj, and a length of 1 is the distance between neighbouring roads.
"""

from dataclasses import dataclass
from functools import cached_property
from math import ceil

import numpy as np
from PIL import Image, ImageDraw
from scipy import ndimage

from picmaze.imaging import masks
from picmaze.model.arrays import Floats, Mask
from picmaze.model.curves import Points, pairs

#: The ground is kept as a mask, with this many samples between neighbouring roads.
SAMPLES = 8
#: For evening the roads out, one sample in this many along each side is enough.
SPARSE = 3


@dataclass(frozen=True, eq=False)
class Ground:
    mask: Mask

    @classmethod
    def whole(cls, size: complex) -> "Ground":
        """A rectangle of this width + height * j."""
        return cls(np.ones((ceil(SAMPLES * size.imag), ceil(SAMPLES * size.real)), bool))

    def without(self, polygon: Points) -> "Ground":
        image = Image.fromarray(self.mask)
        corners = pairs(SAMPLES * polygon) - 0.5
        ImageDraw.Draw(image).polygon(corners.ravel().tolist(), 0)
        return Ground(np.array(image))

    def within(self, form: Mask, corner: complex, area: complex) -> "Ground":
        """Just the part that a shape covers, when it is stretched to this corner and size."""
        left, top = (round(SAMPLES * side) for side in (corner.real, corner.imag))
        width, height = (max(1, round(SAMPLES * side)) for side in (area.real, area.imag))
        covered = Image.new("1", self.mask.shape[::-1])
        covered.paste(Image.fromarray(masks.resized(form, (height, width)) > 0.5), (left, top))
        return Ground(self.mask & np.asarray(covered))

    @cached_property
    def _depth(self) -> Floats:
        """For each sample, how far it is inside the ground's edge; below 0 if it is outside."""
        padded = np.pad(self.mask, 1)
        signed = ndimage.distance_transform_edt(padded) - ndimage.distance_transform_edt(~padded)
        # Those distances reach the middle of a sample, and the edge is half a sample nearer.
        return np.asarray((signed[1:-1, 1:-1] - np.where(self.mask, 0.5, -0.5)) / SAMPLES)

    @cached_property
    def _slope(self) -> Points:
        down, across = np.gradient(ndimage.gaussian_filter(self._depth, 1) * SAMPLES)
        return np.asarray(across + 1j * down)

    def depth_at(self, points: Points) -> Floats:
        """How far each point is inside the ground's edge."""
        return _interpolated(self._depth, points)

    def inwards_at(self, points: Points) -> Points:
        """The direction away from the nearest edge."""
        return _interpolated(self._slope, points)

    @cached_property
    def spots(self) -> Points:
        """Points that are spread evenly all over it."""
        first = SPARSE // 2
        rows, columns = np.nonzero(self.mask[first::SPARSE, first::SPARSE])
        return np.asarray((SPARSE * (columns + 1j * rows) + (first + 0.5) * (1 + 1j)) / SAMPLES)


def _interpolated(values: np.ndarray, points: Points) -> np.ndarray:
    """Return the value at each point, from an array whose values are at its samples' middles."""
    places = [SAMPLES * points.imag - 0.5, SAMPLES * points.real - 0.5]
    return np.asarray(ndimage.map_coordinates(values, places, order=1, mode="nearest"))

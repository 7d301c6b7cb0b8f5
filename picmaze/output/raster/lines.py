"""Rasterise many thick curves at once, by stamping a disc at short steps along each.

     .-.-.-.-.-.
    ( ( ( ( ( ( )      Each pixel keeps the most paint that any one disc gave it.
     `-`-`-`-`-'

A disc's smoothed edge depends on where in its pixel its centre lies, so there is a stamp for each
of a few such places.
"""

from collections.abc import Iterator
from math import ceil

import numpy as np

from picmaze.model.arrays import Bytes, Floats, Ints
from picmaze.model.curves import Points, points_on
from picmaze.output.raster.palette import OPAQUE
from picmaze.output.raster.stamps import SAMPLES

#: Curves are stamped in batches of about this many pixels, which bounds the memory.
PIXELS_AT_ONCE = 1_600_000
#: Discs are this many times the root of their radius apart, in pixels. The scallops between them
#: are then 0.08 of a pixel deep, which cannot be seen.
SPACING = 0.8
#: Curves are stamped in groups, with as many discs on each as the group's longest needs. The first
#: group has those up to this many times the length that nine in ten are within. Each further group
#: has those up to this many times as long again, so that a few long curves do not slow the rest.
LONGEST_OVER_USUAL = 3


def line_weights(curves: Points, width: float, opacity: float, shape: tuple[int, ...]) -> Bytes:
    """The weight of paint on each pixel. Lengths are pixels."""
    brush = _Brush(width / 2, opacity, shape)
    canvas = np.zeros(brush.canvas_shape, np.uint8)
    for _, places, weights in brush.along(curves):
        np.maximum.at(canvas.ravel(), places.ravel(), weights.ravel())
    return brush.cropped(canvas)


def line_numbers(curves: Points, width: float, opacity: float, shape: tuple[int, ...]) -> Ints:
    """For each pixel that has any paint, the last of the curves that gave it some."""
    brush = _Brush(width / 2, opacity, shape)
    canvas = np.zeros(brush.canvas_shape, np.int32)
    for numbers, places, weights in brush.along(curves):
        where_painted = np.where(weights > 0, numbers.astype(np.int32)[:, None, None], 0)
        np.maximum.at(canvas.ravel(), places.ravel(), where_painted.ravel())
    return brush.cropped(canvas)


class _Brush:
    """A disc's stamps, for a canvas with a border round the picture.

    A disc that is far outside the picture is moved to the middle of that border, so no stamp ever
    needs to be clipped.
    """

    def __init__(self, radius: float, opacity: float, shape: tuple[int, ...]) -> None:
        self._radius = radius
        self._height, self._width = shape
        #: In pixels, from the one that has the disc's centre.
        self._reach = reach = ceil(radius + 0.5)
        self._border = 2 * reach
        self.canvas_shape = self._height + 2 * self._border, self._width + 2 * self._border

        down, across = np.mgrid[-reach : reach + 1, -reach : reach + 1].reshape(2, -1)
        centres = (np.arange(SAMPLES) + 0.5) / SAMPLES  # within a pixel, along either axis
        # By the centre's y, its x, and the offset: from the disc's centre to a pixel's middle.
        distances = np.hypot(down + 0.5 - centres[:, None, None], across + 0.5 - centres[:, None])
        # The paint fades from full to none across the one pixel that the disc's edge runs through.
        covered = (radius + 0.5 - distances).clip(0, 1)
        weights = np.round(covered * SAMPLES) * OPAQUE // SAMPLES
        is_ever_painted = weights.any(axis=(0, 1))
        #: By the centre's y and x within its pixel, the weight at each of the offsets.
        self._stamps = (opacity * weights[..., is_ever_painted]).astype(np.uint8)
        #: From the centre's pixel, in the flattened canvas.
        self._offsets = (down * self.canvas_shape[1] + across)[is_ever_painted]

    def along(self, curves: Points) -> Iterator[tuple[Ints, Ints, Bytes]]:
        """For each batch: its curves' numbers, its places in the flat canvas, and their weights.

        Those two are by curve, by disc along it, and by pixel of the stamp.
        """
        for numbers, steps in self._batches(curves):
            centres = points_on(curves[numbers], steps)
            rows, y_within = self._pixel_and_sample(centres.imag, self._height)
            columns, x_within = self._pixel_and_sample(centres.real, self._width)
            places = (rows * self.canvas_shape[1] + columns)[..., None] + self._offsets
            yield numbers, places, self._stamps[y_within, x_within]

    def _batches(self, curves: Points) -> Iterator[tuple[Ints, int]]:
        """Yield the numbers of some curves, and the steps from disc to disc along each of them."""
        lengths = np.abs(np.diff(curves)).sum(axis=1)  # by their control points: never too short
        spacing = SPACING * np.sqrt(self._radius)
        longest = max(spacing, np.percentile(lengths, 90))
        waiting = np.arange(len(curves))
        while len(waiting):
            longest *= LONGEST_OVER_USUAL
            is_too_long = lengths[waiting] > longest
            group = waiting[~is_too_long]
            waiting = waiting[is_too_long]
            steps = max(1, ceil(lengths[group].max(initial=0) / spacing))
            batch = max(1, PIXELS_AT_ONCE // steps // len(self._offsets))
            for first in range(0, len(group), batch):
                yield group[first : first + batch], steps

    def _pixel_and_sample(self, places: Floats, side: int) -> tuple[Ints, Ints]:
        """Along one axis: the canvas's pixel that each place is in, and its sample in that."""
        samples = np.floor(SAMPLES * places).astype(np.int32)
        pixels = (samples // SAMPLES).clip(-self._reach, side + self._reach - 1)
        return pixels + self._border, samples % SAMPLES

    def cropped(self, canvas: np.ndarray) -> np.ndarray:
        inside = slice(self._border, -self._border)
        return np.ascontiguousarray(canvas[inside, inside])

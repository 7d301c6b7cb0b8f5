"""Paint scenes of any mesh as palette indices.

Each layer's figures are rasterised once, into maps of their paint and their numbers. A frame is
then a look-up, and only in the rectangle where something has changed.
"""

from functools import cached_property
from math import ceil

import numpy as np

from picmaze.model.arrays import Bytes, Ints
from picmaze.model.curves import Points, points_on
from picmaze.output.raster.palette import OPAQUE, Palette
from picmaze.output.raster.stamps import SAMPLES
from picmaze.scene.figures import FigureLayer
from picmaze.scene.shapes import Scene

PIXELS_AT_ONCE = 1_600_000  # bounds the memory
UNPAINTED = 255  # the index that the palette leaves free
Rectangle = tuple[slice, slice]


class FigureCanvas:
    def __init__(self, scene: Scene, palette: Palette) -> None:
        self._palette, self._background = palette, palette.index(scene.background)
        self._picture = np.full(
            (int(scene.size[1]), int(scene.size[0])), self._background, np.uint8
        )
        self._coats: dict[tuple[object, ...], _Coat] = {}

    def paint(self, scene: Scene) -> Bytes:
        inks: dict[_Coat, Bytes] = {}
        for layer in scene.layers:
            assert isinstance(layer, FigureLayer)
            if (key := (layer.figures, layer.origin, layer.width)) not in self._coats:
                self._coats[key] = _Coat(layer, self._picture.shape)
            indices = np.array([self._palette.index(color) for color in layer.colors], np.uint8)
            inks[self._coats[key]] = np.where(layer.shown, indices[layer.tones], UNPAINTED)
        changed = np.concatenate([coat.change_to(inks.get(coat)) for coat in self._coats.values()])
        if len(changed):
            down, across = (
                slice(max(0, int(at.min())), max(0, ceil(at.max())))
                for at in (changed.imag, changed.real)
            )
            part = np.full_like(self._picture[down, across], self._background)
            for coat in inks:
                coat.paint(part, (down, across), self._palette)
            self._picture[down, across] = part
        return self._picture.copy()


class _Coat:
    """One layer's figures, in pixels."""

    def __init__(self, layer: FigureLayer, shape: tuple[int, ...]) -> None:
        self._layer, self._shape, self._sides = layer, shape, layer.figures.sides
        self._curves = layer.origin + layer.pitch * layer.figures.curves
        self._inks = np.full(len(layer.shown), UNPAINTED, np.uint8)

    def change_to(self, inks: Bytes | None) -> Points:
        """Returns two corners of what must be painted again, or none."""
        inks = np.full_like(self._inks, UNPAINTED) if inks is None else inks
        changed, self._inks = inks != self._inks, inks
        if not changed.any():
            return np.empty(0)
        spots = self._curves[
            changed if self._sides is None else np.append(changed, False)[self._sides].any(0)
        ]
        reach = (self._layer.width + 2) * np.array([-1 - 1j, 1 + 1j])
        return np.asarray(
            np.array([[spots.real.min(), spots.imag.min()], [spots.real.max(), spots.imag.max()]])
            @ [1, 1j]
            + reach
        )

    def paint(self, part: Bytes, box: Rectangle, palette: Palette) -> None:
        if (self._inks == UNPAINTED).all():
            return
        if self._sides is not None:
            inks = np.append(np.uint8(UNPAINTED), self._inks).take(self._areas[box], mode="clip")
            np.copyto(part, inks, where=inks != UNPAINTED)
            return
        weights = self._weights[box].ravel()
        spots = np.flatnonzero(weights)
        if (self._inks == self._inks[0]).all():
            inks = self._inks[:1]
        else:
            inks = self._inks.take(self._owners[box].ravel()[spots])
            spots, inks = spots[inks != UNPAINTED], inks[inks != UNPAINTED]
        part.ravel()[spots] = palette.blend(part.ravel()[spots], inks, weights[spots])

    @cached_property
    def _areas(self) -> Ints:
        """One more than the number of the area at each pixel, or 0.

        Where a curve crosses a row of pixels, the number steps by the difference between its two
        areas, so a running sum along the row gives them all.
        """
        assert self._sides is not None
        (height, width), (left, right) = self._shape, self._sides
        lines = points_on(
            self._curves, 1 if self._curves.shape[1] == 2 else 2 + 3 * (self._layer.pitch > 8)
        )
        one, other = lines[:, :-1].ravel(), lines[:, 1:].ravel()
        first, last = (
            np.ceil(at.imag - 0.5).clip(0, height).astype(np.int32) for at in (one, other)
        )
        counts = np.abs(last - first)
        piece = np.repeat(np.arange(len(one)), counts)
        row = (np.minimum(first, last) - counts.cumsum() + counts)[piece] + np.arange(len(piece))
        run = (other - one)[piece]
        x = one.real[piece] + (row + 0.5 - one.imag[piece]) * run.real / run.imag
        step = np.repeat(left - right, lines.shape[1] - 1)[piece] * np.sign(last - first)[piece]
        changes = np.zeros((height, width + 1), np.int32)
        at = row * (width + 1) + np.ceil(x - 0.5).clip(0, width).astype(int)
        np.add.at(changes.ravel(), at, step.astype(np.int32))
        return np.ascontiguousarray(changes.cumsum(1, out=changes)[:, :-1])

    @cached_property
    def _weights(self) -> Bytes:
        return self._swept(False)

    @cached_property
    def _owners(self) -> Ints:
        return self._swept(True)

    def _swept(self, numbered: bool) -> np.ndarray:
        """The most paint that a disc leaves along any line; or the last line to leave some."""
        radius, (height, width) = self._layer.width / 2, self._shape
        reach = ceil(radius + 0.5)
        canvas = np.zeros(
            (height + 4 * reach, width + 4 * reach), np.int32 if numbered else np.uint8
        )
        # Each disc is one of a few stamps, by where it lies within its pixel.
        within = (np.arange(SAMPLES) + 0.5) / SAMPLES
        down, across = np.mgrid[-reach : reach + 1, -reach : reach + 1].reshape(2, -1)
        distances = np.hypot(down + 0.5 - within[:, None, None], across + 0.5 - within[:, None])
        stamps = np.round((radius + 0.5 - distances).clip(0, 1) * SAMPLES) * OPAQUE // SAMPLES
        touched = stamps.any((0, 1))
        stamps = (self._layer.opacity * stamps[..., touched]).astype(np.uint8)
        offsets = (down * canvas.shape[1] + across)[touched]
        # Discs this far apart leave scallops that are too shallow to see.
        lengths = np.abs(np.diff(self._curves)).sum(1)
        steps = (
            ceil(min(lengths.max(), 3 * np.percentile(lengths, 90)) / (0.8 * np.sqrt(radius))) or 1
        )
        each = max(1, PIXELS_AT_ONCE // steps // len(offsets))
        for first in range(0, len(self._curves), each):
            spots = points_on(self._curves[first : first + each], steps)
            y, x = (np.floor(SAMPLES * at).astype(np.int32) for at in (spots.imag, spots.real))
            rows, columns = (
                (at // SAMPLES).clip(-reach, side + reach - 1) + 2 * reach
                for at, side in ((y, height), (x, width))
            )
            paint = stamps[y % SAMPLES, x % SAMPLES]
            if numbered:
                paint = (paint > 0) * np.arange(first, first + len(spots), dtype=np.int32)[
                    :, None, None
                ]
            places = (rows * canvas.shape[1] + columns)[..., None] + offsets
            np.maximum.at(canvas.ravel(), places.ravel(), paint.ravel())
        return np.ascontiguousarray(canvas[2 * reach : -2 * reach, 2 * reach : -2 * reach])

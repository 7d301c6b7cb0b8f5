"""Closed polygons of x + yj: take them from a font's glyphs, and fill them."""

from typing import Any

import numpy as np
from fontTools.pens.basePen import BasePen

from picmaze.model.arrays import Bytes
from picmaze.model.curves import Points, points_on

Point = tuple[float, float]

SCANLINES_PER_PIXEL = 4


def glyph_contours(glyphs: Any, name: str, steps: int) -> list[Points]:
    """In the font's units, with y downwards and so many steps to a curve."""
    pen = _FlatteningPen(glyphs, steps)
    glyphs[name].draw(pen)
    return [np.hstack([*pieces, pieces[0]]).conj() for pieces in pen.contours]


class _FlatteningPen(BasePen):  # type: ignore[misc]
    """Turns lines and curves into runs of points."""

    def __init__(self, glyphs: Any, steps: int) -> None:
        super().__init__(glyphs)
        self._bernstein = points_on(np.eye(4), steps).T[1:]
        self.contours: list[list[complex | Points]] = []

    def _moveTo(self, point: Point) -> None:
        self.contours.append([complex(*point)])

    def _lineTo(self, point: Point) -> None:
        self.contours[-1].append(complex(*point))

    def _curveToOne(self, *onward: Point) -> None:
        points = [complex(*point) for point in (self._getCurrentPoint(), *onward)]
        self.contours[-1].append(self._bernstein @ points)


def coverage(outlines: list[Points], width: int, height: int) -> Bytes:
    """A smooth scanline fill by the non-zero rule; Pillow's own polygons have only even-odd.

    Each pixel is from 0, outside, to 255. The outlines must keep a pixel clear of the right side.
    Where an edge crosses a scanline, it adds 1 going down or -1 going up. The sum of those from
    the left is the winding number.
    """
    starts = np.concatenate(outlines)
    ends = np.concatenate([np.roll(outline, -1) for outline in outlines])
    first, last = (np.rint(end.imag * SCANLINES_PER_PIXEL).astype(int) for end in (starts, ends))
    counts = np.abs(last - first)
    edge = np.repeat(np.arange(len(counts)), counts)  # one for each crossing
    nth = np.arange(len(edge)) - (counts.cumsum() - counts)[edge]
    line = np.minimum(first, last)[edge] + nth
    start, step = starts[edge], (ends - starts)[edge]
    x = start.real + step.real * ((line + 0.5) / SCANLINES_PER_PIXEL - start.imag) / step.imag

    # A crossing is shared between the two pixels beside it, and each sum holds until the next.
    pixel, past = line // SCANLINES_PER_PIXEL * width + x.astype(int), x % 1
    winding = np.sign(step.imag) / SCANLINES_PER_PIXEL
    places = np.r_[0, pixel, pixel + 1]
    order = places.argsort()
    sums = np.r_[0, winding * (1 - past), winding * past][order].cumsum()
    greys = np.rint(255 * np.abs(sums).clip(max=1)).astype(np.uint8)
    runs = np.diff(places[order], append=width * height)
    return np.asarray(greys.repeat(runs).reshape(height, width))

"""Take the outlines of a font's glyphs as polygons, and fill polygons with smooth edges.

A point is a complex number, x + yj, with y downwards. A polygon is an array of them.
"""

from typing import Any

import numpy as np
from fontTools.pens.basePen import BasePen

from picmaze.model.arrays import Bytes, Floats, Ints
from picmaze.model.curves import Points, points_on

Point = tuple[float, float]

#: Each row of pixels is sampled along this many level lines, which smooths sloping edges.
SCANLINES_PER_PIXEL = 4


def glyph_contours(glyphs: Any, name: str, steps: int) -> list[Points]:
    """Return the closed outlines of the named glyph of a fontTools glyph set, in the font's units.

    Each curve becomes `steps` straight lines.
    """
    pen = _FlatteningPen(glyphs, steps)
    glyphs[name].draw(pen)
    polygons = []
    for pieces in pen.contours:
        closed = np.hstack([*pieces, pieces[0]])
        polygons.append(closed.conj())  # a font's y is upwards
    return polygons


class _FlatteningPen(BasePen):  # type: ignore[misc]
    """A fontTools pen that records lines and curves as runs of points."""

    def __init__(self, glyphs: Any, steps: int) -> None:
        super().__init__(glyphs)
        #: (steps, 4): the weight of a cubic's control points in each point after its first.
        self._bernstein_weights = points_on(np.eye(4), steps).T[1:]
        self.contours: list[list[complex | Points]] = []

    def _moveTo(self, point: Point) -> None:
        self.contours.append([complex(*point)])

    def _lineTo(self, point: Point) -> None:
        self.contours[-1].append(complex(*point))

    def _curveToOne(self, *onward: Point) -> None:
        control_points = [complex(*point) for point in (self._getCurrentPoint(), *onward)]
        self.contours[-1].append(self._bernstein_weights @ control_points)


def coverage(outlines: list[Points], width: int, height: int) -> Bytes:
    """Fill polygons, and return (height, width) pixels from 0 outside them to 255 inside.

    This is a scanline fill by the non-zero winding rule, which fonts need and Pillow lacks. An edge
    adds 1 where it crosses a scanline downwards, and -1 upwards. The running sum from the left is
    the winding number, which is 0 outside:

                      |          ^
        scanline  ----+----------+----
                      v          |
        sum        0       1       0

    The polygons must keep one pixel clear of the right side.
    """
    scanlines, x, directions = _scanline_crossings(outlines)
    pixels = scanlines // SCANLINES_PER_PIXEL * width + x.astype(int)
    winding = directions / SCANLINES_PER_PIXEL

    # A crossing changes its own pixel by the share that lies beyond it, and the next by the rest.
    share_before = x % 1
    # The change of 0 at the first pixel gives the picture a blank run to begin with.
    places = np.concatenate([[0], pixels, pixels + 1])
    changes = np.concatenate([[0], winding * (1 - share_before), winding * share_before])

    # Every row sums to 0, so one running sum serves the whole picture in reading order.
    order = places.argsort()
    sums = changes[order].cumsum()
    greys = np.rint(255 * np.abs(sums).clip(max=1)).astype(np.uint8)
    run_lengths = np.diff(places[order], append=width * height)
    return np.asarray(greys.repeat(run_lengths).reshape(height, width))


def _scanline_crossings(outlines: list[Points]) -> tuple[Ints, Floats, Floats]:
    """Find each place where an edge crosses a scanline.

    Returns the number of the scanline, the x of the crossing, and 1 for down or -1 for up.
    """
    starts = np.concatenate(outlines)
    ends = np.concatenate([np.roll(outline, -1) for outline in outlines])
    start_lines = np.rint(starts.imag * SCANLINES_PER_PIXEL).astype(int)
    end_lines = np.rint(ends.imag * SCANLINES_PER_PIXEL).astype(int)
    crossings_per_edge = np.abs(end_lines - start_lines)

    # For each crossing: its edge, and how many of that edge's crossings lie above it.
    edges = np.repeat(np.arange(len(starts)), crossings_per_edge)
    first_crossing = crossings_per_edge.cumsum() - crossings_per_edge
    crossings_above = np.arange(len(edges)) - first_crossing[edges]
    scanlines = np.minimum(start_lines, end_lines)[edges] + crossings_above

    start = starts[edges]
    step = (ends - starts)[edges]
    y = (scanlines + 0.5) / SCANLINES_PER_PIXEL
    x = start.real + step.real * (y - start.imag) / step.imag
    return scanlines, x, np.sign(step.imag)

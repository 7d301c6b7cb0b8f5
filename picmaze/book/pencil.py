"""The pencil that is solving the maze on a cover. Lengths are shares of its own, from its point."""

from typing import NamedTuple

import numpy as np

from picmaze.scene.marks import mark
from picmaze.scene.shapes import Polygon

WIDTH = 0.13
#: The length over which it narrows to its point.
SHARPENED = 0.2


class _Part(NamedTuple):
    start: float
    end: float
    color: str


def _parts(barrel_color: str) -> list[_Part]:
    wood = _Part(0, SHARPENED, "#e8c08a")
    lead = _Part(0, 0.08, "#333333")
    barrel = _Part(SHARPENED, 0.85, barrel_color)
    metal_band = _Part(0.85, 0.9, "#c9ccd4")
    eraser = _Part(0.9, 1, "#f48ca0")
    return [wood, lead, barrel, metal_band, eraser]


def pencil(tip: complex, leaning: complex, length: float, color: str) -> list[Polygon]:
    """Return a pencil that lies along the diagonal that is nearest to the vector `leaning`."""
    diagonal = complex(np.copysign(1, leaning.real), np.copysign(1, leaning.imag)) / np.sqrt(2)
    polygons = []
    for start, end, part_color in _parts(color):
        start_side = 1j * _half_width_at(start)
        end_side = 1j * _half_width_at(end)
        outline = np.array([start - start_side, end - end_side, end + end_side, start + start_side])
        polygons.append(mark(diagonal * outline, tip, length, part_color))
    return polygons


def _half_width_at(distance: float) -> float:
    return WIDTH / 2 * min(1, distance / SHARPENED)

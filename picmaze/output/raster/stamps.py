"""How much paint small shapes put on each pixel. Edges are smoothed by supersampling."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw

from picmaze.model.arrays import Bytes, Floats
from picmaze.model.lattice import EAST, NORTH, SOUTH, WEST
from picmaze.output.raster.palette import OPAQUE
from picmaze.scene.lattice import BENDS
from picmaze.scene.shapes import Polygon

SAMPLES = 4  # to a pixel's side; a curved edge gets as many steps of shade
ARM_SETS = 32  # of four arms and a dot


class Pen(NamedTuple):
    """How a lattice draws a node within that node's square of pixels."""

    form: str
    pitch: int
    width: float
    centre: complex
    opacity: float


@lru_cache(maxsize=32)
def stamps_of(pen: Pen) -> Bytes:
    """For each set of arms, the weight of paint on each pixel of a node's square."""
    form, pitch, width, centre, opacity = pen
    stamps = np.zeros((ARM_SETS, pitch, pitch), np.uint8)
    if form == "tile":
        stamps[1:] = OPAQUE
        return stamps
    samples = SAMPLES if form == "round" else 1
    spots = (np.arange(pitch * samples, dtype=np.float32) + 0.5) / samples
    x, y = np.broadcast_arrays(spots - centre.real, spots[:, None] - centre.imag)
    hub = np.hypot(x, y) if form == "round" else np.maximum(abs(x), abs(y))
    bars = {EAST: (x, y), SOUTH: (y, x), WEST: (-x, y), NORTH: (-y, x)}
    for arms in range(1, ARM_SETS):
        if form == "round" and arms in BENDS:
            # A quarter circle round the corner between its two arms.
            across, down = x if arms & EAST else -x, y if arms & SOUTH else -y
            from_pivot = np.hypot((pitch / 2 - across).clip(0), (pitch / 2 - down).clip(0))
            covered = abs(from_pivot - pitch / 2) < width / 2
        else:
            covered = hub < width / 2
            for arm, (along, aside) in bars.items():
                if arms & arm:
                    covered |= (along >= 0) & (abs(aside) < width / 2)
        share = covered.reshape(pitch, samples, pitch, samples).mean((1, 3))
        stamps[arms] = (np.round(share * SAMPLES) / SAMPLES * opacity * OPAQUE).round()
    return stamps


def polygon_stamp(polygon: Polygon) -> tuple[Floats, Bytes]:
    """The top left corner of its pixels, and the weight of paint on each."""
    outlines = polygon.points, *polygon.more
    corner = np.floor(np.concatenate(outlines).min(0))
    if not polygon.more:
        return corner, _polygon_weights(tuple((polygon.points - corner).round(2).ravel().tolist()))
    from picmaze.imaging.contours import coverage  # fontTools is slow to import

    width, height = (np.concatenate(outlines).max(0) - corner).astype(int) + 3
    return corner, _stepped(
        coverage([(each - corner) @ [1, 1j] for each in outlines], width, height)
    )


@lru_cache(maxsize=64)
def _polygon_weights(points: tuple[float, ...]) -> Bytes:
    """The weight of paint on each pixel, given x and y of each corner in turn."""
    size = int(max(points[::2])) + 1, int(max(points[1::2])) + 1
    mask = Image.new("L", (size[0] * SAMPLES, size[1] * SAMPLES))
    ImageDraw.Draw(mask).polygon([value * SAMPLES - 0.5 for value in points], 255)
    return _stepped(np.asarray(mask.reduce(SAMPLES)))


def _stepped(cover: Bytes) -> Bytes:
    return np.asarray(np.round(cover / 255 * SAMPLES) * OPAQUE // SAMPLES, np.uint8)

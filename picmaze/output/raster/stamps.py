"""Stamps: the weight of paint that a small shape puts on each pixel.

Edges are smoothed by supersampling: a pixel is split into samples, and gets paint for each that the
shape covers.

A *lattice* is a grid of *nodes*, each with *arms*: bars that reach halfway to its neighbours. A
weight runs from 0 to `OPAQUE`.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw

from picmaze.model.arrays import Bytes, Floats, Mask
from picmaze.model.lattice import EAST, NORTH, SOUTH, WEST
from picmaze.output.raster.palette import OPAQUE
from picmaze.scene.lattice import BENDS
from picmaze.scene.shapes import Polygon

#: Samples to a pixel's side. An edge gets only as many steps of shade, so that the palette does not
#: fill.
SAMPLES = 4
#: A node's arms are five bits: one for each of the four ways, and one for a dot.
ARM_SETS = 2**5
#: The value of a wholly covered pixel, in a mask of Pillow's.
COVERED = 255
#: Pixels to spare past a polygon that has several outlines, for its smoothed edge.
SPARE_PIXELS = 3


class NodePen(NamedTuple):
    """How a lattice draws a node, within that node's square of pixels."""

    #: "square", "round" or "tile".
    form: str
    #: The square's side, and the arms' width.
    pitch: int
    width: float
    #: Where the node is, from the square's top left corner.
    centre: complex
    opacity: float


class PolygonStamp(NamedTuple):
    left: int
    top: int
    weights: Bytes


@lru_cache(maxsize=32)
def stamps_of(pen: NodePen) -> Bytes:
    """For each set of arms, the weight of paint on each pixel of a node's square."""
    pitch = pen.pitch
    stamps = np.zeros((ARM_SETS, pitch, pitch), np.uint8)
    if pen.form == "tile":
        stamps[1:] = OPAQUE
        return stamps
    samples = SAMPLES if pen.form == "round" else 1  # straight edges lie on whole pixels
    spots = (np.arange(pitch * samples, dtype=np.float32) + 0.5) / samples
    x, y = np.broadcast_arrays(spots - pen.centre.real, spots[:, None] - pen.centre.imag)
    # The nearest samples make a disc round the node, or else a square.
    from_node = np.hypot(x, y) if pen.form == "round" else np.maximum(abs(x), abs(y))
    for arms in range(1, ARM_SETS):
        if pen.form == "round" and arms in BENDS:
            covered = _bend(pen, arms, x, y)
        else:
            covered = (from_node < pen.width / 2) | _bars(pen, arms, x, y)
        share = covered.reshape(pitch, samples, pitch, samples).mean(axis=(1, 3))
        stepped = np.round(share * SAMPLES) / SAMPLES
        stamps[arms] = (stepped * pen.opacity * OPAQUE).round()
    return stamps


def _bars(pen: NodePen, arms: int, x: Floats, y: Floats) -> Mask:
    """Which samples lie on a straight bar from the node along any of its arms."""
    covered = np.zeros(x.shape, bool)
    for arm, along, aside in (EAST, x, y), (SOUTH, y, x), (WEST, -x, y), (NORTH, -y, x):
        if arms & arm:
            covered |= (along >= 0) & (abs(aside) < pen.width / 2)
    return covered


def _bend(pen: NodePen, arms: int, x: Floats, y: Floats) -> Mask:
    """Which samples lie on a quarter circle round the corner between the two arms.

    +---------+
    |         |
    |    o .--+      o  the node
    |     /   |      P  the pivot, for arms to the east and the south
    +----+----P
    """
    radius = pen.pitch / 2
    towards_pivot_x = x if arms & EAST else -x
    towards_pivot_y = y if arms & SOUTH else -y
    # Past the pivot the offset is held at 0, so that the arc runs straight on to the edge.
    from_pivot = np.hypot((radius - towards_pivot_x).clip(0), (radius - towards_pivot_y).clip(0))
    return np.asarray(abs(from_pivot - radius) < pen.width / 2)


def polygon_stamp(polygon: Polygon) -> PolygonStamp:
    """Return the weights of paint in the box round a polygon, and that box's place."""
    outlines = polygon.points, *polygon.more
    points = np.concatenate(outlines)
    corner = np.floor(points.min(axis=0))
    if polygon.more or polygon.overlaps_itself:  # Pillow cannot fill by the nonzero rule
        from picmaze.imaging.contours import coverage  # fontTools is slow to import

        width, height = (points.max(axis=0) - corner).astype(int) + SPARE_PIXELS
        rings = [(outline - corner) @ [1, 1j] for outline in outlines]
        weights = _weights_for(coverage(rings, width, height))
    else:
        # Rounded, so that a mark which is in every frame of a film is found in the cache.
        weights = _simple_weights(tuple((points - corner).round(2).ravel().tolist()))
    return PolygonStamp(int(corner[0]), int(corner[1]), weights)


@lru_cache(maxsize=64)
def _simple_weights(xs_and_ys: tuple[float, ...]) -> Bytes:
    """For a polygon of one outline, given the x and the y of each corner in turn."""
    width = int(max(xs_and_ys[::2])) + 1
    height = int(max(xs_and_ys[1::2])) + 1
    mask = Image.new("L", (width * SAMPLES, height * SAMPLES))
    # For Pillow, a whole number is the middle of a pixel, not its corner.
    ImageDraw.Draw(mask).polygon([value * SAMPLES - 0.5 for value in xs_and_ys], COVERED)
    return _weights_for(np.asarray(mask.reduce(SAMPLES)))


def _weights_for(mask: Bytes) -> Bytes:
    """Round each pixel's cover to one of a few steps, by a table of all that it can be."""
    steps = np.round(np.arange(COVERED + 1) / COVERED * SAMPLES)
    table = (steps * OPAQUE // SAMPLES).astype(np.uint8)
    return np.asarray(table.take(mask))

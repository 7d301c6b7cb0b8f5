"""Redraw a picture with one pen: centre lines for its strokes, and outlines for its areas."""

from dataclasses import dataclass

import numpy as np
from scipy import ndimage

from picmaze.imaging import masks
from picmaze.imaging.tracing import centre_lines, evenly, outlines_of
from picmaze.model.arrays import Box, Floats, Mask
from picmaze.model.curves import Points
from picmaze.walls.line_network import LineNetwork

SIDE = 480  # pixels across the drawing; the lengths below are shares of that
STEP = 1 / 170  # from point to point of a line
TREMOR = 1 / 200  # the wobble that is smoothed away
SPECK = 1 / 160
LARGEST_SOLID = 0.07  # half its width: a larger area is drawn as its outline
#: In usual strokes: the widths at the edge of an area, and that it must reach somewhere.
SWELLING = 1.3, 2.4
TAPER = 4  # times the first of those: how far an area may run on from where it has the second
LIGHTER = 0.6
BLOB = 9  # a mark is a blob if its area is less than this many squares of its half-width
SMALL_MARK = 0.24


@dataclass(frozen=True, eq=False)
class PenDrawing:
    strokes: LineNetwork
    #: Closed lines, clockwise round the filled areas.
    solids: list[Points]
    #: Points of the small marks that stand alone, such as eyes.
    details: Points


def redrawn_with_pen(ink: Mask, box: Box, pen: float, is_words: bool) -> PenDrawing:
    """The ink fills the box. That and the pen's width are in cells."""
    cells, room = max(box[2] - box[0], box[3] - box[1]), 4
    shape = masks.shape_at(ink.shape, SIDE)
    cover = masks.resized(ink, shape)
    ink = np.pad(cover > min(0.3, cover.max() / 2), room)
    scale, corner = cells / SIDE, complex(*box[:2]) - room * (1 + 1j) * cells / SIDE
    nib = pen / scale / 2
    ink = _tidied(ink, nib)
    depth = ndimage.distance_transform_edt(ink)
    if depth.max() > LARGEST_SOLID * SIDE and not is_words:
        wide = _grown(depth > 2.5 * nib, 2.5 * nib)
        ink &= ~(masks.parts_touching(wide, depth > LARGEST_SOLID * SIDE) & (depth > 2 * nib))
        depth = ndimage.distance_transform_edt(ink)
    # A letter keeps its shape, and is only made lighter.
    solid = depth > LIGHTER * _usual_depth(depth) if is_words else _areas(ink, depth, nib)
    solid = masks.parts_of_at_least(
        masks.opened(solid & (depth > nib), 2), (3.5 * TREMOR * SIDE) ** 2
    )
    step = min(STEP * SIDE, nib)
    lines = [evenly(line, step, TREMOR * SIDE) for line in centre_lines(ink, depth)]
    strokes = LineNetwork.of(lines)
    covered = solid[strokes.points.imag.astype(int), strokes.points.real.astype(int)]
    strokes = strokes.only(~covered[strokes.ends].all(0))
    strokes = strokes.smoothed(strokes.runs(), 3)
    solids = [corner + scale * evenly(line, step) for line in outlines_of(solid, TREMOR * SIDE)]
    details = np.argwhere(_details(ink)[::2, ::2]) @ [2j, 2]
    return PenDrawing(
        LineNetwork(corner + scale * strokes.points, strokes.ends), solids, corner + scale * details
    )


def _grown(mask: Mask, radius: float) -> Mask:
    return masks.distance(mask, int(radius) + 2) <= radius + 0.5


def _usual_depth(depth: Floats) -> float:
    """Half the width of the drawing's strokes."""
    return float(np.median(depth[(depth > 0) & (depth > masks.dilated(depth, 1) - 0.5)]))


def _areas(ink: Mask, depth: Floats, nib: float) -> Mask:
    """The parts that are much wider than the drawing's strokes, and the blobs that stand alone."""
    edge, core = np.multiply(SWELLING, max(nib, _usual_depth(depth)))
    labels = masks.numbered(ink)
    deepest = np.zeros(labels.max() + 1)
    np.maximum.at(deepest, labels[ink], depth[ink])
    blobs = (masks.count_in(labels, ink) < BLOB * deepest**2)[labels]
    # An area may taper, but a bold line that leads from it stays a line, so that it can have gaps.
    tapering = (depth > edge) & _grown(depth > core, TAPER * edge)
    return np.asarray(ink & (blobs | _grown(masks.parts_touching(tapering, depth > core), edge)))


def _tidied(ink: Mask, nib: float) -> Mask:
    """With no specks, and no holes that the pen would blot out."""
    ink = ~masks.parts_of_at_least(~ink, np.pi * nib**2)
    kept = masks.parts_of_at_least(ink, np.pi * (SPECK * SIDE) ** 2 / 2)
    return kept if kept.any() else ink


def _details(ink: Mask) -> Mask:
    labels = masks.numbered(ink)
    boxes = masks.boxes(labels)
    is_small = (boxes[:, 2:] - boxes[:, :2]).max(1) < SMALL_MARK * SIDE
    return np.asarray(ink & is_small[labels])

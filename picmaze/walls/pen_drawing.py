"""Redraw a picture with one pen, so that its lines can serve as the walls of a maze.

A picture's ink has strokes of any width, and filled areas. Here each stroke is reduced to its
centre line, which the maze draws at its own width, and can cut a gap in. Each area becomes an
outline to fill. The two are told apart by *depth*: how far a pixel of ink is from any paper.

The work is done on a copy of the ink at a fixed size, so lengths here are in its pixels, and `nib`
is half the pen's width in those. The results are complex numbers, x + yj, in the maze's cells.
"""

from dataclasses import dataclass

import numpy as np
from scipy import ndimage

from picmaze.imaging import masks
from picmaze.imaging.tracing import centre_lines, evenly, outlines_of
from picmaze.model.arrays import Box, Floats, Mask
from picmaze.model.curves import Points
from picmaze.model.line_network import LineNetwork

#: Pixels. The longer side of the working copy.
SIDE = 480
#: Pixels. The paper that is added all round it, so that ink at its edge has a depth too.
MARGIN = 4
#: A pixel of the copy is ink if this share of it is covered. It is low, to keep thin lines whole.
LEAST_COVER = 0.3
#: Pixels. A mark with less than half the area of a disc of this radius is dirt, and is dropped.
SPECK = SIDE / 160

#: Pixels. The distance from one point of a traced line to the next, at most.
STEP = SIDE / 170
#: Pixels. The blur that takes a hand's tremor out of a line.
TREMOR = SIDE / 200
#: Rounds of smoothing for the strokes once they are joined, to take out kinks where they meet.
SMOOTHING_ROUNDS = 3

#: Pixels. An area that is deeper than this would be a great black patch, so it is hollowed out.
DEEPEST_SOLID = 0.07 * SIDE
#: Nibs. Such an area is hollowed for as far as it is this deep. Its thinner limbs stay as they are.
HOLLOWED_DEPTH = 2.5
#: An area must somewhere be this many times as deep as the drawing's usual stroke.
AREA_CORE = 2.4
#: From there it goes on for as long as it is this many times as deep.
AREA_EDGE = 1.3
#: But no further than this many times that depth. A tail may taper, but a bold line that leads from
#: an area must stay a line, so that it can have gaps.
LONGEST_TAPER = 4
#: A mark is a blob, such as a pupil, if its area is less than this many times its depth squared. A
#: disc has 3.14, and a stroke far more.
BLOB = 9
#: Letters are solid, and keep their shapes. This share of their depth is shaved off to thin them.
LETTER_SHAVING = 0.6
#: Pixels. An area's parts that do not reach this far to each side are left to be strokes.
THINNEST_SOLID = 2
#: Pixels. An area that is smaller than a square of this side would not survive the blur.
SMALLEST_SOLID = 3.5 * TREMOR

#: Pixels. A separate mark that is shorter than this may be a feature of a face.
SMALL_MARK = 0.24 * SIDE


@dataclass(frozen=True, eq=False)
class PenDrawing:
    #: The centre lines.
    strokes: LineNetwork
    #: Closed lines that run clockwise round the filled areas.
    solids: list[Points]
    #: Points all over the small marks that stand alone, such as eyes.
    details: Points


def redrawn_with_pen(ink: Mask, box: Box, pen: float, is_words: bool) -> PenDrawing:
    """Redraw the ink so that it fills the box. The box and the pen's width are in cells."""
    left, top, right, bottom = box
    box_side = max(right - left, bottom - top)
    cells_per_pixel = box_side / SIDE
    origin = complex(left, top) - MARGIN * (1 + 1j) * box_side / SIDE
    nib = pen / cells_per_pixel / 2

    def in_cells(points: Points) -> Points:
        return np.asarray(origin + cells_per_pixel * points)

    ink = _tidied(_working_copy(ink), nib)
    depth = ndimage.distance_transform_edt(ink)
    if depth.max() > DEEPEST_SOLID and not is_words:
        ink = _hollowed(ink, depth, nib)
        depth = ndimage.distance_transform_edt(ink)

    solid = depth > LETTER_SHAVING * _usual_depth(depth) if is_words else _areas(ink, depth, nib)
    solid = solid & (depth > nib)  # the pen that draws round an area gives this rim back
    solid = masks.opened(solid, THINNEST_SOLID)
    solid = masks.parts_of_at_least(solid, SMALLEST_SOLID**2)

    step = min(STEP, nib)
    strokes = _strokes(ink, depth, solid, step)
    return PenDrawing(
        strokes=LineNetwork(in_cells(strokes.points), strokes.ends),
        solids=[in_cells(evenly(line, step)) for line in outlines_of(solid, TREMOR)],
        details=in_cells(_small_marks(ink)),
    )


def _working_copy(ink: Mask) -> Mask:
    cover = masks.resized(ink, masks.shape_at(ink.shape, SIDE))
    # If the lines are so fine that no pixel is well covered, the best covered ones count.
    threshold = min(LEAST_COVER, cover.max() / 2)
    return np.pad(cover > threshold, MARGIN)


def _tidied(ink: Mask, nib: float) -> Mask:
    """Fill the holes that the pen would blot out, and drop specks unless that leaves nothing."""
    paper = masks.parts_of_at_least(~ink, np.pi * nib**2)
    ink = ~paper
    without_specks = masks.parts_of_at_least(ink, np.pi * SPECK**2 / 2)
    return without_specks if without_specks.any() else ink


def _hollowed(ink: Mask, depth: Floats, nib: float) -> Mask:
    """Return the ink with each very large area reduced to an outline, one pen wide."""
    wide_parts = _grown(depth > HOLLOWED_DEPTH * nib, HOLLOWED_DEPTH * nib)
    large_areas = masks.parts_touching(wide_parts, depth > DEEPEST_SOLID)
    return ink & ~(large_areas & (depth > 2 * nib))


def _areas(ink: Mask, depth: Floats, nib: float) -> Mask:
    """Return the parts that are much wider than the strokes, and the blobs that stand alone."""
    marks = masks.numbered(ink)
    deepest = np.zeros(marks.max() + 1)
    np.maximum.at(deepest, marks[ink], depth[ink])
    is_blob = masks.count_in(marks, ink) < BLOB * deepest**2

    stroke_depth = max(nib, _usual_depth(depth))
    edge_depth, core_depth = np.multiply((AREA_EDGE, AREA_CORE), stroke_depth)
    cores = depth > core_depth
    near_cores = (depth > edge_depth) & _grown(cores, LONGEST_TAPER * edge_depth)
    # Only the deep middle of each area has been found, so grow that back out to the paper.
    wide_parts = _grown(masks.parts_touching(near_cores, cores), edge_depth)
    return np.asarray(ink & (is_blob[marks] | wide_parts))


def _strokes(ink: Mask, depth: Floats, solid: Mask, step: float) -> LineNetwork:
    """Return the ink's smoothed centre lines, but for those that a filled area would cover."""
    lines = [evenly(line, step, TREMOR) for line in centre_lines(ink, depth)]
    strokes = LineNetwork.of(lines)
    is_covered = solid[strokes.points.imag.astype(int), strokes.points.real.astype(int)]
    strokes = strokes.only(~is_covered[strokes.ends].all(axis=0))
    return strokes.smoothed(strokes.joints(), SMOOTHING_ROUNDS)


def _small_marks(ink: Mask) -> Points:
    """Return the pixels of the small separate marks. Every second row and column is enough."""
    marks = masks.numbered(ink)
    tops, lefts, bottoms, rights = masks.boxes(marks).T
    is_small = np.maximum(bottoms - tops, rights - lefts) < SMALL_MARK
    in_small_marks = ink & is_small[marks]
    rows, columns = np.nonzero(in_small_marks[::2, ::2])
    return np.asarray(2 * (columns + 1j * rows))


def _usual_depth(depth: Floats) -> float:
    """Return half the usual width of a stroke: the median depth along the middles of the ink."""
    is_on_ridge = (depth > 0) & (depth > masks.dilated(depth, 1) - 0.5)
    return float(np.median(depth[is_on_ridge]))


def _grown(mask: Mask, radius: float) -> Mask:
    """Return the mask dilated by a disc of this radius."""
    return masks.distance(mask, reach=int(radius) + 2) <= radius + 0.5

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
from picmaze.imaging.simplifying import simplified
from picmaze.imaging.tracing import centre_lines, contours, evenly, outlines_of
from picmaze.model.arrays import Box, Floats, Mask
from picmaze.model.curves import Points
from picmaze.model.drawing import Face
from picmaze.model.line_network import LineNetwork
from picmaze.walls.artwork import Artwork
from picmaze.walls.heads import within_faces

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
#: Pixels. The same in a face, where a dark ear or mask is part of the likeness.
DEEPEST_IN_A_FACE = 0.16 * SIDE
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
#: Pixels. An area's parts that do not reach this far to each side are left to be strokes.
THINNEST_SOLID = 2
#: Pixels. An area that is smaller than a square of this side would not survive the blur.
SMALLEST_SOLID = 3.5 * TREMOR

#: Pixels of the artwork. A point of a letter's outline goes if it is this near a straight line.
LETTER_TOLERANCE = 0.07
#: Pixels of the artwork. The blur that smooths the edge of a bubble.
BUBBLE_BLUR = 2
#: Cells. The distance between the points of that edge.
BUBBLE_STEP = 0.2


@dataclass(frozen=True, eq=False)
class PenDrawing:
    #: The centre lines.
    strokes: LineNetwork
    #: Closed lines that run clockwise round the filled areas.
    solids: list[Points]
    faces: tuple[Face, ...]
    #: Closed lines that run clockwise round any letters,
    letters: list[Points]
    #: and round the bubbles that they stand in.
    bubbles: list[Points]


def redrawn_with_pen(artwork: Artwork, box: Box, pen: float) -> PenDrawing:
    """Redraw the artwork so that it fills the box. The box and the pen's width are in cells."""
    left, top, right, bottom = box
    corner = complex(left, top)
    box_side = max(right - left, bottom - top)
    strokes, solids = _pen_lines(artwork, nib=pen / 2 * SIDE / box_side)

    def in_cells(points: Points) -> Points:
        return np.asarray(corner + (points - MARGIN * (1 + 1j)) * box_side / SIDE)

    scale = box_side / max(artwork.ink.shape)
    bubbles = [corner + scale * line for line in outlines_of(artwork.bubble, BUBBLE_BLUR)]
    letters = simplified(contours(artwork.letters, 0.5), LETTER_TOLERANCE)
    return PenDrawing(
        strokes=LineNetwork(in_cells(strokes.points), strokes.ends),
        solids=[in_cells(line) for line in solids],
        faces=artwork.faces,
        letters=[corner + scale * line for line in letters],
        bubbles=[evenly(line, BUBBLE_STEP) for line in bubbles],
    )


def _pen_lines(artwork: Artwork, nib: float) -> tuple[LineNetwork, list[Points]]:
    """Return the picture's strokes, and the outlines of its filled areas."""
    if not artwork.ink.any():
        return LineNetwork.of([]), []
    ink = _tidied(_working_copy(artwork.ink), nib)
    depth = ndimage.distance_transform_edt(ink)
    if depth.max() > DEEPEST_SOLID:
        faces = within_faces(artwork.faces, masks.shape_at(artwork.ink.shape, SIDE))
        ink = _hollowed(ink, depth, nib, np.pad(faces, MARGIN))
        depth = ndimage.distance_transform_edt(ink)

    solid = _areas(ink, depth, nib)
    solid = solid & (depth > nib)  # the pen that draws round an area gives this rim back
    solid = masks.opened(solid, THINNEST_SOLID)
    solid = masks.parts_of_at_least(solid, SMALLEST_SOLID**2)

    step = min(STEP, nib)
    outlines = [evenly(line, step) for line in outlines_of(solid, TREMOR)]
    return _strokes(ink, depth, solid, step), outlines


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


def _hollowed(ink: Mask, depth: Floats, nib: float, faces: Mask) -> Mask:
    """Return the ink with each very large area reduced to an outline, one pen wide."""
    wide_parts = _grown(depth > HOLLOWED_DEPTH * nib, HOLLOWED_DEPTH * nib)
    is_too_deep = depth > np.where(faces, DEEPEST_IN_A_FACE, DEEPEST_SOLID)
    large_areas = masks.parts_touching(wide_parts, is_too_deep)
    # A pen is two nibs wide.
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


def _usual_depth(depth: Floats) -> float:
    """Return half the usual width of a stroke: the median depth along the middles of the ink."""
    is_on_ridge = (depth > 0) & (depth > masks.dilated(depth, 1) - 0.5)
    return float(np.median(depth[is_on_ridge]))


def _grown(mask: Mask, radius: float) -> Mask:
    """Return the mask dilated by a disc of this radius."""
    return masks.distance(mask, reach=int(radius) + 2) <= radius + 0.5

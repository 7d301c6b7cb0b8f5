"""The floor plan of a maze round a drawing, before it is carved: its cells, and the edges between.

The drawing is laid on a map of pixels (see `pixel_maps`), cells are grown round it (`cells`), and
their borders are traced (`borders`). That gives two kinds of edge:

- An edge *on a line* follows a line of the drawing or of the frame. To open it is to cut a *gap*
  in the picture, which harms the picture.
- Any other edge is a thin wall across bare paper. To open it is to leave that wall out.

The plan says which edges are wide enough to open, and what each would cost, so that the carver can
keep its corridors flowing along the drawing's lines, and cut those only where it hardly shows.

Points are complex numbers, x + yj, and lengths are in cells.
"""

from functools import cached_property
from math import ceil

import numpy as np
from scipy import ndimage, spatial

from picmaze.imaging import masks
from picmaze.model.arrays import Floats, Mask, mask_of
from picmaze.model.curves import Points, pairs, unit
from picmaze.model.grids.freeform import MOST_WAYS, FreeformMesh
from picmaze.model.line_network import LineNetwork
from picmaze.picture.drawing.simplify import enclosed
from picmaze.walls.borders import borders_of
from picmaze.walls.cells import OUTSIDE, grow_cells
from picmaze.walls.pen_drawing import PenDrawing
from picmaze.walls.pixel_maps import (
    PIXELS,
    best_points,
    distance_from,
    drawn_segments,
    filled_outlines,
    map_shape,
    pixels_of,
    short_distance_from,
)
from picmaze.walls.placement import Placement

#: If a drawing's closed lines hold this share of all that it nearly encloses, they alone give its
#: silhouette. Otherwise the breaks in its outline are sealed first.
CLOSED_ENOUGH = 0.6
#: Pixels. With no frame, the maze reaches this far past the silhouette, to take in its outline.
PAST_THE_SILHOUETTE = 3

#: Cells. The narrowest thin wall that may be left out. Its opening is widened later, in `inking`.
LEAST_OPENING = 0.56
#: Cells. The narrowest gap that may be cut in a line. It cannot be widened, so it starts wider.
LEAST_GAP = 0.63
#: Cells. Half a cell to each side of a gap, any ink must be this far off, or it would bar the way.
BESIDE_A_GAP = 0.36

# A face is a few small marks, such as eyes, inside an outline. The floor round them is kept bare.
#: A drawing with more small marks than this has a pattern, and not a face.
MOST_FEATURES = 8
#: Features are joined across up to twice this share of the drawing's size, as from eye to eye.
FEATURES_APART = 0.075
#: Cells. The bare floor round the features is the first width for a drawing of the first size, and
#: narrows to the second, since a coarse maze needs more of it before a face can be seen.
HALO_WIDTHS = 0.9, 0.5
HALO_DRAWING_SIZES = 9, 22

# These are costs of opening an edge. A step straight across the lanes of cells costs 1.
#: Into a face. It is so high that it happens only when there is no other way.
INTO_ROOM = 60
#: Any gap in a line. It is worth a detour of several steps to avoid one.
THROUGH_INK = 5
#: More, for each unit of other ink near the gap, or of bend in its line: such detail is lost.
PER_DETAIL = 8
#: A gap whose surroundings are all face counts as having this many units of detail.
FACE_DETAIL = 2
#: The share of the drawing's size within which ink, or a face, counts as near a gap.
NEARBY = 0.05
#: Cells. The blur of the lanes' direction, so that it is steady where two lanes meet.
GRAIN_BLUR = 0.45

# How much the solution would like to pass through a cell.
APPEAL_ON_SUBJECT = 1
#: Slightly negative, so that the solution tours the picture, and does not idle in the margin.
APPEAL_OFF_SUBJECT = -0.25
#: The solution must not be drawn across a face.
APPEAL_IN_ROOM = -1


class FloorPlan:
    def __init__(self, placement: Placement, art: PenDrawing) -> None:
        self.placement = placement
        self.art = art
        self.frame = LineNetwork.of(placement.frame)
        #: The outlines of the drawing's filled areas.
        self.rims = LineNetwork.of(art.solids)

        shape = map_shape(placement.shape)
        #: A map of the drawing's filled areas.
        self.solid = filled_outlines(shape, art.solids)
        # The lines are one pixel wide here, whatever the width of the pen.
        self._ink = drawn_segments(shape, art.strokes.segments()) | self.solid
        self._subject = _silhouette(self._ink)
        frame = drawn_segments(shape, self.frame.segments())
        if placement.frame:
            outside = ~filled_outlines(shape, placement.frame)
        else:
            outside = ~masks.dilated(self._subject, PAST_THE_SILHOUETTE)

        from_ink = distance_from(self._ink) - placement.pen / 2
        #: A map of the distance from the nearest edge of the ink or the frame.
        self.space = np.minimum(from_ink, short_distance_from(outside | frame))
        barrier = self._ink | frame
        rooms = _face_floor(self._ink, art.details, placement.span)
        self.cells = grow_cells(barrier, outside, rooms, from_ink, self.space, placement)

        borders = borders_of(self.cells.labels, barrier)
        traced = borders.network
        #: Two rows: the cell to each edge's left, and the one to its right; or -1 for the outside.
        self.sides = np.where(borders.sides == OUTSIDE, -1, borders.sides)
        #: For each edge, whether it is on a line.
        self.on_line = borders.on_line
        #: For each vertex, whether it is on a line, and so must not be moved by smoothing.
        self.pinned = mask_of(traced.ends[:, self.on_line], traced.points.shape)
        # What was traced from pixels is only near the lines, so move it exactly on to them.
        points = np.where(self.pinned, self._nearest_on_a_line(traced.points), traced.points)
        #: The vertices and edges.
        self.network = LineNetwork(points, traced.ends)
        #: The middle of each edge, which is where it would open.
        self.middles = np.where(
            self.on_line, self._nearest_on_a_line(borders.middles), points[traced.ends].mean(axis=0)
        )

    def mesh(
        self, passable: Mask, network: LineNetwork | None = None, centres: Points | None = None
    ) -> FreeformMesh:
        """Return the plan as a mesh in which these edges may be opened.

        If they are given, the points of `network` and the `centres` replace the plan's own.
        """
        starts, ends = (network or self.network).points[self.network.ends]
        straight = starts[:, None] + np.outer(ends - starts, np.arange(4) / 3)
        # An edge on a line is bent to pass through its middle. A cubic's middle moves by 3/4 of
        # what its two control points do.
        bulge = np.where(self.on_line, 4 / 3 * (self.middles - (starts + ends) / 2), 0)
        curves = straight + np.outer(bulge, [0, 1, 1, 0])
        if centres is None:
            centres = self._centres
        inside = self.cells.is_open
        return FreeformMesh(self.placement.shape, inside, centres, curves, self.sides, passable)

    @cached_property
    def passable(self) -> Mask:
        """For each edge, whether it may be opened."""
        pen = self.placement.pen
        starts, ends = self.network.points[self.network.ends]
        # Where a thin wall ends on a line, half the line's width is lost from its opening.
        ends_on_lines = np.where(self.on_line, 0, self.pinned[self.network.ends].sum(axis=0))
        widths = np.abs(ends - starts) - pen / 2 * ends_on_lines

        clear_widths = np.minimum(widths, 2 * self.space[pixels_of(self.middles)])
        can_be_left_out = clear_widths > LEAST_OPENING
        can_be_cut = (widths > LEAST_GAP + pen) & self._has_clear_approach(unit(ends - starts))
        passable = np.where(self.on_line, can_be_cut, can_be_left_out)
        passable = self._one_for_each_pair(passable, widths)
        return self._few_for_each_cell(passable, widths)

    def _has_clear_approach(self, headings: Points) -> Mask:
        """Return whether each edge has room on both its sides, and no filled area near it."""
        # Two rows: half a cell to the left of the edge's middle, and to its right.
        beside = self.middles + np.outer([-0.5j, 0.5j], headings)
        has_space = self.space[pixels_of(beside)] > BESIDE_A_GAP - self.placement.pen / 2
        is_outside = self.sides < 0
        is_near_solid = masks.dilated(self.solid, PIXELS // 2)[pixels_of(self.middles)]
        return np.asarray((has_space | is_outside).all(axis=0) & ~is_near_solid)

    def _one_for_each_pair(self, passable: Mask, widths: Floats) -> Mask:
        """Keep one edge between any two cells: a thin wall if there is one, and then the widest."""
        order = np.lexsort([-widths[passable], self.on_line[passable]])
        best_first = np.flatnonzero(passable)[order]
        _, firsts = np.unique(self.sides[:, best_first], return_index=True, axis=1)
        return mask_of(best_first[firsts], passable.shape)

    def _few_for_each_cell(self, passable: Mask, widths: Floats) -> Mask:
        """Keep only the widest edges of any cell that has more ways out than a mesh allows."""
        passable = passable.copy()
        cells = self.sides[:, passable]
        way_counts = np.bincount(cells[cells >= 0])
        for cell in np.flatnonzero(way_counts > MOST_WAYS):
            own = np.flatnonzero(passable & (self.sides == cell).any(axis=0))
            widest_first = own[np.argsort(-widths[own])]
            passable[widest_first[MOST_WAYS:]] = False
        return passable

    @cached_property
    def costs(self) -> Floats:
        """The cost of opening each edge. A gap is cheapest in a straight line that stands alone."""
        at_middles = pixels_of(self.middles)
        reach = max(1, NEARBY * self.placement.span) * PIXELS
        # A wider blur makes a line fainter, so multiplying by the reach keeps one line's worth.
        detail = reach * masks.blurred(self._ink, reach)[at_middles]
        in_rooms = self.cells.is_room[self.cells.labels]
        detail += FACE_DETAIL * masks.blurred(in_rooms, reach)[at_middles]
        starts, ends = self.network.points[self.network.ends]
        bend = np.abs(self.middles - (starts + ends) / 2)
        gap_costs = THROUGH_INK + PER_DETAIL * (detail + bend)

        costs = np.where(self.on_line, gap_costs, self.across_grain)
        costs[self.cells.is_room[self.sides].any(axis=0)] += INTO_ROOM
        return costs

    @cached_property
    def across_grain(self) -> Floats:
        """For each edge: 0 if a step through it goes along a lane of cells, and 1 if across."""
        if self.placement.lattice is not None:  # a regular grid has no lanes
            return np.zeros(len(self.on_line))
        # The lanes follow the field's contours, so its gradient points across them. It is found on
        # every second pixel, for speed.
        gradient = np.tensordot([1j, 1], np.gradient(self.cells.field[::2, ::2]), 1)
        # Squaring doubles each angle, so opposite gradients add up in the blur, and do not cancel.
        blurred = ndimage.gaussian_filter(gradient**2, GRAIN_BLUR * PIXELS / 2)
        rows, columns = pixels_of(self.middles)
        across = unit(blurred[rows // 2, columns // 2])
        left_centres, right_centres = self._centres[self.sides]
        step = unit(left_centres - right_centres)
        cosine_of_double_angle = (across * step.conj() ** 2).real
        return np.asarray((1 + cosine_of_double_angle) / 2)

    @cached_property
    def appeal(self) -> Floats:
        """For each cell, how much the solution would like to pass through it."""
        is_on_subject = self._subject[pixels_of(self._centres)]
        appeal = np.where(is_on_subject, APPEAL_ON_SUBJECT, APPEAL_OFF_SUBJECT)
        return np.where(self.cells.is_room, APPEAL_IN_ROOM, appeal)

    @cached_property
    def from_borders(self) -> Floats:
        """A map of each pixel's distance from the border of its cell."""
        labels = self.cells.labels
        is_border = masks.dilated(labels, 1) != masks.eroded(labels, 1)
        return short_distance_from(is_border)

    @cached_property
    def _centres(self) -> Points:
        """The point of each cell that is furthest from its border and from the ink."""
        return best_points(self.cells.labels, self.from_borders.clip(max=self.space))

    @cached_property
    def _points_on_lines(self) -> spatial.KDTree:
        networks = self.art.strokes, self.frame, self.rims
        points = np.concatenate([each.points[each.ends].ravel() for each in networks])
        return spatial.KDTree(pairs(points))

    def _nearest_on_a_line(self, points: Points) -> Points:
        _, nearest = self._points_on_lines.query(pairs(points))
        x, y = self._points_on_lines.data[nearest].T
        return np.asarray(x + 1j * y)


def _silhouette(ink: Mask) -> Mask:
    """Return a map of the drawing and all that it surrounds."""
    within = masks.with_holes_filled(ink)
    nearly_within = enclosed(ink) | ink
    return within if within.sum() > CLOSED_ENOUGH * nearly_within.sum() else nearly_within


def _face_floor(ink: Mask, details: Points, drawing_size: float) -> Mask:
    """Return a map of the floor to keep bare, so that a face is not lost among walls.

    `details` are points of the drawing's small marks.
    """
    features: Mask = np.zeros(ink.shape, bool)
    features[pixels_of(details)] = True
    # A mark is a feature only if the rest of the drawing goes round it, or nearly does.
    other_ink: Mask = ink & ~masks.dilated(features, 2)
    features &= masks.with_holes_filled(masks.dilated(other_ink, PIXELS // 2))
    feature_count = masks.numbered(masks.dilated(features, 1)).max()
    if not 0 < feature_count <= MOST_FEATURES:
        return np.zeros_like(features)

    # Grow the features until they join, and shrink that back to leave just a halo: a closing.
    halo = np.interp(drawing_size, HALO_DRAWING_SIZES, HALO_WIDTHS)
    reach = max(halo, FEATURES_APART * drawing_size)
    box = masks.bounds(features, ceil(reach * PIXELS) + 2)
    beyond_reach = distance_from(features[box]) > reach
    face = np.zeros_like(features)
    face[box] = distance_from(beyond_reach) > reach - halo

    # Lines may cut that into parts. One with no feature, as beyond the head's outline, is dropped.
    parts, _ = ndimage.label(face & ~ink)
    has_feature = masks.count_in(parts, masks.dilated(features, 2)) > 0
    return np.asarray(has_feature[parts])

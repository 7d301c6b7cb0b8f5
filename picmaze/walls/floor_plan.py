"""The floor plan of a maze round a drawing, before it is carved: its cells, and the edges between.

The drawing is laid on a map of pixels (see `pixel_maps`), cells are grown round it (`cells`), and
their borders are traced (`borders`). That gives two kinds of edge:

- An edge *on a line* follows a line of the drawing or of the frame. To open it is to cut a *gap*
  in the picture, which harms the picture.
- Any other edge is a thin wall across bare paper. To open it is to leave that wall out.

An *island* is a head, or the bubble round some words. It has no cells, so no wall lies in it, and
no gap is cut in its lines.

Points are complex numbers, x + yj, and lengths are in cells.
"""

import numpy as np
from scipy import spatial

from picmaze.imaging import masks
from picmaze.model.arrays import Mask, mask_of
from picmaze.model.curves import Points, pairs
from picmaze.model.grids.freeform import FreeformMesh
from picmaze.model.line_network import LineNetwork
from picmaze.walls.borders import borders_of
from picmaze.walls.cells import OUTSIDE, grow_cells
from picmaze.walls.heads import heads_in
from picmaze.walls.pen_drawing import PenDrawing
from picmaze.walls.pixel_maps import (
    PIXELS,
    distance_from,
    drawn_segments,
    filled_outlines,
    map_shape,
    pixels_in,
    silhouette_of,
)
from picmaze.walls.placement import Placement

#: Pixels. With no frame, the maze reaches this far past the silhouette, to take in its outline.
PAST_THE_SILHOUETTE = 3


class FloorPlan:
    def __init__(self, placement: Placement, art: PenDrawing) -> None:
        self.placement = placement
        self.art = art
        #: The outer wall, and the edges of the bubbles.
        self.frame = LineNetwork.of([*placement.frame, *art.bubbles])
        #: The outlines of the drawing's filled areas.
        self.rims = LineNetwork.of(art.solids)

        shape = map_shape(placement.shape)
        #: A map of the drawing's filled areas.
        self.solid = filled_outlines(shape, art.solids)
        #: A map of the drawing. Its lines are one pixel wide here, whatever the width of the pen.
        self.ink = drawn_segments(shape, art.strokes.segments()) | self.solid
        #: A map of the drawing and all that it surrounds.
        self.subject = silhouette_of(self.ink)
        #: A map of the islands.
        self.islands = self._heads() | filled_outlines(shape, art.bubbles)
        frame = drawn_segments(shape, self.frame.segments())
        if placement.frame:  # with none, the drawing's own outline is the outer wall
            outside = ~filled_outlines(shape, placement.frame)
        else:
            outside = ~masks.dilated(self.subject, PAST_THE_SILHOUETTE)

        under_pen = masks.distance(self.ink, PIXELS // 2) < placement.pen / 2 * PIXELS
        #: A map of the distance from the nearest edge of the ink, an island or the frame.
        self.space = distance_from(under_pen | self.islands | frame | outside)
        barrier = self.ink | frame
        self.cells = grow_cells(barrier, self.islands, outside, self.space, placement)

        borders = borders_of(self.cells.labels, barrier)
        traced = borders.network
        #: Two rows: the cell to each edge's left, and the one to its right; or -1 for the outside.
        self.sides = np.where(borders.sides == OUTSIDE, -1, borders.sides)
        #: For each edge, whether it is on a line.
        self.on_line = borders.on_line
        #: For each vertex, whether it is on a line, and so must not be moved by smoothing.
        self.pinned = mask_of(traced.ends[:, self.on_line], traced.points.shape)
        points = self._onto_lines(traced.points, self.pinned)  # pixels are only near the lines
        #: The vertices and edges.
        self.network = LineNetwork(points, traced.ends)
        middles = np.where(self.on_line, borders.middles, points[traced.ends].mean(axis=0))
        #: The middle of each edge, which is where it would open.
        self.middles = self._onto_lines(middles, self.on_line)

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
        inside = self.cells.is_open
        if centres is None:
            centres = self.cells.centres
        return FreeformMesh(self.placement.shape, inside, centres, curves, self.sides, passable)

    def _heads(self) -> Mask:
        heads = np.zeros_like(self.ink)
        if self.art.faces:
            box = pixels_in(self.placement.box)
            heads[box] = heads_in(self.ink[box], self.subject[box], self.art.faces)
        return heads

    def _onto_lines(self, points: Points, is_on_line: Mask) -> Points:
        """Return the points, with those that are on a line moved exactly on to it."""
        networks = self.art.strokes, self.frame, self.rims
        on_lines = np.concatenate([each.segments().ravel() for each in networks])
        _, nearest = spatial.KDTree(pairs(on_lines)).query(pairs(points[is_on_line]))
        moved = points.copy()
        moved[is_on_line] = on_lines[nearest]
        return moved

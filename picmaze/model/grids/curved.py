"""The mesh of a curved maze: squares whose corners (*posts*) have moved, with curves for walls.

Each edge is a cubic Bézier curve from one post to the next. Its *handles* are the vectors from its
two ends to its two control points. Where two walls meet at a gentle angle, their handles are put in
line, as in a Catmull-Rom spline, so that one wall flows into the other:

      handle <---o---> handle
              .-' '-.
            o'       'o

Points are complex numbers, x + yj, with y downwards.
"""

from functools import cached_property
from typing import Any

import numpy as np

from picmaze.model.curves import Points, hundredths, unit
from picmaze.model.grids.bent import NARROWEST, BentSquares, corner_areas
from picmaze.model.grids.bulges import without_pinches
from picmaze.model.grids.square import square_posts


class CurvedSquares(BentSquares):
    grid = "curved"
    passage = NARROWEST

    def saved(self) -> dict[str, Any]:
        """Only how far each post has moved is saved. The curves follow from that."""
        return {"posts": hundredths(self.posts - square_posts(self.shape))}

    @cached_property
    def curves(self) -> Points:  # type: ignore[override]
        """A cubic for each edge. It is drawn straighter where its bulge would pinch a passage."""
        starts, ends = self.posts.ravel()[self.ends]
        # Two rows: each edge's handle at its start, and at its end. These give a straight line.
        handles = np.array([ends - starts, starts - ends]) / 3

        # The posts at which two walls are to flow together, and (two rows) which two those are.
        posts, directions = self.smooth_joints()
        edges = self.edges_at_posts[directions, posts]
        which_end = directions // 2  # an edge to the east or south has its start at the post
        lengths = np.abs(handles[which_end, edges])
        one, other = handles[which_end, edges] / lengths
        tangent = unit(one - other)
        handles[which_end, edges] = lengths * np.array([tangent, -tangent])

        splines = np.stack([starts, starts + handles[0], ends + handles[1], ends], axis=1)
        return without_pinches(self, splines)

    @cached_property
    def centres(self) -> Points:  # type: ignore[override]
        """The mean of each cell's four posts.

        In a cell like an arrowhead, that could be on a wall or beyond it. There the centre is the
        middle of the diagonal from the corner that points inwards.
        """
        posts = self.posts
        quads = np.array([posts[:-1, :-1], posts[:-1, 1:], posts[1:, 1:], posts[1:, :-1]])
        areas = corner_areas(quads)
        is_concave = areas.min(axis=0) < 0
        inward_corner = areas.argmin(axis=0)
        diagonal_middles = (quads + np.roll(quads, 2, axis=0)) / 2
        on_diagonal = np.take_along_axis(diagonal_middles, inward_corner[None], axis=0)[0]
        return np.asarray(np.where(is_concave, on_diagonal, quads.mean(axis=0)).ravel())

"""The outer wall of a mesh (its *rim*), and the places in it that would suit a door.

A door is on one of four sides, and has an arrow or a character standing outside it. So it needs an
edge that faces that side, and that does not lie at the foot of a notch:

      ok  ok      ok  ok          Seen from the top, the cell in the notch has no room
     +---+---+   +---+---+        for an arrow, though its edge faces the right way.
     |       | x |       |
     |       +---+       |

Points are complex numbers, x + yj, with y downwards. Lengths are in cells.
"""

from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from picmaze.model.arrays import Ints, Mask, Shape
from picmaze.model.curves import Points, middles, unit

#: The unit vector that points out of each side of a maze.
OUTWARD = {"top": -1j, "right": 1 + 0j, "bottom": 1j, "left": -1 + 0j}

#: An edge is offered as a door only if the cosine between its normal and its side is above this.
FACING = 0.8
#: The same when a chosen door is looked up again. It is lower, as bending may have turned the edge.
LENIENT = 0.6
#: A door's arrow needs one more clear cell to each side for every this many cells of the maze's
#: size, since a finer grid does not get a smaller arrow.
CELLS_PER_REACH = 45
#: Cells. An edge that is this far behind another in its own row or column is hidden by it.
HIDDEN_DEPTH = 0.5
#: Cells. An edge may lie this far behind those near it: just less than one step of a staircase.
NOTCH_DEPTH = 0.9


class Rim(NamedTuple):
    """The edges that have a cell of the maze on just one side."""

    edges: Ints
    #: The cell of the maze beside each edge.
    cells: Ints
    #: The curve of each edge, running clockwise round the maze.
    curves: Points


class RimSide(NamedTuple):
    """The edges of the rim that face one side, such as the top."""

    edges: Ints
    cells: Ints
    #: The middle of each edge, turned so that x is how far out it is, and y how far along the side.
    spots: Points

    def only(self, kept: Mask) -> "RimSide":
        return RimSide(self.edges[kept], self.cells[kept], self.spots[kept])


def facing_side(rim: Rim, side: str, least_cosine: float) -> RimSide:
    """Return the edges whose outward normal points to this side, to within the given cosine."""
    normals = unit(rim.curves[:, 0] - rim.curves[:, -1]) * 1j
    is_facing = (normals / OUTWARD[side]).real > least_cosine
    spots = middles(rim.curves[is_facing]) / OUTWARD[side]
    return RimSide(rim.edges[is_facing], rim.cells[is_facing], spots)


def exposed_cells(facing: RimSide, shape: Shape) -> Ints:
    """Return the cells of the edges that are not hidden or in a notch, in order along the side."""
    if not len(facing.cells):
        return facing.cells
    out = facing.spots.real
    along = facing.spots.imag

    # Cut the side into strips one cell wide, and find how far out the rim comes in each.
    strip = np.floor(along - along.min()).astype(int)
    outermost = np.full(strip.max() + 1, -np.inf)
    np.maximum.at(outermost, strip, out)

    reach = 1 + max(shape) // CELLS_PER_REACH
    windows = sliding_window_view(np.pad(outermost, reach, "edge"), 2 * reach + 1)
    outermost_nearby = windows.max(axis=1)
    slope = reach // 2  # a rim that merely slants falls back by this much within the reach

    is_in_front = out > outermost[strip] - HIDDEN_DEPTH
    has_room = out > outermost_nearby[strip] - slope - NOTCH_DEPTH
    is_exposed = is_in_front & has_room
    order = np.argsort(along[is_exposed], kind="stable")
    return np.asarray(facing.cells[is_exposed][order])

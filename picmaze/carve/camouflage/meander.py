"""Cover the cells round a solution with winding loops, so that they look like the solution itself.

Where a solution (the *route*) fills an area of its picture, it winds to and fro with no dead ends
or junctions. Such a calm patch would stand out from an ordinary maze. So the free cells are covered
in the same way as the route's areas were: by simulated annealing of loops (see `imaging`).
"""

import numpy as np
from scipy import ndimage

from picmaze.imaging import masks
from picmaze.imaging.covering import WORTH_TILING, cover, tiled_loops
from picmaze.imaging.pieces import join_touching
from picmaze.model.arrays import Floats, Ints, Mask
from picmaze.model.lattice import walls_crossed

#: Cells. The side of the window, round each cell of the route, in which its own cells are counted.
WINDOW = 7
#: The route takes this share of that window if it draws only lines.
SHARE_OF_A_LINE = 0.33
#: And this share if it draws a filled area, which has edges too.
SHARE_OF_AN_AREA = 0.74
#: A route whose `calmness` is above this is more area than line, and is hidden by meanders.
CALM = 0.5
#: Cells. A repeated tile is cut off at the edge of the free cells, and is mended to this depth.
MENDED_DEPTH = 2


def calmness(on_route: Mask) -> float:
    """Return how much the route is like a filled area: from 0 for a line to 1 for an area."""
    share_nearby = ndimage.uniform_filter(on_route.astype(np.float32), WINDOW)
    usual_share = share_nearby[on_route].mean()
    return float(np.interp(usual_share, (SHARE_OF_A_LINE, SHARE_OF_AN_AREA), (0, 1)))


def meanders(free: Mask, link_cost: Floats | None, rng: np.random.Generator) -> Ints:
    """Return the walls to open for loops that pass through nearly all the free cells.

    `link_cost`, if given, is a cost for passing through each wall, which steers the loops.
    """
    interior = masks.core(free, MENDED_DEPTH)
    # A ready-made tile could not follow a `link_cost`.
    if link_cost is None and interior.sum() > WORTH_TILING:
        # Annealing so many cells is slow, so repeat one tile, whose loops are joined already.
        arms = tiled_loops(free, rng)
        cover(arms, free, free & ~interior, rng, link_cost)
    else:
        arms = np.zeros(free.shape, np.uint8)
        cover(arms, free, free, rng, link_cost)
        join_touching(arms, rng)
    return walls_crossed(arms)

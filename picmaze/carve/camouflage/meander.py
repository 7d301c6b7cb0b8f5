"""Cover free cells with winding loops, just as a route covers a filled area."""

import numpy as np
from scipy import ndimage

from picmaze.imaging import masks
from picmaze.imaging.covering import WORTH_TILING, cover, tiled_loops
from picmaze.imaging.pieces import join_touching
from picmaze.model.arrays import Floats, Ints, Mask
from picmaze.model.lattice import walls_crossed

#: Where this share of the cells round the route are its own, it is a line; and an area.
LINE, AREA = 0.33, 0.74
CALM = 0.5  # from this calmness, what is round a route meanders


def calmness(on_route: Mask) -> float:
    """From 0 for a line to 1 for a filled area, which has no dead ends or junctions."""
    crowding = ndimage.uniform_filter(on_route.astype(np.float32), 7)[on_route].mean()
    return float(np.interp(crowding, (LINE, AREA), (0, 1)))


def meanders(free: Mask, link_cost: Floats | None, rng: np.random.Generator) -> Ints:
    """The walls that the loops pass through."""
    arms, deep = np.zeros(free.shape, np.uint8), masks.core(free, 2)
    if tiled := link_cost is None and deep.sum() > WORTH_TILING:
        arms = tiled_loops(free, rng)
    cover(arms, free, free & ~(deep & tiled), rng, link_cost)
    if not tiled:  # a tile's loops are joined already
        join_touching(arms, rng)
    return walls_crossed(arms)

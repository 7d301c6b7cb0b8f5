"""Cover free cells with winding loops, just as a route covers a filled area."""

import numpy as np
from scipy import ndimage

from picmaze.anneal import NEVER, anneal, join_touching
from picmaze.grid import Floats, Ints, Mask, walls_crossed

#: Where this share of the cells round the route are its own, it is a line; and an area.
LINE, AREA = 0.33, 0.74
CALM = 0.5  # from this calmness, what is round a route meanders
SWEEPS = 40


def calmness(on_route: Mask) -> float:
    """From 0 for a line to 1 for a filled area, which has no dead ends or junctions."""
    crowding = ndimage.uniform_filter(on_route.astype(np.float32), 7)[on_route].mean()
    return float(np.interp(crowding, (LINE, AREA), (0, 1)))


def meanders(free: Mask, link_cost: Floats | None, rng: np.random.Generator) -> Ints:
    """The walls that the loops pass through."""
    arms, cost = np.zeros(free.shape, np.uint8), np.where(free, -1, NEVER).astype(np.float32)
    temperatures, crossings = np.linspace(0.3, 0.04, SWEEPS), np.geomspace(1.3, 40, SWEEPS)
    anneal(arms, cost, free, temperatures, rng, crossing_costs=crossings, link_cost=link_cost)
    join_touching(arms, rng)
    return walls_crossed(arms)

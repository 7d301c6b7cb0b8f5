"""The rim of a tree of roads, as one smooth closed curve. Lengths are widths of a road.

Walk round the tree with it always on the left hand, half a width from its middle. That rounds the
dead ends by itself. In the inner corner of a fork the walk would cross itself, so the points there
are dropped, and a curve joins those that are left:

        |   |               |   |
    ----+-  |     ->    ___/    |
        |   |                   |
"""

from typing import NamedTuple

import numpy as np

from picmaze.model.arrays import Ints, Mask
from picmaze.model.curves import Points, arcs_between, points_on, unit

HALF_WIDTH = 0.5
#: The radius that an inner corner is rounded to.
FILLET = 0.3
#: Each link is walked in this many strides, and each turn on the spot in strides of this angle.
STRIDES = 6
TURN_STRIDE = np.pi / 8
#: An inner corner is looked for among this many strides before and after.
LOOK_AROUND = 3 * STRIDES
#: Away from the corners, one point in this many is enough to draw the rim.
THINNING = 3
#: The slack in comparing lengths and counting strides, so that rounding errors decide nothing.
ROUNDING = 0.01


class Walk(NamedTuple):
    """For each stride: the place on the middle of the road, the heading, and the nearest cell."""

    places: Points
    headings: Points
    cells: Ints
    #: Whether it is part of a turn on the spot, as round a dead end.
    is_turn: Mask


class RoadRim(NamedTuple):
    #: Cubic curves, end to end and clockwise; and the cell that each goes past.
    curves: Points
    cells: Ints
    #: Which of them go round a dead end.
    is_cap: Mask


def rim_of(links: Ints, curves: Points) -> RoadRim:
    """Return the rim round these roads.

    `curves` are their middle lines, and `links` is two rows: the cells that each runs from and to.
    """
    # A *way* is a link in one direction.
    ways = np.vstack([curves, curves[:, ::-1]])
    tours = _tours(links.ravel(), unit(ways[:, 1] - ways[:, 0]))
    loops = [_beside(_walk_along(ways[tour], links.ravel()[tour])) for tour in tours]
    return RoadRim(*map(np.concatenate, zip(*loops, strict=True)))


def _beside(walk: Walk) -> RoadRim:
    """Return the rim that runs half a width to the side of a walk, with its corners rounded."""
    outwards = -1j * walk.headings
    is_clear = _is_clear_of_corners(walk.places, walk.places + (HALF_WIDTH + FILLET) * outwards)
    # Thinning must spare the points on each side of a corner, and where a turn starts or stops.
    is_edge_of_run = ~(np.roll(is_clear, 1) & np.roll(is_clear, -1))
    is_edge_of_run |= walk.is_turn != np.roll(walk.is_turn, 1)
    kept = np.flatnonzero(is_clear & (is_edge_of_run | (np.arange(len(is_clear)) % THINNING == 0)))
    points = (walk.places + HALF_WIDTH * outwards)[kept]
    headings = walk.headings[kept]
    arcs = arcs_between(points, headings, np.roll(points, -1), np.roll(headings, -1))
    return RoadRim(arcs, walk.cells[kept], walk.is_turn[kept])


def _walk_along(ways: Points, first_cells: Ints) -> Walk:
    """Return the strides along `ways`, which are curves that lie end to end in a ring."""
    last_cells = np.roll(first_cells, -1)

    places = points_on(ways, STRIDES)
    headings = unit(_derivatives(ways))
    arriving = headings[:, -1]
    turns = np.angle(np.roll(headings[:, 0], -1) / arriving)
    turns[np.roll(last_cells, -1) == first_cells] = np.pi  # a dead end
    # Only the outside of a bend needs a turn on the spot. Inside, where it is negative, there is
    # none.
    turn_strides = np.floor(turns / TURN_STRIDE + ROUNDING).clip(0).astype(int)

    # A row for each way: its strides, and then those of the longest possible turn.
    most = round(np.pi / TURN_STRIDE)
    fan = arriving[:, None] * np.exp(1j * TURN_STRIDE * np.arange(most))
    column = np.arange(STRIDES + most)
    is_used = column < STRIDES + turn_strides[:, None]
    return Walk(
        np.hstack([places[:, :-1], places[:, -1:].repeat(most, 1)])[is_used],
        np.hstack([headings[:, :-1], fan])[is_used],
        np.where(column < STRIDES / 2, first_cells[:, None], last_cells[:, None])[is_used],
        np.broadcast_to(column >= STRIDES, is_used.shape)[is_used],
    )


def _tours(first_cells: Ints, leaving: Points) -> list[Ints]:
    """Return the ways in the order of an Euler tour, which goes down each link and back again.

    Way n and way n + half of all are one link's two ways. A tree has one tour. A part that is cut
    off has another, and so has the inside of a loop.
    """
    clockwise = np.lexsort([np.angle(leaving), first_cells])
    is_last_at_its_cell = np.append(np.diff(first_cells[clockwise]) != 0, True)
    following = np.arange(1, len(clockwise) + 1)
    following[is_last_at_its_cell] = np.flatnonzero(np.roll(is_last_at_its_cell, 1))
    next_at_cell = np.empty_like(clockwise)
    next_at_cell[clockwise] = clockwise[following]
    # Having come down a way, take the one that is next after the way back.
    onward = np.roll(next_at_cell, len(clockwise) // 2).tolist()
    tours = []
    is_walked = np.zeros(len(onward), bool)
    while not is_walked.all():
        tour = [int(is_walked.argmin())]
        while onward[tour[-1]] != tour[0]:
            tour.append(onward[tour[-1]])
        is_walked[tour] = True
        tours.append(np.array(tour))
    return tours


def _derivatives(cubics: Points) -> Points:
    """Return a vector along each cubic at each stride: the Bézier derivative, but for a factor."""
    t = np.linspace(0, 1, STRIDES + 1)
    return np.asarray(np.diff(cubics, axis=1) @ [(1 - t) ** 2, 2 * t * (1 - t), t**2])


def _is_clear_of_corners(places: Points, probes: Points) -> Mask:
    """Whether each probe, the centre of a fillet, is as far from the road as it should be."""
    nearest = np.full(len(places), np.inf)
    for shift in range(-LOOK_AROUND, LOOK_AROUND + 1):
        nearest = np.minimum(nearest, np.abs(probes - np.roll(places, shift)))
    return nearest > HALF_WIDTH + FILLET - ROUNDING

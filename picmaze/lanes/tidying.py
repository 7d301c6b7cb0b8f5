"""Tidy the edges of a mesh of lanes, so that its walls are drawn as long, clean lines.

Each function takes and returns the edges' `curves` and their `sides`, as `Mesh` has them.
"""

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from picmaze.model.arrays import Ints
from picmaze.model.curves import Points, numbered_ends, points_on
from picmaze.model.line_network import LineNetwork

#: Lanes. An inner edge that is shorter than this would be just a hook on the end of a wall.
SHORTEST_EDGE = 0.3


def without_short_edges(curves: Points, sides: Ints) -> tuple[Points, Ints]:
    """Shrink each short inner edge to a point. Those on the outer wall stay where they are."""
    ends = numbered_ends(curves)
    count = ends.max() + 1
    places = np.zeros(count, complex)
    places[ends] = curves[:, [0, -1]].T
    is_outer = np.zeros(count, bool)
    is_outer[ends[:, (sides < 0).any(axis=0)]] = True

    is_short = np.abs(curves[:, -1] - curves[:, 0]) < SHORTEST_EDGE
    is_short &= ~is_outer[ends].any(axis=0)
    links = sparse.coo_array((np.ones(is_short.sum()), tuple(ends[:, is_short])), (count, count))
    _, groups = connected_components(links, directed=False)
    sums = np.bincount(groups, places.real) + 1j * np.bincount(groups, places.imag)
    middles = sums / np.bincount(groups)
    # A curve's control points share the moves of its two ends.
    moves = (middles[groups] - places)[ends].T
    return (curves + points_on(moves, 3))[~is_short], sides[:, ~is_short]


def in_drawing_order(curves: Points, sides: Ints) -> tuple[Points, Ints]:
    """Sort and turn the edges, so that each follows on from the last wherever it is in line."""
    count = len(curves)
    ends = numbered_ends(curves)
    places = np.zeros(ends.max() + 1, complex)
    places[ends] = curves[:, [0, -1]].T
    # The ends are numbered as there: first each edge's start, and then each one's finish.
    one, other = LineNetwork(places, ends).joints().tolist()
    partner_of = dict(zip(one + other, other + one, strict=True))

    entered_at: dict[int, int] = {}  # for each edge, in order, the end from which it is drawn
    # A line is begun at an end that has no partner. Only closed ones are then left.
    for first in sorted(range(2 * count), key=partner_of.__contains__):
        end: int | None = first
        while end is not None and end % count not in entered_at:
            entered_at[end % count] = end
            end = partner_of.get((end + count) % (2 * count))
    order = list(entered_at)
    is_turned = np.array(list(entered_at.values())) >= count
    curves = np.where(is_turned[:, None], curves[order, ::-1], curves[order])
    return curves, np.where(is_turned, sides[::-1, order], sides[:, order])

r"""The shapes of the bridges on which roads cross. Lengths are widths of a road.

         |       |
     O===============O       a parapet, with a post at each end
    ==| | | | | | | |==
      | | | | | | | |        the deck, and its planks
    ==| | | | | | | |==
     O===============O
         |:::::::|           the shadow on the lower road
         |       |

A crossing is two cells at one place: the *tunnel*, which the mesh calls `hidden`, and the one that
is `above` it, on the bridge.
"""

from typing import NamedTuple

import numpy as np

from picmaze.model.curves import Points, points_on, unit
from picmaze.model.grids.road_rims import HALF_WIDTH
from picmaze.model.grids.roads import Roads
from picmaze.scene.ribbons import Ribbons

#: Places along a bridge, from its middle, at which its planks meet.
ALONG = np.linspace(-0.82, 0.82, 7)
#: From its middle line to a parapet, at each of those places. It bulges, as an arch seen from above
#: seems to.
TO_PARAPET = 0.56 + 0.09 * (1 - (ALONG / ALONG[-1]) ** 2)
#: The shadow reaches this far along the lower road, from the middle of the bridge.
SHADOW = 0.98
#: A trail's round end has its middle this far from that of a bridge, so just meets the parapet.
TRAIL_STOPS = 0.98
#: A post is drawn as a stroke of this length, so that it is round.
POST = 0.01
#: Each link is measured at this many steps.
STEPS = 16


class Overpass(NamedTuple):
    #: Clockwise polygons.
    deck: Points
    shadow: Points
    #: Straight curves.
    parapets: Points
    posts: Points
    planks: Points


def bridges_of(roads: Roads) -> list[Overpass]:
    bridges = []
    for tunnel in np.flatnonzero(roads.hidden).tolist():
        middle, left = _through(roads, int(roads.above[tunnel]), ALONG)
        sides = np.array([middle + TO_PARAPET * left, middle - TO_PARAPET * left])
        corners = sides[:, [0, -1]].ravel()
        beneath = _through(roads, tunnel, np.linspace(-SHADOW, SHADOW, 5))
        bridge = Overpass(
            deck=np.append(sides[0], sides[1, ::-1]),
            shadow=_strip(*beneath),
            parapets=np.stack([sides[:, :-1], sides[:, 1:]], axis=-1).reshape(-1, 2),
            posts=np.c_[corners, corners + POST],
            planks=sides.T,
        )
        bridges.append(bridge)
    return bridges


def _through(roads: Roads, cell: int, distances: np.ndarray) -> tuple[Points, Points]:
    """Return points at these distances along the road through a cell, and the way left at each."""
    # `links` has two rows: the cell that each piece of road leaves, and the one that it reaches.
    arriving = roads.middle_lines[roads.links[1] == cell][:1]
    leaving = roads.middle_lines[roads.links[0] == cell][:1]
    line = points_on(np.vstack([arriving, leaving]), STEPS).ravel()
    along = np.append(0, np.abs(np.diff(line)).cumsum())
    at_the_cell = along[np.abs(line - roads.centres[cell]).argmin()]
    # A short link may not reach so far. The distances then all shrink alike.
    room = min(at_the_cell, along[-1] - at_the_cell)
    scale = min(1, room / np.abs(distances).max())
    points = np.interp(at_the_cell + scale * distances, along, line)
    return points, -1j * unit(np.gradient(points))


def _strip(middle: Points, left: Points) -> Points:
    """Return the outline of a stretch of road, from points along it and the way left at each."""
    return np.concatenate([middle + HALF_WIDTH * left, (middle - HALF_WIDTH * left)[::-1]])


class RoadRibbons(Ribbons):
    """Ribbons that stop short of a bridge that they go under, and begin again beyond it."""

    def _entry_points(self) -> Points:
        roads = self._mesh
        assert isinstance(roads, Roads)
        points = super()._entry_points()
        for tunnel in np.flatnonzero(roads.hidden).tolist():
            (before, beyond), _ = _through(roads, tunnel, np.array([-TRAIL_STOPS, TRAIL_STOPS]))
            points[tunnel] = before
            points[self._parents == tunnel] = beyond
        return points

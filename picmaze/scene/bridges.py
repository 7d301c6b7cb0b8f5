r"""The shapes of the bridges on which roads cross. Lengths are widths of a road.

          |     |
       \__|:::::|__/      a rail, with its ends turned out; and the shadow on the lower road
    ===             ===
           deck
    ===  _________  ===
       /  |:::::|  \
          |     |

A crossing is two cells at one place: the *tunnel*, which the mesh calls `hidden`, and the one that
is `above` it, on the bridge.
"""

from typing import NamedTuple

import numpy as np

from picmaze.model.curves import Points, points_on, unit
from picmaze.model.grids.road_rims import HALF_WIDTH
from picmaze.model.grids.roads import Roads
from picmaze.scene.ribbons import Ribbons

#: Places along a bridge, from its middle, at which its shapes have corners.
ALONG = np.linspace(-0.85, 0.85, 9)
#: From its middle line to a rail, at each of those places. The high power keeps the rail straight
#: but for its very ends, which turn out.
TO_RAIL = 0.55 + 0.13 * (ALONG / ALONG[-1]) ** 6
#: The shadow reaches this far along the lower road, from the middle of the bridge.
SHADOW = 0.8
#: A trail's round end has its middle this far from that of a bridge, so just meets the rail.
TRAIL_STOPS = 0.86
#: Each link is measured at this many steps.
STEPS = 16


class Overpass(NamedTuple):
    #: Clockwise polygons.
    deck: Points
    shadow: Points
    #: Straight curves.
    rails: Points


def bridges_of(roads: Roads) -> list[Overpass]:
    bridges = []
    for tunnel in np.flatnonzero(roads.hidden).tolist():
        middle, left = _through(roads, int(roads.above[tunnel]), ALONG)
        rails = np.array([middle + TO_RAIL * left, middle - TO_RAIL * left])
        segments = np.stack([rails[:, :-1], rails[:, 1:]], axis=-1).reshape(-1, 2)
        beneath = _through(roads, tunnel, np.linspace(-SHADOW, SHADOW, 5))
        bridges.append(Overpass(_strip(middle, left), _strip(*beneath), segments))
    return bridges


def _through(roads: Roads, cell: int, distances: np.ndarray) -> tuple[Points, Points]:
    """Return points at these distances along the road through a cell, and the way left at each."""
    # `links` has two rows: the cell that each piece of road leaves, and the one that it reaches.
    arriving = roads.middle_lines[roads.links[1] == cell][:1]
    leaving = roads.middle_lines[roads.links[0] == cell][:1]
    line = points_on(np.vstack([arriving, leaving]), STEPS).ravel()
    along = np.append(0, np.abs(np.diff(line)).cumsum())
    at_the_cell = along[np.abs(line - roads.centres[cell]).argmin()]
    points = np.interp((at_the_cell + distances).clip(0, along[-1]), along, line)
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

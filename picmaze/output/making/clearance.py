"""Measure the passages between real walls, by rolling a disc through them."""

from bisect import bisect_left
from functools import cache

import numpy as np
import shapely

from picmaze.model.curves import Points, pairs
from picmaze.output.making.shapes import ARC_STEPS, Area, points_of, silhouette

SHARES = np.arange(100, 0, -1) / 100  # of the width that is hoped for: the discs that are tried
NEAR = 0.15  # cells; a disc has visited a cell if its edge comes this close to the centre


class Floor:
    """The ground between walls whose doors are shut."""

    def __init__(self, walls: Area, waypoints: Points, pitch: float, hoped: float) -> None:
        #: The outline of the whole; and all the ground within it, closed rooms too.
        self.outline = silhouette(walls)
        self.hollows = self.outline.difference(walls)
        spots, rooms = shapely.points(pairs(waypoints)), shapely.get_parts(self.hollows)
        self.area: Area = max(
            rooms, key=lambda room: shapely.contains_xy(room, pairs(waypoints)).sum()
        )

        @cache
        def reach(width: float) -> Area:
            """Where a disc's centre can go: the floor, eroded, less what that cuts off."""
            pieces = shapely.get_parts(self.area.buffer(-width / 2, ARC_STEPS))
            return max(pieces, key=shapely.area, default=shapely.Polygon())

        def rolls(width: float) -> bool:
            shapely.prepare(reach(width))
            return bool(shapely.dwithin(reach(width), spots, width / 2 + NEAR * pitch).all())

        widths = (hoped * SHARES).tolist()
        first = 0 if rolls(hoped) else bisect_left(widths, True, hi=len(widths) - 1, key=rolls)
        #: The widest disc that can visit every waypoint, up to the one that was hoped for.
        self.narrowest: float = widths[first]
        self._reach = reach(self.narrowest)

    def clear_of_walls(self, spots: Points) -> Points:
        """Each spot, or the nearest at which that disc fits."""
        is_tight, moved = ~shapely.contains_xy(self._reach, pairs(spots)), spots.copy()
        moves = shapely.shortest_line(self._reach, shapely.points(pairs(spots[is_tight])))
        moved[is_tight] = points_of(moves)[::2]
        return moved

"""Measure the passages between real walls, by rolling a disc through them.

Erode the floor by a disc's radius, and what is left is where its centre can go. A passage that is
too narrow for the disc cuts that in two:

    ########################
    ##       ######       ##        # wall
    ##  ...          ...  ##        . where the centre can go
    ##       ######       ##
    ########################

So the narrowest passage is the widest disc for which one piece still comes near every cell.
"""

from bisect import bisect_left
from functools import cache

import numpy as np
import shapely

from picmaze.model.curves import Points, pairs
from picmaze.output.making.shapes import ARC_STEPS, Area, points_of, silhouette

#: The discs that are tried, as shares of the width that is hoped for: 100% down to 1%.
SHARES = np.arange(100, 0, -1) / 100
#: A disc has visited a cell if its edge comes this close to the cell's centre, in cells.
NEAR = 0.15


class WalledFloor:
    """The ground between walls whose doors are shut. Lengths are millimetres."""

    def __init__(self, walls: Area, waypoints: Points, pitch: float, hoped: float) -> None:
        """A disc must reach all the `waypoints`. None wider than `hoped` is tried."""
        #: Walls and ground together.
        self.outline = silhouette(walls)
        #: All the ground, with any closed rooms, such as an eye in a picture.
        self.hollows = self.outline.difference(walls)
        #: Just the ground that the maze's cells are on.
        self.area: Area = max(
            shapely.get_parts(self.hollows),
            key=lambda room: shapely.contains_xy(room, pairs(waypoints)).sum(),
        )
        spots = shapely.points(pairs(waypoints))

        @cache
        def reach(width: float) -> Area:
            """Where the centre of a disc so wide can go, without being lifted."""
            pieces = shapely.get_parts(self.area.buffer(-width / 2, ARC_STEPS))
            return max(pieces, key=shapely.area, default=shapely.Polygon())

        def rolls(width: float) -> bool:
            shapely.prepare(reach(width))
            return bool(shapely.dwithin(reach(width), spots, width / 2 + NEAR * pitch).all())

        widths = (hoped * SHARES).tolist()
        # The first usually rolls, which saves the binary search.
        # The widths go from wide to narrow, so `rolls` is False up to some place, and then True.
        first = 0 if rolls(hoped) else bisect_left(widths, True, hi=len(widths) - 1, key=rolls)
        #: The widest disc that can visit every waypoint.
        self.narrowest: float = widths[first]
        self._reach = reach(self.narrowest)

    def clear_of_walls(self, spots: Points) -> Points:
        """Each spot or, if that disc does not fit there, the nearest at which it does."""
        is_tight = ~shapely.contains_xy(self._reach, pairs(spots))
        ways_out = shapely.shortest_line(self._reach, shapely.points(pairs(spots[is_tight])))
        moved = spots.copy()
        moved[is_tight] = points_of(ways_out)[::2]  # each line's first end is on the reach
        return moved

"""Cut smooth roads into cells. A step along a road is about as long as the road is wide."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from picmaze.imaging.tracing import evenly
from picmaze.model.arrays import Ints
from picmaze.model.curves import Points, points_on
from picmaze.roads.tree import RoadTree

#: Each link's curve is measured at this many points.
FINENESS = 4


class Steps(NamedTuple):
    """Roads that are cut into cells."""

    tree: RoadTree
    #: A row for each point: the heading of the road to it, as it leaves the parent and as it
    #: arrives. These are whole degrees, clockwise from the x axis.
    headings: Ints

    def without(self, tips: Ints) -> "Steps":
        return Steps(self.tree.without(tips), np.delete(self.headings, tips, axis=0))


def in_steps(tree: RoadTree, step: float) -> Steps:
    """The same roads, with a point at every fork, end and crossing, and evenly between those."""
    is_kept = (tree.degrees != 2) | tree.at_crossing
    kept = np.flatnonzero(is_kept)
    # Each kept point's number in the new tree. The start is 0 in both.
    number = is_kept.cumsum() - 1
    along_links = points_on(tree.network.spline(), FINENESS)

    points = list(tree.points[kept])
    parent = [0] * len(kept)
    headings = [(0, 0)] * len(kept)
    for end in kept[1:].tolist():
        # Follow the road back from this point to the kept one before it, and then lay new points
        # forwards along that stretch, each hanging from the last.
        stretch = [end]
        while not is_kept[tree.parent[stretch[-1]]]:
            stretch.append(tree.parent[stretch[-1]])
        towards_start = number[tree.parent[stretch[-1]]]
        line = _line_of(np.array(stretch), along_links)
        stops = evenly(line, step)
        *to_new_points, to_the_end = pairwise(_headings_along(line, len(stops)))
        for point in stops[1:-1]:
            points.append(point)
            parent.append(towards_start)
            towards_start = len(points) - 1
        headings += to_new_points
        parent[number[end]] = towards_start
        headings[number[end]] = to_the_end
    # At a crossing, `above` is the point on the bridge. Anywhere else, it is the point itself.
    above = np.concatenate([number[tree.above[kept]], np.arange(len(kept), len(points))])
    stepped = RoadTree(np.array(points), np.array(parent), int(number[tree.goal]), above)
    return Steps(stepped, np.array(headings))


def _headings_along(line: Points, count: int) -> list[int]:
    """Return a line's heading in whole degrees, at so many places evenly from end to end."""
    distances = np.append(0, np.abs(np.diff(line)).cumsum())
    tangents = np.interp(np.linspace(0, distances[-1], count), distances, np.gradient(line))
    return list(np.angle(tangents, deg=True).round().astype(int).tolist())


def _line_of(stretch: Ints, along_links: Points) -> Points:
    """The points along these points' links to their parents, in order away from the start."""
    rows = along_links[stretch - 1]  # the start has no link
    return np.append(rows[:, :-1], rows[-1, -1])[::-1]

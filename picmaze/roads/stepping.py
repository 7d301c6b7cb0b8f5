"""Cut relaxed roads into cells. A step along a road is about as long as the road is wide."""

import numpy as np

from picmaze.imaging.tracing import evenly
from picmaze.model.arrays import Ints
from picmaze.model.curves import Points, points_on
from picmaze.roads.tree import RoadTree

#: Each link's curve is measured at this many points.
FINENESS = 4


def in_steps(tree: RoadTree, step: float) -> RoadTree:
    """The same roads, with a point at every fork, end and crossing, and evenly between those."""
    is_kept = (tree.degrees != 2) | tree.at_crossing
    kept = np.flatnonzero(is_kept)
    # Each kept point's number in the new tree. The start is 0 in both.
    number = is_kept.cumsum() - 1
    along_links = points_on(tree.network.spline(), FINENESS)

    points = list(tree.points[kept])
    parent = [0] * len(kept)
    for end in kept[1:].tolist():
        # Follow the road back from this point to the kept one before it, and then lay new points
        # forwards along that stretch, each hanging from the last.
        stretch = [end]
        while not is_kept[tree.parent[stretch[-1]]]:
            stretch.append(tree.parent[stretch[-1]])
        towards_start = number[tree.parent[stretch[-1]]]
        for point in evenly(_line_of(np.array(stretch), along_links), step)[1:-1]:
            points.append(point)
            parent.append(towards_start)
            towards_start = len(points) - 1
        parent[number[end]] = towards_start
    # At a crossing, `above` is the point on the bridge. Anywhere else, it is the point itself.
    above = np.concatenate([number[tree.above[kept]], np.arange(len(kept), len(points))])
    return RoadTree(np.array(points), np.array(parent), int(number[tree.goal]), above)


def _line_of(stretch: Ints, along_links: Points) -> Points:
    """The points along these points' links to their parents, in order away from the start."""
    rows = along_links[stretch - 1]  # the start has no link
    return np.append(rows[:, :-1], rows[-1, -1])[::-1]

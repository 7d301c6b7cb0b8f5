"""The middle lines of a maze's roads, as a tree of points that hangs from the start."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from picmaze.model.arrays import Ints, Mask
from picmaze.model.curves import Points
from picmaze.model.line_network import LineNetwork


@dataclass(frozen=True, eq=False)
class RoadTree:
    """Point 0 is the start, and each other point is joined to its parent."""

    points: Points
    parent: Ints
    goal: int
    #: Where two roads cross, each has a point. For the one beneath, this has the one on the bridge.
    #: For every other point it has the point itself.
    above: Ints

    @cached_property
    def links(self) -> Ints:
        """Two rows: each point but the start, and its parent."""
        children = np.arange(1, len(self.points))
        return np.array([children, self.parent[1:]])

    @property
    def network(self) -> LineNetwork:
        return LineNetwork(self.points, self.links)

    @cached_property
    def degrees(self) -> Ints:
        """How many roads meet at each point."""
        return np.bincount(self.links.ravel(), minlength=len(self.points))

    @cached_property
    def at_crossing(self) -> Mask:
        """For each point, whether it is on a bridge or beneath one."""
        is_beneath = self.above != np.arange(len(self.points))
        crossing = is_beneath.copy()
        crossing[self.above[is_beneath]] = True
        return np.asarray(crossing)

    @cached_property
    def dead_ends(self) -> Ints:
        tips = np.flatnonzero(self.degrees == 1)
        return np.asarray(tips[(tips != 0) & (tips != self.goal)])

    def without(self, tips: Ints) -> "RoadTree":
        """With these dead ends one point shorter. A crossing that loses a road is one no longer."""
        kept = np.ones(len(self.points), bool)
        kept[tips] = False
        renumbered = kept.cumsum() - 1
        above = np.where(kept[self.above], self.above, np.arange(len(kept)))
        return RoadTree(
            self.points[kept],
            renumbered[self.parent[kept]],
            int(renumbered[self.goal]),
            renumbered[above[kept]],
        )

    def starting_at(self, start: complex) -> "RoadTree":
        """With a new start, which is joined to the old one."""
        parent = np.concatenate([[0, 0], self.parent[1:] + 1])
        above = np.append(0, self.above + 1)
        return RoadTree(np.append(start, self.points), parent, self.goal + 1, above)

    def ending_at(self, goal: complex) -> "RoadTree":
        """With a new goal, which is joined to the old one."""
        last = len(self.points)
        parent = np.append(self.parent, self.goal)
        return RoadTree(np.append(self.points, goal), parent, last, np.append(self.above, last))

    def divided(self, pieces: int) -> "RoadTree":
        """Return the tree with each link cut into so many equal ones.

        The old points keep their numbers. Each round of the loop adds one point to every link,
        working from the parent towards the child.
        """
        children, parents = self.links
        points = [self.points]
        parent = [self.parent.copy()]
        towards_start = parents  # for each link, the last point so far
        for piece in range(1, pieces):
            share = piece / pieces
            points.append((1 - share) * self.points[parents] + share * self.points[children])
            parent.append(towards_start)
            first_new = len(self.points) + (piece - 1) * len(children)
            towards_start = first_new + np.arange(len(children))
        parent[0][1:] = towards_start  # each old point now hangs from its link's last new one
        all_points = np.concatenate(points)
        above = np.concatenate([self.above, np.arange(len(self.points), len(all_points))])
        return replace(self, points=all_points, parent=np.concatenate(parent), above=above)

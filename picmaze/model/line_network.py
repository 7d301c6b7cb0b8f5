"""Lines that may meet and branch, kept as a graph: points, and short straight edges between them.

It holds a drawing's strokes, or a maze's walls, and can smooth them and turn them into curves. To
do that, it must know which edges continue one another. A pair that does is a *joint*:

             |
             | c             Here a and b make a joint, so they are smoothed as one
    ---a-----o-----b---      line, and c just ends on it.

Points are complex numbers, x + yj, and lengths are in cells. An edge has two *ends*, which are
known by their index in `ends.ravel()`: first all the starts, and then all the finishes.
"""

from dataclasses import dataclass, replace

import numpy as np

from picmaze.model.arrays import Floats, Ints, Mask
from picmaze.model.curves import Points, dot, unit

#: The most edges that meet at a point. Lines that are traced from pixels have no more.
MOST_AT_A_POINT = 4
#: Where just two edges meet, they make a joint if the cosine between them is below this. That is
#: any angle over 73 degrees, so only a sharp corner stays a corner.
SMOOTH_CORNER = 0.3
#: The same where three or four meet. It is 117 degrees, so the two must be roughly in line.
SMOOTH_JUNCTION = -0.45
#: Taubin's smoothing first moves each point this share of the way to the line between its two
#: neighbours. That removes wobbles, but also shrinks loops.
SHRINK = 0.6
#: It then moves each point away by this share, which restores loops, but not the wobbles.
INFLATE = 0.55


@dataclass(frozen=True, eq=False)
class LineNetwork:
    points: Points
    #: Two rows: the index of the point at which each edge starts, and at which it finishes.
    ends: Ints

    @classmethod
    def of(cls, lines: list[Points]) -> "LineNetwork":
        """Return the network of these polylines, joined wherever they have a point in common."""
        listed = np.concatenate([np.empty(0, complex), *lines])
        points, indices = np.unique(listed, return_inverse=True)
        # An edge starts at every listed point but the last of each line.
        lasts = np.cumsum([len(line) for line in lines], dtype=int) - 1
        starts = np.delete(np.arange(len(listed)), lasts)
        return cls(points, indices[[starts, starts + 1]])

    def only(self, edges: Mask | Ints) -> "LineNetwork":
        """Return a network of just these edges. It keeps all the points, with their indices."""
        return replace(self, ends=self.ends[:, edges])

    def segments(self) -> Points:
        """Return a row of two points for each edge."""
        return self.points[self.ends.T]

    def joints(self, favour: Floats | float = 0) -> Ints:
        """Return two rows of ends: the straightest pair at each point, if it is straight enough.

        `favour` has a value for each edge. A pair counts as straighter by the lesser of its two.
        """
        at_end = self.ends.ravel()
        headings = unit(self.points[self._at_far_end()] - self.points[at_end])

        # When the ends are sorted by their points, those that meet are near each other in the list.
        by_point = np.argsort(at_end, kind="stable")
        nearby = [[by_point[:-apart], by_point[apart:]] for apart in range(1, MOST_AT_A_POINT)]
        pairs = np.hstack(nearby).astype(int)
        pairs = pairs[:, at_end[pairs[0]] == at_end[pairs[1]]]
        point = at_end[pairs[0]]

        cosines = dot(headings[pairs[0]], headings[pairs[1]])
        favour_of_end = np.resize(favour, len(at_end))
        cosines -= favour_of_end[pairs].min(axis=0)
        edges_at_point = np.bincount(at_end)[point]
        limit = np.where(edges_at_point == 2, SMOOTH_CORNER, SMOOTH_JUNCTION)

        straight = np.flatnonzero(cosines < limit)
        straightest_first = straight[np.argsort(cosines[straight])]
        _, first_at_each_point = np.unique(point[straightest_first], return_index=True)
        return np.asarray(pairs[:, straightest_first[first_at_each_point]])

    def points_of(self, joints: Ints) -> tuple[Ints, Ints, Ints]:
        """Return the index of the point at each joint, and of those at its two edges' far ends."""
        one, other = self._at_far_end()[joints]
        return self.ends.ravel()[joints[0]], one, other

    def smoothed(
        self, joints: Ints, rounds: int, restore: float = 1, evening: float = 0.5
    ) -> "LineNetwork":
        """Return the network with the points of these joints smoothed, by Taubin's method.

        With `restore` below 1, it inflates less: it smooths harder, and loops shrink a little.
        `evening`, from 0 to 1, is how much it also evens out the points' spacing along their line.
        """
        points = self.points.copy()
        middle, one, other = self.points_of(joints)
        for _ in range(rounds):
            for share in (SHRINK, -restore * INFLATE):
                to_one = points[one] - points[middle]
                to_other = points[other] - points[middle]
                # Going straight to the chord keeps the points' spacing, and going to its middle
                # evens that out.
                one_length = abs(to_one)
                other_length = abs(to_other)
                weighted = to_one * other_length + to_other * one_length
                to_chord = weighted / (one_length + other_length + 1e-9)
                to_chord_middle = (to_one + to_other) / 2
                points[middle] += share * (to_chord + evening * (to_chord_middle - to_chord))
        return replace(self, points=points)

    def curves(self, joints: Ints) -> Points:
        """Return a cubic Bézier curve for each edge, as a row of four points.

        At each joint the two curves share a tangent, as in a Catmull-Rom spline.
        """
        starts, finishes = self.points[self.ends]
        # The vector from each end to its control point. These would give straight lines.
        handles = np.concatenate([finishes - starts, starts - finishes]) / 3
        one, other = unit(handles[joints])
        tangents = unit(one - other)
        handles[joints] = np.abs(handles[joints]) * [tangents, -tangents]
        at_start, at_finish = handles.reshape(2, -1)
        return np.stack([starts, starts + at_start, finishes + at_finish, finishes], axis=1)

    def spline(self) -> Points:
        """Return the `curves` for the network's own `joints`."""
        return self.curves(self.joints())

    def _at_far_end(self) -> Ints:
        """Return, for each end, the index of the point at the other end of its edge."""
        return self.ends[::-1].ravel()

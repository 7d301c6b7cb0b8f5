"""Lines that may meet, as a graph whose vertices are points. Lengths are cells."""

from dataclasses import dataclass, replace

import numpy as np

from picmaze.model.arrays import Floats, Ints, Mask
from picmaze.model.curves import Points, unit

MOST_AT_A_POINT = 4
#: The cosine between two edges at a point, up to which they are one curve: if they are the only two
#: there, and if they are not.
BEND, THROUGH = 0.3, -0.45
#: Taubin's smoothing: a step in and a longer one out, so that loops do not shrink.
TAUBIN = 0.6, -0.55


@dataclass(frozen=True, eq=False)
class LineNetwork:
    points: Points
    #: Two rows: the points that each edge joins.
    ends: Ints

    @classmethod
    def of(cls, lines: list[Points]) -> "LineNetwork":
        """Lines that have a point in common are joined there."""
        spots = np.concatenate([np.empty(0, complex), *lines])
        points, numbers = np.unique(spots, return_inverse=True)
        firsts = np.delete(
            np.arange(len(spots)), np.cumsum([len(it) for it in lines], dtype=int) - 1
        )
        return cls(points, numbers[[firsts, firsts + 1]])

    def only(self, edges: Mask | Ints) -> "LineNetwork":
        return replace(self, ends=self.ends[:, edges])

    def runs(self, favour: Floats | float = 0) -> Ints:
        """Where a curve runs on through a point: two rows of edges' ends, as flat indices.

        The straightest pair at each point is taken, with an edge's `favour` off the cosine.
        """
        at, far = self.ends.ravel(), self.ends[::-1].ravel()
        heading, order = unit(self.points[far] - self.points[at]), np.argsort(at, kind="stable")
        pairs = np.hstack([[order[:-n], order[n:]] for n in range(1, MOST_AT_A_POINT)]).astype(int)
        pairs = pairs[:, at[pairs[0]] == at[pairs[1]]]
        cosines = (heading[pairs[0]] * heading[pairs[1]].conj()).real
        cosines -= np.resize(favour, len(at))[pairs].min(0)
        where = at[pairs[0]]
        smooth = np.flatnonzero(cosines < np.where(np.bincount(at)[where] == 2, BEND, THROUGH))
        smooth = smooth[np.argsort(cosines[smooth])]
        return np.asarray(pairs[:, smooth[np.unique(where[smooth], return_index=True)[1]]])

    def smoothed(self, runs: Ints, rounds: int, out: float = 1) -> "LineNetwork":
        """With less of the step `out`, it smooths harder, and loops shrink a little."""
        points, at, (one, other) = self.points.copy(), self.ends.ravel()[runs[0]], self._far(runs)
        for step in rounds * (TAUBIN[0], out * TAUBIN[1]):
            before, after = points[one] - points[at], points[other] - points[at]
            chord = (before * abs(after) + after * abs(before)) / (abs(before) + abs(after) + 1e-9)
            points[at] += step * (chord + (before + after) / 2) / 2
        return replace(self, points=points)

    def curves(self, runs: Ints) -> Points:
        """A cubic for each edge, as in a Catmull-Rom spline."""
        one, other = self.points[self.ends]
        handles = np.concatenate([other - one, one - other]) / 3
        tangents = unit(np.subtract(*unit(handles[runs])))
        handles[runs] = np.abs(handles[runs]) * [tangents, -tangents]
        first, second = handles.reshape(2, -1)
        return np.stack([one, one + first, other + second, other], axis=1)

    def spline(self) -> Points:
        return self.curves(self.runs())

    def _far(self, runs: Ints) -> Ints:
        return self.ends[::-1].ravel()[runs]

"""The sides of a grid's cells, and the smooth curves that they follow once its posts have moved.

Points are x + yj, in cells. Posts are numbered row by row. The level sides come first, each from
left to right, and then the upright ones, each from top to bottom.
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

import numpy as np

from picmaze.model.lattice import EAST, SOUTH, Bytes, Floats, Ints, Mask, Shape

Points = np.ndarray
#: The cosine between two walls at a post, up to which they are one curve: if they are the only two
#: there, and if they are not.
BEND, THROUGH = 0.35, -0.55
_PAIRS = np.array(list(combinations(range(4), 2)))


def square_posts(shape: Shape) -> Points:
    rows, columns = np.ogrid[: shape[0] + 1, : shape[1] + 1]
    posts: Points = (columns + 1j * rows).astype(np.complex64)
    return posts


@dataclass(frozen=True, eq=False)
class Sides:
    shape: Shape

    @cached_property
    def ends(self) -> Ints:
        """Two rows: each side's first post, and its second."""
        posts = np.arange((self.shape[0] + 1) * (self.shape[1] + 1), dtype=np.int32).reshape(
            self.shape[0] + 1, -1
        )
        return np.array([_joined(posts[:, :-1], posts[:-1]), _joined(posts[:, 1:], posts[1:])])

    @cached_property
    def at_posts(self) -> Ints:
        """Four rows: the side to the east, south, west and north of each post, or -1."""
        found = np.full((4, self.ends.max() + 1), -1, np.int32)
        sides = np.arange(self.ends.shape[1])
        upright = (sides >= (self.shape[0] + 1) * self.shape[1]).astype(int)
        found[upright, self.ends[0]] = found[upright + 2, self.ends[1]] = sides
        return found

    def beside(self, values: np.ndarray, outside: float = 0) -> np.ndarray:
        """Two rows: the value of the cell to each side's left, as seen along it, and right."""
        padded = np.pad(values, 1, constant_values=outside)
        left = _joined(padded[:-1, 1:-1], padded[1:-1, 1:])
        return np.array([left, _joined(padded[1:, 1:-1], padded[1:-1, :-1])])

    def rim(self, cells: Mask) -> tuple[Ints, Ints, Mask]:
        """The sides round these cells, their ends in clockwise order, and if that is their own."""
        left, right = self.beside(cells)
        rim = np.flatnonzero(left != right)
        return rim, np.where(right[rim], self.ends[:, rim], self.ends[::-1, rim]), right[rim]

    def walls(self, post_arms: Bytes) -> Mask:
        return _joined(post_arms[:, :-1] & EAST, post_arms[:-1] & SOUTH) > 0


def _joined(level: np.ndarray, upright: np.ndarray) -> np.ndarray:
    return np.concatenate([level.ravel(), upright.ravel()])


def turns_at(quads: Points) -> Floats:
    """For four rows of clockwise corners: twice the area that each spans, less than 0 if reflex."""
    turns: Floats = ((np.roll(quads, -1, 0) - quads).conj() * (np.roll(quads, 1, 0) - quads)).imag
    return turns


def points_on(curves: Points, steps: int) -> Points:
    """A row of `steps` + 1 points along each Bézier curve, given as four rows."""
    t = np.linspace(0, 1, steps + 1, dtype=np.float32)
    bernstein = np.array([(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3])
    return np.einsum("ks,kt->st", curves, bernstein)  # type: ignore[no-any-return]


def straightest_pairs(sides: Sides, posts: Points, walls: Mask) -> tuple[Ints, Ints]:
    """The posts that a wall curves through, and the two ways (rows) in which it leaves each."""
    one, other = posts.ravel()[sides.ends]
    headings = np.append((other - one) / np.abs(other - one).clip(1e-6) * walls, 0)[sides.at_posts]
    headings[2:] *= -1
    present = headings != 0
    cosines = np.array([(headings[a] * headings[b].conj()).real for a, b in _PAIRS])
    cosines[~present[_PAIRS].all(1)] = 1
    where = np.flatnonzero(cosines.min(0) < np.where(present.sum(0) == 2, BEND, THROUGH))
    return where, _PAIRS[cosines[:, where].argmin(0)].T


@dataclass(frozen=True, eq=False)
class Mesh:
    """The one geometry of a curved maze. A cell is whatever its four curves enclose."""

    sides: Sides
    posts: Points
    #: The sides that are walls in the finished maze.
    walls: Mask
    #: For each side, how freely it bulges: from 1, as the spline has it, to 0 for straight.
    slack: Floats | float = 1

    @cached_property
    def curves(self) -> Points:
        """Four rows: each side as a cubic Bézier curve. Walls join as in a Catmull-Rom spline."""
        one, other = self.posts.ravel()[self.sides.ends]
        handles = np.array([other - one, one - other]) / 3
        where, ways = straightest_pairs(self.sides, self.posts, self.walls)
        leaving = ways // 2, self.sides.at_posts[ways, where]
        lengths = np.abs(handles[leaving])
        tangent = np.subtract(*(handles[leaving] / lengths))
        tangent /= np.abs(tangent)
        handles[leaving] = lengths * np.array([tangent, -tangent])
        handles *= self.slack
        return np.array([one, one + handles[0], other + handles[1], other])

    def along(self, sides: Ints | Mask, steps: int) -> Points:
        """A row of `steps` + 1 points along each of these sides."""
        return points_on(self.curves[:, sides], steps)

    @cached_property
    def centres(self) -> Points:
        """The mean of each cell's posts or, in a cell like a dart, the middle of its spine."""
        posts = self.posts
        quads = np.array([posts[:-1, :-1], posts[:-1, 1:], posts[1:, 1:], posts[1:, :-1]])
        turns, spines = turns_at(quads), (quads + np.roll(quads, 2, 0)) / 2
        spine = np.take_along_axis(spines, turns.argmin(0)[None], 0)[0]
        centres: Points = np.where(turns.min(0) < 0, spine, quads.mean(0))
        return centres

    def outlines(self, cells: Mask) -> tuple[Points, Ints]:
        """The curves round these cells, clockwise, as rows; and where each closed run starts."""
        rim, (starts, ends), forwards = self.sides.rim(cells)
        curves = np.where(forwards, self.curves[:, rim], self.curves[::-1, rim]).T
        onward = np.empty(len(rim), int)
        onward[np.argsort(ends, kind="stable")] = np.argsort(starts, kind="stable")
        following, order, firsts = dict(enumerate(onward.tolist())), list[int](), []
        while following:
            first, at = following.popitem()
            firsts.append(len(order))
            order.append(first)
            while at != first:
                order.append(at)
                at = following.pop(at)
        return curves[order], np.array(firsts)

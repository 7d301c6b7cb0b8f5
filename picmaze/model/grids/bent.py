r"""Squares whose corners (*posts*) have moved, with straight edges between them.

    +---+---+        +----+--+       The cells are joined just as before, so a maze that was
    |   |   |        |   /    \      carved on straight squares is still the same maze.
    +---+---+   ->   +--+------+
    |   |   |        |   \    /      `curves/bend.py` moves the posts, `post_spacing` says how
    +---+---+        +----+--+       near they may come, and `curved` smooths the walls.

Points are complex numbers, x + yj, with y downwards. Lengths are in cells.
"""

from functools import cached_property
from itertools import combinations

import numpy as np

from picmaze.model.arrays import Floats, Ints, Mask, take_or
from picmaze.model.curves import Points, cross, dot, unit
from picmaze.model.grids.square import Squares, by_edge

#: Cells. The narrowest that a passage may get: from a wall to a post that faces it, or between the
#: two posts of an opening.
NARROWEST = 0.72
#: Where just two walls meet, they are drawn as one curve if the cosine between them is below this.
#: That is any angle over 70 degrees, so only a sharp corner stays a corner.
SMOOTH_CORNER = 0.35
#: The same where three or four meet. It is 123 degrees, so the two must be roughly in line.
SMOOTH_JUNCTION = -0.55

#: The six ways to choose two of the four directions at a post, one to a row.
_DIRECTION_PAIRS = np.array(list(combinations(range(4), 2)))


def corner_areas(quads: Points) -> Floats:
    """Return twice the area of the triangle that each corner makes with the two next to it.

    `quads` has four rows: the corners of some quadrilaterals, clockwise. The result has the same
    shape, and is negative at a corner that points inwards.
    """
    to_next = np.roll(quads, -1, axis=0) - quads
    to_previous = np.roll(quads, 1, axis=0) - quads
    return cross(to_next, to_previous)


class BentSquares(Squares):
    """It knows which of its edges are walls, so it is made once the maze is carved."""

    def __init__(self, inside: Mask, posts: Points, standing: Mask) -> None:
        super().__init__(inside)
        self.posts = posts
        #: For each edge, whether it is a wall.
        self.standing = standing

    @cached_property
    def edges_at_posts(self) -> Ints:
        """Four rows: the edge that leaves each post to the east, south, west and north; or -1.

        Edges run east or south, so those in rows 0 and 1 start at the post, and the rest end there.
        """
        rows, columns = self.shape
        eastward = np.zeros((rows + 1, columns), int)
        southward = np.ones((rows, columns + 1), int)
        direction = by_edge(eastward, southward)
        starts, ends = self.ends
        edges = np.arange(len(direction))
        table = np.full((4, self.posts.size), -1, np.int32)
        table[direction, starts] = edges
        table[direction + 2, ends] = edges
        return table

    def rim_ends(self, cells: Mask) -> Ints:
        """Return two rows: the first and second post of each edge round these cells, clockwise."""
        on_left, on_right = take_or(cells, self.sides, False)
        clockwise = np.where(on_right, self.ends, self.ends[::-1])
        return clockwise[:, on_left != on_right]

    def smooth_joints(self) -> tuple[Ints, Ints]:
        """Find the posts at which two walls are straight enough to be drawn as one curve.

        Returns those posts, and two rows: the directions in which the two walls leave each.
        """
        starts, ends = self.posts.ravel()[self.ends]
        wall_headings = np.where(self.standing, unit(ends - starts), 0).astype(complex)
        # Four rows: the heading of the wall that leaves each post in each direction, or 0.
        headings = take_or(wall_headings, self.edges_at_posts, 0)
        headings[2:] *= -1
        has_wall = headings != 0

        cosines = np.array([dot(headings[one], headings[other]) for one, other in _DIRECTION_PAIRS])
        has_both = has_wall[_DIRECTION_PAIRS].all(axis=1)
        cosines[~has_both] = 1  # as far from straight as can be

        limit = np.where(has_wall.sum(axis=0) == 2, SMOOTH_CORNER, SMOOTH_JUNCTION)
        posts = np.flatnonzero(cosines.min(axis=0) < limit)
        straightest = cosines[:, posts].argmin(axis=0)
        return posts, _DIRECTION_PAIRS[straightest].T

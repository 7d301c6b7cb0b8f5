"""Squares whose posts have moved, with straight walls between them."""

from functools import cached_property
from itertools import combinations

import numpy as np

from picmaze.model.arrays import Floats, Ints, Mask
from picmaze.model.curves import Points, unit
from picmaze.model.grids.square import Squares, by_edge

#: In cells: the least between a wall and a post that faces it, or the two posts of a passage.
NARROWEST = 0.72
#: The cosine between two walls at a post, up to which they are one curve: if they are the only two
#: there, and if they are not.
BEND, THROUGH = 0.35, -0.55
_PAIRS = np.array(list(combinations(range(4), 2)))


def turns_at(quads: Points) -> Floats:
    """For four rows of clockwise corners: twice the area that each spans, less than 0 if reflex."""
    turns: Floats = ((np.roll(quads, -1, 0) - quads).conj() * (np.roll(quads, 1, 0) - quads)).imag
    return turns


class BentSquares(Squares):
    """It knows which edges are walls, so it is made once the maze is carved."""

    def __init__(self, inside: Mask, posts: Points, standing: Mask) -> None:
        super().__init__(inside)
        self.posts, self.standing = posts, standing

    @cached_property
    def at_posts(self) -> Ints:
        """Four rows: the edge to the east, south, west and north of each post, or -1."""
        (rows, columns), found = self.shape, np.full((4, self.posts.size), -1, np.int32)
        upright = by_edge(np.zeros((rows + 1, columns), int), np.ones((rows, columns + 1), int))
        found[upright, self.ends[0]] = found[upright + 2, self.ends[1]] = np.arange(len(upright))
        return found

    def rim_ends(self, cells: Mask) -> Ints:
        """Two rows: the posts of each edge round these cells, in clockwise order."""
        left, right = np.append(cells, False)[self.sides]
        return np.where(right, self.ends, self.ends[::-1])[:, left != right]

    def straightest_pairs(self) -> tuple[Ints, Ints]:
        """The posts that a wall curves through, and the two ways (rows) in which it leaves each."""
        one, other = self.posts.ravel()[self.ends]
        headings = np.append(unit(other - one) * self.standing, 0)[self.at_posts]
        headings[2:] *= -1
        present = headings != 0
        cosines = np.array([(headings[a] * headings[b].conj()).real for a, b in _PAIRS])
        cosines[~present[_PAIRS].all(1)] = 1
        where = np.flatnonzero(cosines.min(0) < np.where(present.sum(0) == 2, BEND, THROUGH))
        return where, _PAIRS[cosines[:, where].argmin(0)].T

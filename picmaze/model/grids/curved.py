"""Squares whose posts have moved, with smooth curves for walls."""

from functools import cached_property
from typing import Any

import numpy as np

from picmaze.model.curves import Points, hundredths, unit
from picmaze.model.grids.bent import NARROWEST, BentSquares, turns_at
from picmaze.model.grids.bulges import kept_clear
from picmaze.model.grids.square import square_posts


class CurvedSquares(BentSquares):
    """The curves depend on which edges are walls, so it is made once the maze is carved."""

    grid, passage = "curved", NARROWEST

    def saved(self) -> dict[str, Any]:
        return {"posts": hundredths(self.posts - square_posts(self.shape))}

    @cached_property
    def curves(self) -> Points:  # type: ignore[override]
        """Walls join as in a Catmull-Rom spline, drawn tauter where that would pinch a passage."""
        one, other = self.posts.ravel()[self.ends]
        handles = np.array([other - one, one - other]) / 3
        where, ways = self.straightest_pairs()
        leaving = ways // 2, self.at_posts[ways, where]
        lengths = np.abs(handles[leaving])
        tangent = unit(np.subtract(*(handles[leaving] / lengths)))
        handles[leaving] = lengths * np.array([tangent, -tangent])
        return kept_clear(self, np.stack([one, one + handles[0], other + handles[1], other], 1))

    @cached_property
    def centres(self) -> Points:  # type: ignore[override]
        """The mean of each cell's posts or, in a cell like a dart, the middle of its spine."""
        posts = self.posts
        quads = np.array([posts[:-1, :-1], posts[:-1, 1:], posts[1:, 1:], posts[1:, :-1]])
        turns, spines = turns_at(quads), (quads + np.roll(quads, 2, 0)) / 2
        spine = np.take_along_axis(spines, turns.argmin(0)[None], 0)[0]
        return np.asarray(np.where(turns.min(0) < 0, spine, quads.mean(0)).ravel())

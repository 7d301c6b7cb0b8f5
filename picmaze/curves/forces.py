"""The forces that bend a maze. Each gives a move for every post, as x + yj in cells."""

import numpy as np
from scipy import ndimage

from picmaze.imaging import masks
from picmaze.model.arrays import Floats, Ints, Mask
from picmaze.model.curves import Points
from picmaze.model.grids.bent import BentSquares
from picmaze.model.grids.post_spacing import offsets
from picmaze.model.maze import Outline

#: Each is the share of a fault that one step mends.
TAUT, EVEN, INFLATE, REPEL = 0.4, 0.02, 0.3, 0.55
SLIDE = 0.25  # of the tautness acts along a wall, to even out its posts
SMALL_CELL = 0.7  # the area below which a cell swells
LONGEST_PULL = 0.5
FURTHEST_EDGE = 1.4  # cells: a rim further than this from its edge is a bridge, and is left alone


class Pull:
    """Draws the rim of an outline's cells to its true edge."""

    def __init__(self, mesh: BentSquares, outline: Outline, free: Mask) -> None:
        self._samples = samples = len(outline.fine) // len(outline.cells)
        fine = np.pad(outline.fine, samples)
        inner, outer = (masks.distance(side, 2 * samples + 1) for side in (~fine, fine))
        signed = np.where(fine, 0.5 - inner, outer - 0.5).astype(np.float32) / samples
        self._distance = ndimage.gaussian_filter(signed, samples / 4, truncate=2)
        self._ends = mesh.rim_ends(outline.cells)
        self.posts, self._which = np.unique(self._ends.ravel(), return_inverse=True)
        self._free = free[self.posts]

    def move(self, posts: Points) -> Points:
        """Along each post's own outward normal, so that the two sides of a line cannot swap."""
        one, other = posts[self._ends]
        normals = _summed(self._which, np.tile((one - other) * 1j, 2), len(self.posts))
        spots = (posts[self.posts] + 1 + 1j) * self._samples - (0.5 + 0.5j)
        at = [spots.imag, spots.real]
        away = ndimage.map_coordinates(self._distance, at, order=1, mode="nearest")
        away = away.clip(-LONGEST_PULL, LONGEST_PULL) * (away <= FURTHEST_EDGE) * self._free
        return -away * normals / np.abs(normals).clip(1)  # type: ignore[no-any-return]


def tautness(posts: Points, before: Ints, after: Ints) -> Points:
    """Towards the middle of each post's two neighbours on its line."""
    one, other = posts[before], posts[after]
    sag, chord = (one + other) * 0.5 - posts, other - one
    along = (sag * chord.conj()).real / (chord.real**2 + chord.imag**2 + 1e-6)
    return TAUT * (sag - (1 - SLIDE) * along * chord)  # type: ignore[no-any-return]


def inflation(posts: Points, corners: Ints) -> Points:
    """Up the gradient of each small cell's area."""
    falling, rising = posts[corners[2]] - posts[corners[0]], posts[corners[3]] - posts[corners[1]]
    lack = SMALL_CELL - (falling.conj() * rising).imag / 2
    small = np.flatnonzero(lack > 0)
    falling, rising = (0.5j * INFLATE * lack[small] * each[small] for each in (falling, rising))
    return _summed(corners[:, small], np.array([rising, -falling, -rising, falling]), len(posts))


def evened(moved: Points) -> Points:
    """Towards the moves of the four neighbours: the Laplacian."""
    result = np.zeros_like(moved)
    for mine, target in ((moved, result), (moved.T, result.T)):
        change = EVEN * np.diff(mine, axis=0)
        target[:-1] += change
        target[1:] -= change
    return result


def repulsion(posts: Points, rules: Ints, least: Floats) -> Points:
    """Apart, wherever a clearance is less than its least."""
    away, along = offsets(posts, rules)
    distance = np.abs(away)
    close = np.flatnonzero(distance < least)
    push = REPEL / 2 * away[close] * (least[close] / distance[close].clip(1e-3) - 1)
    along = along[close]
    return _summed(rules[:, close], np.array([push, (along - 1) * push, -along * push]), len(posts))


def _summed(where: Ints, values: Points, count: int) -> Points:
    total = np.zeros(count, np.complex64)
    np.add.at(total, where.ravel(), values.astype(np.complex64, copy=False).ravel())
    return total

"""Keep a curved maze's walls from bulging into its passages.

The posts leave every passage wide enough between straight walls. A curve through them strays from
the straight line, so wherever that would pinch a passage, the walls on both sides are drawn tauter.
"""

import numpy as np

from picmaze.model.arrays import Floats, Ints
from picmaze.model.curves import Points, points_on
from picmaze.model.grids.bent import NARROWEST, BentSquares
from picmaze.model.grids.post_spacing import EPSILON, near_posts, offsets

TIGHTENING = 0.25  # of its slack, that a wall loses for as long as it pinches
#: A wall is measured at this many steps, and may come this much nearer between two of them.
STEPS, BETWEEN_STEPS = 8, 0.015


def kept_clear(mesh: BentSquares, splines: Points) -> Points:
    pairs = _facing_walls(mesh)
    ends = mesh.ends[:, pairs]
    posts = mesh.posts.astype(np.complex64).ravel()
    rules = (np.vstack([ends[end, wall], ends[:, 1 - wall]]) for wall, end in np.ndindex(2, 2))
    straight = np.array([np.abs(offsets(posts, rule)[0]) for rule in rules])
    curves = splines.T.astype(np.complex64)
    at_risk = straight.min(0) - _bulges(curves)[pairs].sum(0) < NARROWEST
    at_risk &= straight.min(0) > EPSILON  # or they meet
    # A dead end may taper, but no more than it would between straight walls.
    straight = np.vstack([straight, straight.min(0)])
    least = np.where(straight < NARROWEST - EPSILON, straight - EPSILON, NARROWEST + BETWEEN_STEPS)
    slack, anchors = np.ones(len(mesh.standing), np.float32), curves[[0, 0, 3, 3]]
    changed = mesh.standing
    while len(watched := np.flatnonzero(at_risk & changed[pairs].any(0))):
        walls = pairs[:, watched]
        drawn = anchors[:, walls] + slack[walls] * (curves - anchors)[:, walls]
        pinched = (_gaps(drawn[:, 0], drawn[:, 1]) < least[:, watched]).any(0)
        changed = np.zeros_like(changed)
        changed[walls[:, pinched]] = True
        changed &= slack > 0
        slack[changed] = (slack[changed] - TIGHTENING).clip(0)
    return np.asarray(anchors + slack * (curves - anchors)).T


def _facing_walls(mesh: BentSquares) -> Ints:
    """Two rows: every wall of a post, with every wall of each post near it."""
    at_ends = mesh.at_posts[:, near_posts(mesh.posts)]
    stands = np.append(mesh.standing, False)[at_ends]
    one, other, pair = np.nonzero(stands[:, None, 0] & stands[None, :, 1])
    walls = np.sort([at_ends[one, 0, pair], at_ends[other, 1, pair]], axis=0).astype(np.int64)
    return np.array(
        np.divmod(np.unique(walls[0] * len(mesh.standing) + walls[1]), len(mesh.standing))
    )


def _bulges(curves: Points) -> Floats:
    """The most that each curve can stray from its chord."""
    chords = curves[3] - curves[0]
    aside = ((curves[1:3] - curves[0]) * chords.conj()).imag / np.abs(chords).clip(1e-6)
    bulges: Floats = 0.75 * np.abs(aside).max(0)
    return bulges


def _gaps(one: Points, other: Points) -> Floats:
    """Five rows: from each end of one curve to the other, the same back, and the least of all."""
    mine, theirs = points_on(one.T, STEPS).T, points_on(other.T, STEPS).T
    there = np.array([np.abs(theirs - spots).min(0) for spots in mine])
    back = [np.abs(mine - spots).min(0) for spots in theirs[[0, -1]]]
    return np.array([there[0], there[-1], *back, there.min(0)])

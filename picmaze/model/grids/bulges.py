"""Keep a curved maze's walls from bulging into its passages.

The corners of the cells (*posts*) are placed so that every passage is wide enough between straight
walls. But a curve through them strays from the straight line:

      o-..___..-o                      o---------o
                     is mended to
      o-''^^^''-o                      o---------o

So wherever two curves would pinch a passage, both are drawn tauter, a step at a time: their control
points move towards their ends. A wall's *slack* goes from 1, as it was given, to 0 when straight.

Points are complex numbers, x + yj. Within this file, cubic Bézier curves are kept as four rows
(start, two control points, end), with a column for each curve.
"""

import numpy as np

from picmaze.model.arrays import Floats, Ints, take_or
from picmaze.model.curves import Points, points_on
from picmaze.model.grids.bent import NARROWEST, BentSquares
from picmaze.model.grids.post_spacing import EPSILON, distances, near_posts

#: The slack that a wall loses in each round in which it pinches. It is straight after four.
TIGHTENING = 0.25
#: A wall is measured at the ends of this many pieces.
STEPS = 8
#: Cells. Between two of those points, two walls may be this much nearer than was measured.
SAMPLING_ERROR = 0.015
#: A cubic strays from its chord by no more than this share of the distance of its control points.
MOST_BULGE = 0.75


def without_pinches(mesh: BentSquares, splines: Points) -> Points:
    """Return the edges' cubics (a row for each), with those that pinch a passage drawn tauter."""
    curves = splines.T.astype(np.complex64)
    pairs = _nearby_walls(mesh)
    straight_gaps = _straight_gaps(mesh, pairs)
    nearest = straight_gaps[-1]
    could_pinch = nearest - _bulges(curves)[pairs].sum(axis=0) < NARROWEST
    could_pinch &= nearest > EPSILON  # or the two walls meet, and have no passage between them

    # A gap that is narrow even between straight walls, as in a tapering dead end, may stay so.
    is_narrow = straight_gaps < NARROWEST - EPSILON
    least_gaps = np.where(is_narrow, straight_gaps - EPSILON, NARROWEST + SAMPLING_ERROR)

    taut = curves[[0, 0, 3, 3]]  # each control point is on its own end
    handles = curves - taut
    slack = np.ones(len(mesh.standing), np.float32)
    needs_check = mesh.standing
    while True:
        checked = np.flatnonzero(could_pinch & needs_check[pairs].any(axis=0))
        if not len(checked):
            return np.asarray(taut + slack * handles).T
        walls = pairs[:, checked]
        drawn = taut[:, walls] + slack[walls] * handles[:, walls]
        gaps = _curved_gaps(drawn[:, 0], drawn[:, 1])
        is_pinched = (gaps < least_gaps[:, checked]).any(axis=0)

        tightened = np.zeros_like(needs_check)
        tightened[walls[:, is_pinched]] = True
        tightened &= slack > 0
        slack[tightened] = (slack[tightened] - TIGHTENING).clip(0)
        needs_check = tightened


def _nearby_walls(mesh: BentSquares) -> Ints:
    """Return two rows of edges, which pair every wall of a post with every wall of a post near it.

    Each pair comes once.
    """
    post, other_post = near_posts(mesh.posts)
    edges = mesh.edges_at_posts[:, post]
    other_edges = mesh.edges_at_posts[:, other_post]
    is_wall = take_or(mesh.standing, edges, False)
    is_other_wall = take_or(mesh.standing, other_edges, False)
    direction, other_direction, pair = np.nonzero(is_wall[:, None] & is_other_wall[None, :])
    walls = [edges[direction, pair], other_edges[other_direction, pair]]

    # Each pair becomes one number, and those are sorted. `np.unique` takes twenty times as long.
    edge_count = len(mesh.standing)
    keys = np.sort(np.minimum(*walls).astype(np.int64) * edge_count + np.maximum(*walls))
    is_first = np.diff(keys, prepend=-1) > 0
    return np.array(np.divmod(keys[is_first], edge_count))


def _bulges(curves: Points) -> Floats:
    """Return the most that each curve can stray from the straight line between its ends."""
    chords = curves[3] - curves[0]
    to_controls = curves[1:3] - curves[0]
    sideways = (to_controls * chords.conj()).imag / np.abs(chords).clip(1e-6)
    bulges: Floats = MOST_BULGE * np.abs(sideways).max(axis=0)
    return bulges


def _straight_gaps(mesh: BentSquares, pairs: Ints) -> Floats:
    """Return the five gaps of `_curved_gaps` for each pair of walls, if both were straight."""
    posts = mesh.posts.astype(np.complex64).ravel()
    one = mesh.ends[:, pairs[0]]
    other = mesh.ends[:, pairs[1]]
    gaps = [distances(posts, np.vstack([end, other])) for end in one]
    gaps += [distances(posts, np.vstack([end, one])) for end in other]
    return np.array([*gaps, np.min(gaps, axis=0)])


def _curved_gaps(one: Points, other: Points) -> Floats:
    """Return five rows of distances, with a column for each pair of curves.

    They are from the start and the end of `one` to `other`; from the start and the end of `other`
    to `one`; and between the two curves where they are nearest.
    """
    on_one = points_on(one.T, STEPS).T
    on_other = points_on(other.T, STEPS).T
    to_other = np.array([np.abs(on_other - points).min(axis=0) for points in on_one])
    ends_to_one = [np.abs(on_one - points).min(axis=0) for points in on_other[[0, -1]]]
    return np.array([to_other[0], to_other[-1], *ends_to_one, to_other.min(axis=0)])

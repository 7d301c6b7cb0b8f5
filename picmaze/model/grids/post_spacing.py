"""How much room a curved maze's walls leave: the check that no passage pinches or folds."""

from collections.abc import Iterator
from copy import copy

import numpy as np

from picmaze.model.arrays import Floats, Ints, Mask
from picmaze.model.curves import Points
from picmaze.model.grids.bent import NARROWEST, BentSquares, turns_at
from picmaze.model.grids.square import on_both_sides

SHORTEST_WALL, SMALLEST_CELL = 0.3, 0.36  # a length and an area, in cells
NARROWEST_SLIT = 0.28  # between two walls with no passage between: in a corner, or outside
EPSILON = 1e-3  # for rounding
REACH = 1.45  # the walls of two posts that are further apart cannot pinch a passage


class SpacingRules:
    """Each is a post, a stretch between two posts, and the least distance between them."""

    def __init__(self, mesh: BentSquares) -> None:
        rows, columns = np.nonzero(inside := mesh.inside)
        #: The four posts of each cell, clockwise.
        self.corners = _corners(rows, columns, inside.shape[1])
        # The side from each corner to the next.
        shut = mesh.standing[mesh.at_posts[np.arange(4)[:, None], self.corners]]
        used = np.flatnonzero(on_both_sides(inside).any(0))
        one, other = mesh.ends[:, used]
        rules = [np.array([one, other, other])]
        least = [np.where(mesh.standing[used], SHORTEST_WALL, NARROWEST)]
        for side in range(4):
            wall = self.corners[[side, (side + 1) % 4]]
            for post, joining in (((side + 2) % 4, (side + 1) % 4), ((side + 3) % 4,) * 2):
                rules.append(np.vstack([self.corners[post], wall])[:, shut[side]])
                least.append(np.where(shut[joining], NARROWEST_SLIT, NARROWEST)[shut[side]])
        for wall, other in _across_slits(mesh):
            rules.append(np.vstack([other, wall]))
            least.append(np.full(len(other), NARROWEST_SLIT))
        self.rules: Ints = np.hstack(rules)
        self.least: Floats = np.concatenate(least).astype(np.float32)

    def add_necks(self, mesh: BentSquares) -> bool:
        """Watch each post that has come too near a wall of some other cell. Says if any has."""
        from scipy import sparse  # slow to import

        count = mesh.posts.size
        post, other = np.hstack([pairs := near_posts(mesh.posts), pairs[::-1]])
        stands = np.append(mesh.standing, False)[mesh.at_posts]
        way, pair = np.nonzero(stands[:, other] & stands[:, post].any(0))
        rules = np.vstack([post[pair], mesh.ends[:, mesh.at_posts[way, other[pair]]]])
        rules = rules[:, np.abs(offsets(mesh.posts.ravel(), rules)[0]) < NARROWEST - EPSILON]
        # Walls that meet within three steps make a corner or a dead end, not a passage.
        one, beyond = mesh.ends[:, mesh.standing]
        step = sparse.csr_array((np.ones(len(one), bool), (one, beyond)), (count, count))
        step = step + step.T + sparse.eye_array(count, dtype=bool)
        meets = (step[rules[0]] @ step).multiply(step[rules[1]] + step[rules[2]]).sum(1) > 0
        on_rim = np.isin(rules, mesh.rim_ends(mesh.inside)).all(0)
        necks = rules[:, ~meets & ~on_rim]
        self.rules = np.hstack([self.rules, necks])
        self.least = np.append(self.least, np.full(necks.shape[1], NARROWEST, np.float32))
        return necks.size > 0

    def near(self, posts: Mask) -> "SpacingRules":
        """Just those that have to do with these posts."""
        part, mine = copy(self), posts.flat[self.rules[0]]
        part.rules, part.least = self.rules[:, mine], self.least[mine]
        part.corners = self.corners[:, posts.flat[self.corners[0]]]
        return part

    def faults(self, posts: Points, strictness: float = 1) -> Ints:
        """The posts that are too near something, or belong to a cell that is crushed or folded."""
        flat = posts.ravel()
        pinched = np.abs(offsets(flat, self.rules)[0]) < strictness * self.least
        turns = turns_at(flat[self.corners])
        # A quadrilateral is simple if one of its diagonals cuts it into two upright triangles.
        folded = np.maximum(np.minimum(turns[0], turns[2]), np.minimum(turns[1], turns[3])) <= 0
        crushed = folded | ((turns[0] + turns[2]) / 2 < strictness * SMALLEST_CELL)
        return np.union1d(self.rules[:, pinched], self.corners[:, crushed])


def _across_slits(mesh: BentSquares) -> Iterator[tuple[Ints, Ints]]:
    """Where a shape's wall faces itself across one cell: a wall's posts, and a post opposite."""
    rows, columns = np.nonzero(~(inside := mesh.inside))
    corners = _corners(rows, columns, inside.shape[1])
    shut = np.logical_or(*on_both_sides(inside))[mesh.at_posts[np.arange(4)[:, None], corners]]
    for side in range(4):
        facing = corners[:, shut[side] & shut[side - 2]]
        for post in (side - 2, side - 1):
            yield facing[[side, side - 3]], facing[post]


def _corners(rows: Ints, columns: Ints, width: int) -> Ints:
    corners: Ints = rows * (width + 1) + columns + np.array([0, 1, width + 2, width + 1])[:, None]
    return corners


def near_posts(posts: Points) -> Ints:
    """Two rows: each pair of posts within reach of each other."""
    from scipy import spatial  # slow to import

    spots = np.stack([posts.real.ravel(), posts.imag.ravel()], axis=1)
    pairs: Ints = spatial.KDTree(spots).query_pairs(REACH, output_type="ndarray").T
    return pairs


def offsets(posts: Points, rules: Ints) -> tuple[Points, Floats]:
    """From the nearest point of each stretch to its post; and how far along the stretch that is."""
    post, one, other = posts[rules]
    span, away = other - one, post - one
    along = ((away * span.conj()).real / (span.real**2 + span.imag**2 + 1e-9)).clip(0, 1)
    return away - along * span, along

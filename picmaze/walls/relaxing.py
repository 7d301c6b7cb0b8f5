r"""Relax the thin walls of a carved maze, so that its corridors are smooth and of one width.

Where lanes of cells run into one another, the walls between them are crooked. So each wall is
treated as a springy wire, which straightens itself, and is pushed by any wall or line that is less
than a corridor away. It comes to rest midway between its neighbours, and square to what it ends on.

     ___/\__/\___            ____________
        \            ->          |
     ___ \_______            ___ |_______

Points are complex numbers, x + yj, and lengths are in cells.
"""

from dataclasses import replace

import numpy as np
from scipy import spatial

from picmaze.model.arrays import Floats, Ints, Mask
from picmaze.model.curves import Points, dot, pairs, unit
from picmaze.model.line_network import LineNetwork
from picmaze.walls.pixel_maps import pixels_of

#: How often it is worked out afresh which points are near, and which edges continue one another.
SURVEYS = 3
#: Rounds of pushing and straightening after each survey.
ROUNDS = 10
#: A wall pushes at whatever is within this distance. It is a little more than a corridor's width.
REACH = 1.15
#: How far a point is moved in a round, by a wall of unit length that touches it.
PUSH = 0.9
#: The end of a wall pushes as if the wall went on this much further, to keep its doorway wide.
TIP_LENGTH = 0.4
#: The share of its shrinking that each round of straightening undoes.
RESTORE = 0.8
#: How much straightening also spreads the points evenly. More would slant the walls across lanes.
EVENING = 0.15
#: No point is moved further than this in all, so that each cell stays about where it was.
FURTHEST_MOVE = 0.55

#: The ink pushes this many times as hard as a wall, since it cannot give way.
INK_STRENGTH = 2
#: No point is moved nearer to the ink than this, or a wall would be drawn tight round a line's end.
OFF_THE_INK = 0.75
#: The slope of the distance from the ink is measured this far to each side of a point.
PROBE = 0.2


def relaxed(
    walls: LineNetwork, is_pinned: Mask, space: Floats, favour: Floats
) -> tuple[LineNetwork, Ints]:
    """Return the relaxed walls, and the joints at which they flow into one another.

    `space` is a map (see `pixel_maps`) of the distance from the ink. The points that are
    `is_pinned` stay where they are. `favour` is as in `LineNetwork.joints`.
    """
    original = walls.points
    # A point that starts nearer to the ink than is allowed may stay that near.
    least_space = space[pixels_of(original)].clip(max=OFF_THE_INK)
    for _ in range(SURVEYS):
        joints = walls.joints(favour)
        neighbours = _Neighbours(walls)
        for _ in range(ROUNDS):
            pushes = neighbours.pushes(walls.points) + _pushes_of_ink(walls.points, space)
            pushes = np.where(is_pinned, 0, _square_to_walls(pushes, walls, joints))
            pushed = replace(walls, points=walls.points + pushes)
            moves = pushed.smoothed(joints, 1, RESTORE, EVENING).points - original
            # A move that is longer than `FURTHEST_MOVE` is scaled down to that.
            moved = original + moves * (FURTHEST_MOVE / np.abs(moves).clip(min=FURTHEST_MOVE))
            stays = is_pinned | (space[pixels_of(moved)] < least_space)
            walls = replace(walls, points=np.where(stays, walls.points, moved))
    return walls, joints


def _strength_at(distances: Floats) -> Floats:
    return np.asarray(PUSH * (1 - distances / REACH).clip(min=0) ** 2)


def _pushes_of_ink(points: Points, space: Floats) -> Points:
    """Return the push on each point, which is up the slope of the distance from the ink."""
    strength = INK_STRENGTH * _strength_at(space[pixels_of(points)])
    near = np.flatnonzero(strength)
    probes = PROBE * np.array([1, 1j, -1, -1j])
    # This is the gradient, as x + yj, by central differences.
    slopes = space[pixels_of(points[near, None] + probes)] @ probes / (2 * PROBE**2)
    pushes = np.zeros_like(points)
    pushes[near] = strength[near] * slopes
    return pushes


class _Neighbours:
    """The pairs of the walls' points that are near enough to push each other."""

    def __init__(self, walls: LineNetwork) -> None:
        lengths = _lengths_round_points(walls)
        in_use = np.flatnonzero(lengths)
        tree = spatial.KDTree(pairs(walls.points[in_use]), balanced_tree=False)
        lower, higher = in_use[tree.query_pairs(REACH, output_type="ndarray").T]

        # The two ends of one edge must not push each other, or every wall would grow.
        count = len(walls.points)
        edge_keys = walls.ends.min(axis=0) * count + walls.ends.max(axis=0)
        is_an_edge = np.isin(lower * count + higher, edge_keys)
        self._one = lower[~is_an_edge]
        self._other = higher[~is_an_edge]
        self._one_lengths = lengths[self._one]
        self._other_lengths = lengths[self._other]

    def pushes(self, points: Points) -> Points:
        """Return the sum of the pushes on each point, when the points are here."""
        apart = points[self._one] - points[self._other]
        distances = np.abs(apart).clip(min=1e-9)
        pushes = apart * (_strength_at(distances) / distances)
        sums = np.zeros_like(points)
        np.add.at(sums, self._one, pushes * self._other_lengths)
        np.subtract.at(sums, self._other, pushes * self._one_lengths)
        return sums


def _lengths_round_points(walls: LineNetwork) -> Floats:
    """Return the length of wall that each point stands for, which is 0 if it is on none."""
    starts, finishes = walls.points[walls.ends]
    halves = np.tile(np.abs(finishes - starts) / 2, 2)
    count = len(walls.points)
    is_tip = np.bincount(walls.ends.ravel(), minlength=count) == 1
    lengths = np.bincount(walls.ends.ravel(), halves, count)
    return np.asarray(lengths + np.where(is_tip, TIP_LENGTH, 0), float)


def _square_to_walls(pushes: Points, walls: LineNetwork, joints: Ints) -> Points:
    """Drop the part of each push that would only slide a point along its own wall."""
    middle, one, other = walls.points_of(joints)
    normals = 1j * unit(walls.points[one] - walls.points[other])
    pushes[middle] = normals * dot(pushes[middle], normals)
    return pushes

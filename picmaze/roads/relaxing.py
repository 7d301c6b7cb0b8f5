"""Relax a tree of points until its roads are round, evenly spaced and clear of each other.

The method follows Pedersen and Singh, "Organic labyrinths and mazes" (2006). In every round:

- points that are too near push each other apart, and a spring keeps each link at its length;
- each point moves towards the middle of the ground that is nearest to it (Lloyd's relaxation);
- points are pushed back from the edge of the ground;
- each road is made to bend less, as a springy wire would, which does not shrink it.

Points are x + yj, and a length of 1 is the distance between neighbouring roads. Where roads cross,
`tree.above` gives the point beneath the number of the one on the bridge. Any other has its own.
"""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse
from scipy.spatial import KDTree

from picmaze.model.arrays import Floats, Ints
from picmaze.model.curves import Points, pairs, unit
from picmaze.roads.ground import Ground
from picmaze.roads.tree import RoadTree

#: Each link of the plan is cut into this many, and each of those wants this length.
PIECES = 3
LINK = 0.32
#: The radius of the tightest bend.
RADIUS = 0.65
#: Points with this many links between them are as far apart as those of different roads.
UNRELATED = 6
#: The middle of a road keeps this far from the edge of the ground.
EDGE = 0.48

ROUNDS = 90
#: Who is near whom is found again after this many rounds, among points within this distance.
ROUNDS_PER_SEARCH = 5
SEARCHED = 1.2
#: The share of its way that a point goes in one round, for each of the forces.
PUSH = 0.2
LLOYD = 0.05
OFF_THE_EDGE = 0.8
#: Lloyd's pull is a little uneven, so it stops for the last rounds, which leaves the roads smooth.
CALM_ROUNDS = 8
#: In each round, bending is lessened this many times by this share. A larger one is unstable.
UNBENDINGS = 14
UNBENDING = 0.22
#: Each time, a bend is also pulled straight by this share, which takes small wiggles out.
TENSION = 0.007

#: Squares would leave long parallel straights. So the ground is first rippled, with waves of this
#: height and about this length.
RIPPLE = 0.25
RIPPLE_LENGTH = 5.5


class Neighbours(NamedTuple):
    """Pairs of points that are near: the links between them, and how far apart they should be."""

    one: Ints
    other: Ints
    links: Ints
    wanted: Floats


def relaxed(
    tree: RoadTree, ground: Ground, mouths: list[int], rng: np.random.Generator
) -> RoadTree:
    """The same tree with more points, which have moved. The roads stay straight at the `mouths`."""
    tree = tree.divided(PIECES)
    links_between = LinkCounts(tree)
    unbent = _unbending(tree)
    is_free = np.ones(len(tree.points), bool)
    if mouths:
        is_free[links_between.near(mouths, PIECES - 1)] = False

    points = tree.points + _ripples(tree.points, ground, rng) * is_free
    for done in range(ROUNDS):
        if done % ROUNDS_PER_SEARCH == 0:
            search = KDTree(pairs(points))
            neighbours = _neighbours(search, links_between)
            middles = _middles_of_their_ground(search, points, ground)
        moves = _pushes(points, neighbours)
        if done < ROUNDS - CALM_ROUNDS:
            moves += LLOYD * (middles - points)
        too_near_the_edge = (EDGE - ground.depth_at(points)).clip(0)
        moves += OFF_THE_EDGE * too_near_the_edge * ground.inwards_at(points)
        # `unbent` is a matrix, which does all of a round's smoothing in one product.
        moved = _joined_at_crossings(unbent @ (points + moves * is_free), tree.above)
        points = np.where(is_free, moved, points)
    return replace(tree, points=points)


def nearest_roads(tree: RoadTree) -> float:
    """The least distance between the middles of two roads, but for where they fork or cross."""
    neighbours = _neighbours(KDTree(pairs(tree.points)), LinkCounts(tree))
    distances = np.abs(tree.points[neighbours.one] - tree.points[neighbours.other])
    return float(distances[neighbours.links >= UNRELATED].min(initial=SEARCHED))


class LinkCounts:
    """How many links lie between two points, up to `UNRELATED`. A crossing counts as a fork."""

    def __init__(self, tree: RoadTree) -> None:
        size = len(tree.points)
        itself = sparse.eye_array(size, format="csr")
        beneath = sparse.csr_array((np.ones(size), (np.arange(size), tree.above)), (size, size))
        same_place = beneath @ beneath.T
        linked = sparse.csr_array((np.ones(size - 1), tuple(tree.links)), (size, size))
        step = (linked + linked.T + itself) @ same_place
        # Each pair gains 1 for every count of links that is enough to join it.
        reached = same_place
        self._closeness = same_place
        for _ in range(UNRELATED - 1):
            reached = (reached @ step).sign()
            self._closeness = self._closeness + reached

    def of(self, one: Ints, other: Ints) -> Ints:
        return np.asarray(UNRELATED - self._closeness[one, other], int)

    def near(self, points: list[int], most: int) -> Ints:
        """All that are within so many links of one of these."""
        closest = self._closeness[points].toarray().max(0)
        return np.flatnonzero(UNRELATED - closest <= most)


def _neighbours(search: KDTree, links_between: LinkCounts) -> Neighbours:
    one, other = search.query_pairs(SEARCHED, output_type="ndarray").T
    links = links_between.of(one, other)
    # Along one road, two points may be as near as they are round the tightest bend.
    chords = 2 * RADIUS * np.sin(links * LINK / (2 * RADIUS))
    return Neighbours(one, other, links, np.where(links < UNRELATED, chords, 1).clip(max=1))


def _pushes(points: Points, neighbours: Neighbours) -> Points:
    one, other, links, wanted = neighbours
    between = points[one] - points[other]
    lacking = wanted - np.abs(between)
    # A link is a spring, which pulls as well as pushes. Any other pair only pushes.
    pushes = PUSH * unit(between) * np.where(links == 1, lacking, lacking.clip(0))
    return np.asarray(_summed(pushes, one, len(points)) - _summed(pushes, other, len(points)))


def _middles_of_their_ground(search: KDTree, points: Points, ground: Ground) -> Points:
    """Return, for each point, the centroid of the ground that is nearer to it than to any other.

    The point itself counts as one sample, so one that has no ground stays where it is.
    """
    _, owner = search.query(pairs(ground.spots))
    counts = np.bincount(owner, minlength=len(points))
    return np.asarray((_summed(ground.spots, owner, len(points)) + points) / (counts + 1))


def _summed(values: Points, index: Ints, size: int) -> Points:
    return np.bincount(index, values.real, size) + 1j * np.bincount(index, values.imag, size)


def _unbending(tree: RoadTree) -> Any:
    """A matrix that smooths the points. At a fork, the straightest two roads count as one."""
    joints = tree.network.joints()
    middle = tree.links.ravel()[joints[0]]
    before, after = tree.links[::-1].ravel()[joints]
    rows = np.tile(np.arange(len(middle)), 3)
    weights = np.repeat([0.5, -1, 0.5], len(middle))
    size = len(tree.points)
    # A row for each joint: from its point to halfway between that point's neighbours.
    bends = sparse.csr_array((weights, (rows, np.r_[before, middle, after])), (len(middle), size))
    to_points = sparse.csr_array(
        (np.ones(len(middle)), (middle, np.arange(len(middle)))), (size, len(middle))
    )
    # `bends.T @ bends` is the slope of the summed squares of the bends, so this is one step of
    # gradient descent on a wire's bending energy, with a little tension.
    once = sparse.eye_array(size) + (TENSION * to_points - UNBENDING * bends.T) @ bends
    return sparse.linalg.matrix_power(once.tocsr(), UNBENDINGS)


def _joined_at_crossings(points: Points, above: Ints) -> Points:
    """The two points of a crossing go to the place midway between them."""
    counts = np.bincount(above, minlength=len(points)).clip(1)  # 1 is to avoid dividing by 0
    middles = _summed(points, above, len(points)) / counts
    return np.asarray(middles[above])


def _ripples(points: Points, ground: Ground, rng: np.random.Generator) -> Points:
    """Each point's shift by three shear waves. They fade out towards the edge of the ground."""
    headings = np.exp(2j * np.pi * (rng.random() + np.arange(3) / 3))
    lengths = RIPPLE_LENGTH * rng.uniform(0.8, 1.3, 3)
    phases = 2 * np.pi * ((points[:, None] / headings).real / lengths + rng.random(3))
    shifts = RIPPLE * np.sin(phases) @ (1j * headings)
    return np.asarray(shifts * (ground.depth_at(points) - EDGE / 2).clip(0, 1))

r"""Lay roads in the letters of a name.

Squares would not follow a letter's slopes and curves. So these roads are carved on *plots*: points
that are spread evenly over each letter, and linked to their near neighbours. Just one link leads
from a letter to the next, so the way must go through them all, in order.

    => o-o     o-o====o-o     o-o
       o-o-o o-o-o    o-o    /o-o\
       o-o  o  o-o    o-o   o-o-o-o
       o-o     o-o    o-o===o-o o-o =>

Points are x + yj, and a length of 1 is the distance between neighbouring roads.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy.spatial import KDTree
from skimage.morphology import isotropic_dilation, isotropic_opening, skeletonize

from picmaze.imaging import masks
from picmaze.model.arrays import Floats, Ints, Mask
from picmaze.model.curves import Points, pairs, points_on
from picmaze.model.doors import EndCells
from picmaze.model.mesh import Mesh
from picmaze.model.recipe import Recipe
from picmaze.model.rim import OUTWARD
from picmaze.model.search import largest_part
from picmaze.model.spreading import farthest_points
from picmaze.roads.field import Field, Mouths
from picmaze.roads.forms import SQUARE, edges_of
from picmaze.roads.ground import SAMPLES, Ground
from picmaze.roads.laying import Laid, lay_roads
from picmaze.roads.plain import run_out

#: A stroke that is at least this wide has room for two roads side by side.
TWO_ROADS = 1.85
#: The area of ground for each plot.
PLOT_AREA = 1.12
#: The rounds of k-means that spread the plots out.
SPREADING_ROUNDS = 15
#: It works on this many points of the ground for each plot.
SAMPLES_PER_PLOT = 40
#: Two plots are not linked if a third is nearer to both than this share of their distance.
BETWEEN = 0.98
LONGEST_LINK = 2.2
#: A link is checked for leaving its letter at this many points.
CHECKS = 6
#: So that the way crosses each letter, it should leave far from where it came in. In choosing those
#: places, this is the weight of that distance, where that of a short road out is 1.
FAR_CORNER = 0.4
#: Between two letters, a step up or down counts as this many steps across.
CLIMBING = 1.5


class Letter(NamedTuple):
    """A letter at its place."""

    mask: Mask
    corner: complex
    #: Its width + height * j.
    size: complex
    #: The number of its line.
    line: int


class Plots(Mesh):
    """A mesh that is only points and the links between them. It is carved, but never drawn."""

    def __init__(self, centres: Points, links: Ints) -> None:
        # A mesh needs an edge between each two neighbours, so each link gets a short line across
        # it.
        one, other = centres[links]
        across = 1j * (other - one) / 2
        edges = np.stack([(one + other - across) / 2, (one + other + across) / 2], axis=1)
        super().__init__(np.ones(len(centres), bool), centres, edges, links)


def roads_in_letters(
    letters: list[Letter], size: complex, recipe: Recipe, rng: np.random.Generator
) -> tuple[Laid, list[int]]:
    """Return the roads; and for each outline of their ground, the number of its letter."""
    whole = Ground.whole(size)
    bodies = [whole.within(_body_of(each.mask), each.corner, each.size) for each in letters]
    usable = [_usable_part(body) for body in bodies]
    groups = [_plots_on(ground, rng) for ground in usable]
    # All the plots are numbered in one run. These are the numbers of each letter's first.
    firsts = np.cumsum([0, *(len(group.centres) for group in groups)])
    centres = np.concatenate([group.centres for group in groups])
    links = [group.sides + offset for group, offset in zip(groups, firsts, strict=False)]

    start_side, goal_side = recipe.doors.start or "left", recipe.doors.goal or "right"
    first = groups[0].centres
    # The start is a plot on its door's side of the first letter, and towards the top left.
    start = int(np.argmax(_towards(start_side, first) - FAR_CORNER * (first.real + first.imag)))
    entry = centres[start]  # where the way comes into the letter that it has reached
    lanes: list[complex] = []  # points along the roads between the letters
    for at, (letter, following) in enumerate(pairwise(letters)):
        here, there = groups[at].centres, groups[at + 1].centres
        if following.line == letter.line:
            join = _across_the_gap(here, there, entry)
        else:
            join = _back_to_the_next_line(here, there, _between_lines(letters, letter.line))
        on_the_way = len(centres) + np.arange(len(join.stops))
        chain = np.array([firsts[at] + join.leaves, *on_the_way, firsts[at + 1] + join.enters])
        centres = np.append(centres, join.stops)
        links.append(np.array([chain[:-1], chain[1:]]))
        lanes += points_on(centres[links[-1]].T, CHECKS).ravel().tolist()
        entry = there[join.enters]

    # The goal is a plot on its door's side of the last letter, and far from the way in.
    last = groups[-1].centres
    goal = int(
        firsts[-2] + np.argmax(_towards(goal_side, last) + FAR_CORNER * np.abs(last - entry))
    )
    in_letters = Ground(np.any([body.mask for body in bodies], axis=0))
    # A task with many goals has them at dead ends, and so has no door out.
    ends = EndCells(start, goal, (start_side, None if recipe.story.has_many_goals else goal_side))
    mouths = Mouths(
        ends,
        run_out(centres[start], OUTWARD[start_side], in_letters),
        run_out(centres[goal], OUTWARD[goal_side], in_letters),
    )

    outlines = [edges_of(each.mask, each.corner, each.size) for each in letters]
    edges = tuple(edge for of_a_letter in outlines for edge in of_a_letter)
    plots = Plots(centres, np.hstack(links))
    plots.shape = round(size.imag), round(size.real)
    ground = _with_lanes(usable, lanes, size)
    field = Field(ground, size, plots, centres, edges)
    letter_of_edge = [number for number, of_a_letter in enumerate(outlines) for _ in of_a_letter]
    return lay_roads(field, mouths, recipe, rng), letter_of_edge


def _towards(side: str, points: Points) -> Floats:
    """Return how far each point is in the direction of this side."""
    return np.asarray((points / OUTWARD[side]).real)


def _body_of(letter: Mask) -> Mask:
    """Return a letter's largest part. A dot or an accent has no road."""
    return masks.parts_of_at_least(letter, masks.largest_area(letter))


def _usable_part(body: Ground) -> Ground:
    """Where a stroke is too narrow for two roads, keep just a lane along its middle.

    A ground's mask has `SAMPLES` pixels to a length of 1, so that lane is 1 wide.
    """
    radius = SAMPLES * TWO_ROADS / 2
    is_wide = isotropic_opening(body.mask, radius)
    lane = isotropic_dilation(skeletonize(body.mask), SAMPLES / 2)
    return Ground(body.mask & (is_wide | lane))


def _spread_over(body: Ground, rng: np.random.Generator) -> Points:
    """Choose points by farthest point sampling, and even them out by k-means."""
    rows, columns = np.nonzero(body.mask)
    samples = (columns + 0.5 + 1j * (rows + 0.5)) / SAMPLES
    count = max(1, round(len(samples) / SAMPLES**2 / PLOT_AREA))
    samples = rng.permutation(samples)[: SAMPLES_PER_PLOT * count]
    centres = samples[farthest_points(samples, count)]
    for _ in range(SPREADING_ROUNDS):
        _, owners = KDTree(pairs(centres)).query(pairs(samples))
        sums = centres.copy()  # each counts itself, in case it has no sample
        np.add.at(sums, owners, samples)
        centres = sums / (1 + np.bincount(owners, minlength=count))
    return centres


def _plots_on(body: Ground, rng: np.random.Generator) -> Plots:
    """Spread plots over the ground, and link them as a relative neighbourhood graph."""
    centres = _spread_over(body, rng)
    count = len(centres)
    near = KDTree(pairs(centres)).query_pairs(LONGEST_LINK, output_type="ndarray")
    stays_inside = (body.depth_at(points_on(centres[near], CHECKS)) > 0).all(axis=1)
    one, other = near[stays_inside].T
    lengths = np.abs(centres[one] - centres[other])
    # Two plots with a hole between them count as endlessly far apart.
    distances = np.full((count, count), np.inf, np.float32)
    distances[one, other] = distances[other, one] = lengths
    nearest_third = np.maximum(distances[one], distances[other]).min(axis=1, initial=np.inf)
    links = np.array([one, other])[:, nearest_third >= BETWEEN * lengths]

    is_kept = largest_part(Plots(centres, links), np.ones(count, bool))
    renumbered = is_kept.cumsum() - 1
    return Plots(centres[is_kept], renumbered[links[:, is_kept[links].all(axis=0)]])


class _Join(NamedTuple):
    """The road from one letter to the next: a plot of each, and the points between them."""

    leaves: int
    enters: int
    stops: Points


def _across_the_gap(here: Points, there: Points, entry: complex) -> _Join:
    """Choose a short and level road, which leaves the letter far above or below its entry."""
    gaps = there - here[:, None]
    lengths = np.hypot(gaps.real, CLIMBING * gaps.imag)
    costs = lengths - FAR_CORNER * np.abs((here - entry).imag)[:, None]
    leaves, enters = divmod(int(costs.argmin()), len(there))
    return _Join(leaves, enters, _stops_along(np.array([here[leaves], there[enters]])))


def _back_to_the_next_line(here: Points, there: Points, level: float) -> _Join:
    """Go down from the last letter of a line, back along this level, and down into the next."""
    leaves = int(np.argmax(here.imag + FAR_CORNER * here.real))
    enters = int(np.argmin(there.imag + FAR_CORNER * there.real))
    first, last = here[leaves], there[enters]
    corners = np.array([first, complex(first.real, level), complex(last.real, level), last])
    return _Join(leaves, enters, _stops_along(corners))


def _between_lines(letters: list[Letter], line: int) -> float:
    """Return the level halfway between this line and the next."""
    foot = max((each.corner + each.size).imag for each in letters if each.line == line)
    top = min(each.corner.imag for each in letters if each.line == line + 1)
    return (foot + top) / 2


def _stops_along(corners: Points) -> Points:
    """Return points about 1 apart along a line through these corners, without its two ends."""
    distances = np.append(0, np.abs(np.diff(corners)).cumsum())
    stops = np.linspace(0, distances[-1], max(1, round(distances[-1])) + 1)[1:-1]
    return np.asarray(np.interp(stops, distances, corners))


def _with_lanes(letters: list[Ground], lanes: list[complex], size: complex) -> Ground:
    """Return the letters' ground, and more for a road at each of these points."""
    # A ground can only have parts cut out, so the lanes are cut from a whole one, which is
    # inverted.
    off_the_lanes = Ground.whole(size)
    for point in lanes:
        off_the_lanes = off_the_lanes.without(point + SQUARE)
    return Ground(np.any([~off_the_lanes.mask, *(each.mask for each in letters)], axis=0))

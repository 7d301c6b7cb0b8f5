"""Build a mesh from a floor and the middle lines of its lanes.

Each place on the floor belongs to the cell that has the nearest sample. So the inner walls are
*ridges* of the samples' Voronoi diagram: those that part two cells, cut off at the floor's edge.
They run midway between two lanes, and squarely across one.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from math import ceil
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import minimum_spanning_tree
from scipy.spatial import KDTree, Voronoi

from picmaze.imaging.tracing import chains, evenly
from picmaze.lanes.cutting import LaneCells
from picmaze.lanes.floors import Floor
from picmaze.lanes.guides import Guides, straightened
from picmaze.lanes.tidying import in_drawing_order, without_short_edges
from picmaze.model.arrays import Ints, Mask, mask_of
from picmaze.model.curves import Points, cross, dot, pairs, points_on
from picmaze.model.grids.freeform import MOST_WAYS, FreeformMesh
from picmaze.model.mesh import Mesh
from picmaze.model.search import largest_part

#: Lanes. From one point of the floor's edge to the next.
EDGE_STEP = 0.04
#: The times that a ridge is halved, to find where it leaves the floor.
HALVINGS = 12
#: Lanes. A wall is drawn as cubics that stray from it by no more than this.
TOLERANCE = 0.035
#: A cubic is compared with its wall at the ends of this many steps. It is a multiple of 3.
FITTED_STEPS = 12
#: Lanes. A narrower wall is never opened, unless there is no other way into its cell.
LEAST_DOOR = 0.8
#: This turns four points, evenly spaced along a cubic, into its ends and its control points.
THROUGH_FOUR = np.array([[6, 0, 0, 0], [-5, 18, -9, 2], [2, -9, 18, -5], [0, 0, 0, 6]]) / 6


class _Wall(NamedTuple):
    line: Points
    #: The cells on its two sides, or -1 for the outside.
    left: int
    right: int


def mesh_of_lanes(
    floor: Floor, cells: LaneCells, guides: list[Points], hub: int | None = None
) -> FreeformMesh:
    """Return the mesh in which these cells share all of the floor.

    The walls between its lanes are to follow the `guides`. Any `hub` gets just one door.
    """
    outlines = [evenly(line, EDGE_STEP)[:-1] for line in floor.lines_at(0)]
    inner, is_post = _inner_walls(cells, floor, np.concatenate(outlines), Guides(guides))
    posts_of_each = np.split(is_post, np.cumsum([len(outline) for outline in outlines])[:-1])
    search = KDTree(pairs(cells.samples))
    walls = list(inner)
    for outline, posts in zip(outlines, posts_of_each, strict=True):
        for line in _between_posts(outline, posts):
            _, nearest = search.query(pairs(line[len(line) // 2]))
            walls.append(_Wall(line, -1, cells.owners[nearest]))  # it runs clockwise round it

    edges = [(cubic, wall) for wall in walls for cubic in _cubics_along(wall.line)]
    curves = np.array([cubic for cubic, _ in edges])
    sides = np.array([(wall.left, wall.right) for _, wall in edges]).T
    curves, sides = in_drawing_order(*without_short_edges(curves, sides))
    shape = ceil(floor.size.imag), ceil(floor.size.real)
    every_cell = np.ones(len(cells.centres), bool)
    passable = _passable(curves, sides, hub)
    mesh = FreeformMesh(shape, every_cell, cells.centres, curves, sides, passable)
    mesh.hub = hub
    return mesh.within(largest_part(mesh, every_cell))


def lane_numbers(mesh: Mesh) -> Ints:
    """Return the number of each cell's lane. That along the outer wall is 0."""
    depths, _ = KDTree(pairs(points_on(mesh.rim.curves, 4).ravel())).query(pairs(mesh.centres))
    return np.asarray(depths, int)


def _inner_walls(
    cells: LaneCells, floor: Floor, edge: Points, guides: Guides
) -> tuple[list[_Wall], Mask]:
    """Return the walls between cells; and for each point of the `edge`, whether one ends there."""
    # Four far points close the diagram, so that no ridge of a sample is endless.
    far_points = 2 * abs(floor.size) * np.array([1 + 1j, 1 - 1j, -1 + 1j, -1 - 1j])
    sites = np.append(cells.samples, far_points)
    owners = np.append(cells.owners, [-1] * len(far_points))
    diagram = Voronoi(pairs(sites))
    vertices = diagram.vertices @ [1, 1j]
    ends = np.array(diagram.ridge_vertices)
    parted = diagram.ridge_points

    is_on_floor = floor.depth_at(vertices) > 0
    # A point of each ridge that may be on the floor. One that crosses a lone lane has both of its
    # ends off that, and passes midway between its two samples.
    midway = sites[parted].mean(axis=1)
    passes_midway = dot(*(vertices[ends] - midway[:, None]).T) < 0
    inner = np.where(passes_midway, midway, vertices[ends[:, 0]])
    for end in ends.T:
        inner = np.where(is_on_floor[end], vertices[end], inner)
    one, other = owners[parted].T
    is_a_wall = (one != other) & (one >= 0) & (other >= 0) & (floor.depth_at(inner) > 0)
    ends = ends[is_a_wall]
    parted = parted[is_a_wall]
    inner = inner[is_a_wall]

    # A ridge that leaves the floor gets a new end, which is a *post* on the floor's edge.
    leaving, outer_end = np.nonzero(~is_on_floor[ends])
    crossings = _crossings(floor, inner[leaving], vertices[ends[leaving, outer_end]])
    _, posts = KDTree(pairs(edge)).query(pairs(crossings))
    ends[leaving, outer_end] = len(vertices) + np.arange(len(posts))
    on_guides, is_guided = guides.drawn_on(vertices)
    vertices = np.append(vertices, edge[posts])
    on_guides = np.append(on_guides, edge[posts])
    is_guided = np.append(is_guided, np.zeros(len(posts), bool))
    is_post = np.zeros(len(edge), bool)
    is_post[posts] = True

    # A ridge's two samples lie one to each side of it. This puts the left one first.
    start, end = vertices[ends].T
    first_is_right = cross(end - start, sites[parted[:, 0]] - sites[parted[:, 1]]) > 0
    parted[first_is_right] = parted[first_is_right, ::-1]
    walls = []
    for run, left, right in _chained(ends, owners[parted]):
        line = straightened(vertices[run], on_guides[run], is_guided[run])
        walls.append(_Wall(line, left, right))
    return walls, is_post


def _crossings(floor: Floor, inner: Points, outer: Points) -> Points:
    """Return where the line between each pair of points crosses the floor's edge, by bisection."""
    for _ in range(HALVINGS):
        middles = (inner + outer) / 2
        is_inside = floor.depth_at(middles) > 0
        inner = np.where(is_inside, middles, inner)
        outer = np.where(is_inside, outer, middles)
    return inner


def _chained(ends: Ints, sides: Ints) -> list[tuple[list[int], int, int]]:
    """Join ridges into runs of vertices, each with the cells to its left and its right.

    Each ridge has a row of `ends`, and one of those two cells.
    """
    neighbours = defaultdict(list)
    sides_from = {}
    for (start, end), (left, right) in zip(ends.tolist(), sides.tolist(), strict=True):
        neighbours[start].append(end)
        neighbours[end].append(start)
        sides_from[start, end] = left, right
        sides_from[end, start] = right, left
    return [(run, *sides_from[run[0], run[1]]) for run in chains(neighbours)]


def _between_posts(outline: Points, is_post: Mask) -> Iterator[Points]:
    """Yield the stretches of a closed outline from each post to the next."""
    posts = np.flatnonzero(is_post).tolist() or [0]
    twice_round = np.tile(outline, 2)
    for start, end in pairwise([*posts, posts[0] + len(outline)]):
        yield twice_round[start : end + 1]


def _cubics_along(line: Points) -> list[Points]:
    """Return a cubic that follows the line; or several, if it has sharp corners."""
    distances = np.append(0, np.abs(np.diff(line)).cumsum())
    stops = np.interp(np.linspace(0, distances[-1], FITTED_STEPS + 1), distances, line)
    cubic = THROUGH_FOUR @ stops[:: FITTED_STEPS // 3]
    if len(line) == 2 or np.abs(points_on(cubic, FITTED_STEPS) - stops).max() < TOLERANCE:
        return [cubic]
    # How much longer the way between the ends is, if it goes by each point.
    detours = np.abs(line - line[0]) + np.abs(line - line[-1])
    corner = 1 + int(detours[1:-1].argmax())
    return _cubics_along(line[: corner + 1]) + _cubics_along(line[corner:])


def _passable(curves: Points, sides: Ints, hub: int | None) -> Mask:
    """Return which edges may be opened: no narrow one, and just one between any two cells."""
    widths = np.abs(curves[:, -1] - curves[:, 0])
    inner = np.flatnonzero((sides >= 0).all(axis=0))
    widest_first = inner[np.argsort(-widths[inner], kind="stable")]
    _, first_of_its_pair = np.unique(np.sort(sides[:, widest_first], 0), return_index=True, axis=1)
    doors = widest_first[np.sort(first_of_its_pair)]
    into_the_hub = np.flatnonzero((sides[:, doors] == hub).any(axis=0))
    doors = np.delete(doors, into_the_hub[1:])

    # A spanning tree of the widest doors has each narrow one that is needed. It sums their ranks.
    count = sides.max() + 1
    ranks = sparse.csr_array((1.0 + np.arange(len(doors)), tuple(sides[:, doors])), (count, count))
    needed = doors[minimum_spanning_tree(ranks).data.astype(int) - 1]
    is_passable = mask_of(needed, widths.shape)

    # Any other wide door may be opened too, and so may the outer wall, as far as its cells have
    # room for more ways out. The last place in `ways` is that of the outside, -1.
    ways = np.bincount(sides[:, needed].ravel(), minlength=count + 1)
    outer = np.flatnonzero((sides < 0).any(axis=0))
    for edge in (*np.setdiff1d(doors, needed), *outer):
        ways[-1] = 0
        if widths[edge] >= LEAST_DOOR and ways[sides[:, edge]].max() < MOST_WAYS:
            is_passable[edge] = True
            ways[sides[:, edge]] += 1
    return is_passable

"""Decide, before a maze is carved round a drawing, which edges of its floor plan may be opened.

An edge must be wide enough for a pen even if every other wall stands. Carving only takes walls
away, so no passage of the finished maze is pinched.

The drawing's lines part the floor into *rooms*. Gaps that are close together make a line look
cracked, so only a few of the places that could be cut are offered to the carver, and a small room
gets none. Lengths are in cells.

An edge that is `on_line` is part of a line of the drawing or the frame, and opens as a gap in it.
Any other is a thin wall. The plan's `space` is a map of the distance from the ink.
"""

import numpy as np
from scipy import spatial

from picmaze.imaging import masks
from picmaze.model.arrays import Floats, Ints, Mask, mask_of, take_or
from picmaze.model.curves import Points, pairs, points_on, unit
from picmaze.model.grids.freeform import MOST_WAYS
from picmaze.model.search import parts_of
from picmaze.walls.floor_plan import FloorPlan
from picmaze.walls.pixel_maps import PIXELS, pixels_of

#: The least distance from the way through an edge to the middle of any other thin wall.
CLEAR_OF_WALLS = 0.33
#: The same, to the edge of the ink.
CLEAR_OF_INK = 0.3
#: The narrowest gap that may be cut in a line.
LEAST_GAP = 0.63
#: Half a cell to each side of a gap, any ink must be this far off, or it would bar the way.
BESIDE_A_GAP = 0.28
#: No gap is cut this near to an island or a filled area.
GAP_FROM_ISLANDS = 0.8

#: A room with less than this share of the cells is not worth a gap, and stays whole and empty.
SMALLEST_ROOM = 0.02
#: Whatever that share comes to, it is kept between these numbers of cells.
SMALLEST_ROOM_CELLS = 4, 9
#: A gap that is this near to the end of a line, or to a fork in it, would leave a crumb of ink.
CRUMB = 1.1
#: Gaps are this share of the drawing's size apart, unless a room could not otherwise be entered.
GAPS_APART = 0.15
#: The most that chance adds to the cost of a gap, so that they differ from maze to maze.
LUCK = 1.5


def passable_edges(plan: FloorPlan, costs: Floats, rng: np.random.Generator) -> Mask:
    """Return whether each edge may be opened. `costs` is the harm in opening each."""
    widths = np.abs(np.diff(plan.network.points[plan.network.ends], axis=0)[0])
    is_wide = np.where(plan.on_line, _can_be_cut(plan, widths), _can_be_left_out(plan))
    is_wide = _one_for_each_pair(plan, is_wide, widths)
    is_wide = _few_for_each_cell(plan, is_wide, widths)

    is_gap = plan.on_line & (plan.sides >= 0).all(axis=0)  # the others on a line are doors
    without_gaps = plan.mesh(is_wide & ~is_gap)
    rooms = parts_of(without_gaps, without_gaps.inside)
    places = np.flatnonzero(is_wide & is_gap)
    best_first = places[np.argsort(costs[places] + LUCK * rng.random(len(places)))]
    return (is_wide & ~is_gap) | mask_of(_few_gaps(plan, best_first, rooms), is_gap.shape)


def _can_be_left_out(plan: FloorPlan) -> Mask:
    """Return whether each edge's middle is clear of the walls, and the way through it of the ink.

    The walls are sampled at every edge's two ends and two quarter points. An edge's own ends count,
    since other walls stand there, so this also rules out any edge that is too short.
    """
    quarters = points_on(plan.network.segments(), 4)[:, 1:-1]
    walls = np.concatenate([quarters[:, [0, 2]].T.ravel(), plan.network.points])
    # Its own quarter points do not count, so three neighbours are enough to find one that does.
    distance, nearest = spatial.KDTree(pairs(walls), balanced_tree=False).query(
        pairs(plan.middles), k=3, distance_upper_bound=CLEAR_OF_WALLS
    )
    edge_count = len(plan.middles)
    # The first points of `walls` are the quarter points: one for every edge, and then the other.
    is_own = (nearest < 2 * edge_count) & (nearest % edge_count == np.arange(edge_count)[:, None])
    is_clear_of_walls = (is_own | np.isinf(distance)).all(axis=1)

    # The way is tested at the edge, and halfway to each cell's centre if the cell can be entered.
    centres = np.where(
        take_or(plan.cells.is_open, plan.sides, False), plan.cells.centres[plan.sides], plan.middles
    )
    way = np.vstack([plan.middles, (centres + plan.middles) / 2])
    return np.asarray(is_clear_of_walls & (plan.space[pixels_of(way)] > CLEAR_OF_INK).all(axis=0))


def _can_be_cut(plan: FloorPlan, widths: Floats) -> Mask:
    """Return whether each edge is long enough for a gap, has room on both sides, and may be cut."""
    starts, ends = plan.network.points[plan.network.ends]
    # Two rows: half a cell to the left of the edge's middle, and to its right.
    beside = plan.middles + np.outer([-0.5j, 0.5j], unit(ends - starts))
    has_space = (plan.space[pixels_of(beside)] > BESIDE_A_GAP) | (plan.sides < 0)
    spared = masks.dilated(plan.solid | plan.islands, round(GAP_FROM_ISLANDS * PIXELS))
    is_long = widths > LEAST_GAP + plan.placement.pen
    return np.asarray(is_long & has_space.all(axis=0) & ~spared[pixels_of(plan.middles)])


def _one_for_each_pair(plan: FloorPlan, passable: Mask, widths: Floats) -> Mask:
    """Keep one edge between any two cells: a thin wall if there is one, and then the widest."""
    order = np.lexsort([-widths[passable], plan.on_line[passable]])
    best_first = np.flatnonzero(passable)[order]
    lower, higher = np.sort(plan.sides[:, best_first].astype(np.int64), axis=0)
    _, firsts = np.unique(lower * len(plan.cells.is_open) + higher, return_index=True)
    return mask_of(best_first[firsts], passable.shape)


def _few_for_each_cell(plan: FloorPlan, passable: Mask, widths: Floats) -> Mask:
    """Keep only the widest edges of any cell that has more ways out than a mesh allows."""
    passable = passable.copy()
    cells = plan.sides[:, passable]
    way_counts = np.bincount(cells[cells >= 0])
    for cell in np.flatnonzero(way_counts > MOST_WAYS):
        own = np.flatnonzero(passable & (plan.sides == cell).any(axis=0))
        widest_first = own[np.argsort(-widths[own])]
        passable[widest_first[MOST_WAYS:]] = False
    return passable


def _few_gaps(plan: FloorPlan, best_first: Ints, rooms: Ints) -> Ints:
    """Choose among these edges: some that are far apart, and any more that the rooms need.

    `rooms` has the number of each cell's room, or 0 if the cell is closed.
    """
    is_large = np.bincount(rooms) >= np.clip(SMALLEST_ROOM * len(rooms), *SMALLEST_ROOM_CELLS)
    is_large[0] = False
    one, other = rooms[plan.sides[:, best_first]]
    edges = best_first[(one != other) & is_large[one] & is_large[other]]
    middles = plan.middles[edges]
    rooms_beside = rooms[plan.sides[:, edges]]

    chosen: list[int] = []
    group = np.arange(len(is_large))  # rooms that the gaps so far join have the same number
    # One that would leave a crumb counts as too near from the start, so it is a last resort.
    to_nearest = np.where(_leaves_a_crumb(plan, middles), 0, np.inf)
    while True:
        is_far = to_nearest > GAPS_APART * plan.placement.span
        is_needed = group[rooms_beside[0]] != group[rooms_beside[1]]
        if is_far.any():  # the edges are in order of merit, so the first is the best
            best = is_far.argmax()
        elif is_needed.any():  # a room is still shut, so take the gap furthest from the others
            best = np.where(is_needed, to_nearest, -1).argmax()
        else:
            return np.asarray(edges[chosen])
        chosen.append(int(best))
        to_nearest = np.minimum(to_nearest, np.abs(middles - middles[best]))
        kept, merged = group[rooms_beside[:, best]]
        group[group == merged] = kept


def _leaves_a_crumb(plan: FloorPlan, middles: Points) -> Mask:
    """Return whether a gap at each of these points would be near a line's end, or a fork in it."""
    strokes = plan.art.strokes
    edge_counts = np.bincount(strokes.ends.ravel(), minlength=len(strokes.points))
    ends_and_forks = strokes.points[~np.isin(edge_counts, (0, 2))]
    distance, _ = spatial.KDTree(pairs(ends_and_forks)).query(pairs(middles))
    return np.asarray(distance < CRUMB)

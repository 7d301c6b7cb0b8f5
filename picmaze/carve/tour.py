"""The solution of a plain maze in a shape: from door to far door, by way of its main parts."""

import numpy as np
from scipy import ndimage, sparse

from picmaze.model.doors import OPPOSITE, door_cells
from picmaze.model.lattice import (
    Floats,
    Ints,
    Mask,
    cells_beside,
    walls_crossed,
    ways_within,
    widened,
)
from picmaze.options.maze import SIDES, Options

#: What a step costs, beyond 1: through a wall of the draft, and along the outer wall. Off that
#: wall, a way into a part leaves room for a way out.
THROUGH_WALL = {"beginner": 2, "easy": 4, "medium": 14, "hard": 40}
ALONG_RIM, THROUGH_RINGS = 3, 4  # times that. A cut straight across a curved maze's rings shows.
MOST_STOPS = {"beginner": 0, "easy": 2, "medium": 4, "hard": 6}
#: A stop lies in a part that is this deep, in cells and as a share of the deepest;
LEAST_DEPTH, LEAST_DEPTH_SHARE = 1.9, 0.22
#: and this share of the distance between the doors from any other.
LEAST_DETOUR = 0.22
AS_THE_CROW_FLIES = 3  # the weight of the straight distance between doors, beside the way's
STOP_RADIUS = 0.05  # likewise: the way keeps so far from a stop until its turn


class Ways:
    """Shortest ways within a shape."""

    def __init__(self, inside: Mask) -> None:
        self.size, self.walls = inside.size, walls_crossed(ways_within(inside))
        self.one, self.other = cells_beside(self.walls, inside.shape[1])

    def search(
        self, cell: int, tolls: Floats | None = None, shut: Mask | None = None
    ) -> tuple[Floats, Ints]:
        """The cost to each cell, and the cell before it."""
        tolls = np.ones(len(self.walls)) if tolls is None else tolls
        usable = slice(None) if shut is None else ~(shut[self.one] | shut[self.other])
        links = self.one[usable], self.other[usable]
        graph = sparse.csr_array((tolls[usable], links), (self.size, self.size))
        cost, before = sparse.csgraph.dijkstra(graph, False, cell, True)
        return cost, before


def far_doors(inside: Mask, ways: Ways, options: Options) -> tuple[list[int], list[str]]:
    """Each end goes in turn to the door that is furthest from the other."""
    asked = options.start, options.goal
    places = [
        [
            (cell, side)
            for side in ([one] if one else SIDES)
            for cell in door_cells(inside, side).tolist()
        ]
        for one in asked
    ]
    ends = [places[0][0], places[1][0]]
    for end in (1, 0, 1):
        other, other_side = ends[1 - end]
        far = ways.search(other)[0]
        cells, sides = map(np.array, zip(*places[end], strict=True))
        offsets = (
            np.divmod(cells, inside.shape[1]) - np.array(divmod(other, inside.shape[1]))[:, None]
        )
        # Steps alone would favour the diagonals.
        merit = (
            far[cells] + AS_THE_CROW_FLIES * np.hypot(*offsets) + (sides == OPPOSITE[other_side])
        )
        ends[end] = places[end][np.argmax(merit * (cells != other))]
    if asked == (None, None):
        ends.sort(key=lambda at: sum(divmod(at[0], inside.shape[1])))
    return [cell for cell, _ in ends], [side for _, side in ends]


def tour(inside: Mask, ways: Ways, draft: Ints, ends: list[int], options: Options) -> Ints:
    """It keeps to the draft's passages where it can."""
    depth = ndimage.distance_transform_edt(np.pad(inside, 1))[1:-1, 1:-1].ravel()
    on_rim = (depth[ways.one] < 1.5) | (depth[ways.other] < 1.5)
    breach = THROUGH_WALL[options.difficulty] * (THROUGH_RINGS if options.grid == "curved" else 1)
    tolls = 1.0 + breach * (~np.isin(ways.walls, draft) + ALONG_RIM * on_rim)
    start, goal = ends
    stops = _stops(ways, depth, ends, MOST_STOPS[options.difficulty])
    path, used = [start], np.zeros(inside.size, bool)
    for at, (stop, _) in enumerate(stops):
        ahead = np.any(
            [np.arange(inside.size) == goal, *(near for _, near in stops[at + 1 :])], axis=0
        )
        # Hugging its own track would wall the way in, and passing a later stop would spoil that.
        shunned = ahead | widened(used.reshape(inside.shape)).ravel()
        extra = breach * ALONG_RIM * (shunned[ways.one] | shunned[ways.other])
        leg = _leg(ways, path[-1], stop, tolls + extra, used)
        then_used = used.copy()
        then_used[leg[:-1]] = True
        if leg and goal not in leg and _leg(ways, stop, goal, None, then_used):
            path, used = path + leg[1:], then_used
    return np.array(path + _leg(ways, path[-1], goal, tolls, used)[1:])


def _stops(ways: Ways, depth: Floats, ends: list[int], most: int) -> list[tuple[int, Mask]]:
    """By farthest point sampling, in order from start to goal; each with the cells near it."""
    from_start, from_goal = (ways.search(end)[0] for end in ends)
    span, nearest = from_start[ends[1]], np.minimum(from_start, from_goal)
    deep = depth >= max(LEAST_DEPTH, LEAST_DEPTH_SHARE * depth.max())
    stops = []
    for _ in range(most):
        stop = int(np.where(deep, nearest, 0).argmax())
        if not deep[stop] or nearest[stop] < LEAST_DETOUR * span:
            break
        far = ways.search(stop)[0]
        stops.append((stop, far <= 1 + STOP_RADIUS * span))
        nearest = np.minimum(nearest, far)
    return sorted(stops, key=lambda each: from_start[each[0]] - from_goal[each[0]])


def _leg(ways: Ways, one: int, other: int, tolls: Floats | None, used: Mask) -> list[int]:
    """The cheapest way that crosses no used cell; or none."""
    cost, before = ways.search(other, tolls, used)
    leg = [one] if np.isfinite(cost[one]) else []
    while leg and leg[-1] != other:
        leg.append(int(before[leg[-1]]))
    return leg

"""The solution of a maze in a shape: from door to far door, by way of its main parts."""

import numpy as np

from picmaze.errors import no_room
from picmaze.model.arrays import Floats, Ints, Mask, mask_of
from picmaze.model.search import PathFinder
from picmaze.options.maze import OPPOSITE, SIDES, Options

#: What a step costs, beyond 1: through a wall of the draft, and along the outer wall. Off that
#: wall, a way into a part leaves room for a way out.
THROUGH_WALL = {"beginner": 2, "easy": 4, "medium": 14, "hard": 40}
ALONG_RIM = 3  # times that
MOST_STOPS = {"beginner": 0, "easy": 2, "medium": 4, "hard": 6}
#: A stop lies in a part that is this deep, in cells and as a share of the deepest;
LEAST_DEPTH, LEAST_DEPTH_SHARE = 1.9, 0.22
#: and this share of the distance between the doors from any other.
LEAST_DETOUR = 0.22
AS_THE_CROW_FLIES = 3  # the weight of the straight distance between doors, beside the way's
STOP_RADIUS = 0.05  # likewise: the way keeps so far from a stop until its turn


def far_doors(ways: PathFinder, options: Options) -> tuple[list[int], list[str]]:
    """Each end goes in turn to the door that is furthest from the other."""
    mesh, asked = ways.mesh, (options.start, options.goal)
    doors = [(cell, side) for side in SIDES for cell in mesh.door_cells(side).tolist()]
    if len(dict(doors)) < 2:
        raise no_room()
    places = [[door for door in doors if door[1] == one] or doors for one in asked]
    ends = [places[0][0], places[1][0]]
    for end in (1, 0, 1):
        other, other_side = ends[1 - end]
        cells, sides = map(np.array, zip(*places[end], strict=True))
        # Steps alone would favour the diagonals.
        merit = AS_THE_CROW_FLIES * np.abs(mesh.centres[cells] - mesh.centres[other])
        merit += ways.search(other)[0][cells] + (sides == OPPOSITE[other_side])
        ends[end] = places[end][np.argmax(merit * (cells != other))]
    if ends[0][0] == ends[1][0]:
        raise no_room()
    if asked == (None, None):
        ends.sort(key=lambda at: (mesh.centres[at[0]] * (1 - 1j)).real)
    return [int(cell) for cell, _ in ends], [side for _, side in ends]


def shape_tour(
    ways: PathFinder, draft: Ints, ends: list[int], level: str, stiffness: float
) -> Ints:
    """It keeps to the draft's passages where it can, and the more so for `stiffness`."""
    depth = 1 + ways.search(ways.mesh.rim[1])[0]
    depth[np.isinf(depth)] = 0
    on_rim = (depth[ways.one] < 1.5) | (depth[ways.other] < 1.5)
    breach = THROUGH_WALL[level] * stiffness
    tolls = 1.0 + breach * (~np.isin(ways.edges, draft) + ALONG_RIM * on_rim)
    deep = depth >= max(LEAST_DEPTH, LEAST_DEPTH_SHARE * depth.max())
    stops = far_stops(ways, deep, ends, MOST_STOPS[level], LEAST_DETOUR)
    return tour(ways, tolls, ends, stops, breach * ALONG_RIM)


def tour(
    ways: PathFinder, tolls: Floats, ends: list[int], stops: list[tuple[int, Mask]], shyness: float
) -> Ints:
    """The cheapest way by each stop in turn that never meets itself. A stop may be left out."""
    (start, goal), inside = ends, ways.mesh.inside
    path, used = [start], np.zeros(inside.size, bool)
    for at, (stop, _) in enumerate(stops):
        ahead = np.any(
            [mask_of(np.array(goal), used.shape), *(near for _, near in stops[at + 1 :])], axis=0
        )
        # Hugging its own track would wall the way in, and passing a later stop would spoil that.
        shunned = ahead | ways.mesh.widened(used.reshape(inside.shape)).ravel()
        leg = ways.cheapest_path(
            path[-1], stop, tolls + shyness * (shunned[ways.one] | shunned[ways.other]), used
        )
        then_used = used.copy()
        then_used[leg[:-1]] = True
        if leg and goal not in leg and ways.cheapest_path(stop, goal, None, then_used):
            path, used = path + leg[1:], then_used
    return np.array(path + ways.cheapest_path(path[-1], goal, tolls, used)[1:])


def far_stops(
    ways: PathFinder, among: Mask, ends: list[int], most: int, apart: float
) -> list[tuple[int, Mask]]:
    """By farthest point sampling, in order from start to goal; each with the cells near it."""
    from_start, from_goal = (ways.search(end)[0] for end in ends)
    span, nearest = from_start[ends[1]], np.minimum(from_start, from_goal)
    stops = []
    for _ in range(most):
        stop = int(np.where(among, nearest, 0).argmax())
        if not among[stop] or nearest[stop] < apart * span:
            break
        far = ways.search(stop)[0]
        stops.append((stop, far <= 1 + STOP_RADIUS * span))
        nearest = np.minimum(nearest, far)
    return sorted(stops, key=lambda each: from_start[each[0]] - from_goal[each[0]])

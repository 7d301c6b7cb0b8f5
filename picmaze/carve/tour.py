"""A first route: from the start to the goal, by way of a few far places, which are called stops.

The terrain's `appeal` says, from -1 to 1, how much the route should want to visit each cell.
"""

from typing import NamedTuple

import numpy as np

from picmaze.carve.terrain import FORBIDDING, Terrain
from picmaze.model.arrays import Floats, Ints, Mask, mask_of
from picmaze.model.doors import EndCells
from picmaze.model.lattice import ARM_COUNT
from picmaze.model.search import PathFinder

#: Two stops are at least this far apart, as a share of the way between the doors.
STOPS_APART = 0.12
#: The route keeps this far from a stop until its turn, as a share of the same.
STOP_RADIUS = 0.05
#: A *haste* is a cost that every step has. Each is tried in turn, for an ever more direct route.
HASTES = (0.02, 0.3, 2, 20)
#: The first route should have less than this share of the steps, which leaves room for detours.
FIRST_SHARE = 0.7
#: A step beside the route's own track, or near a later stop, costs this many hastes more.
SHYNESS = 2


class Stop(NamedTuple):
    cell: int
    #: The cells round it.
    near: Mask
    #: Steps from it to the edge of what appeals. The shallowest stop is given up first.
    depth: float


def first_route(terrain: Terrain, costs: Floats, ends: EndCells, steps: float) -> Ints:
    """The most roundabout tour that is not too long for a solution of so many steps."""
    finder = terrain.finder
    stops = _far_stops(terrain, ends)
    appeal_of_edges = terrain.appeal[[finder.one, finder.other]].mean(axis=0)
    dislike = (1 - appeal_of_edges) / 2  # from 0 to 1
    while True:
        for haste in HASTES:
            # However great the haste, a forbidding edge must stay so.
            weights = np.where(costs > FORBIDDING, FORBIDDING * haste + 1, 1)
            tolls = haste * (1 + dislike) + weights * costs
            path = _tour(finder, tolls, ends, stops, SHYNESS * haste)
            if len(path) < FIRST_SHARE * steps:
                break
        if len(path) <= steps or not stops:  # if not, it is too long even in the greatest haste
            return path
        shallowest = min(stops, key=lambda stop: stop.depth)
        stops = [stop for stop in stops if stop is not shallowest]


def _far_stops(terrain: Terrain, ends: EndCells) -> list[Stop]:
    """Pick stops by farthest point sampling, and return them in order from start to goal."""
    finder = terrain.finder
    mesh = terrain.mesh
    appealing = (terrain.appeal > 0) & mesh.inside.ravel()
    if terrain.stops <= 0 or not appealing.any():
        return []
    depth, _ = finder.search(np.append(np.flatnonzero(~appealing), mesh.rim.cells))
    # A stop needs a way in, a way out, and one to spare.
    suitable = appealing & (ARM_COUNT[mesh.arms_within(mesh.inside)].ravel() > 2)

    from_start, _ = finder.search(ends.start)
    from_goal, _ = finder.search(ends.goal)
    span = from_start[ends.goal]
    to_nearest = np.minimum(from_start, from_goal)
    stops = []
    for _ in range(terrain.stops):
        cell = int(np.where(suitable, to_nearest, 0).argmax())
        if not suitable[cell] or to_nearest[cell] < STOPS_APART * span:
            break
        from_stop, _ = finder.search(cell)
        stops.append(Stop(cell, from_stop <= 1 + STOP_RADIUS * span, depth[cell]))
        to_nearest = np.minimum(to_nearest, from_stop)
    return sorted(stops, key=lambda stop: from_start[stop.cell] - from_goal[stop.cell])


def _tour(
    finder: PathFinder, tolls: Floats, ends: EndCells, stops: list[Stop], shyness: float
) -> Ints:
    """The cheapest way by each stop in turn that never meets itself.

    A stop is left out if going there would cut the route off from the goal.
    """
    mesh = finder.mesh
    path = [ends.start]
    used = np.zeros(mesh.inside.size, bool)
    for at, stop in enumerate(stops):
        # Hugging its own track would wall the route in, and passing a later stop would spoil that.
        shunned = mesh.widened(used.reshape(mesh.inside.shape)).flatten()
        shunned[ends.goal] = True
        for later in stops[at + 1 :]:
            shunned |= later.near
        shy_tolls = tolls + shyness * (shunned[finder.one] | shunned[finder.other])
        leg = finder.cheapest_path(path[-1], stop.cell, shy_tolls, used)
        then_used = used | mask_of(np.array(leg[:-1], int), used.shape)
        if not leg or ends.goal in leg:
            continue
        if finder.cheapest_path(stop.cell, ends.goal, shut=then_used):
            path += leg[1:]
            used = then_used
    return np.array(path + finder.cheapest_path(path[-1], ends.goal, tolls, used)[1:])

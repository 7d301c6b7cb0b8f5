"""Fill round a route for a small child, with a few false branches that end soon.

Every cell must be joined to the maze, so a few branches would each be long. Here the spare cells
hang from the goal instead, where a solver has already finished.
"""

from math import ceil

import numpy as np

from picmaze.carve.forest import Forest
from picmaze.carve.forks import openings
from picmaze.model.arrays import Ints, Mask, mask_of
from picmaze.model.maze import Route
from picmaze.model.mesh import Mesh
from picmaze.model.search import parts_of
from picmaze.options.maze import Level

TRIES = 10  # places, for each branch that is wanted
POCKET = 9  # cells that one branch serves, where the route cuts them off from the goal


def lay_dead_ends(
    forest: Forest, route: Route, free: Mask, level: Level, rng: np.random.Generator
) -> Mask:
    """Open the false branches, and the ways on from the goal. Returns the cells left to fill."""
    mesh, (on_route, beside) = route.mesh, openings(route, free)
    walls, goal = mesh.edges_between(on_route, beside), route.cells[-1]
    forest.open(walls[on_route == goal])
    past_goal = mask_of(beside[on_route == goal], free.shape)
    beyond, midway = _joined(mesh, free, past_goal), ~np.isin(on_route, route.cells[[0, -1]])
    pockets, wanted = parts_of(mesh, free & ~beyond), level.least_forks
    for number in range(1, pockets.max() + 1):
        doors = walls[midway & (pockets.ravel()[beside] == number)]
        cells = int(np.count_nonzero(pockets == number))
        count = min(len(doors), ceil(cells / POCKET))
        forest.open(doors[((np.arange(count) + 0.5) * len(doors) / max(1, count)).astype(int)])
        wanted -= count * (cells > 1)
    _spread(forest, pockets > 0, rng)
    places = np.flatnonzero(midway & beyond.ravel()[beside])
    for stretch in np.array_split(places, wanted) if wanted > 0 else ():
        for at in rng.permutation(stretch)[:TRIES]:
            branch = _wandering(mesh, int(beside[at]), beyond & ~past_goal, level.fork_depth, rng)
            rest = beyond & ~mask_of(branch, free.shape)
            if len(branch) > 1 and np.array_equal(_joined(mesh, rest, past_goal), rest):
                forest.open(mesh.edges_between(np.append(on_route[at], branch[:-1]), branch))
                beyond = rest
                break
    return beyond


def _spread(forest: Forest, cells: Mask, rng: np.random.Generator) -> None:
    """Join each of these cells, breadth first, to the nearest that is open already."""
    reached, before = cells & (forest.arms() > 0), 0
    while np.count_nonzero(reached) > before:
        before, further = int(np.count_nonzero(reached)), cells & forest.mesh.widened(reached)
        outward = forest.mesh.arms_within(further) & ~forest.mesh.arms_within(further & ~reached)
        forest.open(rng.permutation(forest.mesh.edges_crossed(outward)))
        reached = further


def _joined(mesh: Mesh, cells: Mask, seeds: Mask) -> Mask:
    parts = parts_of(mesh, cells)
    return cells & np.isin(parts, parts[seeds])


def _wandering(mesh: Mesh, first: int, room: Mask, length: int, rng: np.random.Generator) -> Ints:
    branch = [first]
    while len(branch) < length:
        onward = mesh.neighbors_of(np.array(branch[-1:]))[0].tolist()
        if not (choices := [cell for cell in onward if room.flat[cell] and cell not in branch]):
            break
        branch.append(choices[rng.integers(len(choices))])
    return np.array(branch)

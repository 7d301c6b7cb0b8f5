"""Fill round a route for a small child, with a few false branches that end soon.

Every cell must be joined to the maze, so a few branches would each be long. Here the spare cells
hang from the goal instead, where a solver has already finished.
"""

from math import ceil

import numpy as np

from picmaze.carve.forest import Forest
from picmaze.carve.forks import openings
from picmaze.model.lattice import (
    Ints,
    Mask,
    Shape,
    mask_of,
    steps,
    walls_between,
    walls_crossed,
    ways_within,
    widened,
)
from picmaze.model.maze import Route
from picmaze.options.maze import Level

Spot = tuple[int, int]

TRIES = 10  # places, for each branch that is wanted
POCKET = 9  # cells that one branch serves, where the route cuts them off from the goal


def lay_dead_ends(
    forest: Forest, route: Route, free: Mask, level: Level, rng: np.random.Generator
) -> Mask:
    """Open the false branches, and the ways on from the goal. Returns the cells left to fill."""
    on_route, beside = openings(route, free)
    walls, goal = walls_between(on_route, beside), route.cells[-1]
    forest.open(walls[on_route == goal])
    past_goal = mask_of(beside[on_route == goal], route.inside.shape)
    beyond, midway = _joined(free, past_goal), ~np.isin(on_route, route.cells[[0, -1]])
    pockets, wanted = _parts(free & ~beyond), level.least_forks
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
            branch = _wandering(int(beside[at]), beyond & ~past_goal, level.fork_depth, rng)
            rest = beyond & ~mask_of(branch, route.inside.shape)
            if len(branch) > 1 and np.array_equal(_joined(rest, past_goal), rest):
                forest.open(walls_between(np.append(on_route[at], branch[:-1]), branch))
                beyond = rest
                break
    return beyond


def _spread(forest: Forest, cells: Mask, rng: np.random.Generator) -> None:
    """Join each of these cells, breadth first, to the nearest that is open already."""
    reached, before = cells & (forest.arms() > 0), 0
    while np.count_nonzero(reached) > before:
        before, further = int(np.count_nonzero(reached)), cells & widened(reached)
        outward = ways_within(further) & ~ways_within(further & ~reached)
        forest.open(rng.permutation(walls_crossed(outward)))
        reached = further


def inset(shape: Shape, ends: list[Spot], sides: list[str]) -> tuple[list[Spot], Mask]:
    """A plain maze's doors, moved out of the corners, and the cells that its route may take.

    That leaves a way along the outer wall, on both sides of the route, from the goal.
    """
    cells = np.pad(np.ones((shape[0] - 2, shape[1] - 2), bool), 1)
    moved = []
    for (row, column), side in zip(ends, sides, strict=True):
        if side in ("top", "bottom"):
            moved.append((row, min(max(column, 1), shape[1] - 2)))
        else:
            moved.append((min(max(row, 1), shape[0] - 2), column))
        cells[moved[-1]] = True
    return moved, cells


def _parts(cells: Mask) -> Ints:
    """Numbered from 1. Cells that only meet at a corner are apart."""
    from scipy import ndimage  # slow to import, and other plain mazes do without it

    labels: Ints = ndimage.label(cells)[0]
    return labels


def _joined(cells: Mask, seeds: Mask) -> Mask:
    parts = _parts(cells)
    return cells & np.isin(parts, parts[seeds])


def _wandering(first: int, room: Mask, length: int, rng: np.random.Generator) -> Ints:
    ways, step = ways_within(room).ravel(), steps(room.shape[1]).tolist()
    branch = [first]
    while len(branch) < length:
        onward = (branch[-1] + step[turn] for turn in range(4) if ways[branch[-1]] >> turn & 1)
        if not (choices := [cell for cell in onward if cell not in branch]):
            break
        branch.append(choices[rng.integers(len(choices))])
    return np.array(branch)

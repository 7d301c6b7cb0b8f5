"""Decoys: passages that look like parts of the solution, laid where the solution is not.

A solution (the *route*) that draws a picture has long straight corridors and staircases, which a
random maze lacks, so they would give the picture away. The cure is to put the same features all
over the maze, before the rest of it is carved:

- *corridors*, as long as the route's longest;
- *echoes*, which are turned and mirrored copies of stretches of the route;
- *junctions*, to match those where false branches leave the route.

Corridors and echoes are laid across the passages near them, and never alongside (`slants.py`).

All this is on squares, with cells and walls numbered as in `model/lattice.py`. The *shape* of a
decoy is an array of two rows: the row and the column of each of its cells, in order.
"""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

import numpy as np

from picmaze.carve.camouflage.slants import REACH, Slants, slants_along
from picmaze.model.arrays import Ints, Mask, Shape
from picmaze.model.curves import Points
from picmaze.model.lattice import (
    ARM_COUNT,
    EAST,
    SOUTH,
    arms_through,
    arms_within,
    steps,
    straight_runs,
    walls_along,
    walls_between,
    widened,
)
from picmaze.model.maze import Route

#: Corridors take their lengths from this many of the route's longest, which catch the eye.
LONGEST_MATCHED = 5
#: There are this many corridors if they fit, so that the route's own are well outnumbered.
USUAL_CORRIDORS = 22
#: A large maze has more: one for every this many free cells.
CELLS_PER_CORRIDOR = 400
#: Corridors take no more than one in this many of the free cells, or they would crowd a small maze.
CORRIDOR_SPARSITY = 7

#: An echo's length is the maze's longer side over this, so that it grows with the picture.
ECHOES_ACROSS = 6
#: Cells. A shorter echo would show no staircase.
SHORTEST_ECHO = 8
#: Cells. A longer one would seldom find a free place.
LONGEST_ECHO = 40
#: The share of the free cells that echoes take. The rest are left for the fill's own texture.
ECHO_SHARE = 0.25
#: This bounds the time that a very large maze spends on echoes.
MOST_ECHOES = 2000
#: Each echo is the most diagonal of this many random stretches of the route.
STRETCHES_PER_ECHO = 3

#: Random places that are tried for each decoy, before it is given up.
TRIES = 300
#: A decoy is also given up if its best place has this much `Slants.agreement`.
MOST_AGREEMENT = 0.15
#: What to multiply a shape's rows and columns by, to mirror it in each way.
MIRRORS = np.array([[1, 1], [1, -1], [-1, 1], [-1, -1]]).reshape(4, 2, 1)


class _Tries(NamedTuple):
    """Random places for one decoy. A *pose* is its shape, turned or mirrored in one of 8 ways.

    Cells are numbered on the grid with a margin of `REACH` round it, as `Slants` needs.
    """

    #: (8, cells): for each pose, the steps to its cells from the top left corner of its bounds.
    offsets: Ints
    #: (8, cells): its slant at each of those cells.
    slants: Points
    #: For each try, the index of its pose, and the cell at its corner.
    poses: Ints
    corners: Ints


def lay_decoys(route: Route, free: Mask, share: float, rng: np.random.Generator) -> Ints:
    """Return the walls to open for corridors and echoes, and take their cells out of `free`.

    `share` scales how many there are, from 0 for none to 1 for the usual number.
    """
    room = int(share * free.sum())
    shapes = _corridors(route, room, rng) + _echoes(route, room, rng)
    padded_free = np.pad(free, REACH)
    route_places = np.array(np.divmod(route.cells, free.shape[1]))
    slants = Slants(padded_free.shape, route_places + REACH)
    own_numbers = np.pad(np.arange(free.size).reshape(free.shape), REACH)

    walls: list[Ints] = [np.empty(0, int)]
    for _, of_one_length in groupby(shapes, key=np.shape):
        for tries in _random_tries(np.array(list(of_one_length)), free.shape, rng):
            cells = _laid_at_best_place(tries, padded_free.ravel(), slants)
            if cells is not None:
                walls.append(walls_along(own_numbers.take(cells)))
    free[:] = padded_free[REACH:-REACH, REACH:-REACH]
    return np.concatenate(walls)


def lay_junctions(route: Route, free: Mask, share: float, rng: np.random.Generator) -> Ints:
    """Return the walls to open for three-way junctions, at this share of the free cells.

    None is within two steps of the route, where there are junctions enough.
    """
    far_from_route = free & ~widened(widened(route.mask))
    ways = arms_within(far_from_route)
    is_chosen = rng.random(route.mesh.shape) < share
    centres = np.flatnonzero(is_chosen & (ARM_COUNT[ways] >= 3))[:, None]

    # Each centre opens three of the four directions, at random, if they lead to a cell that it may.
    all_directions = np.tile(np.arange(4), (len(centres), 1))
    directions = rng.permuted(all_directions, axis=1)[:, :3]
    neighbors = centres + steps(route.mesh.shape[1])[directions]
    is_allowed: Mask = ((ways.ravel()[centres] >> directions) & 1) > 0
    return walls_between(centres, neighbors)[is_allowed]


def _corridors(route: Route, room: int, rng: np.random.Generator) -> list[Ints]:
    """Return the shapes of the corridors for `room` free cells, the longest first."""
    arms = arms_through(walls_along(route.cells), route.mesh.shape)
    _, _, lengths_across = straight_runs((arms & EAST) > 0)
    _, _, lengths_down = straight_runs(((arms & SOUTH) > 0).T)
    longest = np.sort(np.concatenate([lengths_across, lengths_down]))[-LONGEST_MATCHED:]

    wanted = max(USUAL_CORRIDORS, room // CELLS_PER_CORRIDOR)
    count = min(wanted, room // int(CORRIDOR_SPARSITY * longest.mean()))
    # Half are a step longer, so that the longest corridor of all is seldom the route's.
    lengths = rng.choice(longest, count) + rng.integers(2, size=count)
    longest_first = np.sort(lengths)[::-1]
    return [_straight_line(length + 1) for length in longest_first]


def _straight_line(cells: int) -> Ints:
    return np.array([np.zeros(cells, int), np.arange(cells)])


def _echoes(route: Route, room: int, rng: np.random.Generator) -> list[Ints]:
    """Return the shapes of the echoes for `room` free cells: staircases and long curves."""
    length = int(np.clip(max(route.mesh.shape) // ECHOES_ACROSS, SHORTEST_ECHO, LONGEST_ECHO))
    length = min(length, len(route.cells))
    count = min(int(ECHO_SHARE * room / length), MOST_ECHOES)

    path = np.array(np.divmod(route.cells, route.mesh.shape[1]))
    firsts = rng.integers(len(route.cells) - length + 1, size=(count, STRETCHES_PER_ECHO))
    lasts = firsts + length - 1
    # The box between a stretch's ends is largest if it is diagonal, and does not wind back.
    heights, widths = np.abs(path[:, lasts] - path[:, firsts])
    best = (heights * widths).argmax(axis=1)
    return [path[:, first : first + length] for first in firsts[range(count), best]]


def _random_tries(shapes: Ints, grid: Shape, rng: np.random.Generator) -> Iterator[_Tries]:
    """Yield the places to try for each shape. It is far quicker to work out all of them at once."""
    turned = shapes[:, ::-1]
    poses = np.stack([each * mirror for each in (shapes, turned) for mirror in MIRRORS], axis=1)
    poses -= poses.min(axis=-1, keepdims=True)  # (shapes, poses, 2, cells)
    # For each pose, the numbers of rows and of columns that its top left corner can be in.
    play = np.array(grid) - poses.max(axis=-1)
    tried = rng.integers(poses.shape[1], size=(len(shapes), TRIES))
    play_of_tried = play[np.arange(len(shapes))[:, None], tried]
    corners = REACH + (rng.random(play_of_tried.shape) * play_of_tried.clip(min=0)).astype(int)

    to_number = np.array([grid[1] + 2 * REACH, 1])
    return map(_Tries, to_number @ poses, slants_along(poses), tried, corners @ to_number)


def _laid_at_best_place(tries: _Tries, free: Mask, slants: Slants) -> Ints | None:
    """Take the free place that lies most across the other passages, and return its cells."""
    places = tries.corners[:, None] + tries.offsets.take(tries.poses, axis=0)
    # A pose that is too large for the grid runs into the margin, which is never free.
    is_free = free.take(places, mode="clip").all(axis=1)
    places = places[is_free]
    if not len(places):
        return None
    own_slants = tries.slants[tries.poses[is_free]]
    agreements = slants.agreement(places, own_slants)
    best = agreements.argmin()
    if agreements[best] >= MOST_AGREEMENT:
        return None
    slants.add(places[best], own_slants[best])
    free[places[best]] = False
    return np.asarray(places[best])

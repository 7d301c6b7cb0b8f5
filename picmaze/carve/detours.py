"""Lengthen a route by detours, until it has the steps that are wanted.

Grow a random spanning tree out from the route. Any edge that joins two of its branches offers a
detour: out along one branch, across that edge, and back along the other.

              o - o : o - o               : the edge across
              |           |
    start ==== first . . . last ==== goal       . the stretch that is given up

The best detours go where the route has not yet been, so it comes to tour the whole maze.
"""

from typing import NamedTuple

import numpy as np

from picmaze.carve.terrain import FORBIDDING, Terrain
from picmaze.model.arrays import Floats, Ints, mask_of
from picmaze.model.search import path_back

#: Each round grows one tree. It stops after this many,
MOST_ROUNDS = 24
#: or after this many in a row have found no detour.
MOST_IDLE_ROUNDS = 2
#: A route with this share of the wanted steps is long enough.
ENOUGH = 0.95
#: No detour may take it past this share.
TOO_MANY = 1.15
#: A round adds up to this share of the steps, or half of those that are missing if that is more.
#: A little at a time lets each detour go where the others have not.
SHARE_PER_ROUND = 0.25
#: The route has visited the cells that lie within this many steps of it.
REACH = 3
#: Only the detours with at least this share of the best one's merit are taken.
WORTH_TAKING = 0.5


class Offers(NamedTuple):
    """A detour for each of some edges."""

    #: The two cells that the edge joins.
    one: Ints
    other: Ints
    #: The indices along the route at which it leaves, and comes back.
    first: Ints
    last: Ints
    #: The steps by which the route would grow.
    added: Ints
    #: The worth of the cells that it gains, less that of those given up, for its length.
    merit: Floats


def lengthened(terrain: Terrain, luck: Floats, path: Ints, steps: float) -> Ints:
    """Return the path, with about so many steps if there is room for them.

    `luck` is a random cost for each edge, from `Terrain.luck`.
    """
    idle_rounds = 0
    for done in range(MOST_ROUNDS):
        if len(path) >= ENOUGH * steps or idle_rounds == MOST_IDLE_ROUNDS:
            break
        missing = steps - len(path)
        spare = min(TOO_MANY * steps - len(path), max(SHARE_PER_ROUND * steps, missing / 2))
        # Shifting the luck to other edges gives another tree.
        longer = _with_detours(terrain, terrain.costs + np.roll(luck, done), path, spare)
        idle_rounds = idle_rounds + 1 if len(longer) == len(path) else 0
        path = longer
    return path


def _with_detours(terrain: Terrain, costs: Floats, path: Ints, spare: float) -> Ints:
    """Take the best detours that do not overlap, for up to `spare` more steps in all."""
    offers, before = _offers(terrain, costs, path, spare)
    best = offers.merit.max(initial=0)
    # If no detour has any merit, all are offered, since the route still needs its steps.
    good = np.flatnonzero((offers.merit > WORTH_TAKING * best) | (best <= 0))
    # What stands for each cell of the route: itself, a whole detour, or nothing.
    pieces = [[cell] for cell in path.tolist()]
    taken = np.zeros(len(path), bool)
    for at in good[np.argsort(-offers.merit[good])].tolist():
        first = offers.first[at]
        last = offers.last[at]
        if offers.added[at] > spare or taken[first : last + 1].any():
            continue
        detour = path_back(before, offers.one[at])[::-1] + path_back(before, offers.other[at])
        pieces[first : last + 1] = [[]] * (last + 1 - first)
        pieces[first] = detour if detour[0] == path[first] else detour[::-1]
        taken[first : last + 1] = True
        spare -= offers.added[at]
    return np.array([cell for piece in pieces for cell in piece])


def _offers(terrain: Terrain, costs: Floats, path: Ints, spare: float) -> tuple[Offers, Ints]:
    """The detours that one tree offers; and for each cell, the next one back towards the route."""
    finder = terrain.finder
    one, other = finder.one, finder.other
    # The route's own edges cost nothing, so the tree holds all of it.
    is_step = np.isin(finder.edges, terrain.mesh.edges_along(path))
    in_tree = terrain.cheapest_tree(np.where(is_step, 0, costs))
    depth, before = finder.search(path, np.where(in_tree, 1, np.inf))
    worth, root = _summed_back(_worth_of_cells(terrain, path), before)

    place = np.zeros(len(root), int)  # for each cell of the route, its index along it
    place[path] = np.arange(len(path))
    first, last = np.sort(place[root[[one, other]]], axis=0)
    added = depth[one] + depth[other] + 1 - (last - first)
    appeal_so_far = np.cumsum(terrain.appeal[path])
    given_up = appeal_so_far[last] - appeal_so_far[first]
    # The cells gained count in full. Those given up, and the edge that is opened, count for half.
    gain = worth[one] + worth[other] - (given_up + terrain.costs) / 2

    is_detour = ~in_tree & (first < last) & (added >= terrain.shortest_detour)
    avoids_forbidden = gain > -FORBIDDING / 2
    kept = np.flatnonzero(is_detour & (added <= spare) & avoids_forbidden)
    # Gain alone would favour the longest detours, and gain for each step the shortest. The root is
    # between the two.
    merit = gain[kept] / np.sqrt(added[kept])
    return Offers(one[kept], other[kept], first[kept], last[kept], added[kept], merit), before


def _worth_of_cells(terrain: Terrain, path: Ints) -> Floats:
    """What a visit to each cell is worth: its appeal, and less if the route passes near already."""
    appeal = terrain.appeal
    steps_away, _ = terrain.finder.search(path)
    novelty = (steps_away.clip(max=REACH + 1) / (REACH + 1)) ** 2
    worth = np.where(appeal > 0, appeal * novelty, appeal)
    worth[appeal <= -1] = -FORBIDDING  # the lowest appeal means "keep out"
    worth[mask_of(path, appeal.shape)] = 0
    return worth


def _summed_back(worth: Floats, before: Ints) -> tuple[Floats, Ints]:
    """For each cell: the sum of the worth along its branch, and the route cell it hangs from.

    This is pointer doubling: each round halves the number of hops that are left.
    """
    root = np.where(before < 0, np.arange(len(before)), before)
    while (root != root[root]).any():
        worth = worth + worth[root]
        root = root[root]
    return worth, root

"""Carve a maze whose solution has a chosen length, and a chosen number of choices.

The route starts short, and is led astray by detours through a random spanning tree. The rest of the
maze is then hung from it at as many places as there are to be choices.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from picmaze.carve.algorithms import ALGORITHMS
from picmaze.carve.forest import Forest
from picmaze.carve.tour import far_stops, tour
from picmaze.model.arrays import Floats, Ints, Mask, mask_of
from picmaze.model.lattice import ARM_COUNT
from picmaze.model.maze import Route
from picmaze.model.mesh import Mesh
from picmaze.model.search import PathFinder, path_back
from picmaze.model.solve import Tree, solve
from picmaze.options.ages import Effort

DRAFTS, ROUNDS, FORK_ROUNDS = 12, 24, 6
NEAR_ENOUGH, HOPELESS = 0.15, 0.8  # faults: what each draft adds to that put up with; and too much
CELLS_DRAFTED = 12_000  # over all drafts
#: What a step costs the first route, in turn until that has less than a share of the steps.
HASTES, FIRST_SHARE = (0.02, 0.3, 2, 20), 0.7
APART, SHYNESS = 0.12, 2  # of the stops, as a share of the way between the doors; and see `tour`
LEEWAY = 1.15  # times the fewest steps that will do: what is aimed at where cells are scarce
MOST_ON_ROUTE = 0.42  # of the cells: the rest are needed for false branches
REACH = 3  # cells: the route has visited what lies this near
LUCK = 0.3  # the most that chance adds to an edge's cost
LAST_RESORT, FORBIDDING = 3, 50  # costs: for a false branch; and for the route too
SPLIT = 1e-3  # scipy takes an edge that costs 0 for no edge


@dataclass(frozen=True, eq=False)
class Terrain:
    ways: PathFinder
    #: For each of those edges. About 1 is a step across the grain; far more is a last resort.
    costs: Floats
    #: For each cell, how much the route should want to go there, from -1 to 1.
    appeal: Floats
    #: The most places there that it must visit.
    stops: int = 0


class Draft(NamedTuple):
    passages: Ints
    tree: Tree
    #: How far its steps and choices are from what was wanted; 0 if they are within it.
    fault: float


def graded(
    terrain: Terrain, ends: list[int], effort: Effort, algorithm: str, rng: np.random.Generator
) -> Draft:
    """Later drafts visit fewer stops, as a plainer way may be easier to grade."""
    drafts: list[Draft] = []
    for attempt in range(np.clip(CELLS_DRAFTED // len(terrain.appeal), 1, DRAFTS)):
        costs = chancy(terrain, algorithm, rng)
        path = _route(replace(terrain, stops=terrain.stops - attempt // 2), costs, ends, effort)
        drafts.append(draft := branched(terrain.ways, costs, path, effort, rng))
        limits, choices = effort.limits or effort, draft.tree.choices(effort.deep)
        if draft.fault <= NEAR_ENOUGH * attempt and not limits.missed_by(len(path), choices):
            return draft
        if attempt >= DRAFTS // 4 and min(each.fault for each in drafts) > HOPELESS:
            break
    return min(drafts, key=lambda each: each.fault)


def regraded(
    route: Route,
    effort: Effort,
    algorithm: str,
    rng: np.random.Generator,
    bands: Ints | None = None,
) -> Ints:
    """The passages of a maze round a route that is fixed."""
    terrain = level_ground(route.mesh, bands)
    drafts = (
        branched(terrain.ways, chancy(terrain, algorithm, rng), route.cells, effort, rng)
        for _ in range(2)
    )
    return min(drafts, key=lambda draft: draft.fault).passages


def level_ground(mesh: Mesh, bands: Ints | None = None) -> Terrain:
    """All of it appeals alike. Passages follow any `bands`, which number each cell's corridor."""
    ways = PathFinder(mesh)
    across = (
        np.zeros(len(ways.edges))
        if bands is None
        else bands.flat[ways.one] != bands.flat[ways.other]
    )
    return Terrain(
        ways, (across + LUCK) * ~np.isin(ways.edges, mesh.favoured), np.ones(mesh.inside.size)
    )


def chancy(terrain: Terrain, algorithm: str, rng: np.random.Generator) -> Floats:
    """The costs, with the edges of one of the algorithm's own mazes a little cheaper."""
    ways, forest = terrain.ways, Forest(terrain.ways.mesh)
    forest.open(ways.mesh.favoured)
    ALGORITHMS[algorithm](forest, ways.mesh.arms_within(ways.mesh.inside), rng)
    luck = rng.random(len(ways.edges)) + ~np.isin(ways.edges, forest.passages)
    return SPLIT + terrain.costs + LUCK / 2 * luck


def _spanning(ways: PathFinder, costs: Floats, usable: Mask) -> Mask:
    """Which edges a minimum spanning forest has."""
    from scipy import sparse  # slow to import

    order, size = np.flatnonzero(usable), ways.mesh.inside.size
    order = order[np.argsort(costs[order])]
    # By rank, so that each edge can be told from its weight.
    graph = sparse.csr_array(
        (1 + np.arange(len(order)), (ways.one[order], ways.other[order])), (size, size)
    )
    ranks = sparse.csgraph.minimum_spanning_tree(graph).data.astype(int)
    return mask_of(order[ranks - 1], costs.shape)


def _stops(terrain: Terrain, ends: list[int]) -> tuple[list[tuple[int, Mask]], Floats]:
    """Places far apart and well within what appeals; and how far within it each cell is."""
    appealing = (terrain.appeal > 0) & terrain.ways.mesh.inside.ravel()
    if terrain.stops <= 0 or not appealing.any():
        return [], terrain.appeal
    edge = np.append(np.flatnonzero(~appealing), terrain.ways.mesh.rim[1])
    within = np.nan_to_num(terrain.ways.search(edge)[0], posinf=0) + appealing
    has_way_on = ARM_COUNT[terrain.ways.mesh.arms_within(terrain.ways.mesh.inside)].ravel() > 2
    return far_stops(terrain.ways, appealing & has_way_on, ends, terrain.stops, APART), within


def _route(terrain: Terrain, costs: Floats, ends: list[int], effort: Effort) -> Ints:
    ways, most = terrain.ways, MOST_ON_ROUTE * terrain.ways.mesh.inside.sum()
    least = min(effort.steps[0], (effort.limits or effort).steps[0] * LEEWAY)
    wanted = min(sum(effort.steps) / 2, max(least, most))
    shunned = (1 - terrain.appeal[[ways.one, ways.other]].mean(0)) / 2
    stops, heart = _stops(terrain, ends)
    while True:
        for haste in HASTES:
            tolls = haste * (1 + shunned) + costs * np.where(
                costs > FORBIDDING, FORBIDDING * haste + 1, 1
            )
            path = tour(ways, tolls, ends, stops, SHYNESS * haste)
            if len(path) < FIRST_SHARE * wanted:
                break
        if len(path) <= wanted or not stops:
            break
        stops.remove(min(stops, key=lambda stop: heart[stop[0]]))
    lengths: list[int] = []
    for done in range(ROUNDS):
        if len(path) >= 0.95 * wanted or lengths[-2:] == [len(path)] * 2:
            break
        lengths.append(len(path))
        # A little at a time, so that each detour goes where the others have not.
        spare = min(effort.steps[1] - len(path), max(wanted / 4, (wanted - len(path)) / 2))
        path = _with_detours(
            terrain, np.roll(costs - terrain.costs, done) + terrain.costs, path, spare
        )
    return path


def _with_detours(terrain: Terrain, costs: Floats, path: Ints, spare: float) -> Ints:
    """An edge between two branches of a tree offers a detour: out by one, and back by the other."""
    ways, on_path = terrain.ways, mask_of(path, terrain.appeal.shape)
    one, other = ways.one, ways.other
    steps = np.isin(ways.edges, ways.mesh.edges_along(path))
    in_tree = _spanning(ways, np.where(steps, 0, costs), np.ones_like(steps))
    depth, before = ways.search(path, np.where(in_tree, 1, np.inf))
    remote = ways.search(path)[0].clip(max=REACH + 1) / (REACH + 1)
    worth = np.where(on_path, 0, terrain.appeal * np.where(terrain.appeal > 0, remote**2, 1))
    worth[(terrain.appeal <= -1) & ~on_path] = -FORBIDDING
    root = np.where(before < 0, np.arange(len(before)), before)
    while (root != root[root]).any():  # pointer doubling sums the worth of each branch
        worth, root = worth + worth[root], root[root]
    place = np.zeros(len(root), int)
    place[path] = np.arange(len(path))
    first, last = np.sort(place[root[[one, other]]], axis=0)
    added = depth[one] + depth[other] + 1 - (last - first)
    given_up = np.cumsum(terrain.appeal[path]) / 2
    gain = worth[one] + worth[other] - (given_up[last] - given_up[first]) - terrain.costs / 2
    offers = np.flatnonzero(
        ~in_tree & (first < last) & (added > 0) & (added <= spare) & (gain > -FORBIDDING / 2)
    )
    pieces, taken = [[cell] for cell in path.tolist()], np.zeros(len(path), bool)
    merit = gain[offers] / np.sqrt(added[offers])
    best = np.flatnonzero((merit > merit.max(initial=0) / 2) | (merit.max(initial=0) <= 0))
    for edge in offers[best[np.argsort(-merit[best])]].tolist():
        stretch = slice(first[edge], last[edge] + 1)
        if added[edge] <= spare and not taken[stretch].any():
            out, back = sorted(
                (path_back(before, at[edge]) for at in (one, other)), key=lambda way: place[way[-1]]
            )
            pieces[stretch] = [out[::-1] + back] + [[]] * (last[edge] - first[edge])
            taken[stretch], spare = True, spare - added[edge]
    return np.array([cell for piece in pieces for cell in piece])


def branched(
    ways: PathFinder, costs: Floats, path: Ints, effort: Effort, rng: np.random.Generator
) -> Draft:
    """Each opening off the route gets the cells that are nearest to it, in a tree of the rest."""
    mesh, place = ways.mesh, np.full(ways.mesh.inside.size, -1)
    place[path] = np.arange(len(path))
    at = place[[ways.one, ways.other]]
    is_off, leaves, at = (at < 0).all(0), (at < 0).sum(0) == 1, at.max(0)
    is_cheap = costs < LAST_RESORT
    in_tree = _spanning(ways, costs, is_off & is_cheap)
    openings = np.flatnonzero(leaves & is_cheap & (at > 0) & (at < len(path) - 1))
    openings = openings[np.argsort(at[openings], kind="stable")]
    beside = np.where(place[ways.one] < 0, ways.one, ways.other)
    # What no opening serves is joined to its neighbours if it can be, and otherwise to the route.
    reluctance = LAST_RESORT
    count, drafts = round(sum(effort.choices) / 2), []
    for _ in range(FORK_ROUNDS):
        count = int(np.clip(count, 0, len(openings)))
        picks = openings[
            ((np.arange(count) + rng.random(count)) * len(openings) / max(1, count)).astype(int)
        ]
        before = (
            ways.search(beside[picks], np.where(in_tree, 1, np.inf))[1] if count else place * 0 - 1
        )
        last_resorts = ways.edges[np.argsort(costs + reluctance * ~is_off)]
        hung, forest = np.flatnonzero(before >= 0), Forest(mesh)
        forest.open(
            np.r_[
                mesh.edges_along(path),
                ways.edges[picks],
                mesh.edges_between(hung, before[hung]),
                last_resorts,
            ]
        )
        tree = solve(mesh, forest.arms(), int(path[0]), int(path[-1]))
        choices = tree.choices(effort.deep)
        drafts.append(Draft(forest.passages, tree, effort.missed_by(len(path), choices)))
        if effort.choices[0] <= choices <= effort.choices[1]:
            break
        reluctance *= 3 if choices > effort.choices[1] and count < 2 else 1
        count += round(sum(effort.choices) / 2) - choices
    return min(drafts, key=lambda draft: draft.fault)

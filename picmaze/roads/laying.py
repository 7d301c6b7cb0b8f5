"""Lay roads on some ground: plan them on squares, round their bends, and cut them in steps.

A length of 1 is the distance between neighbouring roads, and a road is `ROAD` wide. Two kinds of
tree appear: a `RoadTree` is the roads' middle lines, and a `Tree` is a maze that has been solved.
"""

from collections.abc import Callable
from dataclasses import replace
from itertools import compress
from math import ceil
from typing import NamedTuple

import numpy as np

from picmaze.errors import no_room
from picmaze.model.arrays import Floats, Ints
from picmaze.model.curves import Points
from picmaze.model.doors import EndCells
from picmaze.model.grids.roads import ROAD, Roads
from picmaze.model.maze import Maze, Route
from picmaze.model.recipe import Recipe
from picmaze.model.solve import Tree, solve
from picmaze.model.spreading import farthest_points
from picmaze.roads.field import Field, Mouths
from picmaze.roads.planning import Planner
from picmaze.roads.relaxing import nearest_roads, relaxed
from picmaze.roads.rounding import rounded
from picmaze.roads.stepping import Steps, in_steps
from picmaze.roads.tree import RoadTree

#: The middles of two roads are at least this far apart, which leaves ground between their rims.
LEAST_APART = ROAD + 0.12
#: The most times that roads are laid, until they are clear of each other and suit their age.
MOST_TRIES = 8
#: If this many are clear and still do not suit it, another will hardly do better.
MOST_FINISHED = 5
#: Nor will it if the best misses the age's promise by this share.
HOPELESS_MISS = 0.5
#: The radius that is kept clear past a dead end, for something to stand there.
CLEARING = 0.5
#: A dead end gets a clearing only if it is this far from any other clearing.
CLEARINGS_APART = 2.5
#: They are chosen among this many times as many dead ends, which have the most room.
SHORTLIST = 1.5
CIRCLE = np.exp(2j * np.pi * np.arange(24) / 24)


class Laid(NamedTuple):
    maze: Maze
    tree: Tree
    #: The places past some dead ends that were kept clear, in widths of a road.
    clearings: Points


def lay_roads(
    field: Field,
    mouths: Mouths,
    recipe: Recipe,
    rng: np.random.Generator,
    may_end_at: Callable[[Points], np.ndarray] | None = None,
    clearings: int = 0,
) -> Laid:
    """Lay roads a few times, and return those that come nearest to what their age promises.

    `may_end_at` says for some places whether a dead end is allowed there. Up to `clearings` dead
    ends get room for something to stand past them.
    """
    effort = recipe.level.effort
    planner = Planner(field, mouths.ends, recipe, rng, may_end_at)

    def missed(laid: Laid) -> float:
        return effort.promise.missed_by(len(laid.tree.path), len(laid.tree.choices(effort)))

    tried = []
    for _ in range(MOST_TRIES):
        tree = _with_ends(planner.best(), mouths)
        tree, cleared = _with_clearings(tree, clearings, rng)
        smooth = _smoothed(tree, field, mouths, cleared, rng)
        if smooth is None or not len(smooth.dead_ends):
            continue
        steps = in_steps(smooth, ROAD)
        if recipe.story.has_many_goals and not planner.keeps_sites:  # to leave room for them
            steps = _stopping_short(steps)
        tried.append(_finished(steps, field, mouths.ends, recipe, cleared))
        if not 0 < min(map(missed, tried)) < HOPELESS_MISS or len(tried) == MOST_FINISHED:
            break
    if not tried:
        raise no_room()
    return min(tried, key=missed)


def _smoothed(
    tree: RoadTree, field: Field, mouths: Mouths, cleared: Points, rng: np.random.Generator
) -> RoadTree | None:
    """Return the roads with round bends, or None if two of them then come too near."""
    if field.is_neat:
        return rounded(tree)
    ground = field.ground
    for spot in cleared:
        ground = ground.without(spot + CLEARING * CIRCLE)
    ends_with_doors = list(compress([0, tree.goal], mouths.ends.doors))
    tree = relaxed(tree, ground, ends_with_doors, rng)
    return tree if nearest_roads(tree) >= LEAST_APART else None


def _with_ends(tree: RoadTree, mouths: Mouths) -> RoadTree:
    """Run the roads on to whichever mouths they have."""
    start_door, goal_door = mouths.ends.doors
    if start_door:
        tree = tree.starting_at(mouths.start)
    if goal_door:
        tree = tree.ending_at(mouths.goal)
    return tree


def _with_clearings(tree: RoadTree, most: int, rng: np.random.Generator) -> tuple[RoadTree, Points]:
    """Shorten a few long dead ends that lie far apart. Also returns where their ends were."""
    tips = tree.dead_ends
    is_plain_road = (tree.degrees == 2) & ~tree.at_crossing
    before = tree.parent[tips]
    is_long = is_plain_road[before] & is_plain_road[tree.parent[before]]
    candidates = rng.permutation(tips[is_long])
    roomiest_first = np.argsort(-_room_past(candidates, tree), kind="stable")
    candidates = candidates[roomiest_first[: ceil(SHORTLIST * most)]]
    shortened = candidates[farthest_points(tree.points[candidates], most, apart=CLEARINGS_APART)]
    return tree.without(shortened), tree.points[shortened]


def _room_past(tips: Ints, tree: RoadTree) -> Floats:
    """Return the distance from the square past each dead end to the nearest other road."""
    beyond = 2 * tree.points[tips] - tree.points[tree.parent[tips]]
    distances = np.abs(beyond[:, None] - tree.points)
    distances[np.arange(len(tips)), tips] = np.inf
    return np.asarray(distances.min(axis=1).round(1))


def _stopping_short(steps: Steps) -> Steps:
    """Take the last cell from every dead end, and from the route, which must look like those."""
    tree = steps.tree
    tree = replace(tree, goal=int(tree.parent[tree.goal]))
    tips = tree.dead_ends
    return steps._replace(tree=tree).without(tips[tree.degrees[tree.parent[tips]] == 2])


def _finished(steps: Steps, field: Field, ends: EndCells, recipe: Recipe, cleared: Points) -> Laid:
    """Return the maze of these roads, with lengths in widths of a road."""
    tree = steps.tree
    sides = zip((0, tree.goal), ends.doors, strict=True)
    mouths = {cell: side for cell, side in sides if side}
    mesh = Roads(
        field.squares.shape,
        field.size / ROAD,
        tree.points / ROAD,
        tree.parent,
        steps.headings,
        tree.above,
        mouths,
        field.edges,
    )
    solved = solve(mesh, mesh.arms(mesh.passages), 0, tree.goal)
    # The passages open outwards from the start, which is how an animation lays them. On roads,
    # edge n leads to cell n + 1.
    maze = Maze(Route.plain(mesh, solved.path, mesh.doors), solved.order[1:] - 1, recipe)
    return Laid(maze, solved, cleared / ROAD)

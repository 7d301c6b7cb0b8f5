"""Lay roads on some ground: carve a maze on squares, tidy it, relax it, and cut it in steps.

A length of 1 is the distance between neighbouring roads, and a road is `ROAD` wide. Two kinds of
tree appear: a `RoadTree` is the roads' middle lines, and a `Tree` is a maze that has been solved.
"""

from collections.abc import Callable
from dataclasses import replace
from itertools import compress
from typing import NamedTuple

import numpy as np

from picmaze.carve.carver import Draft
from picmaze.carve.plain import carved_plain
from picmaze.errors import no_room
from picmaze.model.arrays import Shape
from picmaze.model.curves import Points
from picmaze.model.doors import EndCells
from picmaze.model.grids.roads import ROAD, Roads
from picmaze.model.grids.square import Squares
from picmaze.model.grids.weave import Weave
from picmaze.model.maze import Maze, Route
from picmaze.model.mesh import Mesh
from picmaze.model.recipe import Recipe
from picmaze.model.search import largest_part
from picmaze.model.solve import Tree, solve
from picmaze.model.spreading import farthest_points
from picmaze.options.effort import Effort, Promise, Span
from picmaze.roads.ground import Ground
from picmaze.roads.relaxing import nearest_roads, relaxed
from picmaze.roads.stepping import in_steps
from picmaze.roads.tree import RoadTree

#: A square is used if its centre is this far inside the ground.
LEAST_DEPTH = 0.27
FEWEST_SQUARES = 6
#: The steps along a road for each square that it passes, and those of the two mouths together.
STEPS_PER_SQUARE = 1.5
STEPS_AT_MOUTHS = 3
#: However many steps an age wants, the solution need take no more than this share of the squares.
#: In a small room it would otherwise take them all, and leave none for false roads.
MOST_ON_ROUTE = 0.5
#: The middles of two roads are at least this far apart, which leaves ground between their rims.
LEAST_APART = ROAD + 0.12
#: The most times that roads are laid, until they are clear of each other and suit their age.
MOST_TRIES = 8
#: A draft will do if tidying leaves this share of it. If not, up to this many are carved.
FULL_ENOUGH = 0.9
MOST_DRAFTS = 4
#: The radius that is kept clear past a dead end, for something to stand there.
CLEARING = 0.5
#: A dead end gets a clearing only if it is this far from any other clearing.
CLEARINGS_APART = 2.5
CIRCLE = np.exp(2j * np.pi * np.arange(24) / 24)


class Mouths(NamedTuple):
    """The squares at which the roads begin and end, and the points to which they run on."""

    ends: EndCells
    start: complex
    goal: complex


class Field(NamedTuple):
    """Where roads are to be laid."""

    ground: Ground
    #: Its width + height * j.
    size: complex
    #: The squares to carve on, or a name's plots; and the place on the ground of each one's centre.
    squares: Mesh
    centres: Points
    #: The outlines of the ground as it is drawn, in widths of a road; or none, for a whole scene.
    edges: tuple[Points, ...]

    @classmethod
    def on(
        cls,
        ground: Ground,
        size: complex,
        corner: complex,
        area: complex,
        edges: tuple[Points, ...] = (),
    ) -> "Field":
        """With squares stretched over the part of the ground that has this corner and size."""
        shape: Shape = max(1, int(area.imag)), max(1, int(area.real))
        rows, columns = np.indices(shape).reshape(2, -1) + 0.5
        centres = corner + columns * area.real / shape[1] + 1j * rows * area.imag / shape[0]
        usable = (ground.depth_at(centres) > LEAST_DEPTH).reshape(shape)
        if usable.sum() < FEWEST_SQUARES:
            raise no_room()
        return cls(ground, size, Squares(largest_part(Squares(usable), usable)), centres, edges)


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
    squares = int(field.squares.inside.sum())
    on_squares = replace(recipe, level=replace(recipe.level, effort=_in_squares(effort, squares)))
    tried = []
    for _ in range(MOST_TRIES):
        draft, tree = _fullest_draft(field, mouths, on_squares, rng, may_end_at)
        tree, cleared = _with_clearings(tree, clearings, rng)
        ground = field.ground
        for spot in cleared:
            ground = ground.without(spot + CLEARING * CIRCLE)
        ends_with_doors = list(compress([0, tree.goal], mouths.ends.doors))
        tree = relaxed(tree, ground, ends_with_doors, rng)
        if nearest_roads(tree) < LEAST_APART or not len(tree.dead_ends):
            continue
        tried.append(_finished(tree, field, mouths.ends, recipe, cleared))
        # Try again only if the promise was kept on squares, and then lost in making the roads. If
        # even the carver's best draft broke it, another will hardly do better.
        if tried[-1].tree.keeps(effort) or not draft.tree.keeps(on_squares.level.effort):
            break
    if not tried:
        raise no_room()

    def missed(laid: Laid) -> float:
        return effort.promise.missed_by(len(laid.tree.path), len(laid.tree.choices(effort)))

    return min(tried, key=missed)


def _fullest_draft(
    field: Field,
    mouths: Mouths,
    recipe: Recipe,
    rng: np.random.Generator,
    may_end_at: Callable[[Points], np.ndarray] | None,
) -> tuple[Draft, RoadTree]:
    """Carve and tidy a maze. If that leaves much of the ground bare, take the best of a few."""
    drafts = []
    for _ in range(MOST_DRAFTS):
        draft = carved_plain(field.squares, mouths.ends, recipe, rng)
        whole = _with_ends(_tree_of(draft, field), mouths, recipe)
        tree = _tidied(whole, may_end_at)
        drafts.append((draft, tree))
        if len(tree.points) >= FULL_ENOUGH * len(whole.points):
            break

    def faults(each: tuple[Draft, RoadTree]) -> tuple[float, int]:
        draft, tree = each
        return draft.broken_promise(recipe.level.effort), -len(tree.points)

    return min(drafts, key=faults)


def _with_ends(tree: RoadTree, mouths: Mouths, recipe: Recipe) -> RoadTree:
    """Run the roads on to whichever mouths they have."""
    start_door, goal_door = mouths.ends.doors
    if start_door:
        tree = tree.starting_at(mouths.start)
    if goal_door:
        tree = tree.ending_at(mouths.goal)
    if recipe.story.has_many_goals:
        # The true goal must look like the false ones. So `goal` moves two points back, and the
        # road past it is tidied and shortened like any other dead end.
        tree = replace(tree, goal=tree.parent[tree.parent[tree.goal]])
    return tree


def _in_squares(effort: Effort, count: int) -> Effort:
    """The effort that a maze on so many squares must have, for its roads to have this one."""

    def squares(steps: Span) -> Span:
        least, most = ((each - STEPS_AT_MOUTHS) / STEPS_PER_SQUARE for each in steps)
        return Span(min(max(0, least), MOST_ON_ROUTE * count), most)

    # A square is several steps of road, so the steps are scaled. A fork is a fork on either.
    promise = Promise(squares(effort.promise.steps), effort.promise.choices)
    return replace(
        effort,
        steps=squares(effort.steps),
        promise=promise,
        depth=max(2, round(effort.depth / STEPS_PER_SQUARE)),
        cells_per_branch=round(effort.cells_per_branch / STEPS_PER_SQUARE),
        has_short_branches=False,
    )


def _tree_of(draft: Draft, field: Field) -> RoadTree:
    """A point for each cell of a carved maze."""
    mesh, order = draft.route.mesh, draft.tree.order
    number = np.zeros(mesh.inside.size, int)
    number[order] = np.arange(len(order))
    squares = np.arange(len(field.centres))
    if isinstance(mesh, Weave):  # its tunnels come last, and each lies under one of the squares
        squares = np.append(squares, mesh.tunnels // 2)
    square = squares[order]
    goal = int(number[draft.tree.path[-1]])
    # The last argument is `above`: a tunnel gets its square's point, and any other cell its own.
    return RoadTree(field.centres[square], number[draft.tree.parent[order]], goal, number[square])


def _tidied(tree: RoadTree, may_end_at: Callable[[Points], np.ndarray] | None) -> RoadTree:
    """Shorten the dead ends that are stubs, that stop at a bridge, or that lie where none may."""
    while True:
        tips = tree.dead_ends
        is_stub = tree.degrees[tree.parent[tips]] > 2
        # Of two stubs at one fork, one is left to be the road's end.
        _, first_at_its_fork = np.unique(tree.parent[tips], return_index=True)
        is_bad = is_stub & np.isin(np.arange(len(tips)), first_at_its_fork)
        is_bad |= tree.at_crossing[tips]
        if may_end_at:
            is_bad |= ~may_end_at(tree.points[tips])
        if not is_bad.any():
            return tree
        tree = tree.without(tips[is_bad])


def _with_clearings(tree: RoadTree, most: int, rng: np.random.Generator) -> tuple[RoadTree, Points]:
    """Shorten a few long dead ends that lie far apart. Also returns where their ends were."""
    tips = tree.dead_ends
    is_plain_road = (tree.degrees == 2) & ~tree.at_crossing
    before = tree.parent[tips]
    is_long = is_plain_road[before] & is_plain_road[tree.parent[before]]
    candidates = rng.permutation(tips[is_long])
    shortened = candidates[farthest_points(tree.points[candidates], most, apart=CLEARINGS_APART)]
    return tree.without(shortened), tree.points[shortened]


def _finished(
    tree: RoadTree, field: Field, ends: EndCells, recipe: Recipe, cleared: Points
) -> Laid:
    """Cut the relaxed roads into cells, and return their maze, with lengths in widths of a road."""
    tree = in_steps(tree, ROAD)
    if recipe.story.has_many_goals:  # each dead end stops a step short, to leave room for a goal
        tips = tree.dead_ends
        tree = tree.without(tips[tree.degrees[tree.parent[tips]] == 2])
    sides = zip((0, tree.goal), ends.doors, strict=True)
    mouths = {cell: side for cell, side in sides if side}
    mesh = Roads(
        field.squares.shape,
        field.size / ROAD,
        tree.points / ROAD,
        tree.parent,
        tree.above,
        mouths,
        field.edges,
    )
    solved = solve(mesh, mesh.arms(mesh.passages), 0, tree.goal)
    # The passages open outwards from the start, which is how an animation lays them. On roads,
    # edge n leads to cell n + 1.
    maze = Maze(Route.plain(mesh, solved.path, mesh.doors), solved.order[1:] - 1, recipe)
    return Laid(maze, solved, cleared / ROAD)

"""A maze that flows round a drawing, whose own lines are among its walls. Lengths are cells."""

from dataclasses import replace

import numpy as np

from picmaze.carve.carver import carve
from picmaze.carve.fillers import TerrainFiller
from picmaze.carve.forest import Forest
from picmaze.carve.terrain import Terrain
from picmaze.errors import no_room
from picmaze.model.arrays import Floats, Ints, Mask, mask_of
from picmaze.model.doors import far_ends
from picmaze.model.drawing import Drawing
from picmaze.model.maze import Maze
from picmaze.model.recipe import Recipe
from picmaze.model.search import PathFinder, parts_of
from picmaze.model.solve import checked
from picmaze.options.effort import Effort
from picmaze.options.paper import Room
from picmaze.walls.floor_plan import FloorPlan
from picmaze.walls.inking import inked
from picmaze.walls.pen_drawing import redrawn_with_pen
from picmaze.walls.placement import laid_out

TRIES, LAST_TRIES = 12, 4  # in those, nothing new is opened, so the tries come to an end
FEWEST_CELLS = 6
LEAST_KEPT = 0.85  # of the solution's length, when a maze is mended


def drawn_maze(
    drawing: Drawing, recipe: Recipe, room: Room | None, rng: np.random.Generator
) -> Maze:
    """A passage that turns out too narrow as it is drawn is shut, and the maze is mended."""
    ink = drawing.readings[0].mask
    placement = laid_out(ink, drawing.form, recipe, room)
    plan = FloorPlan(
        placement,
        redrawn_with_pen(ink, placement.box, placement.pen, is_words=drawing.picture is None),
    )
    passable = plan.passable
    maze = _carved(plan, passable, recipe, rng)
    for attempt in range(TRIES):
        maze = _simplified(maze, recipe.level.effort)
        drawn, pinched = inked(plan, maze, drawing.readings[0].colors)
        if not len(pinched):
            break
        passable = passable & ~mask_of(pinched, passable.shape)
        may_open = attempt < TRIES - LAST_TRIES
        mended = _mended(plan, maze, passable, may_open)
        if mended and may_open and _is_spoiled(plan, mended, maze):
            mended = None
        maze = mended or _carved(plan, passable, recipe, rng)
    return drawn


def _is_spoiled(plan: FloorPlan, mended: Maze, before: Maze) -> bool:
    """Whether the way round the pinch was a short cut, went through a face, or missed the age."""
    now, was = (plan.cells.is_room[maze.route.cells] for maze in (mended, before))
    if _keeps_promise(before) and not _keeps_promise(mended):
        return True
    return bool(len(now) < LEAST_KEPT * len(was) or now.sum() > was.sum())


def _keeps_promise(maze: Maze) -> bool:
    return checked(maze).keeps(maze.recipe.level.effort)


def _simplified(maze: Maze, effort: Effort) -> Maze:
    """The smallest false branches are closed, if there are too many."""
    tree = checked(maze)
    firsts = tree.branches(effort.depth)
    if len(firsts) <= effort.promise.choices.most:
        return maze
    deepest_first = firsts[np.argsort(-tree.depth[firsts], kind="stable")]
    surplus = deepest_first[int(effort.promise.choices.most) :]
    inside = maze.mesh.inside & ~mask_of(surplus, tree.parent.shape)
    for cell in tree.order.tolist():
        inside[cell] &= inside[tree.parent[cell]]
    passages = maze.passages[inside[maze.mesh.sides[:, maze.passages]].all(0)]
    return replace(maze.on(maze.mesh.within(inside)), passages=passages)


def _mended(plan: FloorPlan, maze: Maze, passable: Mask, may_open: bool) -> Maze | None:
    """What was cut off is joined by another edge, or left closed; None if that is the goal."""
    ways = PathFinder(plan.mesh(passable).within(maze.mesh.inside))
    costs, route = plan.costs[ways.edges], maze.route
    path = _diverted(ways, 1 + costs, route.cells, ~passable[maze.mesh.edges_along(route.cells)])
    if not len(path):
        return None
    forest, spare = Forest(ways.mesh), ways.edges[np.argsort(costs)] if may_open else ways.edges[:0]
    forest.open(np.r_[ways.mesh.edges_along(path), maze.passages[passable[maze.passages]], spare])
    joined = (
        ways.search(path, np.where(np.isin(ways.edges, forest.passages), 1, np.inf))[0] < np.inf
    )
    tones, passages = np.ones(len(path), np.uint8), forest.passages
    route = replace(route, mesh=ways.mesh.within(joined), cells=path, tones=tones)
    return replace(maze, route=route, passages=passages[joined[plan.sides[0, passages]]])


def _diverted(ways: PathFinder, tolls: Floats, cells: Ints, blocked: Mask) -> Ints:
    """The path, led round each blocked step by way of as few of its cells as will do; or none."""
    path: list[int] = cells.tolist()
    for one, other in zip(cells[:-1][blocked].tolist(), cells[1:][blocked].tolist(), strict=True):
        at, reach = path.index(one) if one in path else -1, 0
        while path[at : at + 2] == [one, other]:
            before, after = path[: max(0, at - reach)], path[at + 2 + reach :]
            shut = mask_of(np.array(before + after, int), ways.mesh.inside.shape)
            if leg := ways.cheapest_path(path[len(before)], path[-1 - len(after)], tolls, shut):
                path = before + leg + after
            elif not before + after:
                return cells[:0]
            reach = 2 * reach + 1
    return np.array(path)


def _carved(plan: FloorPlan, passable: Mask, recipe: Recipe, rng: np.random.Generator) -> Maze:
    mesh = plan.mesh(passable)
    parts, at_doors = parts_of(mesh, mesh.inside), plan.sides[1, passable & (plan.sides[0] < 0)]
    sizes = np.bincount(parts) * np.isin(np.arange(parts.max() + 1), parts[at_doors])
    sizes[0] = 0  # the largest part that could have a door is the maze
    mesh = mesh.within(mesh.inside & (parts == sizes.argmax()))
    if mesh.inside.sum() < FEWEST_CELLS:
        raise no_room()
    ways = PathFinder(mesh)
    terrain = Terrain(ways, plan.costs[ways.edges], plan.appeal)
    filler = TerrainFiller(recipe.algorithm, rng, terrain)
    draft = carve(terrain, far_ends(mesh, recipe.doors), recipe.level.effort, filler)
    route = replace(draft.route, picture_box=plan.placement.box, in_walls=True)
    return Maze(route, draft.passages, recipe)

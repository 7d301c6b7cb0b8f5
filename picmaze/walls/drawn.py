"""A maze that flows round a drawing, whose own lines are among its walls. Lengths are cells."""

from dataclasses import replace

import numpy as np

from picmaze.carve.forest import Forest
from picmaze.carve.graded import Terrain, graded
from picmaze.carve.tour import far_doors
from picmaze.errors import no_room
from picmaze.model.arrays import Floats, Ints, Mask, mask_of
from picmaze.model.maze import Drawing, Maze, Route
from picmaze.model.search import PathFinder, parts_of
from picmaze.model.solve import checked
from picmaze.options.ages import Effort
from picmaze.options.maze import Options
from picmaze.options.paper import Room
from picmaze.walls.floor_plan import FloorPlan
from picmaze.walls.inking import inked
from picmaze.walls.layout import laid_out
from picmaze.walls.pen_drawing import redrawn_with_pen

TRIES, LAST_TRIES = 12, 4  # in those, nothing new is opened, so the tries come to an end
STOPS = 5  # in far parts of the subject, at most
FEWEST_CELLS = 6
LEAST_KEPT = 0.85  # of the solution's length, when a maze is mended


def drawn_maze(
    drawing: Drawing, options: Options, room: Room | None, seed: int, rng: np.random.Generator
) -> Maze:
    """A passage that turns out too narrow as it is drawn is shut, and the maze is mended."""
    ink = drawing.readings[0].mask
    layout = laid_out(ink, drawing.form, options, room)
    plan = FloorPlan(
        layout, redrawn_with_pen(ink, layout.box, layout.pen, is_words=drawing.picture is None)
    )
    passable = plan.passable
    maze = _carved(plan, passable, options, seed, rng)
    for attempt in range(TRIES):
        maze = _simplified(maze, options.rung.limits) if options.rung else maze
        drawn, pinched = inked(plan, maze, drawing.readings[0].colors)
        if not len(pinched):
            break
        passable = passable & ~mask_of(pinched, passable.shape)
        may_open = attempt < TRIES - LAST_TRIES
        mended = _mended(plan, maze, passable, may_open)
        if mended and may_open and _is_spoiled(plan, mended, maze):
            mended = None
        maze = mended or _carved(plan, passable, options, seed, rng)
    return drawn


def _is_spoiled(plan: FloorPlan, mended: Maze, before: Maze) -> bool:
    """Whether the way round the pinch was a short cut, or went through a face."""
    now, was = (plan.cells.is_room[maze.route.cells] for maze in (mended, before))
    return bool(len(now) < LEAST_KEPT * len(was) or now.sum() > was.sum())


def _simplified(maze: Maze, limits: Effort) -> Maze:
    """The smallest false branches are closed, if there are too many."""
    tree = checked(maze)
    firsts = tree.branches(limits.deep)
    surplus = firsts[np.argsort(-tree.depth[firsts], kind="stable")][limits.choices[1] :]
    inside = maze.mesh.inside & ~mask_of(surplus, tree.parent.shape)
    for cell in tree.order.tolist() if len(surplus) else ():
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


def _carved(
    plan: FloorPlan, passable: Mask, options: Options, seed: int, rng: np.random.Generator
) -> Maze:
    mesh = plan.mesh(passable)
    parts, at_doors = parts_of(mesh, mesh.inside), plan.sides[1, passable & (plan.sides[0] < 0)]
    sizes = np.bincount(parts) * np.isin(np.arange(parts.max() + 1), parts[at_doors])
    sizes[0] = 0  # the largest part that could have a door is the maze
    mesh = mesh.within(mesh.inside & (parts == sizes.argmax()))
    if mesh.inside.sum() < FEWEST_CELLS:
        raise no_room()
    ways = PathFinder(mesh)
    ends, sides = far_doors(ways, options)
    terrain = Terrain(ways, plan.costs[ways.edges], plan.appeal, STOPS)
    draft = graded(terrain, ends, options.effort(int(mesh.inside.sum())), options.algorithm, rng)
    route = Route.through(mesh, draft.tree.path, sides if options.ends == "border" else None)
    route = replace(route, picture_box=plan.layout.box, in_walls=True)
    return Maze(route, draft.passages, seed, options.difficulty)

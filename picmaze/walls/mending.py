"""Mend a maze after some of its passages have been shut, and change as little of it as will do.

Where the solution is cut, it is led round the cut. Where a false branch is cut off, it is joined on
again through another edge, or else is left out of the maze.

    o---o-X-o---o          o---o   o---o
                     ->        |   |             X  a passage that was shut
        .   .                  o---o
"""

from dataclasses import replace

import numpy as np

from picmaze.carve.forest import Forest
from picmaze.model.arrays import Floats, Ints, Mask, mask_of
from picmaze.model.maze import Maze
from picmaze.model.search import PathFinder
from picmaze.model.solve import checked
from picmaze.walls.floor_plan import FloorPlan

#: A mended solution should keep this share of its length. If not, it has found a short cut.
LEAST_KEPT = 0.85


def mended(plan: FloorPlan, maze: Maze, passable: Mask, rejoins_branches: bool) -> Maze | None:
    """Return the maze with only `passable` edges open, or None if the goal cannot be reached."""
    finder = PathFinder(plan.mesh(passable).within(maze.mesh.inside))
    mesh = finder.mesh
    costs = plan.costs[finder.edges]
    is_blocked = ~passable[maze.mesh.edges_along(maze.route.cells)]
    path = _diverted(finder, 1 + costs, maze.route.cells, is_blocked)
    if path is None:
        return None

    # A forest opens each edge that makes no loop, so those that come first are sure to open.
    wanted = [mesh.edges_along(path), maze.passages[passable[maze.passages]]]
    if rejoins_branches:
        wanted.append(finder.edges[np.argsort(costs)])
    forest = Forest(mesh)
    forest.open(np.concatenate(wanted))
    passages = forest.passages

    only_through_passages = np.where(np.isin(finder.edges, passages), 1, np.inf)
    steps_from_path, _ = finder.search(path, only_through_passages)
    is_joined = np.isfinite(steps_from_path)
    tones = np.ones(len(path), np.uint8)
    route = replace(maze.route, mesh=mesh.within(is_joined), cells=path, tones=tones)
    cell_beside, _ = mesh.cells_beside(passages)
    return replace(maze, route=route, passages=passages[is_joined[cell_beside]])


def _diverted(finder: PathFinder, tolls: Floats, cells: Ints, is_blocked: Mask) -> Ints | None:
    """Return the path of these cells, led round each step that is blocked; or None if none goes."""
    path: list[int] = cells.tolist()
    for step in np.flatnonzero(is_blocked):
        one, other = cells[step : step + 2].tolist()
        if one not in path:  # an earlier detour has passed this step by
            continue
        index = path.index(one)
        if path[index : index + 2] == [one, other]:
            path = _round_step(finder, tolls, path, index)
        if not path:
            return None
    return np.array(path)


def _round_step(finder: PathFinder, tolls: Floats, path: list[int], index: int) -> list[int]:
    """Return the path with a detour in place of its step from `index`; or nothing, if none goes.

    A detour may not cross the rest of the path. So if none is found, ever more of the path is given
    up on both sides of the step.
    """
    given_up = 0
    while True:
        before = path[: max(0, index - given_up)]
        after = path[index + 2 + given_up :]
        first = path[len(before)]
        last = path[-1 - len(after)]
        shut = mask_of(np.array(before + after, int), finder.mesh.inside.shape)
        detour = finder.cheapest_path(first, last, tolls, shut)
        if detour:
            return before + detour + after
        if not before and not after:
            return []
        given_up = 2 * given_up + 1


def is_spoiled(plan: FloorPlan, maze: Maze, before: Maze) -> bool:
    """Return whether mending has missed the age, made a short cut, or led through a face."""
    if _suits_its_age(before) and not _suits_its_age(maze):
        return True
    if len(maze.route.cells) < LEAST_KEPT * len(before.route.cells):
        return True
    is_room = plan.cells.is_room  # a part of the drawing, such as a face, that is one whole cell
    return bool(is_room[maze.route.cells].sum() > is_room[before.route.cells].sum())


def _suits_its_age(maze: Maze) -> bool:
    return checked(maze).keeps(maze.recipe.level.effort)

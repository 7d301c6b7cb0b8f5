"""What every activity asks about a solved maze's cells, to choose those that get tokens.

The solved maze is a tree, whose root is the start. A cell's `parent` is the cell before it, and its
`depth` counts the cells on the longest way onward from it, so a dead end has 1. `path` is the
solution, and `order` lists every cell after its parent.
"""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from picmaze.errors import Kind, PicmazeError
from picmaze.model.arrays import Ints, Mask, mask_of
from picmaze.model.maze import Maze
from picmaze.model.solve import Tree
from picmaze.model.spreading import farthest_points
from picmaze.model.token_places import Places, places_for
from picmaze.model.tokens import Role

#: A cell gets no token if it has less than this share of the usual cell's room.
ROOMY = 0.8
#: In cells: the least radius of a goal between walls; and at the end of a road, by the task.
LEAST_GOAL = 0.25
LEAST_GOAL_ON_ROADS = {"which": 0.8, "quiz": 0.65}


class Circle(NamedTuple):
    centre: complex
    radius: float


class Board:
    """A maze and its solution. Every mask and table here has one entry for each cell."""

    def __init__(self, maze: Maze, tree: Tree) -> None:
        self.maze = maze
        self.tree = tree
        self.centres = maze.mesh.centres
        self.on_path: Mask = maze.route.mask.ravel()
        self._places: dict[Role, Places] = {}

    @cached_property
    def usable(self) -> Mask:
        """Whether each cell may have a token.

        It may not if it is tight, has a stone or the mark of an end, or is where two passages
        cross.
        """
        maze, mesh = self.maze, self.maze.mesh
        cells = np.flatnonzero(mesh.inside)
        _, radii = places_for(maze, cells, Role.LETTER)
        usable = mask_of(cells[radii >= ROOMY * np.median(radii)], (mesh.inside.size,))
        # A `hidden` cell is a tunnel, and has the same centre as the bridge over it.
        usable[np.isin(mesh.centres, mesh.centres[mesh.hidden])] = False
        usable[maze.stones] = False
        # An end with no door has its mark inside its cell.
        for cell, door in zip(maze.route.cells[[0, -1]], maze.route.doors, strict=True):
            if door is None or maze.scenery:  # a scene has its arrows on the road
                usable[cell] = False
        return usable

    @cached_property
    def children(self) -> list[list[int]]:
        """The cells that come next after each one, going away from the start."""
        children: list[list[int]] = [[] for _ in self.centres]
        for cell in self.tree.order[1:].tolist():
            children[self.tree.parent[cell]].append(cell)
        return children

    @cached_property
    def by_a_fork(self) -> Mask:
        """Whether each cell is a fork, or next to one."""
        is_fork = np.array([len(onward) > 1 for onward in self.children])
        near = is_fork | is_fork[self.tree.parent]
        near[self.tree.parent[is_fork]] = True
        return np.asarray(near)

    @cached_property
    def dead_ends(self) -> Ints:
        """The usable cells at which a false way ends."""
        return np.flatnonzero((self.tree.depth == 1) & self.usable & ~self.on_path)

    @cached_property
    def goal_places(self) -> Ints:
        """The dead ends that have room for a goal."""
        return np.asarray(self.dead_ends[self.has_room_for_a_goal(self.dead_ends)])

    def has_room_for_a_goal(self, dead_ends: ArrayLike) -> Mask:
        _, radii = places_for(self.maze, np.asarray(dead_ends), Role.GOAL)
        task = self.maze.story.task
        assert task
        is_on_roads = self.maze.recipe.grid == "roads"
        return radii >= (LEAST_GOAL_ON_ROADS[task.name] if is_on_roads else LEAST_GOAL)

    @cached_property
    def leaves_at(self) -> Ints:
        """The step of the solution at which the way to each cell leaves it."""
        steps = np.zeros(len(self.centres), int)
        steps[self.tree.path] = np.arange(len(self.tree.path))
        for cell in self._off_the_path():
            steps[cell] = steps[self.tree.parent[cell]]
        return steps

    @cached_property
    def astray(self) -> Ints:
        """How many steps each cell is from the solution."""
        steps = np.zeros(len(self.centres), int)
        for cell in self._off_the_path():
            steps[cell] = steps[self.tree.parent[cell]] + 1
        return steps

    def _off_the_path(self) -> list[int]:
        """Each comes after its parent."""
        order = self.tree.order
        return list(order[~self.on_path[order]].tolist())

    def circle_of(self, cell: int, role: Role) -> Circle:
        """Return the room that a sign of this role would take on this cell."""
        if role not in self._places:
            self._places[role] = places_for(self.maze, np.arange(len(self.centres)), role)
        centres, radii = self._places[role]
        return Circle(centres[cell], radii[cell])

    def way_to(self, cell: int) -> list[int]:
        """Return the cells from the start to this one, with both of those."""
        way = [cell]
        while cell != self.tree.parent[cell]:
            cell = int(self.tree.parent[cell])
            way.append(cell)
        return way[::-1]

    def spread(self, among: Ints, taken: list[int], count: int, apart: float = 0) -> list[int]:
        """Return up to so many cells that are more than `apart` from each other and the `taken`."""
        chosen = farthest_points(self.centres[among], count, self.centres[taken], apart)
        return list(among[chosen].tolist())


def too_small_for(what: str) -> PicmazeError:
    remedy = "give a larger `size` or `paper`, a smaller `per_page`, or no `shape`"
    return PicmazeError(f"The maze is too small for {what}", remedy, Kind.NO_ROOM)

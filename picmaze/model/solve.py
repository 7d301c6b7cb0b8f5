"""Solve a maze, prove that it is perfect, and count the choices along its solution.

A perfect maze is a tree. A breadth-first search from the start gives each cell its *parent*, which
is the cell before it, and the solution is then read backwards from the goal.

    S - o - o - o - G         the solution
        |       |
        a       b             a and b are the first cells of two *false branches*,
        |                     whose *depths* are 2 and 1
        o
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from picmaze.model.arrays import Bytes, Ints, mask_of
from picmaze.model.clusters import Buffer
from picmaze.model.compiled import run
from picmaze.model.lattice import FIRST_DIRECTION
from picmaze.model.maze import Maze
from picmaze.model.mesh import Mesh
from picmaze.options.effort import Effort, Promise

#: Spare places in the search's queue, which a loop can overfill by one cell's ways out at most.
SPARE = 8


class NotPerfectError(ValueError):
    """The maze has a loop, or a cell that cannot be reached."""


@dataclass(frozen=True, eq=False)
class Tree:
    """A solved maze, as a tree whose root is its start."""

    #: The cells of the solution, from the start to the goal.
    path: Ints
    #: For each cell, the cell before it. The start is its own, and one outside the maze has -1.
    parent: Ints
    #: All the maze's cells, each later than its parent.
    order: Ints

    @cached_property
    def depth(self) -> Ints:
        """For each cell, the cells on the longest way onwards from it, itself included."""
        depth = np.ones(len(self.parent), np.int32)
        run(_measure_depths, len(self.order), self.parent, self.order, depth)
        return depth

    def false_branches(self) -> Ints:
        """Return the first cell of each branch that leaves the solution between its two ends."""
        on_path = mask_of(self.path, self.parent.shape)
        between_ends = mask_of(self.path[1:-1], self.parent.shape)
        return np.flatnonzero(between_ends[self.parent] & ~on_path)

    def choices(self, effort: Effort) -> Ints:
        """Return the first cell of each branch off the solution that is deep enough to count."""
        on_path = mask_of(self.path, self.parent.shape)
        may_fork = on_path.copy()
        # With short branches, all the cells that are left over hang from the goal. A solver has
        # finished before coming to those, so they are no choice.
        if effort.has_short_branches:
            may_fork[self.path[-1]] = False
        is_in_maze = self.parent >= 0
        leaves_path = is_in_maze & may_fork[self.parent] & ~on_path
        return np.flatnonzero(leaves_path & (self.depth >= effort.depth))

    def keeps(self, effort: Effort) -> bool:
        """Return whether it has the steps and the choices that an age promises."""
        if effort.promise == Promise():  # there is none, and counting choices is slow
            return True
        return not effort.promise.missed_by(len(self.path), len(self.choices(effort)))


def solve(mesh: Mesh, arms: Bytes, start: int, goal: int) -> Tree:
    """Solve the maze whose cells have these ways out, or raise `NotPerfectError`.

    scipy has a breadth-first search too, but importing it takes longer than a plain maze does.
    """
    if ((arms > 0) != mesh.inside).any():  # a cell is shut in, or a passage leads out of the maze
        raise NotPerfectError
    cell_count = int(np.count_nonzero(mesh.inside))
    parent = np.full(arms.size, -1, np.int32)
    path = np.empty(cell_count, np.int32)
    queue = np.empty(cell_count + SPARE, np.int32)
    onward = np.empty(cell_count + SPARE, np.uint8)
    tables = mesh.moves.stride, mesh.moves.step, mesh.moves.back, FIRST_DIRECTION
    length = run(_search, cell_count, arms, *tables, start, goal, parent, path, queue, onward)
    if not length:
        raise NotPerfectError
    return Tree(path=path[:length][::-1].copy(), parent=parent, order=queue[:cell_count])


def _search(
    arms: Buffer,
    stride: int,
    step: Buffer,
    back: Buffer,
    first_direction: Buffer,
    start: int,
    goal: int,
    parent: Buffer,
    path: Buffer,
    queue: Buffer,
    onward: Buffer,
) -> int:
    """Fill in `parent`, `queue` and `path`, from the goal backwards, and return the path's length.

    This is a kernel (see `compiled.py`), and moves by the tables of an `adjacency.MoveTable`. For
    each cell in the queue, `onward` has its ways out but for the one that it was entered by.

    No cell is marked as seen. So a loop would fill the queue for ever, and a closed room would
    leave it short. For either, the result is 0.
    """
    cell_count = len(queue) - SPARE
    parent[start] = start
    queue[0] = start
    onward[0] = arms[start]
    done = 0
    found = 1
    while done < found <= cell_count:
        cell = queue[done]
        ways = onward[done]
        done += 1
        while ways:
            move = cell * stride + first_direction[ways]
            ways &= ways - 1  # clear the lowest bit, which is that direction's
            beyond = cell + step[move]
            parent[beyond] = cell
            queue[found] = beyond
            onward[found] = arms[beyond] ^ (1 << back[move])
            found += 1
    if found != cell_count or parent[goal] < 0:
        return 0

    path[0] = goal
    length = 1
    while path[length - 1] != start:
        path[length] = parent[path[length - 1]]
        length += 1
    return length


def _measure_depths(parent: Buffer, order: Buffer, depth: Buffer) -> int:
    """A kernel that passes each cell's depth on to its parent, from the furthest cells inwards."""
    for index in range(len(order) - 1, 0, -1):
        cell = order[index]
        before = parent[cell]
        if depth[before] <= depth[cell]:
            depth[before] = depth[cell] + 1
    return 0


def checked(maze: Maze) -> Tree:
    """Solve the maze afresh, and insist that its one solution is its route."""
    route = maze.route.cells
    tree = solve(maze.mesh, maze.mesh.arms(maze.passages), int(route[0]), int(route[-1]))
    if not np.array_equal(tree.path, route):
        raise AssertionError("the maze's solution is not its route")
    return tree

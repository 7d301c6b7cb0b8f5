"""Search a finished maze: check it, solve it, count its choices."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from picmaze.model.arrays import Bytes, Ints, mask_of
from picmaze.model.clusters import Buffer
from picmaze.model.compiled import run
from picmaze.model.lattice import FIRST_DIRECTION
from picmaze.model.maze import Maze
from picmaze.model.mesh import Mesh
from picmaze.options.effort import REAL_CHOICE, Effort

SPARE = 8  # places in the queue: the most arms that a cell can have


class NotPerfectError(ValueError):
    """The maze has a loop, or a cell that cannot be reached."""


@dataclass(frozen=True, eq=False)
class Tree:
    """A perfect maze, hung from its start."""

    path: Ints
    #: For each cell, the cell before it; and all the cells, each after that one.
    parent: Ints
    order: Ints

    @cached_property
    def depth(self) -> Ints:
        """For each cell: how far the passages go on from it, itself included."""
        depth = np.ones(len(self.parent), np.int32)
        run(_deepen, len(self.order), self.parent, self.order, depth)
        return depth

    def false_branches(self) -> Ints:
        """The first cell of each branch that leaves the solution between its ends."""
        flat = self.parent.shape
        leaves = mask_of(self.path[1:-1], flat)[self.parent] & ~mask_of(self.path, flat)
        return np.flatnonzero(leaves)

    def branches(self, deep: int) -> Ints:
        """The first cell of each branch that is so deep, with those from the start and the goal."""
        on_path = mask_of(self.path, self.parent.shape)
        return np.flatnonzero(
            on_path[self.parent] & ~on_path & (self.parent >= 0) & (self.depth >= deep)
        )

    def choices(self, deep: int) -> int:
        return len(self.branches(deep))

    def keeps(self, effort: Effort) -> bool:
        """Whether it has the steps and the choices that an age promises."""
        return not effort.promise.missed_by(len(self.path), self.choices(effort.depth))

    def real_choices(self) -> int:
        return int((self.depth[self.false_branches()] >= REAL_CHOICE).sum())


def solve(mesh: Mesh, arms: Bytes, start: int, goal: int) -> Tree:
    """Breadth first. scipy has this too, but importing it takes longer than a plain maze does."""
    if ((arms > 0) != mesh.inside).any():
        raise NotPerfectError
    cells, moves = int(np.count_nonzero(mesh.inside)), mesh.moves
    parent, path = np.full(arms.size, -1, np.int32), np.empty(cells, np.int32)
    queue, onward = np.empty(cells + SPARE, np.int32), np.empty(cells + SPARE, np.uint8)
    tables = moves.stride, moves.step, moves.back, FIRST_DIRECTION
    length = run(_search, cells, arms, *tables, start, goal, parent, path, queue, onward)
    if not length:
        raise NotPerfectError
    return Tree(path[:length][::-1].copy(), parent, queue[:cells])


def _search(
    arms: Buffer,
    stride: int,
    step: Buffer,
    back: Buffer,
    first_turn: Buffer,
    start: int,
    goal: int,
    parent: Buffer,
    path: Buffer,
    queue: Buffer,
    onward: Buffer,
) -> int:
    """Writes the path backwards, and returns its length: 0 if it is not perfect.

    It never turns back, so a loop would fill the queue for ever, and a closed room leave it short.
    """
    queue[0] = parent[start] = start
    onward[0], done, found, cells = arms[start], 0, 1, len(queue) - SPARE
    while done < found <= cells:
        cell, ways = queue[done], onward[done]
        done += 1
        while ways:
            link = cell * stride + first_turn[ways]
            ways &= ways - 1
            queue[found] = beyond = cell + step[link]
            onward[found], parent[beyond] = arms[beyond] ^ 1 << back[link], cell
            found += 1
    if found != cells or parent[goal] < 0:
        return 0
    path[0], length = goal, 1
    while path[length - 1] != start:
        path[length] = parent[path[length - 1]]
        length += 1
    return length


def _deepen(parent: Buffer, order: Buffer, depth: Buffer) -> int:
    for at in range(len(order) - 1, 0, -1):
        cell = order[at]
        depth[parent[cell]] = max(depth[parent[cell]], depth[cell] + 1)
    return 0


def checked(maze: Maze) -> Tree:
    """Solve the maze afresh, and insist that its one solution is its route."""
    route = maze.route.cells
    tree = solve(maze.mesh, maze.arms, int(route[0]), int(route[-1]))
    if not np.array_equal(tree.path, route):
        raise AssertionError("the maze's solution is not its route")
    return tree


def depth_first_moves(maze: Maze, tree: Tree, rng: np.random.Generator) -> list[int]:
    """Each cell that a depth-first searcher stands on, in turn, from start to goal.

    The searcher is lucky enough to pass by the biggest false branches, which would take too long
    to watch: its mistakes add up to about half the solution, or to the smallest three.
    """
    arms, parent, table = maze.arms.ravel().data, tree.parent.data, maze.mesh.moves
    step = table.step.ravel().data

    def explore(branch: int) -> list[int]:
        moves, stack = [], [branch]
        while stack:
            cell = stack.pop()
            moves.append(cell if cell >= 0 else ~cell)  # a complement is a return to that cell
            for turn in table.directions if cell >= 0 else ():
                beyond = cell + step[cell * table.stride + turn]
                if arms[cell] >> turn & 1 and beyond != parent[cell]:
                    stack += [~cell, beyond]
        return [*moves, parent[branch]]

    branches = tree.false_branches()
    depth = tree.depth[branches]
    mistakes: dict[int, list[int]] = {}
    allowance = len(tree.path)
    order = np.argsort(np.where(depth < 3, depth + 12, depth) * rng.uniform(0.5, 1, len(depth)))
    for branch in branches[order].tolist():
        moves = explore(branch)
        allowance -= len(moves)
        if allowance < 0 and len(mistakes) >= 3:
            break
        mistakes.setdefault(parent[branch], []).extend(moves)
    return [move for cell in tree.path.tolist() for move in (cell, *mistakes.get(cell, ()))]

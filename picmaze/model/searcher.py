"""The wanderings of someone who solves a maze depth first, for an animation or a game to show.

A true depth-first search would take too long to watch. This searcher is lucky enough to pass by the
largest false branches. It goes into some smaller ones, explores each to its end, and comes back.
"""

import numpy as np

from picmaze.model.maze import Maze
from picmaze.model.solve import Tree

#: Mistakes stop once they have as many moves as the solution, if made at this many places or more.
FEWEST_MISTAKES = 3
#: A branch of less than this depth makes a dull mistake,
DULL_DEPTH = 3
#: so it is ranked as if it were this much deeper.
DULL_PENALTY = 12
#: Each depth is multiplied by a random factor in this range, to vary the branches that are taken.
LUCK = (0.5, 1)


def depth_first_moves(maze: Maze, tree: Tree, rng: np.random.Generator) -> list[int]:
    """Return each cell that the searcher stands on, in turn, from the start to the goal."""
    branches = tree.false_branches()
    depths = tree.depth[branches]
    ranks = np.where(depths < DULL_DEPTH, depths + DULL_PENALTY, depths)
    smallest_first = branches[np.argsort(ranks * rng.uniform(*LUCK, len(ranks)))]

    mistakes_at: dict[int, list[int]] = {}  # by the cell of the solution that they leave
    moves_left = len(tree.path)
    for branch in smallest_first.tolist():
        mistake = _there_and_back(maze, tree, branch)
        moves_left -= len(mistake)
        if moves_left < 0 and len(mistakes_at) >= FEWEST_MISTAKES:
            break
        fork = mistake[-1]
        mistakes_at.setdefault(fork, []).extend(mistake)

    moves = []
    for cell in tree.path.tolist():
        moves.append(cell)
        moves.extend(mistakes_at.get(cell, ()))
    return moves


def _there_and_back(maze: Maze, tree: Tree, first: int) -> list[int]:
    """Return the moves that explore a whole branch from its first cell, and step out of it."""
    table = maze.mesh.moves
    # Python indexes a memoryview several times faster than an array.
    arms = maze.arms.ravel().data
    step = table.step.ravel().data
    parent = tree.parent.data

    moves = []
    stack = [(first, False)]  # each cell to go to, and whether that is a return to it
    while stack:
        cell, is_return = stack.pop()
        moves.append(cell)
        if is_return:
            continue
        for direction in table.directions:
            is_open = (arms[cell] >> direction) & 1
            beyond = cell + step[cell * table.stride + direction]
            if is_open and beyond != parent[cell]:
                stack += [(cell, True), (beyond, False)]
    return [*moves, parent[first]]

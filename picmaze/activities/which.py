"""`which`: there are several goals, and the way reaches just one.

The others stand at dead ends. The way to each is then walled off by a *barrier*, far from it, so
that the eye cannot tell it from the true goal:

    start ----+--------+---- goal
              |        |
              +-#------)---- another goal          # is the barrier

`board.astray` is each cell's steps from the solution, and `board.leaves_at` is the step of the
solution from which its false way branches off.
"""

from dataclasses import replace
from math import ceil

import numpy as np

from picmaze.activities.cells import Board, too_small_for
from picmaze.model.maze import Maze
from picmaze.model.token_places import places_for
from picmaze.model.tokens import Role, Task, Token

#: A false goal is at least this many steps from the solution, to leave room for its barrier.
LEAST_ASTRAY = 5
#: It is further by this share of the solution's steps, counting up to so many of them. On a short
#: stub of road, anyone would see at once that it is cut off.
LEAST_SHARE_ASTRAY = 0.15
LONG_ENOUGH = 90
#: The barrier is about this share of the way from the solution to the false goal.
BARRIER_AT = 0.15
#: It is within this share of that way, or the goal would be plainly cut off.
LATEST_BARRIER = 0.5
#: On roads, the false way before it has at least this many steps, or else none. A stub is ugly.
SHORTEST_STUB = 4
#: If it can be, a barrier is more than this many steps from a bridge.
CLEAR_OF_BRIDGES = 3
#: But for the youngest, whose pages have few roads, there are at least this many false goals.
FEWEST_FALSE = 2
#: In cells: a false goal is further than this from any other goal, and from the start.
APART = 3
#: A false goal has at least this share of the true one's room, since all are drawn at one size.
ROOMY = 0.8


def with_false_goals(board: Board, task: Task, rng: np.random.Generator) -> Maze:
    """Return the maze with the task's pictures dealt at random to its goal and some false ones."""
    start, goal = board.tree.path[[0, -1]].tolist()
    least_astray = LEAST_ASTRAY + LEAST_SHARE_ASTRAY * min(len(board.tree.path), LONG_ENOUGH)
    places = board.goal_places[board.astray[board.goal_places] >= least_astray]
    _, (true_radius,) = places_for(board.maze, board.tree.path[-1:], Role.GOAL)
    _, radii = places_for(board.maze, places, Role.GOAL)
    places = places[radii >= ROOMY * true_radius]
    # Each false way offers just its furthest dead end, which is the most like a true goal.
    furthest_first = places[np.argsort(-board.astray[places], kind="stable")]
    _, first_of_its_way = np.unique(board.leaves_at[furthest_first], return_index=True)
    blocked = {
        cell: _cell_to_shut(board, cell) for cell in furthest_first[first_of_its_way].tolist()
    }
    possible = np.array([cell for cell, shut in blocked.items() if shut is not None], int)

    false = board.spread(possible, [start, goal], len(task.pictures) - 1, APART)
    if len(false) < (1 if board.maze.recipe.level.is_gentle else FEWEST_FALSE):
        raise too_small_for("several goals")
    shut = np.array([blocked[cell] for cell in false])
    barriers = board.maze.mesh.barriers_at(shut, board.tree.parent[shut])
    pictures = rng.permutation(task.pictures).tolist()
    goals = zip([goal, *false], pictures, strict=False)
    tokens = {cell: Token(Role.GOAL, picture) for cell, picture in goals}
    return replace(board.maze, barriers=barriers).with_tokens(tokens)


def _cell_to_shut(board: Board, goal: int) -> int | None:
    """Return a cell on the false way to this goal, in a stretch with no fork or bridge; or None."""
    way = board.way_to(goal)[-board.astray[goal] :]
    is_plain = [len(board.children[cell]) == 1 and board.usable[cell] for cell in way]
    latest = min(len(way) - 1, ceil(LATEST_BARRIER * len(way)))
    steps = [step for step in range(latest) if all(is_plain[max(0, step - 1) : step + 2])]
    if board.maze.recipe.grid == "roads":
        steps = [step for step in steps if not 0 < step < SHORTEST_STUB]
    else:  # a wall beside the solution would be plain to see
        steps = [step for step in steps if step > 0]
    if not steps:
        return None
    aim = BARRIER_AT * len(way)

    def faults(step: int) -> tuple[bool, float]:
        near = way[max(0, step - CLEAR_OF_BRIDGES) : step + CLEAR_OF_BRIDGES + 1]
        return not board.usable[near].all(), abs(step - aim)

    return way[min(steps, key=faults)]

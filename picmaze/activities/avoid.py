"""`avoid`: several ways seem to go through, but a hazard shuts all but one.

A hazard stands at a dead end, whose far wall is then left out. That *gap* would be another way to
the goal, were it not for the hazard. So the maze is still perfect:

    start ----+------------+---- goal
              |            |
              +----X  . . .+          X is the hazard, and the dots are the gap
"""

from dataclasses import replace

import numpy as np

from picmaze.activities.cells import Board, too_small_for
from picmaze.model.maze import Maze
from picmaze.model.tokens import Role, Task, Token

#: There is a hazard for each this many cells, within these limits.
CELLS_PER_HAZARD = 28
FEWEST = 2
MOST = 9
#: In cells: two hazards are further apart than this, and so is a hazard from the solution.
APART = 2.5
CLEAR_OF_THE_WAY = 0.9
#: A wall is left out only if it is this long, in cells, so that the gap is plain to see.
LEAST_GAP = 0.55
#: On roads, a gap closes a loop of at least this many steps. A smaller one would be a mere blot.
SMALLEST_LOOP = 12
#: On roads a hazard is large, and would seem to shut the road beyond too. So it stands up to this
#: many steps back.
SET_BACK = 2


def with_hazards(board: Board, task: Task, rng: np.random.Generator) -> Maze:
    """Return the maze with hazards at some well spread dead ends, and a gap beyond each."""
    # Roads share no walls, so there each dead end is first given a shut link to the road ahead. Any
    # other mesh stays as it is.
    maze = board.maze.on(board.maze.mesh.with_walls_ahead(board.dead_ends))
    # For each dead end that could have a hazard, the cell on the other side of its gap.
    gaps = {}
    for cell in rng.permutation(board.dead_ends).tolist():
        beyond = _best_way_on(board, maze, cell)
        if beyond is not None:
            gaps[cell] = beyond

    wanted = int(np.clip(len(board.tree.order) // CELLS_PER_HAZARD, FEWEST, MOST))
    chosen = board.spread(np.array([*gaps], int), [], wanted, APART)
    if not chosen:
        raise too_small_for("ways that are shut")
    hazards = np.array(chosen)
    # Start again from the first mesh, so that only the chosen dead ends get such links.
    mesh = board.maze.mesh.with_walls_ahead(hazards)
    beyond_each = np.array([gaps[cell] for cell in chosen])
    maze = replace(board.maze.on(mesh), gaps=mesh.edges_between(hazards, beyond_each))
    if maze.recipe.grid == "roads":
        chosen = [_set_back(board, cell) for cell in chosen]
    return maze.with_tokens(dict.fromkeys(chosen, Token(Role.HAZARD, task.pictures[0])))


def _set_back(board: Board, dead_end: int) -> int:
    """Return a cell a little before a road's end, from which a hazard does not crowd the gap."""
    cell = dead_end
    for _ in range(SET_BACK):
        behind = board.way_to(cell)[-3:-1]  # it must not crowd a fork there, either
        if any(len(board.children[each]) > 1 or not board.usable[each] for each in behind):
            break
        cell = behind[-1]
    return cell


def _best_way_on(board: Board, maze: Maze, dead_end: int) -> int | None:
    """Return the cell beyond a wall that would spare a solver the most of the true way; or None."""
    mesh = maze.mesh
    to_the_way = np.abs(board.centres[board.tree.path] - board.centres[dead_end]).min()
    if to_the_way < CLEAR_OF_THE_WAY:
        return None
    (around,) = mesh.neighbors_of(np.array([dead_end]))
    edges = mesh.edges_between(np.full_like(around, dead_end), around)
    is_wide = np.abs(mesh.curves[edges, -1] - mesh.curves[edges, 0]) >= LEAST_GAP
    is_free = board.usable[around] & (around != board.tree.parent[dead_end])
    # `leaves_at` is the step of the solution from which a cell's false way branches off. So a gap
    # would skip the steps between the two. With none, it would be a mere loop in one false way.
    spared = np.abs(board.leaves_at[around] - board.leaves_at[dead_end]) * (is_wide & is_free)
    if maze.recipe.grid == "roads":
        loops = spared + board.astray[dead_end] + board.astray[around]
        spared[loops < SMALLEST_LOOP] = 0
    return int(around[spared.argmax()]) if spared.any() else None

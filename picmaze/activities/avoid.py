"""`avoid`: several ways seem to go through, but a hazard shuts all but one.

A hazard stands at a dead end, whose far wall is then left out. That *gap* would be another way to
the goal, were it not for the hazard. So the maze is still perfect:

    start ----+------------+---- goal
              |            |
              +----X  . . .+          X is the hazard, and the dots are the gap
"""

from dataclasses import replace
from itertools import takewhile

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
#: On roads, a gap closes a loop of at least this many steps, or half the solution's on a small
#: page. A smaller one would be a mere blot.
SMALLEST_LOOP = 12
#: And it spares at least this share of the solution, so that it is a short cut worth shutting.
LEAST_SHARE_SPARED = 0.1
#: On roads a hazard is large, so it stands up to this many steps back from the gap,
MOST_SET_BACK = 6
#: and best at least this many.
CLEAR_OF_THE_GAP = 2
#: The road there counts as straight if it bends by less than this many radians.
STRAIGHT = 0.3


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
        # A small child's page may have just one short cut. Another hazard then waits at a dead end.
        lairs = np.setdiff1d(board.dead_ends[board.astray[board.dead_ends] > APART], hazards)
        chosen += board.spread(lairs, chosen, FEWEST - len(chosen), APART)
    return maze.with_tokens(dict.fromkeys(chosen, Token(Role.HAZARD, task.pictures[0])))


def _set_back(board: Board, dead_end: int) -> int:
    """Return the cell near a road's end where a hazard is plainest: on a straight, with no fork."""
    way = board.way_to(dead_end)[::-1][: MOST_SET_BACK + 2]
    # It must shut no more than this one way, so it is past the last fork.
    stretch = list(takewhile(lambda cell: len(board.children[cell]) < 2, way[:-1]))

    def faults(back: int) -> tuple[bool, ...]:
        cell = way[back]
        ahead, here, behind = board.centres[[way[max(0, back - 1)], cell, way[back + 1]]]
        is_bent = abs(np.angle((ahead - here) / (here - behind))) > STRAIGHT
        return not board.usable[cell], board.by_a_fork[cell], back < CLEAR_OF_THE_GAP, is_bent

    return way[min(range(len(stretch)), key=faults)]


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
        spared[loops < min(SMALLEST_LOOP, len(board.tree.path) / 2)] = 0
        spared[spared < LEAST_SHARE_SPARED * len(board.tree.path)] = 0
    return int(around[spared.argmax()]) if spared.any() else None

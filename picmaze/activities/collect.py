"""`collect`: count the treasures that lie on the way. More lie on the false ways, to mislead."""

from math import ceil

import numpy as np

from picmaze.activities.cells import Board, too_small_for
from picmaze.model.maze import Maze
from picmaze.model.tokens import Role, Task, Token

#: A treasure off the way is at least this many steps from it, so that none is in doubt.
CLEARLY_OFF = 3
#: In cells: two treasures are further apart than this.
APART = 1.6
#: On roads they are larger, and so further apart.
APART_ON_ROADS = 1.9
FEWEST = 2
#: From a way that has room for no more, chance takes up to this many.
MOST_LEFT_OUT = 1
#: This many steps at each end of the solution have none, which would crowd the arrows.
BARE_ENDS = 3
#: On a very short way, that is just this share of it.
MOST_BARE = 0.2
#: The false ways have this share as many for their cells as the solution has.
FALSE_DENSITY = 0.7


def with_treasures(board: Board, task: Task, rng: np.random.Generator) -> Maze:
    """Return the maze with up to `task.count` treasures on its solution, and others off it."""
    is_on_roads = board.maze.recipe.grid == "roads"
    apart = APART_ON_ROADS if is_on_roads else APART
    bare = min(BARE_ENDS, ceil(MOST_BARE * len(board.tree.path)))
    path = board.tree.path[bare:-bare]
    usable = board.usable
    # On roads a treasure would hide a fork. But a very short way may have no other place.
    if is_on_roads and np.count_nonzero(~board.by_a_fork[path]) > 2 * FEWEST:
        usable = usable & ~board.by_a_fork
    on_way = rng.permutation(path[usable[path]])
    # `spread` picks cells that are far apart. It begins with the first, which is why they are
    # shuffled.
    true = board.spread(on_way, [], task.count, apart)
    if len(true) < FEWEST:
        raise too_small_for("things to collect")
    if len(true) < task.count:  # or a book's short ways would all be full, with the same answer
        true = true[: rng.integers(max(FEWEST, len(true) - MOST_LEFT_OUT), len(true) + 1)]

    off_way = np.flatnonzero(usable & (board.astray >= CLEARLY_OFF))  # steps from the way
    as_dense = FALSE_DENSITY * len(true) * len(off_way) / len(path)
    false = board.spread(off_way, true, max(1, round(as_dense)), apart)
    treasure = Token(Role.TREASURE, task.pictures[0])
    return board.maze.with_tokens(dict.fromkeys(true + false, treasure))

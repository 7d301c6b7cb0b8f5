"""`collect`: count the treasures that lie on the way. More lie on the false ways, to mislead."""

import numpy as np

from picmaze.activities.cells import Board, too_small_for
from picmaze.model.maze import Maze
from picmaze.model.tokens import Role, Task, Token

#: A treasure off the way is at least this many steps from it, so that none is in doubt.
CLEARLY_OFF = 3
#: In cells: two treasures are further apart than this.
APART = 1.6
FEWEST = 2
#: This many steps at each end of the solution have none, which would crowd the arrows.
BARE_ENDS = 3
#: The false ways have this share as many for their cells as the solution has.
FALSE_DENSITY = 0.7


def with_treasures(board: Board, task: Task, rng: np.random.Generator) -> Maze:
    """Return the maze with up to `task.count` treasures on its solution, and others off it."""
    path = board.tree.path[BARE_ENDS:-BARE_ENDS]
    on_way = rng.permutation(path[board.usable[path]])
    # `spread` picks cells that are far apart. It begins with the first, which is why they are
    # shuffled.
    true = board.spread(on_way, [], task.count, APART)
    if len(true) < FEWEST:
        raise too_small_for("things to collect")

    off_way = np.flatnonzero(board.usable & (board.astray >= CLEARLY_OFF))  # steps from the way
    as_dense = FALSE_DENSITY * len(true) * len(off_way) / len(on_way)
    false = board.spread(off_way, true, max(1, round(as_dense)), APART)
    treasure = Token(Role.TREASURE, task.pictures[0])
    return board.maze.with_tokens(dict.fromkeys(true + false, treasure))

"""Lay a trail's letters in order along a maze's solution, and false ones in its wrong turnings.

start  . c . . . . a . . . . t  goal
             |         |
             o         m . . r          a turning is a false branch off the solution

Of each cell, `board.astray` is its steps from the solution, and `tree.depth` is the cells on the
longest way onward from it. `tree.order` lists every cell after the one that leads to it.
"""

import numpy as np

from picmaze.activities.cells import Board
from picmaze.activities.false_letters import false_letters, is_rude
from picmaze.errors import PicmazeError
from picmaze.model.arrays import Ints, Mask
from picmaze.model.maze import Maze
from picmaze.model.solve import Tree
from picmaze.model.tokens import Role, Token
from picmaze.words.trail import letters_in

#: There are at most this many false letters for each true one, and one in this many cells.
MOST_FALSE = 7
CELLS_TO_A_LETTER = 4
#: A turning's first letter lies this many cells into it.
INTO_A_TURNING = 3


def with_letters(board: Board, trail: str) -> Maze:
    """Return the maze with the trail's letters on its solution, and false ones off it."""
    word = letters_in(trail)
    tree, usable, on_path = board.tree, board.usable, board.on_path
    # The first cell of each turning, and the step of the solution from which it leaves.
    turnings = tree.order[board.astray[tree.order] == 1]
    forks = board.leaves_at[turnings]

    steps = _true_steps(word, np.flatnonzero(usable[tree.path]), forks)
    true = dict(zip(tree.path[steps].tolist(), word, strict=True))
    # A late turning leaves the solution when the whole word has been collected.
    is_late = forks >= steps[-1]
    free = usable & ~on_path
    cells = _false_cells(board, free, [*true], turnings[~is_late], turnings[is_late])

    laid = dict(true)
    rng = np.random.default_rng(board.maze.seed)
    for cell in tree.order[np.isin(tree.order, cells)].tolist():  # each after those before it
        passed = [each for each in board.way_to(cell)[:-1] if each in laid]
        collected = sum(each in true for each in passed)
        if allowed := false_letters(word, collected, [laid[each] for each in passed]):
            laid[cell] = allowed[rng.integers(len(allowed))]
    return board.maze.with_tokens({cell: Token(Role.LETTER, laid[cell]) for cell in laid})


def _true_steps(word: list[str], steps: Ints, forks: Ints) -> Ints:
    """The step for each letter: spread evenly among these steps, and ending on the last.

    Where a word begins rudely, as "butterfly" does, its next letter follows at once, so that no
    turning can leave with just the rude part spelt.
    """
    # A place is an index into `steps`, which are those of the solution that can hold a letter.
    # `forks` are the steps at which turnings leave it.
    places = np.arange(len(steps))
    follows_at_once = [is_rude(word[:at]) for at in range(len(word))]
    forks_passed = np.searchsorted(np.sort(forks), steps)
    no_fork_before_the_next = np.append(np.diff(forks_passed) == 0, False)

    # From the last letter back: a mask for each, of the places that leave room for the rest. Those
    # lie before a place for the next letter: just before it, if that one must follow at once.
    possible = [places == len(steps) - 1]
    for next_is_at_once in reversed(follows_at_once[1:]):
        for_the_next = possible[0]
        if next_is_at_once:
            possible.insert(0, no_fork_before_the_next & np.roll(for_the_next, -1))
        else:
            possible.insert(0, places < places[for_the_next].max(initial=0))
    if not possible[0].any():
        cause = f"The solution is too short for {len(word)} letters"
        raise PicmazeError(cause, "give a shorter `trail`, a larger `size` or a harder level")

    chosen = []
    last = -1
    for at, allowed in enumerate(possible):
        choices = places[allowed & (places > last)]
        # The first letter is half a gap from the start, and the last is at the end.
        evenly_spread = (at + 0.5) / (len(word) - 0.5) * len(steps)
        ideal = last if follows_at_once[at] else evenly_spread
        last = choices[np.abs(choices - ideal).argmin()]
        chosen.append(last)
    return steps[chosen]


def _false_cells(board: Board, free: Mask, true: list[int], early: Ints, late: Ints) -> list[int]:
    """Where false letters go. `early` turnings leave before the last true letter; `late`, after."""
    tree = board.tree
    most = min(MOST_FALSE * len(true), free.sum() // CELLS_TO_A_LETTER)
    deep = early[tree.depth[early] >= INTO_A_TURNING]
    deepest = deep[np.argsort(-tree.depth[deep], kind="stable")][:most]
    cells = [cell for turning in deepest if free[cell := _a_little_way_into(turning, tree)]]
    # A late turning must add a letter, or that way would spell the word too.
    cells += _first_free(tree, late, free)
    as_dense_as_the_true = round(len(true) * free.sum() / len(tree.path))
    more = min(most - len(cells), as_dense_as_the_true)
    return cells + board.spread(np.flatnonzero(free), true + cells, more)


def _a_little_way_into(turning: int, tree: Tree) -> int:
    """Along its longest way."""
    cell = turning
    for _ in range(INTO_A_TURNING - 1):
        onward = np.flatnonzero(tree.parent == cell)
        cell = onward[tree.depth[onward].argmax()]
    return int(cell)


def _first_free(tree: Tree, cells: Ints, free: Mask) -> list[int]:
    """The first free cell on each way onward from these."""
    found: list[int] = []
    while len(cells):
        found += cells[free[cells]].tolist()
        cells = np.flatnonzero(np.isin(tree.parent, cells[~free[cells]]))
    return found

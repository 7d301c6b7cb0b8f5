"""Lay a trail's letters in order along a maze's solution, and false ones in its wrong turnings.

start  . c . . . . a . . . . t  goal
             |         |
             o         m . . r          a turning is a false branch off the solution
"""

import numpy as np

from picmaze.errors import PicmazeError
from picmaze.model.arrays import Floats, Ints, Mask, mask_of
from picmaze.model.clearance import clearance, walls_of
from picmaze.model.curves import Points
from picmaze.model.maze import Maze
from picmaze.model.mesh import Mesh
from picmaze.model.solve import Tree
from picmaze.words.false_letters import false_letters, is_rude
from picmaze.words.trail import letters_in

#: A passage that bends may not run through its cell's centre, so a letter may move by one of these
#: (in cells, as x + yj): not at all, or a little or a little more in one of eight directions.
NUDGES = np.append(0, np.outer([0.1, 0.2], np.exp(0.25j * np.pi * np.arange(8))))
#: A letter moves only if it gains this much clearance for each cell that it moves.
WORTH_MOVING = 0.5
#: In cells: the width of a wall in the usual look, and the most room that a letter is given.
USUAL_WALL = 0.12
MOST_ROOM = 0.5
#: A cell gets no letter if it has less than this share of the usual cell's room.
ROOMY = 0.8
#: There are at most this many false letters for each true one, and one in this many cells.
MOST_FALSE = 7
CELLS_TO_A_LETTER = 4
#: A turning's first letter lies this many cells into it.
INTO_A_TURNING = 3


def letter_places(maze: Maze, cells: Ints) -> tuple[Points, Floats]:
    """For each of these cells: its roomiest spot, and how far that is from the nearest wall.

    The distance is to the middle of a usual wall, since the look decides how wide those are.
    """
    spots = maze.mesh.centres[cells, None] + NUDGES
    to_edge = clearance(spots, walls_of(maze, USUAL_WALL))
    radii = (to_edge + USUAL_WALL / 2).clip(max=MOST_ROOM)
    best = (radii - WORTH_MOVING * np.abs(NUDGES)).argmax(1)
    rows = np.arange(len(cells))
    return spots[rows, best], radii[rows, best]


def lay_trail(maze: Maze, tree: Tree, trail: str) -> dict[int, str]:
    """The letter of each cell that gets one."""
    word = letters_in(trail)
    usable = _usable_cells(maze)
    on_path = mask_of(tree.path, usable.shape)
    step_of = np.zeros(len(usable), int)
    step_of[tree.path] = np.arange(len(tree.path))
    # The first cell of each turning, and the step of the solution from which it leaves.
    turnings = tree.order[~on_path[tree.order] & on_path[tree.parent[tree.order]]]
    forks = step_of[tree.parent[turnings]]

    steps = _true_steps(word, np.flatnonzero(usable[tree.path]), forks)
    true = dict(zip(tree.path[steps].tolist(), word, strict=True))
    is_late = forks >= steps[-1]
    free = usable & ~on_path
    cells = _false_cells(maze.mesh, tree, free, [*true], turnings[~is_late], turnings[is_late])

    laid = dict(true)
    rng = np.random.default_rng(maze.seed)
    for cell in tree.order[np.isin(tree.order, cells)].tolist():  # each after those before it
        passed = [each for each in _way_to(cell, tree) if each in laid]
        collected = sum(each in true for each in passed)
        if allowed := false_letters(word, collected, [laid[each] for each in passed]):
            laid[cell] = allowed[rng.integers(len(allowed))]
    return dict(sorted(laid.items()))  # or the order of a file's text would spell the word


def _usable_cells(maze: Maze) -> Mask:
    """All but those that are tight, have a stone or a mark, or where two passages cross."""
    mesh = maze.mesh
    cells = np.flatnonzero(mesh.inside)
    _, radii = letter_places(maze, cells)
    usable = mask_of(cells[radii >= ROOMY * np.median(radii)], (mesh.inside.size,))
    usable[np.isin(mesh.centres, mesh.centres[mesh.hidden])] = False
    usable[maze.stones] = False
    for cell, door in zip(maze.route.cells[[0, -1]], maze.route.doors, strict=True):
        if door is None:
            usable[cell] = False
    return usable


def _true_steps(word: list[str], steps: Ints, forks: Ints) -> Ints:
    """The step for each letter: spread evenly among these steps, and ending on the last.

    Where a word begins rudely, as "butterfly" does, its next letter follows at once, so that no
    turning can leave with just the rude part spelt.
    """
    places = np.arange(len(steps))
    follows_at_once = [is_rude(word[:at]) for at in range(len(word))]
    forks_passed = np.searchsorted(np.sort(forks), steps)
    no_fork_before_the_next = np.append(np.diff(forks_passed) == 0, False)

    # From the last letter back: the places at which each one leaves room for the rest.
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
        evenly_spread = (at + 0.5) / (len(word) - 0.5) * len(steps)
        ideal = last if follows_at_once[at] else evenly_spread
        last = choices[np.abs(choices - ideal).argmin()]
        chosen.append(last)
    return steps[chosen]


def _false_cells(
    mesh: Mesh, tree: Tree, free: Mask, true: list[int], early: Ints, late: Ints
) -> list[int]:
    """Where false letters go. `early` turnings leave before the last true letter; `late`, after."""
    most = min(MOST_FALSE * len(true), free.sum() // CELLS_TO_A_LETTER)
    deep = early[tree.depth[early] >= INTO_A_TURNING]
    deepest = deep[np.argsort(-tree.depth[deep], kind="stable")][:most]
    cells = [cell for turning in deepest if free[cell := _a_little_way_into(turning, tree)]]
    # A late turning must add a letter, or that way would spell the word too.
    cells += _first_free(tree, late, free)
    as_dense_as_the_true = round(len(true) * free.sum() / len(tree.path))
    return cells + _spread(mesh, free, true + cells, min(most - len(cells), as_dense_as_the_true))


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


def _spread(mesh: Mesh, free: Mask, taken: list[int], count: int) -> list[int]:
    """Farthest point sampling: each in turn is the free cell furthest from all the letters."""
    cells = np.flatnonzero(free)
    spots = mesh.centres[cells]
    away = np.full(len(cells), np.inf)
    for cell in taken:
        away = np.minimum(away, np.abs(spots - mesh.centres[cell]))
    found = []
    for _ in range(count):
        furthest = away.argmax()
        found.append(int(cells[furthest]))
        away = np.minimum(away, np.abs(spots - spots[furthest]))
    return found


def _way_to(cell: int, tree: Tree) -> list[int]:
    """The cells that are passed on the way to this one, from the start."""
    way = []
    while cell != tree.parent[cell]:
        cell = int(tree.parent[cell])
        way.append(cell)
    return way[::-1]

"""Lay a word's letters in order along a maze's solution, and false ones in its wrong turnings."""

import unicodedata
from functools import cache
from importlib.resources import files
from string import ascii_lowercase, digits

import numpy as np

from picmaze.errors import PicmazeError
from picmaze.imaging.fonts import one_line
from picmaze.model.arrays import Floats, Ints, Mask, mask_of
from picmaze.model.curves import Points, points_on
from picmaze.model.maze import Maze
from picmaze.model.mesh import Mesh
from picmaze.model.solve import Tree
from picmaze.model.story import LONGEST_LETTER
from picmaze.subjects.lookup import folded

MOST_LETTERS = 24
#: From a cell's centre, in cells: a passage that bends may not run through the centre.
NUDGES = np.append(0, np.outer([0.1, 0.2], np.exp(0.25j * np.pi * np.arange(8))))
USUAL_WALL = 0.12  # cells: whoever draws the letters allows for this much
ROOMY = 0.8  # of the usual cell's clearance: a tighter cell gets no letter
#: At most so many false letters for each true one, and one in so many cells.
MOST_FALSE, CELLS_TO_A_LETTER = 7, 4
INTO_A_TURNING = 3  # cells
GIVEAWAY = 3  # letters: as much of a rude word as a child can finish
#: False letters come from the word's own alphabet. Those that `rude.txt` does not cover have no
#: vowels.
ALPHABETS = (
    ascii_lowercase.translate(str.maketrans("", "", "qxz")),
    hiragana
    := "あいうえおかきくけこさしすせそたちつてとなにぬねのはひふへほまみむめもやゆよらりるれろわ",
    "".join(chr(ord(each) + ord("ア") - ord("あ")) for each in hiragana),
    "бвгджзклмнпрстфцчш",
    "βγδζθκλμνξπρτφχψ",
)


def words_in(trail: str) -> list[list[str]]:
    """The letters of each word. In "2 4 6 8" or "5, 10, 15", each number counts as a letter."""
    words = [word.rstrip(",;") for word in one_line(trail).split()]
    if len(words) == 1 and words[0].count(",") > 1:
        words = words[0].split(",")
    if len(words) > 1 and all(map(_is_number, words)):
        found = [words]
    else:
        found = [letters for word in words if (letters := _letters_of(word))]
    if not 0 < (count := sum(map(len, found))) <= MOST_LETTERS:
        cause = f"The trail {trail[:30]!r} has {count} letters"
        raise PicmazeError(cause, f"give 1 to {MOST_LETTERS} letters or numbers")
    if any(len(letter) > LONGEST_LETTER for word in found for letter in word):
        raise PicmazeError(f"A number of the trail {trail[:30]!r} is too long", "shorten it")
    return found


def letters_in(trail: str) -> list[str]:
    return [letter for word in words_in(trail) for letter in word]


def is_of_numbers(trail: str) -> bool:
    return all(map(_is_number, letters_in(trail)))


def _is_number(word: str) -> bool:
    return any(map(str.isdecimal, word)) and not any(map(str.isalpha, word))


def _letters_of(word: str) -> list[str]:
    """An accent or a vowel sign stays with its letter, and what cannot be seen is left out."""
    letters: list[str] = []
    for char in word:
        if letters and unicodedata.category(char)[0] == "M":
            letters[-1] += char
        elif unicodedata.category(char) not in ("Cc", "Cf"):
            letters.append(char)
    return letters


def letter_places(maze: Maze, cells: Ints) -> tuple[Points, Floats]:
    """For each of these cells: its roomiest spot, and how far that is from the nearest wall."""
    from scipy.spatial import KDTree  # slow to import

    spots = maze.mesh.centres[cells, None] + NUDGES
    radii = np.full(spots.shape, 0.5)
    strokes = [(coat.curves, coat.width) for coat in maze.coats if not coat.is_wash]
    for curves, width in strokes or [(maze.lines()[0], None)]:
        points = points_on(curves, 6).ravel()
        away = KDTree(np.c_[points.real, points.imag]).query(
            np.stack([spots.real, spots.imag], -1)
        )[0]
        radii = np.minimum(radii, away - max(0, (width or 0) - USUAL_WALL) / 2)
    best = np.arange(len(cells)), (radii - np.abs(NUDGES) / 2).argmax(1)
    return spots[best], radii[best]


def lay_trail(maze: Maze, tree: Tree, trail: str) -> dict[int, str]:
    """The letter of each cell that gets one."""
    letters, usable, rng = letters_in(trail), _usable(maze), np.random.default_rng(maze.seed)
    off_path = ~mask_of(tree.path, usable.shape)
    turnings = tree.order[off_path[tree.order] & ~off_path[tree.parent[tree.order]]]
    step_of = np.zeros(len(usable), int)
    step_of[tree.path] = np.arange(len(tree.path))
    forks, roomy = step_of[tree.parent[turnings]], np.flatnonzero(usable[tree.path])
    steps = _true_steps(letters, roomy, forks)
    laid = dict(zip(tree.path[steps].tolist(), letters, strict=True))

    free = usable & off_path
    most = min(MOST_FALSE * len(letters), free.sum() // CELLS_TO_A_LETTER)
    early = turnings[(forks < steps[-1]) & (tree.depth[turnings] >= INTO_A_TURNING)]
    deepest = early[np.argsort(-tree.depth[early], kind="stable")][:most]
    cells = [cell for turning in deepest if free[cell := _within(tree, turning)]]
    # A turning after the last letter must add one, or that way would spell the word too.
    cells += _first_free(tree, turnings[forks >= steps[-1]], free)
    as_dense = round(len(letters) * free.sum() / len(tree.path))
    cells += _spread(maze.mesh, free, [*laid, *cells], min(most - len(cells), as_dense))

    for cell in tree.order[np.isin(tree.order, cells)].tolist():  # each after those before it
        way = _spelt_before(cell, tree, laid)
        if fitting := [each for each in _decoys(letters, len(way)) if _fits(way, each, letters)]:
            laid[cell] = fitting[rng.integers(len(fitting))]
    return dict(sorted(laid.items()))  # or the order of a file's text would spell the word


def _usable(maze: Maze) -> Mask:
    """Not a cell that is tight, has a stone or a mark, or where two passages cross."""
    mesh, route, usable = maze.mesh, maze.route, maze.mesh.inside.flatten()
    radii = letter_places(maze, np.flatnonzero(usable))[1]
    usable[usable.copy()] = radii >= ROOMY * np.median(radii)
    usable &= ~np.isin(mesh.centres, mesh.centres[mesh.hidden])
    usable[maze.stones] = False
    usable[route.cells[[0, -1]][[door is None for door in route.doors]]] = False
    return np.asarray(usable)


def _true_steps(letters: list[str], steps: Ints, forks: Ints) -> Ints:
    """Evenly among these steps of the solution, and ending on the last.

    Where a word begins rudely, as "butterfly" does, no turning may leave before the next letter.
    """
    is_clear = np.append(np.diff(np.searchsorted(np.sort(forks), steps)) == 0, False)
    is_rude = [folded("".join(letters[: at + 1])) in _rude() for at in range(len(letters) - 1)]
    places = np.arange(len(steps))
    # From the last letter back: the places at which each leaves room for the rest.
    possible = [places == len(steps) - 1]
    for rude in reversed(is_rude):
        before = places < places[possible[0]].max(initial=0)
        possible.insert(0, is_clear & np.roll(possible[0], -1) if rude else before)
    if not possible[0].any():
        cause = f"The solution is too short for {len(letters)} letters"
        raise PicmazeError(cause, "give a shorter `trail`, a larger `size` or a harder level")
    chosen = [-1]
    for at, (allowed, is_next) in enumerate(zip(possible, [False, *is_rude], strict=True)):
        choices = places[allowed & (places > chosen[-1])]
        even = (at + 0.5) / (len(letters) - 0.5) * len(steps)
        chosen.append(choices[0 if is_next else np.abs(choices - even).argmin()])
    return steps[chosen[1:]]


def _within(tree: Tree, cell: int) -> int:
    """The cell that lies a little way into a turning, by its longest way."""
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
    """Each in turn is the free cell that is furthest from all the letters."""
    cells, found = np.flatnonzero(free), []
    spots, away = mesh.centres[cells], np.full(len(cells), np.inf)
    for _ in range(count):
        for cell in taken:
            away = np.minimum(away, np.abs(spots - mesh.centres[cell]))
        found += (taken := [int(cells[away.argmax()])])
    return found


def _spelt_before(cell: int, tree: Tree, laid: dict[int, str]) -> list[str]:
    way = []
    while cell != tree.parent[cell]:
        cell = int(tree.parent[cell])
        way += [laid[cell]] if cell in laid else []
    return way[::-1]


def _decoys(letters: list[str], at: int) -> list[str]:
    """What could pass for the letter at this place in the word."""
    like = letters[min(at, len(letters) - 1)]
    if like[-1].isdecimal():  # a number that belongs to the sequence would be unfair
        near = [like[:-1] + digit for digit in digits]
        return [each for each in near if each not in letters] or near
    own = [each.lower() for each in letters if each[0].isalpha()]
    bases = {unicodedata.normalize("NFD", each)[0] for each in own}
    alphabet = next((each for each in ALPHABETS if bases.intersection(each)), own)
    is_capital = like.isupper() or "".join(letters).isupper()
    return [each.upper() if is_capital else each for each in alphabet]


def _fits(way: list[str], letter: str, letters: list[str]) -> bool:
    """A false way neither seems right, nor comes to spell the word or anything rude."""
    spelt, word = (folded("".join(each)) for each in ([*way, letter], letters))
    is_rude = any(spelt[at:] in _rude_beginnings() for at in range(len(spelt)))
    return not (is_rude or word.startswith(spelt) or spelt.endswith(word))


@cache
def _rude() -> frozenset[str]:
    lines = (files("picmaze.words") / "rude.txt").read_text("utf-8").splitlines()
    return frozenset(word for line in lines if not line.startswith("#") for word in line.split())


@cache
def _rude_beginnings() -> frozenset[str]:
    return _rude() | {word[:end] for word in _rude() for end in range(GIVEAWAY, len(word))}

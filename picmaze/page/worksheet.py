"""Draw a trail's letters in their cells, and the boxes to write them in."""

import numpy as np

from picmaze.errors import PicmazeError
from picmaze.model.arrays import Box
from picmaze.page import kdp
from picmaze.page.canvas import Canvas
from picmaze.scene.marks import DISC, mark, plate
from picmaze.scene.shapes import Label
from picmaze.scene.view import View
from picmaze.words.laying import letter_places
from picmaze.words.trail import runs_leftwards, words_in

#: In radii of the room in a cell: a letter's size, and its greatest width.
LETTER_SIZE, LETTER_WIDTH = 1.85, 1.6
ON_A_KEY = 1.05, 1.5  # times as large: at least, and at most
#: In sizes: from a letter's middle down to its baseline, if it is tall and if it is small.
TALL, SMALL = 0.35, 0.26
ASCENDING, DESCENDING = "bdfhiklt", "gpqy"
#: Of a box's side.
BETWEEN, BETWEEN_WORDS, CORNER, RIM, WRITING = 0.14, 0.5, 0.16, 0.03, 0.68


def letters_on(canvas: Canvas, view: View, solved: bool) -> None:
    """An answer has just the true ones, on discs, and only if they are large enough to print."""
    maze = view.maze
    if not (letters := maze.story.letters):
        return
    spots, radii = letter_places(maze, np.array([*letters]))
    radius = radii.min() * view.pitch - view.wall_width / 2
    ems = {letter: max(0.1, canvas.ems(letter, bold=True)) for letter in letters.values()}
    sizes = {letter: min(LETTER_SIZE, LETTER_WIDTH / ems[letter]) for letter in ems}
    needed = canvas.smallest / min(sizes.values())
    if solved:  # a disc may cover the walls, now that they have done their work
        radius = np.clip(1.01 * needed, *np.multiply(ON_A_KEY, radius))
    if radius < needed:
        if solved:
            return
        remedy = "give a smaller `size`, a wider `cell`, or larger `paper`"
        raise PicmazeError("The cells are too narrow for the letters of a trail", remedy)
    for (cell, letter), spot in zip(letters.items(), view.place(spots).tolist(), strict=True):
        if solved and not maze.route.mask.flat[cell]:
            continue
        if solved:
            canvas.polygons.append(mark(DISC, spot, 1.2 * radius, canvas.ink))
            canvas.polygons.append(mark(DISC, spot, 1.1 * radius, canvas.paper))
        _centre(canvas, letter, spot, float(radius * sizes[letter]), _drop(letter))


def _drop(letter: str) -> float:
    if letter in DESCENDING:
        return SMALL / 2
    return SMALL if letter.islower() and letter.isascii() and letter not in ASCENDING else TALL


def _centre(canvas: Canvas, letter: str, at: complex, size: float, drop: float) -> None:
    baseline = at.imag + drop * size
    canvas.labels.append(Label(letter, at.real, baseline, size, np.inf, canvas.ink, 0.5, True))


def boxes(canvas: Canvas, trail: str, place: Box, filled: bool) -> None:
    """A row of them, as large as fits."""
    (left, top, right, bottom), words = place, words_in(trail)
    letters = [letter for word in words for letter in word]
    aspect = max(1, *(WRITING * canvas.ems(letter, bold=True) + CORNER for letter in letters))
    breaks = np.repeat(np.arange(len(words)), list(map(len, words)))
    starts = np.arange(len(letters)) * (aspect + BETWEEN) + breaks * BETWEEN_WORDS
    side = min(bottom - top, (right - left) / (starts[-1] + aspect))
    first = (left + right - side * (starts[-1] + aspect)) / 2
    if runs_leftwards(trail):
        starts = starts[-1] - starts
    for letter, x in zip(letters, first + side * starts, strict=True):
        box, rim = (x, bottom - side, x + aspect * side, bottom), max(RIM * side, kdp.HAIRLINE)
        canvas.polygons.append(plate(box, CORNER * side, canvas.soft, rim))
        if filled:
            middle = complex(x + aspect * side / 2, bottom - side / 2)
            _centre(canvas, letter, middle, max(canvas.smallest, WRITING * side), TALL)

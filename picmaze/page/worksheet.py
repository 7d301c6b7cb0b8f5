"""Draw the letters that a solver collects on the way, and the boxes to write them in.

The word that they spell is the maze's *trail*. False letters lie on the wrong turnings. A "letter"
may be a whole number too, such as 12.
"""

import numpy as np

from picmaze.errors import PicmazeError
from picmaze.model.arrays import Box
from picmaze.model.curves import Points
from picmaze.model.maze import Maze
from picmaze.page import kdp
from picmaze.page.canvas import Canvas
from picmaze.scene.marks import DISC, mark, plate
from picmaze.scene.view import View
from picmaze.words.laying import letter_places
from picmaze.words.trail import runs_leftwards, words_in

# Each letter has a circle of free floor. These lengths are in radii of that.
#: A letter's size, and its greatest width.
LETTER_SIZE = 1.85
LETTER_WIDTH = 1.6
#: On an answer, it stands on a disc of paper, which has a rim of ink.
DISC_RADIUS = 1.1
RIM_RADIUS = 1.2
#: A disc may cover the walls, so on an answer the circle grows by a factor between these.
LEAST_GROWTH = 1.05
MOST_GROWTH = 1.5
#: It grows this many times as much as the letters need, so that no rounding leaves them too small.
GROWTH_SLACK = 1.01
#: Ems. A letter counts as at least this wide, since an accent alone may have no width.
LEAST_EMS = 0.1

#: Ems. From a letter's middle down to its baseline: for A or b, for a or c, and for g or p.
TALL_DROP = 0.35
SMALL_DROP = 0.26
DESCENDING_DROP = 0.13
ASCENDING = "bdfhiklt"
DESCENDING = "gpqy"

# These lengths are shares of the height of a box to write in.
#: Between two boxes, and what is added to that between two words.
BOX_GAP = 0.14
WORD_GAP = 0.5
#: The radius of its corners, and the width of its line.
BOX_CORNER = 0.16
BOX_LINE = 0.03
#: The size of the letter that an answer shows in it.
WRITING_SIZE = 0.68


def add_letters(canvas: Canvas, view: View, solved: bool) -> None:
    """Add the letters in the cells. An answer has just the true ones, if they are large enough."""
    maze = view.maze
    letters = maze.story.letters
    if not letters:
        return
    spots, radius = _circles(maze, view)
    sizes = {letter: _size_in_radii(canvas, letter) for letter in letters.values()}
    least_radius = canvas.smallest / min(sizes.values())
    if solved:
        radius = np.clip(GROWTH_SLACK * least_radius, LEAST_GROWTH * radius, MOST_GROWTH * radius)
    if radius < least_radius:
        if solved:
            return
        remedy = "give a smaller `size`, a wider `cell`, or larger `paper`"
        raise PicmazeError("The cells are too narrow for the letters of a trail", remedy)

    floor = view.pen.floor_theme
    ink, paper = (floor.wall, floor.paper) if maze.scenery else (canvas.ink, canvas.paper)
    for (cell, letter), spot in zip(letters.items(), spots.tolist(), strict=True):
        if solved and not maze.route.mask.flat[cell]:
            continue
        if solved:
            canvas.polygons.append(mark(DISC, spot, RIM_RADIUS * radius, ink))
            canvas.polygons.append(mark(DISC, spot, DISC_RADIUS * radius, paper))
        size = float(radius * sizes[letter])
        canvas.write(letter, spot + 1j * _drop_of(letter) * size, size, color=ink, bold=True)


def _circles(maze: Maze, view: View) -> tuple[Points, float]:
    """Return where each letter goes in the scene, and the radius that all have room for."""
    spots, radii = letter_places(maze, np.array(list(maze.story.letters)))
    return view.place(spots), radii.min() * view.pitch - view.wall_width / 2


def _size_in_radii(canvas: Canvas, letter: str) -> float:
    ems = max(LEAST_EMS, canvas.ems(letter, bold=True))
    return min(LETTER_SIZE, LETTER_WIDTH / ems)


def _drop_of(letter: str) -> float:
    if letter in DESCENDING:
        return DESCENDING_DROP
    is_small = letter.islower() and letter.isascii() and letter not in ASCENDING
    return SMALL_DROP if is_small else TALL_DROP


def add_writing_boxes(canvas: Canvas, trail: str, place: Box, filled: bool) -> None:
    """Add a row of boxes, one for each letter, as large as fits at the foot of this place."""
    words = words_in(trail)
    letters = [letter for word in words for letter in word]
    # The row is laid out for boxes that are 1 tall, and then scaled.
    widest = max(canvas.ems(letter, bold=True) for letter in letters)
    width = max(1, WRITING_SIZE * widest + BOX_CORNER)
    word_numbers = np.repeat(np.arange(len(words)), [len(word) for word in words])
    starts = np.arange(len(letters)) * (width + BOX_GAP) + word_numbers * WORD_GAP
    row_width = starts[-1] + width
    if runs_leftwards(trail):
        starts = starts[-1] - starts

    left, top, right, bottom = place
    height = min(bottom - top, (right - left) / row_width)
    row_left = (left + right - height * row_width) / 2
    line = max(BOX_LINE * height, kdp.HAIRLINE)
    for letter, x in zip(letters, row_left + height * starts, strict=True):
        box = x, bottom - height, x + width * height, bottom
        canvas.polygons.append(plate(box, BOX_CORNER * height, canvas.soft, rim=line))
        if filled:
            middle = complex(x + width * height / 2, bottom - height / 2)
            size = max(canvas.smallest, WRITING_SIZE * height)
            canvas.write(letter, middle + 1j * TALL_DROP * size, size, bold=True)

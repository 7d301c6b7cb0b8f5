"""Draw the boxes in which a solver writes the letters of a *trail*.

A "letter" may be a whole number too, such as 12.
"""

import numpy as np

from picmaze.model.arrays import Box
from picmaze.page import kdp
from picmaze.page.canvas import Canvas
from picmaze.page.tokens import write_centred
from picmaze.scene.marks import plate
from picmaze.words.trail import runs_leftwards, words_in

# These lengths are shares of the height of a box to write in.
#: Between two boxes, and what is added to that between two words.
BOX_GAP = 0.14
WORD_GAP = 0.5
#: The radius of its corners, and the width of its line.
BOX_CORNER = 0.16
BOX_LINE = 0.03
#: The size of the letter that an answer shows in it.
WRITING_SIZE = 0.68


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
            write_centred(canvas, letter, middle, size)

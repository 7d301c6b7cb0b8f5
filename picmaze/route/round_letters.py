"""Write a maze's words out again with a round pen, for a maze whose walls are curved.

Words are first set on whole cells, like the letters of a pixel font. A curved maze bends its walls
to follow the ink, which is held at a finer scale of several *samples* to a cell's side. Square
letters would stay square, so here the middles of their cells are joined by smooth strokes.
"""

from dataclasses import replace

import numpy as np
from scipy import ndimage

from picmaze.imaging import masks
from picmaze.model.arrays import Floats, Mask
from picmaze.route.on_grid import PlacedDrawing
from picmaze.route.target import samples_for

#: Cells of blur, which round the turns of the pen.
BLUR = 0.3
#: After that blur, a sample with more than this share is ink. A half would thin the strokes.
INK_LEVEL = 0.45
#: The rows down and columns across to a cell itself, and to half of its eight neighbours. The
#: strokes to the other four are drawn from their ends.
STROKE_STEPS = ((0, 0), (0, 1), (1, 0), (1, 1), (1, -1))


def with_round_letters(placed: PlacedDrawing) -> PlacedDrawing:
    """Return the drawing with its words, if it has any, in round strokes."""
    words = placed.setting  # the words as they were set on cells
    if not words:
        return placed
    target = placed.target
    if placed.ink:  # there is a picture too, whose own ink stays
        # `target.ink` has the picture and the square letters together, at the scale of samples.
        picture = target.ink & ~masks.magnified(words.cells, target.samples)
        ink = picture | _round_strokes(words.cells, target.samples)
    else:
        ink = _round_strokes(words.cells, samples_for(placed.shape))
    corners = _corner_cells(words.cells) & placed.outline.cells
    target = replace(target, cells=target.cells | corners, ink=ink)
    words = replace(words, cells=words.cells | corners)
    return replace(placed, target=target, setting=words)


def _corner_cells(letters: Mask) -> Mask:
    """Return a cell beside each diagonal step, so that a passage can follow the stroke there.

    Of the two that would do, it is the one with fewer letter cells round it. That is on the outside
    of a curve, so a letter's hole stays open.

        # .          # +
        . #    ->    . #
    """
    crowding = ndimage.uniform_filter(letters.astype(np.float32), size=3)
    falling = _beside_falling_steps(letters, crowding)
    rising = _beside_falling_steps(letters[::-1], crowding[::-1])[::-1]  # the same, upside down
    return falling | rising


def _beside_falling_steps(letters: Mask, crowding: Floats) -> Mask:
    """Do `_corner_cells` for the steps that go down to the right."""
    # These pick one corner from every block of 2 by 2 cells.
    top_left = np.s_[:-1, :-1]
    top_right = np.s_[:-1, 1:]
    bottom_left = np.s_[1:, :-1]
    bottom_right = np.s_[1:, 1:]
    is_diagonal = letters[top_left] & letters[bottom_right]
    is_step = is_diagonal & ~letters[top_right] & ~letters[bottom_left]
    top_is_freer = crowding[top_right] <= crowding[bottom_left]
    added = np.zeros_like(letters)
    added[top_right] |= is_step & top_is_freer
    added[bottom_left] |= is_step & ~top_is_freer
    return added


def _round_strokes(letters: Mask, samples: int) -> Mask:
    """Join the middles of neighbouring cells with a pen one cell wide, at the scale of samples."""
    rows, columns = np.nonzero(letters)
    padded = np.pad(letters, 1)
    centre_lines = np.zeros(np.multiply(letters.shape, samples), bool)
    along = np.arange(samples + 1)[:, np.newaxis]
    for down, across in STROKE_STEPS:
        has_neighbour = padded[rows + 1 + down, columns + 1 + across]
        middle_y = samples * rows[has_neighbour] + samples // 2
        middle_x = samples * columns[has_neighbour] + samples // 2
        centre_lines[middle_y + down * along, middle_x + across * along] = True
    inked = masks.distance(centre_lines, samples) <= samples / 2
    smooth: Mask = ndimage.gaussian_filter(inked.astype(np.float32), BLUR * samples) > INK_LEVEL
    return smooth

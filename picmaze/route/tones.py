"""The colour that each cell of a route takes, when the solution is painted like the picture."""

import numpy as np
from scipy import ndimage

from picmaze.colors import hex_of
from picmaze.imaging.palette import quantised
from picmaze.model.arrays import Box, Bytes, Ints, Mask
from picmaze.route.on_grid import PlacedDrawing

MOST_DRAWING_COLORS = 12
MOST_PHOTO_COLORS = 28
#: Crayon is speckled, so a drawing's cell takes the median colour of this many along the route.
STEADYING = 5


def tones_along(cells: Ints, colored: Mask, placed: PlacedDrawing) -> tuple[Bytes, tuple[str, ...]]:
    """Return each cell's tone, and the colours that the tones stand for.

    A tone is 0 for a cell that is not `colored`, and otherwise 1 more than its colour's index.
    Words, and a picture whose colours are not wanted, have no colours and just the tone 1.
    """
    if not placed.ink or placed.ink.colors is None:
        return colored.astype(np.uint8), ()
    rows, columns = np.divmod(cells[colored], placed.shape[1])
    found = _colors_under(rows, columns, placed.ink.colors, placed.ink_box)
    if placed.ink.photo:
        numbers, palette = quantised(found, MOST_PHOTO_COLORS, is_photo=True)
    else:
        steady = ndimage.median_filter(found, (STEADYING, 1))
        numbers, palette = quantised(steady, MOST_DRAWING_COLORS, is_photo=False)
    tones = np.zeros(len(cells), np.uint8)
    tones[colored] = numbers + 1
    return tones, tuple(map(hex_of, palette))


def _colors_under(rows: Ints, columns: Ints, picture: Bytes, box: Box) -> Bytes:
    """The picture's pixel at the middle of each cell, when the picture fills the box."""
    left, top, right, bottom = box
    height, width, _ = picture.shape
    y = (rows + 0.5 - top) / (bottom - top) * height
    x = (columns + 0.5 - left) / (right - left) * width
    return np.asarray(picture[y.astype(int).clip(0, height - 1), x.astype(int).clip(0, width - 1)])

"""The colour that each cell of a route takes."""

import numpy as np
from PIL import Image
from scipy import ndimage

from picmaze.model.arrays import Bytes, Ints, Mask
from picmaze.route.on_grid import PlacedDrawing

#: How many, and how they are picked: a drawing's rare colours matter, and a photo's common ones.
DRAWING_COLORS, PHOTO_COLORS = (12, Image.Quantize.MAXCOVERAGE), (28, Image.Quantize.MEDIANCUT)


def tones_along(cells: Ints, colored: Mask, placed: PlacedDrawing) -> tuple[Bytes, tuple[str, ...]]:
    """The tone of each route cell (see `Route`), and the colours that the tones stand for."""
    if not placed.ink or placed.ink.colors is None:
        return colored.astype(np.uint8), ()
    row, column = np.divmod(cells[colored], placed.shape[1])
    (left, top, right, bottom), (height, width, _) = placed.ink_box, placed.ink.colors.shape
    y = ((row + 0.5 - top) / (bottom - top) * height).astype(int).clip(0, height - 1)
    x = ((column + 0.5 - left) / (right - left) * width).astype(int).clip(0, width - 1)
    window = 1 if placed.ink.photo else 5  # crayon is speckled
    steady = ndimage.median_filter(placed.ink.colors[y, x], (window, 1))
    most, how = PHOTO_COLORS if placed.ink.photo else DRAWING_COLORS
    strip = Image.fromarray(steady[None]).quantize(most, how, 3)
    used, index = np.unique(np.asarray(strip)[0], return_inverse=True)
    palette = np.array(strip.getpalette(), np.uint8).reshape(-1, 3)[used]
    tones = np.zeros(len(cells), np.uint8)
    tones[colored] = index + 1
    return tones, tuple(f"#{color.tobytes().hex()}" for color in palette)

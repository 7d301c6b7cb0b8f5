"""A sticker's pixels, in full colour for a still or in a palette's colours for a film.

They depend only on the sticker and its size, and not on its place. So a sticker that moves from
frame to frame is resized and given its colours just once.
"""

from functools import lru_cache

import numpy as np
from PIL import Image

from picmaze.colors import WHITE, hex_of
from picmaze.imaging.palette import quantised
from picmaze.model.arrays import Bytes
from picmaze.model.sticker import Sticker
from picmaze.output.raster.palette import Palette
from picmaze.scene.shapes import PlacedSticker

#: A pixel is the sticker's white if none of its channels is below this, out of 255.
NEARLY_WHITE = 248
#: Pixels of white round the picture, which its outline's stamp may reach into.
SPARE_PIXELS = 4

Size = tuple[int, int]


def size_of(placed: PlacedSticker) -> Size:
    """Return the width and height of its picture, in whole pixels."""
    left, top, right, bottom = placed.box
    return max(1, round(right - left)), max(1, round(bottom - top))


@lru_cache(maxsize=8)
def colors_of(sticker: Sticker, size: Size) -> Bytes:
    """Return (rows, columns, 3), with spare white on the right and below."""
    pixels = np.asarray(sticker.picture().resize(size, Image.Resampling.LANCZOS))
    spare = (0, SPARE_PIXELS)
    return np.pad(pixels, (spare, spare, (0, 0)), constant_values=255)


def indices_of(sticker: Sticker, size: Size, palette: Palette, most_colors: int) -> Bytes:
    """Return the same pixels as indices, and add the colours that suit them to the palette."""
    pixels = colors_of(sticker, size)
    indices = np.full(pixels.shape[:2], palette.index(WHITE), np.uint8)
    is_colored = pixels.min(axis=2) < NEARLY_WHITE
    if is_colored.any():
        # As for a drawing, since a rare colour matters, such as that of a cat's eyes.
        tones, colors = quantised(pixels[is_colored], most_colors, is_photo=False)
        index_of_tone = np.array([palette.index(hex_of(color)) for color in colors], np.uint8)
        indices[is_colored] = index_of_tone[tones]
    return indices

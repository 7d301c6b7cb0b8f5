"""Reduce a picture to a few colours."""

from typing import NamedTuple

import numpy as np
from PIL import Image

from picmaze.model.arrays import Bytes

#: Rounds of k-means that refine Pillow's first choice of colours.
REFINEMENTS = 3


class Quantised(NamedTuple):
    #: For each pixel, its row of the palette.
    tones: Bytes
    #: A row of red, green and blue for each colour that is used, the lightest first.
    palette: Bytes


def quantised(pixels: Bytes, most: int, is_photo: bool) -> Quantised:
    """Give each of these pixels, whose last axis is red, green and blue, one of `most` colours.

    In a photo the common colours matter most. In a drawing a rare one, such as a red nose, must
    not be lost.
    """
    method = Image.Quantize.MEDIANCUT if is_photo else Image.Quantize.MAXCOVERAGE
    strip = Image.fromarray(pixels.reshape(1, -1, 3)).quantize(most, method, REFINEMENTS)
    used, tones = np.unique(np.asarray(strip).ravel(), return_inverse=True)
    palette = np.array(strip.getpalette(), np.uint8).reshape(-1, 3)[used]
    lightness = np.asarray(Image.fromarray(palette[None]).convert("L"))[0]
    darkness = ~lightness  # for bytes, that is 255 - lightness
    order = np.argsort(darkness, kind="stable")
    ranks = np.argsort(order).astype(np.uint8)
    return Quantised(ranks[tones].reshape(pixels.shape[:-1]), palette[order])

"""Strokes of a finger or a mouse: drawn as a picture, or rubbed out of one."""

from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

#: Its width, then the x and y of each point, in thousandths of the picture's longer side.
Stroke = Sequence[float]
UNITS = 1000
SURVEY_SIDE = 120  # pixels: the ground's colour changes slowly
WIDEST_MARK = 11  # of those pixels, twice over


def drawn(strokes: Sequence[Stroke], size: tuple[int, int] = (UNITS, UNITS)) -> Image.Image:
    """Black on white."""
    pen = ImageDraw.Draw(image := Image.new("L", size, 255))
    for stroke in strokes:
        width, *path = np.multiply(stroke, max(size) / UNITS).tolist()
        pen.line(path, 0, round(width))
        for point in zip(path[::2], path[1::2], strict=True):
            pen.circle(point, width / 2, 0)
    return image


def rubbed(picture: Image.Image, strokes: Sequence[Stroke]) -> Image.Image:
    """What the strokes cover takes the colour of the nearest ground, so that no edge is left."""
    from scipy import ndimage  # slow to import

    kept, small = drawn(strokes, picture.size), picture.copy()
    small.thumbnail((SURVEY_SIDE, SURVEY_SIDE))
    ground = np.asarray(small.filter(ImageFilter.MedianFilter(WIDEST_MARK)))
    covered = np.asarray(kept.resize(small.size, Image.Resampling.BOX)) < 255
    nearest = ndimage.distance_transform_edt(covered, return_distances=False, return_indices=True)
    filling = Image.fromarray(ground[tuple(nearest)]).filter(ImageFilter.BoxBlur(1))
    return Image.composite(picture, filling.resize(picture.size, Image.Resampling.BILINEAR), kept)

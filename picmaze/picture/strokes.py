"""Apply the strokes of a finger or a mouse: draw them as a picture, or rub them out of one."""

from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

#: A stroke's width, and then the x and y of each of its points in turn.
Stroke = Sequence[float]
#: Strokes are measured in units, of which the picture's longer side has this many.
UNITS = 1000
#: Pixels on the longer side of the copy that gives the ground's colour, which changes slowly.
GROUND_SIDE = 120
#: The side, in those pixels, of a median filter that removes marks up to half as wide.
MEDIAN_SIDE = 11

BLACK = 0
WHITE = 255


def drawn(strokes: Sequence[Stroke], size: tuple[int, int] = (UNITS, UNITS)) -> Image.Image:
    """Return a greyscale picture of the strokes, in black on white."""
    image = Image.new("L", size, WHITE)
    pen = ImageDraw.Draw(image)
    pixels_per_unit = max(size) / UNITS
    for stroke in strokes:
        width, *path = np.multiply(stroke, pixels_per_unit).tolist()
        pen.line(path, fill=BLACK, width=round(width))
        for point in zip(path[::2], path[1::2], strict=True):  # round ends and corners
            pen.circle(point, radius=width / 2, fill=BLACK)
    return image


def rubbed(picture: Image.Image, strokes: Sequence[Stroke]) -> Image.Image:
    """Return the picture with what the strokes cover painted like the nearest bare ground.

    Painting it white would leave an edge on photographed paper, which would be taken for ink.
    """
    from scipy import ndimage  # slow to import

    untouched = drawn(strokes, picture.size)  # white where the picture stays
    small = picture.copy()
    small.thumbnail((GROUND_SIDE, GROUND_SIDE))
    ground = np.asarray(small.filter(ImageFilter.MedianFilter(MEDIAN_SIDE)))
    covered = np.asarray(untouched.resize(small.size, Image.Resampling.BOX)) < WHITE
    rows, columns = ndimage.distance_transform_edt(
        covered, return_distances=False, return_indices=True
    )
    nearest_ground = Image.fromarray(ground[rows, columns]).filter(ImageFilter.BoxBlur(1))
    filling = nearest_ground.resize(picture.size, Image.Resampling.BILINEAR)
    return Image.composite(picture, filling, untouched)

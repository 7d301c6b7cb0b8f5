"""Apply the strokes of a finger or a mouse: draw them as a picture, or rub them out of one."""

from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageOps, ImageStat

from picmaze.picture.drawing.ground import is_cut_out, on_backdrop
from picmaze.picture.drawing.lighting import paper_of
from picmaze.picture.drawing.marks import working_copy

#: A stroke's width, and then the x and y of each of its points in turn.
Stroke = Sequence[float]
#: Strokes are measured in units, of which the picture's longer side has this many.
UNITS = 1000
#: Pixels on the longer side of the copy that gives the ground's colour, which changes slowly.
GROUND_SIDE = 120
#: Of 255. A picture that is mostly darker than this has light marks on a dark ground.
DARKEST_PAPER = 90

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
    """Return the picture with what the strokes cover painted as its bare ground would look.

    Painting it white would leave an edge on photographed paper, which would be taken for ink.
    """
    from scipy import ndimage  # slow to import

    untouched = drawn(strokes, picture.size)  # white where the picture stays
    ground = _bare_ground(picture)
    ground.thumbnail((GROUND_SIDE, GROUND_SIDE))
    # It is taken from beside the strokes. What is under them may have passed for ground.
    covered = np.asarray(untouched.resize(ground.size, Image.Resampling.BOX)) < WHITE
    rows, columns = ndimage.distance_transform_edt(
        covered, return_distances=False, return_indices=True
    )
    nearest = Image.fromarray(np.asarray(ground)[rows, columns]).filter(ImageFilter.BoxBlur(1))
    filling = nearest.resize(picture.size, Image.Resampling.BILINEAR)
    return Image.composite(picture, filling, untouched)


def _bare_ground(picture: Image.Image) -> Image.Image:
    """Return the picture as it would be with nothing drawn on it."""
    if is_cut_out(picture):
        return Image.new("RGBA", picture.size)
    colors = on_backdrop(picture, light_ink=False).convert("RGB")
    is_blackboard = ImageStat.Stat(colors.convert("L")).median[0] < DARKEST_PAPER
    # `paper_of` takes ink to be dark, so a blackboard is inverted for it, and then back again.
    paper = paper_of(working_copy(colors, is_blackboard))
    ground = Image.fromarray(np.round(WHITE * paper).astype(np.uint8).transpose(1, 2, 0))
    if is_blackboard:
        ground = ImageOps.invert(ground)
    return ground.convert(picture.mode)

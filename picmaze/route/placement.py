"""Work out a grid's proportions and margins, and where a picture lies on it.

    +-----------------+   the grid: its *shape* is (rows, columns), and its *size* the longer
    |     margin      |
    |   +---------+   |
    |   | picture |   |   the *box*: its left, top, right and bottom, in cells, not always whole
    |   +---------+   |
    |                 |
    +-----------------+

A picture's *extent* is its height and width, in any unit.
"""

from collections.abc import Iterator
from math import ceil

import numpy as np
from PIL import Image

from picmaze.model.arrays import Box, Floats, Mask, Shape
from picmaze.options.maze import MIN_SIDE

#: The margin is 1/40 of the grid's size,
MARGIN_DIVISOR = 40
#: but at least this many cells, so that the route can pass outside the picture,
LEAST_MARGIN = 1.0
#: unless that would be more than 1/10 of a tiny grid.
WIDEST_MARGIN_DIVISOR = 10
#: Cells added to the shorter side before it is rounded, so that it rarely cramps the picture.
ROUNDING_BIAS = 0.25
#: The shorter side is at least 1/4 of the longer, since even a straight line needs a maze round it.
MOST_ELONGATED = 4
#: However short a side is, its margins leave the picture this share of it.
LEAST_FILL = 0.8
#: A box is rounded to this many decimal places, which keeps it short in a saved maze.
BOX_DECIMALS = 3
#: Where ink is enlarged, a sample with more than this share is ink. Under a half keeps thin lines.
ENLARGED_INK = 0.4

#: With its margins, a grid is no more than this many times its picture,
SIZE_GUESS_FACTOR = 1.1
#: plus this many cells.
SIZE_GUESS_EXTRA = 3
#: The factor from one size of grid that is tried for a drawing to the next.
GROWTH = 1.19


def margin(size: int) -> float:
    """Return the cells that are left free on each side of the picture, on a grid of this size."""
    usual = max(LEAST_MARGIN, size / MARGIN_DIVISOR)
    return min(size / WIDEST_MARGIN_DIVISOR, usual)


def size_for(cells: float) -> int:
    """Return a size of grid that leaves a picture at least this many cells between its margins."""
    # The margin depends on the size, so it is taken from a generous guess at that.
    guess = ceil(SIZE_GUESS_FACTOR * cells) + SIZE_GUESS_EXTRA
    return ceil(cells + 2 * margin(guess)) + 1


def grid_for(extent: tuple[float, ...], size: int | tuple[int, int]) -> Shape:
    """Return the rows and columns of a grid that suits a picture of this extent.

    `size` is the grid's longer side; or else its columns and rows, which are then used as they are.
    """
    if not isinstance(size, int):
        columns, rows = size
        return rows, columns
    margins = 2 * margin(size)
    picture_breadth = (size - margins) * min(extent) / max(extent)
    shorter = round(picture_breadth + margins + ROUNDING_BIAS)
    shorter = min(size, max(shorter, size // MOST_ELONGATED, MIN_SIDE))
    is_tall = extent[0] > extent[1]
    return (size, shorter) if is_tall else (shorter, size)


def centred_box(extent: tuple[int, ...], shape: Shape) -> Box:
    """Return the box in the middle of the grid in which a picture of this extent is largest."""
    rows, columns = shape
    height, width = extent
    margins = 2 * margin(max(shape))
    free_rows = max(rows - margins, rows * LEAST_FILL)
    free_columns = max(columns - margins, columns * LEAST_FILL)
    scale = min(free_rows / height, free_columns / width)
    left = (columns - width * scale) / 2
    top = (rows - height * scale) / 2
    return (
        round(left, BOX_DECIMALS),
        round(top, BOX_DECIMALS),
        round(columns - left, BOX_DECIMALS),
        round(rows - top, BOX_DECIMALS),
    )


def sample_ink(ink: Mask, shape: Shape, box: Box, samples: int) -> Floats:
    """Stretch the ink over a box of the grid, with `samples` samples along each side of a cell.

    Returns (rows * samples, columns * samples): the share of each sample that the ink covers.
    """
    rows, columns = shape
    canvas = np.zeros((rows * samples, columns * samples), np.float32)
    left, top, right, bottom = (round(edge * samples) for edge in box)
    # However thin the picture is, it gets one row and one column of the canvas.
    left = min(left, columns * samples - 1)
    top = min(top, rows * samples - 1)
    width = max(1, right - left)
    height = max(1, bottom - top)
    canvas[top : top + height, left : left + width] = _resized_ink(ink, width, height)
    return canvas


def _resized_ink(ink: Mask, width: int, height: int) -> Floats | Mask:
    """Reduce the ink by averaging, or enlarge it with a smooth but sharp edge."""
    image = Image.fromarray(ink.astype(np.float32))
    is_enlarged = max(width, height) > max(ink.shape)
    if is_enlarged:
        return np.asarray(image.resize((width, height), Image.Resampling.BILINEAR)) > ENLARGED_INK
    return np.asarray(image.resize((width, height), Image.Resampling.BOX))


def sizes_from(size: int, largest: int) -> Iterator[int]:
    """Yield ever larger sizes to try for a drawing, which end with the largest."""
    while size < largest:
        yield size
        size = max(size + 1, round(size * GROWTH))
    yield largest

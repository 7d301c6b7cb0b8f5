"""Choose the grid for a drawing, and place the drawing on it."""

from math import ceil

import numpy as np
from PIL import Image

from picmaze.grid import Box, Floats, Mask, Shape
from picmaze.options import MAX_SIDE, MIN_SIDE


def margin(size: int) -> float:
    """Cells left free on each side of the picture."""
    return min(size / 10, max(1.0, size / 40))


def grid_for(ink: Mask, size: int | tuple[int, int]) -> Shape:
    """Rows and columns for a longer side, or for columns and rows given outright."""
    if not isinstance(size, int):
        return size[1], size[0]
    free = 2 * margin(size)
    other = round((size - free) * min(ink.shape) / max(ink.shape) + free + 0.25)
    # A straight line still needs a maze round it.
    other = min(size, max(other, size // 4, MIN_SIDE))
    return (size, other) if ink.shape[0] > ink.shape[1] else (other, size)


def place(ink: Mask, shape: Shape) -> Box:
    """The centred box, in cells, in which the ink is as large as the margin allows."""
    (rows, columns), (height, width) = shape, ink.shape
    gap = 2 * margin(max(shape))
    scale = min(max(rows - gap, rows * 0.8) / height, max(columns - gap, columns * 0.8) / width)
    left, top = (columns - width * scale) / 2, (rows - height * scale) / 2
    return round(left, 3), round(top, 3), round(columns - left, 3), round(rows - top, 3)


def place_unscaled(ink: Mask, shape: Shape) -> Box:
    """The centred box with a cell for each pixel, if there is room for that."""
    (rows, columns), (height, width) = shape, ink.shape
    if height > rows or width > columns:
        return place(ink, shape)
    left, top = (columns - width) // 2, (rows - height) // 2
    return left, top, left + width, top + height


def lay(ink: Mask, shape: Shape, box: Box, samples: int) -> Floats:
    """How much ink falls on each of `samples` x `samples` spots in each cell."""
    left, top, right, bottom = (round(edge * samples) for edge in box)
    canvas = np.zeros((shape[0] * samples, shape[1] * samples), np.float32)
    left, top = min(left, canvas.shape[1] - 1), min(top, canvas.shape[0] - 1)
    width, height = max(1, right - left), max(1, bottom - top)
    enlarged = max(width, height) > max(ink.shape)
    how = Image.Resampling.BILINEAR if enlarged else Image.Resampling.BOX
    if ink.shape == (box[3] - box[1], box[2] - box[0]):  # a pixel is a cell
        how = Image.Resampling.NEAREST
    scaled = np.asarray(Image.fromarray(ink.astype(np.float32)).resize((width, height), how))
    canvas[top : top + height, left : left + width] = scaled > 0.4 if enlarged else scaled
    return canvas


def cells_across(ink: Mask, shape: Shape) -> float:
    """How many cells the drawing's longer side spans on this grid."""
    left, top, right, bottom = place(ink, shape)
    return max(right - left, bottom - top)


def size_for(cells: float) -> int:
    """The longer side of a grid that gives a drawing at least this many cells."""
    return min(MAX_SIDE, ceil(cells + 2 * margin(ceil(1.1 * cells) + 3)) + 1)

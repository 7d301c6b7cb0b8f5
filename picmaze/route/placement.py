"""A grid's margins and proportions, and where a picture lies on it."""

from math import ceil

import numpy as np
from PIL import Image

from picmaze.model.arrays import Box, Floats, Mask, Shape
from picmaze.options.maze import MIN_SIDE


def margin(size: int) -> float:
    """Cells left free on each side of the picture."""
    return min(size / 10, max(1.0, size / 40))


def grid_for(extent: tuple[float, ...], size: int | tuple[int, int]) -> Shape:
    """Rows and columns for a longer side, or for columns and rows given outright."""
    if not isinstance(size, int):
        return size[1], size[0]
    free = 2 * margin(size)
    other = round((size - free) * min(extent) / max(extent) + free + 0.25)
    # A straight line still needs a maze round it.
    other = min(size, max(other, size // 4, MIN_SIDE))
    return (size, other) if extent[0] > extent[1] else (other, size)


def centred_box(extent: tuple[int, ...], shape: Shape) -> Box:
    """The centred box, in cells, in which a picture of this height and width is largest."""
    (rows, columns), (height, width) = shape, extent
    gap = 2 * margin(max(shape))
    scale = min(max(rows - gap, rows * 0.8) / height, max(columns - gap, columns * 0.8) / width)
    left, top = (columns - width * scale) / 2, (rows - height * scale) / 2
    return round(left, 3), round(top, 3), round(columns - left, 3), round(rows - top, 3)


def sample_ink(ink: Mask, shape: Shape, box: Box, samples: int) -> Floats:
    """How much ink falls on each of `samples` x `samples` spots in each cell."""
    left, top, right, bottom = (round(edge * samples) for edge in box)
    canvas = np.zeros((shape[0] * samples, shape[1] * samples), np.float32)
    left, top = min(left, canvas.shape[1] - 1), min(top, canvas.shape[0] - 1)
    width, height = max(1, right - left), max(1, bottom - top)
    enlarged = max(width, height) > max(ink.shape)
    how = Image.Resampling.BILINEAR if enlarged else Image.Resampling.BOX
    scaled = np.asarray(Image.fromarray(ink.astype(np.float32)).resize((width, height), how))
    canvas[top : top + height, left : left + width] = scaled > 0.4 if enlarged else scaled
    return canvas


def size_for(cells: float) -> int:
    """The longer side of a grid that gives a drawing at least this many cells."""
    return ceil(cells + 2 * margin(ceil(1.1 * cells) + 3)) + 1

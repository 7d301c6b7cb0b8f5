"""Choose the grid for a drawing, and place the drawing on it."""

import numpy as np
from PIL import Image
from scipy import ndimage

from picmaze.grid import Box, Floats, Mask, Shape
from picmaze.options import MIN_SIDE

SIZES = (14, 20, 26, 32, 40, 50, 60, 72, 86, 100, 120, 150, 200)
#: The share of a drawing's edges that must keep a free cell beside them: at least, and at best.
EDGES_APART = 0.78, 0.93
GAUGE_PIXELS = 360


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


def lay(ink: Mask, shape: Shape, box: Box, samples: int) -> Floats:
    """How much ink falls on each of `samples` x `samples` spots in each cell."""
    left, top, right, bottom = (round(edge * samples) for edge in box)
    sheet = np.zeros((shape[0] * samples, shape[1] * samples), np.float32)
    left, top = min(left, sheet.shape[1] - 1), min(top, sheet.shape[0] - 1)
    width, height = max(1, right - left), max(1, bottom - top)
    enlarged = max(width, height) > max(ink.shape)
    how = Image.Resampling.BILINEAR if enlarged else Image.Resampling.BOX
    scaled = np.asarray(Image.fromarray(ink.astype(np.float32)).resize((width, height), how))
    sheet[top : top + height, left : left + width] = scaled > 0.4 if enlarged else scaled
    return sheet


def cells_across(box: Box) -> float:
    return max(box[2] - box[0], box[3] - box[1])


def sizes_for_detail(ink: Mask) -> tuple[int, int]:
    """The least longer side that will do, and the least that does the drawing justice."""
    shape = grid_for(ink, GAUGE_PIXELS)
    drawn = np.pad(lay(ink, shape, place(ink, shape), 1) > 0.1, GAUGE_PIXELS // SIZES[0])
    room = ndimage.distance_transform_cdt(~drawn, "chessboard").astype(np.int16)
    # Gaps too fine for any grid are the grain of the line, not detail.
    edges = (room == 1) & (ndimage.maximum_filter(room, 7) > 1)
    sizes = []
    for size in SIZES:
        cell = GAUGE_PIXELS / size
        nearby_room = ndimage.maximum_filter(room, 2 * round(1.2 * cell) + 1)[edges]
        apart = np.mean(nearby_room >= 0.9 * cell) if edges.any() else 1
        sizes += [size] * (sum(apart >= share for share in EDGES_APART) - len(sizes))
        if len(sizes) == len(EDGES_APART):
            break
    least, best, *_ = *sizes, SIZES[-1], SIZES[-1]
    return least, best

"""Find a drawing's dots, such as eyes, and give each its own cells on the grid.

Traced like the rest of the ink, a dot would shrink to nothing, or merge with a line beside it. So
the dots are taken out first, and afterwards put back as small blocks that touch nothing else.

The ink has `samples` samples along each side of a cell.
"""

import numpy as np

from picmaze.imaging import masks
from picmaze.model.arrays import Floats, Mask

#: A dot is less than this many cells across.
LARGEST_DOT = 2.4
#: It is less than this many times as long as it is wide,
MOST_ELONGATED = 2
#: give or take this many samples.
ROUNDING_SLACK = 2
#: More dots than this are a texture, and are traced like any other ink.
MOST_DOTS = 12
#: In a picture that is at least this many cells across, a dot is 2 cells wide, and not 1.
CELLS_FOR_BLOCKS = 40
#: To stand clear of other ink, a dot is moved by less than this many cells.
FURTHEST_MOVE = 1
#: The rows down and columns across of the moves that are tried.
MOVES = np.array([(down, across) for down in (-1, 0, 1) for across in (-1, 0, 1)])


def find_dots(ink: Mask, samples: int) -> tuple[Mask, Floats]:
    """Return the samples of the dots, and the middle of each as a row of y and x, in cells."""
    labels = masks.numbered(ink)
    boxes = masks.boxes(labels)
    lengths = masks.box_sizes(boxes).max(axis=1)
    widths = masks.box_sizes(boxes).min(axis=1)
    is_round = lengths < MOST_ELONGATED * widths + ROUNDING_SLACK
    is_dot = is_round & (lengths < LARGEST_DOT * samples)
    is_dot[0] = False  # the background
    is_nothing_but_dots = is_dot[1:].all()
    if is_dot.sum() > MOST_DOTS or is_nothing_but_dots:
        is_dot[:] = False
    top_lefts = boxes[is_dot, :2]
    bottom_rights = boxes[is_dot, 2:]
    return is_dot.take(labels), (top_lefts + bottom_rights) / (2 * samples)


def add_dots(cells: Mask, middles: Floats, picture_size: float) -> None:
    """Add the dots to `cells`, in place. `picture_size` is the picture's longer side, in cells."""
    sides = (2, 1) if picture_size >= CELLS_FOR_BLOCKS else (1,)
    for middle in middles:
        cells[_place_for_dot(cells, middle, sides)] = True


def _place_for_dot(cells: Mask, middle: Floats, sides: tuple[int, ...]) -> tuple[slice, slice]:
    """Return the first size of block that can stand clear of the other cells, as near as it can.

    If none can, it is the one cell under the dot's middle.
    """
    for side in sides:
        centred = np.rint(middle - side / 2).astype(int)
        top_lefts = (centred + MOVES).clip(0, np.subtract(cells.shape, side))
        down, across = (top_lefts + side / 2 - middle).T
        distances = np.hypot(down, across)
        for move in np.argsort(distances, kind="stable"):
            if distances[move] >= FURTHEST_MOVE:
                break
            top, left = top_lefts[move]
            with_neighbours = _block(top - 1, left - 1, side + 2)
            if not cells[with_neighbours].any():
                return _block(top, left, side)
    row, column = middle.astype(int)
    return _block(row, column, 1)


def _block(top: int, left: int, side: int) -> tuple[slice, slice]:
    """Return the rows and columns of a square of cells, without any that are off the grid."""
    return slice(max(0, top), top + side), slice(max(0, left), left + side)

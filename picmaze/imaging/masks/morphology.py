"""Mathematical morphology with a square window, on masks and on grey levels alike.

A *reach* is the window's radius: its side is 2 * reach + 1 pixels. A stack of planes is treated a
plane at a time. Along one row of a mask, with a reach of 1:

    mask      ..#####.####...#..
    dilated   .############.###.     grown
    eroded    ...###...##.......     shrunk
    opened    ..#####.####......     thin parts are gone
    closed    ..##########...#..     narrow gaps are filled
    rim       ..#...#.#..#...#..     what erosion takes away
"""

from typing import TypeVar

import numpy as np

from picmaze.model.arrays import Floats, Ints, Mask

Array = TypeVar("Array", Floats, Ints, Mask)


def dilated(values: Array, reach: int) -> Array:
    """Return the highest value within `reach` of each pixel. A mask grows by that much."""
    return _combined_over_window(values, reach, np.maximum)


def eroded(values: Array, reach: int) -> Array:
    """Return the lowest value within `reach` of each pixel.

    A mask shrinks by that much, but not from the border of the array: `core` does that too.
    """
    return _combined_over_window(values, reach, np.minimum)


def opened(values: Array, reach: int) -> Array:
    """Remove the light parts that are narrower than the window. A mask keeps its wide parts."""
    return dilated(eroded(values, reach), reach)


def closed(values: Array, reach: int) -> Array:
    """Remove the dark parts that are narrower than the window. A mask has its gaps filled."""
    return eroded(dilated(values, reach), reach)


def local_range(values: Floats, reach: int) -> Floats:
    """Return the highest less the lowest value near each pixel: the morphological gradient."""
    spread: Floats = dilated(values, reach) - eroded(values, reach)
    return spread


def core(mask: Mask, reach: int) -> Mask:
    """Erode the mask, taking all that lies beyond the array to be outside it."""
    inner: Mask = eroded(np.pad(mask, 1), reach)[1:-1, 1:-1]
    return inner


def rim(mask: Mask, width: int = 1) -> Mask:
    """Return the mask's own outermost pixels, to a depth of `width`."""
    return mask & ~core(mask, width)


def frame(shape: tuple[int, ...], width: int = 1) -> Mask:
    """Return a mask of the band round the border of an array, at least one pixel wide."""
    width = max(1, width)
    mask = np.ones(shape[-2:], bool)
    mask[width:-width, width:-width] = False
    return mask


def round_posts(cells: Array) -> Array:
    """Return the values of the four cells that meet at each post (corner) of a grid.

    The result is (4, rows + 1, columns + 1), in the order below. Cells beyond the grid are 0.

        0 | 1
        --+--
        2 | 3
    """
    rows, columns = cells.shape
    padded = np.zeros((rows + 2, columns + 2), cells.dtype)
    padded[1:-1, 1:-1] = cells
    return np.array([padded[:-1, :-1], padded[:-1, 1:], padded[1:, :-1], padded[1:, 1:]])


def _combined_over_window(values: Array, reach: int, combine: np.ufunc) -> Array:
    """Return the maximum or minimum (`combine`) over the square window round each pixel.

    A square window is separable, so it is done down the columns and then along the rows. This is
    far quicker than scipy's filters.
    """
    result = values.copy()
    scratch = np.empty_like(result)
    _combine_along_rows(result.swapaxes(-1, -2), scratch.swapaxes(-1, -2), reach, combine)
    _combine_along_rows(result, scratch, reach, combine)
    return result


def _combine_along_rows(values: Array, scratch: Array, reach: int, combine: np.ufunc) -> None:
    """Combine each value, in place, with those up to `reach` to its left and right.

    A pixel that stands for its neighbours up to n away is combined with the two that are n + 1
    away. So the window doubles with each round, and a wide one takes few rounds.
    """
    covered = 0
    while covered < reach:
        shift = min(covered + 1, reach - covered)
        # Take in the pixel `shift` to the left. The first few have none, and are copied.
        combine(values[..., shift:], values[..., :-shift], out=scratch[..., shift:])
        scratch[..., :shift] = values[..., :shift]
        # Then the pixel `shift` to the right, likewise.
        combine(scratch[..., :-shift], scratch[..., shift:], out=values[..., :-shift])
        values[..., -shift:] = scratch[..., -shift:]
        covered += shift

"""Where the outer wall of a maze, of any shape, can have a door."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from picmaze.model.lattice import Ints, Mask
from picmaze.options.maze import SIDES, Options

OPPOSITE = dict(zip(SIDES, SIDES[2:] + SIDES[:2], strict=True))
CELLS_PER_REACH = 45  # a mark is wider, in cells, beside a finer grid


def seen_from(side: str, grid: np.ndarray) -> np.ndarray:
    """The grid turned so that this side is at the top."""
    return np.rot90(grid, SIDES.index(side))


def door_cells(inside: Mask, side: str) -> Ints:
    """The outermost cells on this side, but for those in a notch, which has no room for a mark."""
    seen, reach = seen_from(side, inside), 1 + max(inside.shape) // CELLS_PER_REACH
    depth = np.where(seen.any(0), seen.argmax(0), inside.size)
    nearby = sliding_window_view(np.pad(depth, reach, "edge"), 2 * reach + 1).min(1)
    clear = np.flatnonzero(seen.any(0) & (depth <= nearby + reach // 2))
    numbers: Ints = seen_from(side, np.arange(inside.size).reshape(inside.shape))
    return numbers[depth[clear], clear]


def facing_sides(options: Options) -> tuple[str, str]:
    """Those that were asked for; or else opposite ones, from the top down."""
    start = options.start or OPPOSITE[options.goal or "bottom"]
    return start, options.goal or OPPOSITE[start]

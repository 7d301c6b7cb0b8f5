"""Choose the *seeds*: the points from which the cells round a drawing are grown (see `cells`).

They are placed by dart throwing: candidates are tried in turn, and one is taken if no earlier seed
is too near. The first candidates lie along contours of the distance from the ink, so that the cells
form lanes which follow the drawing's lines:

      o   o   o   o   o        the contour at 1.5 cells
        o   o   o   o          the contour at 0.5 cells
    #####################      a line of the drawing

Then every other place is tried, to fill the gaps, and Lloyd's relaxation evens the seeds out.

Points are complex numbers, x + yj. The maps are those of `pixel_maps`. The one called `space` has
each pixel's distance, in cells, from the nearest edge of the ink or of the frame.
"""

from math import dist

import numpy as np
from scipy import spatial

from picmaze.imaging.tracing import contours, evenly
from picmaze.model.arrays import Floats, Ints, Mask
from picmaze.model.curves import Points, pairs
from picmaze.walls.pixel_maps import PIXELS, pixels_of, points_of

#: Cells. The least space that a cell's centre needs, for a pen to get through the cell.
ROOMY = 0.34
#: Cells. The least space for a seed on a contour. It is more, so that a lane is not squeezed in.
LEAST_SPACE_IN_A_LANE = 0.42
#: Cells. The distance between seeds along a contour. It is a little more than a lane is wide.
ALONG = 1.2
#: Cells. No two seeds are nearer than this, so that no cell is too small to pass through.
APART = 0.84
#: Two seeds that are taken in turn are in one lane if they are within this many times `ALONG`.
SAME_LANE = 1.2
#: Cells. Gaps are filled from their roomiest places, but any with this much space are equally good.
AMPLE_SPACE = 0.5
#: Rounds of Lloyd's relaxation. More would even the cells out further, but dissolve the lanes.
LLOYD_STEPS = 2
#: Where every pixel would be slow, only each second row and column is used.
COARSE = 2


def seeds_in_lanes(floor: Mask, field: Floats, space: Floats, outside: Mask) -> Points:
    """Return seeds that cover the `floor`, in lanes along the contours of the distances `field`."""
    board = _Dartboard(floor, keeps_lanes=True)
    board.throw(_on_contours(field, space))
    board.throw(_roomiest_first(floor, space))
    seeds = board.seeds()
    if len(seeds):
        for _ in range(LLOYD_STEPS):
            seeds = _relaxed(seeds, space, outside)
    return seeds


def seeds_on_grid(floor: Mask, centres: Points, space: Floats) -> Points:
    """Return those `centres` of a regular grid that are on the floor, and more beside the ink."""
    board = _Dartboard(floor, keeps_lanes=False)
    board.throw(np.column_stack(pixels_of(centres)))
    board.throw(_roomiest_first(floor & (space < APART), space))
    return board.seeds()


class _Dartboard:
    """Takes each dart that lands on the floor, and not too near one that was taken before."""

    def __init__(self, floor: Mask, keeps_lanes: bool) -> None:
        self._keeps_lanes = keeps_lanes
        self._is_blocked = ~floor
        self._taken: list[tuple[int, int]] = []
        self._reach = round(APART * PIXELS)
        window = np.s_[-self._reach : self._reach + 1]
        self._disc = np.hypot(*np.ogrid[window, window]) < self._reach

    def throw(self, darts: Ints) -> None:
        """Try these pixels in turn. Each is a row of two numbers: its row and its column."""
        rows, columns = darts.T
        for row, column in darts[~self._is_blocked[rows, columns]].tolist():
            if self._is_blocked[row, column]:
                continue
            self._block_round(row, column)
            if self._keeps_lanes and self._taken:
                self._block_lane(self._taken[-1], (row, column))
            self._taken.append((row, column))

    def seeds(self) -> Points:
        rows, columns = np.reshape(self._taken, (-1, 2)).T
        return points_of(rows, columns)

    def _block_lane(self, one: tuple[int, int], other: tuple[int, int]) -> None:
        """Keep a lane clear between its seeds too, or a second lane would zigzag beside it."""
        if dist(one, other) < SAME_LANE * ALONG * PIXELS:
            self._block_round((one[0] + other[0]) // 2, (one[1] + other[1]) // 2)

    def _block_round(self, row: int, column: int) -> None:
        reach = self._reach
        box = np.s_[row - reach : row + reach + 1, column - reach : column + reach + 1]
        self._is_blocked[box] |= self._disc


def _on_contours(field: Floats, space: Floats) -> Ints:
    """Return darts along the field's contours at 0.5, 1.5 and so on, the lowest contour first."""
    # This wave crosses zero on every one of those contours, so they are all traced at once.
    wave = np.cos(np.pi * field[::COARSE, ::COARSE])
    # A traced point is 0.5 past the index of its pixel.
    lines = [COARSE * line - COARSE * (0.5 + 0.5j) for line in contours(wave, 0)]
    spaced = [evenly(line, ALONG * PIXELS) for line in lines]
    pixels = np.concatenate([np.empty(0), *spaced]).round()
    rows = pixels.imag.astype(int)
    columns = pixels.real.astype(int)

    order = np.argsort(np.floor(field[rows, columns]), kind="stable")
    has_space = space[rows, columns] > LEAST_SPACE_IN_A_LANE
    darts = np.column_stack([rows, columns])[order]
    return np.asarray(darts[has_space[order]])


def _roomiest_first(pixels: Mask, space: Floats) -> Ints:
    """Return darts all over these pixels, with those that are cramped last."""
    darts = COARSE * np.argwhere(pixels[::COARSE, ::COARSE])
    rows, columns = darts.T
    room = space[rows, columns].clip(max=AMPLE_SPACE)
    return darts[np.argsort(-room, kind="stable")]


def _relaxed(seeds: Points, space: Floats, outside: Mask) -> Points:
    """Return the seeds after a step of Lloyd's relaxation: each goes to the middle of its floor."""
    is_floor = (space[::COARSE, ::COARSE] > 0) & ~outside[::COARSE, ::COARSE]
    rows, columns = COARSE * np.argwhere(is_floor).T
    spots = points_of(rows, columns)
    distance, nearest = spatial.KDTree(pairs(seeds)).query(pairs(spots))

    # A spot must not count if it is across a line from its seed. It cannot be if the clear discs
    # round the two touch, or nearly do.
    seed_space = space[pixels_of(seeds)]
    is_in_sight = distance < space[rows, columns] + seed_space[nearest] + ROOMY
    owners = nearest[is_in_sight]
    sums = np.zeros(len(seeds), complex)
    np.add.at(sums, owners, spots[is_in_sight])
    counts = np.bincount(owners, minlength=len(seeds))

    middles = (sums + seeds) / (counts + 1)  # the seed counts too, in case it sees no spot
    return np.where(space[pixels_of(middles)] > ROOMY, middles, seeds)

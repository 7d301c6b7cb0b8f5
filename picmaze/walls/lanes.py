"""Choose the *seeds*: the marks from which the cells round a drawing are grown (see `cells`).

A seed is a short piece of a line, and seeds lie end to end in *lanes*. A cell that is grown from a
piece of line, and not from a point, is shaped like a brick. So the wall between two lanes is one
smooth curve, and a wall across a lane is square to it.

     --- --- --- --- ---       the lane on the contour at 1.5 cells
       --- --- --- ---         the lane on the contour at 0.5 cells
    #####################      a line of the drawing

Seeds are placed by dart throwing: candidates are tried in turn, and one is taken if no earlier seed
is too near. The first lie along the contours of the distance from the ink. The next lie along the
middle of whatever floor is left.

Points are complex numbers, x + yj. An array of seeds has a row of points for each, in order along
its lane. The maps are those of `pixel_maps`. The one called `space` has each pixel's distance, in
cells, from the nearest edge of the ink, of an island or of the frame.
"""

import numpy as np
from scipy import ndimage

from picmaze.imaging.tracing import PIXEL_MIDDLE, centre_lines, contours
from picmaze.model.arrays import Floats, Mask
from picmaze.model.curves import Points
from picmaze.walls.pixel_maps import PIXELS, pixels_of, points_of

#: Cells. The length of a seed. It is a little more than a lane is wide.
ALONG = 1.15
#: The points that stand for a seed. The number is odd, so that one is at its middle.
SEED_POINTS = 5
MIDDLE = SEED_POINTS // 2
#: Cells. No two seeds' middles are nearer than this, so that no cell is too small to pass through.
APART = 0.8
#: Cells. The distances are blurred by this much, which rounds the corners of their contours.
ROUNDING = 0.25
#: Where every pixel would be slow, only each second row and column is used.
COARSE = 2
#: Cells. Gaps are filled from their roomiest places, but any with this much space are equally good.
AMPLE_SPACE = 0.5


def seeds_in_lanes(floor: Mask, field: Floats) -> Points:
    """Return seeds that cover the `floor`, in lanes along the contours of the distances `field`."""
    board = _Dartboard(floor)
    board.throw(_on_contours(field))
    board.throw(_along_middles(board.free))
    return board.seeds


def seeds_on_grid(floor: Mask, centres: Points, space: Floats) -> Points:
    """Return those `centres` of a regular grid that are on the floor, and more beside the ink.

    These seeds have no length: all the points of each are the same.
    """
    board = _Dartboard(floor)
    board.throw(centres[:, None].repeat(SEED_POINTS, axis=1))
    # Where a line took a grid cell's centre, the floor beside it still needs a cell.
    rows, columns = np.nonzero(board.free & (space < APART))
    roomiest_first = np.argsort(-space[rows, columns].clip(max=AMPLE_SPACE), kind="stable")
    board.throw(points_of(rows, columns)[roomiest_first, None].repeat(SEED_POINTS, axis=1))
    return board.seeds


class _Dartboard:
    """Takes each seed whose middle is on the floor, and not too near one that was taken before."""

    def __init__(self, floor: Mask) -> None:
        #: A map of where a seed could still go.
        self.free = floor.copy()
        self.seeds: Points = np.empty((0, SEED_POINTS), complex)
        self._reach = round(APART * PIXELS)
        window = np.s_[-self._reach : self._reach + 1]
        self._beyond_reach = np.hypot(*np.ogrid[window, window]) >= self._reach

    def throw(self, seeds: Points) -> None:
        """Try these seeds in turn."""
        seeds = seeds[self.free[pixels_of(seeds[:, MIDDLE])]]
        middles = np.column_stack(pixels_of(seeds[:, MIDDLE])).tolist()
        starts = np.column_stack(pixels_of(seeds[:, 0])).tolist()
        taken = []
        for index, (row, column) in enumerate(middles):
            if self.free[row, column]:
                taken.append(index)
                self._block_round(row, column)
                # Blocking round its start too keeps other lanes out of the joint with the last.
                self._block_round(*starts[index])
        self.seeds = np.vstack([self.seeds, seeds[taken]])

    def _block_round(self, row: int, column: int) -> None:
        reach = self._reach
        box = np.s_[row - reach : row + reach + 1, column - reach : column + reach + 1]
        self.free[box] &= self._beyond_reach


def _on_contours(field: Floats) -> Points:
    """Return seeds along the field's contours at 0.5, 1.5 and so on, the lowest contour first."""
    coarse = ndimage.gaussian_filter(field[::COARSE, ::COARSE], ROUNDING * PIXELS / COARSE)
    # This wave crosses zero on every one of those contours, so they are all traced at once.
    seeds = _cut_up(contours(np.cos(np.pi * coarse), 0))
    contour = np.floor(field[pixels_of(seeds[:, MIDDLE])])
    return seeds[np.argsort(contour, kind="stable")]


def _along_middles(floor: Mask) -> Points:
    """Return seeds along the centre lines of the floor."""
    coarse = floor[::COARSE, ::COARSE]
    return _cut_up(centre_lines(coarse, half_widths=np.ones(coarse.shape)))


def _cut_up(lines: list[Points]) -> Points:
    """Cut lines that were traced on a coarse map into seeds."""
    seeds = [np.empty((0, SEED_POINTS), complex)]
    for line in lines:
        pixels = COARSE * (line - PIXEL_MIDDLE)
        points = points_of(pixels.imag, pixels.real)
        distance_along = np.append(0, np.abs(np.diff(points)).cumsum())
        length = distance_along[-1]
        count = SEED_POINTS * max(1, round(length / ALONG))
        places = (np.arange(count) + 0.5) * length / count
        seeds.append(np.interp(places, distance_along, points).reshape(-1, SEED_POINTS))
    return np.vstack(seeds)

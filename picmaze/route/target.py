"""Choose the cells that the route should visit to draw some ink: its *target*.

Where the ink is thin, they are a chain along its centre line. Where it is thick, they are all the
cells that it mostly covers. The ink is first laid on the grid at a finer scale, with several
*samples* along each side of a cell, so that a line's place within a cell is known:

    . . . | . . . | . . .
    . . . | . # # | # # #
    . . . | # . . | . . .        . # #
    ------+-------+------   ->   # # .
    . . . | # . . | . . .
    # # # | . . . | . . .
    . . . | . . . | . . .

         the samples           the cells

On the way, what the grid is too coarse for is helped or given up: see `detail.py`, `clutter.py` and
`dots.py`.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import ndimage
from skimage.morphology import skeletonize

from picmaze.imaging import masks
from picmaze.model.arrays import Box, Floats, Mask, Shape
from picmaze.model.drawing import Ink
from picmaze.model.lattice import widened
from picmaze.route.clutter import uncluttered
from picmaze.route.detail import with_features_apart, with_open_slits
from picmaze.route.dots import add_dots, find_dots
from picmaze.route.placement import sample_ink
from picmaze.route.thinning import thinned

#: A cell whose centre is within this many cells of the ink is part of the picture.
ON_THE_INK = 1.0
#: One that is within this many can be coloured in place of a wanted cell, and do no harm.
NEARLY_INK = ON_THE_INK / 2
#: Distances from the ink are capped at this many cells, as no more is needed.
FURTHEST = 2
#: Samples to a cell's side on the coarsest grids, where the place of a line matters most.
MOST_SAMPLES = 7
#: The samples for a grid of up to each size. Each is odd, so that one sample is the cell's centre.
SAMPLES_BY_SIZE = {48: MOST_SAMPLES, 100: 5, 400: 3}

#: A sample is ink if it has this share of the most ink beside it. A reduced hairline is faint.
FAINT_LINE = 0.3
#: What is beside it counts as at least 1/50 of the most ink anywhere, so bare paper is never ink.
NOISE_DIVISOR = 50
#: A sample is on a border between colours if that covers more than this share of it.
BORDER_SHARE = 0.1
#: A cell with more than this share of ink is wanted, wherever the centre line runs.
SOLID_SHARE = 0.58
#: A cell is added for the tip of a sharp corner, if lost ink covers more than this share of it.
LOST_TIP_SHARE = 0.04

# Rounding off the cells of a grid that has no finer samples.
#: Samples to a cell's side.
ROUNDING_SAMPLES = 3
#: Cells of blur.
ROUNDING_BLUR = 0.4
#: After that blur, a sample with more than this share is ink. A half would thin the lines.
ROUNDING_LEVEL = 0.47


@dataclass(frozen=True, eq=False)
class Target:
    #: (rows, columns): the cells that are wanted.
    cells: Mask
    #: (rows * samples, columns * samples): the ink that they stand for.
    ink: Mask
    #: Only for a photo: near each cell, the share of the cells that should be coloured.
    density: Floats | None = None
    #: The share of the drawing's eyes, mouths and windows that run into other marks.
    crowding: float = 0

    @property
    def samples(self) -> int:
        return len(self.ink) // len(self.cells)

    @cached_property
    def distance(self) -> Floats:
        """From each cell's centre to the nearest ink, in cells, up to `FURTHEST`."""
        return _distance_from_centres(self.ink, self.samples)

    def pen(self) -> Mask:
        """Return the ink at the scale of samples, with its thin lines widened to one cell."""
        if self.samples == 1:  # only its cells are known, so their corners are rounded off
            fine = masks.magnified(self.cells, ROUNDING_SAMPLES).astype(np.float32)
            blurred = ndimage.gaussian_filter(fine, ROUNDING_SAMPLES * ROUNDING_BLUR)
            return np.asarray(blurred > ROUNDING_LEVEL)
        from_line = masks.distance(_centre_line(self.ink, self.samples), self.samples)
        return self.ink | (from_line <= self.samples / 2)


def samples_for(shape: Shape) -> int:
    """Return the samples to a cell's side for a grid. A larger grid needs fewer."""
    for size, samples in SAMPLES_BY_SIZE.items():
        if max(shape) <= size:
            return samples
    return 1


def find_target(ink: Ink, shape: Shape, box: Box) -> Target:
    """Return the target for some ink, which is stretched over a box of a grid of this shape."""
    samples = samples_for(shape)
    coverage = sample_ink(ink.mask, shape, box, samples)
    most_nearby = masks.dilated(coverage, 1).clip(min=coverage.max() / NOISE_DIVISOR)
    all_ink = coverage >= FAINT_LINE * most_nearby

    kept_ink = with_open_slits(all_ink, samples)
    dots, dot_middles = find_dots(kept_ink, samples)
    line = _centre_line(kept_ink & ~dots, samples)
    if samples > 1:
        borders = None
        if ink.borders is not None:
            borders = sample_ink(ink.borders, shape, box, samples) > BORDER_SHARE
        kept_ink, line = uncluttered(kept_ink & ~dots, line, borders, samples)

    cells = _cells_along(line, np.where(kept_ink, coverage, 0), samples)
    cells |= _lost_tips(cells, kept_ink, samples)
    crowding = 0.0
    if samples == MOST_SAMPLES and kept_ink.any():  # on a larger grid, features have room enough
        cells, crowding = with_features_apart(cells, kept_ink, samples)
    left, top, right, bottom = box
    add_dots(cells, dot_middles, picture_size=max(right - left, bottom - top))

    # A drawing may be too slight for anything of it to be left. Then it is taken as it is.
    if not cells.any():
        cells = _sum_per_cell(all_ink, samples) > 0
    shown_ink = (kept_ink | dots) if kept_ink.any() else all_ink
    return Target(cells, shown_ink, crowding=crowding)


def in_blocks(cells: Mask) -> Mask:
    """Return the cells that are part of a full block of 2 by 2: areas, as opposed to lines."""
    blocks: Mask = ndimage.binary_opening(cells, np.ones((2, 2), bool))
    return blocks


def _centre_line(ink: Mask, samples: int) -> Mask:
    """Return the skeleton of the ink's thin parts. In a thick part, it runs round near the rim."""
    # Hollowing out the thick areas bounds the passes that finding a skeleton takes.
    cell_and_a_half = samples + samples // 2 + 1
    line: Mask = skeletonize(ink & ~masks.core(ink, cell_and_a_half))
    return line


def _cells_along(line: Mask, coverage: Floats, samples: int) -> Mask:
    """Return a thin chain of cells along the centre line, and the cells that are mostly ink."""
    line = _without_diagonal_steps(line)
    solid = _sum_per_cell(coverage, samples) > SOLID_SHARE * samples**2
    length_within = _sum_per_cell(line, samples) / samples
    touched = (length_within > 0) | solid
    return thinned(touched, solid, _distance_from_centres(line, samples), length_within)


def _without_diagonal_steps(line: Mask) -> Mask:
    """Add a sample beside each diagonal step, so that the line's cells touch by their sides."""
    line = line.copy()
    # These are views of one corner of every block of 2 by 2 samples.
    top_left = line[:-1, :-1]
    top_right = line[:-1, 1:]
    bottom_left = line[1:, :-1]
    bottom_right = line[1:, 1:]
    top_right |= top_left & bottom_right & ~bottom_left
    top_left |= top_right & bottom_left & ~bottom_right
    return line


def _lost_tips(cells: Mask, ink: Mask, samples: int) -> Mask:
    """Return more cells beside these, to reach the sharp corners that thinning has cut short."""
    centres = np.zeros_like(ink)
    centres[_centres(samples)] = cells
    is_over_a_cell_away = masks.distance(centres, samples + 1) > samples
    lost_ink = _sum_per_cell(ink & is_over_a_cell_away, samples)
    return (lost_ink > LOST_TIP_SHARE * samples**2) & widened(cells)


def _centres(samples: int) -> tuple[slice, slice]:
    """Return the index that picks each cell's centre out of an array of samples."""
    every_centre = slice(samples // 2, None, samples)
    return every_centre, every_centre


def _distance_from_centres(to: Mask, samples: int) -> Floats:
    """Return how many cells it is from each cell's centre to the nearest of these samples."""
    return masks.distance(to, FURTHEST * samples)[_centres(samples)] / samples


def _sum_per_cell(values: Floats | Mask, samples: int) -> Floats:
    """Return (rows, columns): the sum of the values of each cell's samples."""
    rows = len(values) // samples
    by_row = values.reshape(rows, samples, -1).sum(axis=1, dtype=np.float32)
    by_cell: Floats = by_row.reshape(rows, -1, samples).sum(axis=2)
    return by_cell

"""Which cells the route should visit: centre lines where ink is thin, whole areas where thick."""

from dataclasses import dataclass

import numpy as np
from scipy import ndimage
from skimage.morphology import skeletonize

from picmaze.grid import Box, Floats, Mask, Shape
from picmaze.route.fit import lay

ON_THE_INK = 1.0  # cells: a cell whose centre is this near the ink is part of the picture
SOLID = 0.62  # a cell with more ink than this is wanted whatever the centre line does
#: Samples to a cell's side, up to each grid size. Odd, so that one is the cell's centre.
SAMPLES = ((70, 7), (110, 5), (400, 3), (np.inf, 1))
FAINT_LINE = 0.3  # of the most ink nearby: a reduced hairline is faint, and must not break
#: Cells are thinned away in rounds: those whose centres are furthest from the line go first.
OFF_LINE = (0.6, 0.5, 0.4, 0.4, 0.27, 0.27)
RING = ((0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1))


@dataclass(frozen=True, eq=False)
class Target:
    cells: Mask
    #: From each cell's centre to the nearest ink, in cells.
    distance: Floats
    #: The ink itself, several samples to a cell.
    ink: Mask


def find_target(ink: Mask, shape: Shape, box: Box) -> Target:
    samples = next(count for side, count in SAMPLES if max(shape) <= side)
    amount = lay(ink, shape, box, samples)
    fine = amount >= FAINT_LINE * ndimage.maximum_filter(amount, 3).clip(min=amount.max() / 50)
    per_cell = (shape[0], samples, shape[1], samples)
    solid = amount.reshape(per_cell).mean((1, 3)) > SOLID
    line = _centre_line(fine, samples)
    centre = np.s_[samples // 2 :: samples, samples // 2 :: samples]
    crossed = line.reshape(per_cell).sum((1, 3)) / samples
    cells = _thin((crossed > 0) | solid, solid, _distance(line, centre) / samples, crossed)
    return Target(cells, _distance(fine, centre) / samples, fine)


def _distance(to: Mask, centre: tuple[slice, slice]) -> Floats:
    nearest = ndimage.distance_transform_edt(~to, return_distances=False, return_indices=True)
    rows, columns = np.ogrid[: to.shape[0], : to.shape[1]]
    down, across = nearest[0][centre] - rows[centre[0]], nearest[1][centre] - columns[:, centre[1]]
    distance: Floats = np.hypot(down, across).astype(np.float32)
    return distance


def _centre_line(ink: Mask, samples: int) -> Mask:
    """The side-connected skeleton of the thin parts."""
    # Hollowing out thick areas bounds the passes that thinning takes.
    core = ndimage.minimum_filter(ink, 4 * samples + 1, mode="constant")
    line: Mask = skeletonize(ink & ~core)
    if not line.any():
        return ink
    line[:-1, 1:] |= line[:-1, :-1] & line[1:, 1:] & ~line[1:, :-1]
    line[:-1, :-1] |= line[:-1, 1:] & line[1:, :-1] & ~line[1:, 1:]
    return line


def _spare_patterns() -> tuple[Mask, Mask]:
    """For each ring of neighbours: is the middle a simple point (Yokoi number 1); is it a tip?"""
    ring = (np.arange(256)[:, None] >> np.arange(8)) & 1
    sides, corners = ring[:, ::2], ring[:, 1::2]
    groups = (sides - sides * corners * np.roll(sides, -1, 1)).sum(1)
    return (groups == 1) & (sides.sum(1) > 1), sides.sum(1) == 1


SPARE, TIP = _spare_patterns()


def _thin(cells: Mask, solid: Mask, off_line: Floats, crossed: Floats) -> Mask:
    """Where a line runs along the border of two cells, keep the nearer one."""
    padded = np.pad(cells, 1)
    flat, width = padded.ravel(), padded.shape[1]
    ring = np.array([down * width + across for down, across in RING])

    def remove(candidates: Mask, removable: Mask) -> None:
        rows, columns = np.nonzero(candidates & cells & ~solid)
        for quarter in range(4):  # cells of one quarter are never neighbours
            mine = (rows % 2 * 2 + columns % 2) == quarter
            at = (rows[mine] + 1) * width + columns[mine] + 1
            flat[at] &= ~removable[flat[at[:, None] + ring] @ (1 << np.arange(8))]

    for least in OFF_LINE:
        remove(off_line > least, SPARE)
    remove((off_line > 0.4) & (crossed < 0.9), TIP)
    return padded[1:-1, 1:-1].copy()


def in_blocks(cells: Mask) -> Mask:
    """The cells that are part of a full 2x2 block: areas, as opposed to lines."""
    blocks: Mask = ndimage.binary_opening(cells, np.ones((2, 2), bool))
    return blocks

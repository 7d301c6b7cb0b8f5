"""Which cells the route should visit: centre lines where ink is thin, whole areas where thick."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import ndimage
from skimage.morphology import skeletonize

from picmaze.imaging import masks
from picmaze.model.arrays import Box, Floats, Mask, Shape
from picmaze.model.lattice import widened
from picmaze.model.maze import Ink
from picmaze.route.detail import uncluttered, with_features_apart, with_open_slits
from picmaze.route.placement import sample_ink

ON_THE_INK = 1.0  # cells: a cell whose centre is this near the ink is part of the picture
FAR = 2  # cells: distances from the ink are capped at this
SOLID = 0.58  # a cell with more ink than this is wanted whatever the centre line does
#: Samples to a cell's side, up to each grid size. Odd, so that one is the cell's centre.
SAMPLES = ((48, 7), (100, 5), (400, 3), (np.inf, 1))
FAINT_LINE = 0.3  # of the most ink nearby: a reduced hairline is faint, and must not break
#: Cells are thinned away in rounds: those whose centres are furthest from the line go first.
OFF_LINE = (0.6, 0.5, 0.4, 0.4, 0.27, 0.27)
LOST_TIP = 0.04  # of a cell
ROUNDING_SAMPLES = 3
RING = ((0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1))
#: A lone round mark of under this many cells across is a dot, and gets a block of them.
DOT, CELLS_FOR_BLOCKS = 2.4, 40
MOST_DOTS = 12  # more are a texture, and stay as small as they are


@dataclass(frozen=True, eq=False)
class Target:
    cells: Mask
    #: The ink itself, at a finer scale: several samples to a cell.
    ink: Mask
    #: For a photo: near each cell, the share of the cells that should be coloured.
    density: Floats | None = None
    #: The share of its eyes, mouths and windows that run into other marks.
    crowding: float = 0

    @property
    def samples(self) -> int:
        return len(self.ink) // len(self.cells)

    @cached_property
    def distance(self) -> Floats:
        """From each cell's centre to the nearest ink, in cells, up to `FAR`."""
        return _distance(self.ink, self.samples)

    def pen(self) -> Mask:
        """The ink, drawn again with a pen one cell wide."""
        if self.samples == 1:  # only its cells are known, so their corners are rounded off
            fine = masks.magnified(self.cells, ROUNDING_SAMPLES)
            return ndimage.gaussian_filter(fine.astype(np.float32), ROUNDING_SAMPLES * 0.4) > 0.47  # type: ignore[no-any-return]
        from_line = masks.distance(_centre_line(self.ink, self.samples), self.samples)
        return self.ink | (from_line <= self.samples / 2)


def samples_for(shape: Shape) -> int:
    return next(count for side, count in SAMPLES if max(shape) <= side)


def find_target(ink: Ink, shape: Shape, box: Box) -> Target:
    samples = samples_for(shape)
    amount = sample_ink(ink.mask, shape, box, samples)
    whole = amount >= FAINT_LINE * masks.dilated(amount, 1).clip(min=amount.max() / 50)
    fine = with_open_slits(whole, samples)
    dots, spots = _dots(fine, samples)
    line = _centre_line(fine & ~dots, samples)
    if samples > 1:
        borders = (
            None if ink.borders is None else sample_ink(ink.borders, shape, box, samples) > 0.1
        )
        fine, line = uncluttered(fine & ~dots, line, borders, samples)
    line[:-1, 1:] |= line[:-1, :-1] & line[1:, 1:] & ~line[1:, :-1]  # no corner-to-corner steps
    line[:-1, :-1] |= line[:-1, 1:] & line[1:, :-1] & ~line[1:, 1:]
    solid = _per_cell(amount * fine, samples) > SOLID * samples**2
    crossed = _per_cell(line, samples) / samples
    cells = _thin((crossed > 0) | solid, solid, _distance(line, samples), crossed)
    cells |= _tips_left_out(cells, fine, samples)
    crowding = 0.0
    if samples == SAMPLES[0][1] and fine.any():  # on a finer grid, they have room enough
        cells, crowding = with_features_apart(cells, fine, samples)
    for spot in spots:
        _add_dot(cells, spot, 1 + (max(box[2] - box[0], box[3] - box[1]) >= CELLS_FOR_BLOCKS))
    if not cells.any():  # too small for its grid to see
        cells = _per_cell(whole, samples) > 0
    return Target(cells, fine | dots if fine.any() else whole, crowding=crowding)


def _per_cell(values: Floats | Mask, samples: int) -> Floats:
    rows = values.reshape(-1, samples, values.shape[1]).sum(1, np.float32)
    sums: Floats = rows.reshape(len(rows), -1, samples).sum(2)
    return sums


def _distance(to: Mask, samples: int) -> Floats:
    centre = np.s_[samples // 2 :: samples]
    return masks.distance(to, FAR * samples)[centre, centre] / samples


def _tips_left_out(cells: Mask, ink: Mask, samples: int) -> Mask:
    """Thinning shortens a sharp corner. These cells reach the ink that it lost."""
    centres = np.zeros_like(ink)
    centres[samples // 2 :: samples, samples // 2 :: samples] = cells
    lost = ink & (masks.distance(centres, samples + 1) > samples)
    return (_per_cell(lost, samples) > LOST_TIP * samples**2) & widened(cells)


def _dots(ink: Mask, samples: int) -> tuple[Mask, Floats]:
    """Marks such as eyes, and the row and column of the middle of each."""
    labels = masks.numbered(ink)
    boxes = masks.boxes(labels)
    spans = boxes[:, 2:] - boxes[:, :2]
    small = (spans.max(1) < DOT * samples) & (spans.max(1) < 2 * spans.min(1) + 2)
    small[0] = False
    small &= small.sum() <= MOST_DOTS and small.sum() < len(small) - 1
    return small.take(labels), (boxes[small, :2] + boxes[small, 2:]) / (2 * samples)


def _add_dot(cells: Mask, spot: Floats, side: int) -> None:
    """A block of cells as near the spot as it can be while touching no others; or else one cell."""
    for size in range(side, 0, -1):
        corners = np.rint(spot - size / 2).astype(int) + np.argwhere(np.ones((3, 3))) - 1
        corners = corners.clip(0, np.subtract(cells.shape, size))
        moves = np.hypot(*(corners + size / 2 - spot).T)
        for top, left in corners[np.argsort(moves, kind="stable")][: (moves < 1).sum()].tolist():
            around = cells[max(0, top - 1) : top + size + 1, max(0, left - 1) : left + size + 1]
            if not around.any():
                cells[top : top + size, left : left + size] = True
                return
    cells[*spot.astype(int)] = True


def _centre_line(ink: Mask, samples: int) -> Mask:
    """The skeleton of the thin parts."""
    # Hollowing out thick areas bounds the passes that thinning takes.
    core = masks.core(ink, samples + samples // 2 + 1)
    line: Mask = skeletonize(ink & ~core)
    return line


def _thinning_tables() -> tuple[Mask, Mask, Mask]:
    """By its eight neighbours: is a cell a simple point (Yokoi), a line's end, a one-cell bump?"""
    ring = (np.arange(256)[:, None] >> np.arange(8)) & 1
    sides, corners = ring[:, ::2], ring[:, 1::2]
    groups = (sides - sides * corners * np.roll(sides, -1, 1)).sum(1)
    tip = sides.sum(1) == 1
    return (groups == 1) & ~tip, tip, tip & (sides * corners * np.roll(corners, 1, 1)).any(1)


SIMPLE, TIP, BUMP = _thinning_tables()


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
        remove(off_line > least, SIMPLE)
    remove((off_line > 0.4) & (crossed < 0.9), TIP)
    remove(cells, BUMP)
    return padded[1:-1, 1:-1].copy()


def in_blocks(cells: Mask) -> Mask:
    """The cells that are part of a full 2x2 block: areas, as opposed to lines."""
    blocks: Mask = ndimage.binary_opening(cells, np.ones((2, 2), bool))
    return blocks

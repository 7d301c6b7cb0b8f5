"""Words are set on cells. For a curved maze, they are written out again with a round pen."""

from dataclasses import replace

import numpy as np
from scipy import ndimage

from picmaze.imaging import masks
from picmaze.model.arrays import Mask
from picmaze.route.on_grid import PlacedDrawing
from picmaze.route.target import samples_for

SOFTENED = 0.3  # cells of blur, which round the turns of the pen


def with_round_letters(placed: PlacedDrawing) -> PlacedDrawing:
    setting, target = placed.setting, placed.target
    if not setting:
        return placed
    samples = target.samples if placed.ink else samples_for(placed.shape)
    corners = _corners(setting.cells) & placed.outline.cells
    ink = _strokes(setting.cells, samples)
    if placed.ink:
        ink |= target.ink & ~masks.magnified(setting.cells, samples)
    target = replace(target, cells=target.cells | corners, ink=ink)
    return replace(placed, target=target, setting=replace(setting, cells=setting.cells | corners))


def _corners(cells: Mask) -> Mask:
    """A cell beside each diagonal step, so that the passage there can bend into one stroke."""
    crowding, added = ndimage.uniform_filter(cells.astype(np.float32), 3), np.zeros_like(cells)
    for way in (1, -1):  # both diagonals
        view, crowd, extra = cells[::way], crowding[::way], added[::way]
        step = view[:-1, :-1] & view[1:, 1:] & ~view[:-1, 1:] & ~view[1:, :-1]
        upper = (
            crowd[:-1, 1:] <= crowd[1:, :-1]
        )  # the outer one, so that a letter's hole stays open
        extra[:-1, 1:] |= step & upper
        extra[1:, :-1] |= step & ~upper
    return added


def _strokes(cells: Mask, samples: int) -> Mask:
    """From the centre of each cell to those of its eight neighbours."""
    rows, columns = np.nonzero(cells)
    padded, lines = np.pad(cells, 1), np.zeros(np.multiply(cells.shape, samples), bool)
    along = np.arange(samples + 1)[:, None]
    for down, across in ((0, 0), (0, 1), (1, 0), (1, 1), (1, -1)):
        linked = padded[rows + 1 + down, columns + 1 + across]
        y, x = (samples * each[linked] + samples // 2 for each in (rows, columns))
        lines[y + down * along, x + across * along] = True
    inked = masks.distance(lines, samples) <= samples / 2
    soft: Mask = ndimage.gaussian_filter(inked.astype(np.float32), SOFTENED * samples) > 0.45
    return soft

"""Compare a finished route with the drawing: what colour each cell takes, and what it missed."""

import numpy as np
from PIL import Image
from scipy import ndimage

from picmaze.grid import Box, Bytes, Floats, Ints, Mask, straight_runs
from picmaze.maze import Ink
from picmaze.route.target import ON_THE_INK, Target, in_blocks

MOST_COLORS = 12


def tones_along(cells: Ints, target: Target, ink: Ink, box: Box) -> tuple[Bytes, tuple[str, ...]]:
    """The tone of each route cell (see `Route`), and the colours that the tones stand for."""
    drawn = _is_drawn(cells, target)
    if ink.colors is None or not drawn.any():
        return drawn.astype(np.uint8), ()
    row, column = np.divmod(cells[drawn], target.cells.shape[1])
    left, top, right, bottom = box
    height, width = ink.mask.shape
    y = ((row + 0.5 - top) / (bottom - top) * height).astype(int).clip(0, height - 1)
    x = ((column + 0.5 - left) / (right - left) * width).astype(int).clip(0, width - 1)
    steady = ndimage.median_filter(ink.colors[y, x], (5, 1))  # crayon is speckled
    strip = Image.fromarray(steady[None]).quantize(MOST_COLORS, Image.Quantize.MAXCOVERAGE, 3)
    used, index = np.unique(np.asarray(strip)[0], return_inverse=True)
    palette = np.array(strip.getpalette(), np.uint8).reshape(-1, 3)[used]
    tones = np.zeros(len(cells), np.uint8)
    tones[drawn] = index + 1
    return tones, tuple(f"#{color.tobytes().hex()}" for color in palette)


def _is_drawn(cells: Ints, target: Target) -> Mask:
    """A stretch off the ink is faint as a whole, if it leads in, strays, hops or spills over."""
    distance = target.distance.ravel()[cells]
    inked = target.cells | (target.distance <= 0.3)
    off = ~inked.ravel()[cells]
    _, first, length = straight_runs(off[None])
    if off.all() or not off.any():
        return np.ones_like(off)
    parts = ndimage.label(inked, np.ones((3, 3)))[0].ravel()[cells]
    before, after = np.pad(parts, 1)[first], np.pad(parts, 1)[first + length + 1]
    strays = np.maximum.reduceat(distance * off, first) > 1.3 * ON_THE_INK
    hops = (before != after) & (np.minimum(before, after) > 0)
    leads = (first == 0) | (first + length == len(cells))
    in_area = np.pad(in_blocks(inked).ravel()[cells], 1)
    spills = in_area[first] & in_area[first + length + 1]
    off[off] = np.repeat(strays | hops | leads | spills, length)
    return ~off


def ink_passed_by(target: Target, visited: Mask) -> Floats:
    """The share of each cell that is ink with no route cell near it."""
    rows, columns = visited.shape
    samples = target.ink.shape[0] // rows
    missed = target.ink.reshape(rows, samples, columns, samples).transpose(0, 2, 1, 3).copy()
    spots = (np.arange(samples) + 0.5) / samples - 0.5
    padded = np.pad(visited, 1)
    for down, across in np.ndindex(3, 3):
        out_of_reach = np.hypot(spots[:, None] - down + 1, spots - across + 1) > ON_THE_INK
        missed[padded[down : down + rows, across : across + columns]] &= out_of_reach
    share: Floats = missed.mean((2, 3), np.float32)
    return share

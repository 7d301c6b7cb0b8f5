"""Compare a finished route with the drawing: what colour each cell takes, and how much is kept."""

import numpy as np
from PIL import Image
from scipy import ndimage

from picmaze.grid import Box, Bytes, Floats, Ints, Mask, straight_runs
from picmaze.route.target import ON_THE_INK, Target

MOST_COLORS = 12


def tones_along(
    cells: Ints, target: Target, colors: Bytes | None, ink: Mask, box: Box
) -> tuple[Bytes, tuple[str, ...]]:
    """The tone of each route cell (see `Route`), and the colours that the tones stand for."""
    drawn = _is_drawn(cells, target)
    if colors is None or not drawn.any():
        return drawn.astype(np.uint8), ()
    row, column = np.divmod(cells[drawn], target.cells.shape[1])
    left, top, right, bottom = box
    y = ((row + 0.5 - top) / (bottom - top) * ink.shape[0]).astype(int).clip(0, ink.shape[0] - 1)
    x = (
        ((column + 0.5 - left) / (right - left) * ink.shape[1])
        .astype(int)
        .clip(0, ink.shape[1] - 1)
    )
    strip = Image.fromarray(colors[y, x][None]).quantize(MOST_COLORS, Image.Quantize.MAXCOVERAGE, 3)
    used, index = np.unique(np.asarray(strip)[0], return_inverse=True)
    palette = np.array(strip.getpalette(), np.uint8).reshape(-1, 3)[used]
    tones = np.zeros(len(cells), np.uint8)
    tones[drawn] = index + 1
    return tones, tuple(f"#{color.tobytes().hex()}" for color in palette)


def _is_drawn(cells: Ints, target: Target) -> Mask:
    """A stretch off the ink is faint as a whole, if it leads in, strays or hops between parts."""
    distance = target.distance.ravel()[cells]
    off = ~target.cells.ravel()[cells] & (distance > 0.3)
    _, first, length = straight_runs(off[None])
    if off.all() or not off.any():
        return ~off | off.all()
    parts = ndimage.label(target.cells, np.ones((3, 3)))[0].ravel()[cells]
    before, after = np.pad(parts, 1)[first], np.pad(parts, 1)[first + length + 1]
    strays = np.maximum.reduceat(distance * off, first) > 1.3 * ON_THE_INK
    hops = (before != after) & (np.minimum(before, after) > 0)
    leads = (first == 0) | (first + length == len(cells))
    off[off] = np.repeat(strays | hops | leads, length)
    return ~off


def share_kept(target: Target, visited: Mask) -> float:
    """The share of the ink's edges that have both a route cell and a free cell close by.

    Ink that the route passes by is lost, and so is an edge that drowns in a blot of route.
    """
    samples = target.ink.shape[0] // visited.shape[0]
    rows, columns = np.nonzero(target.ink & ~ndimage.minimum_filter(target.ink, 3, mode="constant"))
    route_near = ndimage.maximum_filter(visited, 3)
    free_near = ndimage.maximum_filter(~visited, 3, mode="constant", cval=True)
    return float((route_near & free_near)[rows // samples, columns // samples].mean())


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

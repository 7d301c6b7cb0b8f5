"""The pattern of a curved maze: discs of concentric rings, which overlap like a fish's scales.

The discs are laid out on the square grid, before it is bent. Each ring is a closed chain of cells,
along which a corridor is later carved. Each corner of a cell (*post*) between two rings is given a
true circle, to which the bending pulls it.

Where discs overlap, the earlier lies on top, except that the middle of every disc, its *eye*, lies
on top of the rest of all the others. This is done as in a z-buffer: every ring of every disc has a
height, and each cell keeps the highest ring that covers it.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from scipy import ndimage

from picmaze.imaging import masks
from picmaze.model.arrays import Floats, Ints, Mask
from picmaze.model.grain import Grain

#: Cells. Each disc is built outwards and inwards from a core with one of these radii, for variety.
#: The whole disc is a little over twice as wide as its core.
CORE_RADII = (2, 3, 4)
#: No disc has as many rings as this, so none reaches further than this many cells from its centre.
MOST_RINGS = 2 * max(CORE_RADII) + 2
#: Cells. A new centre may be under an earlier disc only if it is this far from that one's centre.
SPACING = 9
#: The rings round a disc's innermost one that belong to its eye, so that it reads as a whirlpool.
EYE_RINGS = 3
#: Cells. Centres keep this far from the drawing's lines if they can, so that no line cuts an eye.
CLEAR_OF_LINES = 3.5


class _Disc(NamedTuple):
    """Three square tables, each of which reaches `MOST_RINGS` cells from the disc's centre."""

    #: The ring of each cell, counted inwards from 0 at the disc's edge; or -1 beyond that.
    rings: Ints
    #: The radius of the circle for the post at each cell's top left; or 0 if it is within one ring.
    radii: Floats
    #: How far each cell is from the centre.
    distances: Floats


def whirlpools(drawing: Mask, rng: np.random.Generator) -> Grain:
    """Cover a grid with discs, by dart throwing. `drawing` marks the cells of any hidden picture.

    Returns each cell's ring, as its height, and each post's circle, whose centre is x + yj.
    """
    # The tables have a margin, so that a disc at the grid's edge needs no clipping.
    margin = MOST_RINGS
    rows, columns = drawing.shape
    shape = rows + 2 * margin, columns + 2 * margin
    heights = np.zeros(shape, np.int32)
    centres = np.zeros(shape, np.complex64)
    radii = np.zeros(shape, np.float32)
    is_taken = np.zeros(shape, bool)
    is_taken_view = is_taken.data  # a memoryview is quicker to read one cell at a time

    for throw, cell in enumerate(_darts(drawing, rng).tolist()):
        row, column = divmod(cell, columns)
        if is_taken_view[row + margin, column + margin]:
            continue
        disc = _disc(CORE_RADII[rng.integers(len(CORE_RADII))])
        box = np.s_[row : row + 2 * margin + 1, column : column + 2 * margin + 1]
        is_taken[box] |= (disc.distances < SPACING) & (disc.rings >= 0)

        new_heights = _heights(disc, throw, throws=drawing.size)
        # A post belongs to the disc that has the highest of the four cells round it.
        is_on_top = _highest_at_posts(new_heights) > _highest_at_posts(heights[box])
        np.copyto(radii[box], disc.radii, where=is_on_top)
        centres[box][is_on_top] = complex(column + 0.5, row + 0.5)
        np.maximum(heights[box], new_heights, out=heights[box], casting="unsafe")

    cells = np.s_[margin : margin + rows, margin : margin + columns]
    posts = np.s_[margin : margin + rows + 1, margin : margin + columns + 1]
    return Grain(heights[cells], centres[posts], radii[posts])


def _darts(drawing: Mask, rng: np.random.Generator) -> Ints:
    """Return all the cells in a random order, but with those near the drawing's thin lines last.

    The drawing's filled areas are not avoided, since the rings run on through them.
    """
    lines = drawing & ~masks.opened(drawing, 1)
    merit = rng.random(drawing.shape)
    if lines.any():
        merit += ndimage.distance_transform_edt(~lines).clip(max=CLEAR_OF_LINES)
    return np.argsort(-merit, axis=None)


def _heights(disc: _Disc, throw: int, throws: int) -> Ints:
    """Return the height of each cell of the disc that this throw places; or 0 beyond the disc."""
    # Each throw has `MOST_RINGS` heights to itself, below those of the throw before it.
    all_heights = throws * MOST_RINGS
    heights = all_heights - throw * MOST_RINGS + disc.rings.astype(np.int64)
    is_eye = disc.rings >= disc.rings.max() - EYE_RINGS
    heights[is_eye] += all_heights
    return np.where(disc.rings >= 0, heights, 0)


def _highest_at_posts(heights: Ints) -> Ints:
    """Return the greatest of the four heights round the top left post of each cell."""
    return np.asarray(masks.round_posts(heights).max(axis=0)[:-1, :-1])


@cache
def _disc(core_radius: int) -> _Disc:
    """Return the disc whose rings lie at whole chessboard distances from the edge of a round core.

    In such a ring the cells join side by side, as a corridor needs, and never just at a corner.
    """
    down, across = np.ogrid[-MOST_RINGS : MOST_RINGS + 1, -MOST_RINGS : MOST_RINGS + 1]
    distances = np.hypot(down, across)
    core = distances < core_radius
    steps_out = ndimage.distance_transform_cdt(~core)
    steps_in = ndimage.distance_transform_cdt(core)
    # The core's outermost cells are at level 0, and the levels rise outwards.
    level = np.where(core, 1 - steps_in, steps_out)
    rings = (core_radius + 1 - level).clip(-1)

    # The circle round a ring has the same area as the cells that it encloses.
    lowest_at_post = ndimage.minimum_filter(level, 2)
    highest_at_post = ndimage.maximum_filter(level, 2)
    enclosed = np.searchsorted(np.sort(level, axis=None), lowest_at_post, "right")
    radii = np.where(lowest_at_post < highest_at_post, np.sqrt(enclosed / np.pi), 0)
    return _Disc(rings, radii, distances)

"""The pattern of a curved maze: discs of rings, which overlap like the scales of a fish."""

from functools import cache
from typing import NamedTuple

import numpy as np
from scipy import ndimage

from picmaze.imaging import masks
from picmaze.model.arrays import Floats, Ints, Mask
from picmaze.model.maze import Grain

#: A disc has about as many rings outside its middle ring as within it. This is that ring's radius.
MIDDLE_RADII = (2, 3, 4)
SPACING = 9  # cells between centres, where the discs are that large
EYE = 3  # rings round each centre that no other disc covers
ROOM = 3.5  # cells: centres keep this far from the drawing's lines if they can
MOST_RINGS = 2 * max(MIDDLE_RADII) + 2


class _Disc(NamedTuple):
    #: For each cell, from 0 at the rim inwards; -1 outside.
    rings: Ints
    #: For the post at the top left of each cell; 0 unless it parts two rings.
    radii: Floats
    distances: Floats


def whirlpools(drawing: Mask, rng: np.random.Generator) -> Grain:
    """Centres are placed by dart throwing. The rings run on through the drawing's filled areas."""
    border, lines = MOST_RINGS, drawing & ~masks.opened(drawing, 1)
    room = ndimage.distance_transform_edt(~lines).clip(max=ROOM) if lines.any() else 0
    darts = np.argsort(-(room + rng.random(drawing.shape)), axis=None)
    shape = drawing.shape[0] + 2 * border, drawing.shape[1] + 2 * border
    rings, blocked = np.zeros(shape, np.int32), np.zeros(shape, bool)
    centres, radii = np.zeros(shape, np.complex64), np.zeros(shape, np.float32)
    is_blocked, eyes = blocked.data, drawing.size * MOST_RINGS
    for number, cell in enumerate(darts.tolist()):
        row, column = divmod(cell, drawing.shape[1])
        if is_blocked[row + border, column + border]:
            continue
        disc = _disc(MIDDLE_RADII[rng.integers(len(MIDDLE_RADII))])
        box = np.s_[row : row + 2 * border + 1, column : column + 2 * border + 1]
        blocked[box] |= (disc.distances < SPACING) & (disc.rings >= 0)
        in_eye = disc.rings >= disc.rings.max() - EYE
        height = (eyes * (1 + in_eye) - number * MOST_RINGS + disc.rings) * (disc.rings >= 0)
        on_top = masks.round_posts(height).max(0) > masks.round_posts(rings[box]).max(0)
        np.copyto(radii[box], disc.radii, where=on_top[:-1, :-1])
        centres[box][on_top[:-1, :-1]] = complex(column + 0.5, row + 0.5)
        np.maximum(rings[box], height, out=rings[box], casting="unsafe")
    cells, posts = np.s_[border:-border], np.s_[border : 1 - border]
    return Grain(rings[cells, cells], centres[posts, posts], radii[posts, posts])


@cache
def _disc(middle: int) -> _Disc:
    """Each ring is the one within it dilated by a square, so its cells join side by side."""
    distances = np.hypot(*np.ogrid[-MOST_RINGS : MOST_RINGS + 1, -MOST_RINGS : MOST_RINGS + 1])
    core = distances < middle
    outwards, inwards = (ndimage.distance_transform_cdt(side) for side in (~core, core))
    level = np.where(core, 1 - inwards, outwards)
    lowest, highest = (pick(level, 2) for pick in (ndimage.minimum_filter, ndimage.maximum_filter))
    # A ring's circle has the area of the cells that it encloses.
    radii = np.sqrt(np.searchsorted(np.sort(level, None), lowest, "right") / np.pi)
    return _Disc((middle + 1 - level).clip(-1), radii * (lowest < highest), distances)

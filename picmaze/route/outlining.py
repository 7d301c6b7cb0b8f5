"""Lay the outline of a silhouette on a coarse grid, as a ring of cells that can be walked once.

The ring is chosen by *posts*, the corners where four cells meet. Take the posts that lie well
inside the silhouette, and the four cells round each. The outermost of those cells are the ring.

    # # # # #
     o o o o                 o  a post inside the silhouette
    # . . . # # # #          #  the ring
     o o o o o o o           .  the cells that it encloses
    # # # # # # # #

So a leg or a tail is at least two cells wide, which leaves a way out and a way back. With so few
cells, half a cell decides whether an ear shows. So, as in the hinting of a font, the silhouette is
stretched a little in several ways, and the one that comes out most like it is kept. It runs right
up to the outer wall, where the doors then need no lead-in.
"""

from itertools import product

import numpy as np
from scipy import ndimage
from skimage.morphology import skeletonize

from picmaze.imaging import masks
from picmaze.model.arrays import Box, Floats, Mask, Shape
from picmaze.model.drawing import Ink
from picmaze.options.effort import Span
from picmaze.options.maze import Size
from picmaze.route.likeness import likeness
from picmaze.route.on_grid import PlacedDrawing
from picmaze.route.placement import grid_for
from picmaze.route.target import Target

# These lengths are in cells.
#: A post is taken if it is this far inside the silhouette. The ring's outer side is 1 beyond it.
INSET = 0.45
#: It is also taken within this distance of the middle of a limb, so that no limb is broken.
LIMB_REACH = 0.55
#: The middle of a limb is at least this far from its sides. Any less is the tip of a point.
LEAST_HALF_LIMB = 0.45
#: It is not taken within this distance of the middle of a gap, so that a bare cell shows there.
GAP_REACH = 1
#: The middle of a gap is at least this far from its sides. Any less is the tip of a notch.
LEAST_HALF_GAP = 0.2
#: The silhouette is tried with its edges on the sides of cells, and this far beyond them.
OVERSHOOT = 0.25
#: The blank round the silhouette while distances from it are measured.
PADDING = 2


def place_outline(
    silhouette: Ink, size: Size, steps: Span, is_at_top: bool
) -> PlacedDrawing | None:
    """Place the outline as large as it fits on a grid of this size; or None if nothing is left.

    If it can, it has so many `steps`. One that would have too few is drawn two cells thick.
    It is centred, unless it `is_at_top`. That is for doors in the top wall, since a lead-in from
    them would look like a horn or an aerial.
    """
    height, width = silhouette.mask.shape
    rows, columns = grid_for((height, width), size)
    cell = max(height / rows, width / columns)  # in the silhouette's pixels
    padding = round(PADDING * cell)
    depths = _depths(np.pad(silhouette.mask, padding), cell)

    across = _extents(width / cell, columns)
    # If the rows that are left over are odd, the last is not used. The silhouette need not then be
    # stretched by a whole row to be centred.
    odd_row = (rows - round(height / cell)) % 2
    used_rows = max(1, round(height / cell)) if is_at_top else rows - odd_row
    down = _extents(height / cell, used_rows)
    boxes = [(left, top, right, bottom) for (left, right), (top, bottom) in product(across, down)]
    fillings = {box: _cells_round_posts(depths, padding, box, (rows, columns)) for box in boxes}

    def faults(box: Box) -> tuple[bool, int, float]:
        filled = fillings[box]
        is_too_long = bool(masks.rim(filled).sum() > steps.most)
        _, pieces = ndimage.label(filled)
        return is_too_long, pieces, -likeness(filled, silhouette, box)

    best = min((box for box in boxes if fillings[box].any()), key=faults, default=None)
    if best is None:
        return None
    ring = masks.rim(fillings[best])
    if ring.sum() < steps.least:
        ring = masks.rim(fillings[best], width=2)
    enclosed = fillings[best] & ~ring
    return PlacedDrawing(Target(ring, ink=ring), best, silhouette, best, enclosed=enclosed)


def _depths(shape: Mask, cell: float) -> Floats:
    """Return a number for each pixel, which is above 0 where a post is to be taken."""

    def cells_from(mask: Mask) -> Floats:
        if not mask.any():
            return np.full(mask.shape, np.inf)
        return np.asarray(ndimage.distance_transform_edt(~mask) / cell)

    outside = cells_from(shape)
    inside = cells_from(~shape)
    limbs = skeletonize(shape) & (inside > LEAST_HALF_LIMB)
    gaps = skeletonize(~shape) & (outside > LEAST_HALF_GAP) & (outside < GAP_REACH)
    # Well inside and clear of gaps; or else near the middle of a limb. A minimum is "and" here, and
    # a maximum is "or".
    depths = np.minimum(inside - outside - INSET, cells_from(gaps) - GAP_REACH)
    return np.asarray(np.maximum(depths, LIMB_REACH - cells_from(limbs)))


def _extents(length: float, cells: int) -> list[tuple[float, float]]:
    """Return the starts and ends to try, along a side of so many cells, for about this length.

    All are centred, so that a face stays symmetrical.
    """
    margin = (cells - length) / 2
    # The whole numbers of cells just below and above that margin.
    margins = {max(0, int(np.floor(margin))), max(0, int(np.ceil(margin - OVERSHOOT)))}
    starts = [each - beyond for each in sorted(margins) for beyond in (0, OVERSHOOT)]
    return [(start, cells - start) for start in starts if start < cells / 2]


def _cells_round_posts(depths: Floats, padding: int, box: Box, shape: Shape) -> Mask:
    """Return the cells round the posts that are taken, when the silhouette fills this box."""
    left, top, right, bottom = box
    rows, columns = shape
    height, width = np.subtract(depths.shape, 2 * padding)
    y = (np.arange(1, rows) - top) / (bottom - top) * height
    x = (np.arange(1, columns) - left) / (right - left) * width
    pixels = np.array(np.meshgrid(y, x, indexing="ij")) + padding - 0.5
    posts = _taken(ndimage.map_coordinates(depths, pixels, order=1, cval=-1))
    return np.asarray(masks.round_posts(posts).any(axis=0))


def _taken(depths: Floats) -> Mask:
    """Return the posts that are above 0, and one more wherever two of those meet only at a slant.

    Such a pair shares a single cell, which the route would need both on its way out and back.
    """
    posts = depths > 0
    # In a square of four posts with just such a pair, each differs from those beside it.
    differs_across = posts[:, :-1] != posts[:, 1:]
    differs_down = posts[:-1] != posts[1:]
    is_a_slant = differs_across[:-1] & differs_across[1:] & differs_down[:, :-1]
    depths_of_the_rest = np.where(posts, -np.inf, depths)
    for row, column in np.argwhere(is_a_slant):
        square = np.s_[row : row + 2, column : column + 2]
        posts[square].flat[depths_of_the_rest[square].argmax()] = True
    return posts

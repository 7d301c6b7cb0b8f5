"""Take the sky and the grass off a canvas that was painted from edge to edge.

A *backdrop* is a flat colour that runs along the canvas's border. With just one, that is the
picture's ground. With several, no one of them is: they are all made transparent, and only the line
on which they meet is kept. The mouse's cursor goes too.
"""

import numpy as np
from PIL import Image

from picmaze.imaging import masks
from picmaze.model.arrays import Floats, Ints, Mask

#: Pixels on the longer side of the copy that is returned.
SIDE = 800
#: In a flat colour, no channel changes by this much (from 0 to 1) from pixel to pixel.
FLAT_STEP = 0.04
#: Its standard deviation over a whole backdrop is less than this. A photo of a page has more.
FLAT_SPREAD = 0.012
#: A backdrop runs along more than this share of the border.
LEAST_OF_BORDER = 0.1
#: Within this many pixels of its edge,
RIPPLE_REACH = 8
#: it may differ from its own colour by up to this.
SAME_COLOR = 0.15
#: Half the width, in pixels, of the band in which one backdrop blurs into the next.
BLURRED_EDGE = 2
#: Half the width of the line between two backdrops.
HORIZON_REACH = 1

#: A cursor is less than 1/16 of the canvas long, and further than that from everything else.
CURSOR_DIVISOR = 16
#: A pixel is black, white or grey if its channels differ by less than this.
GREY = 0.15
#: More than this share of a cursor is so. Its soft edge has the backdrop's colour.
LEAST_GREY = 0.3


def without_backdrops(canvas: Image.Image) -> Image.Image:
    """Return an RGBA picture of what is painted on the backdrops, or else the canvas as it is."""
    scaled = masks.scaled(canvas, min(SIDE, max(canvas.size)))
    pixels = masks.planes(scaled)
    backdrops = _backdrops(pixels)
    if len(np.unique(backdrops[backdrops > 0])) < 2:
        return canvas
    rows, columns = masks.nearest(backdrops > 0)
    # The flat part stops short of a backdrop's edge, where a JPEG ripples.
    difference = np.abs(pixels - pixels[:, rows, columns]).max(axis=0)
    is_bare = (difference < SAME_COLOR) & masks.dilated(backdrops > 0, RIPPLE_REACH)
    nearest = backdrops[rows, columns]
    # Two backdrops meet where the highest number round a pixel is not also the lowest.
    meeting = masks.dilated(masks.dilated(nearest, 1) > masks.eroded(nearest, 1), HORIZON_REACH)
    horizon = meeting & masks.closed(is_bare, BLURRED_EDGE)
    scaled.paste("black", mask=Image.fromarray(horizon))
    painted = horizon | ~is_bare
    scaled.putalpha(Image.fromarray(painted & ~_cursor(painted, pixels)))
    return scaled


def _cursor(painted: Mask, pixels: Floats) -> Mask:
    """Return the one small, colourless thing that is far from all others, if there is just one."""
    size = max(painted.shape)
    clearance = size // CURSOR_DIVISOR
    groups = masks.numbered(masks.dilated(painted, clearance // 2))
    # A group has grown by half the clearance on each side, so that is allowed for.
    is_small = masks.box_sizes(masks.boxes(groups)).max(axis=1) < 2 * clearance
    is_colorless = masks.mean_in(groups, painted, np.ptp(pixels, axis=0) < GREY) > LEAST_GREY
    may_be_cursor = is_small & is_colorless
    if may_be_cursor.sum() != 1:
        return np.zeros_like(painted)
    return np.asarray(may_be_cursor.take(groups))


def _backdrops(pixels: Floats) -> Ints:
    """Return the number of each pixel's backdrop, or 0 if it is in none."""
    is_flat = masks.local_range(pixels, 1).max(axis=0) < FLAT_STEP
    regions = masks.numbered(is_flat)
    border = masks.frame(regions.shape)
    backdrops = np.zeros_like(regions)
    for number in np.flatnonzero(masks.count_in(regions, border) > LEAST_OF_BORDER * border.sum()):
        region = regions == number
        if pixels[:, region].std(axis=1).max() < FLAT_SPREAD:
            backdrops[region] = number
    return backdrops

"""The colour in which each part of the ink is shown."""

import numpy as np
from scipy import ndimage

from picmaze.grid import Bytes, Floats, Mask
from picmaze.picture import regions
from picmaze.picture.sheet import Sheet

COLORFUL = 0.18  # between the highest and lowest channel; less is black, grey or white


def ink_colors(sheet: Sheet, ink: Mask, contrast: Floats) -> Bytes:
    """For every pixel, the nearest ink's colour. A black outline takes that of its paint."""
    size = max(ink.shape)
    colors, _ = _nearest(sheet.pixels, _strongest(contrast * ink, 2))
    vividness = np.ptp(sheet.pixels, axis=0)
    paint = regions.shrunk(~ink & (np.minimum(vividness, contrast) > COLORFUL), 2)
    if paint.any():
        reach = size // 30
        # Between two paints, an outline keeps to the more vivid.
        beside, distance = _nearest(sheet.pixels, _strongest(vividness * paint, reach))
        outline = (np.ptp(colors, axis=0) < COLORFUL) & ~_solid(ink) & (distance < 1.5 * reach)
        colors = np.where(outline, beside, colors)
    colors = 1 - colors if sheet.inverted else colors
    return (255 * colors.transpose(1, 2, 0)).round().astype(np.uint8)


def _solid(ink: Mask) -> Mask:
    """In and round the parts that are too wide for an outline, such as eyes and stripes."""
    size = max(ink.shape)
    tapering, wide = (regions.wide_parts(ink, size // share) for share in (90, 65))
    return regions.grown(regions.parts_touching(tapering, wide), size // 65)


def _strongest(strength: Floats, reach: int) -> Mask:
    """The pixels that have not blurred into the paper, or faded beside a stronger colour."""
    strongest: Mask = (strength > 0) & (strength >= 0.85 * regions.grown(strength, reach))
    return strongest


def _nearest(pixels: Floats, among: Mask) -> tuple[Floats, Floats]:
    distance, (rows, columns) = ndimage.distance_transform_edt(~among, return_indices=True)
    return pixels[:, rows, columns], distance

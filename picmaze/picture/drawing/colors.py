"""The colour in which each part of the ink is shown."""

import numpy as np
from scipy import ndimage

from picmaze.imaging import masks
from picmaze.model.arrays import Bytes, Floats, Mask
from picmaze.picture.drawing.marks import Marks

COLORFUL = 0.18  # between the highest and lowest channel; less is black, grey or white


def ink_colors(marks: Marks, ink: Mask) -> Bytes:
    """For every pixel, the nearest ink's colour. A black outline takes that of its paint."""
    size, contrast = max(ink.shape), marks.contrast
    colors, _ = _nearest(marks.pixels, _strongest((contrast + 1e-3) * ink, 2))
    vividness = np.ptp(marks.pixels, axis=0)
    paint = masks.eroded(~ink & (np.minimum(vividness, contrast) > COLORFUL), 2)
    if paint.any():
        reach = size // 30
        # Between two paints, an outline keeps to the more vivid.
        beside, distance = _nearest(marks.pixels, _strongest(vividness * paint, reach))
        outline = (np.ptp(colors, axis=0) < COLORFUL) & ~_solid(ink) & (distance < 1.5 * reach)
        colors = np.where(outline, beside, colors)
    colors = 1 - colors if marks.inverted else colors
    return (255 * colors.transpose(1, 2, 0)).round().astype(np.uint8)


def painted(marks: Marks) -> Bytes:
    """The whole drawing on white paper, with no grain between the streaks of a crayon."""
    colors = (
        marks.pixels / marks.paper.clip(0.2)[:, None, None]
        if not marks.inverted
        else 1 - marks.pixels
    )
    if marks.is_photo:
        colors = masks.opened(colors, max(marks.mask.shape) // 200)
    shown = masks.with_holes_filled(masks.dilated(marks.mask, 2)) & (
        not marks.is_photo and not marks.inverted
    ) | masks.closed(marks.mask, 4)
    return np.asarray(255 * np.where(shown, colors.clip(0, 1), 1).transpose(1, 2, 0), np.uint8)


def _solid(ink: Mask) -> Mask:
    """In and round the parts that are too wide for an outline, such as eyes and stripes."""
    size = max(ink.shape)
    tapering, wide = (masks.opened(ink, size // share) for share in (90, 65))
    return masks.dilated(masks.parts_touching(tapering, wide), size // 65)


def _strongest(strength: Floats, reach: int) -> Mask:
    """The pixels that have not blurred into the paper, or faded beside a stronger colour."""
    strongest: Mask = (strength > 0) & (strength >= 0.85 * masks.dilated(strength, reach))
    return strongest


def _nearest(pixels: Floats, among: Mask) -> tuple[Floats, Floats]:
    distance, (rows, columns) = ndimage.distance_transform_edt(~among, return_indices=True)
    return pixels[:, rows, columns], distance

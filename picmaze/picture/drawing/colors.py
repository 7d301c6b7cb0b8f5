"""Choose the colours in which a drawing is shown, when the user asks for its own colours.

A picture that is hidden in the solution needs a colour for each part of its ink (`ink_colors`). One
that stands in the walls is laid under them whole (`painted`). Both return (rows, columns, 3) bytes.

A colour's *chroma* is the gap between its highest and lowest channel, from 0 to 1.
"""

import numpy as np
from scipy import ndimage

from picmaze.imaging import masks
from picmaze.model.arrays import Bytes, Floats, Mask
from picmaze.picture.drawing.marks import Marks

#: What has less chroma than this is black, grey or white.
LEAST_CHROMA = 0.18
#: A pixel has its true colour if it has this share of the strength of the strongest near it.
FULL_STRENGTH = 0.85
#: Pixels over which ink and paint blur into what is beside them.
BLURRED_EDGE = 2
#: Added to the ink's contrast, so that even ink of the paper's colour has some strength.
LEAST_STRENGTH = 1e-3
#: Between two paints, an outline takes the more vivid one within 1/30 of the picture.
PAINT_REACH_DIVISOR = 30
#: It takes no paint that is more than this many times as far away.
FURTHEST_PAINT = 1.5
#: Ink is too wide for an outline if its half-width reaches 1/65 of the picture.
SOLID_DIVISOR = 65
#: Such a part goes on for as long as it tapers to no less than 1/90.
TAPERING_DIVISOR = 90

#: No channel of the paper is taken to be darker than this, since colours are divided by it.
DARKEST_PAPER = 0.2
#: Half the width of the flecks of paper that show through crayon is up to 1/200 of the picture.
FLECK_DIVISOR = 200
#: Half the widest gap between marks, in pixels, that is shown in its own colour and not as white.
GAP_REACH = 4


def ink_colors(marks: Marks, ink: Mask) -> Bytes:
    """Return, for every pixel, the colour of the nearest ink.

    A black or grey outline takes the colour of the paint beside it, or a solution that follows the
    outlines would be all black.
    """
    ink_strength = np.where(ink, marks.contrast + LEAST_STRENGTH, 0)
    colors, _ = _nearest_colors(marks.pixels, _at_full_strength(ink_strength, BLURRED_EDGE))
    chroma = np.ptp(marks.pixels, axis=0)
    is_colored = (chroma > LEAST_CHROMA) & (marks.contrast > LEAST_CHROMA)
    paint = masks.eroded(is_colored & ~ink, BLURRED_EDGE)
    if paint.any():
        reach = max(ink.shape) // PAINT_REACH_DIVISOR
        vivid_paint = _at_full_strength(np.where(paint, chroma, 0), reach)
        paint_colors, distance = _nearest_colors(marks.pixels, vivid_paint)
        is_grey = np.ptp(colors, axis=0) < LEAST_CHROMA
        is_outline = is_grey & ~_near_solid_ink(ink) & (distance < FURTHEST_PAINT * reach)
        colors = np.where(is_outline, paint_colors, colors)
    if marks.inverted:  # light ink was inverted to find its marks, so turn it back
        colors = 1 - colors
    return (255 * colors.transpose(1, 2, 0)).round().astype(np.uint8)


def painted(marks: Marks) -> Bytes:
    """Return the whole drawing on white paper, with no flecks between the streaks of a crayon."""
    if marks.inverted:
        colors = 1 - marks.pixels
    else:
        colors = marks.pixels / marks.paper.clip(min=DARKEST_PAPER).reshape(3, 1, 1)
    shown = masks.closed(marks.mask, GAP_REACH)
    if marks.is_photo:
        # An opening takes out small light spots.
        colors = masks.opened(colors, max(marks.mask.shape) // FLECK_DIVISOR)
    elif not marks.inverted:  # what clean art encloses may be paint that was too pale for a mark
        shown |= masks.with_holes_filled(masks.dilated(marks.mask, BLURRED_EDGE))
    on_white = np.where(shown, colors.clip(0, 1), 1)
    return np.asarray(255 * on_white.transpose(1, 2, 0), np.uint8)


def _near_solid_ink(ink: Mask) -> Mask:
    """Return the pixels in and round the ink that is too wide for an outline, such as eyes."""
    size = max(ink.shape)
    wide = masks.opened(ink, size // SOLID_DIVISOR)
    tapering = masks.opened(ink, size // TAPERING_DIVISOR)
    return masks.dilated(masks.parts_touching(tapering, wide), size // SOLID_DIVISOR)


def _at_full_strength(strength: Floats, reach: int) -> Mask:
    """Return the pixels that have some strength, and nearly as much as any within `reach`."""
    strongest_nearby = masks.dilated(strength, reach)
    return np.asarray((strength > 0) & (strength >= FULL_STRENGTH * strongest_nearby))


def _nearest_colors(pixels: Floats, among: Mask) -> tuple[Floats, Floats]:
    """Return, for each pixel, the colour of the nearest one of `among`, and its distance."""
    distance, (rows, columns) = ndimage.distance_transform_edt(~among, return_indices=True)
    return pixels[:, rows, columns], distance

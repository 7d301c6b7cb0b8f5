"""Make pale and thin strokes bold enough for a hero, and keep their hue and their grain.

Colours are arrays of (3, rows, columns), from 0 to 1, on white.
"""

import numpy as np

from picmaze.imaging import masks
from picmaze.model.arrays import Floats, Mask
from picmaze.picture.drawing.marks import Marks
from picmaze.picture.sticker.close_up import CloseUp

#: Each mark is gone over until it is no lighter than this, from 0 for black to 1 for white.
BOLD_LIGHTNESS = 0.5
#: The most *coats* for a pale or grey mark, whose darkest channel is at least `PALE`.
MOST_COATS_IF_PALE = 4.5
PALE = 0.8
#: The most for a pure colour, whose darkest channel is at most `PURE`. More turns yellow to orange.
MOST_COATS_IF_PURE = 1.3
PURE = 0.2
#: Every mark gets at least this many, as a photo of a page is duller than the page.
LEAST_COATS = 1.15
#: Pixels of the mask. A mark's soft edge reaches this far beyond it.
EDGE_REACH = 3

#: The least width of a stroke, as a share of the drawing's size.
BOLD_WIDTH = 0.018
#: What is wider than this share is a coloured area, and no stroke.
WIDEST_STROKE = 0.05
#: Strokes are widened only until they cover this share of its bounds, or fine detail would clog.
MOST_COVERAGE = 0.18
#: A stroke is widened by copies of itself that are shifted in this many directions.
DIRECTIONS = 8


def emboldened(pixels: Floats, marks: Marks, close_up: CloseUp) -> Floats:
    """Return the close-up of these marks with deeper colours, and with wider strokes."""
    size = np.sqrt(marks.mask[close_up.part].size)
    wide_parts = masks.opened(marks.mask, reach=round(WIDEST_STROKE * size / 2))
    areas = marks.mask & masks.dilated(wide_parts, EDGE_REACH)
    strokes = marks.mask & ~areas
    # They are judged apart, so that a figure's pencil arms are not left pale for its bold dress.
    coats = np.maximum(_coats_for(strokes, marks), _coats_for(areas, marks))
    deepened = pixels ** close_up.values_of(coats)

    # All is widened alike, or it would be lumpy. So the more colouring there is, the less.
    stroke_share = strokes.sum() / marks.mask.sum()
    in_view = strokes[close_up.part]
    # Pixels of the close-up to one of the mask. Half of the widening goes on each side.
    scale = pixels.shape[-1] / in_view.shape[-1]
    return _widened(deepened, reach=scale * stroke_share * _widening(in_view) / 2)


def is_line_art(mask: Mask) -> bool:
    """Whether its marks are so thin on the whole, and so sparse, that they would be widened."""
    return _widening(mask) > 0


def _coats_for(mask: Mask, marks: Marks) -> Floats:
    """Return, for each pixel, how often its part of the mask is to be gone over in its own crayon.

    Two coats let through the square of the light that one does, and so on. So white stays white.
    """
    labels = masks.numbered(mask)
    # Weighted by contrast, so that a thin stroke is judged by its middle and not by its soft edges.
    weights = marks.contrast**2
    totals = masks.mean_in(labels, mask, weights).clip(min=1e-6)
    sums = np.array([masks.mean_in(labels, mask, weights * plane) for plane in marks.pixels])
    colors = (sums / totals).clip(0.01, 0.99)  # (3, parts), which have logarithms

    # This solves lightness ** coats = BOLD_LIGHTNESS.
    wanted = np.log(BOLD_LIGHTNESS) / np.log(masks.lightness(colors))
    most = np.interp(colors.min(axis=0), (PURE, PALE), (MOST_COATS_IF_PURE, MOST_COATS_IF_PALE))
    coats = np.minimum(wanted, most).clip(min=LEAST_COATS).astype(np.float32)
    coats[0] = 1  # the paper
    return np.asarray(masks.dilated(coats.take(labels), EDGE_REACH))


def _widening(strokes: Mask) -> float:
    """Return how many pixels wider the strokes should be.

    A stroke's area is its length times its width, and its two sides are twice its length.
    """
    length = int(masks.rim(strokes).sum()) / 2
    if not length:
        return 0
    width = strokes.sum() / length
    # All the strokes cover their length times their width, which is to stay within the limit.
    widest = min(BOLD_WIDTH * np.sqrt(strokes.size), MOST_COVERAGE * strokes.size / length)
    return float(max(0, widest - width))


def _widened(pixels: Floats, reach: float) -> Floats:
    """Return the darkest within this many pixels of each, as if drawn with a broader pen."""
    # Each round takes the darkest on a ring. Small rings come first, so that they leave no gaps.
    radius = 1.0
    while reach >= 0.5:
        pixels = _darkest_on_a_ring(pixels, min(radius, reach))
        reach -= radius
        radius *= 2
    return pixels


def _darkest_on_a_ring(pixels: Floats, radius: float) -> Floats:
    """Return the darkest of each pixel and those round it at this distance."""
    _, rows, columns = pixels.shape
    border = int(radius) + 1
    padded = np.pad(pixels, ((0, 0), (border, border), (border, border)), constant_values=1)
    shifts = np.round(radius * np.exp(2j * np.pi * np.arange(DIRECTIONS) / DIRECTIONS))
    darkest = pixels.copy()
    for shift in np.unique(shifts):
        top = border + int(shift.imag)
        left = border + int(shift.real)
        np.minimum(darkest, padded[:, top : top + rows, left : left + columns], out=darkest)
    return darkest

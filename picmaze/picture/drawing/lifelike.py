"""Tell whether the one figure on a plain or transparent ground was photographed, or drawn.

Such a ground says nothing: a wall or the sky is as smooth as paper. So the figure is looked at
alone, always at the same size. Across it, the lightness goes like this:

    clip art         ____|''''|____      flat, or evenly sloping, between sharp edges
    crayon           _|_||_|__|_||_      streaks, which fade towards the paper's white
    a real thing     ~-._.-~'~-._.-      grainy, and nearly everywhere rising or falling

Lengths are in pixels of that view of the figure, and lightness is from 0 to 1.
"""

from typing import NamedTuple

import numpy as np
from PIL import Image, ImageFilter
from scipy.ndimage import gaussian_filter

from picmaze.imaging import masks
from picmaze.model.arrays import Floats, Mask
from picmaze.picture.drawing.ground import is_cut_out, opaque_part

# Finding the figure, in a small copy of the whole picture.
#: Pixels on the longer side of that copy.
SEARCH_SIDE = 256
#: A plain ground changes by less than this from one pixel to the next but one.
PLAIN_RANGE = 0.04
#: Half the widest gap in the figure's edge, where it is as light as the ground.
EDGE_GAP = 4
#: Half the width of the widest line. Lines are no part of the figure.
LINE_REACH = 4
#: The figure is at least this share of all that is on the ground.
LEAST_OF_ALL = 0.6
#: It spans at least this many of the picture's own pixels. An icon's soft edges pass for shading.
LEAST_SPAN = 100

#: Pixels on the longer side of the view of the figure.
VIEW_SIDE = 128
#: The *surface* is what lies further than this inside the figure.
RIM_WIDTH = 3
#: It is at least this share of the figure, which is otherwise just fat strokes.
LEAST_SURFACE = 0.5
#: Added to a lightness before its logarithm is taken, so that noise in the black is no shading.
BLACK_LIFT = 0.05

# Shading, in log lightness.
#: Half the width of the median filter that first takes out lines and streaks.
MEDIAN_REACH = 2
#: A pixel is shaded if the lightness changes by more than this beside it,
NEAR_CHANGE = 0.02
#: and by more than this
FAR_CHANGE = 0.12
#: within this distance,
FAR_REACH = 5
#: but less than this share of that change is beside it, as it would be at an edge.
MOST_SUDDEN = 0.5
#: At least this share of a real thing's surface is shaded, if its modelling is weak; and if bold.
LEAST_SHADED = 0.67, 0.6

#: A pixel is grainy if it, or one beside it, differs from its neighbours' median by more than this.
FAINTEST_GRAIN = 0.01
#: At least this share of a real thing's surface is grainy.
LEAST_GRAINY = 0.6

#: An outline has less than this share of the lightness of what it goes round,
OUTLINE_RATIO = 0.4
#: and is darker than it by more than this.
OUTLINE_CONTRAST = 0.15
#: No more than this share of a real thing's rim is so dark.
MOST_OUTLINED = 0.45

# *Modelling* is the broad light and shade of a solid form: a standard deviation of log lightness.
#: It is what this blur leaves, when it has taken out any streaks,
STREAK_BLUR = 3
#: and what this wider one takes away.
FORM_BLUR = 12
#: A real thing has at least this much. Paper is flat.
LEAST_MODELLING = 0.08
#: It needs this much more for each unit by which its streaks fade to grey, as crayon's do.
FADING_DOUBT = 0.12
#: This much is weak, and this much is bold, as on a face between dark hair and dark clothes.
WEAK_AND_BOLD = 0.15, 0.25


class Figure(NamedTuple):
    """The view of a figure: its bounds, reduced."""

    image: Image.Image
    mask: Mask


def is_lifelike(picture: Image.Image) -> bool:
    """Whether the picture shows one solid figure, and that has the surface of a real thing."""
    figure = _figure_in(picture)
    if figure is None:
        return False
    surface = masks.core(figure.mask, RIM_WIDTH)
    if surface.sum() <= LEAST_SURFACE * figure.mask.sum():
        return False
    grey = figure.image.convert("L")
    modelling = _modelling(grey, surface)
    # Crayon can look modelled too, so the more it fades as crayon does, the more is needed.
    if modelling < LEAST_MODELLING + FADING_DOUBT * max(0, _fading(figure.image, surface)):
        return False
    return bool(
        _shaded(grey)[surface].mean() >= np.interp(modelling, WEAK_AND_BOLD, LEAST_SHADED)
        and _grainy(grey)[surface].mean() >= LEAST_GRAINY
        and _outlined_share(grey, figure.mask) <= MOST_OUTLINED
    )


def _figure_in(picture: Image.Image) -> Figure | None:
    """Return the largest solid thing on the ground, or None if that is small or one of many."""
    small = masks.scaled(picture, SEARCH_SIDE)
    if is_cut_out(picture):
        occupied = opaque_part(small)
    else:
        detail = masks.local_range(_lightness(small.convert("L")), 1) > PLAIN_RANGE
        occupied = masks.sealed(detail, EDGE_GAP)
    solid = masks.opened(occupied, LINE_REACH)
    parts = masks.numbered(solid)
    areas = masks.count_in(parts, solid)
    if areas.max() <= LEAST_OF_ALL * occupied.sum():
        return None

    largest = parts == areas.argmax()
    rows, columns = masks.bounds(largest)
    scale = max(picture.size) / SEARCH_SIDE
    if scale * masks.span(largest) < LEAST_SPAN:
        return None
    box = scale * columns.start, scale * rows.start, scale * columns.stop, scale * rows.stop
    view = masks.scaled(picture.crop(box), VIEW_SIDE).convert("RGBA")
    image = Image.alpha_composite(Image.new("RGBA", view.size, "white"), view)
    mask = masks.resized(largest[rows, columns], (image.height, image.width)) > 0.5
    return Figure(image, mask)


def _lightness(grey: Image.Image) -> Floats:
    return np.asarray(grey, np.float32) / 255


def _log_lightness(grey: Image.Image, median_reach: int = 0) -> Floats:
    """Return the log of the lightness, in which a shadow is the same step on any colour."""
    filtered = grey.filter(ImageFilter.MedianFilter(2 * median_reach + 1)) if median_reach else grey
    return np.asarray(np.log(_lightness(filtered) + BLACK_LIFT))


def _shaded(grey: Image.Image) -> Mask:
    """Return the pixels that are on a slope of lightness, and neither flat nor at an edge."""
    unlined = _log_lightness(grey, MEDIAN_REACH)
    near_change = masks.local_range(unlined, 1)
    far_change = masks.local_range(unlined, FAR_REACH)
    is_sloping = (near_change > NEAR_CHANGE) & (far_change > FAR_CHANGE)
    return is_sloping & (near_change < MOST_SUDDEN * far_change)


def _grainy(grey: Image.Image) -> Mask:
    """Return the pixels that have a texture. A computer's gradient has none."""
    grain = np.abs(_log_lightness(grey) - _log_lightness(grey, median_reach=1))
    return masks.dilated(grain > FAINTEST_GRAIN, 1)


def _outlined_share(grey: Image.Image, figure: Mask) -> float:
    """Return the share of the figure's rim that is far darker than what lies just within it."""
    lightness = _lightness(grey)
    surface = masks.core(figure, RIM_WIDTH + 1)
    # The lightest of the surface is spread outwards, far enough to cover the rim.
    within = masks.dilated(np.where(surface, lightness, 0), 2 * RIM_WIDTH)
    outline_below = np.minimum(OUTLINE_RATIO * within, within - OUTLINE_CONTRAST)
    is_outline = masks.eroded(lightness, 1) < outline_below
    return float(is_outline[masks.rim(figure, RIM_WIDTH - 1)].mean())


def _modelling(grey: Image.Image, surface: Mask) -> float:
    """Return the strength of the broad light and shade, which make a thing look round."""
    lightness = _log_lightness(grey)
    without_streaks = _blurred_within(surface, lightness, STREAK_BLUR)
    return float(np.std(without_streaks - _blurred_within(surface, lightness, FORM_BLUR)))


def _fading(image: Image.Image, surface: Mask) -> float:
    """Return how much chroma the fine detail loses as it gets lighter: the slope of a regression.

    Where crayon or paint is thin, white paper shows, so lighter is greyer. Where more light falls
    on a real thing, it is more colourful.
    """
    pixels = masks.planes(image)
    lightness = masks.lightness(pixels)
    chroma = np.ptp(pixels, axis=0)
    lighter = lightness[surface] - _blurred_within(surface, lightness, STREAK_BLUR)
    greyer = _blurred_within(surface, chroma, STREAK_BLUR) - chroma[surface]
    return float(lighter @ greyer / (lighter @ lighter + 1e-9))


def _blurred_within(surface: Mask, values: Floats, sigma: float) -> Floats:
    """Return the values of the surface's pixels, blurred with none from outside it."""
    weight = surface.astype(np.float32)
    sums = gaussian_filter(values * weight, sigma)
    return np.asarray(sums[surface] / gaussian_filter(weight, sigma)[surface])

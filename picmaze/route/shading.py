"""Work out how densely a route should cover each cell, to show a photo as an engraver would.

A maze has few cells and one colour, so a faithful copy of the photo would be a grey smudge. So the
subject has its tones spread out and its features sharpened, and the background is blurred and made
paler. The two versions are then blended by the photo's *focus*, which is 1 on the subject and 0 on
the background.

A *tone* is how much ink a place should get, from 0 to 1. The arrays here have one value for each
cell that the photo covers, and blurs are in cells.
"""

import numpy as np
from PIL import Image
from scipy.ndimage import gaussian_filter, gaussian_gradient_magnitude

from picmaze.imaging import masks
from picmaze.model.arrays import Box, Floats, Mask, Shape
from picmaze.model.drawing import Ink, Photo
from picmaze.route.target import Target

MID_TONE = 0.5

# Spreading the tones out.
#: The histogram is measured at this many evenly spaced quantiles.
QUANTILES = 17
#: The first and last are moved in to these, so that a few extreme cells do not set the range.
QUANTILE_LIMITS = (0.01, 0.99)
#: The share of the way from the photo's own histogram to a flat one. All the way looks harsh.
EQUALISING = 0.5
#: The background's weight in that histogram. The subject's is 1 more.
BACKGROUND_WEIGHT = 0.15
#: A cut-out has nothing else in its histogram, so its tones then go this share of the way back.
OWN_TONE = 0.5

# The subject is split into three bands of detail by two blurs, as in a Laplacian pyramid.
#: This blur parts the finest band from the middle one.
FINE_BLUR = 2
#: This one, as a share of the photo's longer side, parts the middle band from the broadest.
BROAD_BLUR = 1 / 22
#: The broadest band is mostly lighting, so it is weakened by this factor.
BROAD_GAIN = 0.72
#: In a cut-out it is rather the subject's own light and dark, such as a black coat, so more stays.
CUT_OUT_BROAD_GAIN = 0.9
#: The finest band has the eyes and the lips, so it gets this many times the middle band's gain.
FINE_GAIN = 1.8
#: The middle band's gain brings the contrast of each neighbourhood to about this.
WANTED_CONTRAST = 0.32
#: A neighbourhood is a blur of this share of the photo's longer side.
NEIGHBOURHOOD = 1 / 16
#: Added to its measured contrast, so that the noise in a plain part is not made bold.
CONTRAST_FLOOR = 0.12
#: The gain is never more than this.
MOST_GAIN = 2.2

# Lines between two hues that are equally light, which would otherwise look the same.
#: The blur with which slopes of hue and tone are measured.
SLOPE_BLUR = 0.8
#: A slope of hue is compared with its own average over this blur, so that only a ridge counts.
RIDGE_BLUR = 2.5
#: Where the tone has a slope too, the edge shows already, and this share of that is taken off.
SHOWN_BY_TONE = 0.3
#: The tone of such a line, for each unit of slope that is left.
HUE_LINE_GAIN = 7

# The background.
#: Its blur.
QUIET_BLUR = 3
#: The factor by which its contrast is weakened.
QUIET_CONTRAST = 0.75
#: The share of its sharpened detail that is blended back in.
QUIET_DETAIL = 0.25
#: When it is darker than the subject by the first of these tones, or by the second,
DARKER_THAN_SUBJECT = (0.05, 0.25)
#: it is made paler by the first of these, or the second. A dark one sets the subject off as it is.
PALING = (0.11, 0.03)
#: The weight that every cell has as background, so that the weights never add up to 0.
LEAST_BACKGROUND = 0.02
#: The same as subject.
LEAST_SUBJECT = 0.01

# From tones to the density of coloured cells.
#: Up to this tone, no cell is coloured.
BARE_TONE = 0.22
#: From this tone, every cell is.
FULL_TONE = 0.85
#: The same on dark paper. It is lower, since there it is the skin that is coloured.
FULL_TONE_ON_DARK = 0.76
#: A lower density than this would be stray lines, and is left bare.
LEAST_DENSITY = 0.27
#: A patch is worth the route's visit only if it is denser than this somewhere.
WORTH_A_VISIT = 0.42
#: A density above 1, for outlines and letters, which must have no gaps.
SOLID = 1.5
#: The width of a cut-out's outline, as a share of its longer side. It is bolder than any fur.
OUTLINE_WIDTH = 0.01


def shaded_target(ink: Ink, photo: Photo, shape: Shape, box: Box) -> Target:
    """Return the target for a photo, which is stretched over a box of a grid of this shape.

    What matters is its `density`. Its cells are just a dithered copy, to estimate the result by.
    """
    left, top, right, bottom = (round(edge) for edge in box)
    height = max(1, bottom - top)
    width = max(1, right - left)
    extent = masks.resized(ink.mask, (height, width)) > 0.5
    tones = _engraved_tones(photo, extent if extent.any() else np.ones_like(extent))

    full_tone = FULL_TONE_ON_DARK if photo.on_dark else FULL_TONE
    wanted = ((tones - BARE_TONE) / (full_tone - BARE_TONE)).clip(0, 1)
    if photo.is_cut_out:  # it has no background to stand against, so it gets an outline
        outline_width = max(1, round(OUTLINE_WIDTH * max(extent.shape)))
        wanted[masks.rim(extent, outline_width)] = SOLID
    shaded = masks.parts_touching(extent & (wanted >= LEAST_DENSITY), wanted > WORTH_A_VISIT)

    density = np.zeros(shape, np.float32)
    density[top : top + height, left : left + width] = np.where(shaded, wanted, 0)
    cells = _dithered(density)
    return Target(cells, ink=cells, density=density)


def _dithered(density: Floats) -> Mask:
    """Return cells of this density, by Floyd-Steinberg dithering. There is always at least one."""
    greys = Image.fromarray((255 * density.clip(max=1)).astype(np.uint8))
    cells: Mask = np.asarray(greys.convert("1").convert("L")) > 0
    cells.flat[density.argmax()] = True
    return cells


def _engraved_tones(photo: Photo, extent: Mask) -> Floats:
    """Return the sharpened subject on its quiet background. Only cells in `extent` count."""
    weight = extent.astype(np.float32)
    focus = weight if photo.focus is None else masks.resized(photo.focus, extent.shape)
    # A photo's depth is how unlike the paper each pixel is, from 0 to 1.
    depth = masks.resized(photo.depth, extent.shape)
    tones = equalised(depth, weight * (focus + BACKGROUND_WEIGHT))
    if photo.is_cut_out:
        tones = true_to_life(tones, depth)

    sharp = _sharpened(tones, weight, CUT_OUT_BROAD_GAIN if photo.is_cut_out else BROAD_GAIN)
    if photo.on_dark:  # a line is dark, so on dark paper it takes ink away
        sharp -= _hue_lines(photo, tones)
    else:
        sharp += _hue_lines(photo, tones)
    quiet_share = (1 - QUIET_DETAIL) * (1 - focus)
    return np.asarray(sharp + quiet_share * (_quietened(tones, focus) - sharp))


def equalised(depth: Floats, weight: Floats) -> Floats:
    """Stretch tones over the range from 0 to 1, and partly equalise their weighted histogram."""
    even_steps = np.linspace(0, 1, QUANTILES)
    quantiles = even_steps.clip(*QUANTILE_LIMITS)
    levels = np.quantile(depth, quantiles, weights=weight, method="inverted_cdf")
    stretched = np.interp(depth, (levels[0], levels[-1]), (0, 1))
    flattened = np.interp(depth, levels, even_steps)
    return (stretched + EQUALISING * (flattened - stretched)).astype(np.float32)


def true_to_life(spread_tones: Floats, depth: Floats) -> Floats:
    """Bring a cut-out's tones back towards its own, so that a black dog is not made piebald."""
    return spread_tones + OWN_TONE * (depth - spread_tones)


def _sharpened(tones: Floats, weight: Floats, broad_gain: float) -> Floats:
    """Weaken the broad lighting, and strengthen the detail, most where it has little contrast."""
    side = max(tones.shape)
    without_fine = _weighted_blur(tones, weight, FINE_BLUR)
    broad_band = _weighted_blur(tones, weight, BROAD_BLUR * side)
    middle_band = without_fine - broad_band
    fine_band = tones - without_fine
    contrast = np.sqrt(_weighted_blur((tones - broad_band) ** 2, weight, NEIGHBOURHOOD * side))
    gain = (WANTED_CONTRAST / (contrast + CONTRAST_FLOOR)).clip(max=MOST_GAIN)
    lighting = MID_TONE + broad_gain * (broad_band - MID_TONE)
    return np.asarray(lighting + gain * (middle_band + FINE_GAIN * fine_band))


def _hue_lines(photo: Photo, tones: Floats) -> Floats:
    """Return the strength of a line along each edge where the hue changes and the tone does not."""
    hues = masks.resized(photo.hues, tones.shape)
    slopes = [gaussian_gradient_magnitude(channel, SLOPE_BLUR) for channel in hues]
    hue_slope = np.linalg.norm(slopes, axis=0)
    ridges = hue_slope - gaussian_filter(hue_slope, RIDGE_BLUR)
    unshown = ridges - SHOWN_BY_TONE * gaussian_gradient_magnitude(tones, SLOPE_BLUR)
    lines: Floats = HUE_LINE_GAIN * unshown.clip(min=0)
    return lines


def _quietened(tones: Floats, focus: Floats) -> Floats:
    """Return the tones of the background alone: blurred, flattened and paler."""
    background = (1 + LEAST_BACKGROUND) - focus
    subject = focus + LEAST_SUBJECT
    darker_by = np.average(tones, weights=background) - np.average(tones, weights=subject)
    blurred = _weighted_blur(tones, background, QUIET_BLUR)
    quiet = MID_TONE + QUIET_CONTRAST * (blurred - MID_TONE)
    quiet -= np.interp(darker_by, DARKER_THAN_SUBJECT, PALING)
    return quiet


def _weighted_blur(values: Floats, weight: Floats, sigma: float) -> Floats:
    """Blur by normalised convolution, so that what has no weight does not bleed in."""
    weighted_sum = gaussian_filter(values * weight, sigma, truncate=3)
    total_weight = gaussian_filter(weight, sigma, truncate=3)
    blurred: Floats = weighted_sum / (total_weight + 1e-6)
    return blurred

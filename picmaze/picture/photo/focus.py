"""Guess where a photo's subject is, so that the background can be kept quiet in a portrait.

The subject's colours are commoner in the middle of the photo than round its border. So a histogram
of colours is made for each of the two, and every pixel is asked which its colour is more like. This
is known as histogram back-projection. Being near the middle, and being sharp, add to its score.

Lengths are in pixels of a small copy of the photo.
"""

import numpy as np
from PIL import Image
from scipy.ndimage import gaussian_filter

from picmaze.imaging import masks
from picmaze.model.arrays import Floats, Ints

#: Pixels on the longer side of the small copy.
SIDE = 200

# The middle and the border. Distances are from the centre, where 1 reaches a side.
#: The middle's weight fades from 1 to 0 between these distances.
MIDDLE_FADES = (0.4, 1.05)
#: The border's weight rises from 0 to 1 between these.
BORDER_RISES = (0.72, 0.95)
#: Distances downwards are scaled by this, as a subject often runs off the bottom.
BOTTOM_SCALE = 0.93

# The histograms.
#: Their bins for lightness, for red against green, and for yellow against blue.
BINS = (8, 24, 24)
#: The blur that takes the noise out of the colours first.
COLOR_BLUR = 1
#: Added to a pixel's summed channels, so that the noise in a dark one gives no strong hue.
DARKNESS_GUARD = 0.15
#: These two stretch the usual range of each axis of hue over its bins.
RED_GREEN_GAIN = 1.5
YELLOW_BLUE_GAIN = 0.75
#: Bins of blur, so that a colour counts for its neighbours too.
HISTOGRAM_BLUR = 0.6
#: Added to every bin, so that a colour which is in neither histogram has even chances.
EMPTY_BIN = 1e-5
#: The blur of the resulting chances.
CHANCE_BLUR = 1.5
#: In a second round, pixels are weighted by their chances to this power, so that sure ones prevail.
CONFIDENCE_POWER = 3
#: In that round, a pixel that is surely background has this weight, even far from the border.
INNER_BACKGROUND_WEIGHT = 0.3

# Sharpness.
#: Fine detail is the difference between these two blurs.
DETAIL_BLURS = (0.7, 2)
#: Its strength is averaged with this blur.
SHARPNESS_BLUR = 5
#: This percentile of that strength counts as fully sharp.
SHARP_PERCENTILE = 85

# The score.
#: Half the width of the holes that are closed in the chances, such as eyes of a background colour.
HOLE_REACH = 6
#: What being in the middle adds to a pixel's chance.
MIDDLE_BONUS = 0.25
#: What being sharp adds.
SHARPNESS_BONUS = 0.15
#: A pixel with up to this score is background.
BACKGROUND_SCORE = 0.5
#: One with this score or more is the subject.
SUBJECT_SCORE = 0.85
#: The subject is finally widened and blurred by this much, so that its own outline is within it.
FEATHER = 2

# A busy background.
#: Detail shows in a portrait if it is more than this share of the whole photo's contrast.
LEAST_DETAIL = 0.12
#: A background is busy if more than this share of it has such detail.
BUSY = 0.22


def has_busy_ground(photo: Image.Image, most: float = BUSY) -> bool:
    """Whether there is so much detail round the subject that a portrait would be lost in it."""
    return _busyness(photo) > most


def _busyness(photo: Image.Image) -> float:
    """Return the share of the background that has detail, as grass has and a wall has not."""
    lightness = masks.lightness(masks.planes(masks.scaled(photo, SIDE)))
    has_detail = _detail(lightness) > LEAST_DETAIL * lightness.std()
    _, border = _middle_and_border(lightness.shape)
    background = border * (1 - focus_of(photo))
    return float(np.average(has_detail, weights=background + 1e-6))


def focus_of(photo: Image.Image) -> Floats:
    """Return a small array of the photo's shape, from 0 for the background to 1 for the subject."""
    pixels = masks.planes(masks.scaled(photo, SIDE))
    lightness = masks.lightness(pixels)
    middle, border = _middle_and_border(lightness.shape)
    bins = _color_bins(gaussian_filter(pixels, (0, COLOR_BLUR, COLOR_BLUR)))

    first_guess = _back_projection(bins, subject=middle, background=border)
    likely_subject = middle * first_guess**CONFIDENCE_POWER
    likely_background = border + INNER_BACKGROUND_WEIGHT * (1 - first_guess) ** CONFIDENCE_POWER
    chances = _back_projection(bins, likely_subject, likely_background)

    score = masks.closed(chances, HOLE_REACH)
    score += MIDDLE_BONUS * middle
    score += SHARPNESS_BONUS * _sharpness(lightness)
    focus = np.interp(score, (BACKGROUND_SCORE, SUBJECT_SCORE), (0, 1)).astype(np.float32)
    feathered: Floats = gaussian_filter(masks.dilated(focus, FEATHER), FEATHER)
    return feathered


def _middle_and_border(shape: tuple[int, ...]) -> tuple[Floats, Floats]:
    """Return two weights for each pixel, from 0 to 1: an oval in the middle, and a frame."""
    rows, columns = shape
    y, x = np.meshgrid(np.linspace(-1, 1, rows), np.linspace(-1, 1, columns), indexing="ij")
    middle = np.interp(np.hypot(x, y), MIDDLE_FADES, (1, 0))
    towards_top_or_bottom = np.maximum(-y, BOTTOM_SCALE * y)
    border = np.interp(np.maximum(np.abs(x), towards_top_or_bottom), BORDER_RISES, (0, 1))
    return middle, border


def _color_bins(pixels: Floats) -> Ints:
    """Return the number of each pixel's bin, in a flattened histogram."""
    # Hues come from each channel's share of the light, which a shadow does not change.
    red, green, blue = pixels / (pixels.sum(axis=0) + DARKNESS_GUARD)
    red_green = 0.5 + RED_GREEN_GAIN * (red - green)
    yellow_blue = 0.5 + YELLOW_BLUE_GAIN * (red + green - 2 * blue)
    axes = (masks.lightness(pixels), red_green, yellow_blue)  # each from about 0 to 1
    indices = [(values * count).astype(int) for values, count in zip(axes, BINS, strict=True)]
    return np.ravel_multi_index(indices, BINS, mode="clip")


def _back_projection(bins: Ints, subject: Floats, background: Floats) -> Floats:
    """Return the chance that each pixel's colour is the subject's, given the weights of both."""
    in_subject = _histogram(bins, subject)
    in_background = _histogram(bins, background)
    chance_by_bin = in_subject / (in_subject + in_background)
    chances: Floats = gaussian_filter(chance_by_bin[bins], CHANCE_BLUR)
    return chances


def _histogram(bins: Ints, weights: Floats) -> Floats:
    """Return the share of the weight that falls in each bin, smoothed and flattened."""
    shares = weights.ravel() / (weights.sum() + 1e-9)
    histogram = np.bincount(bins.ravel(), weights=shares, minlength=np.prod(BINS))
    smoothed: Floats = gaussian_filter(histogram.reshape(BINS), HISTOGRAM_BLUR)
    return smoothed.ravel() + EMPTY_BIN


def _detail(lightness: Floats) -> Floats:
    """Return the root mean square of the fine detail round each pixel."""
    fine_blur, coarse_blur = DETAIL_BLURS
    detail = gaussian_filter(lightness, fine_blur) - gaussian_filter(lightness, coarse_blur)
    return np.asarray(np.sqrt(gaussian_filter(detail**2, SHARPNESS_BLUR)))


def _sharpness(lightness: Floats) -> Floats:
    """Return how much fine detail there is round each pixel, from 0 to 1."""
    strength = _detail(lightness)
    fully_sharp = np.percentile(strength, SHARP_PERCENTILE) + 1e-4  # never 0
    return np.asarray((strength / fully_sharp).clip(max=1))

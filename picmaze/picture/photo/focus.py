"""Guess where a photo's subject is, so that the rest can be kept quiet.

Its colours are commoner in the middle than round the edge, and it is sharp.
"""

import numpy as np
from PIL import Image
from scipy.ndimage import gaussian_filter

from picmaze.imaging import masks
from picmaze.model.arrays import Floats, Ints

SIDE = 200  # pixels
BINS = 8, 24, 24  # of lightness, red against green, and yellow against blue
#: From the centre, in half sides: where the middle fades out, and where the edge fades in.
MIDDLE, EDGE = (0.4, 1.05), (0.72, 0.95)
FOOT = 0.93  # the bottom edge counts for less, as a subject often runs off it
FOR_MIDDLE, FOR_SHARPNESS = 0.25, 0.15  # added to the odds that a colour gives
BACKGROUND, SUBJECT = 0.5, 0.85


def focus_of(photo: Image.Image) -> Floats:
    """From 0 for the background to 1 for the subject."""
    pixels = masks.planes(masks.scaled(photo, SIDE))
    light = masks.lightness(pixels)
    y, x = np.meshgrid(*(np.linspace(-1, 1, side) for side in light.shape), indexing="ij")
    middle = np.interp(np.hypot(x, y), MIDDLE, (1, 0))
    edge = np.interp(np.maximum(np.abs(x), np.maximum(-y, FOOT * y)), EDGE, (0, 1))
    bins = _color_bins(gaussian_filter(pixels, (0, 1, 1)))
    odds = _back_projection(bins, middle, edge)
    odds = _back_projection(bins, middle * odds**3, edge + 0.3 * (1 - odds) ** 3)
    detail = gaussian_filter(light, 0.7) - gaussian_filter(light, 2)
    sharpness = np.sqrt(gaussian_filter(detail**2, SIDE / 40))
    sharpness = (sharpness / (np.percentile(sharpness, 85) + 1e-4)).clip(max=1)
    score = masks.closed(odds, SIDE // 30) + FOR_MIDDLE * middle + FOR_SHARPNESS * sharpness
    focus = np.interp(score, (BACKGROUND, SUBJECT), (0, 1)).astype(np.float32)
    soft: Floats = gaussian_filter(masks.dilated(focus, 2), 2)
    return soft


def _color_bins(pixels: Floats) -> Ints:
    red, green, blue = pixels / (pixels.sum(0) + 0.15)  # a shadow keeps its hue
    hues = 0.5 + 1.5 * (red - green), 0.5 + 0.75 * (red + green - 2 * blue)
    shares = masks.lightness(pixels), *hues
    at = [(share * count).astype(int) for share, count in zip(shares, BINS, strict=True)]
    return np.ravel_multi_index(at, BINS, mode="clip")


def _back_projection(bins: Ints, subject: Floats, background: Floats) -> Floats:
    """For each pixel, the chance that its colour is from the first of two weighted histograms."""
    counts = (
        np.bincount(bins.ravel(), weights.ravel() / (weights.sum() + 1e-9), np.prod(BINS))
        for weights in (subject, background)
    )
    one, other = (gaussian_filter(each.reshape(BINS), 0.6).ravel() + 1e-5 for each in counts)
    odds: Floats = gaussian_filter((one / (one + other))[bins], 1.5)
    return odds

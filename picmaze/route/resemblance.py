"""Score how well some coloured cells show a photo. (`likeness.py` does this for a drawing.)

A face is known by features of a middling size: not by its grain, nor by its broad lighting. So both
the cells and the photo are band-pass filtered, and the score is the correlation of what is left,
with the subject weighted most. It is lowered if the subject is lost in a busy background.

A photo's *focus* is 1 on its subject and 0 on its background. A cut-out, which has no background,
has no focus. It is known by its outline too, and the more so the less that is a plain blob.
"""

import numpy as np
from scipy.ndimage import gaussian_filter
from skimage.morphology import convex_hull_image

from picmaze.imaging import masks
from picmaze.model.arrays import Box, Floats, Mask
from picmaze.model.drawing import Ink, Photo

#: The two are compared at this many pixels on the longer side.
SIDE = 260
#: Features are the detail between these two blurs, in those pixels.
FEATURE_BLURS = (0.9, 4.5)
#: The background's weight in the correlation. The subject's is 1 more.
BACKGROUND_WEIGHT = 0.1
#: Pixels round the edge of a cut-out that are ignored, since its outline is not in the photo.
OUTLINE_REACH = 4
#: The share of its convex hull that a cut-out leaves empty: as an apple does, and as a dog does.
TELLING_HOLLOWS = (0.03, 0.2)
#: An outline as hollow as the dog's makes up this share of whatever the features' score lacks.
MOST_TOLD = 0.5
#: The side of a square of as many cells as the subject: too few to show an outline, and plenty.
OUTLINE_CELLS = (15, 45)

#: A background is as busy as its detail between these two blurs, in pixels of the focus.
BUSY_BLURS = (1.2, 5)
#: The weight that every pixel has in a mean of tone, so that the weights never add up to 0.
LEAST_TONE_WEIGHT = 0.001
#: The same in the mean of busyness.
LEAST_BUSY_WEIGHT = 0.01
#: A difference in tone sets the subject off, so this share of it is taken from the busyness.
TONE_CREDIT = 0.13
#: The busyness at which a background starts to hide the subject, and at which it does so fully.
HIDING_BUSYNESS = (0.075, 0.105)
#: The score is then multiplied by this.
HIDDEN_FACTOR = 0.6


def resemblance(colored: Mask, ink: Ink, photo: Photo, box: Box) -> float:
    """Return a score from 0 to 1. `box` is the photo's left, top, right and bottom, in cells."""
    left, top, right, bottom = (round(edge) for edge in box)
    cells = colored[top : max(bottom, top + 1), left : max(right, left + 1)]
    shape = masks.shape_at(ink.mask.shape, SIDE)
    if photo.focus is None:
        weight = masks.eroded(masks.resized(ink.mask, shape), OUTLINE_REACH)
    else:
        weight = masks.resized(photo.focus + BACKGROUND_WEIGHT, shape)
    photo_tones = np.where(ink.mask, photo.depth, 0)
    drawn_features = _band_pass(masks.resized(cells, shape), FEATURE_BLURS)
    true_features = _band_pass(masks.resized(photo_tones, shape), FEATURE_BLURS)
    score = max(0.0, _correlation(drawn_features, true_features, weight))
    if photo.focus is None:
        return score + (1 - score) * _told_by_outline(cells, ink.mask)
    if photo.on_dark:  # there, any good portrait has a busy ground
        return score
    return score * _standing_out(cells, photo.focus)


def _band_pass(values: Floats, blurs: tuple[float, float]) -> Floats:
    """Return the detail that only the second blur removes: a difference of Gaussians."""
    fine, coarse = blurs
    detail: Floats = gaussian_filter(values, fine) - gaussian_filter(values, coarse)
    return detail


def _correlation(one: Floats, other: Floats, weight: Floats) -> float:
    """Return the weighted correlation of two arrays whose means are about 0."""
    covariance = np.sum(weight * one * other)
    one_variance = np.sum(weight * one * one)
    other_variance = np.sum(weight * other * other)
    return float(covariance / np.sqrt(one_variance * other_variance + 1e-12))


def _told_by_outline(cells: Mask, subject: Mask) -> float:
    """Return how much a cut-out's outline alone tells of what it is, on this many cells."""
    small = masks.resized(subject, masks.shape_at(subject.shape, SIDE)) > 0.5
    if not small.any():
        return 0
    hollows = 1 - small.sum() / convex_hull_image(small).sum()
    fineness = np.interp(np.sqrt(cells.size * small.mean()), OUTLINE_CELLS, (0, 1))
    return float(fineness * np.interp(hollows, TELLING_HOLLOWS, (0, MOST_TOLD)))


def _standing_out(cells: Mask, focus: Floats) -> float:
    """Return 1, or less if the background is busy and has much the same tone as the subject."""
    tones = masks.resized(cells, focus.shape)
    subject_tone = np.average(tones, weights=focus + LEAST_TONE_WEIGHT)
    background_tone = np.average(tones, weights=(1 + LEAST_TONE_WEIGHT) - focus)
    detail = np.abs(_band_pass(tones, BUSY_BLURS))
    busyness = np.average(detail, weights=(1 + LEAST_BUSY_WEIGHT) - focus)
    busyness -= TONE_CREDIT * abs(subject_tone - background_tone)
    return float(np.interp(busyness, HIDING_BUSYNESS, (1, HIDDEN_FACTOR)))

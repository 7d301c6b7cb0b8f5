"""How densely a route should cover each cell, to show a photo as an engraver would.

The subject's tones are spread out and its features sharpened. The background is blurred and paled.
"""

import numpy as np
from PIL import Image
from scipy.ndimage import gaussian_filter, gaussian_gradient_magnitude

from picmaze.imaging import masks
from picmaze.model.arrays import Box, Floats, Mask, Shape
from picmaze.model.maze import Ink, Photo
from picmaze.route.target import Target

EQUALISED = 0.5  # of the way to an even histogram
#: The photo is split into three bands of detail (a Laplacian pyramid) by two blurs: NEAR is in
#: cells, FAR a share of the photo. The gains are of the broadest band, and extra for the finest.
NEAR, FAR, BROAD_GAIN, FINE_GAIN = 2, 1 / 22, 0.72, 1.8
#: The middle band's gain brings the contrast of each neighbourhood to about this, within limits.
CONTRAST, LOW_CONTRAST, MOST_GAIN = 0.32, 0.12, 2.2
HUE_LINES = 7  # the weight of a line between two hues that are equally light
#: The background: its blur in cells, its contrast, and the share of its detail that stays.
QUIET_BLUR, QUIET_CONTRAST, QUIET_DETAIL = 3, 0.75, 0.25
#: How much it is lightened, from when it is barely darker than the subject to much darker.
PALED, DARKER = (0.11, 0.03), (0.05, 0.25)
#: The tones at which shading starts and becomes solid; sooner on dark paper, which shades skin.
BARE, FULL, FULL_ON_DARK = 0.22, 0.85, 0.76
#: Thinner shading would be stray lines, and a patch is left out unless it gets as dense as this.
THINNEST, WORTH_A_VISIT = 0.27, 0.42
SOLID = 1.5  # a density for outlines and letters, which must have no gaps
#: The likeness compares the bands between these blurs, on a picture of this many pixels a side.
COMPARED, COMPARED_SIDE = (0.9, 4.5), 260
#: The contrast in a background at which it starts to hide the subject, and at which it does.
#: A difference in tone between the two counts against that, with the weight APART.
SUNK, APART = (0.075, 0.105), 0.13


def shaded_target(ink: Ink, photo: Photo, shape: Shape, box: Box) -> Target:
    left, top, right, bottom = (round(edge) for edge in box)
    size = max(1, bottom - top), max(1, right - left)
    cover = masks.resized(ink.mask, size) > 0.5
    wanted = _engraved(photo, cover | ~cover.any()).clip(0, 1)
    if photo.focus is None:
        wanted[masks.rim(cover) & ~masks.eroded(cover, 1)] = SOLID
    wanted *= masks.parts_touching(cover & (wanted >= THINNEST), wanted > WORTH_A_VISIT)
    density = np.zeros(shape, np.float32)
    density[top : top + size[0], left : left + size[1]] = wanted
    dithered = Image.fromarray((255 * density.clip(max=1)).astype(np.uint8)).convert("1")
    cells = np.asarray(dithered.convert("L")) > 0
    cells.flat[density.argmax()] = True
    return Target(cells, cells, density)


def _engraved(photo: Photo, cover: Mask) -> Floats:
    side, weight = max(cover.shape), cover.astype(np.float32)
    focus = weight if photo.focus is None else masks.resized(photo.focus, cover.shape)
    depth = equalised(masks.resized(photo.depth, cover.shape), weight * (focus + 0.15))
    near, far = (_blurred(depth, weight, blur) for blur in (NEAR, FAR * side))
    contrast = np.sqrt(_blurred((depth - far) ** 2, weight, side / 16))
    gain = (CONTRAST / (contrast + LOW_CONTRAST)).clip(max=MOST_GAIN)
    vivid = 0.5 + BROAD_GAIN * (far - 0.5) + gain * (near - far + FINE_GAIN * (depth - near))
    vivid += (-1 if photo.on_dark else 1) * _hue_lines(photo, depth)
    background = 1.02 - focus
    darker = np.average(depth, weights=background) - np.average(depth, weights=focus + 0.01)
    quiet = 0.5 + QUIET_CONTRAST * (_blurred(depth, background, QUIET_BLUR) - 0.5)
    quiet -= np.interp(darker, DARKER, PALED)
    mixed = vivid + (1 - QUIET_DETAIL) * (1 - focus) * (quiet - vivid)
    wanted: Floats = (mixed - BARE) / ((FULL_ON_DARK if photo.on_dark else FULL) - BARE)
    return wanted


def _blurred(values: Floats, weight: Floats, cells: float) -> Floats:
    """Normalised convolution, so that what has no weight does not bleed in."""
    total, weights = (gaussian_filter(x, cells, truncate=3) for x in (values * weight, weight))
    blurred: Floats = total / (weights + 1e-6)
    return blurred


def equalised(depth: Floats, weight: Floats) -> Floats:
    even = np.linspace(0, 1, 17)
    levels = np.quantile(depth, even.clip(0.01, 0.99), weights=weight, method="inverted_cdf")
    stretched = np.interp(depth, levels[[0, -1]], (0, 1))
    return (stretched + EQUALISED * (np.interp(depth, levels, even) - stretched)).astype(np.float32)


def _hue_lines(photo: Photo, depth: Floats) -> Floats:
    slopes = [gaussian_gradient_magnitude(p, 0.8) for p in masks.resized(photo.hues, depth.shape)]
    change = np.linalg.norm(slopes, axis=0)
    unseen = change - gaussian_filter(change, 2.5) - 0.3 * gaussian_gradient_magnitude(depth, 0.8)
    lines: Floats = HUE_LINES * unseen.clip(0)
    return lines


def resemblance(colored: Mask, ink: Ink, photo: Photo, box: Box) -> float:
    """The correlation of the cells' features with the photo's, less if its subject is lost."""
    left, top, right, bottom = (round(edge) for edge in box)
    shape = masks.shape_at(ink.mask.shape, COMPARED_SIDE)
    cells = colored[top : max(bottom, top + 1), left : max(right, left + 1)]
    weight = masks.resized(ink.mask if photo.focus is None else photo.focus + 0.1, shape)
    if photo.focus is None:  # its outline is not in the photo
        weight = masks.eroded(weight, round(COMPARED[1]))
    bands = [
        np.subtract(*(gaussian_filter(masks.resized(each, shape), blur) for blur in COMPARED))
        for each in (cells, photo.depth * ink.mask)
    ]
    one, both, other = (np.sum(weight * bands[a] * bands[b]) for a, b in ((0, 0), (0, 1), (1, 1)))
    correlation = max(0.0, float(both / np.sqrt(one * other + 1e-12)))
    if photo.focus is None or photo.on_dark:  # a lit background is busy in any good portrait
        return correlation
    return correlation * _standing_out(cells, photo.focus)


def _standing_out(cells: Mask, focus: Floats) -> float:
    """Less than 1 if the background is busy and has the same tone as the subject."""
    tone = masks.resized(cells, focus.shape)
    busy = np.abs(gaussian_filter(tone, 1.2) - gaussian_filter(tone, 5))
    subject, background = (np.average(tone, weights=w) for w in (focus + 0.001, 1.001 - focus))
    sunk = np.average(busy, weights=1.01 - focus) - APART * abs(subject - background)
    return float(np.interp(sunk, SUNK, (1, 0.6)))

"""Tell a photo of a scene from a drawing, or a photo of one.

Take the thin lines out of a drawing, and flat colours with sharp borders are left. A face, fur or
foliage is still mottled: it changes gradually, everywhere.
"""

import numpy as np
from PIL import Image

from picmaze import masks
from picmaze.grid import Floats, Mask
from picmaze.picture.ground import FLAT, continued, off_ground, smooth_regions

SIDE = 256  # pixels
LEAST_SIDE = 180  # a smaller picture is an icon, whose soft edges would pass for shading
LINE = 4  # the reach of what is taken for a line
GAMMA = 0.7  # brings out the shading of dark fur and clothes
LEAST_BODY = 0.07  # of the middle of the picture, with the ground and the lines taken away
OFF_GROUND = 0.06
#: The share of the body that is mottled; more, on paper: crayon and crowded lines are uneven too.
MOTTLED, MOTTLED_ON_PAPER = 0.27, 0.5
LEAST_PAPER, PAPER_LIGHT, PAPER_TINT = 0.18, 0.4, 0.16  # its share, lightness and colourfulness
CRAYON_LIGHT = 0.4  # of the paper's lightness
LEAST_GAPS, MOSTLY_PAPER = 0.13, 0.85  # of the drawing; of the picture
#: On a flat ground, art may be shaded too. But no more than this of a photo is perfectly even,
MOST_EVEN, EVEN = 0.2, 0.006
#: at least this much of it has a grain,
LEAST_GRAINY, GRAIN = 0.55, 0.005
#: and no more than this of its rim is much darker than what lies within, as an outline is.
MOST_OUTLINED, OUTLINE = 0.4, 0.25


def is_scene(image: Image.Image, ground: Floats | None) -> bool:
    """`ground` is the flat colour all round the picture, if it has one."""
    if ground is not None and (art := off_ground(image, ground)).any():
        image = Image.fromarray(np.asarray(image)[masks.bounds(art, max(art.shape) // 100)])
    if max(image.size) < LEAST_SIDE:
        return False
    survey = masks.scaled(image, SIDE)
    pixels = masks.planes(survey)
    wall = _wall(pixels) if ground is None else ground[:, None, None]
    things = np.abs(pixels - wall).max(0) > (OFF_GROUND if ground is None else FLAT)
    wide = masks.opened(masks.closed(things, 1), LINE)
    middle = ~masks.frame(wide.shape, max(1, min(wide.shape) // 5))
    body = masks.eroded(wide, 3) & (middle | (ground is not None))
    if body.sum() <= LEAST_BODY * middle.sum():
        return False
    light = masks.lightness(pixels)
    if ground is not None and _is_shaded_art(light, wide, body):
        return False
    without_lines = (remove(light**GAMMA, LINE) for remove in (masks.closed, masks.opened))
    mottled = min(_mottled(plain)[body].mean() for plain in without_lines)
    on_paper = _may_be_on_paper(pixels, np.broadcast_to(wall, pixels.shape), wide, body)
    return bool(mottled > (MOTTLED_ON_PAPER if on_paper else MOTTLED))


def _wall(pixels: Floats) -> Floats:
    """The broadest pale smooth region (paper, a wall, the sky), carried on behind the rest."""
    plain = masks.opened(masks.closed(pixels, 2), 2)
    labels = smooth_regions(plain)
    merit = np.bincount(labels.ravel(), ((labels > 0) * plain.min(0) ** 2).ravel())
    wall = (labels == merit.argmax()) & (labels > 0)
    return continued(plain, masks.eroded(wall, 3))


def _may_be_on_paper(pixels: Floats, wall: Floats, wide: Mask, body: Mask) -> bool:
    """Much of it is pale and bare, and that shines through the rest, or shows between its lines."""
    if (bare := (~wide).mean()) < LEAST_PAPER:
        return False
    paper = np.median(wall[:, ~wide], axis=1)
    if paper.min() < PAPER_LIGHT or np.ptp(paper) > PAPER_TINT:
        return False
    shine = np.percentile(masks.closed(pixels.max(0), LINE)[body], 25) / paper.max()
    gaps = np.abs(pixels - wall).max(0)[masks.closed(wide, 2 * LINE)] < 2 * OFF_GROUND
    return bool(shine > CRAYON_LIGHT or gaps.mean() > LEAST_GAPS or bare > MOSTLY_PAPER)


def _mottled(plain: Floats) -> Mask:
    """Where it changes, but not all at once."""
    nearest, near, far = (masks.local_range(plain, reach) for reach in (1, 2, 5))
    return (far > 0.06) & (near > 0.02) & (nearest < 0.6 * far)


def _is_shaded_art(light: Floats, wide: Mask, body: Mask) -> bool:
    halved = masks.resized(light, (len(light) // 2 + 1, light.shape[1] // 2 + 1))
    grain = masks.closed(np.abs(light - masks.resized(halved, light.shape)), 1)
    within = masks.dilated(light * masks.eroded(wide, 2 * LINE), 3 * LINE)
    rim = masks.rim(wide, 2) & (within > 0)
    outlined = masks.eroded(light, 2)[rim] < (OUTLINE * within[rim]).clip(max=within[rim] - OUTLINE)
    return bool(
        np.mean(masks.local_range(light, 1)[body] < EVEN) > MOST_EVEN
        or np.mean(grain[body] > GRAIN) < LEAST_GRAINY
        or outlined.sum() > MOST_OUTLINED * rim.sum()
    )

"""Tell a photo of a scene from a drawing, or a photo of one.

A drawing is one smooth ground and a few flat colours, however wide its strokes are. A scene has no
such ground, or has a solid subject that is shaded from light to dark within one hue.
"""

import numpy as np
from scipy.ndimage import gaussian_filter

from picmaze.imaging import masks
from picmaze.model.arrays import Floats, Mask
from picmaze.picture.drawing.crayon import opponent, pens_of
from picmaze.picture.drawing.ground import BLACK_LEVEL
from picmaze.picture.drawing.marks import Marks

SIDE = 256  # pixels
LEAST_SIDE = 180  # a smaller picture is an icon, whose soft edges would pass for shading
LINE = 4  # half the width of the widest line, in pixels
OFF_GROUND = 0.08  # the contrast of whatever is not the ground
LEAST_BODY = 0.025  # a picture has a body if this share of it is wider than lines
UNEVEN = 0.02  # a bump in the ground's log lightness
ROUGH_GROUND = 0.3, 0.5  # the uneven share of a scene's ground: with a body, and without
PAPER_LIGHT, PAPER_TINT, LEAST_BARE, BRIGHT = 0.4, 0.16, 0.2, 0.7
SHINES_THROUGH = 0.65  # this share of a drawing is bare paper, or as bright in one channel
SOLID = 0.65  # a solid subject fills this share of what it encloses; strokes fill far less
SHADED = 0.08, 0.27  # see `_shading`: with no paper in view, and with nothing but paper
MOTTLED = 0.5
GAP, STREAKED = 0.6, 0.55
#: On a flat ground, art may be shaded too. But no more than this of a photo is perfectly even,
MOST_EVEN, EVEN = 0.2, 0.006
#: at least this much of it has a grain,
LEAST_GRAINY, GRAIN = 0.55, 0.005
#: and no more than this of its rim is much darker than what lies within, as an outline is.
MOST_OUTLINED, OUTLINE = 0.4, 0.25


def is_scene(marks: Marks) -> bool:
    if max(marks.mask.shape) < LEAST_SIDE * marks.enlarged:
        return False
    shape = masks.shape_at(marks.mask.shape, SIDE)
    things = masks.resized(marks.contrast, shape) > OFF_GROUND
    wide = masks.opened(masks.closed(things, 1), LINE)
    body = masks.eroded(wide, LINE + 1)
    has_body = bool(body.mean() > LEAST_BODY)
    ground = None if marks.lit is None else masks.resized(marks.lit, shape)
    if ground is not None and _roughness(ground, marks) > ROUGH_GROUND[not has_body]:
        return True
    if not has_body:
        return False
    light = masks.lightness(pixels := masks.resized(marks.pixels, shape))
    # Thin lines may be dark on light or light on dark, so both are tried.
    plains = masks.closed(masks.opened(light, 2), 2), masks.opened(masks.closed(light, 2), 2)
    mottled = min(_mottled(plain)[body].mean() for plain in plains)
    solid = masks.count_in(masks.numbered(wide), wide).max() > SOLID * masks.sealed(wide, 20).sum()
    gaps = masks.opened(marks.contrast, LINE) < GAP * masks.closed(marks.contrast, LINE)
    streaked = masks.resized(gaps, shape)[body].mean() > STREAKED  # paper shows through crayon
    if ground is None:
        lifelike = solid and not streaked and mottled > MOTTLED
        return bool(lifelike and not _is_shaded_art(light, wide, body))
    if not _is_paper(ground, pixels, ~things):
        return bool(mottled > MOTTLED / 4 and (solid or things.mean() > 0.5))
    inked = body & (np.minimum(*plains) < 1 - OFF_GROUND)
    if (streaked and things.mean() < SHINES_THROUGH) or not inked.any():
        return False
    shading = _shading(opponent(pixels - 1), (*plains, masks.opened(light, LINE)), inked)
    shading /= np.interp(1 - things.mean(), (0, 1), SHADED)
    return bool(mottled > MOTTLED / 2 and shading > (1 if solid and mottled > MOTTLED else 2))


def _roughness(ground: Floats, marks: Marks) -> float:
    """The share of the ground that is uneven, beside the picture's own contrast."""
    log = np.log(masks.lightness(ground) + BLACK_LEVEL)
    bumps = np.abs(gaussian_filter(log, 1.5) - gaussian_filter(log, 6))
    away = ~masks.dilated(masks.resized(marks.mask, log.shape) > 0, LINE + 1)
    return float(np.mean(bumps[away] > UNEVEN * np.clip(marks.bold, 0.3, 0.8))) if away.any() else 0


def _is_paper(ground: Floats, pixels: Floats, bare: Mask) -> bool:
    shine = (pixels * ground).max(0)
    as_bright = np.abs(shine / max(np.median(shine), BRIGHT) - 1) < 0.1
    if max(bare.mean(), as_bright.mean()) > SHINES_THROUGH:
        return True
    color = np.median(ground[:, bare], axis=1) if bare.mean() > LEAST_BARE else np.zeros(3)
    return bool(color.min() > PAPER_LIGHT and np.ptp(color) < PAPER_TINT)


def _shading(colors: Floats, plains: tuple[Floats, ...], body: Mask) -> float:
    """The range of lightness within each hue. It counts for more if pale, and for less if vivid."""
    pens = pens_of(colors, body)[body]
    spread = min(
        sum(
            np.ptp(np.percentile(plain[body][pens == pen], (15, 85))) * np.mean(pens == pen)
            for pen in range(pens.max() + 1)
        )
        for plain in plains
    )
    strength = np.linalg.norm(colors[:, body], axis=0) + 1
    vivid = np.median(np.hypot(*colors[1:, body]) / strength)
    return float(spread / np.sqrt(np.median(strength) / 90) * (1 - vivid))


def _mottled(plain: Floats) -> Mask:
    """Where the lightness changes gradually, as in shading."""
    log = np.log(plain + BLACK_LEVEL)
    nearest, near, far = (masks.local_range(log, reach) for reach in (1, 2, 6))
    return (far > 0.12) & (near > 0.03) & (nearest < 0.6 * far)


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

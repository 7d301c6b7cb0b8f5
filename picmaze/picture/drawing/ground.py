"""The ground that a drawing is on: one flat colour, or regions that only the light varies."""

import numpy as np
from PIL import Image, ImageChops

from picmaze.imaging import masks
from picmaze.model.arrays import Floats, Ints, Mask

SURVEY_SIDE = 320  # pixels: enough to tell regions apart
#: How much the ground of computer-made art may vary: at the border, and near the art in a JPEG.
EXACT, FLAT = 0.005, 0.02
PALE_TINT = (150, 170, 200)
WHITISH = 0.75
#: A step in log lightness is an edge if it is this many times the grain, within these limits,
GRAINS, EDGES = 6, (0.03, 0.07)
#: and if it is sudden: this share of it, or this amount, comes within one pixel. A shadow's edge
#: is gradual, as Retinex assumes.
SUDDEN, STEEP = 0.52, 0.3
BLACK_LEVEL = 0.06  # keeps the logarithm of a dark pixel's noise small
#: A shadow leaves at least this much light. It shifts the paper's hue (as a spread of log ratios)
#: by no more than the first, plus the second for each unit of its depth.
DEEPEST_SHADE, HUE_SHIFT = 0.3, (0.07, 0.35)
LEAST_SQUARES = 8  # along the top of a checkerboard


def is_cut_out(image: Image.Image) -> bool:
    """Whether its ground is transparent, at two corners at least."""
    if image.mode != "RGBA":
        return False
    corners = np.asarray(image.getchannel("A"))[[0, 0, -1, -1], [0, -1, 0, -1]]
    return bool(np.sum(corners == 0) > 1)


def opaque_part(image: Image.Image) -> Mask:
    return np.asarray(image.getchannel("A")) > 127


def on_backdrop(image: Image.Image, light_ink: bool | None) -> Image.Image:
    """Flatten onto white. White parts with no outline are tinted, or they would vanish."""
    if image.mode != "RGBA":
        return image
    alpha, colors = image.getchannel("A"), image.convert("RGB")
    opaque = opaque_part(image)
    if light_ink is None and opaque.any():
        white = opaque & (np.asarray(_darkest_channel(colors)) > 255 * WHITISH)
        edge = opaque & ~masks.eroded(opaque, 1)
        is_oblong = opaque[masks.bounds(opaque)].mean() > 0.9
        is_page = is_oblong or opaque[masks.frame(opaque.shape)].all()
        if (white & edge).sum() > 0.15 * edge.sum() and (white[opaque].all() or not is_page):
            exposed = masks.parts_touching(white, edge)
            exposed |= masks.dilated(exposed, 1) & ~opaque  # the soft pixels of the edge
            colors.paste(PALE_TINT, mask=Image.fromarray(exposed))
    backdrop = Image.new("RGB", image.size, "black" if light_ink else "white")
    backdrop.paste(colors, mask=alpha)
    return backdrop


def _darkest_channel(image: Image.Image) -> Image.Image:
    red, green, blue = image.split()
    return ImageChops.darker(ImageChops.darker(red, green), blue)


def without_checkerboard(image: Image.Image) -> Image.Image:
    """Whiten the two pale greys that stand for transparency in a picture saved from a preview."""
    top = np.asarray(image.crop((0, 0, image.width, 3)).convert("L"))[1]
    dark, light = np.percentile(top, (25, 75))
    widths = np.diff(np.flatnonzero(np.diff(top > (dark + light) / 2)))
    if dark < 150 or light - dark < 8 or len(widths) < LEAST_SQUARES or np.median(widths) < 4:
        return image
    if np.mean(np.abs(widths - np.median(widths)) <= 1) < 0.8:
        return image
    grey = np.asarray(_darkest_channel(image))
    parts = masks.numbered(pale := grey > dark - 16)
    checkered = np.abs(masks.mean_in(parts, pale, grey > (dark + light) / 2) - 0.5) < 0.35
    return Image.composite(
        image.point(lambda _: 255), image, Image.fromarray(checkered.take(parts))
    )


def may_be_paper(colors: Floats, paper: Floats) -> Mask:
    """Whether each colour is the paper's, in some light. A shadow darkens, but keeps the hue."""
    ratio = np.log((colors + BLACK_LEVEL) / (paper + BLACK_LEVEL))
    depth = np.maximum(-ratio.max(0), ratio.min(0)).clip(0)
    same_hue = np.ptp(ratio, axis=0) < HUE_SHIFT[0] + HUE_SHIFT[1] * depth
    return np.asarray(same_hue & (depth < -np.log(DEEPEST_SHADE)))


def flat_ground(image: Image.Image) -> Floats | None:
    """The one colour of the border, if it has one and no shading."""
    inset = int(min(image.size) > 50)  # the outermost pixels are often half covered
    pixels = np.asarray(image)[inset : image.height - inset, inset : image.width - inset]
    border = np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]]) / np.float32(255)
    by_lightness = border[np.argsort(border @ masks.LUMA, kind="stable")]
    # The lighter colour gets the first chance: ink may fill much of a tightly cropped border.
    for ground in (by_lightness[len(border) * 5 // 6], by_lightness[len(border) // 2]):
        away = np.abs(border - ground).max(1)
        shaded = (away > EXACT) & ((away < 0.25) | may_be_paper(border.T, ground[:, None]))
        if np.mean(away <= EXACT) > 0.25 and shaded.mean() < 0.1:
            return ground  # type: ignore[no-any-return]
    return None


def off_ground(image: Image.Image, ground: Floats) -> Mask:
    flat = Image.new("RGB", image.size, tuple(round(255 * float(value)) for value in ground))
    likeness = _darkest_channel(ImageChops.invert(ImageChops.difference(image, flat)))
    return np.asarray(likeness) < 255 * (1 - FLAT)


def smooth_regions(pixels: Floats, gap: int = 3) -> Ints:
    """Label the regions that sharp edges enclose. The edges themselves are 0."""
    log = np.log(pixels + BLACK_LEVEL)
    at_once, in_all = (masks.local_range(log, reach).max(0) for reach in (1, 4))
    least = np.clip(GRAINS * np.median(at_once), *EDGES)
    edges = (at_once > least) & (at_once > np.minimum(SUDDEN * in_all, STEEP))
    # Erode first, so that two regions do not join through a small gap in an edge.
    return masks.dilated(masks.numbered(masks.eroded(~edges, gap)), gap - 1)


def inpainted(values: Floats, known: Mask) -> Floats:
    """The known values, inpainted smoothly over the rest: normalised convolution on a pyramid."""
    if not known.any():
        return np.broadcast_to(values.max((1, 2), keepdims=True), values.shape)
    weighted = [Image.fromarray(p) for p in (*(values * known), known.astype(np.float32))]
    filled, trust = values[:, known].mean(1)[:, None, None], 0.05  # in the coarser guess
    for factor in (64, 32, 16, 8, 4):
        sums = np.stack([np.asarray(plane.reduce(factor)) for plane in weighted])
        filled = (sums[:3] + trust * masks.resized(filled, sums.shape)) / (sums[3] + trust)
    return np.where(known, values, masks.resized(filled, known.shape))

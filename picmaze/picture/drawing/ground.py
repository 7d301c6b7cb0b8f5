"""The *ground* (background) of computer-made art: transparent, a checkerboard, or one flat colour.

A transparent or checkered ground is made flat here. A picture that then has no flat ground is taken
for a photo, whose unevenly lit paper is left to `lighting.py`.
"""

import numpy as np
from PIL import Image, ImageChops

from picmaze.imaging import masks
from picmaze.model.arrays import Bytes, Floats, Mask
from picmaze.picture.drawing.surfaces import may_be_paper

# A transparent ground.
#: A pixel is opaque if its alpha is above this, out of 255.
HALF_ALPHA = 127
#: A colour is white if even its darkest channel is above this share of full.
WHITISH = 0.75
#: White parts would vanish on white paper if they make up more than this share of the outline.
MOST_WHITE_OUTLINE = 0.15
#: They are then given this colour.
PALE_TINT = (150, 170, 200)
#: In a gradient, the darkest channel changes by less than this share of white at each pixel.
GRADIENT_STEP = 0.08
#: An opaque part that fills more than this share of its bounds is a page, not a figure.
PAGE_FILL = 0.9

# A checkerboard. Greys are out of 255.
#: Even its darker squares are at least this light.
DARKEST_SQUARE = 150
#: Its two greys differ by at least this.
LEAST_SQUARE_CONTRAST = 8
#: JPEG noise may make a square this much darker than its own grey.
SQUARE_NOISE = 16
#: It has at least this many squares along the top.
FEWEST_SQUARES = 8
#: They are at least this many pixels wide.
NARROWEST_SQUARE = 4
#: At least this share of them have the usual width, to within a pixel.
LEAST_REGULAR = 0.8
#: A checkered region's share of light pixels is within this of a half. White paint's is not.
MOST_IMBALANCE = 0.35

# A flat ground. Differences are in the channel that differs most, from 0 to 1.
#: The outermost pixels are often half covered, so they are ignored above this many to a side.
LEAST_SIDE_TO_TRIM = 50
#: A pixel of the border that is within this of the ground has exactly its colour.
EXACT_TOLERANCE = 0.005
#: More than this share of the border has exactly that colour.
LEAST_EXACT = 0.25
#: A pixel that differs by less than this, but is not exact, is shading rather than ink.
STRONGEST_SHADING = 0.25
#: Less than this share of the border is shading.
MOST_SHADED = 0.1
#: Near the art, JPEG noise may take the ground this far from its colour.
FLAT_TOLERANCE = 0.02


def is_cut_out(image: Image.Image) -> bool:
    """Whether the picture has a transparent ground, which shows at two or more of its corners."""
    if image.mode != "RGBA":
        return False
    alpha = np.asarray(image.getchannel("A"))
    corners = [alpha[0, 0], alpha[0, -1], alpha[-1, 0], alpha[-1, -1]]
    return corners.count(0) >= 2


def opaque_part(image: Image.Image) -> Mask:
    return np.asarray(image.getchannel("A")) > HALF_ALPHA


def on_backdrop(image: Image.Image, light_ink: bool | None) -> Image.Image:
    """Return the picture with no transparency: on black if its ink is light, or else on white.

    `light_ink` is None if the user has not said. Then white parts that have no outline are tinted.
    """
    if image.mode != "RGBA":
        return image
    colors = image.convert("RGB")
    opaque = opaque_part(image)
    if light_ink is None and opaque.any():
        _tint_exposed_white(colors, opaque)
    backdrop = Image.new("RGB", image.size, "black" if light_ink else "white")
    backdrop.paste(colors, mask=image.getchannel("A"))
    return backdrop


def _tint_exposed_white(colors: Image.Image, opaque: Mask) -> None:
    """Tint, in place, the white parts that border on transparency, as a snowman's body does."""
    white = opaque & (_darkest_channel(colors) > 255 * WHITISH)
    outline = opaque & ~masks.eroded(opaque, 1)
    if (white & outline).sum() <= MOST_WHITE_OUTLINE * outline.sum():
        return
    is_oblong = opaque[masks.bounds(opaque)].mean() > PAGE_FILL
    is_page = is_oblong or opaque[masks.frame(opaque.shape)].all()
    has_other_colors = not white[opaque].all()
    if is_page and has_other_colors:  # the white is its paper
        return
    exposed = masks.parts_touching(white, outline)
    soft_fringe = masks.dilated(exposed, 1) & ~opaque
    _fade_tint_into_gradients(colors, exposed, opaque)
    colors.paste(PALE_TINT, mask=Image.fromarray(exposed | soft_fringe))


def _fade_tint_into_gradients(colors: Image.Image, tinted: Mask, opaque: Mask) -> None:
    """Where white shades into a colour, tint that too, in place, less and less as it deepens.

    Otherwise the tint would end at a line which is not in the picture.
    """
    whiteness = _darkest_channel(colors) / np.float32(255 * WHITISH)
    is_smooth = opaque & (masks.local_range(whiteness, 1) < GRADIENT_STEP)
    gradients = masks.parts_touching(is_smooth, tinted) & ~tinted
    with_soft_edges = masks.dilated(gradients, 1) & opaque
    strength = np.where(with_soft_edges, 255 * whiteness.clip(max=1), 0)
    colors.paste(PALE_TINT, mask=Image.fromarray(strength.astype(np.uint8)))


def without_checkerboard(image: Image.Image) -> Image.Image:
    """Whiten the grey squares that stand for transparency in a picture saved from a preview."""
    second_row = np.asarray(image.crop((0, 1, image.width, 2)).convert("L"))[0]
    dark, light = np.percentile(second_row, (25, 75))
    between = (dark + light) / 2
    is_pale = dark >= DARKEST_SQUARE and light - dark >= LEAST_SQUARE_CONTRAST
    if not (is_pale and _alternates_evenly(second_row > between)):
        return image
    grey = _darkest_channel(image)
    pale = grey > dark - SQUARE_NOISE
    regions = masks.numbered(pale)
    light_share = masks.mean_in(regions, pale, grey > between)
    is_checkered = np.abs(light_share - 0.5) < MOST_IMBALANCE
    white = image.point(lambda _: 255)
    return Image.composite(white, image, Image.fromarray(is_checkered.take(regions)))


def _alternates_evenly(is_light: Mask) -> bool:
    """Whether a row of pixels is many light and dark runs, all of one width."""
    changes = np.flatnonzero(np.diff(is_light))
    widths = np.diff(changes)
    if len(widths) < FEWEST_SQUARES:
        return False
    usual_width = np.median(widths)
    regular_share = np.mean(np.abs(widths - usual_width) <= 1)
    return bool(usual_width >= NARROWEST_SQUARE and regular_share >= LEAST_REGULAR)


def flat_ground(image: Image.Image) -> Floats | None:
    """Return the one colour (RGB, from 0 to 1) of the picture's border, or None if it is shaded."""
    border = _border_colors(image)
    darkest_first = border[np.argsort(border @ masks.LUMA, kind="stable")]
    # Ink may fill much of a tightly cropped border, so a light colour is tried before the median.
    light_color = darkest_first[len(border) * 5 // 6]
    median_color = darkest_first[len(border) // 2]
    for ground in (light_color, median_color):
        difference = np.abs(border - ground).max(axis=1)
        exact = difference <= EXACT_TOLERANCE
        similar = (difference < STRONGEST_SHADING) | may_be_paper(border.T, ground[:, np.newaxis])
        shaded = similar & ~exact
        if exact.mean() > LEAST_EXACT and shaded.mean() < MOST_SHADED:
            return np.asarray(ground)
    return None


def _border_colors(image: Image.Image) -> Floats:
    """Return a row of red, green and blue for each pixel round the picture's border."""
    pixels = np.asarray(image)
    if min(image.size) > LEAST_SIDE_TO_TRIM:
        pixels = pixels[1:-1, 1:-1]
    border = np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]])
    return np.asarray(border / np.float32(255))


def off_ground(image: Image.Image, ground: Floats) -> Mask:
    """Return the pixels whose colour is not that of the flat ground."""
    color = tuple(round(255 * float(channel)) for channel in ground)
    difference = ImageChops.difference(image, Image.new("RGB", image.size, color))
    similarity = _darkest_channel(ImageChops.invert(difference))
    return similarity < 255 * (1 - FLAT_TOLERANCE)


def _darkest_channel(image: Image.Image) -> Bytes:
    red, green, blue = image.split()
    return np.asarray(ImageChops.darker(ImageChops.darker(red, green), blue))

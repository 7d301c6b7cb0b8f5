"""Find the ground that a drawing is on, and give the drawing as dark marks on an even ground."""

from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageChops, ImageOps

from picmaze.grid import Floats, Mask
from picmaze.picture import regions
from picmaze.picture.lighting import even_out

WORKING_SIDES = 500, 800  # pixels: smaller pictures are enlarged, larger ones reduced
FLAT = 0.02  # colours this close are the same, in a picture that no camera took
PALE_TINT = (150, 170, 200)


@dataclass(frozen=True, eq=False)
class Sheet:
    #: Red, green and blue planes. Light ink has been inverted.
    pixels: Floats
    paper: Floats
    inverted: bool
    #: Where the page is, if this is a photo or scan; None for clean art.
    page: Mask | None = None

    def contrast(self) -> Floats:
        """How far each pixel is from the paper, in the channel that differs most."""
        contrast: Floats = np.abs(self.pixels - self.paper[:, None, None]).max(0)
        return contrast


def read_sheet(image: Image.Image, light_ink: bool | None) -> Sheet:
    """`light_ink` overrides the guess at which of light and dark is the ink."""
    cut_out = image.mode == "RGBA" and np.mean(np.asarray(image.getchannel("A")) < 128) > 0.08
    image = _on_backdrop(image, light_ink) if image.mode == "RGBA" else image
    ground = np.full(3, float(not light_ink), np.float32) if cut_out else _flat_ground(image)
    if ground is not None:
        image = _trimmed(image, ground)
        if not cut_out and (inset := _inset_page(image, ground)):
            image, ground = inset, _flat_ground(inset)
    side = int(np.clip(max(image.size), *WORKING_SIDES))
    size = [max(1, round(length * side / max(image.size))) for length in image.size]
    image = image.resize((size[0], size[1]), Image.Resampling.BILINEAR)
    if light_ink is None and ground is None:
        light_ink = _is_light_on_dark(image)
    elif light_ink is None and ground is not None:
        light_ink = bool(ground @ regions.LUMA < 0.3)
        bright = regions.lightness(regions.planes(_thumbnail(image))) > 0.4
        if light_ink and _page_in(bright, image) is not None:
            light_ink, ground = False, None
    image = ImageOps.invert(image) if light_ink else image
    if ground is None:
        pixels, page = even_out(image)
        return Sheet(pixels, np.ones(3, np.float32), bool(light_ink), page)
    paper = 1 - ground if light_ink else ground
    # A dark ground is left only when the user has called it the ink.
    paper = paper if paper @ regions.LUMA >= 0.3 else np.ones(3, np.float32)
    return Sheet(regions.planes(image), paper, bool(light_ink))


def _on_backdrop(image: Image.Image, light_ink: bool | None) -> Image.Image:
    """Flatten onto white. A shape with a white edge is tinted, or it would vanish."""
    backdrop = Image.new("RGB", image.size, "black" if light_ink else "white")
    opaque = np.asarray(image.getchannel("A")) > 127
    colors = image.convert("RGB")
    if light_ink is None and opaque.any():
        white = np.asarray(colors.convert("L")) > 220
        edge = opaque & ~regions.shrunk(opaque, 1)
        is_page = opaque[regions.bounds(opaque)].mean() > 0.9 and not white[opaque].all()
        if edge.any() and white[edge].mean() > 0.6 and not is_page:
            colors.paste(PALE_TINT, mask=Image.fromarray(white))
    backdrop.paste(colors, mask=image.getchannel("A"))
    return backdrop


def _thumbnail(image: Image.Image) -> Image.Image:
    return image.reduce(max(1, max(image.size) // 200))


def _flat_ground(image: Image.Image) -> Floats | None:
    """The one colour of the border, if it has one and no shading."""
    pixels = np.asarray(image)
    border = np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]]) / np.float32(255)
    by_lightness = border[np.argsort(border @ regions.LUMA, kind="stable")]
    # The lighter colour gets the first chance: ink may fill much of a tightly cropped border.
    for ground in (by_lightness[len(border) * 5 // 6], by_lightness[len(border) // 2]):
        away = np.abs(border - ground).max(1)
        if np.mean(away <= FLAT) > 0.25 and np.mean((away > FLAT) & (away < 0.25)) < 0.1:
            return ground  # type: ignore[no-any-return]
    return None


def _off_ground(image: Image.Image, ground: Floats, by: float) -> Mask:
    flat = Image.new("RGB", image.size, tuple(round(255 * float(value)) for value in ground))
    red, green, blue = ImageChops.difference(image, flat).split()
    return np.asarray(ImageChops.lighter(ImageChops.lighter(red, green), blue)) > 255 * by


def _trimmed(image: Image.Image, ground: Floats) -> Image.Image:
    """Cut wide margins away, so that a small drawing keeps its pixels."""
    marks = _off_ground(image, ground, FLAT)
    if not marks.any():
        return image
    rows, columns = regions.bounds(marks)
    pad = max(rows.stop - rows.start, columns.stop - columns.start) // 25 + 2
    return Image.fromarray(np.asarray(image)[regions.bounds(marks, pad)])


def _page_in(candidate: Mask, image: Image.Image) -> Mask | None:
    """A large four-cornered part of the thumbnail, if there is one with something drawn on it."""
    page = regions.with_holes_filled(regions.largest_part(candidate))
    if page.mean() < 0.12 or regions.squareness(page) < 0.84:
        return None
    inside = regions.lightness(regions.planes(_thumbnail(image)))[regions.shrunk(page, 3)]
    if len(inside) < 100:
        return None
    paper = np.percentile(inside, 70)
    return page if paper > 0.3 and np.mean(inside < 0.88 * paper) > 0.002 else None


def _inset_page(image: Image.Image, ground: Floats) -> Image.Image | None:
    """The photo inside a plain border, as in a screenshot."""
    small = _thumbnail(image)
    off_ground = _off_ground(small, ground, FLAT)
    page = _page_in(off_ground, image)
    if page is None or off_ground[page].mean() < 0.95 or page[regions.bounds(page)].mean() < 0.97:
        return None
    rows, columns = regions.bounds(page)
    box = np.array([columns.start + 2, rows.start + 2, columns.stop - 2, rows.stop - 2])
    left, top, right, bottom = (box * image.width / small.width).round().tolist()
    return image.crop((left, top, right, bottom))


def _is_light_on_dark(image: Image.Image) -> bool:
    """For a photo: is this chalk on a board, rather than pen on paper that may lie on a dark table?"""
    light = regions.lightness(regions.planes(_thumbnail(image)))
    middle = float(np.median(light))
    dark_lines = regions.without_thin_lines(light, 2) - light
    light_lines = regions.without_thin_lines(-light, 2) + light
    dark_ink, light_ink = (np.sum(lines[lines > 0.06] ** 2) for lines in (dark_lines, light_lines))
    border, brightest = np.median(light[regions.frame(light.shape)]), np.percentile(light, 99)
    if border < 0.55 * brightest:
        bright = light > (border + brightest) / 2
        if _page_in(bright, image) is not None:
            return False
        step = (regions.grown(light, 1) - regions.shrunk(light, 1))[regions.rim(bright)]
        if bright.mean() < 0.6 and np.median(step) > 0.4 * (brightest - border):
            return True  # a shape with a sharp edge, not a pool of light
    return bool(middle < 0.5 and light_ink > 3 * dark_ink + 0.1)

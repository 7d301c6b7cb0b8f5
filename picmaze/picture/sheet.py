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
        if light_ink and _page_in((light := _small_lightness(image)) > 0.4, light) is not None:
            light_ink, ground = False, None
    image = ImageOps.invert(image) if light_ink else image
    if ground is None:
        pixels, page = even_out(image)
        if page.mean() > 0.75 or regions.squareness(regions.largest_part(page)) > 0.68:
            return Sheet(pixels, np.ones(3, np.float32), bool(light_ink), page)
        # That was no page on a table, but a light subject on a shaded ground.
        pixels = regions.planes(image)
        return Sheet(pixels, np.median(pixels[:, regions.frame(pixels.shape)], 1), bool(light_ink))
    paper = 1 - ground if light_ink else ground
    # A dark ground is left only when the user has called it the ink.
    paper = paper if paper @ regions.LUMA >= 0.3 else np.ones(3, np.float32)
    return Sheet(regions.planes(image), paper, bool(light_ink))


def _on_backdrop(image: Image.Image, light_ink: bool | None) -> Image.Image:
    """Flatten onto white. White parts with no outline are tinted, or they would vanish."""
    backdrop = Image.new("RGB", image.size, "black" if light_ink else "white")
    opaque = np.asarray(image.getchannel("A")) > 127
    colors = image.convert("RGB")
    if light_ink is None and opaque.any():
        white = opaque & (regions.planes(colors).min(0) > 0.75)
        edge = opaque & ~regions.shrunk(opaque, 1)
        is_page = opaque[regions.bounds(opaque)].mean() > 0.9 and not white[opaque].all()
        if (white & edge).sum() > 0.15 * edge.sum() and not is_page:
            exposed = regions.parts_touching(white, edge)
            # The soft pixels of the edge go with it.
            exposed |= regions.grown(exposed, 1) & ~opaque
            colors.paste(PALE_TINT, mask=Image.fromarray(exposed))
    backdrop.paste(colors, mask=image.getchannel("A"))
    return backdrop


def _thumbnail(image: Image.Image) -> Image.Image:
    return image.reduce(max(1, max(image.size) // 200))


def _small_lightness(image: Image.Image) -> Floats:
    return regions.lightness(regions.planes(_thumbnail(image)))


def _flat_ground(image: Image.Image) -> Floats | None:
    """The one colour of the border, if it has one and no shading."""
    inset = int(min(image.size) > 50)  # the outermost pixels are often half covered
    pixels = np.asarray(image)[inset : image.height - inset, inset : image.width - inset]
    border = np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]]) / np.float32(255)
    by_lightness = border[np.argsort(border @ regions.LUMA, kind="stable")]
    # The lighter colour gets the first chance: ink may fill much of a tightly cropped border.
    for ground in (by_lightness[len(border) * 5 // 6], by_lightness[len(border) // 2]):
        away = np.abs(border - ground).max(1)
        if np.mean(away <= FLAT) > 0.25 and np.mean((away > FLAT) & (away < 0.25)) < 0.1:
            return ground  # type: ignore[no-any-return]
    return None


def _off_ground(image: Image.Image, ground: Floats) -> Mask:
    flat = Image.new("RGB", image.size, tuple(round(255 * float(value)) for value in ground))
    red, green, blue = ImageChops.difference(image, flat).split()
    return np.asarray(ImageChops.lighter(ImageChops.lighter(red, green), blue)) > 255 * FLAT


def _trimmed(image: Image.Image, ground: Floats) -> Image.Image:
    """Cut wide margins away, so that a small drawing keeps its pixels."""
    marks = _off_ground(image, ground)
    if not marks.any():
        return image
    rows, columns = regions.bounds(marks)
    pad = max(rows.stop - rows.start, columns.stop - columns.start) // 25 + 2
    return Image.fromarray(np.asarray(image)[regions.bounds(marks, pad)])


def _page_in(candidate: Mask, light: Floats) -> Mask | None:
    """A large four-cornered part of a thumbnail, if there is one with something drawn on it."""
    page = regions.with_holes_filled(regions.largest_part(candidate))
    if page.mean() < 0.12 or regions.squareness(page) < 0.84:
        return None
    inside = light[regions.shrunk(page, 3)]
    if len(inside) < 100:
        return None
    paper = np.percentile(inside, 70)
    return page if paper > 0.3 and np.mean(inside < 0.88 * paper) > 0.002 else None


def _inset_page(image: Image.Image, ground: Floats) -> Image.Image | None:
    """The photo inside a plain border, as in a screenshot."""
    small = _thumbnail(image)
    off_ground = _off_ground(small, ground)
    page = _page_in(off_ground, _small_lightness(image))
    if page is None or off_ground[page].mean() < 0.95 or page[regions.bounds(page)].mean() < 0.97:
        return None
    rows, columns = regions.bounds(page)
    box = np.array([columns.start + 2, rows.start + 2, columns.stop - 2, rows.stop - 2])
    left, top, right, bottom = (box * image.width / small.width).round().tolist()
    return image.crop((left, top, right, bottom)) if min(right - left, bottom - top) > 8 else None


def _is_light_on_dark(image: Image.Image) -> bool:
    """For a photo: is it chalk on a board, rather than pen on paper that lies on a dark table?"""
    light = _small_lightness(image)
    darkest, middle, brightest = np.percentile(light, (10, 50, 99))
    border = np.median(light[regions.frame(light.shape)])
    if border < min(0.36, 0.55 * brightest):
        # The lower level takes in a part of the page that is in shadow.
        for level in (0.5, 0.25):
            if _page_in(light > border + level * (brightest - border), light) is not None:
                return False
        bright = light > (border + brightest) / 2
        step = (regions.grown(light, 1) - regions.shrunk(light, 1))[regions.rim(bright)]
        if bright.mean() < 0.6 and np.median(step) > 0.4 * (brightest - border):
            return True  # a shape with a sharp edge, not a pool of light
    # Otherwise the thin lines decide: on a board that hangs on a wall, only those on the board.
    board = _page_in(light < (border + darkest) / 2, 1 - light) if darkest < border / 2 else None
    where = np.ones(light.shape, bool) if board is None else regions.shrunk(board, 3)
    dark_lines, light_lines = (
        regions.without_thin_lines(side, 2) - side for side in (light, -light)
    )
    # A gap in a dark shape is a light line too, but no lighter than the paper round the shape.
    ground = np.percentile(light[regions.rim(where)], 90) if where.any() else 1
    light_lines[light < 1.1 * ground] = 0
    dark_ink, light_ink = (
        np.sum(lines[where & (lines > 0.06)] ** 2) for lines in (dark_lines, light_lines)
    )
    return bool((middle < 0.6 or board is not None) and light_ink > 3 * dark_ink + 0.1)

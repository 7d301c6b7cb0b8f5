"""From a picture to the drawing alone, on an even ground."""

from dataclasses import dataclass, replace

import numpy as np
from PIL import Image, ImageOps

from picmaze import masks
from picmaze.grid import Floats, Mask
from picmaze.picture.clutter import drawing_among
from picmaze.picture.ground import flat_ground, is_cut_out, off_ground, on_backdrop
from picmaze.picture.lighting import even_out, has_light_ink
from picmaze.picture.panel import cut_out_panel
from picmaze.picture.ruling import is_ruled, without_ruling

WORKING_SIDES = 500, 800  # pixels: smaller pictures are enlarged, larger ones reduced
MOST_PANELS = 3  # one inside another: a photo in a window, of a page on a table
DARK_GROUND = 0.3
FAINTEST = 0.06  # contrast with the paper
#: Hysteresis: a mark must reach a sure level somewhere, and runs on down to the grain. Sure is
#: a share of the boldest ink or, beside that, a contrast that is plain to see in any case.
SURE, PLAIN_TO_SEE = 0.42, 0.15
BLUR = 0.36  # of the boldest ink within a few pixels: less than this is that ink's soft edge
WHITE = np.ones(3, np.float32)


@dataclass(frozen=True, eq=False)
class Surface:
    #: Red, green and blue planes. Light ink has been inverted.
    pixels: Floats
    paper: Floats
    inverted: bool
    is_photo: bool
    #: The pixels that stand out from the paper and belong to the drawing.
    marks: Mask
    #: How many times it was enlarged, which blurs its edges.
    enlarged: float = 1

    def contrast(self) -> Floats:
        """How far each pixel is from the paper, in the channel that differs most."""
        contrast: Floats = np.abs(self.pixels - self.paper[:, None, None]).max(0)
        return contrast


def find_surface(image: Image.Image, ground: Floats | None, light_ink: bool | None) -> Surface:
    """Of the innermost panel. `light_ink` overrides the guess at which shade is the ink."""
    if ground is None:
        return _photo(image, light_ink)
    inverted = bool(ground @ masks.LUMA < DARK_GROUND) if light_ink is None else light_ink
    image = ImageOps.crop(
        image, int(min(image.size) > 200)
    )  # the outermost pixels may be half covered
    if (art := off_ground(image, ground)).any():
        # Wide margins go first, so that a small drawing keeps its pixels.
        pad = masks.span(art) // 25 + 2
        image = Image.fromarray(np.asarray(image)[masks.bounds(art, pad)])
    paper = 1 - ground if inverted else ground
    # A dark ground is left only when the user has called it the ink.
    paper = paper if paper @ masks.LUMA >= DARK_GROUND else WHITE
    pixels = masks.planes(_working_copy(image, inverted))
    return _cleaned(
        Surface(pixels, paper, inverted, False, art, pixels.shape[2] / image.width), FAINTEST
    )


def as_drawn(image: Image.Image) -> Surface:
    """Dark on white, with no mark taken for dust or clutter."""
    pixels = masks.planes(_working_copy(image.convert("RGB"), False))
    return Surface(pixels, WHITE, False, False, masks.lightness(pixels) < 0.5)


def innermost_panel(
    image: Image.Image, light_ink: bool | None
) -> tuple[Image.Image, Floats | None]:
    """And its ground's colour, if that is flat."""
    cut_out = is_cut_out(image)
    image = on_backdrop(image, light_ink)
    ground = WHITE * (not light_ink) if cut_out else flat_ground(image)
    for _ in range(MOST_PANELS):
        if (light_ink is False and ground is not None) or not (
            panel := cut_out_panel(image, ground)
        ):
            break
        image, ground = panel, flat_ground(panel)
    return image, ground


def _working_copy(image: Image.Image, inverted: bool) -> Image.Image:
    image = masks.scaled(image, int(np.clip(max(image.size), *WORKING_SIDES)))
    return ImageOps.invert(image) if inverted else image


def _photo(image: Image.Image, light_ink: bool | None) -> Surface:
    inverted = has_light_ink(image) if light_ink is None else light_ink
    pixels, table = even_out(_working_copy(image, inverted))
    # Most of a page is bare, so its quieter part shows how much the grain varies.
    quiet, usual = np.percentile(1 - pixels[:, ::3, ::3].min(0), (5, 25))
    floor = float(np.clip(usual + 5 * (usual - quiet), FAINTEST, 0.16))
    surface = Surface(pixels, WHITE, inverted, True, table)
    page = _cleaned(replace(surface, pixels=np.where(table, 1, pixels)), floor)
    # With nothing on the page, what came in over the frame was the drawing.
    return page if page.marks.any() or not table.any() else _cleaned(surface, floor)


def _cleaned(surface: Surface, floor: float) -> Surface:
    """With its marks found, and with ruling and clutter painted out."""
    contrast = surface.contrast()
    solid = np.minimum(contrast[:-1], contrast[1:])  # marks two pixels wide, which dust is not
    if not (solid > floor).any():
        return replace(surface, marks=np.zeros(contrast.shape, bool))
    bold = float(np.percentile(solid[solid > floor], 98))
    paper = surface.paper[:, None, None]
    if surface.is_photo or is_ruled(contrast, floor):
        depth = without_ruling(np.abs(surface.pixels - paper), floor, bold)
        if (
            surface.is_photo or np.mean(depth.max(0) > SURE * bold) > 0.002
        ):  # or stripes are the art
            contrast = depth.max(0)
            surface = replace(surface, pixels=np.where(contrast > 0, surface.pixels, paper))
    sure = max(1.3 * floor, min(SURE * bold, PLAIN_TO_SEE + floor * surface.is_photo))
    likely = contrast > np.maximum(BLUR * masks.dilated(contrast, 3), floor)
    found = masks.parts_touching(likely, contrast > sure)
    marks = drawing_among(found, contrast, surface.is_photo)
    clutter = masks.dilated(found & ~marks, 3) & ~masks.dilated(marks, 1)
    return replace(surface, pixels=np.where(clutter, paper, surface.pixels), marks=marks)

"""Tell ink from paper."""

import numpy as np
from PIL import Image

from picmaze.errors import Kind, PicmazeError
from picmaze.grid import Floats, Mask
from picmaze.maze import Ink
from picmaze.options import Options
from picmaze.picture import art, regions
from picmaze.picture.colors import ink_colors
from picmaze.picture.ruling import is_ruled, without_ruling
from picmaze.picture.sheet import Sheet, read_sheet
from picmaze.picture.specks import without_specks

FAINTEST = 0.07  # contrast with the paper
#: Hysteresis, in shares of the strongest ink's contrast:
#: a mark must reach the first, and runs on to the second.
SURE, LIKELY = 0.42, 0.33


def find_ink(image: Image.Image, options: Options, name: str) -> Ink:
    sheet = read_sheet(image, options.invert)
    contrast = sheet.contrast()
    if options.threshold is not None:
        ink = 255 * regions.lightness(sheet.pixels) < options.threshold
    else:
        ink, contrast = _marks(sheet, contrast)
        if ink.any() and options.trace in ("auto", "lines"):
            ink = art.features(sheet, ink, contrast)
    as_drawn = ink
    if options.trace == "fill":
        gap = max(ink.shape) // 100
        closed = regions.with_holes_filled(regions.grown(np.pad(ink, 2 * gap), gap))
        ink = regions.shrunk(closed, gap)[2 * gap : -2 * gap, 2 * gap : -2 * gap]
    ink = without_specks(ink, sheet.page)
    if options.trace in ("lines", "outline"):
        ink = art.centre_lines(ink) if options.trace == "lines" else art.contours(ink)
    if not ink.any():
        raise PicmazeError(
            f"{name} looks blank",
            "use a darker drawing, or try `threshold` or `invert`",
            Kind.BLANK,
        )
    box = regions.bounds(ink)
    return Ink(ink[box], ink_colors(sheet, as_drawn, contrast)[box] if options.color else None)


def _marks(sheet: Sheet, contrast: Floats) -> tuple[Mask, Floats]:
    """Whatever stands out from the paper, and the contrast once any ruling is out of it."""
    floor = FAINTEST
    if sheet.page is not None:
        # Most of a page is bare, so its quieter part shows how much the grain varies.
        quiet, usual = np.percentile(contrast[::3, ::3][sheet.page[::3, ::3]], (5, 25))
        floor = max(floor, min(0.16, usual + 6 * (usual - quiet)))
    # Measured on marks two pixels wide, which dust is not.
    solid = np.minimum(contrast[:-1], contrast[1:]) if len(contrast) > 1 else contrast
    if not (solid > floor).any():
        return np.zeros(contrast.shape, bool), contrast
    strong = float(np.percentile(solid[solid > floor], 98))
    if sheet.page is not None:
        contrast = without_ruling(contrast, sheet.page, floor, strong)
    elif is_ruled(contrast, floor):
        unruled = without_ruling(contrast, np.ones(contrast.shape, bool), floor, strong)
        if np.mean(unruled > SURE * strong) > 0.002:  # or else the stripes are the picture
            contrast = unruled * ~regions.frame(contrast.shape, 3)
    sure = contrast > max(1.3 * floor, SURE * strong)
    return regions.parts_touching(contrast > max(floor, LIKELY * strong), sure), contrast

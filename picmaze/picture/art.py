"""Decide what to draw of coloured art: its lines, its shape or its edges."""

import numpy as np
from scipy import ndimage
from skimage.morphology import skeletonize

from picmaze.grid import Floats, Mask
from picmaze.picture import regions
from picmaze.picture.sheet import Sheet

LINE_CONTRAST = 0.2
COLOR_STEP = 0.24
PALE = 0.13  # the faintest paint that counts


def features(sheet: Sheet, marks: Mask, contrast: Floats) -> Mask:
    """The marks themselves or, if they hold areas of paint, what best stands for those."""
    size = max(marks.shape)
    pen = max(2, size // 110)
    light = regions.lightness(sheet.pixels)
    value = (light + sheet.pixels.max(0)) / 2
    darkest = float(np.percentile(value[marks], 0.3))
    dark = marks & (value < darkest + (0.22 if sheet.page is not None else 0.3)) & (darkest < 0.42)
    pale = regions.wide_parts((contrast > PALE) & ~marks, pen)
    # Light grey beside plenty of ink is shading; on its own it is the subject.
    if pale.sum() < 4 * marks.sum():
        pale &= np.ptp(sheet.pixels - sheet.paper[:, None, None], axis=0) > PALE
    shape = marks | pale
    paint = regions.wide_parts(regions.without_thin_lines(shape, 1) & ~dark, pen)
    if paint.sum() < 0.12 * shape.sum() or _is_one_shaded_ink(sheet, value, dark, paint):
        return marks

    ground = regions.without_thin_lines(sheet.pixels, pen)
    depth = np.minimum(2 * (ground - sheet.pixels).min(0), regions.lightness(ground) - light)
    faint_lines = shape & (value < 0.62) & (depth > 0.6 * LINE_CONTRAST)
    lines = regions.parts_touching(faint_lines, depth > LINE_CONTRAST)
    lines |= dark | (marks & ~regions.grown(paint, pen))
    paint &= ~lines
    if not paint.any():
        return marks
    near_lines = regions.grown(lines, pen)
    whole = regions.with_holes_filled(regions.without_thin_lines(shape, 1))
    contour = regions.rim(whole, 2) & regions.grown(paint, pen)
    borders = _color_borders(ground, paint, pen) & ~near_lines & ~regions.grown(contour, 3 * pen)
    # A hole in the paint has an edge too, unless a line already marks it.
    holes = regions.wide_parts(whole & ~shape, 2 * pen)
    borders |= regions.rim(holes) & ~near_lines

    # Each patch is outlined already, or narrow enough to be a fat stroke, or needs a contour.
    labels = regions.numbered(paint)
    edge = regions.rim(paint)
    outlined = regions.count_in(labels, edge & near_lines) > 0.35 * regions.count_in(labels, edge)
    broad = regions.count_in(labels, regions.shrunk(paint, size // 30)) > 0
    strokes = (~outlined & ~broad)[labels] & paint
    inner_detail = (lines & regions.wide_parts(shape, 3 * pen)).sum() / shape.sum()
    plain = borders.sum() < 0.08 * contour.sum()
    if inner_detail < 0.012 and (plain or regions.squareness(shape) < 0.6):
        return shape
    drawn: Mask = lines | strokes | contour | regions.grown(borders, 1)
    return drawn


def _is_one_shaded_ink(sheet: Sheet, value: Floats, dark: Mask, paint: Mask) -> bool:
    """Grey that fades into black is uneven ink or light, not paint inside an outline."""
    meeting = dark & regions.grown(paint, 2)
    if not meeting.any() or np.median(np.ptp(sheet.pixels[:, paint], axis=0)) > PALE:
        return False
    return bool(np.median((regions.grown(value, 2) - regions.shrunk(value, 2))[meeting]) < 0.1)


def _color_borders(ground: Floats, paint: Mask, pen: int) -> Mask:
    """The long lines along which one paint meets another."""
    smooth = ndimage.uniform_filter(ground, (1, pen | 1, pen | 1))
    step = (regions.grown(smooth, pen // 2 + 1) - regions.shrunk(smooth, pen // 2 + 1)).max(0)
    borders = skeletonize((step > COLOR_STEP) & regions.shrunk(paint, pen + 1))
    labels = regions.numbered(borders)
    long: Mask = (regions.count_in(labels, borders) > 7 * pen)[labels]
    return long


def centre_lines(ink: Mask) -> Mask:
    return regions.grown(skeletonize(ink), 1)


def contours(ink: Mask) -> Mask:
    """The edges of wide shapes. Thin lines stay single."""
    wide = regions.wide_parts(np.pad(ink, 1), max(2, max(ink.shape) // 90))[1:-1, 1:-1]
    thin: Mask = ink & ~regions.grown(wide, 2)
    return regions.rim(ink, 2) | thin

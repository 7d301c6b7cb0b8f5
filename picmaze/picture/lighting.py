"""Take uneven light, shadows and the table out of a photo of a page."""

import numpy as np
from PIL import Image, ImageFilter

from picmaze.grid import Floats, Mask
from picmaze.picture import regions

REDUCTION = 4  # light varies slowly, so it is measured on a smaller copy
EDGE = 0.11  # a step in log lightness that is too sudden for a shadow
TOO_DARK, TOO_COLORED = 0.42, 0.27  # for paper, in any light


def even_out(image: Image.Image) -> tuple[Floats, Mask]:
    """The picture divided by the colour of its bare paper, and where the page is."""
    small = regions.planes(image.reduce(REDUCTION)).clip(min=0.02)
    ground = regions.without_thin_lines(small, 3)
    light = regions.lightness(ground)
    unlike = _unlike_paper(ground, light)
    log = np.log(ground)
    smooth = ~unlike & ((regions.grown(log, 1) - regions.shrunk(log, 1)).max(0) < EDGE)
    # Worn back, so that a gap in an edge lets nothing through.
    smooth = regions.grown(regions.shrunk(smooth, 3), 1)
    off_page = _reaching_in(unlike) | _round_a_page(smooth, light)

    # Sharp edges fence filled shapes in. Shadows have soft ones, or run off the picture.
    bare = regions.parts_touching(smooth, regions.grown(off_page, 5) | regions.frame(light.shape))
    hidden = regions.wide_parts(~regions.grown(bare, 2) & ~off_page, 3) | unlike
    hidden = regions.grown(hidden, 1)
    paper = _fill_in(ground, ~hidden)
    hidden &= regions.grown((ground / paper).min(0) < 0.9, 1) | unlike
    paper = regions.shrunk(_fill_in(ground, ~hidden), 1)

    pixels = regions.planes(image.filter(ImageFilter.GaussianBlur(0.6)))
    for plane, level in zip(pixels, paper, strict=True):
        plane /= regions.resized(level, plane.shape)
    page = regions.resized(regions.grown(off_page, 2), pixels.shape[1:]) < 0.1
    pixels[:, ~page] = 1
    return pixels.clip(max=1), page


def _unlike_paper(ground: Floats, light: Floats) -> Mask:
    middle = ~regions.frame(light.shape, max(1, min(light.shape) // 7))
    middle |= not middle.any()
    brightest = middle & (light >= np.percentile(light[middle], 80))
    ratio = np.log(ground / np.median(ground[:, brightest], axis=1)[:, None, None])
    unlike: Mask = (ratio.max(0) < np.log(TOO_DARK)) | (np.ptp(ratio, axis=0) > TOO_COLORED)
    return unlike


def _reaching_in(unlike: Mask) -> Mask:
    """The table or a finger: parts that come in over the picture's edge, not ones that graze it."""
    labels = regions.numbered(unlike)
    contact = regions.count_in(labels, regions.frame(unlike.shape))
    reaching: Mask = (contact > 0.09 * regions.count_in(labels, regions.rim(unlike)))[labels]
    return reaching


def _round_a_page(smooth: Mask, light: Floats) -> Mask:
    """A table of much the paper's colour: all that lies round a lighter, four-cornered part."""
    labels = regions.numbered(smooth)
    middle = ~regions.frame(light.shape, max(1, min(light.shape) // 4))
    votes = regions.count_in(labels, middle)
    page = regions.with_holes_filled(smooth & (labels == votes.argmax()))
    edge, outside = regions.rim(page), regions.rim(regions.grown(page, 7))
    outside &= ~regions.grown(page, 6)
    if page.mean() > 0.15 and outside.sum() > 0.6 * edge.sum() and regions.squareness(page) > 0.9:
        lighter = np.median(light[edge]) > 1.1 * np.median(light[outside])
        table: Mask = ~regions.grown(page, 3) & lighter
        return table
    return np.zeros_like(smooth)


def _fill_in(values: Floats, known: Mask) -> Floats:
    """Continue the known values smoothly over the rest, from coarse to fine."""
    if not known.any():
        return np.broadcast_to(values.max((1, 2), keepdims=True), values.shape)
    weighted = [Image.fromarray(p) for p in (*(values * known), known.astype(np.float32))]
    filled = values[:, known].mean(1)[:, None, None]
    for factor in (32, 16, 8, 4, 2):
        sums = [regions.resized(np.asarray(p.reduce(factor)), known.shape) for p in weighted]
        trust = 0.05  # of the coarser guess
        filled = (np.stack(sums[:3]) + trust * filled) / (sums[3] + trust)
    return np.where(known, values, filled)

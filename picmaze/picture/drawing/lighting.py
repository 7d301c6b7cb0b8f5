"""Estimate the colour of a photo's bare paper at every pixel, through uneven light and shadows.

Thin lines are removed by a morphological closing. What is left is paper, shadows and wide marks. A
shadow keeps the paper's hue, and either has a soft edge or comes in broadly over the picture's
border. Whatever is darker than the paper without that evidence is a mark, and the paper under it is
interpolated from round about.

Most of this is done on a *survey*, which is a small copy of the photo. Lengths are in its pixels,
and colours are arrays of (3, rows, columns) from 0 to 1.
"""

import math

import numpy as np
from PIL import Image
from skimage.morphology import reconstruction

from picmaze.imaging import masks
from picmaze.model.arrays import Floats, Ints, Mask
from picmaze.picture.drawing.surfaces import (
    BLACK_LEVEL,
    SURVEY_SIDE,
    inpainted,
    main_region,
    may_be_paper,
    smooth_regions,
)

#: Half the width of the widest line that the closing removes.
PEN_REACH = 4
#: Removing a line breaks the edges that it crossed. Breaks of up to twice this width are ignored.
EDGE_BREAK = PEN_REACH + 2
#: The paper is never taken to be darker than this, since colours are later divided by it.
DARKEST_PAPER = 0.02
#: Half the width of the narrowest mark that counts as wide, and so as hiding the paper.
WIDE_MARK = 3
#: Round a wide mark, the paper is not trusted for this far.
MARK_MARGIN = 3
#: The paper's own colour is carried this far in under a wide mark, and interpolated beyond that.
PAPER_CARRIED = 8

#: A region comes in over the border if more than this share of its outline lies along the border.
LEAST_AT_BORDER = 0.2
#: Such a region is shaded paper if more than this share of it has the paper's hue.
LEAST_PAPER_HUE = 0.7
#: Paper inside a fat outline has more than this share of the light of the paper just outside it.
AS_LIGHT_AS_PAPER = 0.9
#: That outside paper is sampled this far in from its own edge, which is blurred.
BLURRED_EDGE = 2

#: The even lighting is fitted to the paper in the outer 1/8 of the picture.
OUTER_BAND_DIVISOR = 8
#: One pixel in this many is enough for that fit.
FIT_SPACING = 7
#: The fit has no slope in a direction where its pixels spread less than this (lstsq's `rcond`).
LEAST_SPREAD = 0.1

#: Grey shapes are looked for on a copy this many times smaller than the survey, for speed.
GREY_SHAPE_REDUCTION = 3
#: A grey shape is darker than the paper round it by more than this, in log lightness.
GREY_SHAPE_DEPTH = 0.06
#: Most of its edge has a step of more than this within one pixel, which a shadow's has not.
DISTINCT_EDGE = 1.5 * GREY_SHAPE_DEPTH
#: Darkness on the border is a shadow only if it goes on for 1/10 of the picture to either side.
SHADOW_LENGTH_DIVISOR = 10

#: Pixels on the longer side of the copy in which glare is looked for.
GLARE_SIDE = 64
#: That copy is made from one row and column in this many, for speed.
GLARE_SPACING = 4
#: Half the width of the widest glare, in its pixels.
WIDEST_GLARE = GLARE_SIDE // 3
#: Glare is lighter than the paper round it by more than this.
FAINTEST_GLARE = 0.12


def paper_of(image: Image.Image) -> Floats:
    """Return how the photo would look with nothing drawn on it, as (3, rows, columns)."""
    reduction = max(image.size) / SURVEY_SIDE
    channels = np.stack([np.asarray(band) for band in image.split()])
    unlined = masks.closed(channels, round(PEN_REACH * reduction)) / np.float32(255)
    survey_shape = tuple(max(1, round(side / reduction)) for side in unlined.shape[1:])
    survey = masks.resized(unlined, survey_shape).clip(min=DARKEST_PAPER)

    not_paper = ~masks.dilated(_bare_paper(survey), 1)
    covered = masks.dilated(masks.opened(not_paper, WIDE_MARK), MARK_MARGIN)
    nearest_paper = survey[:, *masks.nearest(~covered)]
    interpolated = inpainted(nearest_paper, masks.dilated(~covered, PAPER_CARRIED))

    # Where the paper shows, it is taken at full size, so that a shadow's edge falls in its place.
    is_covered = masks.resized(covered, unlined.shape) > 0.5
    paper = np.where(is_covered, masks.resized(interpolated, unlined.shape), unlined)
    return paper.clip(min=DARKEST_PAPER)


def without_glare(paper: Floats) -> Floats:
    """Return the paper with any patch that is much lighter than all round it levelled off."""
    sampled = paper[:, ::GLARE_SPACING, ::GLARE_SPACING]
    small = masks.resized(sampled, masks.shape_at(paper.shape[1:], GLARE_SIDE))
    levelled = masks.opened(small, WIDEST_GLARE)
    glare = masks.lightness(small - levelled) > FAINTEST_GLARE
    if not glare.any():
        return paper
    in_glare = masks.resized(glare, paper.shape) > 0
    return np.where(in_glare, masks.resized(levelled, paper.shape), paper)


def _bare_paper(survey: Floats) -> Mask:
    """Return the pixels that show bare paper, whether lit or in shadow."""
    regions = smooth_regions(survey, EDGE_BREAK)
    # The paper is likely to be the whitest large region, so dark and coloured pixels vote weakly.
    whiteness = survey.min(axis=0) ** 2
    main = main_region(regions, merit=whiteness)
    evenly_lit = _evenly_lit_paper(survey, main)
    has_paper_hue = may_be_paper(survey, evenly_lit)
    bare = (main | _hard_shadows(regions, has_paper_hue)) & has_paper_hue
    bare &= ~_grey_shapes(survey / evenly_lit)
    # Paper inside a drawn outline is a region of its own, so it is added now. The main region has
    # been judged pixel by pixel already, and adding it whole would undo that.
    enclosed = _enclosed_paper(survey, regions, bare) & ~main & has_paper_hue
    return bare | enclosed


def _hard_shadows(regions: Ints, has_paper_hue: Mask) -> Mask:
    """Return the regions that come in broadly over the border, and have the paper's hue."""
    in_a_region = regions > 0
    length_at_border = masks.count_in(regions, masks.frame(regions.shape))
    outline_length = masks.count_in(regions, masks.rim(in_a_region))
    comes_in = length_at_border > LEAST_AT_BORDER * outline_length
    is_paper_colored = masks.mean_in(regions, in_a_region, has_paper_hue) > LEAST_PAPER_HUE
    return (comes_in & is_paper_colored).take(regions)


def _enclosed_paper(survey: Floats, regions: Ints, bare: Mask) -> Mask:
    """Return the regions whose rims are mostly as light as the nearest paper that is `bare`."""
    nearest_paper = survey[:, *masks.nearest(masks.eroded(bare, BLURRED_EDGE))]
    is_as_light = (survey / nearest_paper).min(axis=0) > AS_LIGHT_AS_PAPER
    is_paper = masks.mean_in(regions, masks.rim(regions > 0), is_as_light) > 0.5
    return is_paper.take(regions)


def _evenly_lit_paper(survey: Floats, main: Mask) -> Floats:
    """Return the paper with no shadows, as one gentle gradient over the whole survey.

    For each channel, log(colour) = a + b * y + c * x is fitted by least squares to the outermost
    part of the `main` region.
    """
    outermost = main & masks.frame(main.shape, min(main.shape) // OUTER_BAND_DIVISOR)
    if not outermost.any():
        outermost = np.ones_like(main)
    y, x = np.indices(main.shape) / max(main.shape) - 0.5
    terms = np.array([np.ones(main.shape), y, x], np.float32)

    sampled_terms = terms[:, outermost][:, ::FIT_SPACING]
    sampled_colors = survey[:, outermost][:, ::FIT_SPACING]
    usual_color = np.median(sampled_colors, axis=1, keepdims=True)
    log_ratios = np.log(sampled_colors / usual_color)
    # A sample of another hue is not paper, and gets a weight of 0.
    weights = may_be_paper(sampled_colors, usual_color).astype(np.float32)
    coefficients, *_ = np.linalg.lstsq(
        (sampled_terms * weights).T, (log_ratios * weights).T, rcond=LEAST_SPREAD
    )

    fitted_log_ratios = np.tensordot(coefficients.T, terms, axes=1)
    return np.asarray(usual_color[..., np.newaxis] * np.exp(fitted_log_ratios))


def _grey_shapes(survey: Floats) -> Mask:
    r"""Return the dark patches that are drawn, though they have the hue of a shadow.

    Think of lightness as height, and pour water over it. A shadow drains away over the border. A
    drawn shape holds a pool, even if part of its edge fades out:

        ------.~~~~~~~.-------.
               \_____/         \______  the border
               a shape          a shadow

    Filling the pools is known as grey-scale reconstruction.
    """
    shape = tuple(math.ceil(side / GREY_SHAPE_REDUCTION) for side in survey.shape[1:])
    height = masks.resized(np.log(masks.lightness(survey) + BLACK_LEVEL), shape)
    # The water starts at the top everywhere but on the border, where narrow notches are dammed.
    water = np.full_like(height, height.max())
    for border in (np.s_[:1, :], np.s_[-1:, :], np.s_[:, :1], np.s_[:, -1:]):
        water[border] = masks.closed(height[border], max(shape) // SHADOW_LENGTH_DIVISOR)
    pools = reconstruction(water, height, method="erosion") - height > GREY_SHAPE_DEPTH

    labels = masks.numbered(pools)
    is_steep = masks.local_range(height, 1) > DISTINCT_EDGE
    has_distinct_edge = masks.mean_in(labels, masks.rim(pools), is_steep) > 0.5
    crosses_page = (masks.box_sizes(masks.boxes(labels)) == shape).any(axis=1)  # as a fold does
    drawn = (has_distinct_edge & ~crosses_page).take(labels)
    return masks.resized(drawn, survey.shape) > 0.5

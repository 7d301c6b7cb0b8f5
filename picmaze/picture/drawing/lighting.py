"""The colour of a photo's bare paper at every pixel, through uneven light and shadows.

A shadow keeps the paper's hue, and either has a soft edge or comes in broadly over the frame.
Whatever is darker than the paper without that evidence is ink.
"""

import numpy as np
from PIL import Image
from skimage.morphology import reconstruction

from picmaze.imaging import masks
from picmaze.model.arrays import Floats, Ints, Mask
from picmaze.picture.drawing.ground import (
    BLACK_LEVEL,
    SURVEY_SIDE,
    inpainted,
    may_be_paper,
    smooth_regions,
)

PEN_REACH = 4  # survey pixels: a line up to twice this wide is taken out of the paper
AT_THE_FRAME = 0.2  # of a region's outline: with more, it comes in from beyond the picture
AS_PAPER = 0.9  # of the paper's lightness
HOLLOW = 0.06  # the least depth of a grey shape, in log lightness
CHALK = 0.1  # fainter marks do not count in deciding whether the ink is light
DARKEST_PAPER = 0.6  # a lighter ground is never a board


def has_light_ink(image: Image.Image) -> bool:
    """Whether the marks are lighter than the widest region at the frame, as chalk on a board is."""
    pixels = masks.planes(masks.scaled(image, SURVEY_SIDE // 2))
    either_way = masks.opened(masks.closed(pixels, 1), 1), masks.closed(masks.opened(pixels, 1), 1)
    plain = np.add(*either_way) / 2
    labels = smooth_regions(plain)
    bare = labels == _main_region(labels, 1)
    above = masks.lightness(pixels - inpainted(plain, bare))
    # What is wide and comes in over the frame may be the wall, or the lit part of the page.
    beyond = masks.parts_touching(masks.opened(~bare, 3), masks.frame(bare.shape))
    above = above[~masks.dilated(beyond, 2) | (above < 0)]
    lighter, darker = (np.sum(side[side > CHALK] ** 2) for side in (above, -above))
    return bool(lighter > 2 * darker and np.median(masks.lightness(plain)[bare]) < DARKEST_PAPER)


def paper_of(image: Image.Image) -> Floats:
    """The bare paper, as RGB planes. Under wide marks it is interpolated."""
    zoom = max(image.size) / SURVEY_SIDE
    bands = np.stack([np.asarray(band) for band in image.split()])
    unlined = masks.closed(bands, round(PEN_REACH * zoom)) / np.float32(255)
    shape = tuple(max(1, round(side / zoom)) for side in unlined.shape[1:])
    survey = masks.resized(unlined, shape).clip(min=0.02)
    covered = masks.dilated(masks.opened(~masks.dilated(_bare(survey), 1), 3), 3)
    hidden = inpainted(survey[:, *masks.nearest(~covered)], masks.dilated(~covered, 8))
    beneath = masks.resized(hidden, unlined.shape)
    # Where the paper shows, it is taken at full size, so that a shadow's edge falls in its place.
    return np.where(masks.resized(covered, unlined.shape) > 0.5, beneath, unlined).clip(min=0.02)


def _bare(survey: Floats) -> Mask:
    labels = smooth_regions(survey, PEN_REACH + 2)  # removing a line leaves gaps in the edges
    main = labels == _main_region(labels, survey.min(0) ** 2)
    plausible = may_be_paper(survey, evenly_lit := _paper_plane(survey, main))
    contact = masks.count_in(labels, masks.frame(labels.shape))
    comes_in = contact > AT_THE_FRAME * masks.count_in(labels, masks.rim(labels > 0))
    comes_in &= masks.mean_in(labels, labels > 0, plausible) > 0.7
    bare = (main | comes_in.take(labels)) & plausible & ~_hollows(survey / evenly_lit)
    # Paper inside a fat outline is as light as the paper just outside it.
    as_paper = (survey / survey[:, *masks.nearest(masks.eroded(bare, 2))]).min(0) > AS_PAPER
    enclosed = masks.mean_in(labels, masks.rim(labels > 0), as_paper) > 0.5
    return np.asarray(bare | enclosed.take(labels) & ~main & plausible)


def _main_region(labels: Ints, merit: Floats | float) -> int:
    """The paper's region. The border weighs more, since a large drawing leaves paper only there."""
    outskirts = masks.frame(labels.shape, min(labels.shape) // 12)
    votes = (labels > 0) * merit * (1 + 4 * outskirts)
    return int(np.bincount(labels.ravel(), votes.ravel()).argmax())


def _paper_plane(survey: Floats, main: Mask) -> Floats:
    """The plane that best fits the outermost paper, leaving out what has another hue."""
    outermost = main & masks.frame(main.shape, min(main.shape) // 8)
    known = outermost if outermost.any() else np.ones_like(main)
    terms = np.array([main**0, *(np.indices(main.shape) / max(main.shape) - 0.5)], np.float32)
    at, colors = terms[:, known][:, ::7], survey[:, known][:, ::7]
    like = may_be_paper(colors, usual := np.median(colors, axis=1, keepdims=True))
    shift = np.linalg.lstsq((at * like).T, (np.log(colors / usual) * like).T, rcond=0.1)[0]
    return np.asarray(usual[..., None] * np.exp(np.tensordot(shift.T, terms, 1)))


def _hollows(survey: Floats) -> Mask:
    """Dark patches with a distinct edge that no darkness joins to a long stretch of the frame.

    This finds a grey shape even if part of its edge fades out. Flooding from the frame (grey-scale
    reconstruction) fills each of them up to the level of the paper round it.
    """
    shape = tuple(-(-side // 3) for side in survey.shape[1:])
    light = masks.resized(np.log(masks.lightness(survey) + BLACK_LEVEL), shape)
    seed = np.full_like(light, light.max())
    for side in (np.s_[:1], np.s_[-1:], np.s_[:, :1], np.s_[:, -1:]):
        seed[side] = masks.closed(light[side], max(shape) // 10)
    dark = reconstruction(seed, light, "erosion") - light > HOLLOW
    parts, distinct = masks.numbered(dark), masks.local_range(light, 1) > 1.5 * HOLLOW
    boxes = masks.boxes(parts)
    fold = (boxes[:, 2:] - boxes[:, :2] == shape).any(1)  # it crosses the whole page
    hollows = ((masks.mean_in(parts, masks.rim(dark), distinct) > 0.5) & ~fold).take(parts)
    return masks.resized(hollows, survey.shape) > 0.5

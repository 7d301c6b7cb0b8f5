"""Take uneven light and shadows out of a photo of a drawing."""

import numpy as np
from PIL import Image, ImageFilter

from picmaze import masks
from picmaze.grid import Floats, Ints, Mask
from picmaze.picture.ground import SURVEY_SIDE, continued, smooth_regions

PEN_REACH = 4  # survey pixels: a line up to twice this wide is taken out of the paper
AT_THE_FRAME = 0.2  # of a region's outline: with more, it lies beyond the drawing
TOO_DARK, TOO_COLORED = 0.25, 0.3  # for paper in any light: a ratio, and a spread of log ratios
AS_PAPER = 0.88  # of the paper's lightness


def has_light_ink(image: Image.Image) -> bool:
    """Whether the marks are lighter than the widest region at the frame, as chalk on a board is."""
    pixels = masks.planes(masks.scaled(image, SURVEY_SIDE))
    plain = (
        masks.opened(masks.closed(pixels, 2), 2) + masks.closed(masks.opened(pixels, 2), 2)
    ) / 2
    labels = smooth_regions(plain)
    bare = labels == _main_region(labels)
    inner = ~masks.parts_touching(masks.opened(~bare, 3), masks.frame(bare.shape))
    inner = inner if inner.mean() > 0.5 else np.ones_like(inner)
    above = masks.lightness(pixels - continued(plain, bare))[inner]
    lighter, darker = (np.sum(side[side > 0.06] ** 2) for side in (above, -above))
    return bool(lighter > 2 * darker and np.median(masks.lightness(plain)[bare]) < 0.7)


def even_out(image: Image.Image) -> tuple[Floats, Mask]:
    """The picture divided by the colour of its bare paper; and what is the table, not the page."""
    ground = masks.closed(masks.planes(masks.scaled(image, SURVEY_SIDE)), PEN_REACH).clip(min=0.02)
    labels = smooth_regions(ground)
    bare = labels == _main_region(labels)
    ratio = np.log(ground / np.percentile(ground[:, bare], 70, axis=1)[:, None, None])
    unlike = (ratio.max(0) < np.log(TOO_DARK)) | (np.ptp(ratio, axis=0) > TOO_COLORED)
    # A shadow with a hard edge is a region of its own, but it comes in over the frame.
    bare |= (_at_the_frame(labels) & (masks.mean_in(labels, labels > 0, unlike) < 0.3))[labels]
    # Paper inside an outline is as light as the paper round it, at least in places.
    as_paper = (ground / continued(ground, bare)).min(0) > AS_PAPER
    bare |= (masks.mean_in(labels, labels > 0, as_paper) > 0.3)[labels]
    covered = masks.opened(~masks.dilated(bare, 1), 3)
    parts = masks.numbered(covered)
    table = masks.dilated(_at_the_frame(parts)[parts], 4)
    paper = masks.eroded(continued(ground, ~masks.dilated(covered, 3)), 1)

    pixels = masks.planes(image.filter(ImageFilter.GaussianBlur(0.6)))
    pixels /= masks.resized(paper, pixels.shape)
    return pixels.clip(max=1), masks.resized(table, pixels.shape) > 0


def _main_region(labels: Ints) -> int:
    """The widest region, by its bounds: a large drawing leaves little paper, but all round it."""
    areas = masks.count_in(labels, labels > 0)
    at_frame = masks.count_in(labels, masks.frame(labels.shape, max(1, min(labels.shape) // 12)))
    return int((areas + 4 * at_frame).argmax())


def _at_the_frame(labels: Ints) -> Mask:
    contact = masks.count_in(labels, masks.frame(labels.shape))
    at_frame: Mask = contact > AT_THE_FRAME * masks.count_in(labels, masks.rim(labels > 0))
    return at_frame

"""Find a drawing's *marks*: the pixels that differ from its paper.

A photo first has its uneven light divided out, so that its paper is white like that of clean art.
Then each pixel's *contrast* is its distance from the paper's colour, from 0 to 1.

No one threshold suits both a marker and a pencil, so there are two, as in hysteresis thresholding.
A mark must reach a high threshold somewhere. From there it extends as far as its contrast stays
above a low one, which is about half that of the nearest crest:

    contrast       ___
                  |   |
                  |   |          _
       high  - - -|- -|- - - - -| |- - - - - - - -
        low      =|===|=       =|=|=        _
             _____|   |_________| |________| |____
                  marker       pencil      smudge: no mark
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageFilter, ImageOps

from picmaze.imaging import masks
from picmaze.model.arrays import Floats, Ints, Mask
from picmaze.picture.drawing.ground import off_ground
from picmaze.picture.drawing.light_ink import has_light_ink
from picmaze.picture.drawing.lighting import paper_of, without_glare

WHITE = np.ones(3, np.float32)

#: A smaller picture is enlarged to this many pixels on its longer side.
LEAST_WORKING_SIDE = 500
#: A larger one is reduced to this many. So lengths in pixels mean much the same for any picture.
MOST_WORKING_SIDE = 800

# Clean art.
#: On a flat ground that is darker than this, the ink is taken to be light.
DARK_GROUND = 0.3
#: The outermost pixels may be half covered, so they are cropped off above this many to a side.
LEAST_SIDE_TO_TRIM = 200
#: The margin that is kept round the art is 1/25 of its size,
MARGIN_DIVISOR = 25
#: and this many pixels more.
LEAST_MARGIN = 2

# Photos.
#: Pixels of blur, which quieten a camera's noise.
DENOISING_BLUR = 0.6
#: Shade darker than this share of the brightest paper is only partly brightened, to limit noise.
DEEP_SHADE = 0.6
#: The grain is measured on one row and column in this many.
GRAIN_SPACING = 3
#: Two percentiles of darkness that are bare paper on nearly any page.
BARE_PERCENTILES = (5, 25)
#: The grain reaches above the higher of those by this many times the gap between the two.
GRAIN_SPREAD = 5
#: A contrast above this is never put down to grain.
COARSEST_GRAIN = 0.16

# The high threshold.
#: A contrast below this is never a mark, however clean the paper.
FAINTEST_MARK = 0.06
#: The percentile of the marks' contrast that is taken for the boldest ink.
BOLDEST_PERCENTILE = 98
#: A mark must reach this share of the boldest ink,
SHARE_OF_BOLDEST = 0.42
#: or else this much more contrast than the grain, which is plain to see beside any ink.
PLAIN_TO_SEE = 0.15
#: In either case it must reach this many times the grain.
CLEAR_OF_GRAIN = 1.7

# The low threshold.
#: Pixels over which the edge of a mark is blurred, in a photo.
PHOTO_EDGE_REACH = 7
#: The same in clean art.
CLEAN_EDGE_REACH = 3
#: In a photo, a mark ends at this share of the highest contrast within that reach.
PHOTO_EDGE_SHARE = 0.45
#: The same in clean art.
CLEAN_EDGE_SHARE = 0.36
#: A pixel with more than this share of the highest contrast nearby is on a mark's crest.
CREST_SHARE = 0.75
#: Pixels of blur over which the coverage of pale paint is measured.
PAINT_BLUR = 7
#: Colour that covers more than this share of its surroundings is paint, however pale it is.
PAINT_COVERAGE = 0.6
#: Half the width in pixels of a grey area that is too broad to be a smudge.
BROAD_AREA = 14
#: Half the width in pixels of the widest line that is followed as it fades.
RIDGE_REACH = 3
#: Such a line is compared with the highest contrast within this many pixels.
RIDGE_PEAK_REACH = 2

#: Pixels round a mark that are erased with it, to take its soft edge too.
ERASED_FRINGE = 3


class ConnectedMarks(NamedTuple):
    """The separate marks, numbered from 1. Entry 0 of `areas` and `boxes` is for the paper."""

    #: For each pixel, the number of its mark.
    labels: Ints
    #: For each mark, its number of pixels.
    areas: Ints
    #: For each mark, a row of its top, left, bottom and right.
    boxes: Ints


@dataclass(frozen=True, eq=False)
class Marks:
    """A drawing at the working size, and which of its pixels are marks."""

    #: (3, rows, columns) from 0 to 1, evenly lit. Light ink has been inverted, to be dark.
    pixels: Floats
    #: The red, green and blue of the paper in `pixels`.
    paper: Floats
    #: How far each pixel is from the paper, in the channel that differs most.
    contrast: Floats
    #: The pixels that are marks.
    mask: Mask
    #: The contrast that the paper's own grain reaches.
    grain: float
    #: The contrast that a mark must reach somewhere. It is infinite on a blank page.
    high_threshold: float
    #: The contrast of the boldest ink. It is infinite on a blank page.
    boldest: float
    inverted: bool = False
    #: Only for a photo: the colour of its paper at each pixel, as it was lit.
    lit_paper: Floats | None = None
    #: How many times the picture was enlarged, which blurs its edges.
    enlargement: float = 1

    @property
    def is_photo(self) -> bool:
        return self.lit_paper is not None

    @cached_property
    def connected(self) -> ConnectedMarks:
        labels = masks.numbered(self.mask)
        return ConnectedMarks(labels, masks.count_in(labels, self.mask), masks.boxes(labels))

    def without(self, unwanted: Mask) -> "Marks":
        """Return a copy with these pixels painted out, and any faint marks that hung on them."""
        if not (unwanted & self.mask).any():
            return self
        kept = masks.parts_touching(self.mask & ~unwanted, self.contrast > self.high_threshold)
        dropped = unwanted | (self.mask & ~kept)
        erased = masks.dilated(dropped, ERASED_FRINGE) & ~masks.dilated(kept, 1)
        pixels = np.where(erased, self.paper.reshape(3, 1, 1), self.pixels)
        contrast = np.where(erased, 0, self.contrast)
        return replace(self, pixels=pixels, contrast=contrast, mask=kept)


def find_marks(image: Image.Image, ground: Floats | None, light_ink: bool | None) -> Marks:
    """Find the marks in an RGB picture.

    `ground` is the flat colour of its background, or None for a photo. `light_ink` says whether the
    ink is lighter than the paper; if it is None, that is guessed.
    """
    if ground is None:
        inverted = has_light_ink(image) if light_ink is None else light_ink
        return _marks_in_photo(image, inverted)
    inverted = bool(ground @ masks.LUMA < DARK_GROUND) if light_ink is None else light_ink
    return _marks_in_clean_art(image, ground, inverted)


def working_copy(image: Image.Image, inverted: bool = False) -> Image.Image:
    """Return the picture at the size at which marks are found, and inverted if asked."""
    side = int(np.clip(max(image.size), LEAST_WORKING_SIDE, MOST_WORKING_SIDE))
    image = masks.scaled(image, side)
    return ImageOps.invert(image) if inverted else image


def _marks_in_photo(image: Image.Image, inverted: bool) -> Marks:
    enlargement = max(1, LEAST_WORKING_SIDE / max(image.size))
    image = working_copy(image, inverted).filter(ImageFilter.GaussianBlur(DENOISING_BLUR))
    paper = paper_of(image)
    unglared = without_glare(paper)  # glare adds to ink and paper alike, and lights neither
    light = np.maximum(unglared, DEEP_SHADE * unglared.max(axis=(1, 2), keepdims=True))
    # Where there is no glare or deep shade, `light` is the paper, and this is just picture / paper.
    evenly_lit = (1 + (masks.planes(image) - paper) / light).clip(min=0)
    # What is brighter than the paper is scaled back to white, and keeps its hue.
    overshoot = evenly_lit.max(axis=0).clip(min=1)
    marks = marks_on(evenly_lit / overshoot, WHITE, _grain_of(evenly_lit))
    return replace(marks, inverted=inverted, lit_paper=paper, enlargement=enlargement)


def _grain_of(evenly_lit: Floats) -> float:
    """Estimate the contrast that bare paper reaches, from how much its cleanest pixels vary."""
    darkness = 1 - evenly_lit[:, ::GRAIN_SPACING, ::GRAIN_SPACING].min(axis=0)
    cleanest, usual = np.percentile(darkness, BARE_PERCENTILES)
    grain = usual + GRAIN_SPREAD * (usual - cleanest)
    return float(np.clip(grain, FAINTEST_MARK, COARSEST_GRAIN))


def _marks_in_clean_art(image: Image.Image, ground: Floats, inverted: bool) -> Marks:
    if min(image.size) > LEAST_SIDE_TO_TRIM:
        image = ImageOps.crop(image, border=1)
    art = off_ground(image, ground)
    if art.any():
        # Wide margins go before it is resized, so that a small drawing keeps its pixels.
        margin = masks.span(art) // MARGIN_DIVISOR + LEAST_MARGIN
        image = Image.fromarray(np.asarray(image)[masks.bounds(art, margin)])
    paper = 1 - ground if inverted else ground
    if paper @ masks.LUMA < DARK_GROUND:  # the user has said that the dark ground is the ink
        paper = WHITE
    working = working_copy(image, inverted)
    marks = marks_on(masks.planes(working), paper)
    return replace(marks, inverted=inverted, enlargement=working.width / image.width)


def marks_on(pixels: Floats, paper: Floats = WHITE, grain: float = 0) -> Marks:
    """Find the marks in evenly lit pixels, (3, rows, columns), on paper of one colour.

    `grain` is the contrast that a photo's bare paper reaches. Clean art has none.
    """
    difference = pixels - paper.reshape(3, 1, 1)
    lowest = difference.min(axis=0)
    highest = difference.max(axis=0)
    contrast = np.maximum(highest, -lowest)
    colorfulness = highest - lowest
    floor = max(grain, FAINTEST_MARK)

    boldest = _boldest_contrast(contrast, floor)
    if np.isinf(boldest):
        high_threshold = np.inf
    else:
        noticeable = min(SHARE_OF_BOLDEST * boldest, PLAIN_TO_SEE + grain)
        high_threshold = max(CLEAR_OF_GRAIN * floor, noticeable)
    certain = contrast > high_threshold
    likely = _likely_marks(contrast, colorfulness, certain, floor, is_photo=grain > 0)
    mask = masks.parts_touching(likely, certain)
    return Marks(pixels, paper, contrast, mask, floor, high_threshold, boldest)


def _boldest_contrast(contrast: Floats, floor: float) -> float:
    """Return the contrast of the boldest ink, or infinity if nothing is above the `floor`."""
    over_two_rows = np.minimum(contrast[:-1], contrast[1:])  # which a speck of dust does not span
    inked = over_two_rows[over_two_rows > floor]
    return float(np.percentile(inked, BOLDEST_PERCENTILE)) if len(inked) else np.inf


def _likely_marks(
    contrast: Floats, colorfulness: Floats, certain: Mask, floor: float, is_photo: bool
) -> Mask:
    """Return the pixels above the low threshold, which varies with the crests nearby."""
    edge_reach = PHOTO_EDGE_REACH if is_photo else CLEAN_EDGE_REACH
    edge_share = PHOTO_EDGE_SHARE if is_photo else CLEAN_EDGE_SHARE
    peak = masks.dilated(contrast, edge_reach)
    edge_contrast = np.maximum(edge_share * peak, floor)

    # A crest counts if it is bold, or is part of an area of pale paint or of grey.
    is_paint = masks.blurred(colorfulness > edge_contrast, PAINT_BLUR) > PAINT_COVERAGE
    is_broad = masks.eroded(contrast > edge_contrast, BROAD_AREA)
    crests = (contrast > CREST_SHARE * peak) & (certain | is_paint | is_broad)
    # Near two crests the fainter decides, so that pencil or pale paint runs up to a bold line.
    low_threshold = masks.eroded(np.where(crests, edge_contrast, np.inf), 2 * edge_reach)

    # A line that fades away has no such crest, but is still a ridge (by a white top-hat).
    ridge_height = contrast - masks.opened(contrast, RIDGE_REACH)
    ridges = ridge_height > edge_share * masks.dilated(contrast, RIDGE_PEAK_REACH)
    return np.asarray((contrast > low_threshold) | (ridges & (contrast > floor)))

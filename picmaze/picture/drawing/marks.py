"""Find a drawing's marks: whatever differs from its paper."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from PIL import Image, ImageFilter, ImageOps

from picmaze.imaging import masks
from picmaze.model.arrays import Floats, Ints, Mask
from picmaze.picture.drawing.ground import off_ground
from picmaze.picture.drawing.lighting import has_light_ink, paper_of

WORKING_SIDES = 500, 800  # pixels: smaller pictures are enlarged, larger ones reduced
DARK_GROUND = 0.3
FAINTEST = 0.06  # contrast with the paper
#: Hysteresis thresholding: a mark must reach a high contrast somewhere, and then extends down to
#: the paper's grain. High is the lower of a share of the boldest ink and a fixed contrast.
SURE, PLAIN_TO_SEE = 0.42, 0.15
#: For a photo and for clean art: the reach of a blurred edge in pixels, and the share of the
#: boldest ink within that reach at which a mark ends.
SOFT, SHARP = (7, 0.45), (3, 0.36)
CREST = 0.75  # a pixel with this share of the boldest ink nearby is the middle of a mark
PAINTED = 0.6  # colour that covers this share of its surroundings is a mark, however pale
SHADE = 0.6  # of the brightest paper: darker shade is only partly brightened, to limit noise
WHITE = np.ones(3, np.float32)


@dataclass(frozen=True, eq=False)
class Marks:
    #: Red, green and blue planes, evenly lit. Light ink has been inverted.
    pixels: Floats
    paper: Floats
    #: How far each pixel is from the paper, in the channel that differs most.
    contrast: Floats
    mask: Mask
    #: The contrasts that the paper's grain reaches, that a mark must reach, and the highest.
    grain: float
    sure: float
    bold: float
    inverted: bool = False
    #: For a photo: the colour of its paper at each pixel, as it was lit.
    lit: Floats | None = None
    #: How many times it was enlarged, which blurs its edges.
    enlarged: float = 1

    @property
    def is_photo(self) -> bool:
        return self.lit is not None

    @cached_property
    def parts(self) -> tuple[Ints, Ints, Ints]:
        """The connected marks: the number of each pixel's, and the area and the box of each."""
        labels = masks.numbered(self.mask)
        return labels, masks.count_in(labels, self.mask), masks.boxes(labels)

    def without(self, explained: Mask) -> "Marks":
        """Paint these marks out, with their soft edges and any faint ones that hung on them."""
        if not (explained & self.mask).any():
            return self
        mask = masks.parts_touching(self.mask & ~explained, self.contrast > self.sure)
        erased = masks.dilated(explained | self.mask & ~mask, 3) & ~masks.dilated(mask, 1)
        pixels = np.where(erased, self.paper[:, None, None], self.pixels)
        return replace(self, pixels=pixels, contrast=self.contrast * ~erased, mask=mask)


def marks_on(pixels: Floats, paper: Floats = WHITE, grain: float = 0) -> Marks:
    apart = pixels - paper[:, None, None]
    least, most = apart.min(0), apart.max(0)
    contrast, floor = np.maximum(most, -least), max(grain, FAINTEST)
    solid = np.minimum(contrast[:-1], contrast[1:])  # marks two pixels wide, which dust is not
    bold = float(np.percentile(seen, 98)) if len(seen := solid[solid > floor]) else np.inf
    sure = max(1.7 * floor, min(SURE * bold, PLAIN_TO_SEE + grain)) if len(seen) else np.inf
    # A mark's edge is where it has half the strength of its crest. Near two crests the fainter
    # decides, so that pencil or pale paint runs right up to a bold line.
    blur, edge = SOFT if grain else SHARP
    peak = masks.dilated(contrast, blur)
    half = np.maximum(edge * peak, floor)
    painted = masks.blurred(most - least > half, SOFT[0]) > PAINTED
    is_real = (contrast > sure) | painted | masks.eroded(contrast > half, 2 * SOFT[0])
    crest = (contrast > CREST * peak) & is_real
    likely = contrast > masks.eroded(np.where(crest, half, np.inf), 2 * blur)
    ridges = contrast - masks.opened(contrast, 3) > edge * masks.dilated(contrast, 2)
    likely |= ridges & (contrast > floor)  # a line that fades has no crest
    mask = masks.parts_touching(likely, contrast > sure)
    return Marks(pixels, paper, contrast, mask, floor, sure, bold)


def find_marks(image: Image.Image, ground: Floats | None, light_ink: bool | None) -> Marks:
    """`ground` is its flat colour, if it has one. `light_ink` overrides the guess at the ink."""
    if ground is None:
        enlarged = max(1, WORKING_SIDES[0] / max(image.size))
        inverted = has_light_ink(image) if light_ink is None else light_ink
        image = working_copy(image, inverted).filter(ImageFilter.GaussianBlur(0.6))
        paper = paper_of(image)
        light = np.maximum(paper, SHADE * paper.max((1, 2), keepdims=True))
        pixels = 1 + (masks.planes(image) - paper) / light
        # Much of a page is bare, so its quieter part shows how much the grain varies.
        quiet, usual = np.percentile(1 - pixels[:, ::3, ::3].min(0), (5, 25))
        grain = float(np.clip(usual + 5 * (usual - quiet), FAINTEST, 0.16))
        marks = marks_on(pixels / pixels.max(0).clip(1), WHITE, grain)
        return replace(marks, inverted=inverted, lit=paper, enlarged=enlarged)
    inverted = bool(ground @ masks.LUMA < DARK_GROUND) if light_ink is None else light_ink
    image = ImageOps.crop(image, int(min(image.size) > 200))  # the edge may be half covered
    if (art := off_ground(image, ground)).any():
        # Wide margins go first, so that a small drawing keeps its pixels.
        image = Image.fromarray(np.asarray(image)[masks.bounds(art, masks.span(art) // 25 + 2)])
    paper = 1 - ground if inverted else ground
    # A dark ground is left only when the user has called it the ink.
    paper = paper if paper @ masks.LUMA >= DARK_GROUND else WHITE
    pixels = masks.planes(working_copy(image, inverted))
    enlarged = pixels.shape[2] / image.width
    return replace(marks_on(pixels, paper), inverted=inverted, enlarged=enlarged)


def working_copy(image: Image.Image, inverted: bool = False) -> Image.Image:
    image = masks.scaled(image, int(np.clip(max(image.size), *WORKING_SIDES)))
    return ImageOps.invert(image) if inverted else image

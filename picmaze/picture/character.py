"""Trace the user's picture into a few flat colours, to stand at a maze's door.

The result is outlines, and not pixels, so it is sharp in a PDF and small in a saved maze. Each
colour's *patch* also covers the places of all the darker colours, which are then laid over it. So
no gap can show between two colours.
"""

from functools import lru_cache

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageOps

from picmaze.colors import hex_of
from picmaze.errors import Kind, PicmazeError
from picmaze.imaging import masks
from picmaze.imaging.palette import quantised
from picmaze.imaging.tracing import light_outlines_of
from picmaze.model.arrays import Mask
from picmaze.model.curves import Points
from picmaze.model.story import STEPS, WIDEST, Patch
from picmaze.picture.decode.files import decode
from picmaze.picture.drawing.cleanup import cleaned
from picmaze.picture.drawing.ground import is_cut_out, opaque_part
from picmaze.picture.drawing.marks import find_marks
from picmaze.picture.drawing.panel import innermost_panel
from picmaze.picture.drawing.scenes import is_scene

#: The pixels on the longer side at which it is traced: some 350 to the inch, as it is printed.
SIDE = 320
MOST_COLORS = 16
#: It is cropped with about this many of those pixels to spare, so that its outline is whole.
CROP_MARGIN = 2
#: Ink that covers less than this share of its bounds is a line drawing.
LINE_ART = 0.12
#: A line drawing's strokes gain this many pixels on each side, so that they print boldly.
THICKENING = 1
#: Once it is reduced, a pixel with more than this share of ink is part of a stroke.
FAINTEST_LINE = 0.3
#: A face is likeliest at this share of the way down an upright photo.
FACE_LEVEL = 0.3
#: Pixels. A photo is smoothed by a median over this width, so that it has fewer patches.
SMOOTHING = 3


@lru_cache(maxsize=8)  # a book has the same few on every page
def traced(data: bytes, name: str) -> list[Patch]:
    """Return the patches of a picture file, the lightest first. `name` is for messages."""
    return patches_from(decode(data, name), name)


def patches_from(picture: Image.Image, name: str) -> list[Patch]:
    picture, mask = _subject(picture, name)
    tones, palette = quantised(np.asarray(picture), MOST_COLORS, is_photo=True)  # light to dark
    patches = [
        Patch(hex_of(palette[tone]), light_outlines_of(mask & (tones >= tone)))
        for tone in np.unique(tones[mask])
    ]
    whole = np.concatenate([np.empty(0), *patches[0].outlines])  # the first lies under them all
    if not len(whole) or np.ptp(whole.real) > WIDEST * np.ptp(whole.imag):
        raise PicmazeError(f"{name} is too flat to stand at a door", "give a taller picture")
    corner = complex(whole.real.min(), whole.imag.min())
    height = np.ptp(whole.imag)
    return [
        Patch(color, [_at_unit_height(outline - corner, height) for outline in outlines])
        for color, outlines in patches
        if outlines
    ]


def _at_unit_height(outline: Points, height: float) -> Points:
    """Scale an outline, and round it just as saving would, so that a saved maze looks the same."""
    steps = (STEPS / height * outline).round()
    x = steps.real.clip(0, WIDEST * STEPS) / STEPS
    y = steps.imag.clip(0, STEPS) / STEPS
    return np.asarray(x + 1j * y)


def _subject(picture: Image.Image, name: str) -> tuple[Image.Image, Mask]:
    """Return the picture's subject at the working size, and which of those pixels belong to it."""
    if is_cut_out(picture):
        mask = opaque_part(picture)
        on_white = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture)
    else:
        panel, ground = innermost_panel(picture, light_ink=None)
        marks = find_marks(panel, ground, light_ink=None)
        if is_scene(marks):
            return _medallion(picture)
        marks = cleaned(marks)
        mask = marks.mask
        planes = np.where(mask, marks.pixels, 1).clip(0, 1)
        on_white = Image.fromarray((255 * np.moveaxis(planes, 0, -1)).astype(np.uint8))
    if not mask.any():
        raise PicmazeError(f"{name} looks blank", "give a bolder picture", Kind.BLANK)
    return _at_working_size(on_white, mask)


def _at_working_size(picture: Image.Image, mask: Mask) -> tuple[Image.Image, Mask]:
    """Crop both to the mask and resize them. A line drawing is made bolder too."""
    box = masks.bounds(mask, pad=CROP_MARGIN * masks.span(mask) // SIDE + 1)
    cropped = np.asarray(picture.convert("RGB"))[box]
    small = masks.scaled(Image.fromarray(cropped), SIDE)
    coverage = masks.resized(mask[box], (small.height, small.width))
    if coverage.mean() < LINE_ART:
        bolder = small.filter(ImageFilter.MinFilter(2 * THICKENING + 1))
        return bolder, masks.dilated(coverage > FAINTEST_LINE, THICKENING)
    return small, coverage > 0.5


def _medallion(photo: Image.Image) -> tuple[Image.Image, Mask]:
    """A photo with a background has no outline of its own, so it is cut to a disc."""
    disc = Image.new("1", (SIDE, SIDE))
    ImageDraw.Draw(disc).ellipse((0, 0, SIDE - 1, SIDE - 1), fill=1)
    square = ImageOps.fit(photo.convert("RGB"), disc.size, centering=(0.5, FACE_LEVEL))
    return square.filter(ImageFilter.MedianFilter(SMOOTHING)), np.asarray(disc)

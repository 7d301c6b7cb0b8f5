"""Trace a picture into a few flat colours, to stand at a maze's door."""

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

SIDE = 320  # pixels: some 350 to the inch, as it is printed
MOST_COLORS = 16
THINNEST_LINE = 1  # pixels that a line drawing's strokes gain on each side, to print boldly
LINE_ART = 0.12  # ink that covers less than this share of its bounds is lines
FACE_LEVEL = 0.3  # of the way down an upright photo, a face is likeliest


@lru_cache(maxsize=8)  # a book has the same few on every page
def traced(data: bytes, name: str) -> list[Patch]:
    """Each colour is laid under all the darker ones too, so that no gap shows between them."""
    picture, mask = _subject(decode(data, name), name)
    tones, palette = quantised(np.asarray(picture), MOST_COLORS, is_photo=True)
    layers = [
        (hex_of(palette[tone]), light_outlines_of(mask & (tones >= tone)))
        for tone in np.unique(tones[mask])
    ]
    spots = np.concatenate([np.empty(0), *layers[0][1]])
    if not len(spots) or np.ptp(spots.real) > WIDEST * np.ptp(spots.imag):
        raise PicmazeError(f"{name} is too flat to stand at a door", "give a taller picture")
    corner, scale = complex(spots.real.min(), spots.imag.min()), STEPS / np.ptp(spots.imag)

    def placed(outline: Points) -> Points:
        """Rounded as it will be saved, so that a saved maze draws the very same."""
        steps = (scale * (outline - corner)).view(float).reshape(-1, 2).round()
        return np.asarray((steps.clip(0, (WIDEST * STEPS, STEPS)) / STEPS).ravel().view(complex))

    return [Patch(color, list(map(placed, each))) for color, each in layers if each]


def _subject(picture: Image.Image, name: str) -> tuple[Image.Image, Mask]:
    """Its colours at the working size, and which of those pixels belong to it."""
    if is_cut_out(picture):
        mask = opaque_part(picture)
        picture = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture)
    else:
        panel, ground = innermost_panel(picture, None)
        marks = find_marks(panel, ground, None)
        if is_scene(marks):
            return _medallion(picture)
        marks = cleaned(marks)
        pixels = np.where(marks.mask, marks.pixels, 1).clip(0, 1).transpose(1, 2, 0)
        picture, mask = Image.fromarray((255 * pixels).astype(np.uint8)), marks.mask
    if not mask.any():
        raise PicmazeError(f"{name} looks blank", "give a bolder picture", Kind.BLANK)
    box = masks.bounds(mask, 2 * masks.span(mask) // SIDE + 1)
    picture = masks.scaled(Image.fromarray(np.asarray(picture.convert("RGB"))[box]), SIDE)
    small = masks.resized(mask[box], picture.size[::-1])
    if small.mean() < LINE_ART:
        bolder = picture.filter(ImageFilter.MinFilter(2 * THINNEST_LINE + 1))
        return bolder, masks.dilated(small > 0.3, THINNEST_LINE)
    return picture, small > 0.5


def _medallion(photo: Image.Image) -> tuple[Image.Image, Mask]:
    disc = Image.new("1", (SIDE, SIDE))
    ImageDraw.Draw(disc).ellipse((0, 0, SIDE - 1, SIDE - 1), 1)
    square = ImageOps.fit(photo.convert("RGB"), disc.size, centering=(0.5, FACE_LEVEL))
    return square.filter(ImageFilter.MedianFilter(3)), np.asarray(disc)

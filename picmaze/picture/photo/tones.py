"""Read a photo for its tones, so that a maze can shade it as an engraving does.

A drawing's ink is a mask, but a photo has a *depth* at each pixel: how much ink it should get, from
0 to 1. On light paper that is its darkness. On dark paper the solution is the lighter of the two,
so it is its lightness.
"""

import numpy as np
from PIL import Image

from picmaze.errors import Kind, PicmazeError
from picmaze.imaging import masks
from picmaze.model.arrays import Bytes, Floats
from picmaze.model.drawing import Edges, Ink, Photo
from picmaze.picture.drawing.ground import is_cut_out, opaque_part
from picmaze.picture.photo.focus import focus_of

#: The most pixels that are kept on the longer side: as many as the largest grid has cells.
MOST_SIDE = 1000
#: A photo whose lightness (from 0 to 1) varies by less than this is blank.
LEAST_RANGE = 0.03

# For a solution in the photo's own colours.
#: Pixels on the longer side of the picture of its colours, which need less detail than its tones.
COLOR_SIDE = 300
#: A vivid hue needs painted cells even where it is light, so it adds to the depth with this weight.
HUE_WEIGHT = 0.5
#: Bare cells dilute the painted ones, so those have their saturation multiplied by this.
SATURATION_GAIN = 1.25
#: On light paper, they are darkened with this gamma for the same reason.
GAMMA = 1.35
#: On dark paper the number of cells gives the shade, so even the darkest is raised to this light.
DIMMEST_GLOW = 0.75
#: Added to each channel before that, so that black is raised to grey.
BLACK_LIFT = 0.02


def read_photo(image: Image.Image, name: str, on_dark: bool, color: bool) -> Ink:
    """Return the photo as ink that is to be shaded.

    Args:
        image: The photo. If its background is transparent, just the rest of it is the subject.
        name: What to call it in messages.
        on_dark: Whether the solution will be lighter than the paper.
        color: Whether the solution will be painted in the photo's colours.
    """
    is_subject_alone = is_cut_out(image) and opaque_part(image).any()
    if is_subject_alone:
        image = Image.fromarray(np.asarray(image)[masks.bounds(opaque_part(image))])
    if max(image.size) > MOST_SIDE:
        image = masks.scaled(image, MOST_SIDE)
    on_white = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    pixels = masks.planes(on_white)
    lightness = masks.lightness(pixels)

    if is_subject_alone:
        # The focus is a guess at where the subject is, which a cut-out does not need.
        extent = opaque_part(image)
        focus = None
    elif np.ptp(lightness) < LEAST_RANGE:
        raise PicmazeError(f"{name} looks blank", "give a photo with light and shade", Kind.BLANK)
    else:
        extent = np.ones(lightness.shape, bool)
        focus = focus_of(on_white)

    depth = lightness if on_dark else 1 - lightness
    colors = None
    if color:
        depth = depth + HUE_WEIGHT * _depth_of_hue(pixels, lightness, on_dark)
        colors = _paints(masks.planes(masks.scaled(on_white, COLOR_SIDE)), on_dark)
    photo = Photo(depth, hues=pixels - lightness, focus=focus, on_dark=on_dark)
    return Ink(extent, Edges.none(), colors=colors, photo=photo)


def _depth_of_hue(pixels: Floats, lightness: Floats, on_dark: bool) -> Floats:
    """Return how much further from the paper than its lightness a pixel's furthest channel is."""
    if on_dark:
        return np.asarray(pixels.max(axis=0) - lightness)
    return np.asarray(lightness - pixels.min(axis=0))


def _paints(pixels: Floats, on_dark: bool) -> Bytes:
    """Return the colours to paint cells with, as (rows, columns, 3)."""
    lightness = masks.lightness(pixels)
    paints = (lightness + SATURATION_GAIN * (pixels - lightness)).clip(0, 1)
    if on_dark:
        brightest_channel = paints.max(axis=0)
        wanted = np.interp(brightest_channel, (0, 1), (DIMMEST_GLOW, 1))
        # Each colour is scaled until its brightest channel is as wanted, which keeps its hue.
        paints = (paints + BLACK_LIFT) * wanted / (brightest_channel + BLACK_LIFT)
    else:
        paints = paints**GAMMA
    return np.asarray((255 * paints.transpose(1, 2, 0)).round(), np.uint8)

"""Read a photo for its tones."""

import numpy as np
from PIL import Image

from picmaze.errors import Kind, PicmazeError
from picmaze.imaging import masks
from picmaze.model.arrays import Bytes, Floats
from picmaze.model.maze import Edges, Ink, Photo
from picmaze.picture.drawing.ground import is_cut_out, opaque_part
from picmaze.picture.photo.focus import focus_of

SIDE = 1000  # pixels, at most: as many as the largest grid has cells
LEAST_RANGE = 0.03  # of lightness
COLOR_SIDE = 300
#: In colour, a vivid hue counts as darkness too, with this weight.
FOR_HUE = 0.5
#: Bare cells dilute the painted ones, so those get more saturation and a darkening gamma.
VIVIDNESS, DEEPENED = 1.25, 1.35
DIMMEST_GLOW = 0.75  # on a dark ground the number of cells gives the shade, so each is bright


def read_photo(image: Image.Image, name: str, on_dark: bool, color: bool) -> Ink:
    """`on_dark`: the solution will be lighter than the paper, so it stands for light."""
    if is_cut := is_cut_out(image) and opaque_part(image).any():
        image = Image.fromarray(np.asarray(image)[masks.bounds(opaque_part(image))])
    if max(image.size) > SIDE:
        image = masks.scaled(image, SIDE)
    flat = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    pixels = masks.planes(flat)
    light = masks.lightness(pixels)
    if np.ptp(light) < LEAST_RANGE and not is_cut:
        raise PicmazeError(f"{name} looks blank", "give a photo with light and shade", Kind.BLANK)
    hue = FOR_HUE * color * ((pixels.max(0) if on_dark else pixels.min(0)) - light)
    depth = light + hue if on_dark else 1 - light - hue
    photo = Photo(depth, pixels - light, None if is_cut else focus_of(flat), on_dark)
    mask = opaque_part(image) if is_cut else np.ones(light.shape, bool)
    colors = _paints(masks.planes(masks.scaled(flat, COLOR_SIDE)), on_dark) if color else None
    return Ink(mask, Edges.none(), colors=colors, photo=photo)


def _paints(pixels: Floats, on_dark: bool) -> Bytes:
    light = masks.lightness(pixels)
    paints = (light + VIVIDNESS * (pixels - light)).clip(0, 1)
    if on_dark:
        peak = paints.max(0)
        paints = (paints + 0.02) * np.interp(peak, (0, 1), (DIMMEST_GLOW, 1)) / (peak + 0.02)
    else:
        paints = paints**DEEPENED
    return np.asarray((255 * paints.transpose(1, 2, 0)).round(), np.uint8)

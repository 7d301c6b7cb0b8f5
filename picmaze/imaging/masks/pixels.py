"""Convert, resize and blur pictures and arrays of pixels.

A colour picture is held as *planes*: an array of (3, rows, columns), which has red, green and blue
from 0 to 1. A *mask* is a boolean array of (rows, columns).
"""

import numpy as np
from PIL import Image, ImageFilter
from scipy import ndimage

from picmaze.model.arrays import Floats, Mask

#: How much red, green and blue each add to lightness (ITU-R BT.601).
LUMA = np.array([0.299, 0.587, 0.114], np.float32)
#: Pillow first shrinks by a whole factor, which is quick, to within this ratio of the final size.
REDUCING_GAP = 1.5


def planes(image: Image.Image) -> Floats:
    """Return an RGB or RGBA image's red, green and blue, as (3, rows, columns) from 0 to 1."""
    channels = [np.asarray(band, np.float32) for band in image.split()[:3]]
    return np.stack(channels) / 255


def lightness(rgb: Floats) -> Floats:
    """Return the grey level of each pixel of three colour planes."""
    light: Floats = LUMA[0] * rgb[0] + LUMA[1] * rgb[1] + LUMA[2] * rgb[2]
    return light


def shape_at(shape: tuple[int, ...], side: int) -> tuple[int, int]:
    """Return a shape of the same proportions, whose longer side is `side`."""
    first, second = (max(1, round(side * length / max(shape))) for length in shape)
    return first, second


def scaled(image: Image.Image, side: int) -> Image.Image:
    """Return the image, resized so that its longer side has `side` pixels."""
    size = shape_at(image.size, side)
    return image.resize(size, Image.Resampling.BILINEAR, reducing_gap=REDUCING_GAP)


def magnified(cells: Mask, times: int) -> Mask:
    """Return the mask with each element repeated as a block of `times` by `times`."""
    return cells.repeat(times, axis=0).repeat(times, axis=1)


def resized(values: Floats | Mask, shape: tuple[int, ...]) -> Floats:
    """Resize one plane, or a stack of them, to the rows and columns at the end of `shape`.

    The resizing is bilinear, so a mask becomes the share of each new pixel that it covers.
    """
    if values.ndim == 3:
        is_grey = all(np.array_equal(values[0], plane) for plane in values[1:])
        if is_grey:  # resizing one plane is enough
            plane = resized(values[0], shape)
            return plane[np.newaxis].repeat(len(values), axis=0)
        return np.stack([resized(plane, shape) for plane in values])
    rows, columns = shape[-2:]
    image = Image.fromarray(values.astype(np.float32, copy=False))
    return np.asarray(image.resize((columns, rows), Image.Resampling.BILINEAR))


def blurred(mask: Mask, sigma: float) -> Floats:
    """Return a mask's Gaussian blur: the share of each pixel's surroundings that it covers."""
    if not mask.any():
        return np.zeros(mask.shape, np.float32)
    image = Image.fromarray(mask * np.uint8(255))  # Pillow blurs faster than scipy
    soft = image.filter(ImageFilter.GaussianBlur(sigma))
    return np.asarray(soft, np.float32) / 255


def softened(values: Floats) -> Floats:
    """Return each plane with every pixel averaged with its eight neighbours."""
    return np.asarray(ndimage.uniform_filter(values, size=3, axes=(-2, -1)))

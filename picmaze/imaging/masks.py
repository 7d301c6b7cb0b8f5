"""Morphology and measurements on arrays of pixels. A *reach* is half the side of a square."""

from typing import TypeVar

import numpy as np
from PIL import Image, ImageFilter
from scipy import ndimage

from picmaze.model.arrays import Floats, Ints, Mask

Array = TypeVar("Array", Floats, Ints, Mask)
LUMA = np.array([0.299, 0.587, 0.114], np.float32)
CACHED_PIXELS = 250_000  # work on more than these outgrows a processor's cache, and slows


def planes(image: Image.Image) -> Floats:
    """Red, green and blue, one after the other, from 0 to 1."""
    return np.stack([np.asarray(band, np.float32) for band in image.split()[:3]]) / 255


def lightness(rgb: Floats) -> Floats:
    light: Floats = LUMA[0] * rgb[0] + LUMA[1] * rgb[1] + LUMA[2] * rgb[2]
    return light


def shape_at(shape: tuple[int, ...], side: int) -> tuple[int, int]:
    """The same proportions, with this many pixels on the longer side."""
    one, other = (max(1, round(side * length / max(shape))) for length in shape)
    return one, other


def scaled(image: Image.Image, side: int) -> Image.Image:
    return image.resize(shape_at(image.size, side), Image.Resampling.BILINEAR, reducing_gap=1.5)


def magnified(cells: Mask, times: int) -> Mask:
    return cells.repeat(times, 0).repeat(times, 1)


def resized(values: Floats | Mask, shape: tuple[int, ...]) -> Floats:
    """One plane or several, smoothly."""
    if values.ndim == 3:
        if all(np.array_equal(values[0], plane) for plane in values[1:]):  # as in a grey picture
            return resized(values[0], shape)[None].repeat(len(values), 0)
        return np.stack([resized(plane, shape) for plane in values])
    image = Image.fromarray(values.astype(np.float32, copy=False))
    return np.asarray(image.resize((shape[-1], shape[-2]), Image.Resampling.BILINEAR))


def blurred(mask: Mask, sigma: float) -> Floats:
    """The share of each pixel's surroundings that it covers. Pillow is quicker than scipy."""
    if not mask.any():
        return np.zeros(mask.shape, np.float32)
    image = Image.fromarray(mask * np.uint8(255)).filter(ImageFilter.GaussianBlur(sigma))
    return np.asarray(image, np.float32) / 255


def softened(values: Floats) -> Floats:
    """Each plane's pixels, averaged with their eight neighbours."""
    return np.asarray(ndimage.uniform_filter(values, 3, axes=(-2, -1)))


def _spread(values: Array, reach: int, combine: np.ufunc) -> Array:
    """Combine each pixel with those up to `reach` away, by doubling: far quicker than scipy's."""
    values, spare = values.copy(), np.empty_like(values)
    for one, other in ((values.swapaxes(-1, -2), spare.swapaxes(-1, -2)), (values, spare)):
        covered = 0
        while covered < reach:
            shift = min(covered + 1, reach - covered)
            combine(one[..., shift:], one[..., :-shift], out=other[..., shift:])
            other[..., :shift] = one[..., :shift]
            combine(other[..., :-shift], other[..., shift:], out=one[..., :-shift])
            one[..., -shift:] = other[..., -shift:]
            covered += shift
    return values


def dilated(values: Array, reach: int) -> Array:
    return _spread(values, reach, np.maximum)


def eroded(values: Array, reach: int) -> Array:
    return _spread(values, reach, np.minimum)


def opened(values: Array, reach: int) -> Array:
    """Without its thin light parts; of a mask, only the wide parts are left."""
    return dilated(eroded(values, reach), reach)


def closed(values: Array, reach: int) -> Array:
    """Without its thin dark parts; a mask has its narrow gaps filled."""
    return eroded(dilated(values, reach), reach)


def rounded(mask: Mask, radius: int) -> Mask:
    """Only the parts that a disc of this radius can sweep out: an opening."""
    return distance(distance(~mask, radius + 1) > radius, radius + 1) <= radius


def local_range(values: Floats, reach: int) -> Floats:
    """The morphological gradient."""
    spread: Floats = dilated(values, reach) - eroded(values, reach)
    return spread


def core(mask: Mask, reach: int) -> Mask:
    """Eroded from the edge of the array too."""
    inner: Mask = eroded(np.pad(mask, 1), reach)[1:-1, 1:-1]
    return inner


def rim(mask: Mask, width: int = 1) -> Mask:
    return mask & ~core(mask, width)


def frame(shape: tuple[int, ...], width: int = 1) -> Mask:
    mask = np.ones(shape[-2:], bool)
    mask[(inner := slice(max(1, width), -max(1, width))), inner] = False
    return mask


def numbered(mask: Mask) -> Ints:
    labels: Ints = ndimage.label(mask, np.ones((3, 3)))[0]
    return labels


def count_in(labels: Ints, where: Mask) -> Ints:
    """For each numbered region, how many of its pixels are in `where`. Region 0 counts none."""
    counts = np.bincount(labels[where], minlength=labels.max() + 1)
    counts[0] = 0
    return counts


def mean_in(labels: Ints, where: Mask, values: Floats | Mask) -> Floats:
    sums = np.bincount(labels[where], values[where], minlength=labels.max() + 1)
    means: Floats = sums / count_in(labels, where).clip(1)
    return means


def parts_touching(mask: Mask, seeds: Mask) -> Mask:
    labels = numbered(mask)
    return (count_in(labels, seeds) > 0).take(labels)


def parts_of_at_least(mask: Mask, pixels: float) -> Mask:
    labels = numbered(mask)
    return (count_in(labels, mask) >= max(1, pixels)).take(labels)


def with_holes_filled(mask: Mask) -> Mask:
    outside: Ints = ndimage.label(np.pad(~mask, 1, constant_values=True))[0]
    filled: Mask = outside[1:-1, 1:-1] != 1
    return filled


def sealed(mask: Mask, gap: int) -> Mask:
    """All that the mask encloses, once gaps of this reach in its outline are shut."""
    room = gap + 1
    inside: Mask = eroded(with_holes_filled(dilated(np.pad(mask, room), gap)), gap)
    return inside[room:-room, room:-room]


def nearest(among: Mask) -> tuple[Ints, Ints]:
    """For each pixel, the row and column of the nearest of these."""
    rows, columns = ndimage.distance_transform_edt(~among, None, False, True)
    return rows, columns


def distance(to: Mask, reach: int) -> Floats:
    """From each pixel to the nearest of these, or `reach` if that is less. Quick if it is short."""
    rows = max(4 * reach, CACHED_PIXELS // to.shape[1])
    if len(to) > rows + 2 * reach:  # a strip at a time
        strips = (
            distance(to[max(0, top - reach) : top + rows + reach], reach)[min(top, reach) :][:rows]
            for top in range(0, len(to), rows)
        )
        return np.vstack(list(strips))
    squared = ~to * np.uint16(reach**2)
    for _ in range(2):  # the Euclidean distance transform is separable
        before = squared.copy()
        for shift in range(1, reach):
            further = before + np.uint16(shift**2)
            np.minimum(squared[shift:], further[:-shift], out=squared[shift:])
            np.minimum(squared[:-shift], further[shift:], out=squared[:-shift])
        squared = np.ascontiguousarray(squared.T)
    lengths: Floats = np.sqrt(squared, dtype=np.float32)
    return lengths


def bounds(mask: Mask, pad: int = 0) -> tuple[slice, slice]:
    rows, columns = np.flatnonzero(mask.any(1)), np.flatnonzero(mask.any(0))
    return np.s_[
        max(0, rows[0] - pad) : rows[-1] + 1 + pad, max(0, columns[0] - pad) : columns[-1] + 1 + pad
    ]


def span(mask: Mask) -> int:
    """The longer side of its bounds."""
    return int(max(side.stop - side.start for side in bounds(mask)))


def boxes(labels: Ints) -> Ints:
    """For each numbered region, its top, left, bottom and right; zeros for region 0."""
    found = ndimage.find_objects(labels)
    return np.array([(0, 0, 0, 0), *((y.start, x.start, y.stop, x.stop) for y, x in found)])


def round_posts(cells: Array) -> Array:
    """Four planes: the cells that meet at each post. Those beyond the edge are 0."""
    padded = np.zeros((cells.shape[0] + 2, cells.shape[1] + 2), cells.dtype)
    padded[1:-1, 1:-1] = cells
    return np.array([padded[:-1, :-1], padded[:-1, 1:], padded[1:, :-1], padded[1:, 1:]])

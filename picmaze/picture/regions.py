"""Small measurements on pixel masks, shared by the steps that tell ink from paper."""

import numpy as np
from PIL import Image
from scipy import ndimage

from picmaze.grid import Floats, Ints, Mask

LUMA = np.array([0.299, 0.587, 0.114], np.float32)


def planes(image: Image.Image) -> Floats:
    """Red, green and blue, one after the other, from 0 to 1."""
    return np.stack([np.asarray(band, np.float32) for band in image.split()[:3]]) / 255


def lightness(rgb: Floats) -> Floats:
    return LUMA[0] * rgb[0] + LUMA[1] * rgb[1] + LUMA[2] * rgb[2]  # type: ignore[no-any-return]


def resized(plane: Floats, shape: tuple[int, ...]) -> Floats:
    image = Image.fromarray(plane.astype(np.float32, copy=False))
    return np.asarray(image.resize((shape[1], shape[0]), Image.Resampling.BILINEAR))


def _spread(values: np.ndarray, reach: int, combine: np.ufunc) -> np.ndarray:
    """Combine each pixel with those up to `reach` away, by doubling: far quicker than scipy's."""
    values = values.copy()
    for view in (values.swapaxes(-1, -2), values):
        covered = 0
        while covered < reach:
            shift = min(covered + 1, reach - covered)
            view[..., shift:] = combine(view[..., shift:], view[..., :-shift])
            view[..., :-shift] = combine(view[..., :-shift], view[..., shift:])
            covered += shift
    return values


def grown(values: np.ndarray, reach: int) -> np.ndarray:
    return _spread(values, reach, np.maximum)


def shrunk(values: np.ndarray, reach: int) -> np.ndarray:
    return _spread(values, reach, np.minimum)


def wide_parts(mask: Mask, reach: int) -> Mask:
    """What is left of a mask once all that is under `2 * reach + 1` pixels wide has gone."""
    return grown(shrunk(mask, reach), reach)


def without_thin_lines(values: np.ndarray, reach: int) -> np.ndarray:
    return shrunk(grown(values, reach), reach)


def rim(mask: Mask, width: int = 1) -> Mask:
    inner: Mask = shrunk(np.pad(mask, 1), width)[1:-1, 1:-1]
    return mask & ~inner


def frame(shape: tuple[int, ...], width: int = 1) -> Mask:
    mask = np.ones(shape[-2:], bool)
    mask[width:-width, width:-width] = False
    return mask


def numbered(mask: Mask) -> Ints:
    labels: Ints = ndimage.label(mask, np.ones((3, 3)))[0]
    return labels


def count_in(labels: Ints, where: Mask) -> Ints:
    """For each numbered region, how many of its pixels are in `where`. Region 0 counts none."""
    counts = np.bincount(labels[where], minlength=labels.max() + 1)
    counts[0] = 0
    return counts


def parts_touching(mask: Mask, seeds: Mask) -> Mask:
    labels = numbered(mask)
    return (count_in(labels, seeds) > 0)[labels]


def largest_part(mask: Mask) -> Mask:
    labels = numbered(mask)
    largest: Mask = mask & (labels == count_in(labels, mask).argmax())
    return largest


def with_holes_filled(mask: Mask) -> Mask:
    outside: Ints = ndimage.label(np.pad(~mask, 1, constant_values=True))[0]
    filled: Mask = outside[1:-1, 1:-1] != 1
    return filled


def bounds(mask: Mask, pad: int = 0) -> tuple[slice, slice]:
    rows, columns = np.flatnonzero(mask.any(1)), np.flatnonzero(mask.any(0))
    return np.s_[
        max(0, rows[0] - pad) : rows[-1] + 1 + pad, max(0, columns[0] - pad) : columns[-1] + 1 + pad
    ]


def squareness(mask: Mask) -> float:
    """The share that a shape fills of the smallest rectangle, at any angle, round it."""
    if not mask.any():
        return 0
    rows, columns = np.nonzero(rim(mask))
    angles = np.linspace(0, np.pi, 60, endpoint=False)[:, None]
    widths = np.ptp(rows * np.sin(angles) + columns * np.cos(angles), axis=1) + 1
    return float(mask.sum() / (widths[:30] * widths[30:]).min())

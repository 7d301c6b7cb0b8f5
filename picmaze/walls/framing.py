"""Choose the part of a photo that an engraving shows, and a quiet middle for its rings."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy import ndimage
from skimage import data
from skimage.feature import Cascade

from picmaze.imaging import masks
from picmaze.model.arrays import Floats
from picmaze.model.maze import Ink, Photo

SIDE, FACE_SIDE = 80, 240  # pixels
FACES = 0.1, 0.8  # the smallest and largest that are looked for, as shares of the shorter side
AGREEING = 9  # detections at one place
HEAD, FOR_HEAD = 0.9, 22  # a head's radius, in faces; and its weight for its area
FEET = 0.35  # the weight of the foot of a photo, beside its top, where heads are
CUT_OUT = 12  # how much more it matters to show all of a subject that has been cut out
ZOOMS = 1.09 ** np.arange(-13, 8)  # of the largest window that lies within the photo
OVERHANG, PALE_EDGE = 150, 0.25  # the cost of reaching past the photo; and the shade that is free
LOOSE, CLOSE_UP = 0.16, 1.0  # what that window loses for its size; and more, for a portrait
VIGNETTE = (0, 0.85, 1.001), (1, 0.94, 0)  # from the middle of a window to its edge, what counts
OFF_CENTRE, LOW = 0.84, 0.15  # how far out the rings' middle may be; how much it likes to be low
ON_A_FACE = (0.4, 0.62), (3, 0)  # by the distance from its middle, how busy a face counts as


class Interest(NamedTuple):
    #: What must be in the frame; and what must not be covered, which is over 1 on a face.
    wanted: Floats
    busy: Floats
    #: How dark it is.
    shade: Floats
    #: The share of what is wanted that is faces.
    faces: float


def interest(ink: Ink, photo: Photo) -> Interest:
    shape = masks.shape_at(ink.mask.shape, SIDE)
    depth, (rows, columns) = masks.resized(photo.depth, shape), np.indices(shape)
    focus = masks.resized(ink.mask if photo.focus is None else photo.focus, shape)
    detail = ndimage.gaussian_filter(np.abs(depth - ndimage.gaussian_filter(depth, 3)), 2)
    detail *= focus + 0.05
    wanted, busy = focus * (detail + detail.mean()) + 1e-6, detail / (detail.max() + 1e-9)
    if photo.focus is not None:  # people put their subject in the middle
        middle = np.sqrt(np.outer(*(np.hanning(side + 2)[1:-1] for side in shape)))
        wanted = (wanted + wanted.mean() / 2) * middle * np.interp(rows, (0, len(rows)), (1, FEET))
    wanted /= wanted.sum()
    for face, width in _faces(photo.depth if photo.on_dark else 1 - photo.depth):
        far = np.abs((columns + 1j * rows) / SIDE - face) / width
        wanted += (far < HEAD) * FOR_HEAD / wanted.size
        busy = np.maximum(busy, np.interp(far, *ON_A_FACE))
    total = float(wanted.sum())
    wanted *= (CUT_OUT if photo.focus is None else 1) / total
    return Interest(wanted, busy, (depth - PALE_EDGE).clip(0), 1 - 1 / total)


def _faces(light: Floats) -> Iterator[tuple[complex, float]]:
    """By a Viola-Jones cascade: each one's middle and width, in longer sides of the photo."""
    small = masks.resized(light, masks.shape_at(light.shape, FACE_SIDE))
    least, most = (2 * (max(24, round(share * min(small.shape))),) for share in FACES)
    cascade = Cascade(data.lbp_frontal_face_cascade_filename())
    for found in cascade.detect_multi_scale(small, 1.12, 1, least, most, AGREEING):
        corner, width = complex(found["c"], found["r"]) / FACE_SIDE, found["width"] / FACE_SIDE
        yield corner + width * (0.5 + 0.5j), width


def window_on(seen: Interest, aspect: float, is_disc: bool) -> tuple[complex, complex]:
    """The corner and the size of the best window that is so wide for its height."""
    (height, width), windows, room = seen.wanted.shape, [], SIDE // 2
    # Past its edge the photo is continued, which does no harm where that edge is pale.
    wanted = -OVERHANG * np.pad(seen.shade, room, "edge") / seen.shade.size
    wanted[room:-room, room:-room] = seen.wanted
    spectrum, sides = np.fft.rfft2(wanted), min(height, width / aspect) * np.array([1, aspect])
    for zoom in ZOOMS:
        rows, columns = (zoom * sides).clip(1, wanted.shape).astype(int).tolist()
        down, across = (np.abs(np.linspace(-1, 1, side)) for side in (rows, columns))
        window = np.interp((np.hypot if is_disc else np.maximum).outer(down, across), *VIGNETTE)
        shown = np.fft.irfft2(spectrum * np.fft.rfft2(window, wanted.shape).conj(), wanted.shape)
        shown = shown[: len(wanted) - rows + 1, : wanted.shape[1] - columns + 1]
        top, left = np.unravel_index(shown.argmax(), shown.shape)
        corner = complex(left + (columns - aspect * rows) / 2, top) - room * (1 + 1j)
        merit = shown.max() - (LOOSE + CLOSE_UP * seen.faces**2) * zoom
        windows.append((merit, corner / SIDE, rows * complex(aspect, 1) / SIDE))
    return max(windows, key=lambda each: each[0])[1:]


def quiet_spot(seen: Interest, corner: complex, size: complex) -> complex:
    """Low in the window, and away from any face or detail."""
    offsets = np.outer(np.linspace(0.5, OFF_CENTRE, 6), 1j ** np.linspace(0, 2, 19)).ravel()
    spots = corner + (size + offsets.real * size.real + 1j * offsets.imag * size.imag) / 2
    busy = ndimage.gaussian_filter(seen.busy, 3)
    found = ndimage.map_coordinates(busy, [SIDE * spots.imag, SIDE * spots.real])
    return complex(spots[np.argmin(found - LOW * offsets.imag)])

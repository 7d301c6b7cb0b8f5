"""Frame a photo for an engraving, which is a maze whose walls swell and thin to show the photo.

A maze has few cells, so it should spend them on the subject. First a small map is made of what is
worth showing: detail on the subject, and above all any face. Then windows of many sizes are slid
over that map, and the one that shows the most for its size is chosen.

A subject that was cut out is shown whole, in the smallest window that holds it, unless it has a
human face to close in on.

A round maze also needs a place for the centre of its rings, which draws the eye and hides what is
under it. That goes low in the window, where the photo is quiet.

Points and sizes are complex numbers, x + yj, in which the photo's longer side is 1.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy import ndimage
from skimage import data
from skimage.feature import Cascade

from picmaze.imaging import masks
from picmaze.imaging.correlation import SlidingSums
from picmaze.model.arrays import Floats, Mask
from picmaze.model.drawing import Ink, Photo

#: Pixels. The longer side of the maps. It is about as many as the maze has cells.
SIDE = 80
#: Pixels. Detail is what a blur of this size takes away.
DETAIL_SIZE = 3
#: Pixels. The blur that spreads detail over the area round it.
DETAIL_SPREAD = 2
#: Detail in the background counts for this share of the same on the subject.
BACKGROUND_DETAIL = 0.05
#: The weight of the foot of a photo, where that of its top is 1, since heads are at the top.
FOOT_WEIGHT = 0.35
#: A cut-out is this much busier, where the busiest detail is 1, so that the rings start beside it.
CUT_OUT_BUSYNESS = 1
#: A window that holds all of it is this many times as large as it must be, to leave a margin.
CUT_OUT_MARGIN = 1.05

#: Pixels. The longer side of the copy in which faces are looked for.
FACE_SIDE = 240
#: The smallest face that is looked for, as a share of the photo's shorter side; and the largest.
SMALLEST_FACE = 0.1
LARGEST_FACE = 0.8
#: Pixels. The detector was trained on faces of this size, and cannot find smaller ones.
DETECTOR_SIZE = 24
#: Each size of face that is tried is this many times the last.
FACE_SIZE_STEP = 1.12
#: A face must be detected this many times at one place, since fewer are often false.
AGREEING_DETECTIONS = 9
#: Widths of a face. The radius of the whole head, with its hair.
HEAD_RADIUS = 0.9
#: A pixel of a head weighs this many times the photo's average, so that no head is cropped.
HEAD_WEIGHT = 22
#: A face counts as this busy, where the busiest detail is 1, so that the rings never start on it.
FACE_BUSYNESS = 3
#: Widths of a face, from its middle. Its busyness fades out between these two distances.
FACE_FADE = 0.4, 0.62

#: The sizes of window that are tried, from a third of the largest that fits in the photo to nearly
#: twice that.
ZOOMS = 1.09 ** np.arange(-13, 8)
#: What a window loses for each unit of that size, where all that is worth showing is 1.
SIZE_COST = 0.16
#: It loses up to this much more if faces are most of the interest, so a portrait is a close-up. It
#: goes by the square of their share, so a small face in a wide view hardly counts.
PORTRAIT_SIZE_COST = 1.0
#: The cost of reaching past a black edge of the photo by the photo's own area. The edge is smeared
#: outwards there, which makes streaks.
OVERHANG_COST = 150
#: An edge that is paler than this, from 0 for paper to 1 for black, smears unseen, at no cost.
PALE_EDGE = 0.25
#: From the middle of a window (0) to just past its edge, how much of what lies there counts. The
#: fall at the edge leaves the subject a little margin.
VIGNETTE_RADII = 0, 0.85, 1.001
VIGNETTE_WEIGHTS = 1, 0.94, 0

#: The places that are tried for the rings' centre, as shares of the way from the window's middle to
#: its edge. Any nearer would be on the subject, and any further would cut the innermost rings.
PIVOT_RADII = np.linspace(0.5, 0.84, 6)
#: And their directions: every ten degrees round the lower half of the window, in quarter turns.
PIVOT_TURNS = np.linspace(0, 2, 19)
#: Pixels. The blur of the busy map, since the innermost rings cover more than one point.
PIVOT_BLUR = 3
#: How much busier a place at the very bottom may be than one at the side, and still be chosen.
LOW_PREFERENCE = 0.15


class Interest(NamedTuple):
    """Small maps of a photo, with `SIDE` pixels on their longer side."""

    #: How much each pixel is worth showing.
    wanted: Floats
    #: How much would be lost by covering each pixel: up to 1 for detail, and more on a face.
    busy: Floats
    #: How much darker than `PALE_EDGE` each pixel is.
    shade: Floats
    #: The share of all that is wanted that is faces.
    faces: float
    #: The pixels of a subject that was cut out. A whole photo has None.
    cut_out: Mask | None


def interest(ink: Ink, photo: Photo) -> Interest:
    """Return the maps of what matters in a photo. The ink's mask is the extent of its subject.

    The photo's `depth` is how unlike the paper each pixel is, and its `focus` is 1 on the subject
    and 0 on the background. A cut-out has no background, and so no `focus`.
    """
    shape = masks.shape_at(ink.mask.shape, SIDE)
    darkness = masks.resized(photo.depth, shape)
    focus = masks.resized(ink.mask if photo.focus is None else photo.focus, shape)

    fine_contrast = np.abs(darkness - ndimage.gaussian_filter(darkness, DETAIL_SIZE))
    detail = ndimage.gaussian_filter(fine_contrast, DETAIL_SPREAD)
    detail *= focus + BACKGROUND_DETAIL
    busy = detail / (detail.max() + 1e-9)
    # The subject's plain parts are wanted too, though less than its detail.
    wanted = focus * (detail + detail.mean()) + 1e-6
    cut_out = focus > 0 if photo.is_cut_out else None
    if photo.is_cut_out:
        darkness = darkness * focus
        busy += CUT_OUT_BUSYNESS * focus
    else:
        wanted = _with_usual_composition(wanted)
    wanted /= wanted.sum()

    rows, columns = np.indices(shape)
    points = (columns + 1j * rows) / SIDE
    lightness = photo.depth if photo.on_dark else 1 - photo.depth
    faces = list(_faces(lightness))
    for middle, width in faces:
        distance = np.abs(points - middle) / width
        wanted += np.where(distance < HEAD_RADIUS, HEAD_WEIGHT / wanted.size, 0)
        busy = np.maximum(busy, np.interp(distance, FACE_FADE, (FACE_BUSYNESS, 0)))

    total = float(wanted.sum())  # it was 1 before the faces were added
    wanted /= total
    shade = (darkness - PALE_EDGE).clip(0)
    return Interest(wanted, busy, shade, faces=1 - 1 / total if faces else 0, cut_out=cut_out)


def _with_usual_composition(wanted: Floats) -> Floats:
    """Return the map weighted towards the middle and the top, where people put their subject."""
    height, width = wanted.shape
    # These are Hann windows, without the zeros at their ends.
    down = np.hanning(height + 2)[1:-1]
    across = np.hanning(width + 2)[1:-1]
    centrality = np.sqrt(np.outer(down, across))
    row_weights = np.interp(np.arange(height), (0, height), (1, FOOT_WEIGHT))
    everywhere = wanted.mean() / 2  # in case the subject was not told from its background
    return np.asarray((wanted + everywhere) * centrality * row_weights[:, None])


def _faces(lightness: Floats) -> Iterator[tuple[complex, float]]:
    """Yield the middle and the width of each face that a Viola-Jones cascade finds."""
    small = masks.resized(lightness, masks.shape_at(lightness.shape, FACE_SIDE))
    smallest = max(DETECTOR_SIZE, round(SMALLEST_FACE * min(small.shape)))
    largest = max(DETECTOR_SIZE, round(LARGEST_FACE * min(small.shape)))
    cascade = Cascade(data.lbp_frontal_face_cascade_filename())
    faces = cascade.detect_multi_scale(
        small,
        scale_factor=FACE_SIZE_STEP,
        step_ratio=1,  # the finest search
        min_size=(smallest, smallest),
        max_size=(largest, largest),
        min_neighbor_number=AGREEING_DETECTIONS,
    )
    for face in faces:
        top_left = complex(face["c"], face["r"]) / FACE_SIDE
        width = face["width"] / FACE_SIDE
        yield top_left + width * (0.5 + 0.5j), width


class _Window(NamedTuple):
    merit: float
    top_left: complex
    size: complex


def window_on(seen: Interest, aspect: float, is_disc: bool) -> tuple[complex, complex]:
    """Return the top left corner and the size of the best window on the photo.

    The window is `aspect` times as wide as it is high. If `is_disc`, only the disc in it is seen.
    """
    if seen.cut_out is not None and not seen.faces:
        return _window_round(seen.cut_out, aspect, is_disc)
    # A window may reach past the photo, so the map gets a margin, in which pixels are costs.
    margin = SIDE // 2
    worth = -OVERHANG_COST * np.pad(seen.shade, margin, "edge") / seen.shade.size
    worth[margin:-margin, margin:-margin] = seen.wanted
    worth_sums = SlidingSums(worth)

    height, width = seen.wanted.shape
    largest_within = min(height, width / aspect) * np.array([1, aspect])
    size_cost = SIZE_COST + PORTRAIT_SIZE_COST * seen.faces**2
    windows = []
    for zoom in ZOOMS:
        rows, columns = (zoom * largest_within).clip(1, worth.shape).astype(int).tolist()
        shown = worth_sums.under(_vignette(rows, columns, is_disc))
        top, left = np.unravel_index(shown.argmax(), shown.shape)
        # The width was rounded to whole pixels. The exact one has the same middle.
        exact_left = left + (columns - aspect * rows) / 2
        top_left = complex(exact_left, top) - margin * (1 + 1j)
        size = rows * complex(aspect, 1)
        windows.append(_Window(shown.max() - size_cost * zoom, top_left / SIDE, size / SIDE))
    best = max(windows, key=lambda window: window.merit)
    return best.top_left, best.size


def _window_round(subject: Mask, aspect: float, is_disc: bool) -> tuple[complex, complex]:
    """Return the top left corner and the size of the smallest window that holds all the subject."""
    rows, columns = subject.shape
    middle = complex(columns, rows) / 2
    height = max(rows, columns / aspect)
    if is_disc:
        # Every pixel is tried as the centre of the smallest enclosing circle.
        y, x = np.indices(subject.shape)
        points = np.asarray((x + 0.5) + 1j * (y + 0.5))
        outline = points[masks.rim(subject)]
        radii = np.abs(np.subtract.outer(points.ravel(), outline)).max(axis=1)
        middle = complex(points.flat[radii.argmin()])
        height = 2 * radii.min() + 1
    size = CUT_OUT_MARGIN * height * complex(aspect, 1)
    return (middle - size / 2) / SIDE, size / SIDE


def _vignette(rows: int, columns: int, is_disc: bool) -> Floats:
    """Return how much each pixel of a window of this size counts."""
    down = np.abs(np.linspace(-1, 1, rows))
    across = np.abs(np.linspace(-1, 1, columns))
    from_middle = np.hypot.outer(down, across) if is_disc else np.maximum.outer(down, across)
    return np.asarray(np.interp(from_middle, VIGNETTE_RADII, VIGNETTE_WEIGHTS))


def quiet_spot(seen: Interest, corner: complex, size: complex) -> complex:
    """Return a point for the rings' centre: low in this window, and away from faces and detail."""
    # Each offset is from the window's middle, in halves of its width and height.
    offsets = np.outer(PIVOT_RADII, 1j**PIVOT_TURNS).ravel()
    spots = corner + (size + offsets.real * size.real + 1j * offsets.imag * size.imag) / 2
    # The map gets a margin, so that a place just past the photo's edge knows what lies beside it.
    margin = 3 * PIVOT_BLUR
    busy = ndimage.gaussian_filter(np.pad(seen.busy, margin), PIVOT_BLUR)
    pixels = SIDE * spots + complex(margin, margin)
    busy_at_spots = ndimage.map_coordinates(busy, [pixels.imag, pixels.real])
    costs = busy_at_spots - LOW_PREFERENCE * offsets.imag
    return complex(spots[np.argmin(costs)])

r"""Place a drawing as large as it fits in a maze that is not a rectangle, such as a heart.

What must fit is the drawing's convex hull, since that also holds every bridge between its parts.
The drawing is laid on a small rectangular grid round the hull, just as in any other maze, and that
is then moved into place. The small grid's empty corners may lie outside the shape.

         _______
      +-/-------\-+
      |/    ^    \|       the shape, the small grid,
      (    / \    )       and the hull of a drawing
      |\  /___\  /|
      +-\-------/-+

A hull is an array of its corners as x + yj, with the top left of its bounds at 0, at any scale.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw
from scipy import ndimage, spatial

from picmaze.imaging import masks
from picmaze.model.arrays import Box, Floats, Ints, Mask, Shape
from picmaze.model.curves import Points, pairs
from picmaze.model.drawing import Drawing, Ink, Lettering, Outline
from picmaze.options.maze import MIN_SIDE
from picmaze.route.on_grid import CAPTION_SHARE, PlacedDrawing, place_picture, place_words
from picmaze.route.placement import centred_box, margin

#: The search is done on a copy of the shape with this many pixels on its longer side.
SEARCH_SIDE = 180
#: The times that the range of scales is halved, which leaves less than a pixel of doubt.
BISECTIONS = 9
#: In a thin shape, the margin takes no more than this share of the way to its middle.
WIDEST_MARGIN = 0.4
#: A drawing is reckoned to span at least this share of its maze, lest the maze grow without end.
LEAST_SHARE = 0.3
#: Words can be wrapped, so boxes with each of these heights for a width of 1 are tried for them.
WORDS_ASPECTS = (0.18, 0.3, 0.45, 0.7, 1, 1.6)
#: To estimate the proportions of words, they are set with letters this many cells wide.
TRIAL_LETTER = 5


class _SmallGrid(NamedTuple):
    """A rectangle of cells within the maze's own grid."""

    rows: int
    columns: int
    top: int
    left: int

    @property
    def size(self) -> tuple[int, int]:
        return self.columns, self.rows

    def on_whole_grid(self, box: Box) -> Box:
        left, top, right, bottom = box
        return left + self.left, top + self.top, right + self.left, bottom + self.top


def drawing_share(drawing: Drawing) -> float:
    """Estimate the share of the maze's longer side that the drawing will span."""
    if drawing.form is None:
        return 1
    if drawing.readings:
        hull = _hull_of(drawing.readings[0].mask)
    elif drawing.words:
        height, width = drawing.words.at(TRIAL_LETTER).cells.shape
        hull = _rectangle(height / width)
    else:
        hull = _rectangle(1)
    place = _largest_grid_for(hull, _at_search_size(drawing.form))
    return max(LEAST_SHARE, max(place.size) / SEARCH_SIDE)


def place_in_shape(frame: Outline, ink: Ink | None, words: Lettering | None) -> PlacedDrawing:
    """Place a picture, words or both in a maze that has this outline."""
    if ink:
        height, width = ink.mask.shape
        # With a caption, what must fit is the box round both the picture and the words.
        hull = _rectangle(height / (1 - CAPTION_SHARE) / width) if words else _hull_of(ink.mask)
        place = _largest_grid_for(hull, frame.cells)
        return _moved(place_picture(ink, words, place.size), place, frame)
    assert words
    places = [_largest_grid_for(_rectangle(aspect), frame.cells) for aspect in WORDS_ASPECTS]
    tried = [place_words(words, place.size) for place in places]
    # The place that allows the largest letters wins.
    best = int(np.argmax([each.setting.size if each.setting else 0 for each in tried]))
    return _moved(tried[best], places[best], frame)


def largest_place(ink: Mask, form: Mask, shape: Shape) -> Box:
    """Return the bounds of the largest copy of the ink that fits in the silhouette `form`.

    They are in cells, with the form stretched over a grid of `shape` rows and columns.
    """
    place = _largest_grid_for(_hull_of(ink), masks.resized(form, shape) > 0.5)
    return place.on_whole_grid(centred_box(ink.shape, (place.rows, place.columns)))


def _rectangle(height: float) -> Points:
    """Return the hull of a rectangle that is 1 wide."""
    return np.array([0, 1, 1 + 1j * height, 1j * height])


def _hull_of(ink: Mask) -> Points:
    # Only the outer corners of each row's first and last pixels can be corners of the hull.
    rows = np.flatnonzero(ink.any(axis=1))
    lefts = ink[rows].argmax(axis=1)
    rights = ink.shape[1] - ink[rows, ::-1].argmax(axis=1)
    corners = np.concatenate([x + 1j * y for x in (lefts, rights) for y in (rows, rows + 1)])
    return np.asarray(corners[spatial.ConvexHull(pairs(corners)).vertices])


def _at_search_size(mask: Mask) -> Mask:
    return masks.resized(mask, masks.shape_at(mask.shape, SEARCH_SIDE)) > 0.5


def _largest_grid_for(hull: Points, inside: Mask) -> _SmallGrid:
    """Return the grid, margins included, round the largest copy of the hull that fits `inside`."""
    size = max(inside.shape)
    pixels_per_cell = SEARCH_SIDE / size
    depth = ndimage.distance_transform_edt(np.pad(_at_search_size(inside), 1))
    least_depth = min(pixels_per_cell * margin(size) + 1, WIDEST_MARGIN * depth.max())
    hull = hull / max(hull.real.max(), hull.imag.max())
    scale, places = _largest_scale(hull, depth, least_depth)

    from_middle = np.abs(places - places.mean(axis=0)).sum(axis=1)
    # The padding added a pixel, and a pixel's middle is half a pixel in.
    hull_top, hull_left = (places[from_middle.argmin()] - 0.5) / pixels_per_cell
    height = scale / pixels_per_cell * hull.imag.max()
    width = scale / pixels_per_cell * hull.real.max()
    # The small grid's margin goes by its own size, which is estimated with the whole grid's margin.
    own_margin = margin(round(max(height, width) + 2 * margin(size)))
    top, rows = _cells_round(hull_top, height, own_margin, inside.shape[0])
    left, columns = _cells_round(hull_left, width, own_margin, inside.shape[1])
    return _SmallGrid(rows, columns, top, left)


def _largest_scale(hull: Points, depth: Floats, least_depth: float) -> tuple[float, Ints]:
    """Find by bisection how many pixels long the hull can be, if it keeps to those deep enough.

    `depth` is each pixel's distance from the outside of the shape, with a pixel of padding. Also
    returns every place where the hull then fits, as a row with the top and left of its bounds.
    """
    barred = depth < least_depth
    barred_spectrum = np.fft.rfft2(barred.astype(np.float32))
    unpadded_shape = np.subtract(depth.shape, 2)
    fits = 0.0
    too_large = float(SEARCH_SIDE)
    places = np.argwhere(depth == depth.max())
    for _ in range(BISECTIONS):
        scale = (fits + too_large) / 2
        stamp = Image.new("F", barred.shape[::-1])
        ImageDraw.Draw(stamp).polygon(pairs(scale * hull).ravel().tolist(), fill=1)
        # Cross-correlation, by FFT, counts the barred pixels under the hull at every place at once.
        stamp_spectrum = np.fft.rfft2(np.asarray(stamp))
        clashes = np.fft.irfft2(barred_spectrum * stamp_spectrum.conj(), barred.shape)
        # It wraps round, so places where the hull would run over the edge are left out.
        extent = int(scale * hull.imag.max()), int(scale * hull.real.max())
        spare_rows, spare_columns = (unpadded_shape - extent).clip(min=0)
        clear = np.argwhere(clashes[:spare_rows, :spare_columns] < 0.5)
        if len(clear):
            fits = scale
            places = clear
        else:
            too_large = scale
    return fits, places


def _cells_round(start: float, length: float, spare: float, available: int) -> tuple[int, int]:
    """Along one axis, return the first and the number of the cells that hold a stretch.

    It has `spare` cells on each side, as far as the `available` ones allow.
    """
    count = int(np.clip(length + 2 * spare, MIN_SIDE, available))
    first = round(start + (length - count) / 2)
    return min(max(first, 0), available - count), count


def _moved(placed: PlacedDrawing, place: _SmallGrid, frame: Outline) -> PlacedDrawing:
    """Move a drawing from its small grid onto the whole one, and cut it to the maze's shape."""
    inside = frame.cells
    before = np.array([place.top, place.left])
    after = np.subtract(inside.shape, placed.shape) - before
    padding = np.column_stack([before, after])

    def within_shape(values: np.ndarray) -> np.ndarray:
        padded = np.pad(values, padding)
        padded[~inside] = 0
        return padded

    small = placed.target
    wanted = within_shape(small.cells)
    if not wanted.any():  # there was next to no room, so the shape's deepest cell stands for it
        depth = ndimage.distance_transform_cdt(np.pad(inside, 1))[1:-1, 1:-1]
        wanted.flat[depth.argmax()] = True
    target = replace(
        small,
        cells=wanted,
        ink=np.pad(small.ink, padding * small.samples),
        density=None if small.density is None else within_shape(small.density),
    )
    words = placed.setting
    if words:
        words = replace(words, cells=np.pad(words.cells, padding), joins=within_shape(words.joins))
    return replace(
        placed,
        target=target,
        box=place.on_whole_grid(placed.box),
        ink_box=place.on_whole_grid(placed.ink_box),
        setting=words,
        form=frame,
    )

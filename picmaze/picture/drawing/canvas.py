"""Find the canvas in a screenshot of a paint program, even if it is painted from edge to edge.

Such a canvas is not one smooth region, as other panels are. It is known by its sides, which are
exactly upright, and by what lies beyond them: many buttons and bars, and nothing else.

    +----------------------------+
    | o o +----------------+ o o |
    | o o |  sky     (##)  | o o |
    | o o |-----------||---| o o |
    | o o |  grass         | o o |
    | o o +----------------+ o o |
    |      o o o o o o o o       |
    +----------------------------+

Lengths are in pixels of the survey (`panel_evidence.py`). Colours are from 0 to 1.
"""

from itertools import combinations

import numpy as np
from scipy import ndimage

from picmaze.imaging import masks
from picmaze.model.arrays import Floats, Ints, Mask

#: Rows, then columns.
Rectangle = tuple[slice, slice]

#: The colour changes by more than this at the edge of a button.
BUTTON_STEP = 0.08
#: It changes by more than this across a side of the canvas.
SIDE_STEP = 0.02
#: It does so along more than this share of each side.
WHOLE_SIDE = 0.98
#: Each side is at least this share of the picture's own.
SHORTEST_SIDE = 0.3
#: A canvas covers at least this share of the picture.
LEAST_AREA = 0.25
#: It covers more than this share of itself and its margins. Less may be just its sky.
LEAST_OF_FRAME = 0.85
#: No more than this many rows are tried as sides, and as many columns.
MOST_SIDES = 12
#: At least this many are in view. On a phone, the canvas is as wide as the screen.
FEWEST_SIDES = 2
#: A side blurs over this distance.
BLURRED_EDGE = 2
#: A level or upright edge that is this share of the picture's longer side belongs to a bar.
SHORTEST_BAR = 0.1
#: A button, or a line of text, is less thick than this share of that side.
THICKEST_BUTTON = 0.13
#: It is at least this thick. What is thinner is noise, or a scrap of a bar.
THINNEST_BUTTON = 4
#: Buttons stand in lines of at least this many, to within a pixel.
FEWEST_IN_LINE = 5
#: There are at least this many in all.
FEWEST_BUTTONS = 8


def find_canvas(pixels: Floats, unlined: Floats) -> Rectangle | None:
    """Return the canvas, or None if this is no screenshot. `unlined` has its thin lines removed."""
    rectangles = _rectangles(unlined)
    if not rectangles:
        return None
    things = _things(pixels)
    thickest_button = THICKEST_BUTTON * max(pixels.shape)
    # A larger rectangle may take in a toolbar, so the one that leaves out most buttons is best.
    counts = [_buttons_beyond(rectangle, things, thickest_button) for rectangle in rectangles]
    if max(counts) < FEWEST_BUTTONS:
        return None
    best = [each for each, count in zip(rectangles, counts, strict=True) if count == max(counts)]
    # The first of those may still take in a bare margin beside the canvas. So one that is only a
    # little smaller is preferred.
    nearly_as_large = [each for each in best if _area(each) > LEAST_OF_FRAME * _area(best[0])]
    return min(nearly_as_large, key=_area)


def _area(rectangle: Rectangle) -> int:
    rows, columns = rectangle
    return int((rows.stop - rows.start) * (columns.stop - columns.start))


def _rectangles(unlined: Floats) -> list[Rectangle]:
    """Return the large upright rectangles: first those with most sides in view, then by size."""
    _, height, width = unlined.shape
    level_edges = _edges_between_rows(unlined)
    upright_edges = _edges_between_rows(unlined.swapaxes(1, 2))
    spans_across = list(combinations(_long_edges(upright_edges), 2))
    found = []
    for top, bottom in combinations(_long_edges(level_edges), 2):
        for left, right in spans_across:
            area = (bottom - top) * (right - left)
            if area < LEAST_AREA * height * width:
                continue
            level_shares = level_edges[[top, bottom], left:right].mean(axis=1)
            upright_shares = upright_edges[[left, right], top:bottom].mean(axis=1)
            # The number of its sides that are not just the border of the picture.
            in_view = sum([top > 0, left > 0, bottom < height, right < width])
            if in_view >= FEWEST_SIDES and min(*level_shares, *upright_shares) > WHOLE_SIDE:
                found.append((-in_view, -area, top, bottom, left, right))
    return [np.s_[top:bottom, left:right] for *_, top, bottom, left, right in sorted(found)]


def _edges_between_rows(pixels: Floats) -> Mask:
    """Return (rows + 1, columns): where the colour changes above each row, or the picture ends."""
    steps = np.abs(np.diff(pixels, axis=1)).max(axis=0)
    return np.pad(steps > SIDE_STEP, ((1, 1), (0, 0)), constant_values=True)


def _long_edges(edges: Mask) -> list[int]:
    """Return, in order, the rows that have most edge, and the picture's first and last."""
    shares = edges.mean(axis=1)
    is_peak = (shares > SHORTEST_SIDE) & (shares == ndimage.maximum_filter1d(shares, 3))
    peaks = np.flatnonzero(is_peak)
    longest = sorted(peaks, key=lambda row: -shares[row])[:MOST_SIDES]
    return sorted({0, *map(int, longest), len(edges) - 1})


def _things(pixels: Floats) -> Ints:
    """Return a row of top, left, bottom and right for each thing in the picture but its bars."""
    edges = masks.local_range(pixels, 1).max(axis=0) > BUTTON_STEP
    bar_length = round(SHORTEST_BAR * max(edges.shape))
    level_bars = ndimage.grey_opening(edges, (1, bar_length))
    upright_bars = ndimage.grey_opening(edges, (bar_length, 1))
    boxes = masks.boxes(masks.numbered(edges & ~level_bars & ~upright_bars))
    return np.asarray(boxes[masks.box_sizes(boxes).min(axis=1) >= THINNEST_BUTTON])


def _buttons_beyond(rectangle: Rectangle, things: Ints, thickest_button: float) -> int:
    """Count the things beyond it that stand in line. If any is too thick for a button, return 0."""
    rows, columns = rectangle
    starts_within = things[:, :2] >= np.subtract((rows.start, columns.start), BLURRED_EDGE)
    ends_within = things[:, 2:] <= np.add((rows.stop, columns.stop), BLURRED_EDGE)
    beyond = things[~(starts_within & ends_within).all(axis=1)]
    if (masks.box_sizes(beyond).min(axis=1) >= thickest_button).any():
        return 0
    # Each is (things, things): whether two of them have that side in the same place.
    top, left, bottom, right = (np.abs(np.subtract.outer(side, side)) <= 1 for side in beyond.T)
    in_its_row = (top & bottom).sum(axis=1)
    in_its_column = (left & right).sum(axis=1)
    return int(np.sum(np.maximum(in_its_row, in_its_column) >= FEWEST_IN_LINE))

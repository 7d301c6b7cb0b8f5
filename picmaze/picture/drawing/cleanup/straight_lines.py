"""Find the straight lines that cross a page, by a Hough transform.

A line is given by the *angle* of its normal and its *offset* from the top left corner, so that
y * sin(angle) + x * cos(angle) = offset. For each angle, the page is cut into parallel *bands*, and
every marked pixel votes for the band that it lies in. A band with more votes than its neighbours is
a candidate, and is then checked against the pixels themselves.

Lengths are in pixels.
"""

from typing import NamedTuple

import numpy as np
from scipy import ndimage

from picmaze.imaging import masks
from picmaze.model.arrays import Ints, Mask

#: The angles that are tried, 0.6 degrees apart: near enough for a line to stay in about one band.
ANGLES = np.radians(np.arange(0, 180, 0.6))
#: The width of a band: a thin line, with room for it to waver.
BAND = 3
#: Only one row and column in this many is looked at, for speed.
SPACING = 2
#: No more pixels than this vote. If there are more, they are sampled evenly.
MOST_VOTERS = 9000
#: No more candidates than this are checked.
MOST_CANDIDATES = 800
#: A candidate has the most votes in a window of this many angles and bands.
PEAK_WINDOW = (5, 3)

#: Unless some band is marked for this share of the page's shorter side, there are no lines at all.
LEAST_LONGEST = 0.6
#: A candidate is marked for more than this share of that side.
LEAST_MARKED = 0.2
#: It has at least this many points in view, for each pixel of that side.
LEAST_POINTS = 0.15
#: At least this share of its points are marked.
LEAST_CONTINUITY = 0.78
#: If more than this share of its points lie on lines that were found before, it is one of those.
MOST_OVERLAP = 0.62
#: Its two *flanks* are parallel lines at this distance from it.
FLANK_DISTANCE = 3 * BAND
#: One flank must be marked for less than this share. In hatching or grain, every line is.
MOST_MARKED_FLANK = 0.55


class LinePixels(NamedTuple):
    """Points along a line. As an index, it picks them out of an array of (rows, columns)."""

    rows: Ints
    columns: Ints


def long_lines(marked: Mask, in_view: Mask) -> list[LinePixels]:
    """Return the lines along which most of the page is marked, the strongest first.

    Pixels that are not `in_view`, as under a filled area, count neither for a line nor against it.
    """
    near_a_mark = masks.dilated(marked, 1)
    claimed = np.zeros_like(marked)
    lines = []
    for offset, angle in _candidates(marked):
        line = _pixels_on(offset, angle, in_view)
        if len(line.rows) < LEAST_POINTS * min(marked.shape):
            continue
        if claimed[line].mean() > MOST_OVERLAP or near_a_mark[line].mean() < LEAST_CONTINUITY:
            continue
        if not _has_clear_flank(offset, angle, marked, in_view):
            continue
        lines.append(line)
        for shift in range(-BAND - 1, BAND + 2):
            claimed[_pixels_on(offset + shift, angle, in_view, spacing=1)] = True
    return lines


def _candidates(marked: Mask) -> list[tuple[float, float]]:
    """Return the offset and angle of each peak in the votes, the highest first."""
    most_offset = int(np.hypot(*marked.shape)) + 1
    votes, pixels_per_vote = _votes(marked, most_offset)
    marked_lengths = votes * pixels_per_vote / BAND
    if marked_lengths.max() < LEAST_LONGEST * min(marked.shape):
        return []
    is_long = marked_lengths > LEAST_MARKED * min(marked.shape)
    is_peak = is_long & (votes == ndimage.maximum_filter(votes, PEAK_WINDOW))
    highest_first = np.argsort(-votes[is_peak], kind="stable")
    peaks = np.argwhere(is_peak)[highest_first[:MOST_CANDIDATES]]

    candidates = []
    for angle_number, band in peaks.tolist():
        # The line lies off the middle of its band, towards the neighbour that has more votes.
        before, peak, after = votes[angle_number].take([band - 1, band, band + 1], mode="clip")
        lean = (after - before) / max(1, peak + abs(after - before) - min(before, after))
        offset = (band + 0.5 + lean) * BAND - most_offset
        candidates.append((offset, float(ANGLES[angle_number])))
    return candidates


def _votes(marked: Mask, most_offset: int) -> tuple[Ints, int]:
    """Return the votes as (angles, bands), and how many marked pixels each vote stands for.

    The first band begins at an offset of -`most_offset`.
    """
    rows, columns = np.nonzero(marked[::SPACING, ::SPACING])
    stride = len(rows) // MOST_VOTERS + 1
    y = SPACING * rows[::stride].astype(np.float32)
    x = SPACING * columns[::stride].astype(np.float32)
    sines = np.sin(ANGLES).astype(np.float32)[:, np.newaxis]
    cosines = np.cos(ANGLES).astype(np.float32)[:, np.newaxis]
    # (angles, voters): the band that each pixel votes for.
    bands = ((y * sines + x * cosines + most_offset) / BAND).astype(np.int32)
    # Each angle's bands are numbered on from the last one's, so that all are counted at once.
    band_count = 2 * most_offset // BAND + 1
    bands += band_count * np.arange(len(ANGLES), dtype=np.int32)[:, np.newaxis]
    votes = np.bincount(bands.ravel(), minlength=len(ANGLES) * band_count)
    return votes.reshape(len(ANGLES), band_count), stride * SPACING**2


def _has_clear_flank(offset: float, angle: float, marked: Mask, in_view: Mask) -> bool:
    for flank_offset in (offset - FLANK_DISTANCE, offset + FLANK_DISTANCE):
        flank = _pixels_on(flank_offset, angle, in_view)
        marked_share = marked[flank].sum() / max(1, len(flank.rows))
        if marked_share < MOST_MARKED_FLANK:
            return True
    return False


def _pixels_on(offset: float, angle: float, in_view: Mask, spacing: int = SPACING) -> LinePixels:
    """Return the points along a line that are in view, `spacing` pixels apart."""
    height, width = in_view.shape
    along = np.arange(-(height + width), height + width, spacing)
    rows = np.rint(offset * np.sin(angle) + along * np.cos(angle)).astype(int)
    columns = np.rint(offset * np.cos(angle) - along * np.sin(angle)).astype(int)
    on_page = (rows >= 0) & (rows < height) & (columns >= 0) & (columns < width)
    rows = rows[on_page]
    columns = columns[on_page]
    seen = in_view[rows, columns]
    return LinePixels(rows[seen], columns[seen])

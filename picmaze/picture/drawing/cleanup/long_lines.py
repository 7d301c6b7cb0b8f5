"""Find the lines that cross a page, straight or gently bent, by a Hough transform.

A line is given by the *angle* of its normal and its *offset* from the top left corner, so that
y * sin(angle) + x * cos(angle) = offset. For each angle, the page is cut into parallel *bands*, and
every marked pixel votes for the band that it lies in. A band with more votes than its neighbours is
a candidate. A page seldom lies flat, so each candidate is then bent to follow the marks near it,
and is checked against the pixels themselves.

Lengths are in pixels.
"""

from itertools import compress
from typing import NamedTuple

import numpy as np
from scipy import ndimage

from picmaze.imaging import masks
from picmaze.model.arrays import Floats, Ints, Mask
from picmaze.model.curves import Points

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
#: It is followed only if at least this share of its points are marked while it is straight.
LEAST_STRAIGHT = 0.5
#: It is fitted with polynomials of these degrees in turn. Each follows a bend further.
DEGREES = (2, 3, 3, 4, 4, 4)
#: Each time, marks are looked for this far to either side of it.
SEARCH_REACH = BAND + 2
#: One of its points in this many is enough for the fit.
FIT_SPACING = 3
#: It is bent by no more than this.
MOST_BEND = 30
#: Once bent, it lies on marks for at least this share of its points.
LEAST_BENT_CONTINUITY = 0.85
#: Failing that, it is left straight, and must lie by marks for this share.
LEAST_CONTINUITY = 0.78
#: If it had to be bent, it is one of at least this many lines,
LEAST_COMPANY = 3
#: whose ends lie in the same direction to within this many degrees.
PARALLEL = 2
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


class _Candidate(NamedTuple):
    #: Along a straight line, as x + yj.
    points: Points
    normal: complex
    #: The share of those in view that lie by marks.
    continuity: float


def long_lines(marked: Mask, in_view: Mask) -> list[LinePixels]:
    """Return the lines along which most of the page is marked.

    Pixels that are not `in_view`, as under a filled area, count neither for a line nor against it.
    """
    claimed = np.zeros_like(marked)
    lines = []
    are_straight = []
    for points, normal, continuity in _best_first(marked, in_view):
        if _share_in(claimed, points, in_view) > MOST_OVERLAP:
            continue
        if not _has_clear_flank(points, normal, marked, in_view):
            continue
        is_straight = continuity >= LEAST_CONTINUITY
        bent = _better_bent(points, normal, marked, in_view)
        if bent is not None:
            points = bent
        elif not is_straight:
            continue
        # Once bent, it may have run onto a line that was found before.
        if _share_in(claimed, points, in_view) > MOST_OVERLAP:
            continue
        lines.append(_in_view(points, in_view))
        are_straight.append(is_straight)
        # Claim a band to each side of it, and the pixels between one of its points and the next.
        sideways = np.arange(-BAND - 1, BAND + 2)[:, np.newaxis]
        for step in range(SPACING):
            claimed[_in_view(points + (sideways + 1j * step) * normal, in_view)] = True
    # A bent line may just be strokes that happen to join up, unless others lie the same way.
    return list(compress(lines, np.logical_or(are_straight, _have_company(lines))))


def _best_first(marked: Mask, in_view: Mask) -> list[_Candidate]:
    """Return the candidates that are worth following: first the straight, and then the bent."""
    near_a_mark = masks.dilated(marked, 1)
    candidates = []
    for offset, angle in _peaks(marked):
        normal = complex(np.cos(angle), np.sin(angle))
        points = _points_on(offset, normal, marked.shape)
        line = _in_view(points, in_view)
        if len(line.rows) >= LEAST_POINTS * min(marked.shape):
            candidates.append(_Candidate(points, normal, near_a_mark[line].mean()))
    worth_following = [each for each in candidates if each.continuity >= LEAST_STRAIGHT]
    # It is rounded, so that nearly equal candidates stay in the order of their votes.
    return sorted(worth_following, key=lambda each: -round(each.continuity, 1))


def _share_in(mask: Mask, points: Points, in_view: Mask) -> float:
    """Return the share of the points in view that lie on the mask, or 0 if none is in view."""
    on_mask = mask[_in_view(points, in_view)]
    return float(on_mask.sum() / max(1, len(on_mask)))


def _have_company(lines: list[LinePixels]) -> Mask:
    """Whether each line is one of several that are about parallel."""
    chords = np.array([complex(x[-1] - x[0], y[-1] - y[0]) for y, x in lines], complex)
    turns = np.angle(np.outer(chords, chords.conj()) ** 2, deg=True) / 2  # either way along it
    return np.asarray((np.abs(turns) < PARALLEL).sum(axis=1) >= LEAST_COMPANY)


def _peaks(marked: Mask) -> list[tuple[float, float]]:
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
        # That is the centre of mass of those two bands, less the other neighbour's votes as noise.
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


def _has_clear_flank(points: Points, normal: complex, marked: Mask, in_view: Mask) -> bool:
    for shift in (-FLANK_DISTANCE, FLANK_DISTANCE):
        if _share_in(marked, points + shift * normal, in_view) < MOST_MARKED_FLANK:
            return True
    return False


def _better_bent(points: Points, normal: complex, marked: Mask, in_view: Mask) -> Points | None:
    """Return the line bent, if it then lies on the marks well, and better than it did straight."""
    straight_fit = _share_in(marked, points, in_view)
    if straight_fit == 1:
        return None
    bent = _bent_to_follow(points, normal, marked)
    is_better = _share_in(marked, bent, in_view) > max(LEAST_BENT_CONTINUITY, straight_fit)
    return bent if is_better else None


def _bent_to_follow(points: Points, normal: complex, marked: Mask) -> Points:
    """Return a straight line's points, moved sideways onto a smooth curve through the marks."""
    along = np.linspace(-1, 1, len(points))
    samples = points[::FIT_SPACING]
    sideways = np.arange(-SEARCH_REACH, SEARCH_REACH + 1)[:, np.newaxis]
    bend: Floats = np.zeros(len(points))
    for degree in DEGREES:
        near = samples + (bend[::FIT_SPACING] + sideways) * normal  # (sideways, samples)
        is_marked = ndimage.map_coordinates(marked, [near.imag, near.real], order=0)
        widths = is_marked.sum(axis=0)
        # Where the whole width is marked, a stroke crosses, and says nothing of the line's place.
        shows = (widths > 0) & (widths < len(sideways))
        if shows.sum() < max(degree + 1, LEAST_MARKED * len(samples)):
            break
        middles = bend[::FIT_SPACING] + (is_marked * sideways).sum(axis=0) / widths.clip(min=1)
        coefficients = np.polyfit(along[::FIT_SPACING][shows], middles[shows], degree)
        bend = np.polyval(coefficients, along).clip(-MOST_BEND, MOST_BEND)
    return np.asarray(points + bend * normal)


def _points_on(offset: float, normal: complex, shape: tuple[int, ...]) -> Points:
    """Return points, as x + yj, along the part of a straight line that is on the page."""
    height, width = shape
    along = np.arange(-(height + width), height + width, SPACING)
    points = (offset + 1j * along) * normal
    on_page = (points.imag >= 0) & (points.imag < height) & (points.real >= 0)
    return np.asarray(points[on_page & (points.real < width)])


def _in_view(points: Points, in_view: Mask) -> LinePixels:
    """Return the pixels at those of the points that are on the page and in view."""
    height, width = in_view.shape
    rows = np.rint(points.imag).astype(int)
    columns = np.rint(points.real).astype(int)
    on_page = (rows >= 0) & (rows < height) & (columns >= 0) & (columns < width)
    rows = rows[on_page]
    columns = columns[on_page]
    seen = in_view[rows, columns]
    return LinePixels(rows[seen], columns[seen])

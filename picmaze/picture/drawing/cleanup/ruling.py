"""Find the printed lines of ruled and squared paper, and a page's straight edges and creases."""

import numpy as np
from scipy import ndimage

from picmaze.imaging import masks
from picmaze.model.arrays import Floats, Ints, Mask
from picmaze.model.lattice import straight_runs
from picmaze.picture.drawing.marks import Marks

Line = tuple[Ints, Ints]  # rows and columns

ANGLES = np.radians(np.arange(0, 180, 0.6))
BAND = 3  # pixels: a line is looked for in bands this wide
FAINTEST = 0.12  # of the boldest ink
MOST_POINTS = 9000
MOST_CANDIDATES = 800
WHOLE = 0.93  # of the way across the page, for a line that is one of few
FOLD = 0.85  # of the light beside it
MANY = 9  # lines; no drawing has so many that cross the whole page


def ruling(marks: Marks) -> Mask:
    """Each is straight, thin and crosses the page. It is also faint, one of many, or in a fold.

    Pencil that runs along a blue line is told from it in the channel where blue is faint.
    """
    contrast, floor, bold = marks.contrast, marks.grain, marks.bold
    if not marks.is_photo and not _is_ruled(marks):
        return np.zeros_like(marks.mask)
    thin = contrast - masks.opened(contrast, 3)
    covered = masks.dilated(masks.opened(marks.mask, BAND + 2), 2)
    seen = masks.dilated(thin > max(0.7 * floor, FAINTEST * bold), 1)
    if not (lines := _long_lines(seen & ~covered, ~covered)):
        return np.zeros_like(marks.mask)
    depths = np.abs(marks.pixels - marks.paper[:, None, None])
    profiles = [_depths_along(depths, *line) for line in lines]
    usual = [np.percentile(along, 33, axis=1, keepdims=True) for along in profiles]
    many, common = len(lines) >= MANY, np.median([depth.max() for depth in usual])
    level = np.zeros_like(depths)
    for (rows, columns), along, depth in zip(lines, profiles, usual, strict=True):
        outlying = np.abs(np.mean([rows, columns], 1) / thin.shape - 0.5).max() > 0.42
        faint = depth.max() < (0.7 if len(lines) >= 3 else 0.45) * bold
        repeats = len(lines) > MANY / 2 and (many or faint) and depth.max() < 2 * common
        whole = np.mean(along.max(0) > floor) > WHOLE
        if repeats or (whole and (many or faint or outlying or _in_a_fold(marks, rows, columns))):
            # A few lines may have been ruled by hand, and so be less even.
            local = ndimage.uniform_filter1d(along, 41).clip(depth, (1.15 if many else 1.7) * depth)
            level[:, rows, columns] = np.maximum(level[:, rows, columns], local)
    level = masks.dilated(level, BAND + 1)
    drawn = (depths > 1.35 * level + floor * 0.7).any(0)
    # Closing mends the gap that removing a line leaves in a stroke that crosses it.
    kept = masks.closed(drawn & marks.mask, BAND + 2) | (level[0] == 0)
    return np.asarray(~kept)


def _is_ruled(marks: Marks) -> bool:
    """In computer-made art, ruling is many level lines right across, with other marks too."""
    across = marks.mask.mean(1) > 0.85
    many = len(straight_runs(across[None])[0]) >= MANY
    return many and across.mean() < 0.3 and marks.mask[~masks.dilated(across[None], 2)[0]].any()


def _in_a_fold(marks: Marks, rows: Ints, columns: Ints) -> bool:
    """Whether the paper is in shade along this line, and lighter on both sides."""
    if marks.lit is None:
        return False
    around = masks.closed(light := marks.lit[1], max(light.shape) // 12)
    return bool(np.median((light / around)[rows, columns]) < FOLD)


def _depths_along(depths: Floats, rows: Ints, columns: Ints) -> Floats:
    shifts = np.arange(-BAND, BAND + 1)[:, None]
    if np.ptp(columns) > np.ptp(rows):
        rows = (rows + shifts).clip(0, depths.shape[1] - 1)
    else:
        columns = (columns + shifts).clip(0, depths.shape[2] - 1)
    deepest: Floats = depths[:, rows, columns].max(1)
    return deepest


def _long_lines(thin: Mask, bare: Mask) -> list[Line]:
    """The pixels of each line along which most of the bare page is marked: a Hough transform."""
    rows, columns = (2 * axis.astype(np.float32) for axis in np.nonzero(thin[::2, ::2]))
    every = len(rows) // MOST_POINTS + 1
    rows, columns = rows[::every], columns[::every]
    reach = int(np.hypot(*thin.shape)) + 1
    sines, cosines = (f(ANGLES).astype(np.float32)[:, None] for f in (np.sin, np.cos))
    bands = 2 * reach // BAND + 1
    offsets = ((rows * sines + columns * cosines + reach) / BAND).astype(np.int32)
    offsets += np.arange(len(ANGLES), dtype=np.int32)[:, None] * bands
    votes = np.bincount(offsets.ravel(), minlength=len(ANGLES) * bands).reshape(-1, bands)
    length = votes * every * 4 / BAND
    if length.max() < 0.6 * min(thin.shape):
        return []
    peaks = (length > 0.2 * min(thin.shape)) & (votes == ndimage.maximum_filter(votes, (5, 3)))
    found = np.argwhere(peaks)[np.argsort(-votes[peaks], kind="stable")][:MOST_CANDIDATES]
    near_thin = masks.dilated(thin, 1)
    lines, taken = [], np.zeros_like(thin)
    for row, band in found.tolist():
        before, peak, after = votes[row].take([band - 1, band, band + 1], mode="clip")
        lean = (after - before) / max(1, peak + abs(after - before) - min(before, after))
        offset, angle = (band + 0.5 + lean) * BAND - reach, float(ANGLES[row])
        line = _pixels_on(offset, angle, bare)
        if len(line[0]) < 0.15 * min(thin.shape) or taken[line].mean() > 0.62:
            continue
        if near_thin[line].mean() < 0.78:
            continue
        # Hatching and grain mark every line that could be drawn through them.
        flanks = [_pixels_on(offset + side * 3 * BAND, angle, bare) for side in (-1, 1)]
        if min(thin[flank].sum() / max(1, len(flank[0])) for flank in flanks) < 0.55:
            lines.append(line)
            for shift in range(-BAND - 1, BAND + 2):
                taken[_pixels_on(offset + shift, angle, bare, step=1)] = True
    return lines


def _pixels_on(offset: float, angle: float, within: Mask, step: int = 2) -> Line:
    reach = sum(within.shape)
    along, sine, cosine = np.arange(-reach, reach, step), np.sin(angle), np.cos(angle)
    y, x = np.rint([offset * sine + along * cosine, offset * cosine - along * sine]).astype(int)
    inside = (y >= 0) & (y < within.shape[0]) & (x >= 0) & (x < within.shape[1])
    y, x = y[inside], x[inside]
    return y[within[y, x]], x[within[y, x]]

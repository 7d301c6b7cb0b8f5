"""Erase the printed lines of ruled and squared paper, and the straight edges of the page."""

import numpy as np
from scipy import ndimage

from picmaze.grid import Floats, Ints, Mask, straight_runs
from picmaze.picture import regions

Line = tuple[Ints, Ints]  # rows and columns

ANGLES = np.radians(np.arange(0, 180, 0.6))
BAND = 3  # pixels: a line is looked for in bands this wide
MOST_POINTS = 9000
MOST_CANDIDATES = 800
MANY = 9  # lines; no drawing has so many that cross the whole page


def without_ruling(contrast: Floats, page: Mask, floor: float, strong: float) -> Floats:
    """Ruling is straight, thin, crosses the page, and is faint or comes in numbers."""
    thin = contrast + regions.without_thin_lines(-contrast, 3)
    covered = regions.grown(regions.wide_parts(contrast > floor, BAND + 2), 2)
    lines = _long_lines(
        regions.grown(thin > max(0.7 * floor, 0.22 * strong), 1) & ~covered, page & ~covered
    )
    unevenness = 1.15 if len(lines) >= MANY else 1.7  # a few lines may have been ruled by hand
    level, depths = np.zeros_like(contrast), []
    for rows, columns in lines:
        along = _depth_along(contrast, rows, columns)
        depths.append(depth := float(np.median(along)))
        middle = np.array([rows.mean(), columns.mean()]) / contrast.shape
        at_the_edge = np.abs(middle - 0.5).max() > 0.42
        if depth < (0.7 if len(lines) >= 3 else 0.45) * strong or len(lines) >= MANY or at_the_edge:
            local = ndimage.median_filter(along, 41, mode="mirror").clip(depth, unevenness * depth)
            level[rows, columns] = np.maximum(level[rows, columns], local)
    level = regions.grown(level, BAND + 1)
    kept = np.where(contrast < 1.3 * level + floor / 2, 0, contrast)
    # A stroke that crosses a line lost a slice to it, which its two sides give back.
    mended = np.minimum(contrast, regions.without_thin_lines(kept, BAND + 2))
    mended = np.where(level > 0, mended, contrast)
    if len(lines) >= MANY and (usual := float(np.median(depths))) < 0.7 * strong:
        mended[mended < 1.2 * usual] = 0  # the lines that were too bent or broken to find
    return mended


def is_ruled(contrast: Floats, floor: float) -> bool:
    """A quick test for clean pictures, where ruling is level and runs right across."""
    across = (contrast > floor).mean(1) > 0.85
    return len(straight_runs(across[None])[0]) >= MANY and across.mean() < 0.3


def _depth_along(contrast: Floats, rows: Ints, columns: Ints) -> Floats:
    shifts = np.arange(-BAND, BAND + 1)[:, None]
    down = contrast[(rows + shifts).clip(0, contrast.shape[0] - 1), columns]
    across = contrast[rows, (columns + shifts).clip(0, contrast.shape[1] - 1)]
    deepest: Floats = (down if np.ptp(columns) > np.ptp(rows) else across).max(0)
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
    peaks = (length > 0.2 * min(thin.shape)) & (votes == ndimage.maximum_filter(votes, (5, 3)))
    found = np.argwhere(peaks)[np.argsort(-votes[peaks], kind="stable")][:MOST_CANDIDATES]
    near_thin = regions.grown(thin, 1)
    lines, taken = [], np.zeros_like(thin)
    for angle, band in found.tolist():
        before, peak, after = votes[angle].take([band - 1, band, band + 1], mode="clip")
        lean = (after - before) / max(1, peak + abs(after - before) - min(before, after))
        offset = (band + 0.5 + lean) * BAND - reach
        line = _pixels_on(offset, float(ANGLES[angle]), bare)
        if len(line[0]) < 0.15 * min(thin.shape) or taken[line].mean() > 0.62:
            continue
        if near_thin[line].mean() < 0.78:
            continue
        # Hatching and grain mark every line that could be drawn through them.
        flanks = [
            _pixels_on(offset + side * 3 * BAND, float(ANGLES[angle]), bare) for side in (-1, 1)
        ]
        if min(thin[flank].sum() / max(1, len(flank[0])) for flank in flanks) < 0.55:
            lines.append(line)
            for shift in range(-BAND - 1, BAND + 2):
                taken[_pixels_on(offset + shift, float(ANGLES[angle]), bare, step=1)] = True
    return lines


def _pixels_on(offset: float, angle: float, within: Mask, step: int = 2) -> Line:
    reach = sum(within.shape)
    along, sine, cosine = np.arange(-reach, reach, step), np.sin(angle), np.cos(angle)
    y, x = np.rint([offset * sine + along * cosine, offset * cosine - along * sine]).astype(int)
    inside = (y >= 0) & (y < within.shape[0]) & (x >= 0) & (x < within.shape[1])
    y, x = y[inside], x[inside]
    return y[within[y, x]], x[within[y, x]]

"""Find the printed lines of ruled and squared paper, and a page's straight edges and creases.

Each is thin, nearly straight and crosses the page. A drawn horizon may be all that too, so a
line must also be faint, one of many, near the border, or in the shadow of a fold.

The drawing may cross a line or run along it. So each line's own *strength* is measured, which is
how far it is from the paper in each of red, green and blue, and only what is no stronger than that
is dropped. Pencil on a blue line stays, as it is stronger in the channel where the blue is faint.

Lengths are in pixels. Contrasts and strengths are from 0 to 1.
"""

import numpy as np
from scipy import ndimage

from picmaze.imaging import masks
from picmaze.model.arrays import Floats, Mask
from picmaze.model.lattice import straight_runs
from picmaze.picture.drawing.cleanup.long_lines import BAND, LinePixels, long_lines
from picmaze.picture.drawing.marks import Marks

#: No drawing has this many lines that cross the whole page.
MANY_LINES = 9

# Ruling in computer-made art.
#: A row of pixels is part of a line if more than this share of it is marked.
FULL_ROW = 0.85
#: Less than this share of all the rows are such. More would be stripes.
MOST_FULL_ROWS = 0.3
#: The drawing has marks that are further than this from any of those rows.
CLEAR_OF_ROWS = 2

# What may be a line.
#: Half the width of the widest line.
LINE_REACH = 3
#: A line stands out by more than this share of the paper's grain,
SHARE_OF_GRAIN = 0.7
#: and by more than this share of the boldest ink.
SHARE_OF_BOLDEST = 0.12
#: Half the width of the narrowest mark that hides the lines under it.
FILLED_REACH = BAND + 2
#: It also hides them for this distance round it.
FILLED_FRINGE = 2

# Which lines are ruling.
#: A line's usual strength is this percentile along it. That is low, as the drawing adds to some.
USUAL_PERCENTILE = 33
#: From this many lines, there are several.
SEVERAL_LINES = 3
#: One of several is faint if it has less than this share of the strength of the boldest ink.
FAINT_AMONG_SEVERAL = 0.7
#: One of fewer must have less than this share.
FAINT_ALONE = 0.45
#: From this many lines, faint ones are a pattern, and need not be whole.
PATTERN_LINES = 5
#: A line of the pattern is less than this many times as strong as the median line.
MOST_STRENGTH_RATIO = 2
#: A line is whole if it shows along more than this share of the way across the page.
WHOLE = 0.93
#: It is near the border if its middle is more than this share of the page off centre.
OFF_CENTRE = 0.42
#: In a fold, the paper has less than this share of the light that it has to either side.
FOLD_LIGHT = 0.85
#: Half the width of the widest fold is 1/12 of the page.
FOLD_DIVISOR = 12

# What the ruling explains.
#: A line's strength is averaged over this many of its points.
SMOOTHING_POINTS = 41
#: In places, one of many printed lines may be this many times its usual strength.
PRINTED_VARIATION = 1.15
#: Towards the edge of the picture, it may darken to this many times that strength.
MOST_DARKENING = 3
#: A few lines may have been ruled by hand, and so vary more.
HAND_RULED_VARIATION = 1.7
#: A line's strength is taken to extend this far to each side of its middle.
LINE_FRINGE = BAND + 1
#: A pixel is drawn if it is more than this many times as strong as the ruling, grain apart.
DRAWN_RATIO = 1.35
#: Half the widest gap that is mended, where a stroke has lost pixels in crossing a line.
MENDING_REACH = BAND + 2


def find_ruling(marks: Marks) -> Mask:
    """Return the pixels that are ruling, an edge of the page or a crease, and not drawn over."""
    if not marks.is_photo and not _is_ruled_art(marks):
        return np.zeros_like(marks.mask)
    lines = _thin_long_lines(marks)
    if not lines:
        return np.zeros_like(marks.mask)
    strengths = np.abs(marks.pixels - marks.paper.reshape(3, 1, 1))
    ruled = _strength_of_ruling(marks, lines, strengths)
    drawn = (strengths > DRAWN_RATIO * ruled + SHARE_OF_GRAIN * marks.grain).any(axis=0)
    mended_drawing = masks.closed(drawn & marks.mask, MENDING_REACH)
    # Every channel of `ruled` is 0 away from the lines, so the first stands for all.
    return np.asarray((ruled[0] > 0) & ~mended_drawing)


def _is_ruled_art(marks: Marks) -> bool:
    """Whether computer-made art has many level lines right across it, and other marks too."""
    is_full_row = marks.mask.mean(axis=1) > FULL_ROW
    full_rows = is_full_row[np.newaxis]  # the helpers want two axes
    _, _, line_thicknesses = straight_runs(full_rows)
    if len(line_thicknesses) < MANY_LINES or is_full_row.mean() >= MOST_FULL_ROWS:
        return False
    is_near_a_line = masks.dilated(full_rows, CLEAR_OF_ROWS)[0]
    return bool(marks.mask[~is_near_a_line].any())


def _thin_long_lines(marks: Marks) -> list[LinePixels]:
    """Return the long, thin lines, even those that are too faint to be marks."""
    ridge_height = marks.contrast - masks.opened(marks.contrast, LINE_REACH)  # a white top-hat
    faintest = max(SHARE_OF_GRAIN * marks.grain, SHARE_OF_BOLDEST * marks.boldest)
    thin = masks.dilated(ridge_height > faintest, 1)
    hidden = masks.dilated(masks.opened(marks.mask, FILLED_REACH), FILLED_FRINGE)
    return long_lines(thin & ~hidden, in_view=~hidden)


def _strength_of_ruling(marks: Marks, lines: list[LinePixels], strengths: Floats) -> Floats:
    """Return (3, rows, columns): the strength that ruling alone would have, and 0 away from it."""
    profiles = [_profile(line, strengths) for line in lines]
    usual_strengths = [
        np.percentile(profile, USUAL_PERCENTILE, axis=1, keepdims=True) for profile in profiles
    ]
    median_strength = np.median([usual.max() for usual in usual_strengths])
    are_many = len(lines) >= MANY_LINES
    faint_share = FAINT_AMONG_SEVERAL if len(lines) >= SEVERAL_LINES else FAINT_ALONE
    variation = PRINTED_VARIATION if are_many else HAND_RULED_VARIATION

    ruled = np.zeros_like(strengths)
    for line, profile, usual in zip(lines, profiles, usual_strengths, strict=True):
        looks_printed = are_many or usual.max() < faint_share * marks.boldest
        is_like_the_rest = usual.max() < MOST_STRENGTH_RATIO * median_strength
        is_in_pattern = len(lines) >= PATTERN_LINES and looks_printed and is_like_the_rest
        is_whole = np.mean(profile.max(axis=0) > marks.grain) > WHOLE
        if is_in_pattern or (is_whole and (looks_printed or _is_edge_or_crease(line, marks))):
            smoothed = ndimage.uniform_filter1d(profile, SMOOTHING_POINTS)
            expected = _as_strong_as_its_ends(smoothed, usual) if is_in_pattern else usual
            # The line is allowed what it has here, up to a limit. Any more is the drawing's.
            own_strength = smoothed.clip(usual, variation * expected)
            ruled[:, *line] = np.maximum(ruled[:, *line], own_strength)
    return masks.dilated(ruled, LINE_FRINGE)


def _as_strong_as_its_ends(profile: Floats, usual: Floats) -> Floats:
    r"""Return the strength that a printed line may have at each point, if it is unevenly lit.

    It may darken all the way to the edge of the picture. A stroke drawn along it stops before that.

                   _____                  __
        profile  _|     |________...---''
                  stroke             print
    """
    from_start = np.minimum.accumulate(profile, axis=1)
    from_end = np.minimum.accumulate(profile[:, ::-1], axis=1)[:, ::-1]
    return np.asarray(np.maximum(from_start, from_end).clip(usual, MOST_DARKENING * usual))


def _profile(line: LinePixels, strengths: Floats) -> Floats:
    """Return (3, points): the greatest strength within a band to either side of each point."""
    _, height, width = strengths.shape
    rows, columns = line
    sideways = np.arange(-BAND, BAND + 1)[:, np.newaxis]
    is_level = np.ptp(columns) > np.ptp(rows)
    if is_level:
        rows = (rows + sideways).clip(0, height - 1)
    else:
        columns = (columns + sideways).clip(0, width - 1)
    return np.asarray(strengths[:, rows, columns].max(axis=1))


def _is_edge_or_crease(line: LinePixels, marks: Marks) -> bool:
    """Whether a line is near the border, or lies in a shadow that has light on both sides."""
    middle = np.array([line.rows.mean(), line.columns.mean()]) / marks.mask.shape
    if np.abs(middle - 0.5).max() > OFF_CENTRE:
        return True
    if marks.lit_paper is None:
        return False
    _, light, _ = marks.lit_paper  # green is nearest to lightness
    light_beside = masks.closed(light, max(light.shape) // FOLD_DIVISOR)
    return bool(np.median((light / light_beside)[line]) < FOLD_LIGHT)

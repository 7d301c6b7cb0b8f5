"""Draw picmaze's own letters on a grid of cells, from three cells to a letter upwards.

`letterforms` gives each letter as pen strokes between named guide lines. Here the guide lines and
columns are put on whole cells, as a font's hinting would do, and a round pen is drawn along the
strokes. So stems are even, and the holes in letters stay open, however small they are.

All lengths are in cells. Points are complex numbers, x + yj with y downwards, and each gives the
top left of the pen, and not its middle.
"""

import unicodedata
from functools import lru_cache
from itertools import pairwise
from math import ceil, floor
from typing import NamedTuple

import numpy as np

from picmaze.model.arrays import Mask
from picmaze.words.letterforms import (
    ACCENTS,
    CROWDED,
    DOTLESS_I,
    LAST_COLUMN,
    LETTERFORMS,
    SYMMETRIC,
    THREE_STEMMED,
)

# The proportions of the letters, which are those of a plain sans-serif.
#: How far a capital rises above a small letter, as a share of the small letter's height.
ASCENDER = 0.33
#: How far a descender falls below the baseline, as a share of the same.
DESCENDER = 0.36
#: How far the guide lines F and G are from the top and foot of a small letter, as a share of it.
SHOULDER = 0.22
#: The guide line U is a capital's height over this from its top: a little less than a quarter.
UPPER_GUIDE_DIVISOR = 4.5
#: The guide line L is this share of the way down a capital.
LOWER_GUIDE = 0.66
#: The height of an accent, as a share of the width of an n.
ACCENT_HEIGHT = 0.3
#: Cells. When an n is wider than this, there is room to give accents one more row.
CRAMPED_WIDTH = 4

#: A letter that is no wider than this share of an n has a single stem, unless it has an accent.
ONE_STEM = 0.55
#: Cells. Widths are rounded down slightly more often than up, to keep words compact.
WIDTH_BIAS = 0.1

#: The radius of a rounded corner, as a share of its letter's width.
ROUNDNESS = 0.34
#: But a letter counts as no wider than this many n's, so that the corners of an m match the rest.
WIDEST_FOR_ROUNDING = 1.3
#: Cells. Radii are mostly rounded down, since too round a corner makes a small o into a diamond.
RADIUS_BIAS = 0.3
#: The middle of a rounded corner is this share of its radius from each leg. A circle has 0.29.
CORNER_INSET = 0.31

#: Cells. The pen is this much less than its full radius, so that it takes no extra cell on a tie.
PEN_SHORTFALL = 0.001
#: Cells. A pen of one cell is this much more, so that a slanting stroke has no break at a tie.
THIN_PEN_EXTRA = 0.01


class LetterSize(NamedTuple):
    """The size of the letters, in cells."""

    #: The width of an n, with both its stems.
    width: int
    #: The height of a small letter, such as x.
    x_height: int
    #: The width of a stroke.
    pen: int

    @property
    def cap_height(self) -> int:
        return self.x_height + max(self.pen + 1, round(ASCENDER * self.x_height))

    @property
    def accent(self) -> int:
        """The height of an accent, with the gap beneath it."""
        rise = max(2, round(ACCENT_HEIGHT * self.width))
        if self.width > CRAMPED_WIDTH:
            rise += 1
        return self.pen + rise + self.pen // 2

    @property
    def ascent(self) -> int:
        """The rows from the top of a capital's accent down to the baseline."""
        return self.cap_height + self.accent

    @property
    def descent(self) -> int:
        """The rows below the baseline."""
        return max(self.pen + 1, round(DESCENDER * self.x_height))


def knows(text: str) -> bool:
    """Return whether every character is a space, or one of ours with at most one known accent."""
    for char in text:
        if char.isspace():
            continue
        letter, accent = _taken_apart(char)
        if letter not in LETTERFORMS or (accent and accent not in ACCENTS):
            return False
    return True


def _taken_apart(char: str) -> tuple[str, str]:
    """Return a character's base letter, and its combining marks, if it has any."""
    decomposed = unicodedata.normalize("NFD", char)
    letter = decomposed[0]
    marks = decomposed[1:]
    if marks and letter == "i":
        letter = DOTLESS_I
    return letter, marks


def width_of(char: str, size: LetterSize) -> int:
    """Return a character's width: its usual share of an n, as nearly as its shape allows."""
    letter, accent = _taken_apart(char)
    share = LETTERFORMS[letter].width
    ideal = share * size.width
    least = _least_width(letter, bool(accent), size.pen)
    width = max(least, round(ideal - WIDTH_BIAS))

    # A stroke can be exactly in the middle only if it leaves an even number of cells beside it.
    needs_middle = letter in SYMMETRIC or share == 0
    lacks_middle = (width - size.pen) % 2 == 1
    if not (needs_middle and lacks_middle):
        return width
    should_grow = width == least or ideal >= width - WIDTH_BIAS
    return width + 1 if should_grow else width - 1


def _least_width(letter: str, has_accent: bool, pen: int) -> int:
    """Return the width that a letter needs for its stems, with a clear cell between each two."""
    share = LETTERFORMS[letter].width
    if letter in THREE_STEMMED:
        return 3 * pen + 2
    if letter in CROWDED:
        return 2 * pen + 2
    if share > ONE_STEM or has_accent:
        return 2 * pen + 1
    if share > 0:  # one stem, with a hook
        return pen + 1
    return pen


@lru_cache(maxsize=512)
def glyph(char: str, size: LetterSize) -> Mask:
    """Return a character's cells, from the top of an accent down to the foot of a descender."""
    letter, accent = _taken_apart(char)
    form = LETTERFORMS[letter]
    width = width_of(char, size)
    # These guide lines are above the top of a small letter.
    is_tall = any(guide in form.strokes for guide in "TtI")
    guides = _guide_rows(size, is_tall)

    lines = [_points(stroke, width, size, guides) for stroke in form.strokes.split()]
    if form.width == 0:  # a single stem goes in the middle, in case an accent makes it wider
        middle = (width - size.pen) // 2
        lines = [[point + middle for point in line] for line in lines]
    for stroke in ACCENTS.get(accent, "").split():
        lines.append(_points(stroke, width, size, guides))
    return _stroked(lines, (size.ascent + size.descent, width), size.pen)


def _stroked(lines: list[list[complex]], shape: tuple[int, int], pen: int) -> Mask:
    """Return the cells whose middles a round pen covers, as it goes along these polylines."""
    y, x = np.ogrid[: shape[0], : shape[1]]
    # The cells are shifted by half a pen, which is the same as centring the pen on the lines.
    cells = x + 0.5 + 1j * (y + 0.5) - pen * (0.5 + 0.5j)
    distance = np.full(cells.shape, np.inf)
    for line in lines:
        for start, end in pairwise(line):
            # The share of the way along this piece at which it is nearest to each cell.
            along = ((cells - start) / (end - start)).real.clip(0, 1) if end != start else 0
            distance = np.minimum(distance, np.abs(cells - start - along * (end - start)))
    radius = pen / 2 - PEN_SHORTFALL
    if pen == 1:
        radius += THIN_PEN_EXTRA
    return distance < radius


def _guide_rows(size: LetterSize, is_tall: bool) -> dict[str, int]:
    """Return the row of each guide line. Those for accents are higher over a tall letter."""
    pen = size.pen
    top = size.ascent - size.cap_height
    small_top = size.ascent - size.x_height
    base = size.ascent - pen
    shoulder = max(1, round(SHOULDER * (base - small_top)))
    under_accent = top if is_tall else small_top
    accent_top = under_accent - size.accent
    accent_gap = 1 + pen // 2
    accent_foot = under_accent - accent_gap - pen
    return {
        "T": top,
        "U": top + max(1, round((base - top) / UPPER_GUIDE_DIVISOR)),
        "M": (top + base) // 2,
        "L": min(base - pen - 1, top + round((base - top) * LOWER_GUIDE)),
        "I": max(top, small_top - 2 * pen),
        "X": small_top,
        "F": small_top + shoulder,
        "E": (small_top + base) // 2,
        "G": base - shoulder,
        "B": base,
        "H": base + (size.descent + 1) // 2,
        "D": base + size.descent,
        "P": accent_top,
        "Q": (accent_top + accent_foot) // 2,
        "R": accent_foot,
    }


def _points(stroke: str, width: int, size: LetterSize, guides: dict[str, int]) -> list[complex]:
    """Return the polyline for a stroke such as "0X8x8B", in a letter of this width."""
    columns = stroke[::2]
    guide_names = stroke[1::2]
    corners = [
        complex(_x_of(int(column), width - size.pen), guides[name.upper()])
        for column, name in zip(columns, guide_names, strict=True)
    ]
    radius = round(ROUNDNESS * min(width, WIDEST_FOR_ROUNDING * size.width) - RADIUS_BIAS)
    points = [corners[0]]
    for at in range(1, len(corners) - 1):
        if guide_names[at].islower():
            points += _rounded_corner(corners[at - 1], corners[at], corners[at + 1], radius)
        else:
            points.append(corners[at])
    return [*points, corners[-1]]


def _x_of(column: int, span: int) -> int:
    """Return the whole x of a column, when the last column is at `span`.

    A tie is rounded away from the middle, so that a symmetric letter stays symmetric.
    """
    x = column / LAST_COLUMN * span
    return ceil(x - 0.5) if x <= span / 2 else floor(x + 0.5)


def _rounded_corner(before: complex, corner: complex, after: complex, most: int) -> list[complex]:
    """Return the points that replace a corner, to round it with a radius of up to `most`."""
    leg_in = before - corner
    leg_out = after - corner
    if not leg_in or not leg_out:  # at a small size, two guide lines may be on one row
        return [corner]
    radius = max(1, min(most, abs(leg_in) // 2, abs(leg_out) // 2))
    to_start = radius * leg_in / abs(leg_in)
    to_end = radius * leg_out / abs(leg_out)
    if radius == 1:  # there is room only to cut the corner off
        return [corner + to_start, corner + to_end]
    middle = corner + CORNER_INSET * (to_start + to_end)
    return [corner + to_start, middle, corner + to_end]

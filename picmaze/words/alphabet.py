"""An alphabet of pen strokes, made to sit exactly on a grid, from three cells to a letter upwards.

A glyph is its width, as a share of an `n`, and its strokes. A stroke is a run of points, each a
column from 0 to 8 across the glyph and the name of a guide line. Lower case rounds that corner.

    T  top of capitals     X  top of small letters     B  baseline
    U  a quarter down      F  just below that          H  halfway to D
    M  halfway down        E  halfway down             D  bottom of descenders
    L  two thirds down     G  just above the baseline  I  the dot of an i
"""

import re
import unicodedata
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from picmaze.model.arrays import Mask

DOTLESS_I = "\u0131"
GLYPHS = {
    "a": (1, "1X8x8B 8E0e0b8B"), "b": (1, "0T0B8b8x0X"), "c": (0.9, "8X0x0b8B"),
    "d": (1, "8T8B0b0x8X"), "e": (1, "0E8E8x0x0b7B"), "f": (0.75, "8T2t2B 0X8X"),
    "g": (1, "8B0b0x8X8d1D"), "h": (1, "0T0B 0X8x8B"), "i": (0, "0X0B 0I0I"),
    "j": (0.5, "8X8d0D 8I8I"), "k": (0.95, "0T0B 8X1E8B"), "l": (0.35, "0T0b8B"),
    "m": (1.6, "0B0X8x8B 4X4B"), "n": (1, "0B0X8x8B"), "o": (1, "4X0x0b8b8x4X"),
    "p": (1, "0D0X8x8b0B"), "q": (1, "8D8X0x0b8B"), "r": (0.75, "0X0B 0F4X8X"),
    "s": (0.95, "8X0x0e8e8b0B"), "t": (0.75, "2I2b8B 0X8X"), "u": (1, "0X0b8B8X"),
    "v": (1.05, "0X0F4B8F8X"), "w": (1.55, "0X0F2B4F6B8F8X"), "x": (1.05, "0X8B 8X0B"),
    "y": (1, "0X0b8B 8X8d1D"), "z": (0.95, "0X8X0B8B"),
    "A": (1.15, "0B0L4T8L8B 0L8L"), "B": (1.05, "0M8m8t0T0B8b8m0M"), "C": (1.1, "8U8t0t0b8b8G"),
    "D": (1.1, "0T0B8b8t0T"), "E": (1, "8T0T0B8B 0M6M"), "F": (1, "8T0T0B 0M6M"),
    "G": (1.2, "8U8t0t0b8b8E4E"), "H": (1.1, "0T0B 8T8B 0M8M"), "I": (0.6, "0T8T 4T4B 0B8B"),
    "J": (0.9, "8T8b0b0G"), "K": (1.1, "0T0B 8T1M8B"), "L": (0.95, "0T0B8B"),
    "M": (1.45, "0B0T4L8T8B"), "N": (1.2, "0B0T8B8T"), "O": (1.35, "4T0t0b8b8t4T"),
    "P": (1.05, "0B0T8t8m0M"), "Q": (1.35, "4T0t0b8b8t4T 4G8H"), "R": (1.05, "0B0T8t8m0M 3M8B"),
    "S": (1.05, "8T0t0m8m8b0B"), "T": (1.1, "0T8T 4T4B"), "U": (1.1, "0T0b8b8T"),
    "V": (1.2, "0T0U4B8U8T"), "W": (1.7, "0T0U2B4U6B8U8T"), "X": (1.15, "0T8B 8T0B"),
    "Y": (1.15, "0T4M8T 4M4B"), "Z": (1.05, "0T8T0B8B"),
    "0": (1, "4T0t0b8b8t4T"), "1": (0.7, "0U4T4B 0B8B"), "2": (1, "0U0t8t8M0B8B"),
    "3": (1, "0T8t8m3M 3M8m8b0B"), "4": (1.1, "6B6T0L8L"), "5": (1, "8T0T0M8m8b0B"),
    "6": (1, "7T0t0b8b8m0M"), "7": (1, "0T8T2B"), "8": (1, "4M0m0t8t8m0m0b8b8m4M"),
    "9": (1, "1B8b8t0t0m8M"),
    "ß": (1, "0B0t8t8m4M 4M8m8b4B"), "ø": (1.1, "4X0x0b8b8x4X 8X0B"), DOTLESS_I: (0, "0X0B"),
    "Ø": (1.25, "4T0t0b8b8t4T 8T0B"), "ł": (0.7, "4T4B 0L8U"), "Ł": (1.1, "2T2B8B 0L6U"),
    "æ": (1.6, "0X4x4b8B 8E0e0b4B 8E8x4X"), "Æ": (1.6, "0B0t8T 4T4B8B 0M7M"),
    ".": (0, "0B0B"), ",": (0.3, "8B0H"), ":": (0, "0F0F 0B0B"), "!": (0, "0T0L 0B0B"),
    "?": (1, "0U0t8t8m4m4L 4B4B"), "'": (0, "0T0U"), "\u2019": (0, "0T0U"), "-": (0.6, "0E8E"),
    "+": (1, "0E8E 4X4B"), "=": (0.9, "0F8F 0G8G"), "/": (0.8, "0B8T"),
}  # fmt: skip
#: These have a middle column, so they need an odd number of cells between their sides.
SYMMETRIC = set("mvwxAIMTVWXY1?+æÆł")
#: Combining marks: strokes between the guide lines P, Q and R, the top, middle and foot of a mark.
ACCENTS = {
    "\u0300": "2P6R", "\u0301": "6P2R", "\u0302": "0R4P8R", "\u0303": "0R3P5R8P", "\u0304": "0R8R",
    "\u0306": "0P0r8r8P", "\u0307": "4R4R", "\u0308": "0R0R 8R8R", "\u030a": "4P0Q4R8Q4P",
    "\u030b": "3P0R 8P5R", "\u030c": "0P4R8P", "\u0327": "4B4h2D", "\u0328": "6B5h8D",
    "\u0326": "4H3D",
}  # fmt: skip
ROUNDNESS = 0.34  # a corner's radius, in widths of its glyph


class LetterSize(NamedTuple):
    """The size of the letters, in cells."""

    #: Of an n, with both its stems.
    width: int
    x_height: int
    pen: int

    @property
    def cap_height(self) -> int:
        return self.x_height + max(self.pen + 1, round(0.33 * self.x_height))

    @property
    def accent(self) -> int:
        """The height of an accent, with the gap beneath it."""
        return self.pen + max(2, round(0.3 * self.width)) + self.pen // 2 + (self.width > 4)

    @property
    def ascent(self) -> int:
        return self.cap_height + self.accent

    @property
    def descent(self) -> int:
        return max(self.pen + 1, round(0.36 * self.x_height))


def knows(text: str) -> bool:
    return all(
        letter in GLYPHS and (not marks or marks in ACCENTS)
        for letter, marks in (_taken_apart(char) for char in text if not char.isspace())
    )


def _taken_apart(char: str) -> tuple[str, str]:
    letter, *marks = list(unicodedata.normalize("NFD", char))
    return DOTLESS_I if marks and letter == "i" else letter, "".join(marks)


def width_of(char: str, size: LetterSize) -> int:
    letter, marks = _taken_apart(char)
    share, pen = GLYPHS[letter][0], size.pen
    if letter in "mwMWæÆ":
        least = 3 * pen + 2
    else:
        least = 2 * pen + 1 + (letter in "NGKØ") if share > 0.55 or marks else pen + (share > 0)
    width = max(least, round(share * size.width - 0.1))
    if (letter in SYMMETRIC or not share) and (width - pen) % 2:
        return width + 1 if share * size.width >= width - 0.1 or width == least else width - 1
    return width


@lru_cache(maxsize=512)
def glyph(char: str, size: LetterSize) -> Mask:
    """A character's cells, from the top of an accent to the foot of a descender."""
    (letter, marks), width = _taken_apart(char), width_of(char, size)
    share, strokes = GLYPHS[letter]
    guides = _guides(size, over_small=not re.search("[TtI]", strokes))
    lines = [_points(stroke, width, size, guides) for stroke in strokes.split()]
    lines = [[spot + (width - size.pen) // 2 * (not share) for spot in line] for line in lines]
    lines += [_points(stroke, width, size, guides) for stroke in ACCENTS.get(marks, "").split()]
    y, x = np.ogrid[: size.ascent + size.descent, :width]
    spots = x + 0.5 + 1j * (y + 0.5) - size.pen * (0.5 + 0.5j)
    nearest = np.full(spots.shape, np.inf)
    for one, other in (pair for line in lines for pair in pairwise(line)):
        along = ((spots - one) / (other - one)).real.clip(0, 1) if other != one else 0
        nearest = np.minimum(nearest, np.abs(spots - one - along * (other - one)))
    return nearest < size.pen / 2 - 1e-3 + 0.01 * (size.pen == 1)


def _guides(size: LetterSize, over_small: bool) -> dict[str, int]:
    """The row of the top of the pen on each guide line."""
    pen, base = size.pen, size.ascent - size.pen
    top, x = size.ascent - size.cap_height, size.ascent - size.x_height
    step, foot = max(1, round(0.22 * (base - x))), (x if over_small else top) - pen - 1 - pen // 2
    mark_top = (x if over_small else top) - size.accent
    return {
        "T": top, "U": top + max(1, round((base - top) / 4.5)), "M": (top + base) // 2,
        "L": min(base - pen - 1, top + round((base - top) * 0.66)), "I": max(top, x - 2 * pen),
        "X": x, "F": x + step, "E": (x + base) // 2, "G": base - step, "B": base,
        "H": base + (size.descent + 1) // 2, "D": base + size.descent,
        "P": mark_top, "Q": (mark_top + foot) // 2, "R": foot,
    }  # fmt: skip


def _points(stroke: str, width: int, size: LetterSize, guides: dict[str, int]) -> list[complex]:
    names, span = stroke[1::2], width - size.pen
    # Rounded away from the middle, so that a symmetric glyph stays so.
    columns = [int(column) / 8 * span for column in stroke[::2]]
    columns = [np.floor(x + 0.49) if x <= span / 2 else np.ceil(x - 0.49) for x in columns]
    corners = [complex(x, guides[name.upper()]) for x, name in zip(columns, names, strict=True)]
    points = corners[:1]
    for at, corner in enumerate(corners[1:-1], 1):
        legs = corners[at - 1] - corner, corners[at + 1] - corner
        if names[at].isupper() or not all(legs):
            points.append(corner)
            continue
        wanted = round(ROUNDNESS * min(width, 1.3 * size.width) - 0.3)
        radius = max(1, min(wanted, *(abs(leg) // 2 for leg in legs)))
        one, other = (radius * leg / abs(leg) for leg in legs)
        bulge = [corner + 0.31 * (one + other)] * (radius > 1)
        points += [corner + one, *bulge, corner + other]
    return [*points, corners[-1]]

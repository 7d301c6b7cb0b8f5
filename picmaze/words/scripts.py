"""Two ways to set a line of text on cells: in picmaze's own alphabet, or in a font.

Each takes a *size*, which is about the width of an n, and a *stretch* of its height.
"""

import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont, features

from picmaze.errors import Kind, PicmazeError
from picmaze.imaging.fonts import font_for, needs_shaping
from picmaze.model.arrays import Mask
from picmaze.options.checks import StrPath
from picmaze.words import alphabet

#: The sizes from which a stroke is two cells wide, and then one more for each further step.
BOLD_FROM, PEN_STEP = 7, 5
EMS_PER_SIZE = 2.5
#: The size at which a font is as legible as the alphabet is at size 1: in general, and for CJK.
FONT_INTRICACY, WIDE_INTRICACY = 1.35, 1.45
BOLD_FONT_FROM = 17  # cells to the em; smaller, the holes in bold letters close up


def is_wide(char: str) -> bool:
    return unicodedata.east_asian_width(char) in "WF"


@dataclass(frozen=True)
class Alphabet:
    #: With no stones, every stroke is walked out and back, so it must be two cells wide.
    two_wide: bool

    @property
    def intricacy(self) -> float:
        return 1.6 if self.two_wide else 1

    def legibility(self, size: float) -> float:
        return max(3 + 2 * self.two_wide, int(size)) / self.intricacy

    def letters(self, line: str, size: float, stretch: float) -> tuple[list[Mask], int]:
        """Each letter or space, all of one height; and the row of the baseline."""
        width = max(3 + 2 * self.two_wide, int(size))
        pen = (width - BOLD_FROM) // PEN_STEP + 2 if width >= BOLD_FROM else 1 + self.two_wide
        x_height = max(3 * pen + 2, round(1.15 * stretch * width))
        metrics = alphabet.LetterSize(width, x_height + (x_height - pen) % 2, pen)
        space = np.zeros((metrics.ascent + metrics.descent, max(1, width // 3)), bool)
        return [space if c == " " else alphabet.glyph(c, metrics) for c in line], metrics.ascent - 1


@dataclass(frozen=True)
class Font:
    text: str
    chosen: StrPath | None
    two_wide: bool

    def __post_init__(self) -> None:
        if needs_shaping(self.text) and not features.check("raqm"):
            cause = "Pillow cannot join this script's letters here"
            raise PicmazeError(cause, "install FriBiDi", Kind.NO_GLYPH)
        font_for(self.text, self.chosen, "Bold")

    @property
    def intricacy(self) -> float:
        wide = any(map(is_wide, self.text))
        return (WIDE_INTRICACY if wide else FONT_INTRICACY) * (1.4 if self.two_wide else 1)

    def legibility(self, size: float) -> float:
        return size / self.intricacy

    def letters(self, line: str, size: float, stretch: float) -> tuple[list[Mask], int]:
        """A pixel is a cell, so that the font's hinting keeps the letters clear."""
        em, wide = max(4, int(size * EMS_PER_SIZE)), any(map(is_wide, self.text))
        bold = self.two_wide or em >= BOLD_FONT_FROM * (1 + 0.4 * wide)
        path = _font_for(self.text, str(self.chosen or ""), "Bold" if bold else "Regular")
        pieces = [_drawn(piece, path, em) for piece in ([line] if needs_shaping(line) else line)]
        # Letters grow taller by repeating the rows with the least ink.
        ink = np.hstack(pieces).sum(1)
        used = np.flatnonzero(ink)[1:-1]
        extra = round((stretch - 1) * len(used) * (0 if wide else 0.7))
        repeats = np.ones(len(ink), int)
        for band in np.array_split(used, extra) if extra else ():
            repeats[band[ink[band].argmin()]] += 1
        return [piece.repeat(repeats, 0) for piece in pieces], int(repeats[: 2 * em].sum()) - 1


_font_for = lru_cache(maxsize=8)(font_for)


@lru_cache(maxsize=512)
def _drawn(piece: str, path: Path, em: int) -> Mask:
    font = ImageFont.truetype(path, em)
    image = Image.new("1", (int(font.getlength(piece)) + 2 * em, 3 * em))
    ImageDraw.Draw(image).text((em, 2 * em), piece, 1, font, anchor="ls")
    used = np.flatnonzero((ink := np.asarray(image)).any(0))
    if not len(used):
        return ink[:, : max(1, em // 7) * piece.isspace()]
    return ink[:, used[0] : used[-1] + 1]

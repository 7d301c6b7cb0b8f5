"""Two ways to set a line of text on a maze's cells: in picmaze's own alphabet, or in a font.

The alphabet is clearer at small sizes, but has only Latin letters. A font serves for any other
text, or when the user names one. Both classes have the same three members:

- `letters(line, size, stretch)` draws a line. The *size* is about the width of an n in cells, and
  the *stretch* makes the letters taller by that factor, to fill spare rows.
- `intricacy` is how many times larger than the plain alphabet it must be, to be as easy to read.
- `legibility(size)` is the size of the plain alphabet that is as easy to read as this size.

Each is told whether its strokes must be `two_wide`. They must in a maze with no stones (the dots on
cells that are walked but not coloured), since its solution has to go out and back along each one.
"""

import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont, features

from picmaze.errors import Kind, PicmazeError
from picmaze.imaging.fonts import font_for
from picmaze.imaging.text_forms import needs_shaping
from picmaze.model.arrays import Ints, Mask
from picmaze.options.checks import StrPath
from picmaze.words import alphabet

#: The size from which the alphabet's strokes are two cells wide, so that they keep their weight.
BOLD_FROM = 7
#: They get one cell wider for each further step of this much in size.
PEN_STEP = 5
#: The height of the alphabet's small letters, as a share of the width of an n.
X_HEIGHT = 1.15
#: This many of its spaces are as wide as an n. The gaps between letters add to a space.
SPACES_PER_N = 3
#: The alphabet's intricacy with strokes two cells wide: its smallest n grows from 3 cells to 5.
TWO_WIDE_INTRICACY = 1.6

#: A font's em, in sizes. An n is about two fifths of an em wide.
EM_PER_SIZE = 2.5
#: Cells. No font can draw anything with a smaller em.
SMALLEST_EM = 4
#: This many of a font's spaces are as wide as an em.
SPACES_PER_EM = 7
#: A font's intricacy, which is above 1 since its letters were not made for so coarse a grid.
FONT_INTRICACY = 1.35
#: The same for Chinese, Japanese and Korean, whose characters have more strokes.
WIDE_INTRICACY = 1.45
#: A font is this many times as intricate when it must be bold, to make strokes two cells wide.
BOLD_INTRICACY = 1.4
#: Cells. A font is bold from this em upwards. At a smaller one, the holes in bold letters close up.
BOLD_FONT_FROM = 17
#: For Chinese, Japanese and Korean, the em must be this many times as large.
WIDE_BOLD_FACTOR = 1.4
#: A font takes this share of the stretch that is asked for, since repeated rows distort its curves.
FONT_STRETCH = 0.7
#: Ems. A font is drawn in an image with this much room above the baseline, and one em below it.
ABOVE_BASELINE = 2


def is_wide(char: str) -> bool:
    """Return whether a character is a full-width one, as in Chinese, Japanese and Korean."""
    return unicodedata.east_asian_width(char) in ("W", "F")


@dataclass(frozen=True)
class Alphabet:
    two_wide: bool

    @property
    def intricacy(self) -> float:
        return TWO_WIDE_INTRICACY if self.two_wide else 1

    def legibility(self, size: float) -> float:
        return self._width_of_n(size) / self.intricacy

    def letters(self, line: str, size: float, stretch: float) -> tuple[list[Mask], int]:
        """Return the cells of each letter or space, all of one height; and the baseline's row."""
        width = self._width_of_n(size)
        pen = self._thinnest_pen if width < BOLD_FROM else 2 + (width - BOLD_FROM) // PEN_STEP
        room_for_an_e = 3 * pen + 2  # three bars, and two gaps
        x_height = max(room_for_an_e, round(X_HEIGHT * stretch * width))
        x_height += (x_height - pen) % 2  # so that a bar can be exactly in the middle
        metrics = alphabet.LetterSize(width, x_height, pen)

        height = metrics.ascent + metrics.descent
        space = np.zeros((height, max(1, width // SPACES_PER_N)), bool)
        letters = [space if char == " " else alphabet.glyph(char, metrics) for char in line]
        return letters, metrics.ascent - 1

    @property
    def _thinnest_pen(self) -> int:
        return 2 if self.two_wide else 1

    def _width_of_n(self, size: float) -> int:
        room_for_an_n = 2 * self._thinnest_pen + 1  # two stems, and a gap
        return max(room_for_an_n, int(size))


@dataclass(frozen=True)
class Font:
    #: The whole text, so that one font is found that has all its characters.
    text: str
    #: The font file that the user named, if any.
    chosen: StrPath | None
    two_wide: bool

    def __post_init__(self) -> None:
        """Refuse at once a text that cannot be drawn."""
        if needs_shaping(self.text) and not features.check("raqm"):
            cause = "Pillow cannot join this script's letters here"
            raise PicmazeError(cause, "install FriBiDi", Kind.NO_GLYPH)
        font_for(self.text, self.chosen, "Bold")  # it raises an error if no font will do

    @property
    def intricacy(self) -> float:
        intricacy = WIDE_INTRICACY if self._has_wide_characters else FONT_INTRICACY
        return intricacy * BOLD_INTRICACY if self.two_wide else intricacy

    def legibility(self, size: float) -> float:
        return size / self.intricacy

    def letters(self, line: str, size: float, stretch: float) -> tuple[list[Mask], int]:
        """Return the cells of each letter or space, all of one height; and the baseline's row.

        The font is drawn with one pixel to a cell, so that its hinting keeps the letters clear.
        """
        em = max(SMALLEST_EM, int(size * EM_PER_SIZE))
        path = _font_for(self.text, str(self.chosen or ""), self._weight_at(em))
        # Where letters join or change places, as in Arabic or Hindi, the line is drawn as one.
        pieces = [line] if needs_shaping(line) else list(line)
        letters = [_drawn(piece, path, em) for piece in pieces]

        # Wide characters must stay square.
        growth = 0 if self._has_wide_characters else FONT_STRETCH
        repeats = _row_repeats(np.hstack(letters), stretch, growth)
        baseline = int(repeats[: ABOVE_BASELINE * em].sum()) - 1
        return [letter.repeat(repeats, axis=0) for letter in letters], baseline

    @property
    def _has_wide_characters(self) -> bool:
        return any(map(is_wide, self.text))

    def _weight_at(self, em: int) -> str:
        bold_from: float = BOLD_FONT_FROM
        if self._has_wide_characters:
            bold_from *= WIDE_BOLD_FACTOR
        return "Bold" if self.two_wide or em >= bold_from else "Regular"


#: Fitting a text tries many sizes, and looking for a font is slow.
_font_for = lru_cache(maxsize=8)(font_for)


def _row_repeats(line: Mask, stretch: float, share: float) -> Ints:
    """Return how often to repeat each row, to give a line this `share` of a stretch in height.

    The rows with the least ink are repeated, so that stems get longer and bars no thicker.
    """
    ink_in_row = line.sum(axis=1)
    inner_rows = np.flatnonzero(ink_in_row)[1:-1]
    extra_rows = round((stretch - 1) * len(inner_rows) * share)
    repeats = np.ones(len(line), int)
    if extra_rows:
        for band in np.array_split(inner_rows, extra_rows):
            emptiest = band[ink_in_row[band].argmin()]
            repeats[emptiest] += 1
    return repeats


@lru_cache(maxsize=512)
def _drawn(piece: str, path: Path, em: int) -> Mask:
    """Return some text in the font at `path`, cropped to its ink at the left and right."""
    font = ImageFont.truetype(path, em)
    # An em is left spare at each side, for ink that overhangs.
    image = Image.new("1", (int(font.getlength(piece)) + 2 * em, (ABOVE_BASELINE + 1) * em))
    ImageDraw.Draw(image).text((em, ABOVE_BASELINE * em), piece, 1, font, anchor="ls")
    ink = np.asarray(image)
    inked_columns = np.flatnonzero(ink.any(axis=0))
    if len(inked_columns):
        return ink[:, inked_columns[0] : inked_columns[-1] + 1]
    width = max(1, em // SPACES_PER_EM) if piece.isspace() else 0
    return ink[:, :width]

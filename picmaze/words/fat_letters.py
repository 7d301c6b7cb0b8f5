"""Set a name in capitals that are fat enough for roads to run inside them.

The letters stand apart, and are made as large and as tall as their room allows. Lengths are pixels.
"""

from itertools import groupby
from math import ceil
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFont
from skimage.morphology import isotropic_dilation

from picmaze.errors import PicmazeError
from picmaze.imaging import masks
from picmaze.imaging.fonts import bundled_font, font_for, friendly_font
from picmaze.imaging.text_forms import plain_text
from picmaze.model.arrays import Mask
from picmaze.options.checks import StrPath
from picmaze.words.wrapping import Lines, line_breaks

#: The size at which the font is drawn.
EM = 400
# The rest are ems.
#: The font's letters are fattened by this much on the outside.
FATTER = 0.03
LETTER_GAP = 0.075
SPACE = 0.2
#: Wide enough for a road to run back between two lines.
LINE_GAP = 0.2

#: A part of a letter that is smaller than this share of its largest is an accent, and stays thin.
ACCENT = 0.25
#: Letters are made at most this many times as tall as the font has them.
MOST_STRETCH = 2.2


class FatLetter(NamedTuple):
    mask: Mask
    #: Its top left corner, as x + yj.
    corner: complex
    #: The number of its line.
    line: int


class FatName(NamedTuple):
    letters: list[FatLetter]
    #: Its width + height * j.
    size: complex

    def scale_in(self, room: complex) -> float:
        """Return how many times as large it can be, in a room of this width + height * j."""
        return min(room.real / self.size.real, room.imag / self.size.imag)

    def size_in(self, room: complex) -> complex:
        """Return its size at that scale, once it is stretched to use any spare height."""
        scale = self.scale_in(room)
        height = min(room.imag, MOST_STRETCH * scale * self.size.imag)
        return complex(scale * self.size.real, height)


def ways_to_set(text: str, chosen_font: StrPath | None) -> list[FatName]:
    """Return the name as it would be with each way of breaking it into lines."""
    text = plain_text(text.replace("\\n", "\n").upper()).strip()
    path = fat_font_for(text, chosen_font)
    font = ImageFont.truetype(path, EM)
    drawn = {char: _drawn(char, font) for char in set(text) if not char.isspace()}
    if path == friendly_font():  # the round font that comes with picmaze
        drawn["B"] = _plain_b(like=font)
    drawn = {char: letter for char, letter in drawn.items() if letter.mask.any()}
    if drawn.keys().isdisjoint(text):
        raise PicmazeError("The text has nothing to draw", "give some letters")
    return [_set(lines, drawn) for lines in line_breaks(text)]


def fat_font_for(text: str, chosen: StrPath | None) -> Path:
    """Return the user's font; or the round one, which has only western Europe's letters."""
    try:
        return font_for(text, chosen or friendly_font(), "Black")
    except PicmazeError:
        return font_for(text, chosen, "Black")


def _drawn(char: str, font: ImageFont.FreeTypeFont) -> FatLetter:
    """Draw one letter, and fatten it. Its corner is measured from the baseline."""
    spare = ceil(FATTER * EM)
    left, top, right, bottom = map(int, font.getbbox(char, anchor="ls", stroke_width=spare))
    image = Image.new("1", (right - left, bottom - top))
    ImageDraw.Draw(image).text((-left, -top), char, 1, font, anchor="ls")
    ink = np.array(image)
    if not ink.any():
        return FatLetter(ink, 0, line=0)
    strokes = masks.parts_of_at_least(ink, ACCENT * masks.largest_area(ink))
    # It grows only outwards, so that the hole of an A or an R stays open.
    holes = masks.with_holes_filled(ink) & ~ink
    fat = ink | (isotropic_dilation(strokes, FATTER * EM) & ~holes)
    rows, columns = masks.bounds(fat)
    return FatLetter(fat[rows, columns], 1j * (top + rows.start), line=0)


def _plain_b(like: ImageFont.FreeTypeFont) -> FatLetter:
    """Draw a B as tall as this font's. The round font's own has a gap, and is taken for a D."""
    plain = ImageFont.truetype(bundled_font("Black"), EM)
    _, wanted_top, _, _ = like.getbbox("B", anchor="ls")
    _, plain_top, _, _ = plain.getbbox("B", anchor="ls")
    return _drawn("B", plain.font_variant(size=EM * wanted_top / plain_top))


def _set(lines: Lines, drawn: dict[str, FatLetter]) -> FatName:
    """Stack the lines, each in the middle of the widest."""
    rows = [row for line in lines if (row := _side_by_side(line, drawn))]
    width = max(_far_corner(row).real for row in rows)
    letters = []
    top = 0.0
    for number, row in enumerate(rows):
        highest = min(letter.corner.imag for letter in row)
        shift = complex((width - _far_corner(row).real) / 2, top - highest)
        letters += [FatLetter(letter.mask, letter.corner + shift, number) for letter in row]
        top = _far_corner(letters).imag + LINE_GAP * EM
    return FatName(letters, _far_corner(letters))


def _side_by_side(line: str, drawn: dict[str, FatLetter]) -> list[FatLetter]:
    """Place a line's letters from left to right. Whatever is not in `drawn` counts as a space."""
    letters = []
    left = 0.0
    for is_a_word, chars in groupby(line, key=drawn.__contains__):
        if not is_a_word:
            left += SPACE * EM
            continue
        for letter in map(drawn.__getitem__, chars):
            letters.append(letter._replace(corner=letter.corner + left))
            left += letter.mask.shape[1] + LETTER_GAP * EM
    return letters


def _far_corner(letters: list[FatLetter]) -> complex:
    """Return the bottom right corner of the box round some letters."""
    right = max(letter.corner.real + letter.mask.shape[1] for letter in letters)
    bottom = max(letter.corner.imag + letter.mask.shape[0] for letter in letters)
    return complex(right, bottom)

"""Set a name in capitals that are fat enough to hold a maze.

The letters stand apart, and are made as fat, and then as tall and as wide, as their room allows.
Points are x + yj, and sizes are width + height * j. A length of 1 is the width of a stroke, unless
it says otherwise.
"""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from picmaze.errors import PicmazeError
from picmaze.imaging.fonts import font_for, friendly_font
from picmaze.imaging.text_forms import plain_text
from picmaze.model.curves import Points
from picmaze.options.checks import StrPath
from picmaze.words.capitals import Capital, Line, listed_capital, traced_capital
from picmaze.words.wrapping import line_breaks

LETTER_GAP = 0.36
#: What a space adds to that.
SPACE = 0.9
#: Wide enough for a road to run back between two rows.
ROW_GAP = 1.6
#: Several rows have this much to their left, for a road to run up to the first.
BESIDE_ROWS = 1.0
#: In letters. A name of one word may be set in two rows if it is this long.
SHORTEST_TO_SPLIT = 9
#: In letters. It is split up to this far from its middle, to be split between syllables.
SYLLABLE_WORTH = 1.6
VOWELS = frozenset("AEIOUY")
#: The width of an accent's strokes.
ACCENT = 0.6
#: The greatest height of a letter's middle lines, in a name of these widths. Tall letters make a
#: short name spindly, but a long one needs them to fill its page.
MOST_HEIGHTS = 4.3, 6.0
NAME_WIDTHS = 9, 16
#: The least and the most that they are widened by, as factors.
NARROWEST = 0.8
WIDEST = 1.4


class FatLetter(NamedTuple):
    """The middle lines of a letter's strokes, at its place. `Capital` says what each list has."""

    body: list[Points]
    loose: list[Points]
    accents: list[Points]
    #: The number of its row.
    row: int

    @property
    def lines(self) -> list[Points]:
        return [*self.body, *self.loose, *self.accents]

    def placed(self, scale: float, shift: complex) -> "FatLetter":
        def moved(lines: list[Points]) -> list[Points]:
            return [scale * line + shift for line in lines]

        return FatLetter(moved(self.body), moved(self.loose), moved(self.accents), self.row)


class FatName(NamedTuple):
    #: The top left corner of the box round them is at 0.
    letters: list[FatLetter]
    size: complex

    def stroke_in(self, room: complex) -> float:
        """Return the width that its strokes can have in this room, in the room's units."""
        return min(room.real / self.size.real, room.imag / self.size.imag)


@dataclass(frozen=True)
class NameRows:
    """A name that has been broken into rows. A space in one is None."""

    rows: list[list[Capital | None]]
    #: Whether a word runs on from one row to the next, which is harder to read.
    splits_a_word: bool = False

    @property
    def _capitals(self) -> list[Capital]:
        return [capital for row in self.rows for capital in row if capital]

    @property
    def _least_height(self) -> float:
        return max(capital.least_height for capital in self._capitals)

    def fattest_stroke(self, room: complex, may_narrow: bool = False) -> float:
        """Return the width that its strokes can have in this room, in the room's units."""
        widening = NARROWEST if may_narrow else 1
        return self._set(complex(widening, self._least_height)).stroke_in(room)

    def filling(self, room: complex) -> FatName:
        """Return it as tall and as wide as it can well be in this room."""
        least = complex(NARROWEST, self._least_height)
        small = self._set(least).size
        most_height = np.interp(small.real, NAME_WIDTHS, MOST_HEIGHTS)
        most = complex(WIDEST, max(most_height, self._least_height))
        large = self._set(most).size
        # Its size grows evenly with each of the two scales.
        widening = np.interp(room.real, (small.real, large.real), (least.real, most.real))
        height = np.interp(room.imag, (small.imag, large.imag), (least.imag, most.imag))
        return self._set(complex(widening, height))

    def _set(self, scale: complex) -> FatName:
        """Stack the rows, with their lines widened by the scale's x, and as tall as its y."""
        rows = [_side_by_side(row, scale, number) for number, row in enumerate(self.rows)]
        bounds = [_bounds_of(row) for row in rows]
        width = max((far - near).real for near, far in bounds)
        left = BESIDE_ROWS if len(rows) > 1 else 0
        letters = []
        top = 0.0
        for row, (near, far) in zip(rows, bounds, strict=True):
            corner = complex(left + (width - (far - near).real) / 2, top)
            letters += [letter.placed(1, corner - near) for letter in row]
            top += (far - near).imag + ROW_GAP
        return FatName(letters, complex(left + width, top - ROW_GAP))


def ways_to_set(text: str, chosen_font: StrPath | None) -> list[NameRows]:
    """Return the name as it would be with each way of breaking it into rows."""
    text = plain_text(text.replace("\\n", "\n").upper()).strip()
    path = fat_font_for(text, chosen_font)
    capitals = {}
    for char in set(text):
        listed = None if chosen_font else listed_capital(char)
        capitals[char] = None if char.isspace() else listed or traced_capital(char, path)
    if not any(capitals.values()):
        raise PicmazeError("The text has nothing to draw", "give some letters")
    ways = []
    for lines in line_breaks(text):
        rows = [[capitals[char] for char in line] for line in lines]
        ways.append(NameRows([row for row in rows if any(row)]))
    if len(text) >= SHORTEST_TO_SPLIT and all(capitals.values()):
        word = [capitals[char] for char in text]
        at = _best_split(text)
        ways.append(NameRows([word[:at], word[at:]], splits_a_word=True))
    return ways


def _best_split(word: str) -> int:
    """Return where to split a word: near its middle, and before what looks like a syllable."""

    def faults(at: int) -> float:
        begins_a_syllable = word[at - 1] not in VOWELS and not VOWELS.isdisjoint(word[at : at + 2])
        return abs(at - len(word) / 2) + (0 if begins_a_syllable else SYLLABLE_WORTH)

    return min(range(1, len(word)), key=faults)


def fat_font_for(text: str, chosen: StrPath | None) -> Path:
    """Return the user's font; or the round one, which has only western Europe's letters."""
    try:
        return font_for(text, chosen or friendly_font(), "Black")
    except PicmazeError:
        return font_for(text, chosen, "Black")


def _side_by_side(row: list[Capital | None], scale: complex, number: int) -> list[FatLetter]:
    """Place a row's letters from left to right."""
    letters = []
    left = 0.0
    for capital in row:
        if capital is None:
            left += SPACE
            continue
        width = scale.real * capital.width
        body = [line.drawn(scale) for line in capital.body]
        loose = [line.drawn(scale) for line in capital.loose]
        accents = [_accent(line, complex(width, scale.imag)) for line in capital.accents]
        letters.append(FatLetter(body, loose, accents, number).placed(1, left))
        left += width + 1 + LETTER_GAP
    return letters


def _accent(line: Line, letter: complex) -> Points:
    """Place an accent's line over a letter whose lines have this size, or under it."""
    points = line.drawn(1 + 1j)
    is_below = points[0].imag > 0
    return np.asarray(points + complex(letter.real / 2, letter.imag if is_below else 0))


def _bounds_of(letters: list[FatLetter]) -> tuple[complex, complex]:
    """Return the top left and the bottom right corners of the box round some letters' strokes."""
    diagonal = np.array([-1 - 1j, 1 + 1j]) / 2
    corners = []
    for letter in letters:
        corners += [np.add.outer(line, diagonal) for line in (*letter.body, *letter.loose)]
        corners += [np.add.outer(line, ACCENT * diagonal) for line in letter.accents]
    near, far = np.concatenate(corners).T
    return complex(near.real.min(), near.imag.min()), complex(far.real.max(), far.imag.max())

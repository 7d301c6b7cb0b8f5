"""Set words on a maze's cells: spaced, and as large and as tall as their space allows.

    # . # . # # #
    # # # . . # .       #  the letters' cells
    # . # - # # #       -  a *join*: the baseline from one letter's foot to the next one's

A *size* is about the width of an n, in cells. `scripts.py` draws the letters, and `wrapping.py`
lists the ways to break the text into lines.
"""

from bisect import bisect_left
from functools import cached_property
from itertools import pairwise
from math import inf

import numpy as np

from picmaze.errors import PicmazeError
from picmaze.imaging import masks
from picmaze.imaging.text_forms import plain_text
from picmaze.model.arrays import Mask
from picmaze.model.drawing import Setting
from picmaze.options.maze import Reading
from picmaze.words import alphabet
from picmaze.words.scripts import Alphabet, Font
from picmaze.words.wrapping import Lines, line_breaks

MAX_CHARACTERS = 200
#: Where nothing limits them, lines are broken to suit a block this many times as wide as high.
BEST_ASPECT = 1.5
#: The sizes that are tried: in small steps up to 12, and then each some 5% more than the last.
SIZES = [*np.arange(2, 12, 0.4).round(1).tolist(), *np.geomspace(12, 400, 70).round().tolist()]
#: The ways to break a text are compared at this size.
TRIAL_SIZE = 12
#: Each line multiplies a way's score by this, so that fewer lines win a tie.
FEWER_LINES = 0.95
#: This many of the best ways are then fitted in earnest, as rounding to cells may favour either.
WAYS_FITTED = 2
#: Letters are made taller by the first of these factors that fits.
STRETCHES = (1.45, 1.3, 1.2, 1.1, 1.0)
#: The factor where nothing limits them.
USUAL_STRETCH = 1.2

#: The gap between letters, as a share of their size.
LETTER_GAP = 0.27
#: Cells that are added to it before it is rounded down, where the letters must be tight,
TIGHT_GAP_BIAS = 0.15
#: or before it is rounded to the nearest cell, where there is room.
ROOMY_GAP_BIAS = 0.2
#: The gap between lines, as a share of the size.
LINE_GAP = 0.5
#: Cells. A gap this wide lets a path go out and back. Only tight letters may have less.
TWO_WAY_GAP = 2


class Words:
    """A text, which can be set at any size. It is the `Lettering` of a `Drawing`."""

    def __init__(self, text: str, reading: Reading, two_wide: bool = False) -> None:
        """Take the text, and the user's `reading` options, which give a font and capitals.

        In a maze with no stones, each stroke is walked out and back, so it must be `two_wide`.
        """
        text = plain_text(text).replace("\\n", "\n").strip()
        if not 0 < len(text) <= MAX_CHARACTERS:
            raise PicmazeError(
                f"The text has {len(text)} characters", f"give 1 to {MAX_CHARACTERS}"
            )
        if reading.capitals:
            text = text.upper()
        self.text = text
        self.font = reading.font
        uses_alphabet = alphabet.knows(text) and not reading.font
        self._script = Alphabet(two_wide) if uses_alphabet else Font(text, reading.font, two_wide)
        self._least_gap = TWO_WAY_GAP if two_wide else 1
        on_one_line = (" ".join(text.split()),)
        self._set(on_one_line, TRIAL_SIZE)  # this refuses a text with nothing to draw

    def at(self, size: float) -> Setting:
        """Set the words in a block of `BEST_ASPECT`, as legibly as plain letters of this size."""
        lines = self._best_lines(columns=BEST_ASPECT, rows=1)[0]
        # A script with more intricate letters must be larger by that factor to be as easy to read.
        own_size = size * self._script.intricacy + 0.5  # a script rounds its size down
        return self._set(lines, own_size, USUAL_STRETCH, columns=inf)

    def within(self, columns: int, rows: int) -> Setting | None:
        """Set the words as large as fits; or return None if even the smallest letters do not."""
        ways = self._best_lines(columns, rows)[:WAYS_FITTED]
        settings = filter(None, (self._largest_within(lines, columns, rows) for lines in ways))
        return max(settings, key=lambda setting: setting.size, default=None)

    def _largest_within(self, lines: Lines, columns: int, rows: int) -> Setting | None:
        """Find the largest size at which these lines fit, and stretch them to fill the rows."""

        def fits(setting: Setting) -> bool:
            height, width = setting.cells.shape
            return bool(height <= rows and width <= columns)

        def is_too_large(size: float) -> bool:
            return not fits(self._set(lines, size))

        sizes = [size for size in SIZES if size < min(columns, rows)]
        first_too_large = bisect_left(sizes, True, key=is_too_large)
        if first_too_large == 0:
            return None
        size = sizes[first_too_large - 1]
        tallest_first = (self._set(lines, size, stretch, columns) for stretch in STRETCHES)
        return next(filter(fits, tallest_first))

    def _best_lines(self, columns: float, rows: float) -> list[Lines]:
        """Return the ways to break the text, those that allow the largest letters first."""

        def score(lines: Lines) -> float:
            height, width = self._extents[lines]
            return float(min(columns / width, rows / height) * FEWER_LINES ** len(lines))

        return sorted(self._extents, key=score, reverse=True)

    @cached_property
    def _extents(self) -> dict[Lines, tuple[int, ...]]:
        """The height and width of each way to break the text, which every grid asks for."""
        ways = line_breaks(self.text)
        return {lines: self._set(lines, TRIAL_SIZE).cells.shape for lines in ways}

    def _set(self, lines: Lines, size: float, stretch: float = 1, columns: float = 0) -> Setting:
        """Set these lines, centred. The letters are tight, unless they fit `columns` spaced out."""
        drawn = [self._script.letters(line, size, stretch) for line in lines]
        gap = max(TWO_WAY_GAP, round(LETTER_GAP * size + ROOMY_GAP_BIAS))
        if any(_width(letters, gap) > columns for letters, _ in drawn):
            gap = max(self._least_gap, int(LETTER_GAP * size + TIGHT_GAP_BIAS))
        width = max(_width(letters, gap) for letters, _ in drawn)
        line_gap = max(TWO_WAY_GAP, int(LINE_GAP * size))

        all_cells = []
        all_joins = []
        for letters, baseline in drawn:
            cells, joins = _side_by_side(letters, baseline, gap)
            if cells.any():
                inked_rows, _ = masks.bounds(cells)
                spare = width - cells.shape[1]
                padding = (0, line_gap), (spare // 2, spare - spare // 2)
                all_cells.append(np.pad(cells[inked_rows], padding))
                all_joins.append(np.pad(joins[inked_rows], padding))
        if not all_cells:
            raise PicmazeError("The text has nothing to draw", "give some letters")
        return Setting(
            cells=np.vstack(all_cells)[:-line_gap],
            joins=np.vstack(all_joins)[:-line_gap],
            size=self._script.legibility(size),
        )


def _width(letters: list[Mask], gap: int) -> int:
    return sum(letter.shape[1] + gap for letter in letters) - gap


def _side_by_side(letters: list[Mask], baseline: int, gap: int) -> tuple[Mask, Mask]:
    """Return the cells of a line of letters, and its joins. `baseline` is the row they stand on."""
    cells = np.zeros((len(letters[0]), _width(letters, gap)), bool)
    feet = []  # for each letter that touches the baseline, the columns where it does
    left = 0
    for letter in letters:
        width = letter.shape[1]
        cells[:, left : left + width] = letter
        if letter[baseline].any():
            feet.append(left + np.flatnonzero(letter[baseline]))
        left += width + gap
    joins = np.zeros_like(cells)
    for foot, next_foot in pairwise(feet):
        joins[baseline, foot[-1] + 1 : next_foot[0]] = True
    return cells, joins

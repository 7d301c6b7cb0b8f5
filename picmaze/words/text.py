"""Set words on cells: spaced, and as large and as tall as their space allows."""

from bisect import bisect_left
from functools import cached_property
from itertools import pairwise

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
BEST_ASPECT = 1.5
#: Letter sizes, in cells across an n.
SIZES = [*np.arange(2, 12, 0.4).round(1).tolist(), *np.geomspace(12, 400, 70).round().tolist()]
GAUGE = 12  # the size at which lines are compared
FEWER_LINES = 0.95  # each extra line multiplies the score by this, so that fewer lines win ties
STRETCHES = (1.45, 1.3, 1.2, 1.1, 1.0)
LETTER_GAP, LINE_GAP = 0.27, 0.5  # in sizes


class Words:
    def __init__(self, text: str, reading: Reading, two_wide: bool = False) -> None:
        """With no stepping stones a stroke is walked out and back, so it must be `two_wide`."""
        text = plain_text(text).replace("\\n", "\n").strip()
        if not 0 < len(text) <= MAX_CHARACTERS:
            raise PicmazeError(
                f"The text has {len(text)} characters", f"give 1 to {MAX_CHARACTERS}"
            )
        self._text = text = text.upper() if reading.capitals else text
        own = alphabet.knows(text) and not reading.font
        self._script = Alphabet(two_wide) if own else Font(text, reading.font, two_wide)
        self._least_gap = 1 + two_wide
        self._set((" ".join(text.split()),), GAUGE, 1)  # refuses a text with nothing to draw

    def at(self, size: float) -> Setting:
        """Set the words in a block of `BEST_ASPECT`, with letters of this size."""
        lines = self._best_lines(BEST_ASPECT, 1)[0]
        return self._set(lines, size * self._script.intricacy + 0.5, STRETCHES[2], spare=None)

    def within(self, columns: int, rows: int) -> Setting | None:
        """Set the words as large as fits; None if even the smallest letters do not."""

        def fits(setting: Setting) -> bool:
            return len(setting.cells) <= rows and len(setting.cells.T) <= columns

        settings = []
        for lines in self._best_lines(columns, rows)[:2]:
            sizes = [size for size in SIZES if size < min(columns, rows)]
            count = bisect_left(sizes, True, key=lambda size: not fits(self._set(lines, size, 1)))
            if count:
                taller = (self._set(lines, sizes[count - 1], by, columns) for by in STRETCHES)
                settings.append(next(filter(fits, taller)))
        return max(settings, key=lambda setting: setting.size, default=None)

    def _best_lines(self, columns: float, rows: float) -> list[Lines]:
        """The ways to break the text, those that allow the largest letters first."""

        def scale(lines: Lines) -> float:
            height, width = self._extents[lines]
            return float(min(columns / width, rows / height) * FEWER_LINES ** len(lines))

        return sorted(self._extents, key=scale, reverse=True)

    @cached_property
    def _extents(self) -> dict[Lines, tuple[int, ...]]:
        """The height and width of each way to break the text, which every grid asks for."""
        ways = line_breaks(self._text)
        return {lines: self._set(lines, GAUGE, 1).cells.shape for lines in ways}

    def _set(self, lines: Lines, size: float, stretch: float, spare: int | None = 0) -> Setting:
        """Letters are spaced more widely if they would still fit in `spare` columns."""
        rows = [self._script.letters(line, size, stretch) for line in lines]
        gap = max(self._least_gap, int(LETTER_GAP * size + 0.15))
        roomy = max(2, round(LETTER_GAP * size + 0.2))
        if spare is None or all(_width(letters, roomy) <= spare for letters, _ in rows):
            gap = roomy
        width = max(_width(letters, gap) for letters, _ in rows)
        between = max(2, int(LINE_GAP * size))
        blocks = []
        for letters, baseline in rows:
            line = _line(letters, baseline, gap)
            if line.any():
                side = width - line.shape[2]
                line = line[:, masks.bounds(line[0])[0]]
                blocks.append(np.pad(line, ((0, 0), (0, between), (side // 2, side - side // 2))))
        if not blocks:
            raise PicmazeError("The text has nothing to draw", "give some letters")
        cells, joins = np.concatenate(blocks, axis=1)[:, :-between]
        return Setting(cells, joins, self._script.legibility(size))


def _width(letters: list[Mask], gap: int) -> int:
    return sum(letter.shape[1] + gap for letter in letters) - gap


def _line(letters: list[Mask], baseline: int, gap: int) -> Mask:
    """The letters' cells, and the baseline from each letter's foot to the next one's."""
    cells, joins = line = np.zeros((2, len(letters[0]), _width(letters, gap)), bool)
    left, feet = 0, []
    for letter in letters:
        cells[:, left : left + letter.shape[1]] = letter
        if len(foot := np.flatnonzero(letter[baseline])):
            feet.append((left + foot[0], left + foot[-1]))
        left += letter.shape[1] + gap
    for (_, last), (first, _) in pairwise(feet):
        joins[baseline, last + 1 : first] = True
    return line

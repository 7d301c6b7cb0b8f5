"""Where things go on a page. Lengths are points."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product

import numpy as np

from picmaze.book import kdp
from picmaze.imaging.fonts import SQUEEZE, ems_of, wrapped
from picmaze.model.arrays import Box
from picmaze.options.book import Answers, Pages
from picmaze.options.checks import StrPath
from picmaze.options.maze import LEVELS, Options
from picmaze.options.paper import MM, Paper, Room
from picmaze.options.wording import worded

#: Sides, top and bottom. Some home printers cannot reach the last 17 mm.
HOME_MARGINS = 10 * MM, 12 * MM, 17.5 * MM
TITLE, NAME_LINE, NOTE, FOOT, GAP = 32, 28, 18, 16, 10  # the height of each part
RULE = 16
NOTE_SIZE, NOTE_LEADING, MOST_NOTE_LINES = 11, 13, 4
LARGE_PRINT = 16  # the least size of text that counts as large print
ACROSS_AND_DOWN = {1: (1, 1), 2: (1, 2), 4: (2, 2), 6: (2, 3)}
#: By the puzzles on a page: the size of a puzzle's heading, and the room for its marks.
SPACING = {1: (17, 18), 2: (13, 14), 4: (11, 11), 6: (11, 11)}
#: For a beginner, how much more room the marks get, and how much larger they are.
GENTLE_MARGIN, GENTLE_MARKS = 1.67, 2
STARTS, SHADINGS = ("from_arrow", "from_dot"), ("shade_picture", "shade_words")


@dataclass(frozen=True)
class Layout:
    paper: Paper
    pages: Pages
    puzzles: int
    font: StrPath | None = None
    #: Whether there is a line for the rule of the stones.
    stones: bool = True
    #: The number of the book's last page.
    last_page: int = 1
    #: Whether a wide maze turns the page (a single sheet), or turns on it (a book).
    page_turns: bool = False

    @classmethod
    def of_one(cls, paper: Paper, stones: bool) -> "Layout":
        """A single sheet, whose answer is a file of its own."""
        return cls(paper, Pages(answers="none"), 1, stones=stones, page_turns=True)

    @cached_property
    def size(self) -> tuple[float, float]:
        """A card's front has the orientation that was chosen, so its sheet has the other."""
        width, height = self.paper.size()
        return (height, width) if self.paper.card else (width, height)

    @property
    def answers(self) -> Answers:
        return self.pages.answers or ("separate" if self.paper.card else "end")

    @property
    def keys_per_page(self) -> int:
        return 1 if self.puzzles == 1 else 6 if self.pages.per_page > 1 else 4

    @property
    def zoom(self) -> float:
        """How much larger than usual the text is."""
        return LARGE_PRINT / NOTE_SIZE if self.paper.large_print else 1

    def sized(self, usual: float) -> float:
        return max(LARGE_PRINT, self.zoom * usual) if self.paper.large_print else usual

    def say(self, name: str, **values: object) -> str:
        """One of a page's fixed words, in its language."""
        return worded(name, self.paper.language, self.pages.wording or {}, values)

    def turned(self) -> "Layout":
        return replace(self, paper=self.paper.turned())

    def with_cell(self, cell: str | float | None) -> "Layout":
        return replace(self, paper=replace(self.paper, cell=cell)) if cell else self

    def for_keys(self) -> "Layout":
        return replace(self, paper=replace(self.paper, card=False)) if self.paper.card else self

    def room(self, level: str = Options.difficulty) -> Room:
        """The area that one puzzle's cells may fill."""
        sides = [upright := self._room_upright(level)]
        if self.paper.orientation == "auto":
            sides.append(self.turned()._room_upright(level) if self.page_turns else upright[::-1])
        return Room(tuple(sides), self.paper.cell_width())

    def _room_upright(self, level: str) -> tuple[float, float]:
        left, top, right, bottom = self.slots(1, keys=False)[0]
        heading, margin, _ = self.spacing(level, keys=False)
        return right - left - 2 * margin, bottom - top - heading - 2 * margin

    def spacing(self, level: str, keys: bool) -> tuple[float, float, float]:
        """The size of a maze's heading, the margin round it, and the scale of its marks."""
        heading, margin = SPACING[self.keys_per_page if keys else self.pages.per_page]
        size = 0 if self.paper.card else self.sized(heading)
        if LEVELS[level].gentle and not keys:
            return size, GENTLE_MARGIN * margin, GENTLE_MARKS * margin
        return size, margin, margin

    def frame(self, page: int) -> Box:
        """What the margins leave of a page or, on a card, of its front."""
        width, height = self.size
        side, top, bottom = HOME_MARGINS
        if self.paper.card:
            left, upper = (width / 2, 0.0) if width > height else (0.0, height / 2)
            return left + side, upper + top, width - side, height - top
        if not self.pages.kdp:
            return side, top, width - side, height - bottom
        inner, outer = kdp.gutter(self.last_page) + kdp.SLACK, kdp.MARGIN + kdp.SLACK
        left, right = (inner, outer) if page % 2 else (outer, inner)
        return left, outer + kdp.SLACK, width - right, height - outer - kdp.SLACK

    def title(self, keys: bool) -> str | None:
        """The title over a page of mazes. There is none if the book has a title page."""
        if keys and self.puzzles > 1:
            return self.say("answers")
        return None if self.pages.has_title_page else self.pages.title

    def note(self, start: str, shading: str | None) -> list[str]:
        """The lines of the instructions: on one line, or a sentence to each if that fits."""
        sentences = [self.say(name) for name in (start, shading) if name and self.say(name)]
        text = " ".join(sentences) if self.pages.instructions is None else self.pages.instructions
        left, _, right, _ = self.frame(1)
        ems = (right - left) / self.sized(NOTE_SIZE)
        lines = wrapped(
            text, self.font, ems * (SQUEEZE if self.paper.large_print else 1), MOST_NOTE_LINES
        )
        own_lines = len(lines) == len(sentences) and self.pages.instructions is None
        if own_lines and all(ems_of(sentence, self.font) <= ems for sentence in sentences):
            return sentences
        return lines

    @cached_property
    def _note_height(self) -> float:
        lines = max(len(self.note(*names)) for names in product(STARTS, SHADINGS))
        return (NOTE + (lines - 1) * NOTE_LEADING if lines else 0) + RULE * self.stones

    @property
    def foot(self) -> float:
        """The height that is kept for the page's number."""
        return 0 if self.paper.card else FOOT * self.zoom

    def slots(self, page: int, keys: bool) -> list[Box]:
        left, top, right, bottom = self.frame(page)
        top += self.zoom * TITLE * bool(self.title(keys))
        top += self.zoom * NAME_LINE * (self.pages.name_line and not keys)
        bottom -= self.foot + (0 if keys else self.zoom * self._note_height)
        across, down = ACROSS_AND_DOWN[self.keys_per_page if keys else self.pages.per_page]
        if right - left > bottom - top:
            across, down = down, across
        width, height = (right - left + GAP) / across, (bottom - top + GAP) / down
        corners = [(left + x * width, top + y * height) for y, x in np.ndindex(down, across)]
        return [(x, y, x + width - GAP, y + height - GAP) for x, y in corners]

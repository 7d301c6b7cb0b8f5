"""Where things go on a page. Lengths are points."""

from dataclasses import dataclass, replace
from functools import cached_property
from math import ceil

import numpy as np

from picmaze.book import kdp
from picmaze.book.options import Pages
from picmaze.checks import StrPath
from picmaze.fonts import wrapped
from picmaze.grid import Box
from picmaze.paper import MM, Paper, Room

#: Sides, top and bottom. Some home printers cannot reach the last 17 mm.
HOME_MARGINS = 10 * MM, 12 * MM, 17.5 * MM
TITLE, NAME_LINE, NOTE, FOOT, GAP = 32, 28, 18, 16, 10  # the height of each part
RULE = 16
NOTE_SIZE, NOTE_LEADING, MOST_NOTE_LINES = 11, 13, 4
ACROSS_AND_DOWN = {1: (1, 1), 2: (1, 2), 4: (2, 2), 6: (2, 3)}
#: By the puzzles on a page: the size of a puzzle's heading, and the room for its marks.
SPACING = {1: (17, 18), 2: (13, 14), 4: (11, 11), 6: (11, 11)}
PICTURE_NOTE = "Find the way from the {} to the star, then shade the path to find the picture."
STONES_RULE = "Shade the path, but not the stones:"
PLAIN_NOTE = "Find the way from the {} to the star."


@dataclass(frozen=True)
class Layout:
    paper: Paper
    pages: Pages
    puzzles: int
    font: StrPath | None = None
    #: Whether there is a line for the rule of the stones.
    stones: bool = False

    @classmethod
    def of_one(cls, paper: Paper, stones: bool) -> "Layout":
        """A single sheet, whose answer is a file of its own."""
        return cls(paper, Pages(answers="none"), 1, stones=stones)

    @cached_property
    def size(self) -> tuple[float, float]:
        return self.paper.size()

    @property
    def keys_per_page(self) -> int:
        return 1 if self.puzzles == 1 else 6 if self.pages.per_page > 1 else 4

    @property
    def puzzle_pages(self) -> int:
        return ceil(self.puzzles / self.pages.per_page)

    @property
    def page_count(self) -> int:
        keys = ceil(self.puzzles / self.keys_per_page) if self.pages.answers == "end" else 0
        return self.puzzle_pages + keys

    @property
    def page_turns(self) -> bool:
        """Whether a wide maze turns the page (a single sheet), or turns on it (a book)."""
        return self.puzzles == 1 and self.pages.per_page == 1 and not self.pages.kdp

    def turned(self) -> "Layout":
        return replace(self, paper=self.paper.turned())

    def room(self) -> Room:
        """What one puzzle's cells may fill."""
        sides = [upright := self._room_upright()]
        if self.paper.orientation == "auto":
            sides.append(self.turned()._room_upright() if self.page_turns else upright[::-1])
        return Room(tuple(sides), self.paper.cell_width())

    def _room_upright(self) -> tuple[float, float]:
        left, top, right, bottom = self.slots(1, keys=False)[0]
        heading, margin = SPACING[self.pages.per_page]
        return right - left - 2 * margin, bottom - top - heading - 2 * margin

    def frame(self, page: int) -> Box:
        """What the margins leave of a page."""
        width, height = self.size
        if not self.pages.kdp:
            side, top, bottom = HOME_MARGINS
            return side, top, width - side, height - bottom
        inner, outer = kdp.gutter(self.page_count) + kdp.SLACK, kdp.MARGIN + kdp.SLACK
        left, right = (inner, outer) if page % 2 else (outer, inner)
        return left, outer + kdp.SLACK, width - right, height - outer - kdp.SLACK

    def title(self, keys: bool) -> str | None:
        return "Answers" if keys and self.puzzles > 1 else self.pages.title

    def note(self, pictures: bool = True, start: str = "arrow") -> list[str]:
        """The lines of the instructions."""
        built_in = (PICTURE_NOTE if pictures else PLAIN_NOTE).format(start)
        text = built_in if self.pages.instructions is None else self.pages.instructions
        left, _, right, _ = self.frame(1)
        return wrapped(text, self.font, (right - left) / NOTE_SIZE, MOST_NOTE_LINES)

    @cached_property
    def _note_height(self) -> float:
        lines = len(self.note())
        return (NOTE + (lines - 1) * NOTE_LEADING if lines else 0) + RULE * self.stones

    def slots(self, page: int, keys: bool) -> list[Box]:
        left, top, right, bottom = self.frame(page)
        top += TITLE * bool(self.title(keys)) + NAME_LINE * (self.pages.name_line and not keys)
        bottom -= FOOT + self._note_height * (not keys)
        across, down = ACROSS_AND_DOWN[self.keys_per_page if keys else self.pages.per_page]
        if right - left > bottom - top:
            across, down = down, across
        width, height = (right - left + GAP) / across, (bottom - top + GAP) / down
        corners = [(left + x * width, top + y * height) for y, x in np.ndindex(down, across)]
        return [(x, y, x + width - GAP, y + height - GAP) for x, y in corners]

"""Where things go on a page. Lengths are points."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import product
from math import sqrt

import numpy as np

from picmaze.imaging.fonts import SQUEEZE, ems_of, wrapped
from picmaze.model.arrays import Box
from picmaze.model.maze import Doors, Maze
from picmaze.model.story import Story
from picmaze.options.book import Answers, Pages
from picmaze.options.checks import StrPath
from picmaze.options.look import CARD_LOOK, PAPER_LOOK, Look
from picmaze.options.maze import LEVELS, Options
from picmaze.options.paper import MM, Paper, Room
from picmaze.options.wording import worded
from picmaze.page import kdp
from picmaze.page.stage import USUAL_SIDE, Stage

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
FRIENDLY_ZOOM = 1.2
SMALL_HEADING = 10  # over a puzzle that has a title of its own
LETTER_CELL = 8 * MM  # the least for a trail
CARD_MARGIN, CARD_BORDER = 7 * MM, 6 * MM
CARD_TITLE = 1.25  # times as large as on another page of its size
STARTS, SHADINGS = ("from_arrow", "from_dot"), ("shade_picture", "shade_words")
TO_GOAL, COLLECTINGS = "to_goal", ("collect_letters", "collect_numbers")


@dataclass(frozen=True)
class Layout:
    paper: Paper
    pages: Pages
    puzzles: int
    font: StrPath | None = None
    #: Whether there is a line for the rule of the stones.
    stones: bool = True
    #: Whether there may be a picture to shade. Only a friendly page saves the room if not.
    secrets: bool = True
    #: The number of the book's last page.
    last_page: int = 1
    #: Whether a wide maze turns the page (a single sheet), or turns on it (a book).
    page_turns: bool = False
    #: Whether it has a child's large, round type; and a line for the rule of a trail.
    friendly: bool = False
    trails: bool = False
    #: Of the puzzle in hand, whose room depends on them.
    story: Story = field(default_factory=Story)
    doors: Doors = None, None

    @classmethod
    def of_one(cls, paper: Paper, stones: bool) -> "Layout":
        """A single sheet, whose answer is a file of its own."""
        return cls(paper, Pages(answers="none"), 1, stones=stones, page_turns=True)

    @classmethod
    def of_maze(cls, paper: Paper, maze: Maze) -> "Layout":
        return cls.of_one(paper, len(maze.stones) > 0).for_maze(maze)

    def suiting(self, stories: Sequence[Story]) -> "Layout":
        friendly, trails = any(stories), any(story.trail for story in stories)
        return replace(self, friendly=self.friendly or friendly, trails=self.trails or trails)

    def with_story(self, story: Story, doors: Doors, is_secret: bool) -> "Layout":
        """A friendly page that has just this puzzle keeps room for just its instructions."""
        layout = replace(self.suiting([story]), story=story, doors=doors)
        if not layout.friendly or self.pages.per_page > 1:
            return layout
        stones = self.stones and is_secret
        return replace(layout, stones=stones, secrets=is_secret, trails=bool(story.trail))

    def for_maze(self, maze: Maze) -> "Layout":
        return self.with_story(maze.story, maze.route.doors, maze.route.hides)

    @property
    def usual_look(self) -> Look:
        return CARD_LOOK if self.paper.card else PAPER_LOOK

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
        is_roomy = self.pages.per_page <= 2 and not self.paper.card
        usual = FRIENDLY_ZOOM if self.friendly and is_roomy else 1
        return LARGE_PRINT / NOTE_SIZE if self.paper.large_print else usual

    def sized(self, usual: float) -> float:
        return max(LARGE_PRINT * self.paper.large_print, self.zoom * usual)

    def say(self, name: str, **values: object) -> str:
        """One of a page's fixed words, in its language."""
        return worded(name, self.paper.language, self.pages.wording or {}, values)

    def turned(self) -> "Layout":
        return replace(self, paper=self.paper.turned())

    def with_cell(self, cell: str | float | None) -> "Layout":
        return replace(self, paper=replace(self.paper, cell=cell)) if cell else self

    def for_keys(self) -> "Layout":
        """A key is not folded, nor spread over tiles."""
        return replace(self, paper=replace(self.paper.of_tiles(), card=False, message=None))

    def room(self, level: str = Options.difficulty) -> Room:
        """The area that one puzzle's cells may fill. A maze cannot turn from its characters."""
        sides = [upright := self._room_upright(level)]
        if self.paper.orientation == "auto" and self.page_turns:
            sides.append(self.turned()._room_upright(level))
        elif self.paper.orientation == "auto" and not self.story.has_characters:
            sides.append(upright[::-1])
        return Room(
            tuple(sides), self.paper.cell_width(), least=LETTER_CELL * bool(self.story.trail)
        )

    def _room_upright(self, level: str) -> tuple[float, float]:
        left, top, right, bottom = self.stage(self.slots(1, keys=False)[0], level, keys=False).room
        return right - left, bottom - top

    def stage(self, slot: Box, level: str, keys: bool) -> Stage:
        """What a puzzle's heading leaves of its slot."""
        (left, top, right, bottom), (heading, margin, _) = slot, self.spacing(level, keys)
        box = left, top + heading, right, bottom
        scale = sqrt(max(0, right - left) * max(0, bottom - top)) / USUAL_SIDE
        title = CARD_TITLE if self.paper.card else 1
        return Stage(self.story, self.doors, box, margin, scale, self.sized(0), title)

    def spacing(self, level: str, keys: bool) -> tuple[float, float, float]:
        """The size of a maze's heading, the margin round it, and the scale of its marks."""
        count = self.keys_per_page if keys else self.pages.per_page
        heading, margin = SPACING[2 if self.paper.card else count]  # a front is half a page
        size = self.sized(SMALL_HEADING if self.story.title else heading)
        is_headed_by_title = self.story.title and self.puzzles == 1 and not keys
        size = 0 if self.paper.card or is_headed_by_title else size
        if LEVELS[level].gentle and not keys:
            return size, GENTLE_MARGIN * margin, GENTLE_MARKS * margin
        return size, margin, margin

    def frame(self, page: int) -> Box:
        """What the margins leave of a page or, on a card, of its front."""
        width, height = self.size
        side, top, bottom = HOME_MARGINS
        if self.paper.card:
            left, upper = (width / 2, 0.0) if width > height else (0.0, height / 2)
            inset = CARD_MARGIN + CARD_BORDER
            return left + inset, upper + inset, width - inset, height - inset
        if not self.pages.kdp:
            return side, top, width - side, height - bottom
        inner, outer = kdp.gutter(self.last_page) + kdp.SLACK, kdp.MARGIN + kdp.SLACK
        left, right = (inner, outer) if page % 2 else (outer, inner)
        return left, outer + kdp.SLACK, width - right, height - outer - kdp.SLACK

    def title(self, keys: bool) -> str | None:
        """The title over a page of mazes. There is none if the book has a title page."""
        if keys and self.puzzles > 1:
            return self.say("answers")
        return None if self.pages.has_title_page or self.paper.card else self.pages.title

    def note(self, *names: str | None) -> list[str]:
        """The lines of the instructions: on one line, or a sentence to each if that fits."""
        sentences = [self.say(name) for name in names if name and self.say(name)]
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

    @property
    def is_told(self) -> bool:
        """Whether the title and the characters say where to go, so that no instruction need."""
        story = self.story
        is_whole = story.title and story.start and story.goal
        return bool(self.pages.per_page == 1 and is_whole and not self.secrets)

    @cached_property
    def _note_height(self) -> float:
        starts = [None] if self.is_told else (*STARTS, TO_GOAL) if self.friendly else STARTS
        shadings = SHADINGS if self.secrets or not self.friendly else [None]
        notes = product(starts, COLLECTINGS if self.trails else [None], shadings)
        lines = max(len(self.note(*names)) for names in notes)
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

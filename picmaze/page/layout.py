"""Where things go on a page. Lengths are points.

The page is laid out before its maze is made, so that the maze can fill just what is left:

    +---------------- frame: what the margins leave ---+
    | title                                            |
    | name line                                        |
    | +-- slot: one for each puzzle -----------------+ |
    | | heading                                      | |
    | | +-- stage: the story, round the maze's room -+ |
    | +----------------------------------------------+ |
    | instructions                                     |
    | foot: the page's number                          |
    +--------------------------------------------------+
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import product
from math import sqrt
from typing import Any, NamedTuple

from picmaze.imaging.text_fitting import SQUEEZE, ems_of, wrapped
from picmaze.model.arrays import Box
from picmaze.options.book import Answers, Pages
from picmaze.options.checks import StrPath
from picmaze.options.look import Look
from picmaze.options.paper import MM, Paper, Room
from picmaze.options.wording import worded
from picmaze.page import margins
from picmaze.page.occupant import Note, Occupant
from picmaze.page.stage import USUAL_SIDE, Stage
from picmaze.page.style import PUZZLE_PAGE, PageStyle, style_of

#: The width of a border of confetti.
CARD_BORDER = 6 * MM
#: A narrower page would leave too little for a maze, if it had a landscape round it.
LEAST_FOR_A_LANDSCAPE = 195 * MM

# The height of each part of a page, at the usual size of text.
TITLE = 32
NAME_LINE = 28
FIRST_NOTE = 18
NOTE_LEADING = 13
STONES_NOTE = 16
FOOT = 16

NOTE_SIZE = 11
MOST_NOTE_LINES = 4
#: The least size of text that counts as large print.
LARGE_PRINT = 16
#: Text for children is this many times as large.
CHILDRENS_ZOOM = 1.2

#: By the puzzles on a page: a heading's size and the maze's margin.
HEADING_AND_MARGIN = {1: (17, 18), 2: (13, 14), 4: (11, 11), 6: (11, 11)}
#: The size of the heading over a puzzle that has a title of its own.
SMALL_HEADING = 10
#: For a small child, the margin is this many times as wide, and the arrow and star as large.
GENTLE_MARGIN = 1.67
GENTLE_MARKS = 2
#: Round a scene, there is just enough to part it from a heading.
SCENE_MARGIN = 3

# The names, in `options/wording.toml`, of the sentences that instructions are made of.
FROM_ARROW, FROM_DOT, TO_GOAL = "from_arrow", "from_dot", "to_goal"
COLLECT_LETTERS, COLLECT_NUMBERS = "collect_letters", "collect_numbers"
SHADE_PICTURE, SHADE_WORDS = "shade_picture", "shade_words"


class PageBoxes(NamedTuple):
    """The parts of a page, from the top down. A part that it lacks has no height."""

    title: Box
    name_line: Box
    slots: list[Box]
    instructions: Box
    foot: Box


class Spacing(NamedTuple):
    """The sizes of what stands round one maze."""

    #: The size of a maze's heading; 0 if it has none.
    heading: float
    #: The room round the maze, and the size to which its arrow and star are drawn.
    margin: float
    marks: float


@dataclass(frozen=True)
class Layout:
    """What all the pages of a book have in common. `holding` fits it to one puzzle."""

    paper: Paper
    pages: Pages
    #: How many the book has.
    puzzles: int
    font: StrPath | None = None
    #: The number of the book's last page.
    last_page: int = 1
    #: The instructions that it keeps room for.
    notes: Note = Note.NONE
    #: Whether a wide maze turns the page (a single sheet), or turns on it (a book).
    page_turns: bool = False
    #: Whether it has a child's large, round type.
    for_children: bool = False
    occupant: Occupant = field(default_factory=Occupant)

    @classmethod
    def lone(cls, paper: Paper) -> "Layout":
        """A single sheet, whose answer is a file of its own."""
        return cls(paper, Pages(answers="none"), 1, page_turns=True)

    def suiting(self, occupants: list[Occupant]) -> "Layout":
        """For a book that has these puzzles among others."""
        notes = self.notes
        for occupant in occupants:
            notes |= occupant.notes
        # A story is true if it has anything in it, and then calls for large, round lettering.
        for_children = self.for_children or any(each.story for each in occupants)
        return replace(self, notes=notes, for_children=for_children)

    def holding(self, occupant: Occupant) -> "Layout":
        """A page that has just this puzzle keeps room for just its instructions."""
        notes = Note.NONE if self.pages.per_page == 1 else self.notes
        return replace(self, notes=notes, occupant=occupant).suiting([occupant])

    def given(self) -> dict[str, Any]:
        """The options of the paper and the pages that the user chose."""
        return self.paper.given() | self.pages.given()

    def changed(self, changes: Mapping[str, Any]) -> "Layout":
        """With other values for some options of the paper or the pages."""
        return replace(self, paper=self.paper.changed(changes), pages=self.pages.changed(changes))

    def turned(self) -> "Layout":
        return replace(self, paper=self.paper.turned())

    def with_cell(self, cell: str | float | None) -> "Layout":
        return self.changed({"cell": cell}) if cell else self

    def for_keys(self) -> "Layout":
        """A key is not folded, nor spread over tiles."""
        return replace(self, paper=replace(self.paper.of_tiles(), card=False, message=None))

    @property
    def style(self) -> PageStyle:
        return style_of(self.paper)

    @property
    def usual_look(self) -> Look:
        return self.style.look

    @property
    def takes_a_landscape(self) -> bool:
        """Whether it is a book's upright page, with room for a landscape round its one maze."""
        width, height = self.size
        is_roomy = height >= width >= LEAST_FOR_A_LANDSCAPE and self.pages.per_page == 1
        is_plain_page = self.style == PUZZLE_PAGE and not (
            self.page_turns or self.paper.large_print
        )
        return is_roomy and is_plain_page

    @property
    def _has_a_landscape(self) -> bool:
        return self.occupant.is_dressed and self.takes_a_landscape

    @property
    def answers(self) -> Answers:
        return self.pages.answers or ("separate" if self.paper.is_to_give else "end")

    @property
    def keys_per_page(self) -> int:
        if self.puzzles == 1 or not self.style.keys_share_pages:
            return 1
        return 6 if self.pages.per_page > 1 else 4

    # The words

    @property
    def zoom(self) -> float:
        """How much larger than usual the text is."""
        if self.paper.large_print:
            return LARGE_PRINT / NOTE_SIZE
        is_roomy = self.pages.per_page <= 2 and not self.paper.card
        return CHILDRENS_ZOOM if self.for_children and is_roomy else 1

    @property
    def least_text(self) -> float:
        return LARGE_PRINT if self.paper.large_print else 0

    def sized(self, usual: float) -> float:
        """The size here of text that usually has this one."""
        return max(self.least_text, self.zoom * usual)

    def say(self, name: str, **values: object) -> str:
        """One of a page's fixed words, in its language."""
        return worded(name, self.paper.language, self.pages.wording or {}, values)

    def title(self, keys: bool) -> str | None:
        """The title over a page of mazes. There is none if the book has a title page."""
        if keys and self.keys_per_page > 1:
            return self.say("answers")
        return None if self.pages.has_title_page or self.paper.is_to_give else self.pages.title

    def note(self, *names: str | None) -> list[str]:
        """Return the lines of the instructions whose sentences have these names.

        Each sentence gets its own line, if that takes no more lines than running them together.
        The user's own instructions replace them all.
        """
        sentences = [self.say(name) for name in names if name and self.say(name)]
        is_own = self.pages.instructions is not None
        text = (self.pages.instructions or "") if is_own else " ".join(sentences)
        left, _, right, _ = self.frame(1)
        ems = (right - left) / self.sized(NOTE_SIZE)
        # `wrapped` lets a line overflow if shrinking it to `SQUEEZE` of its size would mend that.
        # Large print must keep its size, so it is given that much less room.
        room = SQUEEZE * ems if self.paper.large_print else ems
        lines = wrapped(text, self.font, room, MOST_NOTE_LINES)
        each_fits = all(ems_of(sentence, self.font) <= ems for sentence in sentences)
        return sentences if not is_own and len(lines) == len(sentences) and each_fits else lines

    @property
    def story_says_the_way(self) -> bool:
        """Whether the title and the characters say where to go, so that no instruction need."""
        story = self.occupant.story
        is_whole = self.occupant.is_scene or bool(story.title and story.start and story.goal)
        # A task prints its own instruction. Any other story will do unless the path is shaded.
        is_told = story.task or (is_whole and Note.SHADING not in self.notes)
        return self.pages.per_page == 1 and bool(is_told)

    @cached_property
    def _instructions_height(self) -> float:
        """Enough for the longest that they could be."""
        if self._has_a_landscape:
            return 0  # its guide gives them
        ways = [FROM_ARROW, FROM_DOT, TO_GOAL] if self.for_children else [FROM_ARROW, FROM_DOT]
        possible = product(
            [None] if self.story_says_the_way else ways,
            [COLLECT_LETTERS, COLLECT_NUMBERS] if Note.COLLECTING in self.notes else [None],
            [SHADE_PICTURE, SHADE_WORDS] if Note.SHADING in self.notes else [None],
        )
        lines = max(len(self.note(*names)) for names in possible)
        height = FIRST_NOTE + (lines - 1) * NOTE_LEADING if lines else 0
        if Note.STONES in self.notes:
            height += STONES_NOTE
        return self.zoom * height

    # The boxes

    @cached_property
    def size(self) -> tuple[float, float]:
        """A card's front has the orientation that was chosen, so its sheet has the other."""
        width, height = self.paper.size()
        return (height, width) if self.paper.card else (width, height)

    def frame(self, number: int) -> Box:
        """What the margins leave of this page or, on a card, of its front."""
        if self.paper.card:
            return margins.frame_on_a_card(self.size)
        if self.style.mount:
            return margins.frame_in_a_mount(self.size, self.style.mount)
        if self.pages.kdp:
            return margins.frame_when_bound(self.size, number, self.last_page)
        return margins.frame_at_home(self.size)

    @property
    def _foot_height(self) -> float:
        """A gift has its title there, and any other page but a card its number."""
        if self.style.title_beneath:
            return self.style.title_beneath * min(self.size) if self.occupant.story.title else 0
        return 0 if self.paper.card else self.zoom * FOOT

    @property
    def _banner_height(self) -> float:
        """A card has its greeting on a banner, where another page has its title."""
        has_banner = self.style.banner and self.occupant.story.title
        return self.style.banner * sqrt(self.size[0] * self.size[1]) if has_banner else 0

    def boxes(self, number: int, keys: bool) -> PageBoxes:
        """For this page of puzzles, or of keys."""
        left, top, right, bottom = self.frame(number)
        below_title = top + (self.zoom * TITLE if self.title(keys) else self._banner_height)
        has_name_line = self.pages.name_line and not keys
        below_name = below_title + (self.zoom * NAME_LINE if has_name_line else 0)
        above_foot = bottom - self._foot_height
        has_instructions = self.style.has_instructions and not keys
        above_instructions = above_foot - (self._instructions_height if has_instructions else 0)
        count = self.keys_per_page if keys else self.pages.per_page
        return PageBoxes(
            title=(left, top, right, below_title),
            name_line=(left, below_title, right, below_name),
            slots=margins.slots_in((left, below_name, right, above_instructions), count),
            instructions=(left, above_instructions, right, above_foot),
            foot=(left, above_foot, right, bottom),
        )

    def spacing(self, keys: bool) -> Spacing:
        """Return the sizes round a maze, on a page of puzzles or of keys."""
        count = self.keys_per_page if keys else self.pages.per_page
        # A card's front is half a page, so it is spaced as if there were two puzzles to a page.
        heading, margin = HEADING_AND_MARGIN[2 if self.paper.card else count]
        has_title = self.occupant.story.title
        size = self.sized(SMALL_HEADING if has_title else heading)
        if self.paper.is_to_give or (has_title and self.puzzles == 1 and not keys):
            size = 0
        if self.occupant.is_scene or self._has_a_landscape:
            return Spacing(size, SCENE_MARGIN, SCENE_MARGIN)
        if self.occupant.is_gentle and not keys:
            return Spacing(size, GENTLE_MARGIN * margin, GENTLE_MARKS * margin)
        return Spacing(size, margin, margin)

    def stage(self, slot: Box, keys: bool) -> Stage:
        """What a puzzle's heading leaves of its slot."""
        left, top, right, bottom = slot
        heading, margin, _ = self.spacing(keys)
        area = max(0, right - left) * max(0, bottom - top)
        story = self.occupant.story
        return Stage(
            replace(story, title="") if self.style.sets_the_title else story,
            self.occupant.doors,
            box=(left, top + heading, right, bottom),
            margin=margin,
            # The side of a square of that area, so that wide and tall slots scale alike.
            scale=sqrt(area) / USUAL_SIDE,
            least_text=self.least_text,
            holds_its_goal=self.occupant.is_medallion,
            has_a_landscape=self._has_a_landscape and not keys,
        )

    @property
    def first_stage(self) -> Stage:
        return self.stage(self.boxes(1, keys=False).slots[0], keys=False)

    def room(self) -> Room:
        """The area that the puzzle's cells may fill."""
        upright = self._room_upright()
        sides = [upright]
        # There may be a second way to lie: on the turned page, which is laid out anew, or on its
        # side in the same room.
        if self.paper.orientation == "auto" and self.page_turns:
            sides.append(self.turned()._room_upright())
        elif self.paper.orientation == "auto" and not self.occupant.stays_upright:
            sides.append(upright[::-1])
        return Room(tuple(sides), self.paper.cell_width())

    def _room_upright(self) -> tuple[float, float]:
        left, top, right, bottom = self.first_stage.room
        return right - left, bottom - top

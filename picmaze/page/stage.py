"""A *stage* is the box that a maze shares with its story. It says where each part goes.

    +---------------------------------+
    |              title              |
    |         a line of story         |
    |   (hero)                        |
    |   +--v----------------------+   |     The *room* is what is left for the maze's cells.
    |   |          room           |   |     It is known before the maze is made, so that the
    |   +---------------------- --+   |     maze can be made to fill it.
    |                      (goal)     |
    |     [ ] [ ] [ ]  to write in    |
    +---------------------------------+

On an answer, the story's *secret*, the true picture, stands below the room; or to its right, if the
stage is wide.

Lengths are points on a page, and pixels on a screen.

`doors` has the side of the start's door and of the goal's, or None for an end that has none.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, NamedTuple

from picmaze.imaging.text_fitting import SQUEEZE, wrapped
from picmaze.model.arrays import Box
from picmaze.model.doors import Doors
from picmaze.model.story import Character, Story
from picmaze.page.canvas import BOLD_LEADING, LEADING, Canvas, paragraphs_of
from picmaze.page.doorways import LEAST_ON_PAPER, characters_and_marks, sides_of, size_of
from picmaze.page.task_note import TaskNote
from picmaze.page.tokens import add_tokens
from picmaze.page.worksheet import add_writing_boxes
from picmaze.scene.characters import as_it_hides, aspect_of, drawn_in
from picmaze.scene.shapes import Polygon, Scene
from picmaze.scene.view import View

#: Points. The side of a square that is as large as the stage of an A4 page.
USUAL_SIDE = 600


class _Length(NamedTuple):
    #: On a stage of the usual size. It grows and shrinks with the stage.
    usual: float
    least_on_paper: float


TITLE_SIZE = _Length(usual=30, least_on_paper=13)
LINE_SIZE = _Length(usual=16, least_on_paper=10)
CHARACTER_HEIGHT = _Length(usual=66, least_on_paper=LEAST_ON_PAPER)
NOTE_SIZE = _Length(usual=15, least_on_paper=12)
WRITING_BOX_HEIGHT = _Length(usual=44, least_on_paper=22)
SECRET_SIZE = _Length(usual=170, least_on_paper=30)
#: Round a maze in a landscape (see `board.py`): the bands above it, at its sides, and below it.
LANDSCAPE_HEAD = 130
LANDSCAPE_SIDE = 24
LANDSCAPE_FOOT = 98
#: Between any two parts.
GAP = _Length(usual=7, least_on_paper=4)

#: The secret takes this share of its place, which leaves room for any plate or edge round it.
FILLS_ITS_PLACE = 0.88

#: Ems. On a stage that is wider than this, a title is expected to fit on one line.
ONE_LINE_WIDTH = 14
#: The height that is kept for a title, in lines: on such a stage, and on a narrower one.
TITLE_LINES_IF_WIDE = 1.1
TITLE_LINES_IF_NARROW = 2
MOST_STORY_LINES = 6
#: The story gets this many times the height that it needs, so that no rounding makes it shrink.
STORY_SLACK = 1.01
#: Nearly all ready pictures are at most this many times as wide as they are tall. That much is kept
#: for any character at the left or right, so that the room seldom depends on which it is.
WIDEST_USUAL = 1.6


@dataclass(frozen=True)
class Stage:
    """With no story, the maze has all of the box but the margin."""

    story: Story
    doors: Doors
    box: Box
    #: The space round the maze for its arrow and star.
    margin: float
    #: How much larger than usual the story's parts are.
    scale: float
    #: The least size of text; or None where nothing has a least size, as on a screen.
    least_text: float | None
    #: Whether the goal's character is sure to have room within the maze.
    holds_its_goal: bool = False
    #: The side of the room on which the secret stands. Only an answer has one.
    secret_side: Literal["right", "bottom"] | None = None
    #: Whether the story's `dressing` is drawn, which takes in its characters and its trail's boxes.
    has_a_landscape: bool = False

    def for_an_answer(self, side: Literal["right", "bottom"] | None = None) -> "Stage":
        """Return the stage with a place for the story's secret: on this side, or the roomier."""
        if not self.story.secret:
            return self
        _, top, _, bottom = self.box
        roomier: Literal["right", "bottom"] = "right" if self._width > bottom - top else "bottom"
        return replace(self, secret_side=side or roomier)

    def _length(self, length: _Length) -> float:
        scaled = length.usual * self.scale
        return scaled if self.least_text is None else max(scaled, length.least_on_paper)

    def _text_size(self, size: _Length) -> float:
        return max(self._length(size), self.least_text or 0)

    @property
    def _width(self) -> float:
        left, _, right, _ = self.box
        return right - left

    @property
    def _title_size(self) -> float:
        return self._text_size(TITLE_SIZE)

    @property
    def _title_height(self) -> float:
        """The same for any title, so that the room is known before the characters are chosen."""
        if not self.story.title:
            return 0
        is_wide = self._width > ONE_LINE_WIDTH * self._text_size(TITLE_SIZE)
        lines = TITLE_LINES_IF_WIDE if is_wide else TITLE_LINES_IF_NARROW
        return lines * BOLD_LEADING * self._title_size

    @cached_property
    def _line_height(self) -> float:
        """The height of the story's line, which may wrap."""
        size = self._text_size(LINE_SIZE)
        # As in `Canvas.block`: `wrapped` expects that lines may be squeezed, and these will not be.
        ems = SQUEEZE * max(size, self._width) / size
        count = 0
        for paragraph in paragraphs_of(self.story.line):
            lines = wrapped(paragraph, self.story.font, ems, MOST_STORY_LINES)
            count += max(1, len(lines))
        return min(count, MOST_STORY_LINES) * LEADING * size * STORY_SLACK

    @cached_property
    def _note(self) -> TaskNote | None:
        task = self.story.task
        if task is None:
            return None
        return TaskNote(task, self._text_size(NOTE_SIZE), self._width, self.story.font)

    @cached_property
    def insets(self) -> Box:
        """What the story and the marks take on the left, at the top, on the right and below."""
        story = self.story
        gap = self._length(GAP)
        if self.has_a_landscape:
            side = self.margin + LANDSCAPE_SIDE * self.scale
            head = self._above_landscape + LANDSCAPE_HEAD * self.scale
            return side, head, side, self.margin + LANDSCAPE_FOOT * self.scale
        left, top, right, bottom = self._round_the_maze()

        words = self._title_height + self._line_height
        top += words
        if words or story.start:
            top += gap

        below = self._length(WRITING_BOX_HEIGHT) + 2 * gap if story.trail else 0
        if self._note:
            below += self._note.height + gap
        if story.has_characters:
            below += gap
        return left, top, right, bottom + below

    @property
    def _above_landscape(self) -> float:
        return self._title_height + self._line_height + self._length(GAP) + self.margin

    @property
    def landscape_box(self) -> Box:
        """What the words leave of the box. A scene fills just the same."""
        left, top, right, bottom = self.box
        margin = self.margin
        return left + margin, top + self._above_landscape, right - margin, bottom - margin

    def with_words(self, view: View, scene: Scene, title_color: str) -> Scene:
        """Return a scene of the view's maze with just its title, its line and its letters added."""
        canvas = Canvas(view.size, view.look, self.story.font, friendly=True)
        self._add_words(canvas, title_color, line_color=title_color)
        add_tokens(canvas, view, solved=False)
        added = canvas.scene()
        return replace(scene, polygons=(*scene.polygons, *added.polygons), labels=added.labels)

    def _round_the_maze(self) -> Box:
        """Return the width of the band on each side that the marks and the pictures need."""
        story = self.story
        bands = dict.fromkeys(("left", "top", "right", "bottom"), self.margin)
        goal = None if self.holds_its_goal else story.goal
        ends = zip((story.start, goal), sides_of(self.doors), self.doors, strict=True)
        for character, side, door in ends:
            if character:
                bands[side] = max(bands[side], self._band_for(character, side, door))
        if self.secret_side:
            bands[self.secret_side] += self._length(SECRET_SIZE) + self._length(GAP)
        return bands["left"], bands["top"], bands["right"], bands["bottom"]

    def _band_for(self, character: Character, side: str, door: str | None) -> float:
        """Return the room that a character needs on this side of the maze.

        It stands at its `door`, which is then on that side. With a door of None, its end is inside
        the maze, and it stands outside with a copy of that end's mark, as a map's legend does.
        """
        height = self._length(CHARACTER_HEIGHT)
        size = height * size_of(character, door)
        depth = size.imag if side in ("top", "bottom") else max(size.real, WIDEST_USUAL * height)
        start_door, _ = self.doors
        # The goal's character stands in place of the star. On the start's side, the arrow stays
        # between the maze and the character.
        takes_the_stars_place = door and side != start_door
        for_a_mark = 0 if takes_the_stars_place else self.margin
        return for_a_mark + self._length(GAP) + depth

    @property
    def room(self) -> Box:
        """The box that the maze's cells may fill."""
        left, top, right, bottom = self.box
        on_left, above, on_right, below = self.insets
        return left + on_left, top + above, right - on_right, bottom - below

    @property
    def writing_place(self) -> Box:
        """Where the boxes go in which the letters that a solver collects are written."""
        left, _, right, bottom = self.box
        bottom -= self._length(GAP)
        return left, bottom - self._length(WRITING_BOX_HEIGHT), right, bottom

    def dressed(self, view: View, scene: Scene, solved: bool) -> Scene:
        """Return a scene of the view's maze with the story added round it."""
        story = self.story
        canvas = Canvas(view.size, view.look, story.font, friendly=True)
        if view.is_on_screen:
            canvas.smallest = 1
        self._add_words(canvas, view.pen.title_color)
        if story.trail:
            add_writing_boxes(canvas, story.trail, self.writing_place, filled=solved)
        if self._note:
            left, _, right, bottom = self.box
            self._note.add_to(
                canvas, view, (left, bottom - self._note.height, right, bottom), solved
            )
        add_tokens(canvas, view, solved)
        added = canvas.scene()

        height = self._length(CHARACTER_HEIGHT)
        polygons = scene.polygons
        # A scene has its own characters. Any other maze's arrow and star are taken out, and those
        # that no character replaces are put back with the characters.
        if not view.maze.scenery:
            ends = characters_and_marks(view, story, height, self._length(GAP))
            polygons = (*(each for each in polygons if each not in view.marks), *ends)
        polygons = (*polygons, *self._secret_beside(view), *added.polygons)
        return replace(scene, polygons=polygons, labels=added.labels)

    def _secret_beside(self, view: View) -> list[Polygon]:
        """Return the true picture, in the outer part of the band that was kept for it."""
        if not (self.story.secret and self.secret_side):
            return []
        secret = as_it_hides(self.story.secret, is_colored=view.look.theme != "print")
        size = self._length(SECRET_SIZE)
        left, top, right, bottom = view.box
        _, _, on_right, below = self._round_the_maze()
        if self.secret_side == "right":
            centre = complex(right + on_right - size / 2, (top + bottom) / 2)
            height = min(size, size / aspect_of(secret))
        else:
            centre = complex((left + right) / 2, bottom + below - size / 2)
            height = min(size, (right - left) / aspect_of(secret))
        return drawn_in(view.look, secret, centre, FILLS_ITS_PLACE * height)

    def _add_words(
        self, canvas: Canvas, title_color: str | None, line_color: str | None = None
    ) -> None:
        story = self.story
        width = self._width
        title = canvas.block(story.title, self._title_size, width, self._title_height, bold=True)
        title = replace(title, color=title_color or title.color)
        line = canvas.block(story.line, self._text_size(LINE_SIZE), width, self._line_height)
        line = replace(line, color=line_color)
        above_title = self._title_height - title.height
        left, top, right, _ = self.box
        canvas.stack([above_title, title, line], (left + right) / 2, top)

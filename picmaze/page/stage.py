"""A maze with its story: a title above, characters at its doors, and boxes to write in below."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from picmaze.imaging.text_fitting import SQUEEZE, wrapped
from picmaze.model.arrays import Box
from picmaze.model.doors import Doors
from picmaze.model.story import Story
from picmaze.page.canvas import BOLD_LEADING, LEADING, Canvas
from picmaze.page.doorways import LEAST_ON_PAPER, half_size, sides_of, standing
from picmaze.page.worksheet import boxes, letters_on
from picmaze.scene.shapes import Scene
from picmaze.scene.view import View

USUAL_SIDE = 600  # points: of a square as large as an A4 page's room
#: Each length at that size, and the least that it is on paper.
TITLE, LINE, CHARACTER, BOX, GAP = (30, 13), (16, 10), (66, LEAST_ON_PAPER), (44, 22), (7, 4)
ONE_LINE = 14  # ems: with less width than this, a title gets the height of two lines
MOST_LINES = 6
WIDEST_USUAL = 1.6  # times its height: of nearly all subjects


@dataclass(frozen=True)
class Stage:
    """Where each part goes within a box. With no story, the maze has all of it."""

    story: Story
    doors: Doors
    box: Box
    #: The room for a door's mark.
    margin: float
    #: Of the usual lengths.
    scale: float
    #: The least size of text; or None where nothing has a least size, as on a screen.
    least_text: float | None
    title_zoom: float = 1

    def _length(self, usual: float, least: float) -> float:
        return max(usual * self.scale, 0 if self.least_text is None else least)

    def _text_size(self, usual: float, least: float) -> float:
        return max(self._length(usual, least), self.least_text or 0)

    @property
    def _width(self) -> float:
        return self.box[2] - self.box[0]

    @property
    def _title_size(self) -> float:
        return self.title_zoom * self._text_size(*TITLE)

    @property
    def _title_height(self) -> float:
        """The same for any title, so that the room is known before the characters are."""
        size = self._title_size
        lines = 1.1 if self._width > ONE_LINE * self._text_size(*TITLE) else 2
        return bool(self.story.title) * lines * BOLD_LEADING * size

    @cached_property
    def _line_height(self) -> float:
        size = self._text_size(*LINE)
        ems = SQUEEZE * max(size, self._width) / size
        paragraphs = self.story.line.replace("\\n", "\n").splitlines()
        lines = sum(
            len(wrapped(each, self.story.font, ems, MOST_LINES)) or 1 for each in paragraphs
        )
        return min(lines, MOST_LINES) * LEADING * size * 1.01

    @cached_property
    def insets(self) -> Box:
        """What the story and the marks take on the left, at the top, on the right and below."""
        story, gap, height = self.story, self._length(*GAP), self._length(*CHARACTER)
        bands = dict.fromkeys(("left", "top", "right", "bottom"), self.margin)
        sides = sides_of(self.doors)
        for character, side, door in zip((story.start, story.goal), sides, self.doors, strict=True):
            if character:
                half = height * half_size(character, door)
                upright = side in ("top", "bottom")
                depth = 2 * half.imag if upright else max(2 * half.real, WIDEST_USUAL * height)
                behind_arrow = side == self.doors[0] or not (story.goal and door)
                bands[side] = max(bands[side], self.margin * behind_arrow + gap + depth)
        words = self._title_height + self._line_height
        below = (self._length(*BOX) + 2 * gap) * bool(story.trail) + gap * story.has_characters
        left, top, right, bottom = bands.values()
        return left, top + words + gap * bool(words or story.start), right, bottom + below

    @property
    def room(self) -> Box:
        """For the maze's cells."""
        left, top, right, bottom = (self.box + np.multiply(self.insets, [1, 1, -1, -1])).tolist()
        return left, top, right, bottom

    @property
    def boxes_place(self) -> Box:
        """For the boxes that a trail is written in."""
        left, _, right, bottom = self.box
        bottom -= self._length(*GAP)
        return left, bottom - self._length(*BOX), right, bottom

    def dressed(self, view: View, scene: Scene, solved: bool) -> Scene:
        """A scene of the view's maze, with the story round it."""
        story, (left, top, right, _) = self.story, self.box
        canvas = Canvas(view.size, view.look, story.font, friendly=True)
        if view.hairline is None:  # a screen
            canvas.smallest = 1
        size, middle = self._title_size, (left + right) / 2
        title = canvas.block(story.title, size, self._width, self._title_height, bold=True)
        line = canvas.block(story.line, self._text_size(*LINE), self._width, self._line_height)
        canvas.stack([self._title_height - title.height, title, line], middle, top, 0.5)
        if story.trail:
            boxes(canvas, story.trail, self.boxes_place, solved)
        letters_on(canvas, view, solved)
        characters, marks = standing(view, story, self._length(*CHARACTER), self._length(*GAP))
        others = scene.polygons[: -len(view.marks)]  # the marks are painted last
        words = canvas.scene()
        polygons = (*others, *marks, *characters, *words.polygons)
        return replace(scene, polygons=polygons, labels=words.labels)

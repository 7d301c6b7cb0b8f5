"""Under a maze that has a task: its instruction on a card, and any questions that are listed.

 .---------------------------------------------------------.
(  (apple)  How many apples do you pass on the way?  [   ]  )
 '---------------------------------------------------------'

A:  7 + 5          C:  Capital of Peru?   1) Quito   2) Lima
B:  3 + 9          D:  ...
"""

from dataclasses import dataclass, replace
from functools import cached_property
from math import ceil

from picmaze.colors import mix
from picmaze.imaging.text_fitting import SQUEEZE, ems_of, wrapped
from picmaze.model.arrays import Box
from picmaze.model.tokens import Task
from picmaze.options.checks import StrPath
from picmaze.page.canvas import LEADING, SLACK, Canvas
from picmaze.page.ornaments import PALE, card
from picmaze.page.tokens import write_centred
from picmaze.scene.characters import aspect_of, drawn_in
from picmaze.scene.marks import box_round
from picmaze.scene.shapes import FLUSH_LEFT
from picmaze.scene.tokens import look_for_tokens
from picmaze.scene.view import View

# Lengths are ems of the text.
#: The height of the card's row, which is that of its picture and of the box to write in.
ROW = 2.6
#: From that row to the card's edge, and the radius of the card's corners.
PADDING = 0.45
CARD_CORNER = 1.0
#: From the row's ends to the card's.
CARD_END = 1.1
CARD = ROW + 2 * PADDING
#: The size of the instruction.
INSTRUCTION_SIZE = 1.25
#: Between two parts of that row, and between two columns of questions.
GAP = 0.7
COLUMN_GAP = 2
#: The radius of the box's corners, and the size of the answer in it.
BOX_CORNER = 0.45
ANSWER_SIZE = 1.9
#: The width of the picture's lines, as a share of its height.
PICTURE_LINE = 0.03
MOST_LINES = 4


@dataclass(frozen=True)
class TaskNote:
    """A task's instruction and its listed questions, measured so that the page can keep room."""

    task: Task
    #: The size of its text, and the width that it has.
    size: float
    width: float
    font: StrPath | None

    @property
    def height(self) -> float:
        rows = max(map(len, self._columns), default=0)
        return self.size * (CARD + rows * LEADING)

    @cached_property
    def _columns(self) -> list[list[str]]:
        """The lines of the listed questions, in as many columns as fit."""
        listed = self.task.listed
        if not listed:
            return []
        ems = self.width / self.size
        count = max(1, int((ems + COLUMN_GAP) / (self._widest(listed) + COLUMN_GAP)))
        if count == 1:
            return [
                [
                    line
                    for each in listed
                    for line in wrapped(each, self.font, SQUEEZE * ems, MOST_LINES)
                ]
            ]
        rows = ceil(len(listed) / count)
        return [list(listed[first : first + rows]) for first in range(0, len(listed), rows)]

    def _widest(self, lines: tuple[str, ...] | list[str]) -> float:
        return max(ems_of(line, self.font) for line in lines)

    def add_to(self, canvas: Canvas, view: View, place: Box, solved: bool) -> None:
        left, top, right, _ = place
        middle = (left + right) / 2
        self._add_instruction(canvas, view, complex(middle, top + self.size * CARD / 2), solved)

        widths = [self.size * (self._widest(column) + COLUMN_GAP) for column in self._columns]
        x = middle - (sum(widths) - self.size * COLUMN_GAP) / 2
        for column, width in zip(self._columns, widths, strict=True):
            for row, line in enumerate(column):
                baseline = top + self.size * (CARD + 1 + row * LEADING)
                canvas.write(line, complex(x, baseline), self.size, anchor=FLUSH_LEFT)
            x += width

    def _add_instruction(self, canvas: Canvas, view: View, middle: complex, solved: bool) -> None:
        """It shows what is to be counted or avoided. What is counted is written in a box."""
        task = self.task
        row = ROW * self.size
        gap = GAP * self.size
        end = CARD_END * self.size
        # A quiz, and `which`, have goals on their cells, and no one thing to show here.
        picture = None if task.has_many_goals else task.pictures[0]
        picture_width = row * aspect_of(picture) + gap if picture else 0
        box_width = row + gap if task.name == "collect" else 0
        room = self.width - picture_width - box_width - 2 * end
        size = INSTRUCTION_SIZE * self.size
        text_width = min(room, size * canvas.ems(task.sentence, bold=True) + SLACK)
        width = picture_width + text_width + box_width
        left = middle - width / 2

        color = view.pen.title_color or canvas.ink
        face = mix(color, canvas.paper, PALE) if view.pen.title_color else canvas.paper
        whole = box_round(middle, complex(width / 2 + end, CARD * self.size / 2))
        canvas.polygons += card(whole, CARD_CORNER * self.size, color, face)
        if picture:
            centre = left + (picture_width - gap) / 2
            canvas.polygons += drawn_in(
                look_for_tokens(view.pen), picture, centre, row, PICTURE_LINE
            )
        block = replace(canvas.block(task.sentence, size, text_width, row, bold=True), color=color)
        top = middle.imag - block.height / 2
        canvas.stack([block], left.real + picture_width + text_width / 2, top)
        if box_width:
            centre = left + picture_width + text_width + gap + row / 2
            box = box_round(centre, complex(row, row) / 2)
            canvas.polygons += card(box, BOX_CORNER * self.size, color, canvas.paper)
            if solved:
                write_centred(canvas, view.maze.answer, centre, ANSWER_SIZE * self.size)

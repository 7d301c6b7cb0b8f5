"""The small designed parts of a children's book: cards, pills, number discs and speech bubbles.

Lengths are points, and an *em* is the size of the text.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from picmaze.colors import BLACK, WHITE, is_dark, mix, with_contrast
from picmaze.model.arrays import Box
from picmaze.model.curves import unit
from picmaze.model.maze import Maze
from picmaze.options.look import Look
from picmaze.page import kdp
from picmaze.page.canvas import Canvas, widened
from picmaze.scene.marks import DISC, mark, plate
from picmaze.scene.settings import settings
from picmaze.scene.shapes import Polygon

#: The least contrast of the deep colour with white.
DEEP_CONTRAST = 4.5
#: The pale colour is this share of the way from the deep one to white.
PALE = 0.88
#: The width of the line round a card.
CARD_LINE = 1.8
#: Ems. From the middle of a line of capitals or digits down to its baseline.
BASELINE_DROP = 0.35
#: Ems. A pill's height, and what it has beyond its text at each end.
PILL_HEIGHT = 1.55
PILL_END = 0.75
#: The size of the number on a disc, and its greatest width, in radii of the disc.
NUMBER_SIZE = 1.2
NUMBER_WIDTH = 1.55
#: Shares of a bubble's height: the radius of its corners, and half the width of its tail.
BUBBLE_CORNER = 0.32
TAIL_WIDTH = 0.3


class Inks(NamedTuple):
    """The colours of a page's ornaments."""

    #: For lines, words and badges; and for the ground of a card.
    deep: str
    pale: str
    is_colored: bool

    @classmethod
    def of_setting(cls, setting: str, is_colored: bool) -> "Inks":
        deep = BLACK
        if is_colored:
            deep = with_contrast(settings()[setting].title, WHITE, DEEP_CONTRAST)
        return cls(deep, mix(deep, WHITE, PALE), is_colored)

    def on(self, paper: str) -> str:
        """Return the deep colour for words that stand on the page itself, which may be dark."""
        return with_contrast(self.deep, paper, DEEP_CONTRAST)


def inks_for(maze: Maze, look: Look) -> Inks | None:
    """Return the inks that go with a maze's scene or landscape; or None, if it has neither."""
    place = maze.scenery or maze.story.dressing
    if place is None:
        return None
    return Inks.of_setting(place.setting, place.is_colored or look.theme not in (None, "print"))


def for_a_pale_card(look: Look) -> Look:
    """Return the look of a maze on a board or a card, which is pale even if the page is dark."""
    if not is_dark(look.colors().paper):
        return look
    return Look(style=look.style, theme="light", wall_width=look.wall_width)


def card(box: Box, radius: float, edge: str, face: str = WHITE) -> list[Polygon]:
    """Return a box with round corners and a line round it."""
    inner = widened(box, -CARD_LINE)
    return [plate(box, radius, edge), plate(inner, max(0, radius - CARD_LINE), face)]


def write_on_middle(
    canvas: Canvas, text: str, middle: complex, size: float, room: float, color: str
) -> None:
    """Add a line of bold text whose capitals are centred on this point."""
    size = max(canvas.smallest, size)
    canvas.write(text, middle + 1j * BASELINE_DROP * size, size, room=room, color=color, bold=True)


def add_number_disc(
    canvas: Canvas, number: int, centre: complex, radius: float, color: str
) -> None:
    canvas.polygons.append(mark(DISC, centre, radius, color))
    write_on_middle(canvas, str(number), centre, NUMBER_SIZE * radius, NUMBER_WIDTH * radius, WHITE)


def pill_width(canvas: Canvas, text: str, size: float) -> float:
    return (canvas.ems(text, bold=True) + 2 * PILL_END) * size


def add_pill(
    canvas: Canvas, text: str, middle: complex, size: float, face: str, color: str = WHITE
) -> None:
    """Add bold words on a patch that has round ends."""
    half = complex(pill_width(canvas, text, size), PILL_HEIGHT * size) / 2
    first = middle - half
    last = middle + half
    canvas.polygons.append(plate((first.real, first.imag, last.real, last.imag), half.imag, face))
    write_on_middle(canvas, text, middle, size, 2 * half.real, color)


def add_words_within(canvas: Canvas, text: str, box: Box, size: float, color: str) -> None:
    """Add bold words in the middle of a box, in as many lines as they need."""
    left, top, right, bottom = box
    block = canvas.block(text, max(canvas.smallest, size), right - left, bottom - top, bold=True)
    block = replace(block, color=color)
    canvas.stack([block], (left + right) / 2, (top + bottom - block.height) / 2)


def add_bubble(
    canvas: Canvas, text: str, box: Box, speaker: complex, size: float, color: str
) -> None:
    """Add a speech bubble, whose tail ends at the `speaker`."""
    left, top, right, bottom = box
    height = bottom - top
    radius = BUBBLE_CORNER * height
    # The tail starts well within the bubble, at the point there that is nearest to the speaker.
    inner_left, inner_top, inner_right, inner_bottom = widened(box, -height / 2)
    root = complex(
        np.clip(speaker.real, inner_left, inner_right),
        np.clip(speaker.imag, inner_top, inner_bottom),
    )
    along = complex(unit(np.array(speaker - root)))

    def tail(inset: float, tail_color: str) -> Polygon:
        across = 1j * along * (TAIL_WIDTH * height - inset)
        tip = speaker - along * inset * abs(speaker - root) / (TAIL_WIDTH * height)
        return mark(np.array([root - across, tip, root + across]), 0, 1, tail_color)

    edge, face = card(box, radius, color)
    canvas.polygons += [tail(0, color), edge, face, tail(max(CARD_LINE, kdp.HAIRLINE), WHITE)]
    margin = radius / 2
    words = left + margin, top + margin / 2, right - margin, bottom - margin / 2
    add_words_within(canvas, text, words, size, color)

"""What every page of a book has: a frame within its margins, a number, and sizes of text to suit.

Lengths are points. Sizes of text are given as they usually are, and `Layout.sized` enlarges them
for children or for large print.
"""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from picmaze.imaging.text_fitting import shortened
from picmaze.model.maze import Maze
from picmaze.options.checks import StrPath
from picmaze.options.look import Look
from picmaze.page.canvas import Block, Canvas
from picmaze.page.layout import Layout
from picmaze.page.ornaments import add_number_disc

#: The width of a frame on which display text, such as a title page's, has its usual size.
USUAL_WIDTH = 540
#: A wide page counts as no wider than this share of its height, or its text would be too tall.
WIDEST_PROPORTION = 0.8
#: Display text takes at most this share of the frame's width.
TEXT_WIDTH = 0.86
LEAST_DISPLAY_SIZE = 10
LEAST_CAPTION_SIZE = 8

#: The size of the page's number, and the height of its baseline above the frame's foot.
NUMBER_SIZE = 9
NUMBER_RISE = 2
#: The radius of the disc that it is on, where the page has a scene.
NUMBER_DISC = 7.5
#: The size of the page's title, and the depth of its baseline below the frame's top.
TITLE_SIZE = 22
TITLE_DROP = 20


class Display(NamedTuple):
    """A style of large text, such as a title's, which grows and shrinks with its page."""

    #: On a page of the usual width.
    size: float
    #: It is set smaller if it would take more than this share of the page's height.
    most_height: float
    bold: bool = False


@dataclass(frozen=True)
class Item:
    """A finished puzzle of a book."""

    #: From 1.
    number: int
    maze: Maze
    look: Look
    #: What its key says that it is.
    caption: str = ""
    #: A font for the caption, in place of the book's.
    font: StrPath | None = None
    #: The width of a cell, as the user gave it, in place of the book's.
    cell: str | float | None = None
    #: Colours for the puzzle, where its look leaves them open. Its key does without.
    tint: Look = field(default_factory=Look)
    #: What its key's card says, in a book of scenes: its title, or else its caption.
    key_title: str = ""
    #: In a book whose ages rise: which third of their range it is in, from 1. Else it is None.
    third: int | None = None
    #: Whether it lies on its side on the page.
    turned: bool = False


class Sheet(Canvas):
    """A page of a book."""

    def __init__(self, layout: Layout, look: Look, number: int) -> None:
        look = look.over(layout.usual_look)
        super().__init__(layout.size, look, layout.font, friendly=layout.for_children)
        self.layout = layout
        self.number = number
        #: What the margins leave of the page; and its width, its height and the x of its middle.
        self.frame = layout.frame(number)
        left, top, right, bottom = self.frame
        self.width = right - left
        self.height = bottom - top
        self.middle = (left + right) / 2
        #: How much larger than usual its display text and ornaments are.
        self.scale = min(self.width, WIDEST_PROPORTION * self.height) / USUAL_WIDTH

    def display(self, text: str | None, style: Display) -> Block:
        """Return large text, scaled to the page. It is in the softer colour unless it is bold."""
        # It is large already, so the zoom that `sized` will add is taken out first.
        size = max(LEAST_DISPLAY_SIZE, style.size * self.scale / self.layout.zoom)
        width = TEXT_WIDTH * self.width
        height = style.most_height * self.height
        block = self.block(text, self.layout.sized(size), width, height, style.bold)
        return block if style.bold else replace(block, color=self.soft)

    def centred(
        self, text: str, baseline: float, size: float, color: str, bold: bool = False
    ) -> None:
        """Add a line of text in the middle of the page's width."""
        at = complex(self.middle, baseline)
        self.write(text, at, self.layout.sized(size), room=self.width, color=color, bold=bold)

    def add_number(self, disc_color: str | None = None) -> None:
        """Add the page's number: on a disc of this colour, or else plain."""
        if self.layout.last_page == 1 or self.layout.paper.is_to_give:
            return
        _, _, _, bottom = self.frame
        if disc_color:
            radius = NUMBER_DISC * self.layout.zoom
            centre = complex(self.middle, bottom - radius)
            add_number_disc(self, self.number, centre, radius, disc_color)
        else:
            self.centred(str(self.number), bottom - NUMBER_RISE, NUMBER_SIZE, self.soft)

    def add_title(self, title: str | None) -> None:
        _, top, _, _ = self.frame
        baseline = top + TITLE_DROP * self.layout.zoom
        self.centred(title or "", baseline, TITLE_SIZE, self.ink, bold=True)

    def add_caption(self, item: Item, at: complex, size: float, room: float, anchor: float) -> None:
        """Add a puzzle's caption. If it is wider than `room`, it is shrunk, and then cut short."""
        font = item.font or self.font
        most_ems = room / self.layout.sized(LEAST_CAPTION_SIZE)
        text = shortened(item.caption, font, most_ems)
        self.write(text, at, size, room=room, anchor=anchor, font=font)

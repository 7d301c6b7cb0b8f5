"""What every page of a book has. Lengths are points."""

from dataclasses import dataclass, replace

from picmaze.imaging.text_fitting import shortened
from picmaze.model.maze import Maze
from picmaze.options.checks import StrPath
from picmaze.options.look import Look
from picmaze.page.canvas import Block, Canvas
from picmaze.page.layout import Layout
from picmaze.scene.shapes import Label

SMALLEST_CAPTION = 8
USUAL_WIDTH = 540  # of a frame: display text is in proportion to it
TEXT_WIDTH = 0.86  # of the frame


@dataclass(frozen=True)
class Item:
    """A finished puzzle of a book."""

    number: int
    maze: Maze
    look: Look
    caption: str = ""
    #: For the caption.
    font: StrPath | None = None
    #: In place of the book's.
    cell: str | float | None = None
    turned: bool = False


class Sheet(Canvas):
    """A page of a book."""

    def __init__(self, layout: Layout, look: Look, number: int) -> None:
        super().__init__(
            layout.size, look.over(layout.usual_look), layout.font, layout.for_children
        )
        self.layout, self.number, self.frame = layout, number, layout.frame(number)
        left, _, right, _ = self.frame
        self.middle, self.width = (left + right) / 2, right - left

    @property
    def height(self) -> float:
        return self.frame[3] - self.frame[1]

    @property
    def scale(self) -> float:
        return min(self.width, 0.8 * self.height) / USUAL_WIDTH

    def display(self, text: str | None, size: float, share: float, bold: bool = False) -> Block:
        """Centred text that takes at most this share of the page's height."""
        size = self.layout.sized(max(10, size * self.scale / self.layout.zoom))
        block = self.block(text, size, TEXT_WIDTH * self.width, share * self.height, bold)
        return block if bold else replace(block, color=self.soft)

    def centred(
        self, text: str, baseline: float, size: float, color: str, bold: bool = False
    ) -> None:
        size = self.layout.sized(size)
        self.labels.append(Label(text, self.middle, baseline, size, self.width, color, 0.5, bold))

    def add_number(self) -> None:
        if self.layout.last_page > 1 and not self.layout.paper.card:
            self.centred(str(self.number), self.frame[3] - 2, 9, self.soft)

    def add_title(self, title: str | None) -> None:
        self.centred(title or "", self.frame[1] + 20 * self.layout.zoom, 22, self.ink, bold=True)

    def add_caption(self, item: Item, at: complex, size: float, room: float, anchor: float) -> None:
        """Set smaller, and then cut short, if it is too long."""
        least, font = self.layout.sized(SMALLEST_CAPTION), item.font or self.font
        text = shortened(item.caption, font, room / least)
        self.labels.append(Label(text, at.real, at.imag, size, room, self.ink, anchor, font=font))

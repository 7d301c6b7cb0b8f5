"""A page while it is being set. Lengths are points."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from picmaze.colors import WHITE, is_dark, mix
from picmaze.errors import PicmazeError
from picmaze.imaging.fonts import font_for_label, friendly_font
from picmaze.imaging.text_fitting import SQUEEZE, ems_of, wrapped
from picmaze.imaging.text_forms import one_line
from picmaze.model.arrays import Box
from picmaze.model.maze import Maze
from picmaze.options.checks import StrPath
from picmaze.options.look import Look
from picmaze.output.vector.pdf import SMALLEST_TEXT
from picmaze.page import kdp
from picmaze.scene.marks import plate
from picmaze.scene.shapes import Label, Layer, Polygon, Scene
from picmaze.scene.view import View

LEADING, BOLD_LEADING = 1.35, 1.12  # of the size of the text
ASCENT = 0.78  # of a line's height: where its baseline is
SHRINK = 0.93  # from one size that is tried for a block of text to the next
MOST_LINES = 60


@dataclass(frozen=True)
class Block:
    """Lines of text that are known to fit their place."""

    lines: Sequence[str]
    size: float
    bold: bool
    font: StrPath | None
    color: str | None = None

    @property
    def leading(self) -> float:
        return self.size * (BOLD_LEADING if self.bold else LEADING)

    @property
    def height(self) -> float:
        return self.leading * len(self.lines)


class Canvas:
    #: No text is set smaller.
    smallest: float = SMALLEST_TEXT

    def __init__(
        self, size: tuple[float, float], look: Look, font: StrPath | None, friendly: bool = False
    ) -> None:
        """On a `friendly` page, what is bold is set in a round type."""
        self.bold_font = font or (friendly_font() if friendly else None)
        self.size, self.look, self.font = size, look, font
        theme = look.colors()
        self.paper = theme.paper
        self.ink = mix(theme.wall, WHITE, 0.75 * is_dark(theme.paper))  # or too dim for words
        self.soft = mix(self.ink, theme.paper, 0.3)
        self.polygons: list[Polygon] = []
        self.labels: list[Label] = []
        #: Under everything else, the panels included.
        self.pattern: tuple[Layer, ...] = ()
        self._layers: list[Layer] = []
        self.panels: list[Polygon] = []

    def scene(self) -> Scene:
        ground = Scene(self.size, self.paper, self.pattern, tuple(self.panels))
        labels = tuple(
            replace(label, font=label.font or self.font_of(label.bold))
            for label in self.labels
            if label.text  # a plan can blank any word
        )
        parts = tuple(self._layers), tuple(self.polygons), labels
        return Scene(self.size, self.paper, *parts, ground=ground)

    def draw(self, scene: Scene) -> None:
        self._layers += scene.layers
        self.polygons += scene.polygons
        self.labels += scene.labels

    def view(self, maze: Maze, look: Look, box: Box, margin: float, turned: bool = False) -> View:
        """The maze, as large as fits in the box with this margin for its marks."""
        (left, top, right, bottom), (rows, columns) = box, maze.mesh.extent[:: -1 if turned else 1]
        pitch = min((right - left - 2 * margin) / columns, (bottom - top - 2 * margin) / rows)
        if pitch <= 0:
            raise PicmazeError("No maze fits", "give a smaller `per_page`, or larger `paper`")
        corner = (left + right - columns * pitch) / 2, (top + bottom - rows * pitch) / 2
        return View(maze, look, self.size, corner, pitch, margin, kdp.HAIRLINE, turned)

    def panel(self, box: Box, color: str, radius: float) -> None:
        """A patch of another colour, with round corners, for things to stand on."""
        self.panels.append(plate(box, radius, color))

    def font_of(self, bold: bool) -> StrPath | None:
        return self.bold_font if bold else self.font

    def ems(self, text: str, bold: bool = False) -> float:
        return ems_of(text, self.font_of(bold), bold)

    def block(
        self, text: str | None, size: float, width: float, height: float, bold: bool = False
    ) -> Block:
        """The text at this size, or as much smaller as it must be. `\\n` starts a line."""
        paragraphs = (text or "").replace("\\n", "\n").strip().splitlines()
        font = font_for_label(one_line(text or ""), self.font_of(bold), bold)  # one for all lines
        while True:
            ems = SQUEEZE * width / size
            lines = [
                line
                for paragraph in paragraphs
                for line in wrapped(paragraph, font, ems, MOST_LINES, bold) or [""]
            ]
            block, widest = (
                Block(lines, size, bold, font),
                (ems_of(line, font, bold) for line in lines),
            )
            if block.height <= height and size * max(widest, default=0) <= width:
                return block
            if size <= self.smallest:
                raise PicmazeError(f"{str(text)[:30]!r}... is too long for its page", "shorten it")
            size = max(self.smallest, size * SHRINK)

    def stack(self, parts: Sequence[Block | float], x: float, top: float, anchor: float) -> float:
        """Set blocks and gaps one under another. Returns where they end."""
        for part in parts:
            if isinstance(part, Block):
                style = part.size, np.inf, part.color or self.ink, anchor, part.bold, part.font
                for row, line in enumerate(part.lines):
                    self.labels.append(Label(line, x, top + (row + ASCENT) * part.leading, *style))
            top += height_of([part])
        return top


def height_of(parts: Sequence[Block | float]) -> float:
    return sum(part.height if isinstance(part, Block) else part for part in parts)


def widened(box: Box, margin: float) -> Box:
    return box[0] - margin, box[1] - margin, box[2] + margin, box[3] + margin

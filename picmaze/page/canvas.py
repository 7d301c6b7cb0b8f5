"""A page while it is being set: text, shapes and mazes are added to it, and it becomes a scene.

Lengths are points. An *em* is the size of the text, and *leading* is the distance from one line of
text to the next.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import inf

from picmaze.colors import WHITE, is_dark, mix
from picmaze.errors import PicmazeError
from picmaze.imaging.fonts import font_for_label, friendly_font
from picmaze.imaging.text_fitting import SQUEEZE, ems_of, wrapped
from picmaze.imaging.text_forms import one_line
from picmaze.model.arrays import Box
from picmaze.model.maze import Maze
from picmaze.options.checks import StrPath
from picmaze.options.look import Look
from picmaze.page import kdp
from picmaze.scene.marks import plate
from picmaze.scene.shapes import CENTRED, SMALLEST_TEXT, Label, Layer, Polygon, Scene
from picmaze.scene.view import View

#: Ems. The leading of ordinary text, and the tighter one of titles.
LEADING = 1.35
BOLD_LEADING = 1.12
#: A line's baseline is this share of the leading below its top.
ASCENT = 0.78
#: Text that does not fit is tried again at this share of its size.
SHRINK = 0.93
#: Added to the room for text that was measured to fit, so that no rounding makes it shrink.
SLACK = 1
#: A paragraph is never broken into more lines than this.
MOST_LINES = 60
#: A dark theme's walls are too dim for words, which are this share of the way from them to white.
LIGHTENING_ON_DARK = 0.75
#: Words that matter less are this share of the way from the ink's colour to the paper's.
SOFT_FADE = 0.3


@dataclass(frozen=True)
class Block:
    """Lines of text that are known to fit their place."""

    lines: Sequence[str]
    size: float
    bold: bool
    font: StrPath | None
    #: None is the page's ink.
    color: str | None = None

    @property
    def leading(self) -> float:
        return self.size * (BOLD_LEADING if self.bold else LEADING)

    @property
    def height(self) -> float:
        return self.leading * len(self.lines)


#: Blocks of text to set one under another. A number among them is a gap of that height.
Column = Sequence[Block | float]


class Canvas:
    """From the bottom up, it has a pattern, panels, the mazes' layers, polygons and labels."""

    #: No text is set smaller.
    smallest: float = SMALLEST_TEXT

    def __init__(
        self, size: tuple[float, float], look: Look, font: StrPath | None, friendly: bool = False
    ) -> None:
        """`font` is the user's own, if any. Without one, a `friendly` page has round bold type."""
        self.size = size
        self.look = look
        self.font = font
        self.bold_font = font or (friendly_font() if friendly else None)

        theme = look.colors()
        self.paper = theme.paper
        self.ink = theme.wall
        if is_dark(self.paper):
            self.ink = mix(self.ink, WHITE, LIGHTENING_ON_DARK)
        self.soft = mix(self.ink, self.paper, SOFT_FADE)

        self.pattern: tuple[Layer, ...] = ()
        self.panels: list[Polygon] = []
        self._layers: list[Layer] = []
        self.polygons: list[Polygon] = []
        self.labels: list[Label] = []

    def scene(self) -> Scene:
        """Return all that has been added so far."""
        labels = tuple(
            replace(label, font=label.font or self.font_of(label.bold))
            for label in self.labels
            if label.text  # a plan can blank any word
        )
        return Scene(
            self.size,
            self.paper,
            layers=tuple(self._layers),
            polygons=tuple(self.polygons),
            labels=labels,
            ground=Scene(self.size, self.paper, layers=self.pattern, polygons=tuple(self.panels)),
        )

    def draw(self, scene: Scene) -> None:
        """Add all of a scene but its background."""
        self._layers += scene.layers
        self.polygons += scene.polygons
        self.labels += scene.labels

    def view(self, maze: Maze, look: Look, room: Box, marks: float, turned: bool = False) -> View:
        """Return the view of a maze that is as large as fits in the middle of this room.

        Its arrow and star stand outside the room, and are drawn to suit a margin of `marks`.
        """
        left, top, right, bottom = room
        rows, columns = maze.mesh.extent
        if turned:
            rows, columns = columns, rows
        pitch = min((right - left) / columns, (bottom - top) / rows)
        if pitch <= 0:
            raise PicmazeError("No maze fits", "give a smaller `per_page`, or larger `paper`")
        corner = centred_in(room, columns * pitch, rows * pitch)
        return View(
            maze, look, self.size, corner, pitch, marks, hairline=kdp.HAIRLINE, turned=turned
        )

    def panel(self, box: Box, color: str, radius: float) -> None:
        """Add a patch of another colour, with corners of this radius, for things to stand on."""
        self.panels.append(plate(box, radius, color))

    def font_of(self, bold: bool) -> StrPath | None:
        return self.bold_font if bold else self.font

    def ems(self, text: str, bold: bool = False) -> float:
        """Return the width of the text in ems."""
        return ems_of(text, self.font_of(bold), bold)

    def write(
        self,
        text: str,
        at: complex,
        size: float,
        *,
        room: float = inf,
        color: str | None = None,
        anchor: float = CENTRED,
        bold: bool = False,
        font: StrPath | None = None,
    ) -> None:
        """Add a line of text whose baseline passes through `at`. See `Label` for the rest."""
        label = Label(
            text,
            x=at.real,
            baseline=at.imag,
            size=size,
            room=room,
            color=color or self.ink,
            anchor=anchor,
            bold=bold,
            font=font,
        )
        self.labels.append(label)

    def block(
        self, text: str | None, size: float, width: float, height: float, bold: bool = False
    ) -> Block:
        """Break text into lines that fit, at this size or as much smaller as it must be."""
        text = text or ""
        paragraphs = paragraphs_of(text, strip=True)
        font = font_for_label(one_line(text), self.font_of(bold), bold)  # one for all the lines
        while True:
            # `wrapped` lets a line overflow if shrinking it to `SQUEEZE` of its size would mend
            # that. These lines will not be shrunk one by one, so it is given that much less room.
            ems = SQUEEZE * width / size
            lines = []
            for paragraph in paragraphs:
                lines += wrapped(paragraph, font, ems, MOST_LINES, bold) or [""]
            block = Block(lines, size, bold, font)
            if block.height <= height and _width_of(block) <= width:
                return block
            if size <= self.smallest:
                raise PicmazeError(f"{text[:30]!r}... is too long for its page", "shorten it")
            size = max(self.smallest, size * SHRINK)

    def stack(self, column: Column, x: float, top: float, anchor: float = CENTRED) -> float:
        """Set blocks and gaps one under another, and return the y at which they end."""
        for part in column:
            if isinstance(part, Block):
                self._write_block(part, x, top, anchor)
            top += height_of([part])
        return top

    def _write_block(self, block: Block, x: float, top: float, anchor: float) -> None:
        for row, line in enumerate(block.lines):
            baseline = top + (row + ASCENT) * block.leading
            self.write(
                line,
                complex(x, baseline),
                block.size,
                color=block.color,
                anchor=anchor,
                bold=block.bold,
                font=block.font,
            )


def paragraphs_of(text: str, strip: bool = False) -> list[str]:
    """Split text at its line breaks, which may be typed as a backslash and an n."""
    text = text.replace("\\n", "\n")
    return (text.strip() if strip else text).splitlines()


def _width_of(block: Block) -> float:
    ems = (ems_of(line, block.font, block.bold) for line in block.lines)
    return block.size * max(ems, default=0)


def height_of(column: Column) -> float:
    return sum(part.height if isinstance(part, Block) else part for part in column)


def widened(box: Box, margin: float) -> Box:
    """Return the box with this margin added all round. A negative one shrinks it."""
    left, top, right, bottom = box
    return left - margin, top - margin, right + margin, bottom + margin


def centred_in(box: Box, width: float, height: float) -> tuple[float, float]:
    """Return the top left corner of something of this size that is in the middle of the box."""
    left, top, right, bottom = box
    return (left + right - width) / 2, (top + bottom - height) / 2

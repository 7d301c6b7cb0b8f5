"""Paint the pictures that the font lacks, from the files in drawings/.

A drawing is a list of steps, one to a line, each painted over those before it. A line that is
indented goes on from the one above. Shapes are written as `shapes` says, and colours as `palette`.

    COLOUR SHAPE [& SHAPE ...]   a part, with one outline round all its shapes
    tint COLOUR SHAPE            a marking on the last part, with no outline: a cheek or a belly
    band COLOUR SHAPE            the same, with an outline, so that it shows in lines too
    dot COLOUR SHAPE             a small shape with no outline, such as a nose
    line SHAPE                   a line
    eyes X,Y ...                 dark eyes, each with a glint
    use NAME X Y SCALE [COLOUR]  another drawing, with its 0,0 at X,Y, and COLOUR as its `main`
    glyph EMOJI                  a coloured picture from the font

`both` before a shape adds its mirror image about the line x = 50. A SCALE such as 0.8@30
also turns the drawing about its 0,0, by 30 degrees clockwise.
"""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from picmaze.imaging.simplifying import simplified
from picmaze.imaging.tracing import evenly
from picmaze.model.curves import Points
from picmaze.model.story import Patch
from picmaze.subjects.coloring import colored_glyph
from picmaze.subjects.glyphs import SIDE
from picmaze.subjects.palette import INK, PALETTE
from picmaze.subjects.pixel_grid import overlap
from picmaze.subjects.shapes import (
    LINE_WIDTH,
    TOLERANCE,
    are_within,
    clockwise,
    closed,
    eyes_at,
    lines_of,
    points_of,
    stroked,
)

#: Units. Where two shapes of a part meet, their outlines are cut off to within this distance.
CUTTING_STEP = 0.3


@dataclass(frozen=True)
class Placing:
    """Where a drawing goes within another that uses it, and what its colour `main` stands for."""

    origin: complex = 0
    #: Its size is the factor of enlargement, and its angle is the turn.
    scale: complex = 1
    main: str = "white"

    def nested(self, x: str, y: str, scale: str, main: str = "") -> "Placing":
        """Return the placing that the words of a `use` step give, within this one."""
        origin = self.point(complex(float(x), float(y)))
        size, _, degrees = scale.partition("@")
        turn = np.exp(1j * np.radians(float(degrees or 0)))
        return Placing(origin, self.scale * float(size) * turn, main or self.main)

    def point(self, point: complex) -> complex:
        return self.origin + self.scale * point

    def lines(self, shape: str) -> list[Points]:
        lines = lines_of(shape.removeprefix("both "))
        if shape.startswith("both "):
            # This takes x to SIDE - x, which mirrors it about the middle.
            lines += [SIDE - line.conj() for line in lines]
        return [self.origin + self.scale * line for line in lines]

    def areas(self, shape: str) -> list[Points]:
        return [clockwise(closed(line)) for line in self.lines(shape)]

    def color(self, name: str) -> str:
        return PALETTE[self.main if name == "main" else name]


class InkLines(NamedTuple):
    """Lines of ink, which have no width yet."""

    lines: list[Points]


@dataclass
class Painting:
    """A drawing, as far as it has been painted."""

    patches: list[Patch | InkLines] = field(default_factory=list)
    #: The areas of every part, which together are the whole body.
    body: list[Points] = field(default_factory=list)
    #: The areas of the last part, and the place in `patches` of its outline.
    last_part: list[Points] = field(default_factory=list)
    last_outline: int = 0

    def paint(self, name: str, placing: Placing) -> None:
        for step in _steps(name):
            self._take(step, placing)

    def _take(self, step: str, placing: Placing) -> None:
        word, rest = step.split(maxsplit=1)
        match word:
            case "tint" | "band" | "dot":
                color, shape = rest.split(maxsplit=1)
                self._mark(word, placing.color(color), placing.areas(shape))
            case "line":
                self.patches.append(_inked(placing.lines(rest)))
            case "eyes":
                self.patches += eyes_at([placing.point(point) for point in points_of(rest)])
            case "use":
                used, *where = rest.split()
                self.paint(used, placing.nested(*where))
            case "glyph":
                patches = colored_glyph(rest)
                self.body += patches[0].outlines
                self.patches += patches
            case _:
                areas = [area for shape in rest.split(" & ") for area in placing.areas(shape)]
                self._add_part(placing.color(word), areas)

    def _add_part(self, color: str, areas: list[Points]) -> None:
        self.body += areas
        self.last_part = areas
        self.patches.append(Patch(color, areas))
        self.last_outline = len(self.patches)
        self.patches.append(_inked(list(_outer_edges(areas))))

    def _mark(self, kind: str, color: str, areas: list[Points]) -> None:
        """Add a dot on top, or a tint or a band beneath the last part's outline."""
        if kind == "dot":
            self.patches.append(Patch(color, areas))
            return
        within = overlap(areas, self.last_part)
        added: list[Patch | InkLines] = [Patch(color, within)]
        if kind == "band":
            added.append(_inked(within))
        self.patches[self.last_outline : self.last_outline] = added
        self.last_outline += len(added)


def is_drawn(name: str) -> bool:
    return name in _drawings()


def drawing(name: str, line_width: float = LINE_WIDTH) -> list[Patch]:
    """Return a drawing's patches, in its units. The first is its whole body, in one colour.

    That is the first colour that it uses, ink apart. Callers take this patch for its silhouette.
    """
    painting = _painted(name)
    patches = [
        Patch(INK, [stroked(line, line_width) for line in each.lines])
        if isinstance(each, InkLines)
        else each
        for each in painting.patches
    ]
    main = next((patch.color for patch in patches if patch.color != INK), INK)
    return [Patch(main, painting.body), *patches]


@lru_cache(maxsize=128)
def _painted(name: str) -> Painting:
    painting = Painting()
    painting.paint(name, Placing())
    return painting


def _inked(lines: list[Points]) -> InkLines:
    return InkLines(simplified(lines, TOLERANCE))


def _outer_edges(areas: list[Points]) -> Iterator[Points]:
    """Yield the stretches of the areas' edges that lie within none of the others."""
    for area in areas:
        others = [other for other in areas if other is not area and _may_meet(area, other)]
        if not others:
            yield area
            continue
        edge = evenly(area, CUTTING_STEP)
        is_buried = np.any([are_within(edge, other) for other in others], axis=0)
        changes = np.flatnonzero(np.diff(is_buried)) + 1
        for stretch in np.split(np.arange(len(edge)), changes):
            if len(stretch) > 1 and not is_buried[stretch[0]]:
                yield edge[stretch]


def _may_meet(one: Points, other: Points) -> bool:
    """Return whether the boxes round two outlines overlap."""
    across = one.real.min() < other.real.max() and other.real.min() < one.real.max()
    down = one.imag.min() < other.imag.max() and other.imag.min() < one.imag.max()
    return bool(across and down)


def _steps(name: str) -> list[str]:
    unwrapped = re.sub(r"\n +", " ", _drawings()[name])
    return unwrapped.splitlines()


@cache
def _drawings() -> dict[str, str]:
    found: dict[str, str] = {}
    for file in (files("picmaze.subjects") / "drawings").iterdir():
        if file.name.endswith(".toml"):
            found |= tomllib.loads(file.read_text("utf-8"))
    return found

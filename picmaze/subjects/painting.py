"""Read the pictures that the font lacks from the files in drawings/, as layers to be finished.

A drawing is a list of steps, one to a line, each painted over those before it. A line that is
indented goes on from the one above. Shapes are written as `shapes` says, and colours as `palette`.
`far-` before a colour darkens it, as for the legs on an animal's far side.

    COLOUR SHAPE [& SHAPE ...]   a part, with one outline round all its shapes
    COLOUR SHAPE [+ SHAPE ...]   the same, and the shapes melt together where they meet
    limb COLOUR SHAPE [+ ...]    a part that grows out of the last, with no line where it starts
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
from cmath import rect
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from math import radians

import shapely

from picmaze.imaging.simplifying import simplified
from picmaze.model.curves import Points
from picmaze.model.story import Patch
from picmaze.subjects.areas import Area, edges_outside, edges_within, grown, joined, outlines_of
from picmaze.subjects.coloring import colored_glyph
from picmaze.subjects.glyphs import SIDE
from picmaze.subjects.layers import Glyph, Layer, Lines, Marking, Part
from picmaze.subjects.palette import PALETTE, shade_of
from picmaze.subjects.shapes import (
    TOLERANCE,
    Stroke,
    clockwise,
    closed,
    eyes_at,
    lines_of,
    points_of,
    stroke_along,
)

#: Units. The radius of the curve that fills the corner where two shapes melt together.
FILLET = 3.0
#: A limb has no outline within this many of its own half widths of where it starts.
OPEN_ROOT = 1.35


@dataclass(frozen=True)
class Placing:
    """Where a drawing goes within another that uses it, and what its colour `main` stands for."""

    origin: complex = 0
    #: Multiplying by this both scales and turns.
    scale: complex = 1
    main: str = PALETTE["white"]

    def nested(self, x: str, y: str, scale: str, main: str = "main") -> "Placing":
        """Return the placing that the words of a `use` step give, within this one."""
        origin = self.point(complex(float(x), float(y)))
        size, _, degrees = scale.partition("@")
        turned = rect(float(size), radians(float(degrees or 0)))
        return Placing(origin, self.scale * turned, self.color(main))

    def point(self, point: complex) -> complex:
        return self.origin + self.scale * point

    def lines(self, shape: str) -> list[Points]:
        lines = lines_of(shape.removeprefix("both "))
        if shape.startswith("both "):
            # This takes x to SIDE - x, which mirrors it about the middle.
            lines += [SIDE - line.conj() for line in lines]
        return [self.origin + self.scale * line for line in lines]

    def outlines(self, shapes: str) -> list[Points]:
        """Return the outlines of one shape, or of several with & or + between them."""
        lines = [line for shape in re.split(" [&+] ", shapes) for line in self.lines(shape)]
        return [clockwise(closed(line)) for line in lines]

    def area(self, shapes: str) -> Area:
        area = joined(self.outlines(shapes))
        if " + " not in shapes:
            return area
        # Growing and then shrinking fills the inside corners, and leaves all else as it was.
        radius = FILLET * abs(self.scale)
        return area.buffer(radius).buffer(-radius).simplify(TOLERANCE)

    def color(self, name: str) -> str:
        if name.startswith("far-"):
            return shade_of(self.color(name.removeprefix("far-")))
        return self.main if name == "main" else PALETTE[name]


@dataclass
class Painting:
    """A drawing, as far as it has been read."""

    layers: list[Layer] = field(default_factory=list)
    last_part: Part = field(default_factory=lambda: Part(PALETTE["white"], shapely.Polygon(), []))

    def paint(self, name: str, placing: Placing) -> None:
        for step in _steps(name):
            self._take(step, placing)

    def _take(self, step: str, placing: Placing) -> None:
        word, rest = step.split(maxsplit=1)
        match word:
            case "tint" | "band":
                color, shape = rest.split(maxsplit=1)
                self._mark(placing.color(color), placing.area(shape), is_outlined=word == "band")
            case "dot":
                color, shape = rest.split(maxsplit=1)
                self.layers.append(Patch(placing.color(color), placing.outlines(shape)))
            case "limb":
                color, shapes = rest.split(maxsplit=1)
                self._add_limb(placing.color(color), shapes, placing)
            case "line":
                lines = simplified(placing.lines(rest), TOLERANCE)
                self.layers.append(Lines(_strokes(lines), self.last_part.color))
            case "eyes":
                self.layers += eyes_at([placing.point(point) for point in points_of(rest)])
            case "use":
                used, *where = rest.split()
                self.paint(used, placing.nested(*where))
            case "glyph":
                self.layers.append(Glyph(colored_glyph(rest)))
            case _:
                area = placing.area(rest)
                self._add(Part(placing.color(word), area, _strokes(outlines_of(area))))

    def _add(self, part: Part) -> None:
        self.layers.append(part)
        self.last_part = part

    def _add_limb(self, color: str, shapes: str, placing: Placing) -> None:
        """Add a part whose first shape is a tube, and leave its round start open."""
        _, width, *_ = shapes.split()
        path = re.split(" [&+] ", shapes[shapes.index("M") :])[0]
        start = placing.lines(path)[0][0]
        radius = OPEN_ROOT * abs(placing.scale) * float(width) / 2
        root = shapely.Point(start.real, start.imag).buffer(radius)
        area = placing.area(shapes)
        self._add(Part(color, area, _strokes(edges_outside(area, root)), root=root))

    def _mark(self, color: str, area: Area, is_outlined: bool) -> None:
        """Put a marking on the last part."""
        part = self.last_part
        within = grown(area.intersection(part.area), 0)
        edges = edges_within(area, part.area) if is_outlined else []
        part.markings.append(Marking(color, within, _strokes(edges)))


def _strokes(lines: list[Points]) -> list[Stroke]:
    return [stroke_along(line) for line in lines]


def is_drawn(name: str) -> bool:
    return name in _drawings()


def layers_of(name: str) -> list[Layer]:
    """Return a drawing's layers, in its own units."""
    painting = Painting()
    painting.paint(name, Placing())
    return painting.layers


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

"""The shapes in which ready pictures are described, and the pen that outlines them.

A picture is about 100 units on its longer side. A point is a complex number, x + yj, with y
downwards, and a line is an array of them. A line that is closed ends on its first point.

The data files write a shape in one of these ways:

    M10 20 Q30 0 50 20 Z           a path, as in SVG
    oval X Y RX [RY [DEGREES]]     an ellipse round X, Y, turned clockwise
    box LEFT TOP RIGHT BOTTOM [R]  a rectangle, whose corners have the radius R
    star X Y R                     a star of five points
    tube WIDTHS PATH               a band along a path, with round ends: an arm or a tail
    fluff SIZE SHAPE               a shape whose edge is all bumps, this far apart: wool or a mane
    taper WIDTHS PATH              the same, with cut ends; `trimmings` shows this and the next
    spikes COUNT HEIGHTS PATH      a row of points along a path; `bumps` are round ones
    beads COUNT RADII PATH         a row of circles
"""

from typing import Any, NamedTuple

import numpy as np
from fontTools.pens.basePen import BasePen
from fontTools.svgLib.path import parse_path
from skimage.measure import points_in_poly

from picmaze.model.arrays import Floats, Mask
from picmaze.model.curves import Points, points_on
from picmaze.model.story import Patch
from picmaze.subjects.palette import INK, PALETTE
from picmaze.subjects.trimmings import beads, bumps, fluff, spikes, taper, tube

#: Units. The width of a line, which is about that of the font at its lightest.
LINE_WIDTH = 1.85
#: The straight pieces that stand for each curve of a path.
CURVE_STEPS = 32
#: A circle of radius 1, closed. It runs clockwise, as every filled shape here does.
CIRCLE = np.exp(2j * np.pi * (np.arange(65) % 64) / 64)
#: The radius of a star's notches, as a share of that of its points.
STAR_NOTCH = 0.5
#: Units. The radii of an eye, across and down, which are a little more than the font's.
EYE_RADII = 3.2, 3.9
#: Units. From the middle of an eye to the glint in it.
GLINT_OFFSET = -0.8 - 1.4j
#: Units.
GLINT_RADIUS = 1.3
#: A second glint lies opposite the first, and is this share of its size.
SECOND_GLINT = 0.45
#: Radians. The pen goes round a corner or an end in steps of no more than this.
ROUNDING_STEP = 0.3
#: Units. A point is left out if the line then moves by less than this: 0.03 mm, on 70 mm.
TOLERANCE = 0.04


def lines_of(shape: str) -> list[Points]:
    """Return the lines of a shape that is written as the module's docstring says."""
    if shape.startswith("M"):
        pen = _PathPen()
        parse_path(shape, pen)
        return [np.hstack(pieces) for pieces in pen.lines]
    kind, rest = shape.split(maxsplit=1)
    if kind == "fluff":
        size, inner = rest.split(maxsplit=1)
        return [fluff(outline, float(size)) for outline in areas_of(inner)]
    sizes, move, path = rest.partition("M")
    numbers = [float(number) for number in sizes.split()]
    if kind == "tube" and len(numbers) == 1:
        return [stroked(line, *numbers) for line in lines_of(move + path)]
    if path:
        kinds = tube, taper, spikes, bumps, beads
        trimmings: dict[str, Any] = {each.__name__: each for each in kinds}
        return [part for line in lines_of(move + path) for part in trimmings[kind](line, *numbers)]
    makers: dict[str, Any] = {"oval": oval, "box": _box, "star": _star}
    return [makers[kind](*numbers)]


def areas_of(shape: str) -> list[Points]:
    """Return a shape's lines, each closed and clockwise, so that those which overlap add up."""
    return [clockwise(closed(line)) for line in lines_of(shape)]


def points_of(text: str) -> list[complex]:
    """Read points that are written like "10,20 35,8"."""
    return [complex(*map(float, pair.split(","))) for pair in text.split()]


def eyes_at(middles: list[complex]) -> list[Patch]:
    """Return a patch of dark eyes, and one of their glints."""
    pupils = [middle + oval(0, 0, *EYE_RADII) for middle in middles]
    glints = [middle + GLINT_OFFSET + GLINT_RADIUS * CIRCLE for middle in middles]
    glints += [middle - GLINT_OFFSET + SECOND_GLINT * GLINT_RADIUS * CIRCLE for middle in middles]
    return [Patch(INK, pupils), Patch(PALETTE["white"], glints)]


def oval(x: float, y: float, across: float, down: float = 0, degrees: float = 0) -> Points:
    """Return an ellipse with these radii. With one radius, it is a circle."""
    upright = across * CIRCLE.real + 1j * (down or across) * CIRCLE.imag
    return np.asarray(complex(x, y) + upright * np.exp(1j * np.radians(degrees)))


def _box(left: float, top: float, right: float, bottom: float, radius: float = 0) -> Points:
    """Return a closed rectangle: a quarter circle round each corner's centre, clockwise."""
    centres = [
        complex(right - radius, bottom - radius),
        complex(left + radius, bottom - radius),
        complex(left + radius, top + radius),
        complex(right - radius, top + radius),
    ]
    quarter = radius * CIRCLE[: len(CIRCLE) // 4 + 1]
    corners = [centre + quarter * 1j**turns for turns, centre in enumerate(centres)]
    return np.concatenate([*corners, corners[0][:1]])


def _star(x: float, y: float, radius: float) -> Points:
    """Return a closed star with one point upwards. Its points and its notches take turns."""
    corners = np.arange(11) % 10
    radii = radius * np.where(corners % 2, STAR_NOTCH, 1)
    return np.asarray(complex(x, y) - 1j * radii * np.exp(2j * np.pi * corners / 10))


class _PathPen(BasePen):  # type: ignore[misc]
    """A fontTools pen that records a path as runs of points, and leaves open lines open."""

    #: (steps, 4): the weight of a cubic's control points in each point after its first.
    _WEIGHTS = points_on(np.eye(4), CURVE_STEPS).T[1:]

    def __init__(self) -> None:
        super().__init__()
        self.lines: list[list[complex | Points]] = []

    def _moveTo(self, point: tuple[float, float]) -> None:
        self.lines.append([complex(*point)])

    def _lineTo(self, point: tuple[float, float]) -> None:
        self.lines[-1].append(complex(*point))

    def _curveToOne(self, *onward: tuple[float, float]) -> None:
        control_points = [complex(*point) for point in (self._getCurrentPoint(), *onward)]
        self.lines[-1].append(self._WEIGHTS @ control_points)


def area_of(outline: Points) -> float:
    """Return the area within a closed line, by the shoelace formula: positive if clockwise."""
    return float((outline[:-1].conj() * outline[1:]).imag.sum() / 2)


def are_within(points: Points, outline: Points) -> Mask:
    return np.asarray(points_in_poly(pairs_of(points), pairs_of(outline)))


def pairs_of(points: Points) -> Floats:
    """Return a row of x and y for each point, as other libraries take them."""
    return np.column_stack([points.real, points.imag])


def closed(line: Points) -> Points:
    return line if line[0] == line[-1] else np.append(line, line[0])


def clockwise(outline: Points) -> Points:
    return outline if area_of(outline) >= 0 else outline[::-1]


class Stroke(NamedTuple):
    """The mark that a round pen makes along a line, whatever the pen's width."""

    #: For each point of its outline: where the pen's middle is, and the direction from there.
    middles: Points
    outwards: Points

    def outline(self, width: float) -> Points:
        """Return its closed, clockwise outline."""
        return np.asarray(self.middles + width / 2 * self.outwards)


def stroked(line: Points, width: float = LINE_WIDTH) -> Points:
    return stroke_along(line).outline(width)


def stroke_along(line: Points) -> Stroke:
    """Return the mark that a round pen makes along a line.

    The line is walked there and back, and the outline keeps half the pen's width to one side. Where
    the walk turns away from that side, the outline goes round in an arc, as it does at the ends:

         .-------->--------.
        (  o=============o  )
         `--------<--------'
    """
    # A point that nearly repeats the last gives no direction, so it is dropped.
    line = line[np.append(True, np.abs(np.diff(line)) > TOLERANCE)]
    if len(line) == 1:
        return Stroke(np.full_like(CIRCLE, line[0]), CIRCLE)
    walk = np.concatenate([line, line[-2:0:-1]])
    steps = np.diff(np.concatenate([walk[-1:], walk, walk[:1]]))
    arriving = steps[:-1]
    leaving = steps[1:]
    turns = np.angle(leaving / arriving)
    # At each end the walk doubles back. Its angle could come out as -pi, the wrong way round.
    turns[[0, len(line) - 1]] = np.pi

    # Each corner gets points at even angles round it. A gentle one gets just one, halfway.
    counts = np.ceil(np.abs(turns) / ROUNDING_STEP).astype(int).clip(min=1)
    corners = np.repeat(np.arange(len(walk)), counts)
    rank_in_corner = np.arange(len(corners)) - (counts.cumsum() - counts)[corners]
    share_turned = (rank_in_corner + 0.5) / counts[corners]
    headings = np.angle(arriving)[corners] + turns[corners] * share_turned
    # Multiplying a heading by -1j gives the direction to its left.
    return Stroke(walk[np.append(corners, 0)], -1j * np.exp(1j * np.append(headings, headings[0])))

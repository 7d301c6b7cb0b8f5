"""A plot: every wall, mark and answer as strokes of one pen's width, in the order to draw them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import ceil

import numpy as np
import shapely

from picmaze.errors import PicmazeError
from picmaze.model.curves import Points
from picmaze.options.making import at_most
from picmaze.options.paper import MM
from picmaze.output.making.ground_plan import GroundPlan, Strokes
from picmaze.output.making.shapes import (
    ARC_STEPS,
    TOLERANCE,
    Area,
    area_of,
    rings_of,
    silhouette,
    stroke_width,
)
from picmaze.output.making.strokes import ordered
from picmaze.output.vector.toolpaths import ToolLayer, Toolpaths
from picmaze.scene.shapes import Polygon

#: A wall that is thinner than this many pens is drawn in one pass.
ONE_PASS = 1.5
#: A wider pen than this share of a passage would all but shut it.
WIDEST_PEN = 0.5


@dataclass(frozen=True, eq=False)
class Plot:
    """A maze as a pen is to draw it. A pen that is too wide is refused. Lengths are millimetres."""

    plan: GroundPlan
    page: tuple[float, float]
    #: The width of its line.
    pen: float
    #: For a trail, which is a word to collect: the boxes to write it in, and the letters that the
    #: answer has there. Their lengths are points, which 1 / MM turns into millimetres.
    boxes: Sequence[Polygon] = ()
    boxed_letters: Sequence[Polygon] = ()

    def __post_init__(self) -> None:
        passage = self.plan.pitch * self.plan.maze.mesh.passage
        self._check_pen(WIDEST_PEN * passage, f"passages of {passage:.1f} mm")
        if not self._letters.is_empty:
            self._check_pen(stroke_width(self._letters), "the trail's letters")

    def _check_pen(self, widest: float, what: str) -> None:
        if self.pen > widest:
            raise PicmazeError(
                f"A pen of {self.pen:g} mm would clog {what}",
                f"`pen={at_most(widest)}`, larger `paper` or a smaller `size` would do",
            )

    def toolpaths(self, solved: bool) -> Toolpaths:
        layers = list(self._puzzle)
        if solved:
            strokes = self.plan.answer() + _filling(area_of(self.boxed_letters, 1 / MM), self.pen)
            color = self.plan.look.colors().path[0]
            layers.append(ToolLayer("answer", color, ordered(strokes)))
        return Toolpaths(self.page, self.pen, layers)

    @cached_property
    def _letters(self) -> Area:
        return self.plan.letters(thinnest=self.pen)

    @cached_property
    def _puzzle(self) -> list[ToolLayer]:
        plan = self.plan
        walls = [line for strokes in plan.strokes for line in _passes(strokes, self.pen)]
        walls += _filling(plan.fill, self.pen)
        marks = _filling(plan.marks(), self.pen) + plan.stones()
        marks += _filling(self._letters, self.pen)
        for box in self.boxes:
            marks += rings_of(silhouette(area_of([box], 1 / MM)))
        theme = plan.look.colors()
        return [
            ToolLayer("walls", theme.wall, ordered(walls)),
            ToolLayer("marks", theme.start, ordered(marks)),
        ]


def _passes(strokes: Strokes, pen: float) -> list[Points]:
    """Lines that cover a wall, evenly spaced across it.

     .-----------------.      A ring round the wall's centre line makes two passes.
    (  ---------------  )     If their number is odd, the last is the centre line itself.
     `-----------------'
    """
    if strokes.width < ONE_PASS * pen:
        return strokes.lines
    count = ceil(strokes.width / pen)
    # From side to side of each ring. The widest keeps the pen just within the wall.
    ring_widths = (strokes.width - pen) * np.arange(count - 1, 0, -2) / (count - 1)
    passes = [
        ring for width in ring_widths for ring in rings_of(strokes.area(width).simplify(TOLERANCE))
    ]
    if count % 2:
        passes += strokes.lines
    return passes


def _filling(area: Area, pen: float) -> list[Points]:
    """Rings within rings, half a pen apart, so that no speck is left.

    A piece that is too small for even one gets its outline.
    """

    def shrunk(pieces: np.ndarray) -> np.ndarray:
        return shapely.buffer(pieces, -pen / 2, quad_segs=ARC_STEPS)

    pieces = shapely.get_parts(area)
    cores = shrunk(pieces)
    rings = [ring for piece in pieces[shapely.is_empty(cores)] for ring in rings_of(piece)]
    while not shapely.is_empty(cores).all():
        cores = shapely.simplify(cores[~shapely.is_empty(cores)], TOLERANCE)
        rings += [ring for core in cores for ring in rings_of(core)]
        cores = shrunk(cores)
    return rings

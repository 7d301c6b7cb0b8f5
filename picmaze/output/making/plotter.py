"""A plot: every wall, mark and answer as strokes of one pen's width, in the order to draw them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import shapely

from picmaze.errors import PicmazeError
from picmaze.model.curves import Points
from picmaze.options.making import at_most
from picmaze.output.making.plan import Plan, Strokes
from picmaze.output.making.shapes import ARC_STEPS, TOLERANCE, Area, rings_of
from picmaze.output.making.strokes import ordered
from picmaze.output.vector.linework import Lines, Linework

ONE_PASS = 1.5  # pens: a thinner wall is drawn once


@dataclass(frozen=True, eq=False)
class Plot:
    plan: Plan
    page: tuple[float, float]
    pen: float

    def __post_init__(self) -> None:
        passage = self.plan.pitch * self.plan.maze.mesh.passage
        if self.pen > passage / 2:
            raise PicmazeError(
                f"A pen of {self.pen:g} mm would clog passages of {passage:.1f} mm",
                f"`pen={at_most(passage / 2)}`, larger `paper` or a smaller `size` would do",
            )

    @cached_property
    def _puzzle(self) -> list[Lines]:
        plan, theme = self.plan, self.plan.look.colors()
        walls = [line for each in plan.strokes for line in _passes(each, self.pen)]
        walls += _filling(plan.fill, self.pen)
        marks = _filling(plan.marks(), self.pen) + plan.stones()
        return [
            Lines("walls", theme.wall, ordered(walls)),
            Lines("marks", theme.start, ordered(marks)),
        ]

    def linework(self, solved: bool) -> Linework:
        layers = list(self._puzzle)
        if solved:
            color = self.plan.look.colors().path[0]
            layers.append(Lines("answer", color, ordered(self.plan.answer())))
        return Linework(self.page, self.pen, layers)


def _passes(strokes: Strokes, pen: float) -> list[Points]:
    """Evenly spaced across the wall. A ring round it is two passes; an odd one is its middle."""
    if strokes.width < ONE_PASS * pen:
        return strokes.lines
    count = int(np.ceil(strokes.width / pen))
    spans = (strokes.width - pen) * np.arange(count - 1, 0, -2) / (count - 1)
    rings = [ring for span in spans for ring in rings_of(strokes.area(span).simplify(TOLERANCE))]
    return rings + strokes.lines * (count % 2)


def _filling(area: Area, pen: float) -> list[Points]:
    """Rings half a pen apart, so no speck is left. A piece too small for one gets its outline."""
    pieces = shapely.get_parts(area)
    cores = shapely.buffer(pieces, -pen / 2, quad_segs=ARC_STEPS)
    rings = [ring for piece in pieces[shapely.is_empty(cores)] for ring in rings_of(piece)]
    while len(cores := shapely.simplify(cores[~shapely.is_empty(cores)], TOLERANCE)):
        rings += [ring for core in cores for ring in rings_of(core)]
        cores = shapely.buffer(cores, -pen / 2, quad_segs=ARC_STEPS)
    return rings

"""Layers of bare lines, for a pen or a laser's beam to follow."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from picmaze.model.curves import Points

# The colours of a laser's layers, which a DXF can name too.
RED = "#ff0000"
DARK_RED = "#cc0000"
GREEN = "#00ff00"
BLUE = "#0000ff"

#: A stroke whose ends are nearer than this, in mm, is closed.
SAME_POINT = 1e-4
#: The points of a triangle that comes back to its start.
FEWEST_IN_A_RING = 4


class Polyline(NamedTuple):
    #: If it is closed, its first point is not repeated at the end.
    points: list[complex]
    is_closed: bool


class ToolLayer(NamedTuple):
    """What is drawn with one pen, or burnt with one setting."""

    name: str
    color: str
    #: In the order to draw them. One that ends where it starts is closed.
    strokes: Sequence[Points]

    def polylines(self) -> Iterator[Polyline]:
        for stroke in self.strokes:
            points = stroke.tolist()
            if len(points) >= FEWEST_IN_A_RING and abs(points[0] - points[-1]) < SAME_POINT:
                yield Polyline(points[:-1], is_closed=True)
            else:
                yield Polyline(points, is_closed=False)


class Toolpaths(NamedTuple):
    """A whole job, in the order to do it. Lengths are millimetres, and y runs down."""

    size: tuple[float, float]
    line_width: float
    layers: Sequence[ToolLayer]

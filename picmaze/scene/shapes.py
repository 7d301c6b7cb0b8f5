"""A *scene* is a picture that is ready to be written in any format. These are its parts.

The maze itself is a few layers, each of a great many small parts. All else is polygons and text.
Lengths are pixels on a screen and points on a page, and y runs downwards.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np

from picmaze.model.arrays import Box, Bytes, Floats, Ints
from picmaze.model.curves import Points
from picmaze.model.sticker import Sticker
from picmaze.options.checks import StrPath


@dataclass(frozen=True, eq=False)
class Paths:
    """Curves of one colour for a vector writer, in cells from their layer's origin."""

    color: str
    #: A row of points for each curve: two for a straight line, or four for a cubic.
    curves: Points
    #: Points are rounded to this many steps to a cell.
    steps: int
    #: The shape of the lines' ends, as SVG names it.
    cap: Literal["butt", "square", "round"] = "round"
    #: If they are to be filled, they are closed loops, and this is the index of each one's first.
    firsts: Ints | None = None

    def rows(self) -> Ints:
        """Return a row for each curve: x, y, x, y and so on, in whole steps."""
        # A complex number is stored as its x and then its y. This is a copy, so it may be changed.
        pairs: Floats = self.curves.astype(complex, order="C").view(float)
        pairs *= self.steps
        np.rint(pairs, out=pairs)
        return pairs.astype(np.int32)


@dataclass(frozen=True, eq=False, kw_only=True)
class Layer:
    """A maze's walls, its stones, or a trail. Each layer is a `Lattice` or a `FigureLayer`.

    Its parts are measured in cells. A point p of one lies at `origin + pitch * spin * p`.
    """

    #: For each of its parts, an index into `colors`.
    tones: Bytes
    colors: tuple[str, ...]
    origin: complex
    #: The width of a cell.
    pitch: float
    #: 1 if it is upright, or -1j for a quarter turn anticlockwise.
    spin: complex = 1
    #: The width of its lines, in the scene; or 0 if its figures are areas.
    width: float
    opacity: float = 1

    def paths(self) -> Iterator[Paths]:
        """Yield its curves for a vector writer, colour by colour."""
        raise NotImplementedError


@dataclass(frozen=True, eq=False)
class Polygon:
    """A filled shape."""

    #: A row for each corner: its x and y.
    points: Floats
    color: str
    #: Its holes and its other parts. All are filled together, by the non-zero rule.
    more: tuple[Floats, ...] = ()
    #: Whether its outline may overlap itself, as that of a pen's stroke does.
    overlaps_itself: bool = False


@dataclass(frozen=True, eq=False, kw_only=True)
class PlacedSticker(Polygon):
    """A polygon that is filled with a sticker's picture, which just covers it.

    So the picture goes wherever the points are moved to. To anything that cannot draw pictures, it
    is a plain polygon.
    """

    sticker: Sticker

    @property
    def box(self) -> Box:
        left, top = self.points.min(axis=0).tolist()
        right, bottom = self.points.max(axis=0).tolist()
        return left, top, right, bottom


#: Points. The least size of text that print on demand allows.
SMALLEST_TEXT = 7
#: Values of `Label.anchor`.
FLUSH_LEFT = 0
CENTRED = 0.5
FLUSH_RIGHT = 1


@dataclass(frozen=True)
class Label:
    """One line of text."""

    text: str
    x: float
    baseline: float
    size: float
    #: It is set smaller if it would be wider than this.
    room: float
    color: str
    #: The share of the text that lies to the left of x.
    anchor: float = FLUSH_LEFT
    bold: bool = False
    #: A font file to use in place of the page's.
    font: StrPath | None = None
    #: Whether it runs down the page, as on a spine.
    down: bool = False


@dataclass(frozen=True, eq=False)
class Scene:
    """Painted in this order: background, layers, polygons, labels. Only pages have labels."""

    #: Its width and height.
    size: tuple[float, float]
    background: str
    layers: tuple[Layer, ...]
    polygons: tuple[Polygon, ...]
    labels: tuple[Label, ...] = ()
    #: Painted in place of the background. Only pages have one.
    ground: "Scene | None" = None
    #: Painted over the background. Only pages have one.
    window: "Window | None" = None


@dataclass(frozen=True, eq=False)
class Window:
    """Another page, scaled and then shifted, and seen only within a box."""

    scene: Scene
    box: Box
    scale: float
    shift: complex


@dataclass(frozen=True)
class Film:
    """An animation. Its scenes are made one at a time, each time that it is played."""

    play: Callable[[], Iterator[Scene]]
    #: The scene on which it ends.
    last: Scene
    frames: int
    #: Frames per second.
    rate: float
    #: How many times it plays, or 0 for ever.
    loops: int

"""What a scene is made of. Lengths are pixels on a screen and points on a page; y runs down."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np

from picmaze.model.arrays import Box, Bytes, Floats, Ints
from picmaze.model.curves import Points
from picmaze.options.checks import StrPath


@dataclass(frozen=True, eq=False)
class Paths:
    """Curves of one colour for a vector writer, in cells from their layer's origin."""

    color: str
    curves: Points
    #: Points are rounded to this many steps to a cell.
    steps: int
    cap: Literal["butt", "square", "round"] = "round"
    #: If they are to be filled: where each closed run of them starts.
    firsts: Ints | None = None

    def rows(self) -> Ints:
        """The x and y of each point of each curve, in steps."""
        pairs: Floats = self.curves.astype(complex, order="C").view(float)
        pairs *= self.steps
        return np.rint(pairs, out=pairs).astype(np.int32)


@dataclass(frozen=True, eq=False, kw_only=True)
class Layer:
    """One coat of paint on a maze: its walls, its stones, or a trail."""

    #: Which of the colours each of its parts has.
    tones: Bytes
    colors: tuple[str, ...]
    origin: complex
    #: A cell's width. Times `spin`, it takes a length in the maze to one in the scene.
    pitch: float
    spin: complex = 1
    width: float
    opacity: float = 1

    def paths(self) -> Iterator[Paths]:
        raise NotImplementedError


@dataclass(frozen=True, eq=False)
class Polygon:
    points: Floats
    color: str
    #: Its holes and its other parts. All are filled together, by the non-zero rule.
    more: tuple[Floats, ...] = ()


@dataclass(frozen=True)
class Label:
    text: str
    x: float
    baseline: float
    size: float
    #: It is set smaller if it would be wider than this.
    room: float
    color: str
    #: How much of the text lies left of x: 0, a half, or 1.
    anchor: float = 0
    bold: bool = False
    #: In place of the page's.
    font: StrPath | None = None
    #: Whether it runs down the page, as on a spine.
    down: bool = False


@dataclass(frozen=True, eq=False)
class Scene:
    """Painted in this order: background, layers, polygons, labels. Only pages have labels."""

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
    """Scenes that are made one at a time, each time the film is played."""

    play: Callable[[], Iterator[Scene]]
    last: Scene
    frames: int
    #: Frames per second.
    rate: float
    loops: int

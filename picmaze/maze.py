"""The frozen values that pass along the pipeline."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, Protocol

import numpy as np
from PIL import Image

from picmaze.grid import Box, Bytes, Ints, Mask, Shape, arms_through
from picmaze.options import Difficulty

Subject = Literal["drawing", "words"]


@dataclass(frozen=True, eq=False)
class Ink:
    """A drawing, cropped: which pixels are ink and, if it is known, the RGB colour of each."""

    mask: Mask
    colors: Bytes | None = None


@dataclass(frozen=True, eq=False)
class Drawing:
    picture: Image.Image
    ink: Ink


class Lettering(Protocol):
    """Words, which are set only once their grid is known."""

    #: How many times more cells to the em this script needs than Latin does.
    intricacy: float

    def at(self, em: int) -> Mask: ...

    def within(
        self, width: int, height: int, aspect: float | None, split: bool
    ) -> tuple[Mask, int]: ...


def on_paper(ink: Mask) -> Image.Image:
    return Image.fromarray(~np.pad(ink, max(ink.shape) // 20 + 1)).convert("RGB")


@dataclass(frozen=True, eq=False)
class Route:
    """A path of side-by-side cells, from start to goal, that never visits a cell twice."""

    shape: Shape
    cells: Ints
    #: For each cell: 0 on a lead-in or bridge, else 1, or 1 + its index in `colors`.
    tones: Bytes
    #: The side of the outer wall that is open at the start and at the goal; None is no door.
    doors: tuple[str | None, str | None]
    picture_box: Box | None = None
    colors: tuple[str, ...] = ()
    subject: Subject = "drawing"


@dataclass(frozen=True, eq=False)
class Maze:
    """A perfect maze. Its passages are the opened walls, in the order in which they opened."""

    route: Route
    passages: Ints
    seed: int
    difficulty: Difficulty

    @property
    def shape(self) -> Shape:
        return self.route.shape

    @cached_property
    def arms(self) -> Bytes:
        return arms_through(self.passages, self.shape)


@dataclass(frozen=True, eq=False)
class Report:
    """How a picture fared on its way to the grid."""

    picture: Image.Image
    ink: Mask
    kept: float
    size_needed: int | None

"""The frozen values that pass along the pipeline."""

from dataclasses import dataclass
from functools import cached_property

from picmaze.grid import Box, Bytes, Ints, Mask, Shape, arms_through


@dataclass(frozen=True, eq=False)
class Ink:
    """A drawing, cropped: which pixels are ink and, if it is known, the RGB colour of each."""

    mask: Mask
    colors: Bytes | None = None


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


@dataclass(frozen=True, eq=False)
class Maze:
    """A perfect maze. Its passages are the opened walls, in the order in which they opened."""

    route: Route
    passages: Ints
    seed: int
    difficulty: str

    @property
    def shape(self) -> Shape:
        return self.route.shape

    @cached_property
    def arms(self) -> Bytes:
        return arms_through(self.passages, self.shape)

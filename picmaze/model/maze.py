"""The frozen values that pass along the pipeline."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, NamedTuple, Protocol

import numpy as np
from PIL import Image

from picmaze.colors import is_dark
from picmaze.model.arrays import Box, Bytes, Floats, Ints, Mask, Shape, mask_of
from picmaze.model.curves import Points, to_hundredths
from picmaze.model.doors import Doors
from picmaze.model.mesh import FOREVER, Mesh, Walls
from picmaze.model.recipe import Recipe
from picmaze.model.story import Story

ACROSS_GRAIN = 0.3  # of what a wanted cell is worth

#: A photo's route stands for its shade or, if it was made for dark paper, for its light.
Subject = Literal["drawing", "words", "shade", "light"]


@dataclass(frozen=True, eq=False)
class Edges:
    """Points along a picture's own edges."""

    #: x + yj, from 0 to 1 across the ink.
    spots: np.ndarray
    #: The square of the direction across the edge, so that it is the same from either side.
    normals: np.ndarray
    #: The length that each stands for, in longer sides of the ink; less if it is faint.
    lengths: Floats

    @classmethod
    def none(cls) -> "Edges":
        return cls(*np.empty((3, 0)))


@dataclass(frozen=True, eq=False)
class Photo:
    """The tones of a scene."""

    #: How unlike the paper each pixel is, from 0 to 1; and its three channels less its lightness.
    depth: Floats
    hues: Floats
    #: From 0 for the background to 1 for the subject, at any scale. A cut-out has no background.
    focus: Floats | None
    on_dark: bool


@dataclass(frozen=True, eq=False)
class Ink:
    """One reading of a drawing, cropped."""

    mask: Mask
    edges: Edges
    #: The ink that only marks where two colours meet, and may go where it would crowd another line.
    borders: Mask | None = None
    #: Its RGB colours, at any scale.
    colors: Bytes | None = None
    #: If it is to be shaded: then the mask is just its extent, and it has no edges.
    photo: Photo | None = None


@dataclass(frozen=True, eq=False)
class Setting:
    """Words on cells."""

    cells: Mask
    #: The baseline between the letters, where a bridge does least harm.
    joins: Mask
    #: How legible they are, as the width in cells of a Latin n that is equally so.
    size: float


class Lettering(Protocol):
    """Words, which are set only once their grid is known."""

    def at(self, size: float) -> Setting: ...

    def within(self, columns: int, rows: int) -> Setting | None: ...


@dataclass(frozen=True, eq=False)
class Drawing:
    """What the solution is to draw: a picture, words, or words beneath a picture."""

    picture: Image.Image | None = None
    #: The ways to ink the picture, the plainest first.
    readings: tuple[Ink, ...] = ()
    words: Lettering | None = None
    #: The shape of the maze that it is to be in, if that is not a rectangle.
    form: Mask | None = None

    @property
    def is_photo(self) -> bool:
        return any(ink.photo for ink in self.readings)

    @property
    def photo_shape(self) -> Shape | None:
        """Its rows and columns, if it is a photo."""
        if not self.is_photo:
            return None
        rows, columns = self.readings[0].mask.shape
        return rows, columns


def on_paper(ink: Mask) -> Image.Image:
    return Image.fromarray(~np.pad(ink, max(ink.shape) // 20 + 1)).convert("RGB")


@dataclass(frozen=True, eq=False)
class Outline:
    """Some cells, and the smooth shape that they stand for."""

    cells: Mask
    #: Has the same whole number of samples along each side of each cell.
    fine: Mask

    @classmethod
    def rectangle(cls, shape: Shape) -> "Outline":
        return cls(np.ones(shape, bool), np.ones(shape, bool))


@dataclass(frozen=True, eq=False)
class Grain:
    """The rings that a curved maze's corridors follow."""

    #: Each cell's ring. Where two discs meet, the higher number lies on top.
    rings: Ints
    #: For each post: the circle that it belongs on. A radius of 0 is none.
    centres: np.ndarray
    radii: Floats

    def crossings(self, cells: Mask) -> Floats:
        """For each wall between these cells, what it costs a winding path to pass through it."""
        across = np.zeros((*cells.shape, 2), np.float32)
        across[:, :-1, 0] = (np.diff(self.rings, axis=1) != 0) & cells[:, :-1] & cells[:, 1:]
        across[:-1, :, 1] = (np.diff(self.rings, axis=0) != 0) & cells[:-1] & cells[1:]
        return ACROSS_GRAIN * across


@dataclass(frozen=True, eq=False)
class Route:
    """A path of neighbouring cells, from start to goal, that never visits a cell twice."""

    mesh: Mesh
    cells: Ints
    #: For each cell: 1, or 1 + its index in `colors`. 0 is a stone or, with no stones, faint.
    tones: Bytes
    doors: Doors
    picture_box: Box | None = None
    colors: tuple[str, ...] = ()
    subject: Subject = "drawing"
    has_stones: bool = False
    #: Whether the picture stands in the walls, for all to see.
    in_walls: bool = False

    @classmethod
    def plain(cls, mesh: Mesh, cells: Ints, doors: Doors) -> "Route":
        return cls(mesh, cells, np.ones(len(cells), np.uint8), doors)

    @cached_property
    def mask(self) -> Mask:
        return mask_of(self.cells, self.mesh.inside.shape)

    @cached_property
    def door_edges(self) -> list[int]:
        ends = zip(self.cells[[0, -1]].tolist(), self.doors, strict=True)
        return [self.mesh.door(cell, side) for cell, side in ends if side]

    @property
    def hides(self) -> bool:
        """Whether colouring it in reveals a picture."""
        return self.picture_box is not None and not self.in_walls

    @property
    def is_photo(self) -> bool:
        return self.subject in ("shade", "light")

    def is_negative_on(self, paper: str) -> bool:
        """Whether it is a photo that was made for dark paper when this is light, or the reverse."""
        return self.is_photo and (self.subject == "light") != is_dark(paper)

    def free(self) -> Mask:
        return self.mesh.inside & ~self.mask

    def stones(self) -> Ints:
        stones: Ints = self.cells[(self.tones == 0) & self.has_stones]
        return stones

    def colored(self) -> Mask:
        """What a solver colours in."""
        return mask_of(self.cells[(self.tones > 0) | (not self.has_stones)], self.mask.shape)


class Coat(NamedTuple):
    """Some of a picture in the walls: curves that are drawn with one pen, or filled."""

    curves: Points
    #: In cells. None is the look's own wall; and 0 fills closed curves that run clockwise.
    width: float | None
    #: Of the way from its colour to the paper's. With no colour, it has the walls'.
    fade: float = 0
    color: str | None = None
    #: A wash lies under the solution, and is no wall.
    is_wash: bool = False


@dataclass(frozen=True, eq=False)
class Maze:
    """A perfect maze: a mesh, and its open edges (passages) in the order in which they opened."""

    route: Route
    passages: Ints
    recipe: Recipe = field(default_factory=Recipe)
    #: The cells that are walked but not coloured, on the route or off it.
    stones: Ints = field(default_factory=lambda: np.empty(0, int))
    #: Cells that are left out of the maze, to show the hidden picture's eyes.
    eyes: Ints = field(default_factory=lambda: np.empty(0, int))
    #: If there are any, they are drawn in place of the mesh's own walls.
    coats: tuple[Coat, ...] = ()

    @property
    def seed(self) -> int:
        return self.recipe.seed

    @property
    def story(self) -> Story:
        return self.recipe.story

    def telling(self, story: Story) -> "Maze":
        """The same maze with another story."""
        return replace(self, recipe=replace(self.recipe, story=story))

    @property
    def mesh(self) -> Mesh:
        return self.route.mesh

    @cached_property
    def arms(self) -> Bytes:
        return self.mesh.arms(self.passages)

    @cached_property
    def standing(self) -> Mask:
        """For each edge, whether it is a wall."""
        standing = np.asarray(np.append(self.mesh.inside, False)[self.mesh.sides].any(0))
        standing[self.passages] = standing[self.route.door_edges] = False
        return standing

    @cached_property
    def walls(self) -> Walls:
        return self.mesh.walls(self.passages, self.route.door_edges)

    def lines(self) -> list[Points]:
        """Every wall, as rows of curves."""
        if self.coats:
            return [coat.curves for coat in self.coats if coat.width != 0]
        return [self.walls.curves[self.walls.until == FOREVER]]

    def painted(self, coats: list[Coat]) -> "Maze":
        """With these coats, rounded as they are saved, so that a saved maze looks the same."""
        rounded = (coat._replace(curves=to_hundredths(coat.curves)) for coat in coats)
        return replace(self, coats=tuple(coat for coat in rounded if len(coat.curves)))

    def on(self, mesh: Mesh) -> "Maze":
        """The same maze on a mesh that is joined up in the same way."""
        return replace(self, route=replace(self.route, mesh=mesh))


@dataclass(frozen=True, eq=False)
class Report:
    """How a picture fared on its way to the grid."""

    picture: Image.Image
    ink: Mask
    kept: float | None
    poor: bool = False
    #: For a poor result, what was tried and found to help, if anything was.
    size_needed: int | None = None
    stones_needed: bool = False

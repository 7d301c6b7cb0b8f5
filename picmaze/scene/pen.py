"""A pen turns the parts of a maze (its walls, stones and solution) into layers of a scene.

`LatticePen` draws straight squares, in a form that is quick to paint and small to store.
`FigurePen` draws any maze at all, and has subclasses for roads, names and scenes. A `View` picks
one, and decides what it is to draw.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from picmaze.model.arrays import Ints, Mask
from picmaze.model.curves import Points
from picmaze.model.maze import Maze
from picmaze.model.mesh import Mesh
from picmaze.options.look import Look, Theme
from picmaze.scene.colors import Paint
from picmaze.scene.shapes import Layer, Polygon


@dataclass(frozen=True)
class Projection:
    """Takes points of a maze, in cells, to points of a scene. Both are complex numbers, x + yj."""

    #: Where the maze's top left corner goes.
    origin: complex
    #: The width of a cell in the scene.
    pitch: float
    #: 1 leaves the maze upright, and -1j gives it a quarter turn anticlockwise.
    spin: complex

    def place(self, points: Any) -> Any:
        """Return where a point of the maze, or an array of them, lies in the scene."""
        return self.origin + self.pitch * self.spin * points


@dataclass(frozen=True, eq=False)
class Pen(ABC):
    """Points that it returns are in the maze's cells. Widths are in the scene's units."""

    maze: Maze
    look: Look
    projection: Projection
    wall_width: float
    #: Points. The thinnest line that may be printed; or None on a screen.
    hairline: float | None

    @property
    def mesh(self) -> Mesh:
        return self.maze.mesh

    @cached_property
    def theme(self) -> Theme:
        return self.look.colors()

    @cached_property
    def floor_theme(self) -> Theme:
        """The colours for what is drawn on the floor. Its `paper` is the floor's colour."""
        return self.theme

    @cached_property
    def surroundings(self) -> list[Polygon]:
        """Those of a scene's `pictures` that are no part of the puzzle."""
        return []

    @property
    def title_color(self) -> str | None:
        """The colour of the page's title, for a scene in colour. None is that of all text."""
        return None

    def pictures(self) -> tuple[Polygon, ...]:
        """Draw all that stands in a scene. Other mazes have nothing."""
        return ()

    @abstractmethod
    def centre(self, cell: int) -> complex:
        """Return the middle of a cell."""

    @abstractmethod
    def mouth(self, cell: int, side: str) -> complex:
        """Return the middle of the door on this side of a cell."""

    @abstractmethod
    def rim(self) -> Points:
        """Return points along the outer wall, of which the arrow and the star must keep clear."""

    @abstractmethod
    def walls(self, opened: int | None) -> tuple[Layer, ...]:
        """Draw the walls that stand once so many passages are open. None is the finished maze."""

    def washes(self) -> tuple[Layer, ...]:
        """Draw what lies under all else: a picture's pale fills, or roads and their ground."""
        return ()

    @abstractmethod
    def floor(self, cells: Mask, paint: Paint) -> Layer:
        """Fill these cells, from wall to wall."""

    @abstractmethod
    def dots(self, cells: Mask, color: str, width: float) -> Layer:
        """Draw a dot in the middle of each of these cells."""

    @abstractmethod
    def thread(self, path: Ints, drawn: Mask, color: str, width: float) -> Layer:
        """Draw a thin line along a path of cells. `drawn` says, for each move, whether it shows."""

    @abstractmethod
    def line(self, path: Ints, paint: Paint, width: float) -> Layer:
        """Draw a smooth line along the solution, or along its first part, through its doors."""

    @abstractmethod
    def trail(self, path: Ints, colored: Mask, paint: Paint) -> tuple[Layer, ...]:
        """Draw a solver's path from the start, of which these cells are coloured in."""

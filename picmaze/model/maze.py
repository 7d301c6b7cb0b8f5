"""A finished maze, and its solution. Both are frozen, and work on any grid.

A `Maze` is a mesh of cells (`mesh.py`) and the edges between them that are open, its *passages*. It
is *perfect*: it has no loops and no closed rooms, so just one `Route` leads from start to goal.

A picture is in a maze in one of two ways. It is hidden in the route, whose cells the solver colours
in. Or it stands in the walls, which are then drawn as `Coat`s, each with a pen of its own.
"""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from picmaze.colors import is_dark
from picmaze.model.arrays import Box, Bytes, Ints, Mask, mask_of, take_or
from picmaze.model.curves import Points, to_hundredths
from picmaze.model.doors import Doors
from picmaze.model.mesh import Mesh, Walls
from picmaze.model.recipe import Recipe
from picmaze.model.scenery import Scenery
from picmaze.model.story import Story
from picmaze.model.tokens import Role, Tokens, with_role

#: What a maze's ink stands for. In a photo that is its shade or, on dark paper, its light.
RouteSubject = Literal["drawing", "words", "shade", "light"]


@dataclass(frozen=True, eq=False)
class Route:
    """A path of neighbouring cells, from start to goal, that never visits a cell twice."""

    mesh: Mesh
    cells: Ints
    #: For each of those cells, how it is coloured in: 1 for the usual colour, or else 1 + an index
    #: in `colors`. A cell with 0 has a stone or, if the route has no stones, is coloured faintly.
    tones: Bytes
    doors: Doors
    #: The bounds of the maze's picture, in cells, if it has one.
    picture_box: Box | None = None
    #: The picture's own colours, as #rrggbb, if the solution is painted with them.
    colors: tuple[str, ...] = ()
    subject: RouteSubject = "drawing"
    #: Whether there are *stones*: dots on the cells that are to be walked but not coloured.
    has_stones: bool = False
    #: Whether the picture stands in the walls, for all to see.
    in_walls: bool = False

    @classmethod
    def plain(cls, mesh: Mesh, cells: Ints, doors: Doors) -> "Route":
        """Return a route that draws no picture."""
        return cls(mesh, cells, np.ones(len(cells), np.uint8), doors)

    @cached_property
    def mask(self) -> Mask:
        """For each cell of the mesh, whether it is on the route."""
        return mask_of(self.cells, self.mesh.inside.shape)

    @cached_property
    def door_edges(self) -> list[int]:
        """The edges of the outer wall that are open: none, one or two."""
        ends = zip(self.cells[[0, -1]].tolist(), self.doors, strict=True)
        # An end that has no door has a side of None.
        return [self.mesh.door(cell, side) for cell, side in ends if side]

    @property
    def hides(self) -> bool:
        """Whether colouring it in reveals a picture."""
        return self.picture_box is not None and not self.in_walls

    @property
    def is_photo(self) -> bool:
        return self.subject in ("shade", "light")

    def is_negative_on(self, paper: str) -> bool:
        """Return whether it is a photo that would look like a negative on paper of this colour."""
        is_for_dark_paper = self.subject == "light"
        return self.is_photo and is_for_dark_paper != is_dark(paper)

    def free(self) -> Mask:
        """Return the maze's cells that are not on the route."""
        return self.mesh.inside & ~self.mask

    def stones(self) -> Ints:
        """Return the route's own cells that have stones."""
        if not self.has_stones:
            return np.empty(0, self.cells.dtype)
        stones: Ints = self.cells[self.tones == 0]
        return stones

    def colored(self) -> Mask:
        """Return the cells that a solver colours in."""
        cells = self.cells[self.tones > 0] if self.has_stones else self.cells
        return mask_of(cells, self.mask.shape)


class Coat(NamedTuple):
    """One layer of a picture in the walls: curves that are drawn with one pen, or filled."""

    #: A row of points for each curve: two for a straight line, or four for a cubic.
    curves: Points
    #: The pen's width, in cells. None is that of an ordinary wall. With 0, the curves are closed
    #: and run clockwise, and what they enclose is filled.
    width: float | None
    #: The share of the way from its own colour to the paper's at which it is drawn.
    fade: float = 0
    #: With no colour, it has that of the walls.
    color: str | None = None
    #: A wash is a pale fill that lies under the solution, and is no wall.
    is_wash: bool = False


@dataclass(frozen=True, eq=False)
class Maze:
    """A perfect maze, with all that is needed to draw it."""

    route: Route
    #: The open edges, in the order in which they were opened, which an animation follows.
    passages: Ints
    recipe: Recipe = field(default_factory=Recipe)
    #: The cells that are walked but not coloured, on the route or off it.
    stones: Ints = field(default_factory=lambda: np.empty(0, int))
    #: Cells that are left out of the maze, to show the hidden picture's eyes.
    eyes: Ints = field(default_factory=lambda: np.empty(0, int))
    #: And to show its other dots, which have no glint.
    spots: Ints = field(default_factory=lambda: np.empty(0, int))
    #: If there are any, they are drawn in place of the mesh's own walls.
    coats: tuple[Coat, ...] = ()
    scenery: Scenery | None = None
    #: For a name in a scene: the number of the letter that each outline of its ground is part of.
    letters: tuple[int, ...] = ()
    #: For an activity: walls that are left out, though a hazard shuts the way through each;
    gaps: Ints = field(default_factory=lambda: np.empty(0, int))
    #: and passages that are walled off, to cut a false goal off.
    barriers: Ints = field(default_factory=lambda: np.empty(0, int))

    @property
    def seed(self) -> int:
        return self.recipe.seed

    @property
    def story(self) -> Story:
        return self.recipe.story

    def telling(self, story: Story) -> "Maze":
        """Return the same maze with another story."""
        return replace(self, recipe=replace(self.recipe, story=story))

    @property
    def answer(self) -> str:
        """What a solver writes down: the trail, the number of treasures, or nothing."""
        treasures = with_role(self.story.tokens, Role.TREASURE)
        count = sum(bool(self.route.mask.flat[cell]) for cell in treasures)
        return str(count) if treasures else self.story.trail

    @property
    def answer_in_words(self) -> str:
        """The answer as a key's caption gives it, such as "3 apples"."""
        task = self.story.task
        return f"{self.answer} {task.counted if task else ''}".strip()

    def with_tokens(self, tokens: Tokens) -> "Maze":
        """Return the maze with these tokens on its cells.

        They are sorted by cell. In the order in which they were laid, the text of an SVG or a PDF
        would give the solution away.
        """
        return self.telling(replace(self.story, tokens=dict(sorted(tokens.items()))))

    @property
    def mesh(self) -> Mesh:
        return self.route.mesh

    @cached_property
    def arms(self) -> Bytes:
        """For each cell, a byte with a bit set for each way out of it that a solver may take."""
        return self.mesh.arms(self._unbarred)

    @property
    def _unbarred(self) -> Ints:
        return self.passages[~np.isin(self.passages, self.barriers)]

    @property
    def openings(self) -> Ints:
        """The inner edges at which no wall is drawn. But for an activity, they are the passages."""
        return np.append(self._unbarred, self.gaps)

    @cached_property
    def standing(self) -> Mask:
        """For each edge, whether it is a wall of the perfect maze.

        Curves are shaped round these. An activity's gaps and barriers change only `walls`.
        """
        touches_maze = take_or(self.mesh.inside, self.mesh.sides, False).any(axis=0)
        standing = np.asarray(touches_maze)
        standing[self.passages] = False
        standing[self.route.door_edges] = False
        return standing

    @cached_property
    def walls(self) -> Walls:
        """The mesh's own walls, with the time at which each comes and goes as it is carved."""
        return self.mesh.walls(self.openings, self.route.door_edges)

    def lines(self) -> list[Points]:
        """Return the lines of the finished maze, as several arrays of curves."""
        if self.coats:
            return [coat.curves for coat in self.coats if coat.width != 0]
        return [self.walls.finished]

    def painted(self, coats: list[Coat]) -> "Maze":
        """Return the maze with these coats.

        They are rounded just as saving would round them, so that a saved maze looks the same.
        """
        rounded = (coat._replace(curves=to_hundredths(coat.curves)) for coat in coats)
        return replace(self, coats=tuple(coat for coat in rounded if len(coat.curves)))

    def on(self, mesh: Mesh) -> "Maze":
        """Return the same maze on another mesh, whose cells are joined up in the same way."""
        return replace(self, route=replace(self.route, mesh=mesh))

"""A maze in a look, at a place on a screen or a page. Every kind of output starts from a `View`.

The view decides what a scene holds, and in what order. From the bottom up:

    washes      the pale fills under a picture in the walls
    floors      whatever the caller adds, such as an animation's tints
    trail       the solution, or a part of it
    stones
    walls
    polygons    a hidden picture's eyes, the marks of the start and the goal, and tokens

Its `Pen` makes each of those layers. Lengths are pixels on a screen, and points on a page.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from picmaze.errors import PicmazeError
from picmaze.model.arrays import Box, Ints, Mask, mask_of, take_or
from picmaze.model.grids.roads import Roads
from picmaze.model.grids.square import Squares
from picmaze.model.maze import Maze
from picmaze.model.mesh import Mesh
from picmaze.options.look import Look, Theme
from picmaze.scene.colors import Paint, gradient_for, paint_for, stone_color
from picmaze.scene.ends import end_marks
from picmaze.scene.figure_pen import FigurePen
from picmaze.scene.lattice_pen import LatticePen
from picmaze.scene.marks import DISC, mark
from picmaze.scene.pen import Pen, Projection
from picmaze.scene.relief import in_relief
from picmaze.scene.road_pen import RoadPen
from picmaze.scene.shapes import Layer, Polygon, Scene
from picmaze.scene.tokens import ring_round_the_goal, token_pictures

#: Cells. The usual width of each style's walls, on squares.
WALL_WIDTHS = {"lines": 0.12, "blocks": 0.5, "rounded": 0.17, "relief": 0.2}
#: Cells. The narrowest passage that the walls must leave.
LEAST_PASSAGE = 0.3

#: The width of a stone, as a share of a passage's; and its least in pixels, on a screen.
STONE_WIDTH = 0.3
LEAST_STONE_PIXELS = 1.2

#: Cells. The radius of a hidden picture's eye or spot, which fills its cell.
EYE_RADIUS = 0.62
#: Cells. The radii of an eye's white and of its pupil.
WHITE_RADIUS = 0.5
PUPIL_RADIUS = 0.33
#: Cells. The radius of the glint in it, and where that is from the eye's centre.
GLINT_RADIUS = 0.1
GLINT_OFFSET = -0.11 - 0.12j


def wall_share(look: Look, mesh: Mesh | type[Mesh]) -> float:
    """Return the walls' width in cells. Walls that would shut the passages are refused."""
    share = mesh.pen * (look.wall_width or WALL_WIDTHS[look.style or "lines"])
    if mesh.passage - share < LEAST_PASSAGE:
        widest = int(20 * (mesh.passage - LEAST_PASSAGE) / mesh.pen) / 20  # rounded down to 0.05
        raise PicmazeError(
            "Walls so thick would shut this maze's passages",
            f"give `style=lines` or `style=rounded`, and a `wall_width` of up to {widest:g}",
        )
    return share


@dataclass(frozen=True, eq=False)
class View:
    maze: Maze
    look: Look
    #: The width and height of the whole screen or page.
    size: tuple[float, float]
    #: The x and y of the maze's top left corner, as it is seen.
    corner: tuple[float, float]
    #: The width of a cell.
    pitch: float
    #: The room round the maze for the arrow and the star, which sets their size.
    margin: float
    #: Points. The thinnest line that may be printed; or None on a screen.
    hairline: float | None = None
    #: Whether it has a quarter turn anticlockwise, as wide pictures do in books. Only for pages.
    turned: bool = False

    # Where it is, and what it is drawn with

    @property
    def is_on_screen(self) -> bool:
        return self.hairline is None

    @property
    def _is_straight_squares(self) -> bool:
        # A subclass of `Squares` does not count. `coats` are the lines of a picture in the walls.
        return type(self.maze.mesh) is Squares and not self.maze.coats

    @property
    def _needs_whole_pixels(self) -> bool:
        """Whether it is painted as tiles, one to a cell, which must all be alike."""
        return self.is_on_screen and self._is_straight_squares

    @cached_property
    def theme(self) -> Theme:
        return self.look.colors()

    @cached_property
    def wall_width(self) -> float:
        return self._wall_width_in(self.look)

    def _wall_width_in(self, look: Look) -> float:
        width = self.pitch * wall_share(look, self.maze.mesh)
        if self._needs_whole_pixels:
            width = round(width)
        thinnest = 1 if self.hairline is None else self.hairline
        return max(thinnest, width)

    @property
    def box(self) -> Box:
        """What the maze's cells cover."""
        left, top = self.corner
        height, width = self.maze.mesh.extent
        if self.turned:
            height, width = width, height
        return left, top, left + width * self.pitch, top + height * self.pitch

    @cached_property
    def projection(self) -> Projection:
        left, top, _, bottom = self.box
        origin = complex(left, bottom if self.turned else top)
        if self._needs_whole_pixels and self.wall_width % 2:
            origin += 0.5 + 0.5j  # a wall of odd width is crisp only on the middle of a pixel
        return Projection(origin, self.pitch, spin=-1j if self.turned else 1)

    @cached_property
    def pen(self) -> Pen:
        """The pen that suits the maze: for squares, any other mesh, roads, a name or a scene."""
        kind: type[Pen] = LatticePen if self._is_straight_squares else FigurePen
        if isinstance(self.maze.mesh, Roads):
            kind = RoadPen
        if self.maze.scenery:
            from picmaze.scene.name_pen import NamePen  # fontTools is slow to import
            from picmaze.scene.scene_pen import ScenePen

            kind = NamePen if self.maze.letters else ScenePen
        return kind(self.maze, self.look, self.projection, self.wall_width, self.hairline)

    def place(self, points: Any) -> Any:
        """Return where a point of the maze, or an array of them, lies in the scene."""
        return self.projection.place(points)

    def centre(self, cell: int) -> complex:
        """Return where the middle of a cell lies in the scene."""
        return complex(self.place(self.pen.centre(cell)))

    # Whole scenes

    def puzzle(self) -> Scene:
        return self.scene(self.finished_walls)

    def answer(self) -> Scene:
        return self.scene(
            self.finished_walls, trails=self.trail(self.maze.route.cells), is_solved=True
        )

    def scene(
        self,
        walls: tuple[Layer, ...],
        *floors: Layer,
        trails: Sequence[Layer] = (),
        extra: tuple[Polygon, ...] = (),
        marks: tuple[Polygon, ...] | None = None,
        is_solved: bool = False,
    ) -> Scene:
        """Stack these layers with the maze's other parts. `extra` polygons go on top.

        Any `marks` take the place of its own.

        With `is_solved`, a maze that has several goals gets a ring round the true one.
        """
        if trails:
            under, over = self.round_a_trail(walls)
            layers = (*under, *trails, *over)
        else:
            layers = (*self._stones, *walls)
        ring = ring_round_the_goal(self.pen) if is_solved else ()
        polygons = (
            *self._eyes,
            *(self.marks if marks is None else marks),
            *self._tokens,
            *ring,
            *extra,
        )
        return Scene(self.size, self.theme.paper, (*self._washes, *floors, *layers), polygons)

    def round_a_trail(
        self, walls: tuple[Layer, ...]
    ) -> tuple[tuple[Layer, ...], tuple[Layer, ...]]:
        """Return the layers that lie under a trail, and those that lie over it.

        Walls that would spoil the picture go under it, and are shown on top by a thin line.
        """
        if not self._walls_would_chop_the_picture:
            return (), (*self._stones, *walls)
        thin = self._wall_width_in(Look(wall_width=WALL_WIDTHS["lines"]))
        if self._needs_whole_pixels:
            thin += (self.wall_width - thin) % 2  # so that it can be centred on the thick wall
        return walls, (*self._stones, replace(walls[-1], width=thin))

    @property
    def _walls_would_chop_the_picture(self) -> bool:
        """Whether the walls are thick, and the hidden picture's strokes run across them."""
        route = self.maze.route
        are_thick = wall_share(self.look, self.maze.mesh) > WALL_WIDTHS["rounded"]
        # A drawing's stroke follows one passage. But letters, a photo's shading and a drawing with
        # stones are made of coloured cells that lie side by side, with walls between.
        strokes_cross_walls = route.subject != "drawing" or route.has_stones
        return are_thick and route.hides and strokes_cross_walls

    # The parts of a scene

    @cached_property
    def finished_walls(self) -> tuple[Layer, ...]:
        return self.walls(None)

    def walls(self, opened: int | None) -> tuple[Layer, ...]:
        """Draw the walls that stand once so many passages are open. None is the finished maze."""
        walls = self.pen.walls(opened)
        return in_relief(walls, self.pen) if self.look.style == "relief" else walls

    def trail(self, cells: Ints) -> tuple[Layer, ...]:
        """Draw a path of cells from the start, in the solution's colours."""
        reached = mask_of(cells, self.maze.mesh.inside.shape)
        if self._nearest_on_route is not None:
            # A photo that would be a negative: colour the cells beside the path, and not its own.
            beside_the_path = take_or(reached, self._nearest_on_route, False)
            return (self.pen.floor(beside_the_path, gradient_for(self.maze.route, self.theme)),)
        return self.pen.trail(cells, reached & ~self._has_stone, self.paint)

    @cached_property
    def paint(self) -> Paint:
        """The colour of each cell of the solution: the picture's own, unless the user chose one."""
        theme = self.pen.floor_theme
        return paint_for(self.maze.route, theme, may_use_own=not self.look.path_color)

    @cached_property
    def _nearest_on_route(self) -> Ints | None:
        """For a portrait that this screen would show as a negative; otherwise None.

        A portrait is a photo that the route draws, by being denser where there is to be more ink.
        On paper of the opposite lightness, the cells that the route leaves out are coloured in its
        place. This has, for each of them, the nearest cell of the route, and for all other cells
        -1.
        """
        route = self.maze.route
        is_negative = route.hides and route.is_negative_on(self.theme.paper)
        if not (is_negative and self.is_on_screen and route.picture_box):
            return None
        from picmaze.imaging.masks import nearest  # scipy is slow to import

        left, top, right, bottom = map(round, route.picture_box)
        in_picture = np.zeros_like(route.mask)
        in_picture[top:bottom, left:right] = True
        is_left_out = in_picture & route.mesh.inside & ~route.colored()
        nearest_cells = np.ravel_multi_index(nearest(route.mask), route.mask.shape)
        return np.where(is_left_out, nearest_cells, -1)

    @cached_property
    def _washes(self) -> tuple[Layer, ...]:
        return self.pen.washes()

    @cached_property
    def _has_stone(self) -> Mask:
        return mask_of(self.maze.stones, self.maze.mesh.inside.shape)

    @cached_property
    def _stones(self) -> tuple[Layer, ...]:
        if not len(self.maze.stones):
            return ()
        least = LEAST_STONE_PIXELS if self.hairline is None else self.hairline
        width = max(STONE_WIDTH * (self.pitch - self.wall_width), least)
        return (self.pen.dots(self._has_stone, stone_color(self.theme), width),)

    @cached_property
    def _tokens(self) -> list[Polygon]:
        return token_pictures(self.pen)

    @cached_property
    def _eyes(self) -> tuple[Polygon, ...]:
        """The dots printed on a child's hidden picture: solid spots, and eyes with their pupils."""
        polygons = []
        for cell in [*self.maze.spots.tolist(), *self.maze.eyes.tolist()]:
            centre = self.centre(cell)
            polygons.append(mark(DISC, centre, EYE_RADIUS * self.pitch, self.theme.wall))
        for cell in self.maze.eyes.tolist():
            centre = self.centre(cell)
            glint = centre + GLINT_OFFSET * self.pitch
            polygons.append(mark(DISC, centre, WHITE_RADIUS * self.pitch, self.theme.paper))
            polygons.append(mark(DISC, centre, PUPIL_RADIUS * self.pitch, self.theme.wall))
            polygons.append(mark(DISC, glint, GLINT_RADIUS * self.pitch, self.theme.paper))
        return tuple(polygons)

    @cached_property
    def marks(self) -> tuple[Polygon, ...]:
        """The marks of the start, and then those of the goal; or all that stands in a scene."""
        return self.pen.pictures() or end_marks(self.pen, self.margin)

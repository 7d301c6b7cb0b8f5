"""A maze in a look, at a place on a screen or page: the one geometry behind every output."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from picmaze.colors import BLACK, WHITE, mix
from picmaze.errors import PicmazeError
from picmaze.model.arrays import Box, Ints, Mask, mask_of
from picmaze.model.grids.square import Squares
from picmaze.model.maze import Maze
from picmaze.model.mesh import Mesh
from picmaze.model.rim import OUTWARD
from picmaze.options.look import Look, Theme
from picmaze.scene.colors import Paint, gradient_for, paint_for, stone_color
from picmaze.scene.figures import FigurePen
from picmaze.scene.lattice import LatticePen
from picmaze.scene.marks import DISC, end_marks, mark
from picmaze.scene.shapes import Layer, Polygon, Scene

WALL_WIDTHS = {"lines": 0.12, "blocks": 0.5, "rounded": 0.17, "relief": 0.2}
LEAST_PASSAGE = 0.3  # cells that the walls must leave
THREAD_PALENESS = 0.7  # of the way from the path's colour to the paper's
STONE_WIDTH, THREAD_WIDTH = 0.3, 0.45  # of a passage


def wall_share(look: Look, mesh: Mesh | type[Mesh]) -> float:
    """The walls' width in cells. Walls that would shut the passages are refused."""
    share = mesh.pen * (look.wall_width or WALL_WIDTHS[look.style or "lines"])
    if mesh.passage - share < LEAST_PASSAGE:
        widest = np.floor(20 * (mesh.passage - LEAST_PASSAGE) / mesh.pen) / 20
        raise PicmazeError(
            "Walls so thick would shut this maze's passages",
            f"give `style=lines` or `style=rounded`, and a `wall_width` of up to {widest:g}",
        )
    return share


@dataclass(frozen=True, eq=False)
class View:
    maze: Maze
    look: Look
    size: tuple[float, float]
    #: The top left corner as it is seen, the width of a cell, and the room for the doors' marks.
    corner: tuple[float, float]
    pitch: float
    margin: float
    #: The thinnest line, in points, on a page. None is a screen.
    hairline: float | None = None
    #: A quarter turn anticlockwise, as wide plates are printed in books. Only for pages.
    turned: bool = False

    @cached_property
    def pen(self) -> LatticePen | FigurePen:
        return LatticePen(self) if self._is_tiled else FigurePen(self)

    @property
    def _is_tiled(self) -> bool:
        return type(self.maze.mesh) is Squares and not self.maze.coats

    @cached_property
    def theme(self) -> Theme:
        return self.look.colors()

    @cached_property
    def wall_width(self) -> float:
        width = self.pitch * wall_share(self.look, self.maze.mesh)
        if self.hairline is None:  # tiles need whole pixels
            return max(1, round(width) if self._is_tiled else width)
        return max(self.hairline, width)

    @property
    def box(self) -> Box:
        (left, top), (height, width) = (
            self.corner,
            self.maze.mesh.extent[:: -1 if self.turned else 1],
        )
        return left, top, left + width * self.pitch, top + height * self.pitch

    @cached_property
    def placing(self) -> dict[str, Any]:
        """Where every layer lies. On a screen, an odd wall is centred on a pixel, to stay crisp."""
        nudge = self.wall_width % 2 / 2 if self.hairline is None and self._is_tiled else 0
        origin = complex(self.box[0], self.box[3 if self.turned else 1]) + nudge * (1 + 1j)
        return {"origin": origin, "pitch": self.pitch, "spin": -1j if self.turned else 1}

    def place(self, point: Any) -> Any:
        """From the maze to the scene."""
        return self.placing["origin"] + self.pitch * self.placing["spin"] * point

    def centre(self, cell: int) -> complex:
        return complex(self.place(self.pen.centre(cell)))

    def puzzle(self) -> Scene:
        return self.scene(self.finished_walls)

    def answer(self) -> Scene:
        return self.scene(self.finished_walls, trails=self.trail(self.maze.route.cells))

    def key(self) -> Scene:
        """The answer, with a thread through the stones that the way crosses. For paper only."""
        cells = self.maze.route.cells
        on_stone = self._has_stone.ravel()[cells]
        color = mix(self.theme.path[0], self.theme.paper, THREAD_PALENESS)
        width = max(THREAD_WIDTH * (self.pitch - self.wall_width), self.hairline or 0)
        thread = self.pen.thread(cells, on_stone[:-1] | on_stone[1:], color, width)
        return self.scene(self.finished_walls, thread, trails=self.trail(cells))

    def scene(
        self,
        walls: tuple[Layer, ...],
        *floors: Layer,
        trails: Sequence[Layer] = (),
        extra: tuple[Polygon, ...] = (),
    ) -> Scene:
        under, over = self.round_a_trail(walls) if trails else ((), (*self._stones, *walls))
        layers = (*self._washes, *floors, *under, *trails, *over)
        return Scene(self.size, self.theme.paper, layers, self._eyes + self.marks + extra)

    def round_a_trail(self, walls: tuple[Layer, ...]) -> tuple[tuple[Layer, ...], ...]:
        """What lies under a trail, and what lies over it.

        Thick walls would chop a picture's strokes up, so they go under, and a thin line on top.
        """
        route = self.maze.route
        is_thin = wall_share(self.look, self.maze.mesh) <= WALL_WIDTHS["rounded"]
        if is_thin or not route.hides or (route.subject == "drawing" and not route.has_stones):
            return (), (*self._stones, *walls)
        thin = replace(self, look=replace(self.look, wall_width=WALL_WIDTHS["lines"])).wall_width
        if self.hairline is None and self._is_tiled:  # as odd or even as the thick wall
            thin += (self.wall_width - thin) % 2
        return walls, (*self._stones, replace(walls[-1], width=thin))

    @cached_property
    def _washes(self) -> tuple[Layer, ...]:
        return self.pen.coats(washes=True) if isinstance(self.pen, FigurePen) else ()

    @cached_property
    def _has_stone(self) -> Mask:
        return mask_of(self.maze.stones, self.maze.mesh.inside.shape)

    @cached_property
    def _stones(self) -> tuple[Layer, ...]:
        if not len(self.maze.stones):
            return ()
        width = STONE_WIDTH * (self.pitch - self.wall_width)
        width = max(width, 1.2 if self.hairline is None else self.hairline)
        return (self.pen.dots(self._has_stone, stone_color(self.theme), width),)

    @cached_property
    def finished_walls(self) -> tuple[Layer, ...]:
        return self.walls(None)

    def walls(self, built: int | None) -> tuple[Layer, ...]:
        """The walls that stand once so many passages are open; or all that are."""
        walls, color = self.pen.walls(self.theme.wall, built), self.theme.wall
        if self.look.style != "relief":
            return walls
        rise = self.pitch / 14 if self.hairline else max(1, round(self.pitch / 14))
        coats = (
            (BLACK, 2, 0.2),
            (mix(color, BLACK, 0.35), 1, 1),
            (mix(color, WHITE, 0.3), 0, 1),
        )
        return tuple(layer for layer in walls if not layer.width) + tuple(
            replace(
                layer,
                colors=layer.colors if self.maze.coats and not drop else (paint,),
                origin=layer.origin + drop * rise * (1 + 1j),
                opacity=opacity,
            )
            for paint, drop, opacity in coats
            for layer in walls
            if layer.width
        )

    def trail(self, cells: Ints) -> tuple[Layer, ...]:
        """A path from the start, in the solution's colours."""
        reached = mask_of(cells, self._has_stone.shape)
        if self._around_the_route is not None:
            beside = np.append(reached, False)[self._around_the_route]
            return (self.pen.floor(beside, *gradient_for(self.maze.route, self.theme)),)
        return self.pen.trail(cells, reached & ~self._has_stone, *self.paint)

    @cached_property
    def paint(self) -> Paint:
        return paint_for(self.maze.route, self.theme, not self.look.path_color)

    @cached_property
    def _around_the_route(self) -> Ints | None:
        """On a screen that would show a portrait as a negative, the colour goes round the route.

        Then this has, for each cell to be coloured, the nearest cell of the route; or else -1.
        """
        route = self.maze.route
        is_negative = route.hides and route.is_negative_on(self.theme.paper)
        if not is_negative or self.hairline or not route.picture_box:
            return None
        from picmaze.imaging.masks import nearest  # scipy is slow to import

        left, top, right, bottom = map(round, route.picture_box)
        in_box = np.zeros_like(route.mask)
        in_box[top:bottom, left:right] = True
        cells = np.ravel_multi_index(nearest(route.mask), in_box.shape)
        return np.where(in_box & route.mesh.inside & ~route.colored(), cells, -1)

    @cached_property
    def _eyes(self) -> tuple[Polygon, ...]:
        """Each fills its cell, and has a glint."""
        parts = (0, 0.62, self.theme.wall), (-0.17 - 0.17j, 0.17, self.theme.paper)
        spots = map(self.centre, self.maze.eyes.tolist())
        return tuple(
            mark(DISC, spot + off * self.pitch, size * self.pitch, color)
            for spot in spots
            for off, size, color in parts
        )

    @cached_property
    def marks(self) -> tuple[Polygon, ...]:
        route, spots, ways = self.maze.route, [], []
        for cell, side in zip(route.cells[[0, -1]].tolist(), route.doors, strict=True):
            side = side if self.margin else None
            spots.append(self.place(self.pen.mouth(cell, side)) if side else self.centre(cell))
            ways.append(OUTWARD[side] * self.placing["spin"] if side else 0)
        colors = self.theme.start, self.theme.goal
        rim, has_hub = self.place(self.pen.rim()), route.cells[-1] == route.mesh.hub
        return end_marks(
            spots,
            ways,
            colors,
            self.pitch,
            self.margin,
            rim,
            has_hub,
            bool(self.maze.story.letters),
        )

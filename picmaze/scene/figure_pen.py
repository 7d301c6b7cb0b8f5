"""The pen for a maze on any mesh. Each layer that it draws is a list of lines or areas, *figures*.

The writers know a list of figures by its identity, and trace it just once. So the pen keeps each
list that an animation needs, and frames differ only in which figures they show.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from picmaze.colors import mix
from picmaze.model.arrays import Ints, Mask, mask_of
from picmaze.model.curves import Points, middles, points_on
from picmaze.model.maze import Coat
from picmaze.model.mesh import FOREVER
from picmaze.scene.coats import coat_layer, coats_for, unveiling_times
from picmaze.scene.colors import Paint
from picmaze.scene.figures import Figures, figure_layer
from picmaze.scene.pen import Pen
from picmaze.scene.ribbons import Ribbon, Ribbons
from picmaze.scene.shapes import Layer

#: Cells. A dot is a line of this length, since some PDF readers draw no line that has none.
DOT_LENGTH = 0.02
#: The ground between a weave's passages is this share of the way from the walls to the paper.
GROUND_FADE = 0.72
#: The width of the solution, as a share of the narrowest passage's.
RIBBON_WIDTH = 0.62


class _TimedWalls(NamedTuple):
    """Walls that stand from the time `since` up to the time `until`, in passages opened so far.

    One that is in the finished maze stands until `FOREVER`.
    """

    figures: Figures
    since: Ints
    until: Ints


class FigurePen(Pen):
    def centre(self, cell: int) -> complex:
        return complex(self.mesh.centres[cell])

    def mouth(self, cell: int, side: str) -> complex:
        return complex(middles(self.mesh.curves[self.mesh.door(cell, side)]))

    def rim(self) -> Points:
        return points_on(self.mesh.rim.curves, 2).ravel()

    # The mesh's own walls

    def walls(self, opened: int | None) -> tuple[Layer, ...]:
        if self.maze.coats:  # a picture in the walls brings its own lines
            return self._picture_walls(opened)
        if opened is None:
            time = len(self.maze.passages)
            return (*self._ground_at(time), self._standing_at(time, self._lasting_walls))
        # Walls that will fall are a layer of their own, so that they leave no trace on the rest.
        return (
            *self._ground_at(opened),
            self._standing_at(opened, self._falling_walls),
            self._standing_at(opened, self._lasting_walls),
        )

    def _standing_at(self, time: int, walls: _TimedWalls) -> Layer:
        stands = (walls.since <= time) & (time < walls.until)
        colors = (self.theme.wall,)
        return figure_layer(
            walls.figures, self.projection, colors, width=self.wall_width, shown=stands
        )

    @cached_property
    def _lasting_walls(self) -> _TimedWalls:
        """Those of the finished maze. The first to appear come last, and so lie on top."""
        walls = self.maze.walls
        lasting = np.flatnonzero(walls.until == FOREVER)
        return self._timed(lasting[np.argsort(-walls.since[lasting], kind="stable")])

    @cached_property
    def _falling_walls(self) -> _TimedWalls:
        """Those that carving removes. The last to fall come last, and so lie on top."""
        walls = self.maze.walls
        falling = np.flatnonzero(walls.until < FOREVER)
        return self._timed(falling[np.argsort(walls.until[falling], kind="stable")])

    def _timed(self, chosen: Ints) -> _TimedWalls:
        walls = self.maze.walls
        return _TimedWalls(Figures(walls.curves[chosen]), walls.since[chosen], walls.until[chosen])

    def _ground_at(self, time: int) -> tuple[Layer, ...]:
        """Draw the shade between a weave's passages. It shows once all of them are open."""
        if self._ground is None:
            return ()
        shade = mix(self.theme.wall, self.theme.paper, GROUND_FADE)
        is_finished = time == len(self.maze.passages)
        return (figure_layer(self._ground, self.projection, (shade,), shown=is_finished),)

    @cached_property
    def _ground(self) -> Figures | None:
        curves = self.maze.walls.ground
        return None if curves is None else Figures.area_within(curves)

    # A picture in the walls

    def washes(self) -> tuple[Layer, ...]:
        return tuple(coat_layer(coat, self) for coat in self._coats if coat.is_wash)

    def _picture_walls(self, opened: int | None) -> tuple[Layer, ...]:
        """While it is being built, the cells that the maze has not reached are papered over."""
        if opened is None:
            return self._whole_picture
        times = self._unveiling_times
        paper = Paint(np.zeros_like(times, np.uint8), (self.theme.paper,))
        return (*self._whole_picture, self.floor(times > opened, paper))

    @cached_property
    def _coats(self) -> Sequence[Coat]:
        """The layers of a picture in the walls: each is some curves that share a pen or a fill."""
        return coats_for(self.maze, self.theme.paper)

    @cached_property
    def _whole_picture(self) -> tuple[Layer, ...]:
        return tuple(coat_layer(coat, self) for coat in self._coats if not coat.is_wash)

    @cached_property
    def _unveiling_times(self) -> Ints:
        return unveiling_times(self.maze)

    # What lies between the walls

    def floor(self, cells: Mask, paint: Paint) -> Layer:
        tones = paint.tones.ravel()
        return figure_layer(
            self._cells, self.projection, paint.colors, shown=cells.ravel(), tones=tones
        )

    @cached_property
    def _cells(self) -> Figures:
        return Figures(self.mesh.curves, self.mesh.sides)

    def dots(self, cells: Mask, color: str, width: float) -> Layer:
        centres = self.mesh.centres[cells.ravel()]
        lines = np.column_stack([centres, centres + DOT_LENGTH])
        return figure_layer(Figures(lines), self.projection, (color,), width=width)

    def thread(self, path: Ints, drawn: Mask, color: str, width: float) -> Layer:
        centres = self.mesh.centres[path]
        moves = np.column_stack([centres[:-1], centres[1:]])
        return figure_layer(Figures(moves[drawn]), self.projection, (color,), width=width)

    def line(self, path: Ints, paint: Paint, width: float) -> Layer:
        reached = mask_of(path, self.mesh.inside.shape)
        return replace(self._ribbon_layer(self._ribbons.solution, reached, paint), width=width)

    def trail(self, path: Ints, colored: Mask, paint: Paint) -> tuple[Layer, ...]:
        """A hidden picture needs whole cells coloured in. Otherwise a ribbon runs through them."""
        route = self.maze.route
        if route.hides:
            return (self.floor(colored, paint),)
        solution = self._ribbon_layer(self._ribbons.solution, colored, paint)
        # A path from the start that ends on the solution has no cell off it.
        ends_on_the_solution = route.mask.flat[path[-1]]
        if ends_on_the_solution:
            return (solution,)
        return self._ribbon_layer(self._ribbons.false_branches, colored, paint), solution

    @cached_property
    def _ribbons(self) -> Ribbons:
        return Ribbons(self.maze)

    @property
    def ribbon_width(self) -> float:
        passage = self.mesh.passage * self.projection.pitch - self.wall_width
        return max(1, RIBBON_WIDTH * passage)

    def _ribbon_layer(self, ribbon: Ribbon, colored: Mask, paint: Paint) -> Layer:
        return figure_layer(
            ribbon.pieces,
            self.projection,
            paint.colors,
            width=self.ribbon_width,
            shown=colored.ravel()[ribbon.owners],
            tones=paint.tones.ravel()[ribbon.owners],
        )

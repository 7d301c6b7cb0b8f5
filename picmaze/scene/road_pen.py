"""The pen for roads. Other pens draw walls and leave the floor bare; this one draws the floor.

From the bottom up, it draws the ground, the roads' surface, and their rims. In a scene the ground
is that of its setting, and the pictures stand on top.
"""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from picmaze.colors import mix
from picmaze.model.arrays import Mask
from picmaze.model.curves import Points, points_on, unit
from picmaze.model.grids.roads import ROAD, Roads
from picmaze.model.scenery import Prop
from picmaze.model.sticker import Sticker
from picmaze.scene.characters import aspect_of, patches_of, stuck_on
from picmaze.scene.colors import Paint
from picmaze.scene.figure_pen import FigurePen
from picmaze.scene.figures import Figures, figure_layer
from picmaze.scene.marks import ARROW, figure, mark, plate
from picmaze.scene.settings import setting_named
from picmaze.scene.shapes import Layer, Polygon

#: With no scene, the ground is a verge along the roads: this wide in all, in widths of a road, and
#: this share of the way from the walls' colour to the paper's.
VERGE = 1.45 / ROAD
VERGE_FADE = 0.8
#: The radius of a scene's corners, as a share of its shorter side.
CORNER = 0.04
#: The radius of the arrow on the road, in widths of a road.
ARROW_RADIUS = 0.36


class RoadColors(NamedTuple):
    sky: str
    ground: str
    road: str
    rim: str


class RoadPen(FigurePen):
    @property
    def _roads(self) -> Roads:
        assert isinstance(self.mesh, Roads)
        return self.mesh

    @property
    def is_colored(self) -> bool:
        """Whether it is a scene in colour. In the `print` theme, one is a page to colour in."""
        scenery = self.maze.scenery
        return bool(scenery and (scenery.is_colored or self.look.theme != "print"))

    @cached_property
    def _colors(self) -> RoadColors:
        paper, wall = self.theme.paper, self.theme.wall
        if not self.maze.scenery:
            return RoadColors(paper, mix(wall, paper, VERGE_FADE), paper, wall)
        if not self.is_colored:
            return RoadColors(paper, paper, paper, wall)
        setting = setting_named(self.maze.scenery.setting)
        return RoadColors(
            setting.sky, setting.ground, setting.road, self.look.wall_color or setting.rim
        )

    def rim(self) -> Points:
        return points_on(self.maze.walls.curves, 1).ravel()

    def washes(self) -> tuple[Layer, ...]:
        return *self._ground_layers(), self._filled(self._roads.outline.curves, self._colors.road)

    def _ground_layers(self) -> list[Layer]:
        scenery, colors = self.maze.scenery, self._colors
        if not scenery:
            middles = Figures(self._roads.middle_lines[self._roads.passages])
            width = VERGE * self.projection.pitch
            return [figure_layer(middles, self.projection, (colors.ground,), width=width)]
        height, width = self.mesh.extent
        corners = plate((0, 0, width, height), CORNER * min(width, height), colors.sky).points
        frame = corners @ [1, 1j]
        land = frame.real + 1j * frame.imag.clip(scenery.horizon)
        return [self._filled(_sides(frame), colors.sky), self._filled(_sides(land), colors.ground)]

    def _filled(self, curves: Points, color: str) -> Layer:
        return figure_layer(
            Figures.area_within(curves), self.projection, (color,), shown=np.ones(1, bool)
        )

    def walls(self, opened: int | None) -> tuple[Layer, ...]:
        shown = True if opened is None else self.maze.walls.since <= opened
        colors = (self._colors.rim,)
        return (
            figure_layer(self._rims, self.projection, colors, width=self.wall_width, shown=shown),
        )

    @cached_property
    def _rims(self) -> Figures:
        return Figures(self.maze.walls.curves)

    def floor(self, cells: Mask, paint: Paint) -> Layer:
        """Each cell's stretch of road runs back to the cell before it."""
        return figure_layer(
            self._stretches,
            self.projection,
            paint.colors,
            width=self.projection.pitch,
            shown=cells[1:],
            tones=paint.tones[1:],
        )

    @cached_property
    def _stretches(self) -> Figures:
        return Figures(self._roads.middle_lines[self._roads.passages])

    def pictures(self) -> tuple[Polygon, ...]:
        """All that stands in a scene, and the arrows at its two mouths."""
        scenery = self.maze.scenery
        assert scenery
        props = (*scenery.props, scenery.goal, scenery.hero)
        return *self._arrows(), *(polygon for prop in props for polygon in self._drawn(prop))

    def _arrows(self) -> list[Polygon]:
        route = self.maze.route.cells
        place, centres = self.projection.place, self.mesh.centres
        radius = ARROW_RADIUS * self.projection.pitch
        arrows = []
        for cell, (before, after) in ((route[0], route[:2]), (route[-1], route[-2:])):
            heading = unit(place(centres[after]) - place(centres[before]))
            arrows.append(mark(ARROW * heading, place(centres[cell]), radius, self.theme.start))
        return arrows

    def _drawn(self, prop: Prop) -> list[Polygon]:
        middle = complex(aspect_of(prop.picture), 1) / 2
        centre = self.projection.place(prop.centre)
        height = self.projection.pitch * prop.height
        if isinstance(prop.picture, Sticker):
            return stuck_on(prop.picture, centre, height)
        polygons = []
        for color, outlines in patches_of(prop.picture, self.is_colored):
            about_the_middle = [outline - middle for outline in outlines]
            if prop.is_mirrored:
                about_the_middle = [-outline.conj() for outline in about_the_middle]
            polygons.append(figure(about_the_middle, centre, height, color))
        return polygons


def _sides(corners: Points) -> Points:
    """A closed polygon as straight curves."""
    return np.stack([corners, np.roll(corners, -1)], axis=1)

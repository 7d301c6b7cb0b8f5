"""The pen for roads. Other pens draw walls and leave the floor bare; this one draws the floor.

From the bottom up, it draws the ground, the roads' surface, their bridges, and their rims.
`ScenePen` adds all that a scene has. Lengths are widths of a road, except that a caller gives
widths in the scene's units.
"""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from picmaze.colors import mix
from picmaze.model.arrays import Ints, Mask
from picmaze.model.curves import Points, points_on
from picmaze.model.grids.roads import Roads
from picmaze.scene.bridges import Overpass, RoadRibbons, bridges_of
from picmaze.scene.colors import Paint
from picmaze.scene.figure_pen import FigurePen
from picmaze.scene.figures import Figures, figure_layer
from picmaze.scene.ribbons import Ribbons
from picmaze.scene.shapes import Layer

#: With no scene, the ground is this share of the way from the walls' colour to the paper's, and its
#: edge is this share.
GROUND_FADE = 0.84
EDGE_FADE = 0.5
#: The width of the solution.
TRAIL = 0.5
#: The widths of a bridge's parapets and posts, within their outlines; and that of those outlines.
PARAPET = 0.13
POST = 0.22
OUTLINE = 0.065
#: The width of the line between two planks, and its share of the way from the deck to the rim.
SEAM = 0.035
SEAM_DARKNESS = 0.35
#: The shadow of a bridge is this share of the way from the road's colour to the rim's.
SHADOW = 0.3


class RoadColors(NamedTuple):
    road: str
    rim: str
    #: Of the road on a bridge.
    deck: str


class RoadPen(FigurePen):
    @property
    def roads(self) -> Roads:
        assert isinstance(self.mesh, Roads)
        return self.mesh

    @cached_property
    def colors(self) -> RoadColors:
        return RoadColors(self.theme.paper, self.theme.wall, self.theme.paper)

    def rim(self) -> Points:
        """Return the ends of the walls' curves, and the outline of the ground if it has a shape."""
        return np.concatenate([points_on(self.maze.walls.curves, 1).ravel(), *self.roads.ground])

    def washes(self) -> tuple[Layer, ...]:
        """Draw all that lies under the walls and a trail."""
        paper, wall = self.theme.paper, self.theme.wall
        edge_width = self.wall_width / self.projection.pitch
        ground = self._shaped(
            mix(wall, paper, GROUND_FADE), mix(wall, paper, EDGE_FADE), edge_width
        )
        return *ground, self._surface(), *self._bridges()

    def _shaped(self, color: str, edge_color: str, edge_width: float) -> list[Layer]:
        """Draw the ground's own shape, if it has one."""
        if not self.roads.ground:
            return []
        edges = np.vstack([sides_of(outline) for outline in self.roads.ground])
        return [self._filled(edges, color), self._stroked(edges, edge_color, edge_width)]

    def _surface(self) -> Layer:
        # Curves that run clockwise round all the roads.
        floor = self.maze.walls.floor
        assert floor is not None
        return self._filled(floor, self.colors.road)

    @cached_property
    def _overpasses(self) -> list[Overpass]:
        return bridges_of(self.roads)

    def _bridges(self) -> list[Layer]:
        """Draw the bridges' shadows and decks."""
        bridges = self._overpasses
        if not bridges:
            return []
        road, rim, deck = self.colors
        shadows = np.vstack([sides_of(bridge.shadow) for bridge in bridges])
        decks = np.vstack([sides_of(bridge.deck) for bridge in bridges])
        planks = np.vstack([bridge.planks for bridge in bridges])
        return [
            self._filled(shadows, mix(road, rim, SHADOW)),
            self._filled(decks, deck),
            self._stroked(planks, mix(deck, rim, SEAM_DARKNESS), SEAM),
        ]

    def _parapets(self) -> list[Layer]:
        """Draw the bridges' sides."""
        bridges = self._overpasses
        if not bridges:
            return []
        _, rim, deck = self.colors
        parapets = np.vstack([bridge.parapets for bridge in bridges])
        posts = np.vstack([bridge.posts for bridge in bridges])
        return [
            self._stroked(parapets, rim, PARAPET + 2 * OUTLINE),
            self._stroked(parapets, deck, PARAPET),
            self._stroked(posts, rim, POST + 2 * OUTLINE),
            self._stroked(posts, deck, POST),
        ]

    def _filled(self, curves: Points, color: str) -> Layer:
        """Fill what the curves run clockwise round."""
        figures = Figures.area_within(curves)
        return figure_layer(figures, self.projection, (color,), shown=np.ones(1, bool))

    def _stroked(self, curves: Points, color: str, width: float) -> Layer:
        in_the_scene = max(width * self.projection.pitch, self.hairline or 1)
        return figure_layer(Figures(curves), self.projection, (color,), width=in_the_scene)

    def walls(self, opened: int | None) -> tuple[Layer, ...]:
        # Roads are laid rather than carved, so a rim appears at its time `since`, and never goes.
        shown = True if opened is None else self.maze.walls.since <= opened
        colors = (self.colors.rim,)
        width = self._rim_width
        rims = figure_layer(self._rims, self.projection, colors, width=width, shown=shown)
        return rims, *self._parapets()

    @property
    def _rim_width(self) -> float:
        """In the scene's units."""
        return self.wall_width

    @cached_property
    def _whole_rim(self) -> float:
        """The width of a rim as it is seen, in widths of a road."""
        return self.wall_width / self.projection.pitch

    @property
    def whole_rim_width(self) -> float:
        """The same, in the scene's units."""
        return self._whole_rim * self.projection.pitch

    @cached_property
    def _rims(self) -> Figures:
        return Figures(self.maze.walls.curves)

    # What is drawn along the roads

    @property
    def ribbon_width(self) -> float:
        return max(1, TRAIL * self.projection.pitch)

    @cached_property
    def _ribbons(self) -> Ribbons:
        return RoadRibbons(self.maze)

    def thread(self, path: Ints, drawn: Mask, color: str, width: float) -> Layer:
        """Return an empty layer. The way under a bridge is plain without a thin line to show it."""
        return super().thread(path, np.zeros_like(drawn), color, width)

    def floor(self, cells: Mask, paint: Paint) -> Layer:
        """Colour the stretch of road that leads to each of these cells, from the cell before it.

        Cell 0 is the start, which none leads to. So stretch n belongs to cell n + 1.
        """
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
        return Figures(self.roads.middle_lines[self.roads.passages])


def sides_of(corners: Points) -> Points:
    """Return a closed polygon as straight curves."""
    return np.stack([corners, np.roll(corners, -1)], axis=1)

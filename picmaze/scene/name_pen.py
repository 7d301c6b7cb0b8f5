"""The pen for a name in a scene. Each letter has a colour of its own, a bold edge and a shadow.

Lengths are widths of a road.
"""

from functools import cached_property
from math import dist

import numpy as np
from scipy.spatial import KDTree

from picmaze.colors import BLACK, WHITE, mix, rgb
from picmaze.model.arrays import Mask
from picmaze.model.curves import Points, cross, middles, pairs
from picmaze.model.grids.road_rims import HALF_WIDTH
from picmaze.scene.figures import figure_layer
from picmaze.scene.road_pen import RoadColors, sides_of
from picmaze.scene.scene_pen import ScenePen
from picmaze.scene.shapes import Layer

#: The letters take these in turn. Each is far from its neighbours in hue.
LETTER_COLORS = ("#ff8fb1", "#ffd23f", "#6fd0fb", "#ffa552", "#c5a3ff", "#8de8b0")
#: The colour of the walls.
INK = "#2b2140"

# Millimetres, as they would be if the scene filled an A4 page.
#: The widths of a letter's edge, of a wall within it, and of the white round it.
EDGE = 1.5
WALL = 1.1
HALO = 1.5
#: How far its shadow falls, as x + yj.
SHADOW = 1.2 + 1.6j

#: An edge is no wider than this, which matters where the lanes are narrow.
MOST_EDGE = 0.17
#: The shadow is this share of the way from the ground's colour to black.
SHADOW_DARKENING = 0.3
#: A wall is a part of a letter's edge if it is this near to its outline.
ON_THE_EDGE = 0.2


class NamePen(ScenePen):
    def washes(self) -> tuple[Layer, ...]:
        """Draw the land, the roads that join the letters, and the letters over those."""
        edges = np.vstack([sides_of(outline) for outline in self.roads.ground])
        ways = self.roads.middle_lines
        edge = self._whole_rim
        halo = edge + 2 * HALO * self._frame.mm
        shade = mix(self._palette.ground, BLACK, SHADOW_DARKENING)
        shadow = edges + SHADOW * self._frame.mm
        layers = [
            *self._land(),
            self._stroked(shadow, shade, halo),
            self._stroked(edges, WHITE, halo),
        ]
        layers.append(self._stroked(ways, self.colors.road, 2 * HALF_WIDTH))
        for color, outlines in self._outlines_by_color.items():
            layers.append(self._filled(np.vstack([sides_of(each) for each in outlines]), color))
        layers.append(self._stroked(self._loose_edges, self.colors.rim, edge))
        return tuple(layers)

    def _shaped(self, color: str, edge_color: str, edge_width: float) -> list[Layer]:
        return []  # the letters are the ground's shape, and `washes` draws them

    @cached_property
    def colors(self) -> RoadColors:
        road = self._palette.road
        rim = self.look.wall_color or INK if self.is_colored else self._palette.rim
        return RoadColors(road, rim, road)

    @cached_property
    def _outline_colors(self) -> list[str]:
        """The colour of each outline of the ground. A name's seed says which comes first."""
        if not self.is_colored:
            return [WHITE] * len(self.roads.ground)
        # The one that is most like the ground would hardly show on it.
        ground = self._palette.ground
        likest = min(LETTER_COLORS, key=lambda color: dist(rgb(color), rgb(ground)))
        colors = [color for color in LETTER_COLORS if color != likest]
        return [colors[(self.maze.seed + letter) % len(colors)] for letter in self.maze.letters]

    @cached_property
    def _outlines_by_color(self) -> dict[str, list[Points]]:
        by_color: dict[str, list[Points]] = {}
        for color, outline in zip(self._outline_colors, self.roads.ground, strict=True):
            by_color.setdefault(color, []).append(outline)
        return by_color

    @cached_property
    def _loose_edges(self) -> Points:
        """The outlines of accents and dots, which have no maze in them, and so no walls."""
        walls = KDTree(pairs(self.maze.walls.curves[:, 0]))
        loose = [
            sides_of(outline)
            for outline in self.roads.ground
            if np.median(walls.query(pairs(outline))[0]) > HALF_WIDTH
        ]
        return np.vstack([np.empty((0, 2), complex), *loose])

    @cached_property
    def _whole_rim(self) -> float:
        if self.look.wall_width:
            return self.wall_width / self.projection.pitch
        return self._art.line(min(EDGE, MOST_EDGE / self._frame.mm))

    def walls(self, opened: int | None) -> tuple[Layer, ...]:
        """Draw the walls within the letters, and then the bold outer ones."""
        stands = True if opened is None else self.maze.walls.since <= opened
        is_within = self._is_within_a_letter
        edge = self._whole_rim * self.projection.pitch
        wall = max(edge * WALL / EDGE, self.hairline or 1)
        rim = self.colors.rim
        inner = figure_layer(
            self._rims, self.projection, (rim,), width=wall, shown=stands & is_within
        )
        outer = figure_layer(
            self._rims, self.projection, (rim,), width=edge, shown=stands & ~is_within
        )
        return inner, outer

    @cached_property
    def _is_within_a_letter(self) -> Mask:
        """For each wall, whether it is within a letter. The rest are edges, and the roads' rims."""
        sides = np.vstack([sides_of(outline) for outline in self.roads.ground])
        places = middles(self.maze.walls.curves)
        away, nearest = KDTree(pairs(sides[:, 0])).query(pairs(places))
        start, end = sides[nearest].T
        # An outline runs clockwise round its letter.
        return np.asarray((cross(end - start, places - start) > 0) & (away > ON_THE_EDGE))

"""The pen for roads that run in a name. Each letter of their ground has a colour of its own."""

from functools import cached_property

import numpy as np

from picmaze.colors import BLACK, mix
from picmaze.scene.road_pen import RoadColors, RoadPen, sides_of
from picmaze.scene.shapes import Layer

#: The letters take these in turn. Each is far from its neighbours in hue.
LETTER_COLORS = ("#ff5c8a", "#ffb020", "#2fb8f0", "#4cc760", "#a678f5", "#ff7a3d", "#22c4b5")
#: The roads, and their rims.
CREAM = "#fff4d2"
BROWN = "#4a3426"
#: A letter's edge is this share of the way from its colour to black.
EDGE_DARKENING = 0.3
#: Widths of a road. The widths of a letter's edge, and of a road's rim.
EDGE = 0.11
RIM = 0.09
#: In black ink, a letter is this share of the way from the ink's colour to the paper's.
GREY_FADE = 0.72


class NamePen(RoadPen):
    @property
    def _is_colored(self) -> bool:
        assert self.maze.name
        return self.maze.name.is_colored or self.look.theme != "print"

    @cached_property
    def colors(self) -> RoadColors:
        """Cream roads, as one of the paper's own colour would seem to cut the letters apart."""
        if not self._is_colored:
            return RoadColors(self.theme.paper, self.theme.wall, self.theme.paper)
        return RoadColors(CREAM, BROWN, CREAM)

    def washes(self) -> tuple[Layer, ...]:
        """Draw the fat letters, a colour at a time, and the roads' surface over them."""
        assert self.maze.name
        # `letters` has, for each outline in `roads.ground`, the number of the letter that it is in.
        color_numbers = np.array(self.maze.name.letters) % len(LETTER_COLORS)
        layers = []
        for number in np.unique(color_numbers):
            outlines = [self.roads.ground[at] for at in np.flatnonzero(color_numbers == number)]
            edges = np.vstack([sides_of(outline) for outline in outlines])
            color, edge_color = self._colors_of(number)
            layers += [self._filled(edges, color), self._stroked(edges, edge_color, EDGE)]
        return *layers, self._surface()

    def _colors_of(self, number: int) -> tuple[str, str]:
        """Return the colours of a letter and of its edge. A name's seed says which come first."""
        if not self._is_colored:
            return mix(self.theme.wall, self.theme.paper, GREY_FADE), self.theme.wall
        color = LETTER_COLORS[(self.maze.seed + number) % len(LETTER_COLORS)]
        return color, mix(color, BLACK, EDGE_DARKENING)

    @property
    def _rim_width(self) -> float:
        """In the scene's units. It is thin, unless the user chose, so as not to hide letters."""
        is_chosen = self.look.wall_width is not None
        thin = max(RIM * self.projection.pitch, self.hairline or 1)
        return self.wall_width if is_chosen else thin

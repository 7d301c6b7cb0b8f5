"""The pen for a scene. From the bottom up, it draws:

    layers      the ground and its specks; the verges; the roads, with their markings and bridges
    polygons    the landscape (see `landscape_art.py`); the pads; the goal, the marks and the hero

In the `print` theme a scene is a page to colour in, unless colour was asked for. A trail goes
between the layers and the polygons. Lengths are widths of a road.

A *rim* is a road's dark edge, and a *verge* is the coloured strip outside that. A *pad* is the oval
on which the hero or the goal stands, where a road ends in an open *mouth*.
"""

from collections.abc import Iterable
from functools import cached_property

import numpy as np

from picmaze.colors import BLACK, WHITE, with_contrast
from picmaze.model.curves import Points, points_on
from picmaze.model.grids.road_rims import HALF_WIDTH
from picmaze.model.grids.roads import MOUTH
from picmaze.model.rim import OUTWARD
from picmaze.model.scenery import Prop, Scenery
from picmaze.model.sticker import Sticker
from picmaze.model.story import Patch
from picmaze.options.look import Theme
from picmaze.scene import road_ends, scene_colors, textures
from picmaze.scene.characters import polygons_of, stuck_on
from picmaze.scene.frames import Frame
from picmaze.scene.landscape_art import LandscapeArt
from picmaze.scene.prop_art import body_and_lines, halo_round, inked, placed
from picmaze.scene.road_ends import Mouth
from picmaze.scene.road_pen import RoadColors, RoadPen, sides_of
from picmaze.scene.settings import Locale, settings
from picmaze.scene.shapes import Layer, Polygon

# Millimetres, as they would be if the scene filled an A4 page.
#: The width of the hero's lines, and the goal's; and that of the white edge round them.
BOLD_LINE = 1.05
HALO = 1.1
#: The width of a rim.
RIM = 0.9
#: How far a verge reaches past its rim.
VERGE = 2.1

#: Widths of a road. A rim and a verge are no wider than these, which matters on narrow roads.
MOST_RIM = 0.125
MOST_VERGE = 0.2
#: From one of a verge's bumps to the next, as a share of their width.
BUMPS_APART = 0.7
#: The widths of a road's markings.
DASH = 0.085
DOT = 0.13
TRACK = 0.06
STRIPES = 0.72
#: The least contrast of the title with the paper.
TITLE_CONTRAST = 4.0


class ScenePen(RoadPen):
    @property
    def scenery(self) -> Scenery:
        assert self.maze.scenery
        return self.maze.scenery

    @property
    def is_colored(self) -> bool:
        return self.scenery.is_colored or self.look.theme != "print"

    @property
    def _setting(self) -> Locale:
        return settings()[self.scenery.setting]

    @cached_property
    def _art(self) -> LandscapeArt:
        return LandscapeArt(
            self.scenery,
            self.roads.size,
            self._palette,
            self.is_colored,
            hairline=(self.hairline or 0) / self.projection.pitch,
            phase=float(self.maze.seed % 360),
        )

    @property
    def _frame(self) -> Frame:
        return self._art.frame

    @cached_property
    def _palette(self) -> scene_colors.SceneColors:
        if self.is_colored:
            return scene_colors.in_color(self._setting, self.look)
        return scene_colors.in_lines(self.look)

    @cached_property
    def colors(self) -> RoadColors:
        return RoadColors(self._palette.road, self._palette.rim, self._palette.deck)

    @cached_property
    def floor_theme(self) -> Theme:
        """The colours for what is drawn on the roads, which are pale whatever the paper is."""
        return scene_colors.on_the_road(self.look, self._palette.road)

    @property
    def title_color(self) -> str | None:
        """The setting's colour for the page's title; or None, in black ink or the user's colour."""
        if not self.is_colored or self.look.wall_color:
            return None
        return with_contrast(self._setting.title, self.theme.paper, TITLE_CONTRAST)

    @cached_property
    def _whole_rim(self) -> float:
        """The width of a rim as it is seen. A `wall_width` from the user sets it exactly.

        It may be thicker than a wall. The wall is centred on the road's edge, as in any maze, and
        the rest of the rim lies outside that, so that it takes nothing from the road.
        """
        wall = self.wall_width / self.projection.pitch
        return wall if self.look.wall_width else self._art.line(min(RIM, MOST_RIM / self._frame.mm))

    @property
    def _rim_width(self) -> float:
        """The part of the rim that is drawn as a wall, in the scene's units."""
        return min(self.wall_width, self._whole_rim * self.projection.pitch)

    @property
    def _rim_overhang(self) -> float:
        """From the true edge of the road to the outer side of its rim."""
        return self._whole_rim - self._rim_width / self.projection.pitch / 2

    # The layers

    def washes(self) -> tuple[Layer, ...]:
        """Draw all that lies under the walls and a trail."""
        # It is centred on the road's edge, and the road's surface then covers its inner half.
        outer_rim = self._stroked(self.maze.walls.curves, self.colors.rim, 2 * self._rim_overhang)
        under_the_roads = *self._land(), *self._verge(), outer_rim
        return *under_the_roads, self._surface(), *self._markings(), *self._bridges()

    def _land(self) -> list[Layer]:
        """Draw the ground and its specks."""
        art = self._art
        colors = self._palette
        layers = [
            self._filled(np.vstack([sides_of(outline) for outline in outlines]), color)
            for color, outlines in art.ground()
            if outlines
        ]
        layers += self._shaped(colors.shape, colors.frame, art.line(RIM))
        if len(self.scenery.specks) and not self._setting.is_tiled:
            layers.append(self._stroked(art.specks(), colors.speck, art.usual_line))
        return layers

    def _verge(self) -> list[Layer]:
        if not self.is_colored:
            return []
        # `sides_of` closes a line. That last side would cross the mouth, so it is left out.
        pad_edges = [points_on(sides_of(edge)[:-1], 3) for edge in self._pad_edges]
        rims = np.vstack([self.maze.walls.curves, *pad_edges])
        width = 2 * (self._rim_overhang + min(VERGE * self._frame.mm, MOST_VERGE))
        curves = textures.bumps(rims, BUMPS_APART * width) if self._setting.bumpy else rims
        return [self._stroked(curves, self._palette.verge, width)]

    def _markings(self) -> list[Layer]:
        """Draw what is painted on the roads. On a page to colour in it is white, on their grey."""
        setting = self._setting
        layers = []
        if self.is_colored:
            for at, color in enumerate(setting.stripes):
                # Each is narrower than the last and lies on it, so that they show side by side.
                width = STRIPES * (1 - at / len(setting.stripes))
                lines = self.roads.middle_lines[self.maze.openings]
                layers.append(self._stroked(lines, color, width))
        lines = self._lines_to_mark()
        if not len(lines):
            return layers
        kinds = [
            (setting.rails, textures.track, TRACK),
            (setting.dashes, textures.dashes, DASH),
            (setting.dots, textures.dots, DOT),
        ]
        for color, marked, width in kinds:
            if color:
                layers.append(
                    self._stroked(marked(lines), color if self.is_colored else WHITE, width)
                )
        return layers

    def _lines_to_mark(self) -> Points:
        """Return the middle lines of the links that have no token and no tunnel at either end."""
        is_busy = self.roads.hidden.copy()  # for each cell; a hidden one is under a bridge
        is_busy[list(self.maze.story.tokens)] = True
        passages = self.maze.openings
        is_plain = ~is_busy[self.roads.links[:, passages]].any(axis=0)
        return np.asarray(self.roads.middle_lines[passages[is_plain]])

    # The polygons

    def pictures(self) -> tuple[Polygon, ...]:
        """All that is drawn over the roads."""
        return *self.pictures_but_the_hero(), *self.drawn(self.scenery.hero)

    def pictures_but_the_hero(self) -> tuple[Polygon, ...]:
        goal = self.drawn(self.scenery.goal) if self.scenery.goal else []
        return *self.surroundings, *goal, *self._polygons(self._marks())

    def drawn(self, prop: Prop) -> list[Polygon]:
        """Draw the hero or the goal."""
        if isinstance(prop.picture, Sticker):
            centre = self.projection.place(prop.centre)
            return stuck_on(prop.picture, centre, self.projection.pitch * prop.height)
        patches = placed(prop, self.is_colored, self._art.line(BOLD_LINE), "bold")
        return self._polygons(
            [halo_round(body_and_lines(patches), HALO * self._frame.mm), *patches]
        )

    @cached_property
    def surroundings(self) -> list[Polygon]:
        """The polygons that are no part of the puzzle, and so are faded on a key."""
        return self._polygons([*self._art.scenery(), self._art.border(), *self._pads()])

    @cached_property
    def _mouths(self) -> list[Mouth]:
        return [
            Mouth(self.roads.centres[cell] + MOUTH * OUTWARD[side], OUTWARD[side])
            for cell, side in self.roads.mouths.items()
        ]

    @cached_property
    def _pad_edges(self) -> list[Points]:
        """The middles of the pads' rims."""
        half_width = HALF_WIDTH + self._rim_overhang - self._whole_rim / 2
        ends = zip(self.scenery.pads, self._mouths, strict=True)
        return [road_ends.pad_edge(pad, mouth, half_width) for pad, mouth in ends]

    def _pads(self) -> list[Patch]:
        road, rim, _ = self.colors
        rims = [inked(edge, rim, self._whole_rim) for edge in self._pad_edges]
        return [Patch(road, self._pad_edges), *rims]

    def _marks(self) -> list[Patch]:
        """Draw an arrow in each mouth, and a sign on each pad."""
        colors = self._palette
        mm = self._frame.mm
        start, *finishes = self._mouths
        patches = [road_ends.arrow(start, -start.outwards, mm, colors.start)]
        patches += [road_ends.arrow(mouth, mouth.outwards, mm, colors.finish) for mouth in finishes]
        words = road_ends.SIGNS[self.scenery.language]
        faces = colors.start, colors.finish
        # If the goals are tokens there is no pad at the finish, and so no sign.
        for pad, word, face in zip(self.scenery.pads, words, faces, strict=False):
            # The sign's edge, its face and its letters.
            painted = (WHITE, face, WHITE) if self.is_colored else (BLACK, WHITE, BLACK)
            patches += road_ends.sign(word, pad, mm, self._art.usual_line, painted)
        return patches

    def _polygons(self, patches: Iterable[Patch]) -> list[Polygon]:
        """A scene is never turned on its page, so it needs only to be scaled and moved."""
        return polygons_of(patches, self.projection.origin, self.projection.pitch)

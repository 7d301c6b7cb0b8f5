"""The pen for a scene. From the bottom up, it draws:

    layers      the ground and its specks; the verges; the roads, with their markings and bridges
    polygons    the sky and the backdrop; the frame; the pads; the things that stand about;
                and then the goal, the marks and the hero

In the `print` theme a scene is a page to colour in, unless colour was asked for. A trail goes
between the layers and the polygons. Lengths are widths of a road.

A *rim* is a road's dark edge, and a *verge* is the coloured strip outside that. A *pad* is the oval
on which the hero or the goal stands, where a road ends in an open *mouth*.
"""

from collections.abc import Iterable
from functools import cached_property

import numpy as np

from picmaze.colors import BLACK, WHITE, mix, with_contrast
from picmaze.model.curves import Points, points_on
from picmaze.model.grids.road_rims import HALF_WIDTH
from picmaze.model.grids.roads import MOUTH
from picmaze.model.rim import OUTWARD
from picmaze.model.scenery import Prop, Scenery
from picmaze.model.sticker import Sticker
from picmaze.model.story import Patch
from picmaze.options.look import Theme
from picmaze.scene import road_ends, scene_colors, textures
from picmaze.scene.characters import polygon_of, stuck_on
from picmaze.scene.easel import easel_under
from picmaze.scene.frames import Frame
from picmaze.scene.prop_art import (
    body_and_lines,
    distant,
    faint,
    halo_round,
    inked,
    placed,
    shadow_under,
)
from picmaze.scene.road_ends import Mouth
from picmaze.scene.road_pen import RoadColors, RoadPen, sides_of
from picmaze.scene.settings import Locale, settings
from picmaze.scene.shapes import Layer, Polygon

# Millimetres, as they would be if the scene filled an A4 page.
#: The width of the pictures' lines: in colour, and on a page to colour in.
LINE_IN_COLOR = 0.48
LINE_TO_COLOR_IN = 0.52
#: The same for the hero and the goal.
BOLD_LINE = 0.8
#: The width of the lines between tiles.
TILE_LINE = 0.3
#: The width of a rim, and of the frame.
RIM = 0.9
#: The width of the white edge round the hero and the goal, and round other things that need one.
HALO = 1.1
SMALL_HALO = 0.7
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
#: The horizon's line is this share of the way from the ground's colour to the rim's.
HORIZON_LINE = 0.45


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
    def _frame(self) -> Frame:
        return Frame(self.roads.size, self.scenery.horizon)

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

    def _line(self, millimetres: float) -> float:
        """Return this width, or the thinnest that may be printed."""
        return max(millimetres * self._frame.mm, (self.hairline or 0) / self.projection.pitch)

    @property
    def _usual_line(self) -> float:
        return self._line(LINE_IN_COLOR if self.is_colored else LINE_TO_COLOR_IN)

    @cached_property
    def _whole_rim(self) -> float:
        """The width of a rim as it is seen. A `wall_width` from the user sets it exactly.

        It may be thicker than a wall. The wall is centred on the road's edge, as in any maze, and
        the rest of the rim lies outside that, so that it takes nothing from the road.
        """
        wall = self.wall_width / self.projection.pitch
        return wall if self.look.wall_width else self._line(min(RIM, MOST_RIM / self._frame.mm))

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
        colors = self._palette
        frame = self._frame
        # The roads lie within a shape, such as a heart, and these are its outlines.
        if self.roads.ground:
            layers = [self._filled(sides_of(frame.outline), colors.surround)]
            layers += self._shaped(colors.ground, colors.frame, self._line(RIM))
        else:
            layers = [self._filled(sides_of(frame.outline), colors.ground), *self._pattern()]
        if len(self.scenery.specks) and not self._setting.is_tiled:
            specks = textures.specks(self._setting.texture, self.scenery.specks, frame.mm)
            layers.append(self._stroked(specks, colors.speck, self._line(LINE_IN_COLOR)))
        return layers

    def _pattern(self) -> list[Layer]:
        """Draw the ground's paler bands, or its tiles. In black ink only tiles show, as lines."""
        is_tiled = self._setting.is_tiled
        shapes = self._frame.tiles() if is_tiled else self._frame.bands(self._phase)
        edges = np.vstack([sides_of(shape) for shape in shapes])
        if self.is_colored:
            return [self._filled(edges, self._palette.band)]
        return [self._stroked(edges, self._palette.band, self._line(TILE_LINE))] if is_tiled else []

    @property
    def _phase(self) -> float:
        """An angle that differs from scene to scene, for the waves of its ground."""
        return float(self.maze.seed % 360)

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
            edge, sticker = stuck_on(prop.picture, centre, self.projection.pitch * prop.height)
            # Without its edge, a sticker seems to be drawn on the easel's canvas.
            return [sticker] if self._setting.has_an_easel else [edge, sticker]
        patches = placed(prop, self.is_colored, self._line(BOLD_LINE))
        return self._polygons(
            [halo_round(body_and_lines(patches), HALO * self._frame.mm), *patches]
        )

    @cached_property
    def surroundings(self) -> list[Polygon]:
        """The polygons that are no part of the puzzle, and so are faded on a key."""
        frame = self._frame.outline
        border = inked(np.append(frame, frame[0]), self._palette.frame, self._line(RIM))
        things = [patch for prop in self.scenery.props for patch in self._thing(prop)]
        polygons = self._polygons([*self._backdrop(), border, *self._pads(), *things])
        if self._setting.has_an_easel:
            polygons += self.drawn(easel_under(self.scenery.hero))
        return polygons

    def _backdrop(self) -> list[Patch]:
        """Draw the sky and the rows of hills or roofs, and then the ground's top edge over them."""
        frame = self._frame
        colors = self._palette
        patches = [Patch(colors.sky, [frame.outline])]
        for row in self.scenery.backdrop:
            for prop in row.props:
                own = placed(prop, self.is_colored, self._usual_line)
                if row.color:  # only a row that is far away has one
                    own = distant(own, row.color) if self.is_colored else faint(own, colors.speck)
                patches += own
        patches = [
            Patch(color, [frame.cropped(outline, frame.horizon) for outline in outlines])
            for color, outlines in patches
        ]
        if not self._setting.horizon:
            return patches
        skyline = frame.skyline(self._setting.horizon, self._phase)
        land = colors.surround if self.roads.ground else colors.ground
        edge = mix(land, colors.rim, HORIZON_LINE) if self.is_colored else colors.ink
        return [
            *patches,
            Patch(land, [frame.brow(skyline)]),
            inked(skyline, edge, self._usual_line),
        ]

    def _thing(self, prop: Prop) -> list[Patch]:
        """Draw a small picture, with a white edge if its lines would be lost, or a shadow."""
        patches = placed(prop, self.is_colored, self._usual_line)
        is_before_the_backdrop = prop.centre.imag < self.scenery.horizon
        if self._palette.is_dim or (is_before_the_backdrop and not self.is_colored):
            return [
                halo_round(patches[0].outlines, SMALL_HALO * self._frame.mm + self._usual_line / 2),
                *patches,
            ]
        # Nothing casts a shadow where things float, as under water.
        if self.is_colored and not self._setting.floats:
            return [shadow_under(patches, self._palette.shadow, self._frame.mm), *patches]
        return patches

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
            patches += road_ends.sign(word, pad, mm, self._usual_line, painted)
        return patches

    def _polygons(self, patches: Iterable[Patch]) -> list[Polygon]:
        """A scene is never turned on its page, so it needs only to be scaled and moved."""
        origin = self.projection.origin
        pitch = self.projection.pitch
        return [polygon_of(patch, origin, pitch) for patch in patches if patch.outlines]

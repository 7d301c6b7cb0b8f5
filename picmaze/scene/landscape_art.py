"""Draw a landscape: the place that is round a maze. All is patches, in the landscape's own lengths.

    under the maze   the ground, its beds or tiles, and (as curves to stroke) its specks
    over it          the sky and the backdrop; the undergrowth; the things; the frame

In colour, the undergrowth has the ground's own tones, so that the things and the hero stand out.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from picmaze.colors import mix
from picmaze.model.curves import Points
from picmaze.model.scenery import Landscape, Prop
from picmaze.model.story import Patch
from picmaze.scene import textures
from picmaze.scene.frames import Frame
from picmaze.scene.prop_art import halo_round, inked, placed, shadow_under, toned
from picmaze.scene.scene_colors import SceneColors
from picmaze.scene.settings import Locale, settings
from picmaze.subjects.shapes import closed

# Millimetres, as they would be if the scene filled an A4 page.
#: The width of the pictures' lines: in colour, and on a page to colour in.
LINE_IN_COLOR = 0.42
LINE_TO_COLOR_IN = 0.46
#: The same for the undergrowth, the backdrop, and a thing that is small.
FINE_LINE = 0.36
#: A page to colour in leaves out undergrowth that is not this tall, since its lines would clog.
LEAST_TO_COLOR_IN = 9
#: The width of the frame's line.
FRAME_LINE = 0.9
#: The width of the white edge round a thing whose lines would be lost.
HALO = 0.7

#: A small thing's lines are at most this share of its height, or they would clog it.
BOLDEST = 0.017
#: The horizon's line is this share of the way from the ground's colour to the rim's.
HORIZON_LINE = 0.45
#: The sky has bands that grow paler downwards. For each: its top, as a share of the way to the
#: horizon, and how far its colour is towards the glow.
SKY_BANDS = (0.3, 0.12), (0.52, 0.26), (0.7, 0.42)
#: The same in space, for the whole scene.
NEBULA_BANDS = (0.2, 0.06), (0.38, 0.12), (0.55, 0.18), (0.7, 0.24), (0.85, 0.3)


@dataclass(frozen=True, eq=False)
class LandscapeArt:
    landscape: Landscape
    #: Its width + height * j.
    size: complex
    colors: SceneColors
    is_colored: bool
    #: The thinnest line that may be drawn.
    hairline: float
    #: An angle that differs from scene to scene, for the waves of its horizon.
    phase: float

    @property
    def setting(self) -> Locale:
        return settings()[self.landscape.setting]

    @cached_property
    def frame(self) -> Frame:
        return Frame(self.size, self.landscape.horizon)

    def line(self, millimetres: float) -> float:
        """Return this width, or the thinnest that may be drawn."""
        return max(millimetres * self.frame.mm, self.hairline)

    @property
    def usual_line(self) -> float:
        return self.line(LINE_IN_COLOR if self.is_colored else LINE_TO_COLOR_IN)

    def ground(self) -> list[Patch]:
        """Return the ground's colour, and its tiles or its beds. In black ink it is white."""
        frame = self.frame
        plain = Patch(self.colors.ground, [frame.outline])
        if not self.is_colored:
            return [plain, *self._tile_lines()]
        if self.setting.is_tiled:
            return [plain, Patch(self.colors.tile, frame.tiles())]
        if not self.setting.horizon:  # in space, all of the ground is sky
            bands = self._bands(Frame(self.size, self.size.imag), NEBULA_BANDS)
            return [plain, *frame.cropped_picture(bands, self.size.imag)]
        beds = frame.cropped(self.landscape.beds, self.size.imag)
        return [plain, Patch(self.colors.bed, beds)]

    def _tile_lines(self) -> list[Patch]:
        tiles = self.frame.tiles() if self.setting.is_tiled else []
        return [inked(closed(tile), self.colors.tile, self.line(FINE_LINE)) for tile in tiles]

    def specks(self) -> Points:
        """Return the cubics of the ground's specks, to be stroked in `colors.speck`."""
        return textures.specks(self.setting.texture, self.landscape.specks, self.frame.mm)

    def scenery(self) -> list[Patch]:
        """Return all that is drawn over the ground, but for the frame's line."""
        patches = []
        for number, clump in enumerate(self.landscape.undergrowth):
            patches += self._clump(clump, number)
        for prop in self.landscape.props:
            patches += self._thing(prop)
        return self._backdrop() + self.frame.cropped_picture(patches, self.size.imag)

    def border(self) -> Patch:
        outline = self.frame.outline
        return inked(np.append(outline, outline[0]), self.colors.frame, self.line(FRAME_LINE))

    def _backdrop(self) -> list[Patch]:
        """Draw the sky and the rows of hills or roofs, and then the ground's top edge over them."""
        frame = self.frame
        colors = self.colors
        patches = self._sky()
        for row in self.landscape.backdrop:
            for prop in row.props:
                own = placed(prop, self.is_colored, self.line(FINE_LINE))
                if row.color and self.is_colored:  # only a row that is far away has one
                    own = toned(own, row.color)
                patches += own
        patches = frame.cropped_picture(patches, frame.horizon)
        if not self.setting.horizon:
            return patches
        skyline = frame.skyline(self.setting.horizon, self.phase)
        land = colors.ground if self.setting.is_tiled else colors.bed
        edge = mix(land, colors.rim, HORIZON_LINE) if self.is_colored else colors.ink
        return [*patches, Patch(land, [frame.brow(skyline)]), inked(skyline, edge, self.usual_line)]

    def _sky(self) -> list[Patch]:
        """Return nothing in space, where the ground is the sky."""
        if not self.setting.horizon:
            return []
        sky = self.colors.sky
        patches = [Patch(sky, [self.frame.outline])]
        if self.is_colored and not self.setting.is_tiled:  # a room has a wall
            patches += self._bands(self.frame, SKY_BANDS)
        return patches

    def _bands(self, frame: Frame, bands: tuple[tuple[float, float], ...]) -> list[Patch]:
        """Return the sky of this frame, which takes on more of its glow from band to band."""
        sky, glow = self.colors.sky, self.setting.glow
        return [
            Patch(mix(sky, glow, share), [frame.sky_below(top, self.phase)]) for top, share in bands
        ]

    def _clump(self, clump: Prop, number: int) -> list[Patch]:
        patches = placed(clump, self.is_colored, self.line(FINE_LINE))
        if not self.is_colored:
            is_too_small = clump.height < LEAST_TO_COLOR_IN * self.frame.mm
            return [] if is_too_small else patches
        return toned(patches, self.colors.undergrowth[number % len(self.colors.undergrowth)])

    def _thing(self, prop: Prop) -> list[Patch]:
        """Draw a picture: with a white edge among other lines, and in colour with a shadow."""
        line = np.clip(BOLDEST * prop.height, self.line(FINE_LINE), self.usual_line)
        patches = placed(prop, self.is_colored, float(line))
        if not self.is_colored:
            width = HALO * self.frame.mm + self.usual_line / 2
            return [halo_round(patches[0].outlines, width), *patches]
        # Nothing casts a shadow where things float, as under water.
        if self.setting.floats:
            return patches
        return [shadow_under(patches, self.colors.shadow, self.frame.mm), *patches]

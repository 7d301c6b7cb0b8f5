"""Lay a landscape on a page, under all else, and stand characters in it. Lengths are points.

A *landscape* is a scene with no roads.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import sqrt
from typing import Literal

import numpy as np

from picmaze.model.arrays import Box
from picmaze.model.curves import Points
from picmaze.model.scenery import Cast, Prop
from picmaze.model.sticker import Sticker
from picmaze.model.story import Character
from picmaze.options.look import Look
from picmaze.page import kdp
from picmaze.page.canvas import Canvas
from picmaze.roads.corners import hull_of
from picmaze.roads.landscaping import landscaped
from picmaze.roads.props import without_lookalikes
from picmaze.scene.characters import (
    aspect_of,
    needs_mirroring,
    points_about_middle,
    polygon_of,
    stuck_on,
)
from picmaze.scene.figures import Figures, figure_layer
from picmaze.scene.landscape_art import LandscapeArt
from picmaze.scene.pen import Projection
from picmaze.scene.prop_art import body_and_lines, halo_round, placed
from picmaze.scene.road_pen import sides_of
from picmaze.scene.scene_colors import in_color, in_lines
from picmaze.scene.settings import settings
from picmaze.scene.shapes import Layer, Polygon

#: A character's lines, and the white edge round it, are these shares of the root of its height. So
#: a large one has bolder lines than a small one, but not in full proportion.
LINE = 0.18
HALO = 0.27
#: The ground that is kept clear for a character is this many times its size.
ROOM_ROUND = 1.1


@dataclass(frozen=True)
class Vista:
    """A landscape that is yet to be arranged, and its place on a page."""

    #: Its setting, whether it is in colour, and a hero and a goal that none of its things is like.
    cast: Cast
    box: Box
    #: The y at which its sky ends.
    horizon: float
    seed: int
    #: More pictures that none of its things is like.
    shunned: tuple[str, ...] = ()

    def add_to(self, canvas: Canvas, taken: Sequence[Points]) -> None:
        """Add it to the page, with nothing standing within the `taken` outlines."""
        left, top, _, _ = self.box
        corner = complex(left, top)
        drawing = self._arranged([outline - corner for outline in taken])
        canvas.pattern += _ground_of(drawing, Projection(corner, pitch=1, spin=1))
        patches = [*drawing.scenery(), drawing.border()]
        canvas.panels[:0] = [polygon_of(each, corner, scale=1) for each in patches if each.outlines]

    def _arranged(self, taken: list[Points]) -> LandscapeArt:
        """Lengths here are from its top left corner."""
        left, top, right, bottom = self.box
        size = complex(right - left, bottom - top)
        cast = self.cast
        setting = without_lookalikes(settings()[cast.setting], cast, self.shunned)
        setting = replace(setting, at_dead_ends=())  # they would be dwarfs beside the characters
        rng = np.random.default_rng(self.seed)
        landscape = landscaped(setting, size, self.horizon - top, taken, rng)
        colors = in_color(setting, Look()) if cast.is_colored else in_lines(Look())
        return LandscapeArt(landscape, size, colors, cast.is_colored, kdp.HAIRLINE, self.seed)


def _ground_of(art: LandscapeArt, projection: Projection) -> tuple[Layer, ...]:
    """Return the ground and its specks as layers, which lie under any polygon."""
    layers = []
    for color, outlines in art.ground():
        if outlines:
            area = Figures.area_within(np.vstack([sides_of(outline) for outline in outlines]))
            layers.append(figure_layer(area, projection, (color,), shown=np.ones(1, bool)))
    if len(art.landscape.specks) and not art.setting.is_tiled:
        specks = Figures(art.specks())
        layers.append(figure_layer(specks, projection, (art.colors.speck,), width=art.usual_line))
    return tuple(layers)


def corners_of(box: Box) -> Points:
    left, top, right, bottom = box
    return np.array([left + 1j * top, right + 1j * top, right + 1j * bottom, left + 1j * bottom])


@dataclass(frozen=True)
class Figurine:
    """A character at a place on a page, with a white edge that parts it from what is behind."""

    character: Character
    centre: complex
    height: float
    #: With None, it faces as it was drawn.
    faces: Literal["left", "right"] | None = "right"

    @classmethod
    def within(
        cls, character: Character, box: Box, faces: Literal["left", "right"] | None = "right"
    ) -> "Figurine":
        """Return it as large as fits, standing on the middle of the box's foot."""
        left, top, right, bottom = box
        height = min(bottom - top, (right - left) / aspect_of(character))
        return cls(character, complex((left + right) / 2, bottom - height / 2), height, faces)

    @property
    def box(self) -> Box:
        half = complex(aspect_of(self.character), 1) * self.height / 2
        first = self.centre - half
        last = self.centre + half
        return first.real, first.imag, last.real, last.imag

    @property
    def outline(self) -> Points:
        """Its convex hull on the page, with a little room round it."""
        hull = hull_of(points_about_middle(self.character))
        if needs_mirroring(self.character, self.faces):
            hull = -hull.conj()
        return np.asarray(self.centre + ROOM_ROUND * self.height * hull)

    def drawn(self, is_colored: bool, has_halo: bool = True) -> list[Polygon]:
        if isinstance(self.character, Sticker):
            return stuck_on(self.character, self.centre, self.height)
        is_mirrored = needs_mirroring(self.character, self.faces)
        prop = Prop(self.character, self.centre, self.height, is_mirrored)
        patches = placed(prop, is_colored, max(kdp.HAIRLINE, LINE * sqrt(self.height)), "bold")
        if has_halo:
            patches.insert(0, halo_round(body_and_lines(patches), HALO * sqrt(self.height)))
        return [polygon_of(patch, origin=0, scale=1) for patch in patches if patch.outlines]

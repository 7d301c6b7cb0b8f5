"""Turn a ready picture's layers into patches, in one of three *finishes*.

    plain   flat colours, and lines of ink that are all of one width
    soft    shaded, and each part is outlined in a deep tone of its own colour: for scenery
    bold    shaded, with fine dark lines inside and a heavy contour of ink: for a hero

A picture that is not in colour has black lines on white, and no shade.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import shapely

from picmaze.colors import BLACK, WHITE, mix
from picmaze.model.story import Patch
from picmaze.subjects.areas import Area, filled, grown, outlines_of
from picmaze.subjects.layers import Glyph, Layer, Lines, Part
from picmaze.subjects.palette import INK, PALETTE, deep_tone_of
from picmaze.subjects.shading import Coats, flat, lit
from picmaze.subjects.shapes import LINE_WIDTH, Stroke, stroked

Finish = Literal["plain", "soft", "bold"]

#: In the bold finish, the width of the lines inside, as a share of the contour's.
INNER_LINE = 0.62
#: The same for a glyph, whose lines cannot be told apart and so all have one width.
GLYPH_LINE = 0.8
#: In the bold finish, the lines inside are this share of the way from a deep tone to ink.
BOLD_TONE = 0.5
#: Units. A glyph's lines are never made thinner than this, or some would break.
THINNEST_GLYPH_LINE = 0.9


@dataclass(frozen=True)
class ArtPen:
    """How a picture is to be drawn."""

    finish: Finish
    is_colored: bool
    #: Units. The width of the heaviest lines.
    width: float = LINE_WIDTH

    @property
    def is_shading(self) -> bool:
        return self.is_colored and self.finish != "plain"

    def color_on(self, color: str) -> str:
        """Return the colour of a line that is on or round a part of this colour."""
        if not self.is_shading:
            return INK
        tone = deep_tone_of(color)
        return mix(tone, INK, BOLD_TONE) if self.finish == "bold" else tone

    def detail(self, lines: Lines) -> Patch:
        """Draw lines that are no outline. A hero's, such as its smile, are in ink."""
        patch = self.drawn(lines.lines, lines.on_color)
        return patch._replace(color=INK) if self.finish == "bold" else patch

    def drawn(self, lines: list[Stroke], on_color: str) -> Patch:
        width = INNER_LINE * self.width if self.finish == "bold" else self.width
        return Patch(self.color_on(on_color), [line.outline(width) for line in lines])


class LayeredArt:
    """A picture's layers. What takes long to work out is kept, for use with any pen."""

    def __init__(self, layers: list[Layer]) -> None:
        self._layers = layers
        self._parts = [layer for layer in layers if isinstance(layer, Part)]
        self._glyphs = [layer for layer in layers if isinstance(layer, Glyph)]

    def patches(self, pen: ArtPen) -> list[Patch]:
        """Return the patches, in the picture's units. The first is its whole body."""
        coats = iter(self._lit if pen.is_shading else self._flat)
        patches = [self._body]
        for layer in self._layers:
            if isinstance(layer, Part):
                patches += _finished_part(layer, next(coats), pen)
            elif isinstance(layer, Lines):
                patches.append(pen.detail(layer))
            elif isinstance(layer, Glyph):
                patches += _finished_glyph(layer, pen)
            elif pen.is_colored or layer.color != PALETTE["blush"]:
                # In white, a rosy cheek would only rub out the lines that it touches.
                patches.append(layer)
        if pen.finish == "bold" and not self._glyphs:
            contour = [stroked(outline, pen.width) for outline in self._body.outlines]
            patches.append(Patch(INK, contour))
        patches = [patch for patch in patches if patch.outlines]
        return patches if pen.is_colored else _in_lines(patches)

    @cached_property
    def _body(self) -> Patch:
        """All that the picture covers but for stray lines, in the first colour that it uses."""
        outlines = outlines_of(shapely.union_all([part.area for part in self._parts]))
        bodies = [glyph.patches[0] for glyph in self._glyphs]
        outlines += [outline for body in bodies for outline in body.outlines]
        colors = [body.color for body in bodies]
        colors += [part.color for part in self._parts if part.color != INK]
        return Patch(colors[0] if colors else INK, outlines)

    @cached_property
    def _flat(self) -> list[Coats]:
        return [flat(part) for part in self._parts]

    @cached_property
    def _lit(self) -> list[Coats]:
        return lit(self._parts)


def _finished_part(part: Part, coats: Coats, pen: ArtPen) -> list[Patch]:
    """Return a part's colour, then each marking with its outline, and last its own outline."""
    own, *of_markings = coats
    patches = list(own)
    for marking, coat in zip(part.markings, of_markings, strict=True):
        patches += [*coat, pen.drawn(marking.edges, part.color)]
    return [*patches, pen.drawn(part.edges, part.color)]


def _finished_glyph(glyph: Glyph, pen: ArtPen) -> list[Patch]:
    """Return a glyph's patches, shaded, and with its lines made as wide as a drawing's would be."""
    if pen.finish == "plain":
        return glyph.patches
    at = next(at for at, patch in enumerate(glyph.patches) if patch.color == INK)
    beneath = glyph.patches[:at]
    # What follows the ink is the hollows and then, from the next ink on, the eyes.
    over = glyph.patches[at + 1 :]
    eyes_at = next((at for at, patch in enumerate(over) if patch.color == INK), len(over))
    hollows = [(color, filled(outlines)) for color, outlines in over[:eyes_at]]
    ink: Area = filled(glyph.patches[at].outlines)
    for _, hollow in hollows:
        ink = ink.difference(hollow)

    width = GLYPH_LINE * pen.width if pen.finish == "bold" else pen.width
    ink = grown(ink, (max(width, THINNEST_GLYPH_LINE) - LINE_WIDTH) / 2)
    # A hollow now goes beneath the ink, so must reach to the middle of its line.
    parts = [Part(color, grown(hollow, LINE_WIDTH / 2), []) for color, hollow in hollows]
    if pen.is_shading:
        parts = [Part(color, filled(outlines), []) for color, outlines in beneath] + parts
        colors = [patch for part in parts for patch in lit([part])[0][0]]
    else:
        colors = beneath + [Patch(part.color, outlines_of(part.area)) for part in parts]
    ink_color = INK if pen.finish == "bold" else pen.color_on(beneath[0].color)
    return [*colors, Patch(ink_color, outlines_of(ink)), *over[eyes_at:]]


def _in_lines(patches: list[Patch]) -> list[Patch]:
    """Return the patches with their ink black, and all else white."""
    return [Patch(BLACK if color == INK else WHITE, outlines) for color, outlines in patches]

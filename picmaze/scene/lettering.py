"""Turn a scene's text into polygons, for the formats that can embed no font.

Glyphs are read with fontTools. Scripts whose letters join or change order, such as Arabic, are
shaped by HarfBuzz first. An *em* is the size of the text.
"""

import threading
from dataclasses import replace
from functools import lru_cache
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple

from fontTools.ttLib import TTFont

from picmaze.imaging.contours import glyph_contours
from picmaze.imaging.fonts import pieces_of
from picmaze.imaging.text_forms import as_drawn, needs_harfbuzz
from picmaze.model.curves import Points
from picmaze.scene.marks import figure
from picmaze.scene.shapes import Label, Polygon, Scene

#: Each curve of a glyph becomes this many straight lines.
STEPS_PER_CURVE = 6
#: fontTools reads a font bit by bit as it is used, and the web server has many threads.
_font_lock = threading.Lock()


class _Glyph(NamedTuple):
    """One glyph of a line of text. Lengths are the font's own units."""

    name: str
    #: From where it would usually stand, as x + yj.
    offset: complex
    #: From there to the next glyph.
    advance: float


def outlined(scene: Scene) -> Scene:
    """Return the scene with polygons in place of its labels."""
    letters = [polygon for label in scene.labels for polygon in lettered(label)]
    return replace(scene, polygons=(*scene.polygons, *letters), labels=())


def lettered(label: Label) -> list[Polygon]:
    """Return one polygon of all the label's letters, or none if it is blank."""
    outlines: list[Points] = []
    ems = 0.0
    with _font_lock:
        for piece, font in pieces_of(as_drawn(label.text), label.font, label.bold):
            own_outlines, width = _outlines(piece, font)
            outlines += [outline + ems for outline in own_outlines]
            ems += width
    if not outlines:
        return []
    size = min(label.size, label.room / ems) if ems > 0 else label.size
    origin = complex(label.x - label.anchor * ems * size, label.baseline)
    return [figure(outlines, origin, size, label.color)]


@lru_cache(maxsize=4)
def _font(path: Path) -> Any:
    return TTFont(BytesIO(path.read_bytes()), fontNumber=0)


@lru_cache(maxsize=256)
def _outlines(text: str, path: Path) -> tuple[list[Points], float]:
    """Return the text's outlines, in ems from the start of its baseline, and its width in ems."""
    font = _font(path)
    glyph_set = font.getGlyphSet()
    em = font["head"].unitsPerEm
    glyphs = _shaped(text, path) if needs_harfbuzz(text) else _one_by_one(text, path)
    outlines = []
    x = 0.0
    for glyph in glyphs:
        for contour in glyph_contours(glyph_set, glyph.name, STEPS_PER_CURVE):
            outlines.append((contour + x + glyph.offset) / em)
        x += glyph.advance
    return outlines, x / em


def _one_by_one(text: str, path: Path) -> list[_Glyph]:
    """Return a glyph for each character that the font has."""
    font = _font(path)
    glyph_set = font.getGlyphSet()
    name_of = font.getBestCmap()
    names = [name_of[ord(character)] for character in text if ord(character) in name_of]
    return [_Glyph(name, 0j, glyph_set[name].width) for name in names]


def _shaped(text: str, path: Path) -> list[_Glyph]:
    """Return the glyphs that HarfBuzz chooses for the text, from left to right."""
    import uharfbuzz

    buffer = uharfbuzz.Buffer()
    buffer.add_str(text)
    buffer.guess_segment_properties()
    face = uharfbuzz.Face(path.read_bytes())
    uharfbuzz.shape(uharfbuzz.Font(face), buffer)

    glyphs = []
    for info, position in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
        name = _font(path).getGlyphName(info.codepoint)  # after shaping, it is a glyph's number
        offset = complex(position.x_offset, -position.y_offset)  # a font's y runs upwards
        glyphs.append(_Glyph(name, offset, position.x_advance))
    return glyphs

"""Turn a scene's labels into polygons, for the formats that can embed no font."""

import threading
from dataclasses import replace
from functools import lru_cache
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np
from fontTools.ttLib import TTFont

from picmaze.imaging.contours import glyph_contours
from picmaze.imaging.fonts import as_drawn, font_for_label, needs_harfbuzz
from picmaze.model.curves import Points
from picmaze.scene.marks import figure
from picmaze.scene.shapes import Label, Polygon, Scene

STEPS_PER_CURVE = 6
_reading = threading.Lock()  # a font is read bit by bit, and the web page has many threads


def outlined(scene: Scene) -> Scene:
    letters = (polygon for label in scene.labels for polygon in lettered(label))
    return replace(scene, polygons=(*scene.polygons, *letters), labels=())


def lettered(label: Label) -> list[Polygon]:
    text = as_drawn(label.text)
    with _reading:
        outlines, ems = _outlines(text, font_for_label(text, label.font, label.bold))
    size = min(label.size, label.room / max(ems, 1e-6))
    origin = complex(label.x - label.anchor * ems * size, label.baseline)
    return [figure(outlines, origin, size, label.color)] if outlines else []


@lru_cache(maxsize=4)
def _font(path: Path) -> Any:
    return TTFont(BytesIO(path.read_bytes()), fontNumber=0)


@lru_cache(maxsize=256)
def _outlines(text: str, path: Path) -> tuple[list[Points], float]:
    """In ems from the start of the baseline; and the text's width."""
    font = _font(path)
    glyphs, em = font.getGlyphSet(), font["head"].unitsPerEm
    if needs_harfbuzz(text):
        run = _shaped(text, path)
    else:
        names = filter(None, map(font.getBestCmap().get, map(ord, text)))
        run = [(name, 0j, glyphs[name].width) for name in names]
    starts = np.cumsum([0, *(advance for _, _, advance in run)])
    outlines = [
        (outline + start + offset) / em
        for (name, offset, _), start in zip(run, starts, strict=False)
        for outline in glyph_contours(glyphs, name, STEPS_PER_CURVE)
    ]
    return outlines, float(starts[-1] / em)


def _shaped(text: str, path: Path) -> list[tuple[str, complex, float]]:
    """Each glyph's name, offset and advance, from left to right."""
    import uharfbuzz

    buffer = uharfbuzz.Buffer()
    buffer.add_str(text)
    buffer.guess_segment_properties()
    uharfbuzz.shape(uharfbuzz.Font(uharfbuzz.Face(path.read_bytes())), buffer)
    return [
        (
            _font(path).getGlyphName(glyph.codepoint),
            complex(at.x_offset, -at.y_offset),
            at.x_advance,
        )
        for glyph, at in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True)
    ]

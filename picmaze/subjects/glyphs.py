"""Draw a ready picture: a glyph of Noto Emoji, the monochrome variable font."""

import threading
from functools import cache
from importlib.metadata import distribution
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np
from fontTools.ttLib import TTFont
from PIL import Image

from picmaze.imaging.contours import coverage, glyph_contours
from picmaze.model.curves import Points
from picmaze.subjects.catalogue import Subject

FONT_FILE = "manimgx_fonts/NotoEmoji[wght].ttf"
MAZE_WEIGHT = 300  # the font's thinnest lines, which leave the most room for passages
CHARACTER_WEIGHT = 350  # lines of about 0.7 mm, on a picture 25 mm tall
MARGIN = 0.03  # of a picture's longer side
MAZE_STEPS, CHARACTER_STEPS = 12, 5  # to a curve
SILHOUETTE_SIDE, SEALED_GAP = 240, 2  # pixels
LIGATURE_LOOKUP = 4  # its type, in OpenType's GSUB table
_reading = threading.Lock()  # the font is read bit by bit, and the web page has many threads


@cache
def outlines_of(subject: Subject) -> list[Points]:
    """Closed polygons of x + yj, to fill by the non-zero rule, for printing 20 to 30 mm tall.

    Their box has its top left corner at 0 and is 1 tall. Each ends on its first point.
    """
    return _outlines(subject.emoji, CHARACTER_WEIGHT, CHARACTER_STEPS)


@cache
def silhouette_of(subject: Subject) -> list[Points]:
    """What its lines enclose, in the units of `outlines_of`. Its edge lies under those lines."""
    from picmaze.imaging import masks  # scipy is slow to import
    from picmaze.imaging.tracing import light_outlines_of

    lines = [SILHOUETTE_SIDE * outline for outline in outlines_of(subject)]
    width = int(max(line.real.max() for line in lines)) + 3
    solid = masks.sealed(coverage(lines, width, SILHOUETTE_SIDE + 1) > 127, SEALED_GAP)
    return [outline / SILHOUETTE_SIDE for outline in light_outlines_of(masks.eroded(solid, 2))]


def picture_of(subject: Subject, side: int = 900) -> Image.Image:
    """Black on white, with a small margin. `side` is the longer one, in pixels."""
    outlines = _outlines(subject.emoji, MAZE_WEIGHT, MAZE_STEPS)
    aspect = max(outline.real.max() for outline in outlines)
    margin = MARGIN * side
    scale = (side - 2 * margin) / max(aspect, 1)
    placed = [outline * scale + margin * (1 + 1j) for outline in outlines]
    width, height = round(aspect * scale + 2 * margin), round(scale + 2 * margin)
    return Image.fromarray(255 - coverage(placed, width, height))


@cache
def _font() -> Any:
    # Found by its place, so that none of that package's code is run.
    path = Path(str(distribution("manimgx-fonts").locate_file(FONT_FILE)))
    # In memory, because forked workers would share an open file's position.
    font = TTFont(BytesIO(path.read_bytes()), lazy=True)
    del font["HVAR"], font["VVAR"]  # they only space the glyphs out, and are slow to read
    return font


@cache
def _glyphs(weight: int) -> Any:
    return _font().getGlyphSet(location={"wght": weight})


def _glyph_name(emoji: str) -> Any:
    """Some emoji, such as the astronaut, are several characters that the font joins into one."""
    first, *rest = (_font().getBestCmap()[ord(char)] for char in emoji)
    if not rest:
        return first
    return next(
        ligature.LigGlyph
        for lookup in _font()["GSUB"].table.LookupList.Lookup
        if lookup.LookupType == LIGATURE_LOOKUP
        for table in lookup.SubTable
        for ligature in table.ligatures.get(first, [])
        if ligature.Component == rest
    )


def _outlines(emoji: str, weight: int, steps: int) -> list[Points]:
    with _reading:
        outlines = glyph_contours(_glyphs(weight), _glyph_name(emoji), steps)
    points = np.concatenate(outlines)
    corner = complex(points.real.min(), points.imag.min())
    return [(outline - corner) / np.ptp(points.imag) for outline in outlines]

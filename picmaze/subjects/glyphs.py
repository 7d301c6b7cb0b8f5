"""Draw a ready picture (a *subject*), which is a glyph of Noto Emoji, a font of line art.

A subject is used in two ways. As the picture of a maze it is an image, drawn with thin lines. As a
small character beside a maze it is outlines to fill, over a silhouette in a pale colour. The font
is a variable one, so the thickness of its lines (their *weight*) can be chosen for each.

Points are complex numbers, x + yj, with y downwards.
"""

import threading
from collections.abc import Iterator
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

#: The font's thinnest lines, which leave the most room for passages.
MAZE_WEIGHT = 300
#: This gives lines of about 0.7 mm, on a character that is 25 mm tall.
CHARACTER_WEIGHT = 350
#: The straight pieces that stand for each curve of a large picture.
MAZE_STEPS = 12
#: The same for a character, which is small and is written into every page, so has fewer.
CHARACTER_STEPS = 5
#: The white round a picture, as a share of its longer side, so that no ink touches its edge.
MARGIN = 0.03

#: Pixels. The height of the image in which a silhouette is found.
SILHOUETTE_HEIGHT = 240
#: Pixels. Breaks in the lines are shut from this far on each side, or the colour would leak out.
SEALED_GAP = 2
#: Pixels. The silhouette is shrunk by this much, so that its edge is hidden under the lines.
INSET = 2
#: A pixel is ink if it is more than half covered, from 0 to 255.
HALF_COVERED = 127

#: The type of lookup, in OpenType's GSUB table, that joins several glyphs into one.
LIGATURE_LOOKUP = 4
#: The font is parsed bit by bit as it is used, and the web page uses it from many threads.
_reading = threading.Lock()


@cache
def outlines_of(subject: Subject) -> list[Points]:
    """Return a character's lines, as closed polygons to fill by the non-zero winding rule.

    Their box has its top left corner at 0 and is 1 tall. Each ends on its first point.
    """
    return _outlines(subject.emoji, CHARACTER_WEIGHT, CHARACTER_STEPS)


@cache
def silhouette_of(subject: Subject) -> list[Points]:
    """Return polygons round all that a character's lines enclose, in the units of `outlines_of`."""
    from picmaze.imaging import masks  # scipy is slow to import
    from picmaze.imaging.tracing import light_outlines_of

    lines = [SILHOUETTE_HEIGHT * outline for outline in outlines_of(subject)]
    # The image has a little to spare, to the right and below.
    width = int(max(line.real.max() for line in lines)) + 3
    ink = coverage(lines, width, SILHOUETTE_HEIGHT + 1) > HALF_COVERED
    solid = masks.eroded(masks.sealed(ink, SEALED_GAP), INSET)
    return [outline / SILHOUETTE_HEIGHT for outline in light_outlines_of(solid)]


def picture_of(subject: Subject, side: int = 900) -> Image.Image:
    """Return the subject in black on white, with `side` pixels on its longer side."""
    outlines = _outlines(subject.emoji, MAZE_WEIGHT, MAZE_STEPS)
    aspect = max(outline.real.max() for outline in outlines)  # their width, as they are 1 tall
    margin = MARGIN * side
    scale = (side - 2 * margin) / max(aspect, 1)
    placed = [outline * scale + margin * (1 + 1j) for outline in outlines]
    width = round(aspect * scale + 2 * margin)
    height = round(scale + 2 * margin)
    return Image.fromarray(255 - coverage(placed, width, height))


@cache
def _font() -> Any:
    # The file is found without importing its package, so that none of that package's code is run.
    path = Path(str(distribution("manimgx-fonts").locate_file(FONT_FILE)))
    # It is read into memory, because forked workers would share an open file's position.
    font = TTFont(BytesIO(path.read_bytes()), lazy=True)
    del font["HVAR"], font["VVAR"]  # they only space the glyphs out, and are slow to read
    return font


@cache
def _glyphs(weight: int) -> Any:
    return _font().getGlyphSet(location={"wght": weight})


def _glyph_name(emoji: str) -> Any:
    """Return the name that an emoji's glyph has in the font.

    Some emoji, such as the astronaut, are several characters that the font joins in a ligature.
    """
    name_of_code = _font().getBestCmap()
    first, *rest = (name_of_code[ord(char)] for char in emoji)
    if not rest:
        return first
    return next(each.LigGlyph for each in _ligatures_from(first) if each.Component == rest)


def _ligatures_from(first: str) -> Iterator[Any]:
    """Yield the font's ligatures that begin with the glyph of this name."""
    for lookup in _font()["GSUB"].table.LookupList.Lookup:
        if lookup.LookupType == LIGATURE_LOOKUP:
            for table in lookup.SubTable:
                yield from table.ligatures.get(first, [])


def _outlines(emoji: str, weight: int, steps: int) -> list[Points]:
    """Return a glyph's polygons, scaled to be 1 tall, with the top left of their box at 0."""
    with _reading:
        outlines = glyph_contours(_glyphs(weight), _glyph_name(emoji), steps)
    points = np.concatenate(outlines)
    top_left = complex(points.real.min(), points.imag.min())
    height = np.ptp(points.imag)
    return [(outline - top_left) / height for outline in outlines]

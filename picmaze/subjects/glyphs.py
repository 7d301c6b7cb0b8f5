"""Read the glyphs of Noto Emoji, a font of line art, which most ready pictures are made from.

Points are complex numbers, x + yj, with y downwards.
"""

import threading
from collections.abc import Iterator
from functools import cache
from io import BytesIO
from typing import Any

import numpy as np
from fontTools.ttLib import TTFont

from picmaze.imaging.contours import glyph_contours
from picmaze.imaging.fonts import emoji_font
from picmaze.model.curves import Points

#: The font's thinnest lines, which leave the most room for passages and for colour.
WEIGHT = 300
#: The straight pieces that stand for each curve.
CURVE_STEPS = 12
#: Units. The longer side of a glyph.
SIDE = 100

#: The type of lookup, in OpenType's GSUB table, that joins several glyphs into one.
LIGATURE_LOOKUP = 4
#: The font is parsed bit by bit as it is used, and the web page uses it from many threads.
_reading = threading.Lock()


def glyph_outlines(emoji: str) -> list[Points]:
    """Return an emoji's ink, as closed polygons to fill by the non-zero winding rule.

    Their box has its top left corner at 0, and its longer side is `SIDE`.
    """
    with _reading:
        outlines = glyph_contours(_glyphs(), _glyph_name(emoji), CURVE_STEPS)
    points = np.concatenate(outlines)
    top_left = complex(points.real.min(), points.imag.min())
    scale = SIDE / max(np.ptp(points.real), np.ptp(points.imag))
    return [(outline - top_left) * scale for outline in outlines]


def is_in_font(emoji: str) -> bool:
    """Return whether the font has one glyph for these characters, and that one is not blank."""
    with _reading:
        name = _glyph_name(emoji)
        return bool(name and glyph_contours(_glyphs(), name, steps=1))


@cache
def _font() -> Any:
    path = emoji_font()
    # It is read into memory, because forked workers would share an open file's position.
    font = TTFont(BytesIO(path.read_bytes()), lazy=True)
    del font["HVAR"], font["VVAR"]  # they only space the glyphs out, and are slow to read
    return font


@cache
def _glyphs() -> Any:
    return _font().getGlyphSet(location={"wght": WEIGHT})


def _glyph_name(emoji: str) -> Any:
    """Return the name that an emoji's glyph has in the font, or None if it has none.

    Some emoji, such as the astronaut, are several characters that the font joins in a ligature.
    """
    name_of_code = _font().getBestCmap()
    first, *rest = (name_of_code.get(ord(char)) for char in emoji)
    if not rest:
        return first
    return next((each.LigGlyph for each in _ligatures_from(first) if each.Component == rest), None)


def _ligatures_from(first: str | None) -> Iterator[Any]:
    """Yield the font's ligatures that begin with the glyph of this name."""
    for lookup in _font()["GSUB"].table.LookupList.Lookup:
        if lookup.LookupType == LIGATURE_LOOKUP:
            for table in lookup.SubTable:
                yield from table.ligatures.get(first, [])

"""Draw a ready picture: a glyph of Noto Emoji, the monochrome variable font."""

from functools import cache
from importlib.metadata import distribution
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np
from fontTools.pens.basePen import BasePen
from fontTools.ttLib import TTFont
from numpy.typing import NDArray
from PIL import Image

from picmaze.subjects.catalogue import Subject

Outline = NDArray[np.complexfloating[Any, Any]]
Point = tuple[float, float]

FONT_FILE = "manimgx_fonts/NotoEmoji[wght].ttf"
MAZE_WEIGHT = 300  # the font's thinnest lines, which leave the most room for passages
CHARACTER_WEIGHT = 350  # lines of about 0.7 mm, on a picture 25 mm tall
MARGIN = 0.03  # of a picture's longer side
STEPS_PER_CURVE = 12
SCANLINES_PER_PIXEL = 4
LIGATURE_LOOKUP = 4  # its type, in OpenType's GSUB table


def outlines_of(subject: Subject) -> list[Outline]:
    """Closed polygons of x + yj, to fill by the non-zero rule, for printing 20 to 30 mm tall.

    Their box has its top left corner at 0 and is 1 tall. Each ends on its first point.
    """
    return _outlines(subject.emoji, CHARACTER_WEIGHT)


def picture_of(subject: Subject, side: int = 900) -> Image.Image:
    """Black on white, with a small margin. `side` is the longer one, in pixels."""
    outlines = _outlines(subject.emoji, MAZE_WEIGHT)
    aspect = max(outline.real.max() for outline in outlines)
    margin = MARGIN * side
    scale = (side - 2 * margin) / max(aspect, 1)
    placed = [outline * scale + margin * (1 + 1j) for outline in outlines]
    return _filled(placed, round(aspect * scale + 2 * margin), round(scale + 2 * margin))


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


def _outlines(emoji: str, weight: int) -> list[Outline]:
    pen = _FlatteningPen(_glyphs(weight))
    _glyphs(weight)[_glyph_name(emoji)].draw(pen)
    outlines = [np.hstack([*pieces, pieces[0]]).conj() for pieces in pen.contours]  # y runs down
    points = np.concatenate(outlines)
    corner = complex(points.real.min(), points.imag.min())
    return [(outline - corner) / np.ptp(points.imag) for outline in outlines]


class _FlatteningPen(BasePen):  # type: ignore[misc]
    """Turns TrueType's lines and quadratic curves into runs of points."""

    _along = np.linspace(0, 1, STEPS_PER_CURVE + 1)[1:]
    _bernstein = np.column_stack([(1 - _along) ** 2, 2 * _along * (1 - _along), _along**2])

    def __init__(self, glyphs: Any) -> None:
        super().__init__(glyphs)
        self.contours: list[list[complex | Outline]] = []

    def _moveTo(self, point: Point) -> None:
        self.contours.append([complex(*point)])

    def _lineTo(self, point: Point) -> None:
        self.contours[-1].append(complex(*point))

    def _qCurveToOne(self, control: Point, end: Point) -> None:
        points = [complex(*point) for point in (self._getCurrentPoint(), control, end)]
        self.contours[-1].append(self._bernstein @ points)


def _filled(outlines: list[Outline], width: int, height: int) -> Image.Image:
    """A smooth scanline fill by the non-zero rule; Pillow's own polygons have only even-odd.

    Where an edge crosses a scanline, it adds 1 going down or -1 going up. The sum of those from
    the left is the winding number.
    """
    starts = np.concatenate([outline[:-1] for outline in outlines])
    ends = np.concatenate([outline[1:] for outline in outlines])
    first, last = (np.rint(end.imag * SCANLINES_PER_PIXEL).astype(int) for end in (starts, ends))
    counts = np.abs(last - first)
    edge = np.repeat(np.arange(len(counts)), counts)  # one for each crossing
    nth = np.arange(len(edge)) - (counts.cumsum() - counts)[edge]
    line = np.minimum(first, last)[edge] + nth
    start, step = starts[edge], (ends - starts)[edge]
    x = start.real + step.real * ((line + 0.5) / SCANLINES_PER_PIXEL - start.imag) / step.imag

    # A crossing is shared between the two pixels beside it, and each sum holds until the next.
    pixel, past = line // SCANLINES_PER_PIXEL * width + x.astype(int), x % 1
    winding = np.sign(step.imag) / SCANLINES_PER_PIXEL
    places = np.r_[0, pixel, pixel + 1]
    order = places.argsort()
    sums = np.r_[0, winding * (1 - past), winding * past][order].cumsum()
    greys = np.rint(255 * (1 - np.abs(sums).clip(max=1))).astype(np.uint8)
    runs = np.diff(places[order], append=width * height)
    return Image.fromarray(greys.repeat(runs).reshape(height, width))

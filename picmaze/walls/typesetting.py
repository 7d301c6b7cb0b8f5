"""Set words in real type, in a *bubble*: clear ground that follows the letters, as on a sticker.

     .-----.____.------.
    (  Z    o    e     )      The maze's walls end on the bubble, so none touches a letter, or
     '----------------'       could be taken for an accent.

Lengths are *ems*, which are shares of the size of the type.
"""

import numpy as np
from scipy import ndimage

from picmaze.colors import BLACK
from picmaze.imaging import masks
from picmaze.imaging.contours import coverage
from picmaze.imaging.fonts import font_for_label, friendly_font
from picmaze.model.arrays import Floats, Mask
from picmaze.model.curves import Points
from picmaze.model.drawing import Lettering
from picmaze.options.checks import StrPath
from picmaze.scene.lettering import lettered
from picmaze.scene.shapes import Label
from picmaze.words.wrapping import Lines, line_breaks

#: From one line's baseline to the next.
LEADING = 1.1
#: From the letters to the edge of the bubble.
HALO = 0.13
#: The radius of the bubble's tightest inward bend. It bridges the spaces between words.
BEND = 0.3
#: Each line multiplies a layout's score by this, so that fewer lines win a near tie.
FEWER_LINES = 0.9


def typeset(words: Lettering, width: float, height: float) -> tuple[Floats, Mask]:
    """Set the words as large as fits in so many pixels.

    Returns how much of each pixel the letters cover, and the bubble; both cropped to the bubble.
    """
    font = font_for_label(words.text, words.font or friendly_font(), bold=True)

    def em_for(outlines: list[Points]) -> float:
        size = _bounds(outlines)[1] + 2 * HALO * (1 + 1j)
        return min(width / size.real, height / size.imag)

    def score(lines: Lines) -> float:
        return em_for(_centred(lines, font)) * FEWER_LINES ** len(lines)

    outlines = _centred(max(line_breaks(words.text), key=score), font)
    em = em_for(outlines)
    corner, size = _bounds(outlines)
    margin = (HALO + BEND) * em + 2  # pixels, to grow the bubble in
    placed = [(outline - corner) * em + margin * (1 + 1j) for outline in outlines]
    columns = round(size.real * em + 2 * margin)
    rows = round(size.imag * em + 2 * margin)
    letters = coverage(placed, columns, rows) / np.float32(255)
    bubble = _bubble_round(letters > 0, em)
    box = masks.bounds(bubble)
    return letters[box], bubble[box]


def _centred(lines: Lines, font: StrPath) -> list[Points]:
    """Return the outlines of the lines' letters, with each line centred under the last."""
    outlines = []
    for number, line in enumerate(lines):
        label = Label(line, 0, number * LEADING, 1, np.inf, BLACK, anchor=0.5, font=font)
        for polygon in lettered(label):
            outlines += [points @ [1, 1j] for points in (polygon.points, *polygon.more)]
    return outlines


def _bounds(outlines: list[Points]) -> tuple[complex, complex]:
    """Return the top left corner of the box round these outlines, and its size."""
    points = np.concatenate(outlines)
    corner = complex(points.real.min(), points.imag.min())
    return corner, complex(np.ptp(points.real), np.ptp(points.imag))


def _bubble_round(letters: Mask, em: float) -> Mask:
    """Grow the letters until they run together, and shrink that back to a halo: a closing."""
    grown = ndimage.distance_transform_edt(~letters) < (HALO + BEND) * em
    return np.asarray(ndimage.distance_transform_edt(masks.with_holes_filled(grown)) > BEND * em)

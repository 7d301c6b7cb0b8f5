r"""Dress a card's front for its occasion. Lengths are points.

    +-------------------------------+
    | * ___ .---------------. ___ * |    a banner with the greeting, and an ornament at each end
    |   >__(o) Happy Easter (o)__<  |
    | * .-------------------------. |    a coloured *mat*, with a pattern
    |   |        the maze         | |    a window of bare paper
    | * `-------------------------' |
    +-------------------------------+

In black ink the mat and the banner are outlines, to colour in.
"""

from dataclasses import replace

import numpy as np

from picmaze.colors import BLACK, WHITE, mix
from picmaze.model.arrays import Box
from picmaze.model.curves import Points
from picmaze.options.look import Look
from picmaze.options.paper import MM
from picmaze.page.canvas import widened
from picmaze.page.margins import CARD_MAT
from picmaze.page.occasions import Occasion, occasion_of
from picmaze.page.sheet import Sheet
from picmaze.scene.characters import aspect_of, drawn_in
from picmaze.scene.marks import DISC, HEART, STAR, box_round, mark, plate
from picmaze.scene.shapes import Polygon

#: The radii of the corners of the mat, and of the window.
MAT_CORNER = 3 * MM
WINDOW_CORNER = 6.5 * MM
#: The width of an outline.
LINE = 0.4 * MM

#: The shapes of the mat's pattern, each with its radius.
PATTERNS = {
    "star": (STAR, 1.5 * MM),
    "heart": (HEART, 1.5 * MM),
    "dot": (DISC, 1.0 * MM),
    "egg": (0.76 * DISC.real * (1 + 0.18 * DISC.imag) + 1j * DISC.imag, 1.6 * MM),
}
#: Roughly, from one of them to the next along a row; and their colours, in turn.
PATTERN_STEP = 7.5 * MM
PATTERN_COLORS = WHITE, "#ffd84d", WHITE, "#9ff0dc"

#: The colours of the banner, and of its edge and its tails.
BANNER = "#fffaf0"
GOLD = "#ffc933"
#: The fold between the banner and a tail is this share of the way from gold to black.
FOLD_DARKENING = 0.35
# These are shares of the height of the band that the banner has.
BANNER_HEIGHT = 0.7
BANNER_EDGE = 0.035
#: How far a tail reaches past the banner, and under it; how much lower it is; its notch's depth.
TAIL_REACH = 0.52
TAIL_UNDER = 0.25
TAIL_DROP = 0.13
TAIL_NOTCH = 0.2
#: The side of a square that is as large as an ornament, and the greeting's largest size.
ORNAMENT = 0.74
GREETING = 0.54
#: What the greeting leaves free at each end of the banner, for an ornament.
END_ROOM = 0.52


def dress_the_front(sheet: Sheet, greeting: str, band: Box) -> None:
    """Add the mat and its window, and a banner in the `band` at the top, if that has a height."""
    occasion = occasion_of(greeting)
    is_colored = sheet.look.theme != "print"
    mat = widened(sheet.frame, CARD_MAT)
    left, top, right, bottom = band
    _, _, _, foot = sheet.frame
    window = left, bottom, right, foot
    if is_colored:
        sheet.panel(mat, occasion.color, MAT_CORNER)
    else:
        sheet.panels.append(plate(mat, MAT_CORNER, sheet.ink, rim=LINE))
    sheet.panels += _pattern(mat, occasion, PATTERN_COLORS if is_colored else (sheet.soft,))
    sheet.panel(window, sheet.paper, WINDOW_CORNER)
    if bottom > top:
        _add_banner(sheet, greeting, band, occasion, is_colored)


def _pattern(mat: Box, occasion: Occasion, colors: tuple[str, ...]) -> list[Polygon]:
    """Return a row of small shapes along the middle of each side of the mat."""
    outline, radius = PATTERNS[occasion.pattern]
    left, top, right, bottom = widened(mat, -CARD_MAT / 2)
    corners = np.array([left + 1j * top, right + 1j * top, right + 1j * bottom, left + 1j * bottom])
    spots: list[complex] = []
    for start, end in zip(corners, np.roll(corners, -1), strict=True):
        count = max(1, round(abs(end - start) / PATTERN_STEP))
        spots += np.linspace(start, end, count, endpoint=False).tolist()
    return [mark(outline, spot, radius, colors[at % len(colors)]) for at, spot in enumerate(spots)]


def _add_banner(
    sheet: Sheet, greeting: str, band: Box, occasion: Occasion, is_colored: bool
) -> None:
    left, top, right, bottom = band
    height = bottom - top
    middle = complex(left + right, top + bottom - TAIL_DROP * height) / 2
    face, edge, ink = (
        (BANNER, GOLD, occasion.color) if is_colored else (sheet.paper, sheet.ink, sheet.ink)
    )

    # The greeting is set first, so that the banner can be made to fit it.
    ends = (TAIL_REACH + END_ROOM) * height
    room = right - left - 2 * ends
    words = sheet.block(greeting, GREETING * height, room, BANNER_HEIGHT * height, bold=True)
    width = words.size * max(sheet.ems(line, bold=True) for line in words.lines)
    half = complex(width / 2 + END_ROOM * height, BANNER_HEIGHT * height / 2)
    for side in (-1, 1):
        end = middle + side * half.real
        sheet.polygons += _tail(end, side, height, edge)
    rim = BANNER_EDGE * height
    sheet.polygons.append(plate(box_round(middle, half), rim, edge))
    sheet.polygons.append(plate(widened(box_round(middle, half), -rim), rim / 2, face))
    sheet.stack([replace(words, color=ink)], middle.real, middle.imag - words.height / 2)

    on_the_banner = Look(theme="light") if is_colored else sheet.look
    for side, picture in zip((-1, 1), occasion.ornaments, strict=True):
        centre = middle + side * half.real
        tall = ORNAMENT * height / max(1, aspect_of(picture))
        sheet.polygons += drawn_in(on_the_banner, picture, centre, tall)


def _tail(end: complex, side: int, height: float, color: str) -> list[Polygon]:
    """Return the swallow tail at this end of a banner, and its fold. `side` is -1 for the left."""
    half = 1j * BANNER_HEIGHT / 2
    drop = 1j * TAIL_DROP
    notch = TAIL_REACH - TAIL_NOTCH
    tail = drop + np.array(
        [-TAIL_UNDER - half, TAIL_REACH - half, notch, TAIL_REACH + half, half - TAIL_UNDER]
    )
    fold = half + np.array([0, -TAIL_UNDER, drop - TAIL_UNDER])

    def facing(outline: Points) -> Points:
        return np.asarray(side * outline.real + 1j * outline.imag)

    shade = mix(color, BLACK, FOLD_DARKENING)
    return [mark(facing(tail), end, height, color), mark(facing(fold), end, height, shade)]

"""A greeting card's border, fold marks and inside. Lengths are points."""

from dataclasses import replace
from itertools import cycle

import numpy as np

from picmaze.colors import mix
from picmaze.options.look import Look
from picmaze.options.paper import MM
from picmaze.page import kdp
from picmaze.page.canvas import widened
from picmaze.page.layout import CARD_BORDER, Layout
from picmaze.page.sheet import Sheet
from picmaze.scene.marks import DISC, HEART, SQUARE, STAR, mark
from picmaze.scene.shapes import Scene
from picmaze.scene.timeline import TINTS

FOLD_MARK, FOLD_MARK_INSET = 4 * MM, 7 * MM
#: The border's confetti, in turn, and the radius of each as a share of the border's width.
CONFETTI = (STAR, 0.42), (DISC, 0.13), (HEART, 0.38), (DISC, 0.13)
CONFETTI_GAP, TILT = 0.95, 0.3  # of the border's width; radians
MESSAGE_SIZE, MESSAGE_WIDTH = 32, 0.9  # on a front 330 wide; of the front
USUAL_WIDTH = 330


def decorate_card(sheet: Sheet) -> None:
    """Confetti round the front, and a tick at each end of the fold."""
    left, top, right, bottom = widened(sheet.frame, 0.6 * CARD_BORDER)
    corners = np.array([left + 1j * top, right + 1j * top, right + 1j * bottom, left + 1j * bottom])
    spots: list[complex] = []
    for one, other in zip(corners, np.roll(corners, -1), strict=True):
        runs = max(1, round(abs(other - one) / (len(CONFETTI) * CONFETTI_GAP * CARD_BORDER)))
        spots += np.linspace(one, other, runs * len(CONFETTI), endpoint=False).tolist()
    _scatter(sheet, spots)
    (width, height), reach = sheet.size, FOLD_MARK_INSET + FOLD_MARK / 2
    along = 1j if width > height else 1
    tick = along * (SQUARE.real * FOLD_MARK + 1j * SQUARE.imag * kdp.HAIRLINE) / 2
    for way in (-along, along):
        centre = complex(width, height) / 2 + way * (min(width, height) / 2 - reach)
        sheet.polygons.append(mark(tick, centre, 1, mix(sheet.ink, sheet.paper, 0.7)))


def inside_of_card(layout: Layout, look: Look) -> Scene:
    """The sheet's other side, when it is turned over on its short edge."""
    sheet = Sheet(replace(layout, for_children=True), look, 1)
    _, top, _, bottom = sheet.frame
    size = layout.sized(MESSAGE_SIZE * min(sheet.width, bottom - top) / USUAL_WIDTH / layout.zoom)
    room = MESSAGE_WIDTH * sheet.width, bottom - top - 6 * CARD_BORDER
    words = sheet.block(layout.paper.message, size, *room, bold=True)
    # Above the middle, to leave room for a signature.
    start = top + 2 * CARD_BORDER + 0.4 * (room[1] - words.height)
    end = sheet.stack([words], sheet.middle, start, 0.5)
    row = sheet.middle + CONFETTI_GAP * CARD_BORDER * np.arange(-4, 5)
    for y in (start - 1.3 * CARD_BORDER, end + 1.3 * CARD_BORDER):
        _scatter(sheet, list(row + 1j * y))
    return sheet.scene()


def _scatter(sheet: Sheet, spots: list[complex]) -> None:
    colors = (sheet.soft,) if sheet.look.theme == "print" else TINTS
    pieces = zip(spots, cycle(CONFETTI), cycle(colors), cycle([TILT, 0, 0, 0, -TILT, 0]))
    for spot, (outline, radius), color, tilt in pieces:
        sheet.polygons.append(mark(outline * np.exp(1j * tilt), spot, radius * CARD_BORDER, color))

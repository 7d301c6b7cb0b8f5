"""A greeting card's fold marks and inside, and confetti. Lengths are points.

A card is one sheet, folded in half. Its maze is on the front, which is the right or the lower half.
"""

from dataclasses import replace
from itertools import cycle

import numpy as np

from picmaze.colors import mix
from picmaze.model.arrays import Box
from picmaze.options.look import Look
from picmaze.options.paper import MM
from picmaze.page import kdp
from picmaze.page.layout import CARD_BORDER, Layout
from picmaze.page.sheet import Sheet
from picmaze.scene.marks import DISC, HEART, SQUARE, STAR, mark
from picmaze.scene.shapes import Scene
from picmaze.scene.timeline import TINTS

#: The length of the tick at each end of the fold, and its distance from the paper's edge.
FOLD_MARK = 4 * MM
FOLD_MARK_INSET = 7 * MM
#: Its colour is this share of the way from the ink's to the paper's.
FOLD_MARK_FADE = 0.7

#: The shapes that the confetti has in turn, each with its radius.
CONFETTI = (
    (STAR, 0.42 * CARD_BORDER),
    (DISC, 0.13 * CARD_BORDER),
    (HEART, 0.38 * CARD_BORDER),
    (DISC, 0.13 * CARD_BORDER),
)
#: Radians. The pieces take these tilts in turn, so that they look scattered.
TILTS = (0.3, 0, 0, 0, -0.3, 0)
#: Roughly, from one piece to the next.
CONFETTI_GAP = 0.95 * CARD_BORDER

#: The message's size, on a front whose shorter side has this usual length.
MESSAGE_SIZE = 32
USUAL_SIDE = 330
#: It takes at most this share of the frame's width, and leaves this much free above and below.
MESSAGE_WIDTH = 0.9
ABOVE_MESSAGE = 2 * CARD_BORDER
BELOW_MESSAGE = 4 * CARD_BORDER
#: This share of any spare height goes above it. The rest is for a signature.
SPARE_ABOVE = 0.4
#: A row of this many pieces of confetti lies this far above it, and another as far below.
PIECES_IN_A_ROW = 9
ROW_DISTANCE = 1.3 * CARD_BORDER


def add_confetti_round(sheet: Sheet, box: Box, look: Look) -> None:
    """Add confetti along the sides of a box. It is grey if the look's theme is `print`."""
    left, top, right, bottom = box
    corners = np.array([left + 1j * top, right + 1j * top, right + 1j * bottom, left + 1j * bottom])
    spots: list[complex] = []
    for start, end in zip(corners, np.roll(corners, -1), strict=True):
        # Each side repeats the shapes a whole number of times, so every corner has a star.
        repeats = max(1, round(abs(end - start) / (len(CONFETTI) * CONFETTI_GAP)))
        spots += np.linspace(start, end, repeats * len(CONFETTI), endpoint=False).tolist()
    _scatter(sheet, spots, look)


def add_fold_marks(sheet: Sheet) -> None:
    """Add a tick at each end of the fold."""
    width, height = sheet.size
    along_fold = 1j if width > height else 1
    level_tick = (SQUARE.real * FOLD_MARK + 1j * SQUARE.imag * kdp.HAIRLINE) / 2
    middle = complex(width, height) / 2
    from_middle = min(width, height) / 2 - (FOLD_MARK_INSET + FOLD_MARK / 2)
    color = mix(sheet.ink, sheet.paper, FOLD_MARK_FADE)
    for way in (-along_fold, along_fold):
        sheet.polygons.append(mark(along_fold * level_tick, middle + way * from_middle, 1, color))


def inside_of_card(layout: Layout, look: Look) -> Scene:
    """Return the sheet's other side, with the message. It is printed turned on its short edge."""
    sheet = Sheet(replace(layout, for_children=True), look, number=1)  # for the round type
    size = MESSAGE_SIZE * min(sheet.width, sheet.height) / USUAL_SIDE
    size = layout.sized(size / layout.zoom)  # large print sets its least size, but does not zoom it
    room = sheet.height - ABOVE_MESSAGE - BELOW_MESSAGE
    message = sheet.block(layout.paper.message, size, MESSAGE_WIDTH * sheet.width, room, bold=True)

    _, frame_top, _, _ = sheet.frame
    top = frame_top + ABOVE_MESSAGE + SPARE_ABOVE * (room - message.height)
    bottom = sheet.stack([message], sheet.middle, top)

    places = np.arange(PIECES_IN_A_ROW) - PIECES_IN_A_ROW // 2
    row = sheet.middle + CONFETTI_GAP * places
    for y in (top - ROW_DISTANCE, bottom + ROW_DISTANCE):
        _scatter(sheet, list(row + 1j * y), sheet.look)
    return sheet.scene()


def _scatter(sheet: Sheet, spots: list[complex], look: Look) -> None:
    """Add a piece of confetti at each spot."""
    colors = (sheet.soft,) if look.theme == "print" else TINTS
    pieces = zip(spots, cycle(CONFETTI), cycle(colors), cycle(TILTS))
    for spot, (outline, radius), color, tilt in pieces:
        tilted = outline * np.exp(1j * tilt)
        sheet.polygons.append(mark(tilted, spot, radius, color))

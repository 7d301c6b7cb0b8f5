"""The margins of each kind of page, and the slots into which a page is divided. Lengths are points.

What the margins leave of a page is its *frame*. A *slot* is the part of that for one puzzle.
"""

from picmaze.model.arrays import Box
from picmaze.options.paper import MM
from picmaze.page import kdp

#: A page's width and height.
Size = tuple[float, float]

#: At the sides, the top and the bottom. Some home printers cannot reach the last 17 mm.
HOME_MARGINS = 10 * MM, 12 * MM, 17.5 * MM
#: A card's front has a blank margin, and then a coloured mat round its maze.
CARD_MARGIN = 6.5 * MM
CARD_MAT = 5 * MM

#: By the puzzles on an upright page: the slots across and down.
ACROSS_AND_DOWN = {1: (1, 1), 2: (1, 2), 4: (2, 2), 6: (2, 3)}
#: Between two slots.
GAP = 10


def frame_at_home(size: Size) -> Box:
    width, height = size
    side, top, bottom = HOME_MARGINS
    return side, top, width - side, height - bottom


def frame_on_a_card(size: Size) -> Box:
    """Return the frame of a card's front, which is the right half of its sheet, or the lower."""
    width, height = size
    left, top = (width / 2, 0.0) if width > height else (0.0, height / 2)
    inset = CARD_MARGIN + CARD_MAT
    return left + inset, top + inset, width - inset, height - inset


def frame_in_a_mount(size: Size, share: float) -> Box:
    """Return what is left by a mount whose width is this share of the page's shorter side."""
    width, height = size
    mount = share * min(size)
    return mount, mount, width - mount, height - mount


def frame_when_bound(size: Size, number: int, last_page: int) -> Box:
    """Return the frame of the page with this number, by KDP's rules. Odd pages are on the right."""
    width, height = size
    inner = kdp.gutter(last_page) + kdp.SLACK
    outer = kdp.MARGIN + kdp.SLACK
    left, right = (inner, outer) if number % 2 == 1 else (outer, inner)
    return left, outer + kdp.SLACK, width - right, height - outer - kdp.SLACK


def slots_in(box: Box, count: int) -> list[Box]:
    """Return so many equal slots with gaps between them, in reading order."""
    left, top, right, bottom = box
    across, down = ACROSS_AND_DOWN[count]
    if right - left > bottom - top:
        across, down = down, across
    width = (right - left + GAP) / across
    height = (bottom - top + GAP) / down
    corners = [(left + x * width, top + y * height) for y in range(down) for x in range(across)]
    return [(x, y, x + width - GAP, y + height - GAP) for x, y in corners]

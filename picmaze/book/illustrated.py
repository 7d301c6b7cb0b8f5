"""The title page and the certificate of a book that has a decor: cards and heroes in a landscape.

    .---------------------.     .---------------------.
    |~~~~~~~~~~~~~~~~~~~~~|     |  .---------------.  |
    |  .---------------.  |     |  | Maze champion |  |
    |  |     Title     |  |     |  |  awarded to   |  |
    |  '---------------'  |     |  |  ___________  |  |
    |  (hero)(hero)(hero) |     |  '---------------'  |
    |  [ belongs to ___ ] |     | (hero) (cup) (hero) |
    '---------------------'     '---------------------'

A *place* is a box whose sides are given as shares of the frame's width and height. Other lengths
are points, on a page of the usual width.
"""

from dataclasses import replace

import numpy as np

from picmaze.book.decor import HEROES_TO_A_PAGE, Decor, in_a_row
from picmaze.colors import BLACK, WHITE, mix
from picmaze.model.arrays import Box
from picmaze.page import kdp
from picmaze.page.canvas import Block, Column, height_of, widened
from picmaze.page.landscape import Figurine, corners_of
from picmaze.page.ornaments import Inks, add_words_within, card
from picmaze.page.sheet import Sheet
from picmaze.scene.characters import aspect_of
from picmaze.scene.marks import DISC, STAR, mark, rule
from picmaze.scene.settings import settings

#: Which of the decor's settings each page has.
TITLE_TURN = 1
CERTIFICATE_TURN = 2

#: The radius of a card's corners, the gap between its two lines, and what its words keep from them.
CARD_CORNER = 22
BETWEEN_LINES = 6
PADDING = 20
#: A character's shadow: its share of the way from the ground to black, and half its depth.
SHADOW_DARKENING = 0.13
SHADOW_DEPTH = 9
STAR_COLOR = "#ffc21a"

# The title page
TITLE_CARD = 0.08, 0.2, 0.92, 0.51
TITLE_HORIZON = 0.18
TITLE_HEROES = 0.04, 0.535, 0.96, 0.81
#: In their own heights. If they are wider than this together, one fewer stands there.
WIDEST_ROW = 3.3
#: Nothing stands just behind the heroes, where it would look like a toy.
BEHIND_TITLE_HEROES = 0.08, 0.5, 0.92, 0.83
OWNERS_CARD = 0.17, 0.83, 0.83, 0.96
TITLE_SIZE = 96
SUBTITLE_SIZE = 25
AUTHOR_SIZE = 20
#: The subtitle and the author may each take this share of the card's height.
LESSER_TEXT = 0.25
OWNER_SIZE = 19
#: The words take this share of the owner's card, and the line to write on has the rest.
OWNERS_WORDS = 0.42

# The certificate
CERTIFICATE_CARD = 0.07, 0.045, 0.93, 0.63
CERTIFICATE_HORIZON = 0.24
WINNERS = 0.04, 0.66, 0.96, 0.94
BEHIND_WINNERS = 0.06, 0.6, 0.94, 0.9
#: For each of its texts: the size, and the place.
CERTIFICATE_TEXTS = {
    "champion": (62, (0.12, 0.15, 0.88, 0.27)),
    "awarded_to": (22, (0.12, 0.285, 0.88, 0.335)),
    "awarded_for": (22, (0.12, 0.44, 0.88, 0.5)),
    "date": (13, (0.35, 0.568, 0.65, 0.598)),
}
#: The lines for the name and the date, as places of no height.
CERTIFICATE_LINES = (0.18, 0.425, 0.82, 0.425), (0.35, 0.565, 0.65, 0.565)
#: The stars over its heading: their radii, the step from each to the next, and their level.
STAR_RADII = 13, 19, 27, 19, 13
STAR_STEP = 58
STARS_AT = 0.112


def set_illustrated_title(sheet: Sheet, decor: Decor) -> None:
    inks = decor.inks(TITLE_TURN)
    title_card = _box_at(sheet, TITLE_CARD)
    _add_double_card(sheet, title_card, inks)
    _add_titles(sheet, widened(title_card, -PADDING * sheet.scale), inks)
    heroes = decor.heroes(TITLE_TURN)[:HEROES_TO_A_PAGE]
    if sum(map(aspect_of, heroes)) > WIDEST_ROW:
        heroes.pop()
    figurines = in_a_row(heroes, _box_at(sheet, TITLE_HEROES))
    cards = [title_card, _box_at(sheet, BEHIND_TITLE_HEROES)]
    if sheet.layout.say("belongs"):
        cards.append(_box_at(sheet, OWNERS_CARD))
        _add_owners_card(sheet, cards[-1], inks)
    _add_landscape(sheet, decor, TITLE_TURN, TITLE_HORIZON, cards, figurines)


def _add_titles(sheet: Sheet, box: Box, inks: Inks) -> None:
    """Add the title, the subtitle and the author, in the middle of this box."""
    pages = sheet.layout.pages
    left, top, right, bottom = box

    def block(text: str | None, size: float, height: float) -> Block:
        fitted = sheet.block(text, size * sheet.scale, right - left, height, bold=True)
        return replace(fitted, color=BLACK)

    lesser_height = LESSER_TEXT * (bottom - top)
    subtitle = block(pages.subtitle or sheet.layout.say("tagline"), SUBTITLE_SIZE, lesser_height)
    author = block(pages.author, AUTHOR_SIZE, lesser_height)
    height = bottom - top - subtitle.height - author.height
    # Two short words would shrink to share a line, and leave the card half empty.
    text = pages.title or ""
    on_two_lines = text.replace(" ", "\n") if text.count(" ") == 1 else text
    title = block(on_two_lines, TITLE_SIZE, height)
    column: Column = [replace(title, color=inks.deep), subtitle, author]
    sheet.stack(column, sheet.middle, (top + bottom - height_of(column)) / 2)


def _add_owners_card(sheet: Sheet, box: Box, inks: Inks) -> None:
    sheet.polygons += card(box, CARD_CORNER * sheet.scale, inks.deep)
    padding = PADDING * sheet.scale
    left, top, right, bottom = box
    words = left + padding, top, right - padding, top + OWNERS_WORDS * (bottom - top)
    add_words_within(sheet, sheet.layout.say("belongs"), words, OWNER_SIZE * sheet.scale, inks.deep)
    start = complex(left + padding, bottom - padding)
    sheet.polygons.append(rule(start, right - left - 2 * padding, kdp.HAIRLINE, BLACK))


def set_illustrated_certificate(sheet: Sheet, decor: Decor) -> None:
    inks = decor.inks(CERTIFICATE_TURN)
    box = _box_at(sheet, CERTIFICATE_CARD)
    _add_double_card(sheet, box, inks)
    _add_stars(sheet, inks)
    for name, (size, place) in CERTIFICATE_TEXTS.items():
        text = sheet.layout.say(name, number=sheet.layout.puzzles)
        color = inks.deep if name == "champion" else BLACK
        add_words_within(sheet, text, _box_at(sheet, place), size * sheet.scale, color)
    for place in CERTIFICATE_LINES:
        left, y, right, _ = _box_at(sheet, place)
        sheet.polygons.append(rule(complex(left, y), right - left, kdp.HAIRLINE, BLACK))

    first, *others = decor.heroes(CERTIFICATE_TURN)[:2]
    figurines = in_a_row([first, "trophy", *others], _box_at(sheet, WINNERS))
    clear = [box, _box_at(sheet, BEHIND_WINNERS)]
    _add_landscape(sheet, decor, CERTIFICATE_TURN, CERTIFICATE_HORIZON, clear, figurines)


def _add_stars(sheet: Sheet, inks: Inks) -> None:
    _, top, _, _ = sheet.frame
    steps = np.arange(len(STAR_RADII)) - (len(STAR_RADII) - 1) / 2
    for step, radius in zip(steps, STAR_RADII, strict=True):
        x = sheet.middle + step * STAR_STEP * sheet.scale
        centre = complex(x, top + STARS_AT * sheet.height)
        color = STAR_COLOR if inks.is_colored else inks.deep
        sheet.polygons.append(mark(STAR, centre, radius * sheet.scale, color))


def _box_at(sheet: Sheet, place: Box) -> Box:
    """Return the box on the page of a place, whose sides are shares of the frame."""
    frame_left, frame_top, _, _ = sheet.frame
    left, top, right, bottom = place
    return (
        frame_left + left * sheet.width,
        frame_top + top * sheet.height,
        frame_left + right * sheet.width,
        frame_top + bottom * sheet.height,
    )


def _add_double_card(sheet: Sheet, box: Box, inks: Inks) -> None:
    corner = CARD_CORNER * sheet.scale
    gap = BETWEEN_LINES * sheet.scale
    sheet.polygons += card(box, corner, inks.deep, inks.pale)
    sheet.polygons += card(widened(box, -gap), corner - gap, inks.deep)


def _add_landscape(
    sheet: Sheet, decor: Decor, turn: int, horizon: float, cards: list[Box], cast: list[Figurine]
) -> None:
    """Add the characters, and a landscape round them and the boxes. `horizon` is a share."""
    setting = settings()[decor.setting(turn)]
    shadow = mix(setting.ground if decor.is_colored else WHITE, BLACK, SHADOW_DARKENING)
    taken = [*map(corners_of, cards), *(figurine.outline for figurine in cast)]
    for figurine in cast:
        if not setting.floats:
            left, _, right, bottom = figurine.box
            feet = complex(figurine.centre.real, bottom)
            oval = DISC.real * (right - left) / 2 + 1j * DISC.imag * SHADOW_DEPTH * sheet.scale
            sheet.polygons.append(mark(oval, feet, 1, shadow))
            taken.append(feet + oval)
    for figurine in cast:
        sheet.polygons += figurine.drawn(decor.is_colored)
    _, top, _, _ = sheet.frame
    names = [str(figurine.character) for figurine in cast]
    vista = decor.vista(turn, sheet.frame, top + horizon * sheet.height, names)
    vista.add_to(sheet, taken)

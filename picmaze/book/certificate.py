"""The certificate that ends a children's book. Lengths are points, on a page of the usual width.

* . * . * . * . * . * . *
.     Maze champion     .
*        (trophy)       *
.   This is awarded to  .
*   _________________   *
.  for finding the way  .
*    Date ___________   *
.   (the book's heroes) .
* . * . * . * . * . * . *
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from picmaze.model.story import Character
from picmaze.page import kdp
from picmaze.page.canvas import widened
from picmaze.page.card import add_confetti_round
from picmaze.page.layout import CARD_BORDER
from picmaze.page.sheet import Display, Sheet
from picmaze.scene.characters import aspect_of, drawn_in
from picmaze.scene.marks import rule

HEADING = Display(size=62, most_height=0.17, bold=True)
WORDS = Display(size=22, most_height=0.09)
#: The size of the word under the date's line, and the depth of its baseline.
DATE_SIZE = 10
DATE_DROP = 13
#: The most heroes that stand in the row at its foot, and the share of the width that they take.
MOST_HEROES = 4
ROW_WIDTH = 0.84
#: The lines for the name and the date take these shares of the width.
NAME_WIDTH = 0.7
DATE_WIDTH = 0.3

# These are shares of the page's height: where the middle of each part is, from the top,
HEADING_AT = 0.125
TROPHY_AT = 0.33
AWARDED_AT = 0.5
NAME_AT = 0.6
REASON_AT = 0.65
DATE_AT = 0.76
HEROES_AT = 0.875
# and the heights of the pictures.
TROPHY_HEIGHT = 0.24
HERO_HEIGHT = 0.125


def set_certificate(sheet: Sheet, heroes: Sequence[Character], is_colored: bool) -> None:
    """With `is_colored`, its pictures are in colour even in the `print` theme."""
    say = sheet.layout.say
    _, top, _, _ = sheet.frame
    look = replace(sheet.look, theme="light") if is_colored else sheet.look

    def level(share: float) -> float:
        return top + share * sheet.height

    def add_words(text: str, style: Display, at: float) -> None:
        block = sheet.display(text, style)
        sheet.stack([replace(block, color=sheet.ink)], sheet.middle, level(at) - block.height / 2)

    def add_line(width: float, at: float) -> None:
        start = complex(sheet.middle - width * sheet.width / 2, level(at))
        sheet.polygons.append(rule(start, width * sheet.width, kdp.HAIRLINE, sheet.ink))

    add_confetti_round(sheet, widened(sheet.frame, -CARD_BORDER / 2), look)
    add_words(say("champion"), HEADING, HEADING_AT)
    trophy_centre = complex(sheet.middle, level(TROPHY_AT))
    sheet.polygons += drawn_in(look, "trophy", trophy_centre, TROPHY_HEIGHT * sheet.height)
    add_words(say("awarded_to"), WORDS, AWARDED_AT)
    add_line(NAME_WIDTH, NAME_AT)
    add_words(say("awarded_for", number=sheet.layout.puzzles), WORDS, REASON_AT)
    add_line(DATE_WIDTH, DATE_AT)
    sheet.centred(
        say("date"), level(DATE_AT) + DATE_DROP * sheet.layout.zoom, DATE_SIZE, sheet.soft
    )

    shown = heroes[:MOST_HEROES]
    room = ROW_WIDTH * sheet.width / MOST_HEROES
    places = sheet.middle + room * (np.arange(len(shown)) - (len(shown) - 1) / 2)
    for hero, x in zip(shown, places, strict=True):
        height = min(HERO_HEIGHT * sheet.height, ROW_WIDTH * room / aspect_of(hero))
        sheet.polygons += drawn_in(look, hero, complex(x, level(HEROES_AT)), height)

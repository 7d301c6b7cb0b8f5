"""The card below a maze on a board, on which a child gives the answer. Lengths are points.

( Which one? [] fish   [] crab   [] whale )     for the young: pictures to choose from
( My answer: ____________________________ )     for those who can write
( My answer:  [ ] [ ] [ ] [ ] [ ] [ ]     )     for a trail's letters
"""

from picmaze.model.arrays import Box
from picmaze.model.story import Story
from picmaze.options.look import Look
from picmaze.page import kdp
from picmaze.page.canvas import Canvas, widened
from picmaze.page.landscape import Figurine
from picmaze.page.ornaments import Inks, add_words_within, card
from picmaze.page.sheet import Sheet
from picmaze.page.worksheet import add_writing_boxes
from picmaze.scene.characters import as_it_hides, aspect_of
from picmaze.scene.marks import box_round, rule

#: Its width on a stage of the usual size: with pictures to choose from, and with room to write.
WIDTH_TO_CHOOSE = 390
WIDTH_TO_WRITE = 320
#: The words at its left take this share of that.
WORDS_SHARE = 0.2
WORDS_SHARE_TO_WRITE = 0.36
TEXT_SIZE = 15
#: The radius of its corners, and what its contents keep clear of its edge.
CORNER = 12
PADDING = 6
#: Half the side of a box to tick, and the radius of its corners.
HALF_TICK_BOX = 9
TICK_BOX_CORNER = 4


def answer_card_width(story: Story) -> float:
    """Return its width on a stage of the usual size; or 0, if there is nothing to answer."""
    if story.dressing and story.dressing.suspects:
        return WIDTH_TO_CHOOSE
    return WIDTH_TO_WRITE if story.secret or story.trail else 0


def add_answer_card(sheet: Sheet, story: Story, box: Box, inks: Inks) -> None:
    assert story.dressing
    sheet.polygons += card(box, CORNER, inks.deep)
    left, top, right, bottom = widened(box, -PADDING)
    suspects = story.dressing.suspects
    after_words = left + (WORDS_SHARE if suspects else WORDS_SHARE_TO_WRITE) * (right - left)
    words = sheet.layout.say("tick_it" if suspects else "write_it")
    add_words_within(sheet, words, (left, top, after_words, bottom), TEXT_SIZE, inks.deep)
    rest = after_words, top, right, bottom
    if suspects:
        _add_suspects(sheet, suspects, rest, inks)
    elif story.trail:
        on_white = Canvas(sheet.size, Look(wall_color=inks.deep), story.font, friendly=True)
        add_writing_boxes(on_white, story.trail, rest, filled=False)
        sheet.draw(on_white.scene())
    else:
        start = complex(after_words, bottom - PADDING / 2)
        sheet.polygons.append(rule(start, right - PADDING - start.real, kdp.HAIRLINE, inks.deep))


def _add_suspects(sheet: Sheet, suspects: tuple[str, ...], box: Box, inks: Inks) -> None:
    """Add the pictures in a row, each after its box to tick."""
    left, top, right, bottom = box
    width = (right - left) / len(suspects)
    y = (top + bottom) / 2
    for place, name in enumerate(suspects):
        suspect = as_it_hides(name, inks.is_colored)
        start = left + place * width + PADDING
        tick_box = box_round(complex(start + HALF_TICK_BOX, y), HALF_TICK_BOX * (1 + 1j))
        sheet.polygons += card(tick_box, TICK_BOX_CORNER, inks.deep)
        first = start + 2 * HALF_TICK_BOX + PADDING / 2
        fitted = Figurine.within(suspect, (first, top, start + width - 2 * PADDING, bottom))
        x = first + aspect_of(suspect) * fitted.height / 2  # next to its own box, however narrow
        sheet.polygons += Figurine(suspect, complex(x, y), fitted.height, faces=None).drawn(
            inks.is_colored, has_halo=False
        )

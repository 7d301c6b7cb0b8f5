"""The how-to page of a book that has a decor: a card for each kind of puzzle that the book has.

    .-----------------------------.
    | (guide) <( the one rule )   |     Each card has a diagram (`diagrams.py`) over one sentence.
    |~~~~~~~~~~~~~~~~~~~~~~~~~~~~~|
    |  [ find     ] [ collect  ]  |
    |  [ avoid    ] [ hidden   ]  |
    |     ( the answers' page )   |
    '-----------------------------'

Lengths are points, on a page of the usual width. Sentences are known by their names in
`options/wording.toml`.
"""

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil

from picmaze.book.decor import Decor
from picmaze.book.diagrams import Diagram
from picmaze.colors import BLACK
from picmaze.model.arrays import Box
from picmaze.model.maze import Maze
from picmaze.page.canvas import widened
from picmaze.page.instructions import collecting_sentence
from picmaze.page.landscape import Figurine, corners_of
from picmaze.page.layout import COLLECT_NUMBERS
from picmaze.page.ornaments import Inks, add_bubble, add_pill, add_words_within, card, pill_width
from picmaze.page.sheet import Sheet
from picmaze.scene.marks import box_round, plate

#: Which of the decor's settings it has, and which of its heroes is the guide.
TURN = 0
GUIDE = 1

#: The heading's size, and the height kept for it.
HEADING_SIZE = 40
HEADING = 54
#: The height of the sky, in which the guide stands, and the guide's greatest width.
HEAD = 128
WIDEST_GUIDE = 150
#: The horizon is this share of the way down the head.
HORIZON = 0.78
#: The bubble's width + height * j, and the size of its words.
BUBBLE = 270 + 76j
BUBBLE_TEXT = 18
#: The height below the cards, and the size of the words there.
FOOT = 46
FOOT_TEXT = 14
#: Between the frame and the cards, and between any two parts.
MARGIN = 18
GAP = 10

#: With more cards than this, their diagrams would be too small.
MOST_CARDS = 6
CARD_CORNER = 14
TALLEST_CARD = 250
CARD_TEXT = 16
#: The height that a card keeps for its sentence.
SENTENCE = 38

#: Draws one of a `Diagram`'s pictures.
Drawing = Callable[[Diagram], None]


def set_illustrated_how_to(
    sheet: Sheet, decor: Decor, mazes: Sequence[Maze], keys_at: int | None
) -> None:
    """The book's answers begin on page `keys_at`, if they are in it."""
    say = sheet.layout.say
    scale = sheet.scale
    inks = decor.inks(TURN)
    left, top, right, _ = sheet.frame
    _, bottom, _, _ = sheet.layout.boxes(sheet.number, keys=True).foot
    sheet.add_number(inks.deep)
    below_heading = top + HEADING * scale
    heading = left, top, right, below_heading
    add_words_within(sheet, say("how_to"), heading, HEADING_SIZE * scale, inks.on(sheet.paper))

    frame = left, below_heading, right, bottom - GAP * scale / 2
    left, top, right, bottom = widened(frame, -MARGIN * scale)
    below_head = below_heading + HEAD * scale
    guide, _ = decor.pair(GUIDE)
    taken = _add_guide(sheet, guide, (left, below_heading + GAP * scale, right, below_head), inks)

    kinds = _kinds_in(mazes)
    boxes = _cards_in((left, below_head, right, bottom - FOOT * scale / 2), len(kinds), scale)
    for turn, (box, (name, draw)) in enumerate(zip(boxes, kinds.items(), strict=True)):
        picture = _add_card(sheet, box, say(name), inks)
        draw(Diagram(sheet, picture, inks, *decor.pair(GUIDE + 1 + turn)))
    footnote = say("answers_at", number=keys_at) if keys_at else ""
    if footnote:
        middle = complex(sheet.middle, bottom - GAP * scale / 4)
        size = FOOT_TEXT * scale
        add_pill(sheet, footnote, middle, size, inks.deep)
        taken.append(box_round(middle, complex(pill_width(sheet, footnote, size) / 2, size)))

    vista = decor.vista(TURN, frame, below_heading + HORIZON * HEAD * scale, [guide])
    vista.add_to(sheet, [corners_of(widened(box, GAP * scale)) for box in (*taken, *boxes)])


def _add_guide(sheet: Sheet, guide: str, head: Box, inks: Inks) -> list[Box]:
    """Add the guide and what it says, and return their boxes."""
    scale = sheet.scale
    left, top, _, bottom = head
    figurine = Figurine.within(guide, (left, top, left + WIDEST_GUIDE * scale, bottom))
    _, _, beside, _ = figurine.box
    first = beside + MARGIN * scale
    bubble = first, top, first + BUBBLE.real * scale, top + BUBBLE.imag * scale
    mouth = complex(beside, top + BUBBLE.imag * scale * 2 / 3)
    add_bubble(sheet, sheet.layout.say("how_rule"), bubble, mouth, BUBBLE_TEXT * scale, inks.deep)
    sheet.polygons += figurine.drawn(inks.is_colored)
    return [figurine.box, bubble]


def _kinds_in(mazes: Sequence[Maze]) -> dict[str, Drawing]:
    """Return the name of a sentence, and a diagram, for each kind of puzzle among these."""
    kinds: dict[str, Drawing] = {"how_find": Diagram.find}
    for maze in mazes:
        task = maze.story.task
        if task:
            drawings: dict[str, Drawing] = {
                "collect": partial(Diagram.collect, treasure=task.pictures[0]),
                "avoid": partial(Diagram.avoid, hazard=task.pictures[0]),
                "which": partial(Diagram.which, goals=task.pictures),
                "quiz": Diagram.quiz,
            }
            kinds.setdefault(f"how_{task.name}", drawings[task.name])
        if maze.route.hides:
            kinds.setdefault("how_hidden", Diagram.hidden)
        if maze.mesh.hidden.any():  # cells that lie under others
            kinds.setdefault("how_bridges", Diagram.bridges)
    collecting = collecting_sentence(mazes)
    if collecting:
        letters = "123" if collecting == COLLECT_NUMBERS else "ABC"
        kinds[collecting] = partial(Diagram.code, letters=letters)
    # The cards are to fill their rows. The guide has said what the first one says.
    if len(kinds) > MOST_CARDS:
        del kinds["how_find"]
    elif len(kinds) % 2:
        kinds = {"how_find": Diagram.find, "how_stay": Diagram.stay} | kinds
    return kinds


def _cards_in(box: Box, count: int, scale: float) -> list[Box]:
    """Return the cards' boxes: in one column if they are few, and else in two."""
    left, top, right, bottom = box
    gap = GAP * scale
    tallest = TALLEST_CARD * scale + gap
    fit_in_one_column = count * tallest <= bottom - top + tallest / 2
    rows = count if fit_in_one_column else ceil(count / 2)
    step = min(tallest, (bottom - top) / rows)
    middle = (left + right) / 2
    pairs = count - rows  # the rows that have two cards, which are the last
    boxes = []
    for row in range(rows):
        spans = [(left, right)]
        if row >= rows - pairs:
            spans = [(left, middle - gap / 2), (middle + gap / 2, right)]
        y = top + row * step
        boxes += [(first, y, last, y + step - gap) for first, last in spans]
    return boxes


def _add_card(sheet: Sheet, box: Box, sentence: str, inks: Inks) -> Box:
    """Add a card and its sentence, and return the box that they leave for its diagram."""
    scale = sheet.scale
    # A diagram may have a maze's layers, which would lie under any polygon.
    sheet.panels += card(box, CARD_CORNER * scale, inks.deep)
    left, top, right, bottom = widened(box, -GAP * scale / 2)
    above_words = bottom - SENTENCE * scale
    sheet.panels.append(plate((left, above_words, right, bottom), GAP * scale, inks.pale))
    add_words_within(sheet, sentence, (left, above_words, right, bottom), CARD_TEXT * scale, BLACK)
    return widened((left, top, right, above_words), -GAP * scale / 2)

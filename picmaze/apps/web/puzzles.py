"""Make the puzzle that an order from the page asks for, after checking its source and options."""

from functools import lru_cache
from typing import Any

from flask import abort

from picmaze import Puzzle, make
from picmaze.api.ink import UNITS, Stroke, drawing_of, opened
from picmaze.apps.web.controls import FOR_A_MAZE, choices_in, never_downloading
from picmaze.apps.web.messages import refuse
from picmaze.apps.web.orders import LIMITS, Order, checked_text
from picmaze.options.checks import check_range
from picmaze.options.maze import MIN_SIDE

#: The last so many puzzles are kept, so that a maze is not made again to print or save it.
REMEMBERED = 8
#: No pen or rubber is wider than a tenth of the pad, whose side is `UNITS`.
WIDEST_STROKE = UNITS // 10
#: The most points in all the strokes of one drawing.
MOST_POINTS = 50_000


@lru_cache(REMEMBERED)
def puzzle_for(order: Order) -> Puzzle:
    """Make the order's maze. If it comes out larger than the page allows, make it smaller."""
    choices = choices_in(order.fields, FOR_A_MAZE)
    source = _source(order)
    choices = never_downloading(choices)
    if "size" in choices:
        check_range("size", choices["size"], MIN_SIDE, LIMITS["side"])
    if "paper" in choices:  # without paper, a language would make the maze fill a page
        choices["language"] = order.language
    puzzle = make(**source, **choices)
    if max(puzzle.size) > LIMITS["side"]:
        choices["size"] = LIMITS["side"]
        puzzle = make(**source, **choices)
    return puzzle


def _source(order: Order) -> dict[str, Any]:
    """Return the keyword for `make` that says what the maze is of."""
    fields = order.fields
    strokes = _strokes(order)
    if order.files:  # then any strokes are those of the rubber
        upload = order.files[0].data
        is_retouched = strokes or order.turns
        return {"picture": opened(upload, strokes, order.turns) if is_retouched else upload}
    if "strokes" in fields:
        return {"picture": drawing_of(strokes)}
    if "subject" in fields:
        return {"subject": fields["subject"]}
    if "text" in fields:
        return {"text": checked_text(fields["text"])}
    return {"plain": True}


def _strokes(order: Order) -> list[Stroke]:
    strokes = order.listed("strokes", list)
    if sum(map(len, strokes)) > 2 * MOST_POINTS:
        refuse("too_large")
    if not all(map(_is_a_stroke, strokes)):
        abort(400)
    return strokes


def _is_a_stroke(numbers: list[Any]) -> bool:
    """A stroke is its width, and then the x and y of one point or more."""
    if not numbers or not all(isinstance(each, int) and 0 <= each <= UNITS for each in numbers):
        return False
    width, *coordinates = numbers
    return width <= WIDEST_STROKE and len(coordinates) >= 2 and len(coordinates) % 2 == 0

"""From an order to its puzzle."""

from functools import lru_cache
from typing import Any

from flask import abort

from picmaze import Puzzle, make
from picmaze.api.ink import UNITS, Stroke, drawing_of, opened
from picmaze.apps.web.controls import FOR_A_MAZE, choices_in
from picmaze.apps.web.messages import refuse
from picmaze.apps.web.orders import LIMITS, Order, checked_text
from picmaze.options.checks import check_range

REMEMBERED = 8  # so that a maze is not made again to print or save it
WIDEST_STROKE = UNITS // 10
MOST_POINTS = 50_000


@lru_cache(REMEMBERED)
def puzzle_for(order: Order) -> Puzzle:
    choices, source = choices_in(order.fields, FOR_A_MAZE), _source(order)
    check_range("size", choices.get("size", LIMITS["side"]), 2, LIMITS["side"])
    if "paper" in choices:  # without paper, a language would make the maze fill a page
        choices["language"] = order.language
    puzzle = make(**source, **choices)
    if max(puzzle.size) > LIMITS["side"]:
        choices["size"] = LIMITS["side"]
        puzzle = make(**source, **choices)
    return puzzle


def _source(order: Order) -> dict[str, Any]:
    fields, strokes = order.fields, _strokes(order)
    if order.files:
        upload = order.files[0].data
        return {"picture": opened(upload, strokes) if strokes else upload}
    if "strokes" in fields:
        return {"picture": drawing_of(strokes)}
    if "subject" in fields:
        return {"subject": fields["subject"]}
    return {"text": checked_text(fields["text"])} if "text" in fields else {"plain": True}


def _strokes(order: Order) -> list[Stroke]:
    strokes = order.listed("strokes", list)
    if sum(map(len, strokes)) > 2 * MOST_POINTS:
        refuse("too_large")
    for stroke in strokes:
        on_the_pad = all(isinstance(each, int) and 0 <= each <= UNITS for each in stroke)
        if not on_the_pad or len(stroke) < 3 or not len(stroke) % 2 or stroke[0] > WIDEST_STROKE:
            abort(400)
    return strokes

"""From what the drawing page asks for to a puzzle, within the page's limits."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from picmaze.api.making import make
from picmaze.api.puzzle import Puzzle, warnings_in_print
from picmaze.apps.web.menus import options_asked_for
from picmaze.errors import Kind, PicmazeError
from picmaze.options.checks import check_range
from picmaze.options.paper import DEFAULT_PAPER
from picmaze.system.sources import source_of

MAX_SIDE = 200
MAX_CHARACTERS = 40


def requested_puzzle(query: Mapping[str, str], upload: bytes) -> Puzzle:
    """From the text in the query, or the picture or saved maze in the upload."""
    choices = _choices(query)
    source: Any = None if "text" in choices else replace(source_of(upload), is_ink="ink" in query)
    puzzle = make(source, **choices)
    if source is None and not choices.keys() & {"size", "paper"} and is_too_fine_to_print(puzzle):
        # Words wrap to fit a page, so the maze that is shown can be the one that is printed.
        on_paper = make(**choices, paper=DEFAULT_PAPER)
        puzzle = puzzle if on_paper.warnings else on_paper
    if max(puzzle.size) > MAX_SIDE and not (source and source.finished):
        choices["size"] = MAX_SIDE
        puzzle = make(source, **choices)
    if max(puzzle.size) > MAX_SIDE:
        raise PicmazeError(
            f"This page plays mazes of up to {MAX_SIDE} cells a side", "use a smaller one"
        )
    return puzzle


def is_too_fine_to_print(puzzle: Puzzle) -> bool:
    return any(each.kind is Kind.NARROW for each in warnings_in_print(puzzle, "the maze"))


def _choices(query: Mapping[str, str]) -> dict[str, Any]:
    choices = options_asked_for(query)
    if query.get("text"):
        choices["text"] = query["text"]
    if choices.get("size") == DEFAULT_PAPER:
        choices["paper"] = choices.pop("size")
    check_range("size", choices.get("size", MAX_SIDE), 2, MAX_SIDE)
    if choices.get("text", "").isspace():
        raise PicmazeError("There is nothing to hide", "type a name or a word")
    if len(choices.get("text", "")) > MAX_CHARACTERS:
        raise PicmazeError("That is a lot to hide", f"type up to {MAX_CHARACTERS} characters")
    return choices

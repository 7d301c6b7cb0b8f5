"""Problems, in words for someone who has only the page: no options, and no library's terms."""

from collections.abc import Mapping, Sequence
from typing import Any, NoReturn

from flask import abort

from picmaze import Book
from picmaze.apps.web.language import language, say
from picmaze.errors import Kind, Problem

MESSAGES = {
    Kind.BLANK: "blank",
    Kind.NOT_A_PICTURE: "not_a_picture",
    Kind.DAMAGED: "damaged",
    Kind.NO_GLYPH: "no_glyph",
    Kind.NO_ROOM: "no_room",
}
#: The page shows what was made, and offers only choices that apply, so these need no words.
HARMLESS = {Kind.ENGRAVED, Kind.IGNORED}
BY_STATUS = {400: "not_whole", 413: "too_large", 500: "went_wrong"}
REFUSED = 422


def refuse(name: str, /, **values: object) -> NoReturn:
    abort(REFUSED, say(name, **values))


def for_the_page(problem: Problem) -> str:
    """The rarer problems have only their English words."""
    if problem.kind in MESSAGES:
        return say(MESSAGES[problem.kind])
    is_usable = language() == "en" and problem.option is None
    return problem if is_usable else say("cannot", cause=problem.cause)


def for_a_set(problem: Problem, names: Sequence[str]) -> str:
    """It says which maze is at fault: by its name in a class set, and by its number in a book."""
    if not problem.puzzles:
        return for_the_page(problem)
    number = problem.puzzles[0]
    which = names[number - 1] if names else say("maze_number", number=number)
    return f"{which}: {for_the_page(problem.but(cause=problem.bare_cause))}"


def advice_on(warnings: Sequence[Problem], choices: Mapping[str, Any]) -> str | None:
    """It names the choice that is most likely to be at fault."""
    kinds = {warning.kind for warning in warnings} - HARMLESS
    if Kind.MISSED_AGE in kinds:
        return say("missed_age")
    is_simplest = "age" in choices or choices.get("difficulty") == "beginner"
    if Kind.NARROW in kinds and not is_simplest:
        return say("too_narrow")
    if Kind.COARSE in kinds and "size" in choices:
        return say("too_small")
    if kinds and is_simplest:
        return say("too_simple")
    if kinds and "shape" in choices:
        return say("cramped")
    return say("too_detailed") if kinds else None


def remarks_on(book: Book, is_bound: bool) -> list[str]:
    """The mazes that came out poorly share a line. Other warnings are of a printer's rules."""
    remarks: list[str] = []
    poor: set[int] = set()
    for warning in book.warnings:
        if warning.kind in HARMLESS:
            continue
        if warning.puzzles:
            poor.update(warning.puzzles)
        elif is_bound:
            remarks.append(f"{warning.cause}.")
    numbers = ", ".join(map(str, sorted(poor)))
    return [say("poor_mazes", numbers=numbers)] * bool(poor) + remarks

"""Problems, in words for someone who has only the page: no options, and no library's terms."""

from collections.abc import Mapping, Sequence
from typing import Any, NoReturn

from flask import abort

from picmaze import Book
from picmaze.apps.web.language import language, say
from picmaze.errors import Kind, Problem

#: For each kind of problem, the name of its text in `words/`.
MESSAGES = {
    Kind.BLANK: "blank",
    Kind.NOT_A_PICTURE: "not_a_picture",
    Kind.DAMAGED: "damaged",
    Kind.NO_GLYPH: "no_glyph",
    Kind.NO_ROOM: "no_room",
}
#: The same for the warnings that a photo has kept its background.
OF_THE_BACKGROUND = {
    Kind.BUSY_GROUND: "busy_ground",
    Kind.NO_MODEL: "no_model",
    Kind.NO_SUBJECT: "no_subject",
}
#: The page shows what was made, and offers only choices that apply, so these need no words.
HARMLESS = {Kind.ENGRAVED, Kind.IGNORED}
#: The same for the HTTP errors that the server itself raises.
BY_STATUS = {400: "not_whole", 413: "too_large", 500: "went_wrong"}
#: The HTTP status of a refusal whose text is meant for the user.
REFUSED = 422


def refuse(name: str, /, **values: object) -> NoReturn:
    """End the request, and show the user the text of this name."""
    abort(REFUSED, say(name, **values))


def for_the_page(problem: Problem) -> str:
    """Return a problem in the page's words. The rarer ones have only their English words."""
    if problem.kind in MESSAGES:
        return say(MESSAGES[problem.kind])
    is_usable = language() == "en" and problem.option is None
    return str(problem) if is_usable else say("cannot", cause=problem.cause)


def for_a_set(problem: Problem, names: Sequence[str]) -> str:
    """Return the same, with the maze at fault: its name in a class set, or its number in a book."""
    if not problem.puzzles:
        return for_the_page(problem)
    number = problem.puzzles[0]
    which = names[number - 1] if names else say("maze_number", number=number)
    return f"{which}: {for_the_page(problem.but(cause=problem.bare_cause))}"


def advice_on(warnings: Sequence[Problem], choices: Mapping[str, Any]) -> str | None:
    """Return one line for all of a maze's warnings, about the choice most likely to be at fault."""
    kinds = {warning.kind for warning in warnings} - HARMLESS
    if Kind.MISSED_AGE in kinds:
        return say("missed_age")
    for kind, name in OF_THE_BACKGROUND.items():
        if kind in kinds:
            return say(name)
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
    """Return the lines to show about a set or a book.

    The mazes that came out poorly share one. Any other warning is about a print shop's rules, and
    matters only if the book `is_bound`.
    """
    remarks: list[str] = []
    poor: set[int] = set()
    for warning in book.warnings:
        if warning.kind in HARMLESS:
            continue
        if warning.kind in OF_THE_BACKGROUND:
            remarks.append(say(OF_THE_BACKGROUND[warning.kind]))
        elif warning.puzzles:
            poor.update(warning.puzzles)
        elif is_bound and warning.kind is Kind.PAGE_COUNT:  # none made here has too many
            remarks.append(say("too_few_pages", pages=book.pages))
        elif is_bound:
            remarks.append(f"{warning.cause}.")
    if poor:
        numbers = ", ".join(map(str, sorted(poor)))
        remarks.insert(0, say("poor_mazes", numbers=numbers))
    return list(dict.fromkeys(remarks))

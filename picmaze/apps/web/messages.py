"""Problems, in words for someone who has only the page: no options, and no library's terms."""

from collections.abc import Mapping, Sequence

from picmaze.errors import Kind, Problem

MESSAGES = {
    Kind.BLANK: "I cannot find a drawing there. Try darker lines, or a photo in better light.",
    Kind.NOT_A_PICTURE: "That is not a picture that I can open. Choose a photo or a drawing.",
    Kind.DAMAGED: "That file is damaged. Choose it again, or take a new photo.",
    Kind.NO_GLYPH: "I cannot draw one of those characters. Try letters and numbers.",
    Kind.NO_ROOM: "There is no room in that shape. Choose a larger size, or another shape.",
}
BY_STATUS = {
    400: "That did not arrive whole. Try again.",
    413: "That file is too large. Choose a smaller one.",
    500: "Something went wrong. Try again, or try another picture.",
}
NOTHING_FOUND = "I cannot find a drawing here. Crop closer to it, or try a photo in better light."
TOO_SMALL = "This size is too small to show it well. Under Change, choose a larger one, or Auto."
CRAMPED = "It is hard to make out in this shape. A rounder one, or a rectangle, has more room."
TOO_DETAILED = "This may be hard to make out. Something simpler, or fewer words, would show better."


def for_the_page(problem: Problem) -> str:
    if problem.kind in MESSAGES:
        return MESSAGES[problem.kind]
    return f"{problem.cause}. Try something else." if "`" in problem.remedy else problem


def advice_on(warnings: Sequence[Problem], query: Mapping[str, str]) -> str | None:
    """Narrow passages matter only on paper, so the page speaks of them when a PDF is saved."""
    kinds = {warning.kind for warning in warnings} - {Kind.NARROW}
    if Kind.COARSE in kinds and query.get("size"):
        return TOO_SMALL
    if kinds and query.get("shape"):
        return CRAMPED
    return TOO_DETAILED if kinds else None

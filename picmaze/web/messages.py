"""Problems, in words for someone who has only the page: no options, and no library's terms."""

from picmaze.errors import Kind, Problem

MESSAGES = {
    Kind.BLANK: "I cannot find a drawing there. Try darker lines, or a photo in better light.",
    Kind.NOT_A_PICTURE: "That is not a picture that I can open. Choose a photo or a drawing.",
    Kind.DAMAGED: "That file is damaged. Choose it again, or take a new photo.",
    Kind.NO_GLYPH: "I cannot draw one of those characters. Try letters and numbers.",
    Kind.COARSE: "A larger size would show more of this picture.",
}


def for_the_page(problem: Problem) -> str:
    if problem.kind in MESSAGES:
        return MESSAGES[problem.kind]
    return f"{problem.cause}. Try something else." if "`" in problem.remedy else problem

"""Check a text or a picture as it is entered on the web page, before any maze is made of it."""

from collections.abc import Callable

from picmaze.errors import Kind, PicmazeError
from picmaze.imaging.fonts import font_for_label
from picmaze.imaging.text_forms import one_line
from picmaze.options.maze import Reading
from picmaze.picture.reading import Purpose, read
from picmaze.system.sources import source_of
from picmaze.words.text import Words


def undrawable_in_words(text: str) -> str | None:
    """Return the first character that keeps a maze from being made of this text, if any does."""
    return _first_refused(text, lambda some: Words(some, Reading()))


def undrawable_in_label(text: str) -> str | None:
    """Return the first character that keeps this from being a title, if any does."""
    return _first_refused(text, lambda some: font_for_label(one_line(some), None, bold=False))


def _first_refused(text: str, draw: Callable[[str], object]) -> str | None:
    """Return the character at which `draw` first refuses the text as it grows; or None."""

    def is_refused(some: str) -> bool:
        try:
            draw(some)
        except PicmazeError:
            return True
        return False

    text = text.strip()
    if not text or not is_refused(text):
        return None
    return next(char for end, char in enumerate(text, 1) if is_refused(text[:end]))


def looks_blank(picture: bytes) -> bool:
    """Whether nothing at all is found in a picture. A file that is no picture is refused."""
    try:
        read(source_of(picture), Reading(cut_out=False), Purpose())
    except PicmazeError as error:
        if error.problem.kind is not Kind.BLANK:
            raise
        return True
    return False

"""The ready pictures, for programs."""

from PIL import Image

from picmaze.options.checks import check_choice, check_range
from picmaze.options.look import MAX_PIXELS
from picmaze.options.paper import Language
from picmaze.subjects.art import picture_of
from picmaze.subjects.catalogue import LANGUAGES, Subject, all_subjects
from picmaze.subjects.lookup import find_one, search

__all__ = ["Subject", "list_subjects", "subject_picture"]

LEAST_SIDE = 40  # pixels


def list_subjects(word: str | None = None, language: Language = "en") -> list[Subject]:
    """The ready pictures, as `picmaze subjects` lists them.

    Args:
        word: A topic, a name or part of one. By default, all are listed.
        language: That of the names which are searched for a part.
    """
    check_choice("language", language, LANGUAGES)
    return all_subjects() if word is None else search(word, language)


def subject_picture(name: str, side: int = 900) -> Image.Image:
    """A ready picture, black on white.

    Args:
        name: Its id, or its name in any of the languages.
        side: Its longer side, in pixels.
    """
    check_range("side", side, LEAST_SIDE, MAX_PIXELS)
    return picture_of(find_one(name), side)

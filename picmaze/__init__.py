"""Turn a drawing into a maze whose one solution draws the picture."""

from importlib import import_module
from typing import TYPE_CHECKING

from picmaze.errors import PicmazeError

if TYPE_CHECKING:
    from picmaze.api.book import Book, read_words, sheets
    from picmaze.api.making import load, make
    from picmaze.api.puzzle import Puzzle
    from picmaze.api.subjects import Subject, list_subjects, subject_picture
    from picmaze.apps.android.gallery import send

__all__ = [
    "Book",
    "PicmazeError",
    "Puzzle",
    "Subject",
    "list_subjects",
    "load",
    "make",
    "read_words",
    "send",
    "sheets",
    "subject_picture",
]

_HOMES = {
    "Book": "api.book",
    "Puzzle": "api.puzzle",
    "Subject": "api.subjects",
    "list_subjects": "api.subjects",
    "load": "api.making",
    "make": "api.making",
    "read_words": "api.book",
    "send": "apps.android.gallery",
    "sheets": "api.book",
    "subject_picture": "api.subjects",
}

if not TYPE_CHECKING:

    def __getattr__(name):
        """Import on first use, so that `picmaze --help` need not wait for numpy."""
        if name not in _HOMES:
            raise AttributeError(f"module 'picmaze' has no attribute {name!r}")
        return getattr(import_module(f"picmaze.{_HOMES[name]}"), name)

    def __dir__():
        return __all__

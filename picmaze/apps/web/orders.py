"""What a request asks for, within the page's limits.

The browser holds the user's work, and sends all of it each time, seed included. The same order
thus gives the same maze, even from a server that was started again.
"""

import json
import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from flask import abort, request

from picmaze.apps.web.language import language
from picmaze.apps.web.messages import refuse
from picmaze.options.paper import Language

#: The most that an order may ask for. The page's scripts are sent these too.
LIMITS = {
    "megabytes": 60,  # of all the files in one order
    "list_megabytes": 1,
    "side": 240,  # cells
    "characters": 40,  # of a text to hide
    "names": 60,  # in a class set
    "puzzles": 100,  # in a book
    "screen": 4096,  # pixels
}
MEGABYTE = 10**6
#: The most that one field of a form may hold, such as a drawing's strokes.
MOST_FIELD_BYTES = MEGABYTE
#: Of an uploaded file's name, only a plain suffix is kept.
SUFFIX = re.compile(r"\.[a-z]{1,8}$")


class Upload(NamedTuple):
    #: The end of its name, such as .png; or empty.
    suffix: str
    data: bytes


@dataclass(frozen=True)
class Order:
    """One request's form and files. It can be hashed, to find again what was made for it."""

    #: The name and value of each field.
    pairs: frozenset[tuple[str, str]]
    files: tuple[Upload, ...]
    language: Language

    @cached_property
    def fields(self) -> dict[str, str]:
        return dict(self.pairs)

    @property
    def turns(self) -> int:
        """The quarter turns, clockwise, that its photo needs."""
        given = self.fields.get("turns", "0")
        return int(given) if given in ("0", "1", "2", "3") else abort(400)

    def listed(self, name: str, kind: type) -> list[Any]:
        """Return a field that holds a JSON list of this kind of thing, or refuse the request."""
        try:
            items = json.loads(self.fields.get(name, "[]"))
        except (ValueError, RecursionError):
            abort(400)
        if not isinstance(items, list) or not all(isinstance(item, kind) for item in items):
            abort(400)
        return items


def order_in_request() -> Order:
    """Read the whole request before any work is queued, so that a stalled phone holds no one up."""
    request.max_content_length = LIMITS["megabytes"] * MEGABYTE + MOST_FIELD_BYTES
    request.max_form_memory_size = MOST_FIELD_BYTES
    uploads = request.files.getlist("file")
    files = tuple(Upload(_suffix_of(file.filename or ""), file.read()) for file in uploads)
    return Order(frozenset(request.form.items()), files, language())


def _suffix_of(name: str) -> str:
    found = SUFFIX.search(name.lower())
    return found[0] if found else ""


def checked_text(text: str) -> str:
    """Return a text that is to be hidden, or refuse one that is blank or too long."""
    if not text.strip():
        refuse("nothing_to_hide")
    if len(text) > LIMITS["characters"]:
        refuse("too_much_to_hide", most=LIMITS["characters"])
    return text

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

LIMITS = {
    "megabytes": 60,  # of all the files in one order
    "list_megabytes": 1,
    "side": 240,  # cells
    "characters": 40,
    "names": 60,
    "puzzles": 100,
    "screen": 4096,  # pixels
}
MOST_FIELD_BYTES = 1_000_000


class Upload(NamedTuple):
    #: Of its name, with the dot; or empty.
    suffix: str
    data: bytes


@dataclass(frozen=True)
class Order:
    pairs: frozenset[tuple[str, str]]
    files: tuple[Upload, ...]
    language: Language

    @cached_property
    def fields(self) -> dict[str, str]:
        return dict(self.pairs)

    def listed(self, name: str, kind: type) -> list[Any]:
        """A field that holds a JSON list of this kind of thing."""
        try:
            items = json.loads(self.fields.get(name, "[]"))
        except (ValueError, RecursionError):
            abort(400)
        if not isinstance(items, list) or not all(isinstance(item, kind) for item in items):
            abort(400)
        return items


def order_in_request() -> Order:
    """It is read whole before any work is queued, so that a stalled phone holds no one up."""
    request.max_content_length = LIMITS["megabytes"] * 10**6 + MOST_FIELD_BYTES
    request.max_form_memory_size = MOST_FIELD_BYTES
    files = tuple(
        Upload("".join(re.findall(r"\.[a-z]{1,8}$", (file.filename or "").lower())), file.read())
        for file in request.files.getlist("file")
    )
    return Order(frozenset(request.form.items()), files, language())


def checked_text(text: str) -> str:
    if not text.strip():
        refuse("nothing_to_hide")
    if len(text) > LIMITS["characters"]:
        refuse("too_much_to_hide", most=LIMITS["characters"])
    return text

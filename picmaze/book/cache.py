"""Keep the mazes of a book that is being edited, so that just the changed ones are made again.

A maze is kept under a *key*: a digest of all that decides it. Its place in the book is no part of
that, and nor are the other mazes.
"""

import threading
from dataclasses import replace
from hashlib import sha256

from picmaze.book.entries import Entry
from picmaze.errors import Problem
from picmaze.model.maze import Maze
from picmaze.page.layout import Layout
from picmaze.page.occupant import Occupant

#: A maze, and its warnings.
Outcome = tuple[Maze, list[Problem]]


class MazeCache:
    """The mazes that were used last, up to a number. Threads may share it."""

    def __init__(self, most: int) -> None:
        self._most = most
        #: The one that was kept longest ago comes first.
        self._outcomes: dict[str, Outcome] = {}
        self._lock = threading.Lock()

    def find(self, key: str) -> Outcome | None:
        return self._outcomes.get(key)

    def keep(self, key: str, outcome: Outcome) -> None:
        with self._lock:
            self._outcomes.pop(key, None)
            self._outcomes[key] = outcome
            if len(self._outcomes) > self._most:
                del self._outcomes[next(iter(self._outcomes))]


def digest_of(*things: object) -> str:
    """Return a short text that differs whenever the `repr` of any of these does."""
    return sha256(ascii(things).encode()).hexdigest()


def maze_key(entry: Entry, layout: Layout) -> str:
    """Return the key of an entry's maze. An own picture must be bytes: a file may change."""
    request = entry.request(layout)
    source = request.source
    assert source.finished is None
    assert source.subject or isinstance(source.picture, bytes | None)
    assert request.page
    picture = sha256(source.picture).digest() if isinstance(source.picture, bytes) else None
    content = picture, source.text, source.subject, source.topic, source.is_left_open
    return digest_of(content, request.options, request.story, request.look, _room(request.page))


def _room(layout: Layout) -> object:
    """Return all of a layout that can affect a maze.

    The book's title, author, length and extra pages are blanked, so that editing them makes no maze
    again. What they do to a page, such as a wider margin, shows in its boxes.
    """
    page = layout.holding(Occupant())
    is_alone = page.puzzles == 1
    pages = replace(page.pages, title=None, author=None, how_to=False, certificate=None)
    return page.boxes(1, keys=False), is_alone, replace(page, pages=pages, puzzles=0, last_page=0)

"""A book that is being edited on the web page, where most of it is the same after each edit.

A *proof* has its mazes made, but draws a page or a file only when that is asked for. Each page has
a key, which stays the same for as long as the page would look the same. So an edit costs just the
mazes that it adds, and the pages that it changes.
"""

import io
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import IO, Any, NamedTuple

from picmaze.book.build import BookDraft, drafted
from picmaze.book.cache import MazeCache, digest_of, maze_key
from picmaze.book.contents import Page
from picmaze.book.entries import Entry
from picmaze.book.plan_reader import plan_from
from picmaze.system.workers import Progress, Workers

__all__ = ["Leaf", "MazeCache", "Proof", "ProofFile"]

#: What writes a PDF to a binary file.
Writer = Callable[[IO[bytes]], object]


class Leaf(NamedTuple):
    """One page of a proof."""

    key: str
    #: Its width and height.
    points: tuple[float, float]
    #: Draws it, and returns a PDF of just this page.
    pdf: Callable[[], bytes]


class ProofFile(NamedTuple):
    """One PDF of a proof."""

    leaves: list[Leaf]
    #: Draws them all, and returns the file that `sheets` would write.
    pdf: Callable[[], bytes]


class Proof:
    """A book of whole sheets: no cards, posters or saved mazes."""

    def __init__(
        self, table: Mapping[str, Any], cache: MazeCache, workers: int, progress: Progress
    ) -> None:
        """`table` is a plan, as `sheets` takes it. Its pictures' files may go once this returns."""
        plan = plan_from(table, "The plan", Path(), {})
        plan = replace(plan, entries=[_in_memory(entry) for entry in plan.entries])
        with Workers(workers) as running:
            draft = drafted(plan, running, progress, cache)
        maze_keys = [maze_key(entry, draft.layout) for entry in plan.entries]
        self.book = draft.report()
        #: The book, then its answers if they are separate, and then its cover if it has one.
        self.parts = [_volume(draft, pages, maze_keys) for pages in draft.volumes]
        if plan.extras.cover:
            key = digest_of("cover", draft.layout, plan.options, maze_keys)
            pdf = partial(_written, draft.write_cover)
            self.parts.append(ProofFile([Leaf(key, draft.cover_size(), pdf)], pdf))


def _in_memory(entry: Entry) -> Entry:
    """Return the entry with its picture's bytes in place of its path, as the file may go."""
    picture = entry.source.picture
    if not isinstance(picture, Path):
        return entry
    return replace(entry, source=replace(entry.source, picture=picture.read_bytes()))


def _volume(draft: BookDraft, pages: Sequence[Page], maze_keys: Sequence[str]) -> ProofFile:
    def pdf_of(some: Sequence[Page]) -> Callable[[], bytes]:
        return partial(_written, partial(draft.write_pages, some))

    size = draft.layout.size
    leaves = [Leaf(_page_key(draft, page, maze_keys), size, pdf_of([page])) for page in pages]
    return ProofFile(leaves, pdf_of(pages))


def _page_key(draft: BookDraft, page: Page, maze_keys: Sequence[str]) -> str:
    """Return a digest of all that a page shows.

    A page of puzzles or answers depends on just its own mazes. Any other may show any of them.
    """
    layout = draft.layout
    if page.holds not in ("puzzles", "keys"):
        return digest_of(page, layout, maze_keys)
    # The book's length matters in two ways: it sets the margins, which are in the frame below; and
    # mazes and pages are numbered only if there are several. So any count over 2 is as good as 2.
    of_any_length = replace(
        layout, puzzles=min(layout.puzzles, 2), last_page=min(layout.last_page, 2)
    )
    # Which of its titles a maze gets depends on the mazes before it.
    items = (draft.items[index] for index in page.puzzles)
    shown = [(maze_keys[item.number - 1], item.maze.story.title, item.caption) for item in items]
    return digest_of(page, of_any_length, layout.frame(page.number), shown)


def _written(write: Writer) -> bytes:
    file = io.BytesIO()
    write(file)
    return file.getvalue()

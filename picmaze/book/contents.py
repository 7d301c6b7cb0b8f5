"""Which page holds what. Odd pages are on the right, where every part of a book begins."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Literal

from picmaze.page.layout import FOOT, TITLE, Layout

Holding = Literal["blank", "title", "copyright", "how_to", "divider", "puzzles", "keys", "index"]
INDEX_LEADING, INDEX_COLUMN = 19, 230  # points


@dataclass(frozen=True)
class Section:
    #: From 1. The keys' section has none.
    number: int | None
    name: str


@dataclass(frozen=True)
class Page:
    number: int
    holds: Holding
    #: The puzzles that it shows or announces, counted from 0.
    puzzles: range = range(0)
    section: Section | None = None


class _Volume(list[Page]):
    """The pages of one PDF."""

    def __init__(self, first: int, bound: bool) -> None:
        self._first, self._bound = first, bound

    def add(self, holds: Holding, puzzles: range = range(0), part: Section | None = None) -> None:
        self.append(Page(self._first + len(self), holds, puzzles, part))

    def add_all(self, holds: Holding, puzzles: range, each: int) -> None:
        self.start_on_side()
        for at in range(0, len(puzzles), each):
            self.add(holds, puzzles[at : at + each])

    def start_on_side(self, right: bool = True) -> None:
        """Leave a page blank if the next would be on the wrong side. Loose sheets have no sides."""
        if self._bound and (self._first + len(self)) % 2 != right:
            self.add("blank")


def paginated(
    layout: Layout, sections: Sequence[Section | None]
) -> tuple[Layout, list[list[Page]]]:
    """Given each puzzle's section: the pages of each PDF, and a layout that suits so many."""
    pages, everything = layout.pages, range(len(sections))
    layout = replace(layout, puzzles=len(sections))
    parts = pages.has_title_page or pages.copyright or pages.how_to or any(sections)
    bound = bool(parts or pages.kdp or pages.blank_backs)
    volumes = [book := _Volume(pages.first_page, bound)]
    front: dict[Holding, object] = {
        "title": pages.has_title_page,
        "copyright": pages.copyright,
        "how_to": pages.how_to,
    }
    for holds in filter(front.get, front):
        book.start_on_side(right=holds != "copyright")
        book.add(holds, everything)
    for section, members in groupby(everything, sections.__getitem__):
        puzzles = range((numbers := list(members))[0], numbers[-1] + 1)
        if section:
            book.start_on_side()
            book.add("divider", puzzles, section)
        if len(book) or pages.blank_backs:
            book.start_on_side()
        for at in range(0, len(puzzles), pages.per_page):
            book.add("puzzles", puzzles[at : at + pages.per_page])
            if pages.blank_backs:
                book.add("blank")
    if layout.answers == "separate":
        volumes.append(_Volume(1, bound=False))
    elif layout.answers == "end" and any(sections):
        book.start_on_side()
        book.add("divider", part=Section(None, layout.say("answers")))
    if layout.answers != "none":
        volumes[-1].add_all("keys", everything, layout.keys_per_page)
    if pages.index:
        columns, rows = index_shape(layout)
        volumes[-1].add_all("index", everything, columns * rows)
    if pages.kdp:
        book.start_on_side()  # a leaf has two pages
    alone = len(sections) == pages.per_page == 1 and not bound
    layout = replace(layout, last_page=book[-1].number, page_turns=alone or layout.paper.card)
    return layout, [list(volume) for volume in volumes]


def index_shape(layout: Layout) -> tuple[int, int]:
    """The columns and rows of a page of the index."""
    _, top, _, bottom = layout.for_keys().frame(1)
    rows = ((bottom - top) / layout.zoom - 2 * TITLE - FOOT) // INDEX_LEADING
    return max(1, int(layout.for_keys().size[0] / layout.zoom // INDEX_COLUMN)), max(1, int(rows))

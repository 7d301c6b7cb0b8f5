"""Decide which page of a book holds what, before any page is drawn.

The parts come in this order, and all but the puzzles are optional:

    title, copyright, how to play, [divider, puzzles] for each section, keys, index, certificate

A *key* is a puzzle's answer. In a bound book, odd pages are on the right. Every part but the
copyright begins there, after a blank page if need be. A *volume* is one PDF: there are two if the
keys are to be separate.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Literal

from picmaze.options.book import Pages
from picmaze.page.layout import FOOT, TITLE, Layout

Holding = Literal[
    "blank", "title", "copyright", "how_to", "divider", "puzzles", "keys", "index", "certificate"
]

#: Points, at the usual size of text. From the top of an index page's frame to its first baseline.
INDEX_TOP = 2 * TITLE
#: From one of its lines to the next, and the width of paper that each of its columns needs.
INDEX_LEADING = 19
INDEX_COLUMN = 230


@dataclass(frozen=True)
class Section:
    """A run of puzzles that begins with a divider page."""

    #: From 1. The keys' section has none.
    number: int | None
    name: str


@dataclass(frozen=True)
class Page:
    number: int
    holds: Holding
    #: The puzzles that it shows or announces, counted from 0.
    puzzles: range = range(0)
    #: The section that it begins, if it is a divider.
    section: Section | None = None


class _Volume:
    """The pages of one PDF, while they are being added."""

    def __init__(self, first_number: int, is_bound: bool) -> None:
        self.pages: list[Page] = []
        self._first_number = first_number
        self._is_bound = is_bound

    @property
    def _next_number(self) -> int:
        return self._first_number + len(self.pages)

    def add(
        self, holds: Holding, puzzles: range = range(0), section: Section | None = None
    ) -> None:
        self.pages.append(Page(self._next_number, holds, puzzles, section))

    def add_part(self, holds: Holding, puzzles: range, per_page: int) -> None:
        """Add as many pages as these puzzles need, beginning on the right."""
        self.skip_to("right")
        for some in _in_runs(puzzles, per_page):
            self.add(holds, some)

    def skip_to(self, side: Literal["left", "right"]) -> None:
        """Leave a page blank if the next would be on the other side. Loose sheets have no sides."""
        next_side = "right" if self._next_number % 2 else "left"
        if self._is_bound and next_side != side:
            self.add("blank")


def paginated(
    layout: Layout, sections: Sequence[Section | None]
) -> tuple[Layout, list[list[Page]]]:
    """Return a layout that suits the book's length, and the pages of each volume.

    `sections` has, for each puzzle, the section that it is in.
    """
    options = layout.pages
    layout = replace(layout, puzzles=len(sections))
    all_puzzles = range(len(sections))
    # `is_bound` is whether it has left and right pages, as any book with front matter has.
    has_parts = options.has_title_page or options.copyright or options.how_to or any(sections)
    is_bound = bool(has_parts or options.kdp or options.blank_backs)

    book = _Volume(options.first_page, is_bound)
    _add_front_matter(book, options, all_puzzles)
    for section, members in groupby(all_puzzles, key=lambda puzzle: sections[puzzle]):
        numbers = list(members)
        _add_section(book, options, section, range(numbers[0], numbers[-1] + 1))

    volumes = [book]
    if layout.answers == "separate":
        volumes.append(_Volume(first_number=1, is_bound=False))
    elif layout.answers == "end" and any(sections):
        book.skip_to("right")
        book.add("divider", section=Section(None, layout.say("answers")))
    _add_back_matter(volumes[-1], layout, all_puzzles)
    if options.certificate:
        book.skip_to("right")
        book.add("certificate", all_puzzles)
    if options.kdp:
        book.skip_to("right")  # the last leaf has two pages

    is_one_sheet = len(sections) == 1 and options.per_page == 1 and not is_bound
    # A sheet on its own can be turned for a wide maze. In a book, the maze must turn instead.
    page_turns = is_one_sheet or layout.paper.is_to_give
    layout = replace(layout, last_page=book.pages[-1].number, page_turns=page_turns)
    return layout, [volume.pages for volume in volumes]


def _add_front_matter(book: _Volume, options: Pages, all_puzzles: range) -> None:
    if options.has_title_page:
        book.skip_to("right")
        book.add("title", all_puzzles)
    if options.copyright:
        book.skip_to("left")
        book.add("copyright", all_puzzles)
    if options.how_to:
        book.skip_to("right")
        book.add("how_to", all_puzzles)


def _add_section(book: _Volume, options: Pages, section: Section | None, puzzles: range) -> None:
    if section:
        book.skip_to("right")
        book.add("divider", puzzles, section)
    # Puzzles begin on the right, unless they open the book and are printed on both sides.
    if book.pages or options.blank_backs:
        book.skip_to("right")
    for some in _in_runs(puzzles, options.per_page):
        book.add("puzzles", some)
        if options.blank_backs:
            book.add("blank")


def _add_back_matter(volume: _Volume, layout: Layout, all_puzzles: range) -> None:
    if layout.answers != "none":
        volume.add_part("keys", all_puzzles, layout.keys_per_page)
    if layout.pages.index:
        columns, rows = index_shape(layout)
        volume.add_part("index", all_puzzles, columns * rows)


def _in_runs(puzzles: range, length: int) -> Iterator[range]:
    for first in range(0, len(puzzles), length):
        yield puzzles[first : first + length]


def index_shape(layout: Layout) -> tuple[int, int]:
    """Return the columns and the rows of a page of the index."""
    page = layout.for_keys()
    width, _ = page.size
    _, top, _, bottom = page.frame(1)
    columns = width / layout.zoom // INDEX_COLUMN
    rows = ((bottom - top) / layout.zoom - INDEX_TOP - FOOT) // INDEX_LEADING
    return max(1, int(columns)), max(1, int(rows))

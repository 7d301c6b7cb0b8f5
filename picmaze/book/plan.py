"""A *plan* is all that goes into a book, decided before any maze is made.

It has an entry for each puzzle, and the options of the whole book. The layout of the pages, the
captions of the answers and the sections all follow from those.
"""

import re
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from picmaze.book.choosing import path_of
from picmaze.book.contents import Section
from picmaze.book.entries import Entry
from picmaze.errors import PicmazeError
from picmaze.model.recipe import Recipe
from picmaze.options.book import Extras, Pages, Stock
from picmaze.options.look import PAPER_LOOK, Look
from picmaze.options.maze import Options
from picmaze.options.paper import Paper
from picmaze.options.story import BookStory
from picmaze.page import kdp
from picmaze.page.layout import Layout
from picmaze.page.occupant import Occupant
from picmaze.pipeline.resolve import planned
from picmaze.subjects.lookup import find_one

#: The options of `Pages` that a card or a gift has no place for.
ONLY_IN_BOOKS = (
    "per_page",
    "kdp",
    "title_page",
    "subtitle",
    "author",
    "copyright",
    "how_to",
    "dividers",
    "blank_backs",
    "certificate",
)
#: A children's book of at least this many pages of pictures ends with a certificate.
WORTH_A_CERTIFICATE = 10

#: What parts the words of a file's name.
WORD_BREAK = re.compile(
    r"""
    (?<=[a-z]{2})(?=[A-Z][a-z])     # seaHorse
    | [\s_.-]+                      # sea_horse
    """,
    re.VERBOSE,
)
#: The numbers and the like that are added to a name to sort it, or to tell it from another.
NUMBERING = re.compile(
    r"""
    ^\d+[ ]                                     # 03 horse
    | ([ ] (\(\d+\) | \d{1,3} | copy))+ $       # horse (2), horse 2, horse copy
    """,
    re.VERBOSE | re.IGNORECASE,
)


@dataclass(frozen=True)
class Plan:
    entries: list[Entry]
    paper: Paper
    pages: Pages
    #: The look and the options that the entries started from.
    look: Look
    options: Options
    extras: Extras = field(default_factory=Extras)
    story: BookStory = field(default_factory=BookStory)
    #: What messages call it, if it was read from a file or a dictionary.
    name: str | None = None

    def __post_init__(self) -> None:
        """Refuse options that cannot go together."""
        if (self.pages.has_title_page or self.extras.cover) and not self.pages.title:
            part = "A title page" if self.pages.has_title_page else "A cover"
            raise PicmazeError(f"{part} needs a title", "give `title`")
        unwanted = self._only_for_a_book() if self.paper.is_to_give else []
        if unwanted and self.paper.card:
            raise PicmazeError("A card is one folded sheet", f"leave out `{unwanted[0]}` or `card`")
        if unwanted:
            raise PicmazeError("A gift is one sheet", f"leave out `{unwanted[0]}` or `gift`")
        if self.paper.tile and (self.pages.kdp or self.extras.cover):
            raise PicmazeError("Tiles cannot be bound", "leave out `tile`, or `kdp` and `cover`")

    def _only_for_a_book(self) -> list[str]:
        """Return the names of the options that were given, and that only a book could have."""
        usual = Pages()
        names = [
            name for name in ONLY_IN_BOOKS if getattr(self.pages, name) != getattr(usual, name)
        ]
        if self.extras.cover:
            names.append("cover")
        if any(entry.section is not None for entry in self.entries):
            names.append("section")
        return names

    @property
    def is_in_color(self) -> bool:
        """Whether any puzzle needs more than black ink."""
        return any(
            entry.options.color or not entry.look.over(PAPER_LOOK).colors().is_grey
            for entry in self.entries
        )

    @cached_property
    def recipes(self) -> list[Recipe]:
        """All that its puzzles may turn out to be. Any fault in their options is found here."""
        layout = self._bare_layout()
        # A long book has few kinds of entry, and one of each kind is enough.
        # Reversing twice keeps the first entry of each kind, since a dictionary keeps the last.
        one_of_each = {entry.demands: entry for entry in reversed(self.entries)}
        requests = (entry.request(layout) for entry in reversed(one_of_each.values()))
        return [recipe for request in requests for recipe in planned(request)]

    @property
    def has_secrets(self) -> bool:
        """Whether any puzzle may hide a picture or words in its solution."""
        return any(recipe.kind.hides for recipe in self.recipes)

    def layout(self) -> Layout:
        """Return the layout of its pages, with room for every instruction that they may need."""
        layout = self._bare_layout().suiting([Occupant.planned(each) for each in self.recipes])
        if not (layout.for_children or any(entry.is_for_a_child for entry in self.entries)):
            return layout
        # A bound children's book gets a title page, unless the user has chosen.
        pages = self.pages
        if (pages.kdp or self.extras.cover) and pages.title and pages.title_page is None:
            pages = replace(pages, title_page=True)
        if pages.certificate is None and self._is_worth_a_certificate:
            pages = replace(pages, certificate=True)
        return replace(layout, pages=pages, for_children=True)

    def stock(self, layout: Layout) -> Stock:
        """Return the paper and ink that are to be chosen at KDP, Amazon's print shop."""
        return self.pages.stock or kdp.usual_stock(self.is_in_color, layout.last_page)

    @property
    def _is_worth_a_certificate(self) -> bool:
        """Whether it is one child's book, with enough pages of different pictures.

        Sheets for a class are not: each child gets one of them, with a name or a line for it.
        """
        pictures = [
            entry for entry in self.entries if entry.options.age and entry.source.text is None
        ]
        has_several = len({entry.source for entry in pictures}) > 1
        are_handed_out = self.pages.name_line or self.paper.is_to_give or not has_several
        return len(pictures) >= WORTH_A_CERTIFICATE * self.pages.per_page and not are_handed_out

    @property
    def is_for_adults(self) -> bool:
        """Ready pictures bring characters, but a hard or large-print book is still no child's."""
        if any(entry.options.age for entry in self.entries):
            return False
        is_hard = all(entry.level() == "hard" for entry in self.entries)
        return is_hard or self.paper.large_print

    def _bare_layout(self) -> Layout:
        """Return the layout before anything is known of what its puzzles need."""
        return Layout(self.paper, self.pages, puzzles=len(self.entries), font=self.options.font)

    def captions(self) -> list[str]:
        """Return, for each entry, what its key and the index call it. That may be nothing."""
        return [self._caption(entry) for entry in self.entries]

    def _caption(self, entry: Entry) -> str:
        if entry.caption is not None:
            return entry.caption
        after_its_file = _name_from_file(entry) if self.pages.captions else ""
        return self.own_caption(entry) or after_its_file

    def own_caption(self, entry: Entry) -> str | None:
        """Return the words that it hides, or its ready picture's name in the book's language."""
        if entry.source.text is not None or not entry.source.subject:
            return entry.source.text
        return _with_a_capital(find_one(entry.source.subject).name(self.paper.language))

    def sections(self) -> list[Section | None]:
        """Return the section that each entry is in."""
        beginnings = [entry.section for entry in self.entries]
        if self.pages.dividers and all(name is None for name in beginnings):
            beginnings = self._usual_beginnings()
        sections: list[Section | None] = []
        current = None
        count = 0
        for name in beginnings:
            if name is not None:
                count += 1
                current = Section(count, name)
            sections.append(current)
        return sections

    def _usual_beginnings(self) -> list[str | None]:
        """Return, for each entry, the name of the section that begins with it, if one does.

        There is a section for each level or, if they are all of one level, for each folder.
        """
        groups: list[str] = [entry.level() for entry in self.entries]
        if len(set(groups)) > 1:
            names = list(map(self.layout().say, groups))
        else:
            groups = [_folder_name(entry) for entry in self.entries]
            names = list(map(tidied_name, groups))
        groups_before = [None, *groups[:-1]]
        return [
            name if group != group_before else None
            for name, group, group_before in zip(names, groups, groups_before, strict=True)
        ]


def _name_from_file(entry: Entry) -> str:
    """Return the tidied name of its picture's file or, for a plain maze, of its shape."""
    if entry.source.is_plain and entry.options.shape:
        return tidied_name(Path(entry.options.shape).stem)
    return tidied_name(entry.source.stem) if path_of(entry.source) else ""


def _folder_name(entry: Entry) -> str:
    path = path_of(entry.source)
    return path.absolute().parent.name if path else ""


def tidied_name(stem: str) -> str:
    """Turn the name of a file or a folder into a caption: 03_sea-horse (2) is "Sea horse"."""
    words = WORD_BREAK.sub(" ", stem).strip()
    return _with_a_capital(NUMBERING.sub("", words) or words)


def _with_a_capital(text: str) -> str:
    """Unlike `str.capitalize`, this leaves the other letters as they are."""
    return text[:1].upper() + text[1:]

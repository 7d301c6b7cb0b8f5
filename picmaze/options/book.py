"""The options for a book's pages and its files."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from picmaze.options.checks import StrPath
from picmaze.options.formats import STILLS
from picmaze.options.look import THEMES
from picmaze.options.table import Heading, Need, Table, option
from picmaze.options.values import File, FileOrName, Notation, Number, OneOf, Paragraphs, SomeOf
from picmaze.options.wording import check_wording

Answers = Literal["end", "separate", "none"]
Stock = Literal["white", "cream", "standard-color", "premium-color"]

PAGES = Heading.PAGES
BOOKS = Heading.BOOKS
FILES = Heading.FILES


@dataclass(frozen=True)
class Pages(Table):
    """What a book's pages hold, beside its mazes."""

    per_page: Literal[1, 2, 4, 6] = option(1, PAGES, "Puzzles on a page.", noun="number per page")
    answers: Answers | None = option(
        None,
        PAGES,
        "Where the keys go; separate is NAME-answers.pdf.",
        noun="place for answers",
        usual="end; separate for cards",
    )
    title: str | None = option(
        None, PAGES, "For the title page and the cover, or else over every puzzle."
    )
    instructions: str | None = option(
        None, PAGES, "Replace the line of instructions; '' leaves it out."
    )
    name_line: bool = option(False, PAGES, "Add a line for name and date.")
    kdp: bool = option(False, BOOKS, "Meet the rules of print on demand.")
    title_page: bool | None = option(
        None, BOOKS, "Begin with a title page.", usual="with a subtitle, author or copyright"
    )
    subtitle: str | None = option(None, BOOKS, "For the title page and the cover.")
    author: str | None = option(None, BOOKS, "For the title page and the cover.")
    copyright: str | None = option(
        None, BOOKS, "The text of a copyright page; \\n starts a new line.", Paragraphs()
    )
    how_to: bool = option(False, BOOKS, "Add a page with a worked example.")
    dividers: bool = option(False, BOOKS, "Add a page before each level, or each folder.")
    blank_backs: bool = option(False, BOOKS, "Print nothing on the back of a puzzle.")
    first_page: int = option(1, BOOKS, "The first page's number.", Number(1, 9999))
    captions: bool = option(
        False, BOOKS, "Name each picture on its key, after its file.", needs=Need.KEY
    )
    index: bool = option(False, BOOKS, "End with a list of what each maze hides.")
    certificate: bool | None = option(
        None, BOOKS, "End with a certificate.", usual="with an age, and ten pictures or more"
    )
    blurb: str | None = option(
        None, BOOKS, "The text on the back of the cover.", Paragraphs(), needs=Need.COVER
    )
    cover_picture: StrPath | None = option(
        None,
        BOOKS,
        "The picture in the cover's maze.",
        FileOrName(),
        needs=Need.COVER,
        usual="one that is no secret",
    )
    cover_theme: str = option(
        "candy", BOOKS, "The cover's colours.", OneOf(THEMES), needs=Need.COVER, noun="theme"
    )
    stock: Stock | None = option(
        None,
        BOOKS,
        "The paper and ink, which set the spine's width and the page limits.",
        needs=Need.BINDING,
        noun="paper stock",
        usual="white, or the cheapest for a book in colour",
    )
    wording: Mapping[str, str] | None = option(
        None, None, "Replacements for a page's fixed words.", Notation(check_wording)
    )

    @property
    def has_title_page(self) -> bool:
        if self.title_page is not None:
            return self.title_page
        return bool(self.subtitle or self.author or (self.title and self.copyright))


@dataclass(frozen=True)
class Extras(Table):
    """The files that are written beside a book."""

    cover: StrPath | None = option(
        None, BOOKS, "Also write a cover, as a PDF.", File(is_output=True)
    )
    out_dir: StrPath | None = option(
        None, FILES, "Also save each maze there.", File("FOLDER", is_output=True)
    )
    format: Sequence[str] = option(
        ("png",), FILES, "Of the saved mazes; may be repeated.", SomeOf(STILLS), needs=Need.FOLDER
    )

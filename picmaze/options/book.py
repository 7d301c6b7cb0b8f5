"""The choices about a book's pages and its files. Nothing heavy here."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, TypedDict, get_args

from picmaze.options.checks import (
    StrPath,
    check_choice,
    check_plain_fields,
    check_range,
    check_type,
)
from picmaze.options.look import THEMES

Answers = Literal["end", "separate", "none"]
Stock = Literal["white", "cream"]
PER_PAGE = (1, 2, 4, 6)
MAZE_FORMATS = ("png", "svg", "pdf", "json", "txt", "html")
LAST_FIRST_PAGE = 9999


class PageArguments(TypedDict, total=False):
    """`Pages`, as keyword arguments."""

    per_page: int
    answers: Answers | None
    title: str | None
    instructions: str | None
    name_line: bool
    kdp: bool
    title_page: bool | None
    subtitle: str | None
    author: str | None
    copyright: str | None
    how_to: bool
    dividers: bool
    blank_backs: bool
    first_page: int
    captions: bool
    index: bool
    blurb: str | None
    cover_picture: StrPath | None
    cover_theme: str
    stock: Stock
    wording: Mapping[str, str] | None


@dataclass(frozen=True)
class Pages:
    per_page: int = 1
    #: None is at the end, or for cards a separate file.
    answers: Answers | None = None
    title: str | None = None
    instructions: str | None = None
    name_line: bool = False
    kdp: bool = False
    #: None is when there is something to go with the title.
    title_page: bool | None = None
    subtitle: str | None = None
    author: str | None = None
    copyright: str | None = None
    how_to: bool = False
    dividers: bool = False
    blank_backs: bool = False
    first_page: int = 1
    captions: bool = False
    index: bool = False
    blurb: str | None = None
    cover_picture: StrPath | None = None
    cover_theme: str = "candy"
    stock: Stock = "white"
    wording: Mapping[str, str] | None = None

    def __post_init__(self) -> None:
        check_plain_fields(self)
        check_choice("number per page", self.per_page, PER_PAGE)
        check_range("number per page", self.per_page, PER_PAGE[0], PER_PAGE[-1])
        check_choice("place for answers", self.answers, (*get_args(Answers), None))
        check_range("first page", self.first_page, 1, LAST_FIRST_PAGE)
        check_choice("theme", self.cover_theme, THEMES)
        check_choice("paper stock", self.stock, get_args(Stock))
        if self.wording is not None:
            from picmaze.options.wording import check_wording

            check_wording(self.wording)

    @property
    def has_title_page(self) -> bool:
        implied = self.subtitle or self.author or (self.title and self.copyright)
        return bool(implied if self.title_page is None else self.title_page)


class ExtraArguments(TypedDict, total=False):
    """`Extras`, as keyword arguments."""

    cover: StrPath | None
    out_dir: StrPath | None
    format: str | Sequence[str]


@dataclass(frozen=True)
class Extras:
    """The files that are written beside a book."""

    cover: StrPath | None = None
    #: Where each maze is saved too, and in which formats.
    out_dir: StrPath | None = None
    format: str | Sequence[str] = MAZE_FORMATS[:1]

    def __post_init__(self) -> None:
        check_plain_fields(self)
        check_type("format", self.format, str | tuple | list, "one or a list")
        formats = (self.format,) if isinstance(self.format, str) else self.format
        for kind in formats or [""]:
            check_choice("format", kind, MAZE_FORMATS)
        object.__setattr__(self, "format", tuple(dict.fromkeys(formats)))

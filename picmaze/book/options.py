"""The choices about a book's pages. Nothing heavy here."""

from dataclasses import dataclass
from typing import Literal, TypedDict, get_args

from picmaze.checks import check_choice, check_plain_fields

Answers = Literal["end", "separate", "none"]
PER_PAGE = (1, 2, 4, 6)


class PageArguments(TypedDict, total=False):
    """`Pages`, as keyword arguments."""

    per_page: int
    answers: Answers
    title: str | None
    instructions: str | None
    name_line: bool
    kdp: bool


@dataclass(frozen=True)
class Pages:
    per_page: int = 1
    answers: Answers = "end"
    title: str | None = None
    instructions: str | None = None
    name_line: bool = False
    kdp: bool = False

    def __post_init__(self) -> None:
        check_plain_fields(self)
        check_choice("number per page", self.per_page, PER_PAGE)
        check_choice("place for answers", self.answers, get_args(Answers))

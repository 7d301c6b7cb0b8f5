"""Paper, and the room that it leaves for a maze. Lengths are points. Nothing heavy here."""

import re
from dataclasses import dataclass, replace
from typing import Any, Literal, TypedDict, get_args

from picmaze.errors import PicmazeError
from picmaze.options.checks import check_choice, check_plain_fields, is_pair

POINTS = {"mm": 72 / 25.4, "cm": 72 / 2.54, "in": 72.0, "pt": 1.0}
MM, INCH = POINTS["mm"], POINTS["in"]
PAPERS = {
    "a5": "148x210mm",
    "a4": "210x297mm",
    "a3": "297x420mm",
    "a2": "420x594mm",
    "a1": "594x841mm",
    "letter": "8.5x11in",
}
DEFAULT_PAPER = "a4"
MOST_UNITLESS_INCHES = 50  # 6x9 is in inches, and 148x210 in millimetres
_NUMBER, _UNIT = r"\s*(\d+(?:[.,]\d+)?)\s*", "(mm|cm|in|pt)?"

WORTH_TURNING = 1.06

Orientation = Literal["auto", "portrait", "landscape"]
Language = Literal["en", "es", "fr", "de", "pt", "ja"]
PaperSize = str | tuple[float, float]


class PaperArguments(TypedDict, total=False):
    """`Paper`, as keyword arguments."""

    paper: PaperSize | None
    cell: str | float | None
    orientation: Orientation
    language: Language
    large_print: bool
    card: bool


@dataclass(frozen=True)
class Paper:
    """What a maze is printed on. With no `paper`, it is A4."""

    paper: PaperSize | None = None
    cell: str | float | None = None
    orientation: Orientation = "auto"
    #: The words on a sheet, and its fold, decide the room for the maze too.
    language: Language = "en"
    large_print: bool = False
    card: bool = False

    def __post_init__(self) -> None:
        check_plain_fields(self)
        check_choice("language", self.language, get_args(Language))
        self._given_size()
        self.cell_width()
        check_choice("orientation", self.orientation, get_args(Orientation))

    def size(self) -> tuple[float, float]:
        given = self._given_size()
        short, long = sorted(given)
        return {"portrait": (short, long), "landscape": (long, short)}.get(self.orientation, given)

    def turned(self) -> "Paper":
        width, height = self.size()
        return replace(self, orientation="landscape" if width < height else "portrait")

    def _given_size(self) -> tuple[float, float]:
        given: Any = DEFAULT_PAPER if self.paper is None else self.paper
        text = "{}x{}".format(*given) if is_pair(given) else str(given).lower()
        pattern = f"{_NUMBER}{_UNIT}\\s*[x\u00d7]{_NUMBER}{_UNIT}"
        if match := re.fullmatch(pattern, PAPERS.get(text, text)):
            width, height = _number(match[1]), _number(match[3])
            unitless = "in" if max(width, height) < MOST_UNITLESS_INCHES else "mm"
            unit = match[4] or match[2] or unitless
            size = width * POINTS[match[2] or unit], height * POINTS[unit]
            if min(size) >= 4 * INCH and max(size) <= 60 * INCH:
                return size
        raise PicmazeError(
            f"There is no paper {self.paper!r}",
            f"give {', '.join(PAPERS)}, or a size like 6x9in or 170x240mm, "
            "with sides of 4 to 60 inches",
        )

    def cell_width(self) -> float | None:
        if self.cell is None:
            return None
        if match := re.fullmatch(_NUMBER + _UNIT, str(self.cell).lower()):
            cell = _number(match[1]) * POINTS[match[2] or "mm"]
            if MM <= cell <= 30 * MM:
                return cell
        raise PicmazeError(f"A cell cannot be {self.cell!r}", "give a width from 1mm to 30mm")


def _number(text: str) -> float:
    return float(text.replace(",", "."))


@dataclass(frozen=True)
class Room:
    """The part of a page that a maze may fill."""

    #: Width and height: upright and then, if the maze or the page may turn, turned.
    sides: tuple[tuple[float, float], ...]
    #: The width of a cell, if the user chose one.
    cell: float | None = None

    def upright(self) -> "Room":
        return replace(self, sides=self.sides[:1])

    def cell_of(self, shape: tuple[int, int]) -> float:
        return self._cells(shape)[self.turns(shape)]

    def turns(self, shape: tuple[int, int]) -> bool:
        cells = self._cells(shape)
        return cells[-1] > WORTH_TURNING * cells[0]

    def _cells(self, shape: tuple[int, int]) -> list[float]:
        return [min(height / shape[0], width / shape[1]) for width, height in self.sides]

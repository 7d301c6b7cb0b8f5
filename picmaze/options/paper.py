"""Paper, and the room that it leaves for a maze. Lengths are points."""

import re
from dataclasses import dataclass, replace
from typing import Any, Literal

from picmaze.errors import PicmazeError
from picmaze.options.checks import is_pair
from picmaze.options.levels import LEVELS
from picmaze.options.table import Heading, Table, option
from picmaze.options.values import Notation, Paragraphs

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
#: The narrowest passage that a pen can follow.
PEN_PASSAGE = 2.2 * MM
LEAST_PAGE = 4 * INCH  # a side: a smaller page has no room for its words
LEAST_BED = 50 * MM  # a side of a printer's bed or a laser's sheet, which has no words
MOST_UNITLESS_INCHES = 50  # 6x9 is in inches, and 148x210 in millimetres
_NUMBER, _UNIT = r"\s*(\d+(?:[.,]\d+)?)\s*", "(mm|cm|in|pt)?"
WORTH_TURNING = 1.06  # a maze is turned only if its cells grow by this factor

Orientation = Literal["auto", "portrait", "landscape"]
Language = Literal["en", "es", "fr", "de", "pt", "ja"]
PaperSize = str | tuple[float, float]


def _paper_size(paper: Any) -> tuple[float, float]:
    text = "{}x{}".format(*paper) if is_pair(paper) else str(paper).lower()
    pattern = f"{_NUMBER}{_UNIT}\\s*[x\u00d7]{_NUMBER}{_UNIT}"
    if match := re.fullmatch(pattern, PAPERS.get(text, text)):
        width, height = _number(match[1]), _number(match[3])
        unitless = "in" if max(width, height) < MOST_UNITLESS_INCHES else "mm"
        unit = match[4] or match[2] or unitless
        size = width * POINTS[match[2] or unit], height * POINTS[unit]
        if min(size) >= LEAST_BED and max(size) <= 60 * INCH:
            return size
    raise PicmazeError(
        f"There is no paper {paper!r}",
        f"give {', '.join(PAPERS)}, or a size like 6x9in or 170x240mm, "
        "with sides of 4 to 60 inches, or from 50mm for a machine's bed",
    )


def millimetres(given: str | float, noun: str, least: float, most: float) -> float:
    if match := re.fullmatch(_NUMBER + _UNIT, str(given).lower()):
        width = _number(match[1]) * (POINTS[match[2] or "mm"] / MM)
        if least <= width <= most:
            return width
    remedy = f"give a width from {least:g}mm to {most:g}mm"
    raise PicmazeError(f"A {noun} cannot be {given!r}", remedy)


def _cell_width(cell: str | float) -> float:
    return MM * millimetres(cell, "cell", 1, 30)


def _number(text: str) -> float:
    return float(text.replace(",", "."))


@dataclass(frozen=True)
class Paper(Table):
    """All that decides how much room a page has for a maze. With no `paper`, it is A4."""

    paper: PaperSize | None = option(
        None,
        Heading.MAIN,
        f"Fill this page: {', '.join(PAPERS)}, or a size like 6x9 (inches) or 170x240mm.",
        Notation(_paper_size, "NAME|WxH"),
        usual=DEFAULT_PAPER,
    )
    cell: str | float | None = option(
        None,
        Heading.PAGES,
        "A cell on paper, such as 5mm.",
        Notation(_cell_width, "WIDTH"),
        usual=", ".join(f"{name} {level.grids.cell_mm:g}mm" for name, level in LEVELS.items()),
    )
    orientation: Orientation = option("auto", Heading.PAGES, "Of the page; auto turns a wide maze.")
    language: Language = option("en", Heading.PAGES, "Of a page's fixed words; model-translated.")
    large_print: bool = option(False, Heading.PAGES, "Set a page's words at 16 points or more.")
    card: bool = option(False, Heading.PAGES, "A greeting card, to fold in half.")
    message: str | None = option(
        None, Heading.PAGES, "For the inside of a card; \\n starts a new line.", Paragraphs()
    )
    tile: PaperSize | None = option(
        None,
        Heading.PAGES,
        "Split a poster over pages of this size, to glue together.",
        Notation(_paper_size, "NAME|WxH"),
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.message and not self.card:
            raise PicmazeError("A message goes inside a card", "add `card=True`")
        if self.tile and self.card:
            raise PicmazeError("A card is one folded sheet", "leave out `tile` or `card`")
        if self.tile:
            poster, tile = (sorted(each.size()) for each in (self, self.of_tiles()))
            if poster[0] <= tile[0] and poster[1] <= tile[1]:
                cause = "The poster is no larger than one of its tiles"
                raise PicmazeError(cause, "give a larger `paper`, such as `paper=a2`")

    def of_tiles(self) -> "Paper":
        """What goes through the printer."""
        return replace(self, paper=self.tile, tile=None) if self.tile else self

    def size(self) -> tuple[float, float]:
        """As a page."""
        if min(self.sides()) < LEAST_PAGE:
            raise PicmazeError(
                f"There is no paper {self.paper!r} for a page", "give sides of 4 inches or more"
            )
        return self.sides()

    def sides(self) -> tuple[float, float]:
        given = _paper_size(self.paper or DEFAULT_PAPER)
        short, long = sorted(given)
        return {"portrait": (short, long), "landscape": (long, short)}.get(self.orientation, given)

    @property
    def area(self) -> float:
        width, height = self.sides()
        return width * height

    def turned(self) -> "Paper":
        width, height = self.size()
        return replace(self, orientation="landscape" if width < height else "portrait")

    def cell_width(self) -> float | None:
        return None if self.cell is None else _cell_width(self.cell)


@dataclass(frozen=True)
class Room:
    """The part of a page that a maze may fill."""

    #: Width and height: upright and then, if the maze or the page may turn, turned.
    sides: tuple[tuple[float, float], ...]
    #: The width of a cell, if the user chose one.
    cell: float | None = None
    #: Whether it is a whole screen, in pixels, which the maze is to cover.
    is_screen: bool = False

    def upright(self) -> "Room":
        return replace(self, sides=self.sides[:1])

    def cell_of(self, extent: tuple[float, float]) -> float:
        return self._cells(extent)[self.turns(extent)]

    def turns(self, extent: tuple[float, float]) -> bool:
        cells = self._cells(extent)
        return cells[-1] > WORTH_TURNING * cells[0]

    def _cells(self, extent: tuple[float, float]) -> list[float]:
        return [min(height / extent[0], width / extent[1]) for width, height in self.sides]


#: What an age is measured against, when no paper is given.
A4_ROOM = Room(((177 * MM, 225 * MM),))

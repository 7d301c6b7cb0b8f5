"""The options for paper, and the room that it leaves for a maze.

Lengths are points, of which an inch has 72. So `5 * MM` is five millimetres.
"""

import re
from dataclasses import dataclass, replace
from typing import Any, Literal

from picmaze.errors import PicmazeError
from picmaze.options.checks import is_pair
from picmaze.options.levels import LEVELS
from picmaze.options.table import Heading, Table, option
from picmaze.options.values import Notation, Paragraphs

#: The points in each unit that a user may give.
POINTS = {"mm": 72 / 25.4, "cm": 72 / 2.54, "in": 72.0, "pt": 1.0}
MM = POINTS["mm"]
INCH = POINTS["in"]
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
#: The shortest side of a page. A smaller one has no room for its words.
LEAST_PAGE = 4 * INCH
#: The shortest side of a printer's bed or a laser's sheet, which has no words.
LEAST_BED = 50 * MM
#: The longest side of either.
LONGEST_SIDE = 60 * INCH
#: A size with no unit is in inches if its numbers are below this. So 6x9 is, and 148x210 is not.
MOST_UNITLESS_INCHES = 50
#: A maze is turned on its page only if its cells then grow by this factor.
WORTH_TURNING = 1.06

#: A number, with a decimal point or comma, and perhaps its unit. It has those two groups.
LENGTH = r"\s*(\d+(?:[.,]\d+)?)\s*(mm|cm|in|pt)?"
WIDTH_BY_HEIGHT = f"{LENGTH}\\s*[x\N{MULTIPLICATION SIGN}]{LENGTH}"

Orientation = Literal["auto", "portrait", "landscape"]
Language = Literal["en", "es", "fr", "de", "pt", "ja"]
#: A name such as a4, text such as 6x9in, or a width and a height.
PaperSize = str | tuple[float, float]


def _paper_size(paper: Any) -> tuple[float, float]:
    """Return the width and height of a `PaperSize`, in points, or refuse it."""
    text = "{}x{}".format(*paper) if is_pair(paper) else str(paper).lower()
    match = re.fullmatch(WIDTH_BY_HEIGHT, PAPERS.get(text, text))
    if match:
        width_text, width_unit, height_text, height_unit = match.groups()
        width = _number(width_text)
        height = _number(height_text)
        likely_unit = "in" if max(width, height) < MOST_UNITLESS_INCHES else "mm"
        unit = height_unit or width_unit or likely_unit  # one unit serves for both sides
        size = width * POINTS[width_unit or unit], height * POINTS[unit]
        if min(size) >= LEAST_BED and max(size) <= LONGEST_SIDE:
            return size
    raise PicmazeError(
        f"There is no paper {paper!r}",
        f"give {', '.join(PAPERS)}, or a size like 6x9in or 170x240mm, "
        "with sides of 4 to 60 inches, or from 50mm for a machine's bed",
    )


def millimetres(given: str | float, noun: str, least: float, most: float) -> float:
    """Return a length such as 0.2in in millimetres, or refuse it. A bare number is in those."""
    match = re.fullmatch(LENGTH, str(given).lower())
    if match:
        number, unit = match.groups()
        width = _number(number) * (POINTS[unit or "mm"] / MM)
        if least <= width <= most:
            return width
    remedy = f"give a width from {least:g}mm to {most:g}mm"
    raise PicmazeError(f"A {noun} cannot be {given!r}", remedy)


def _cell_width(cell: str | float) -> float:
    return MM * millimetres(cell, "cell", least=1, most=30)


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
    gift: bool = option(False, Heading.PAGES, "A page to frame: just the maze and its title.")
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
        if self.gift and self.card:
            raise PicmazeError("A gift is not folded", "leave out `gift` or `card`")
        if self.tile:
            poster_short, poster_long = sorted(self.size())
            tile_short, tile_long = sorted(self.of_tiles().size())
            if poster_short <= tile_short and poster_long <= tile_long:
                cause = "The poster is no larger than one of its tiles"
                raise PicmazeError(cause, "give a larger `paper`, such as `paper=a2`")

    @property
    def is_to_give(self) -> bool:
        """Whether it is a card or a gift, which has no heading, number or key with it."""
        return self.card or self.gift

    def of_tiles(self) -> "Paper":
        """Return the paper that goes through the printer: a poster's tiles, or else itself."""
        return replace(self, paper=self.tile, tile=None) if self.tile else self

    def size(self) -> tuple[float, float]:
        """Return a page's width and height, or refuse a size that suits only a machine's bed."""
        if min(self.sides()) < LEAST_PAGE:
            raise PicmazeError(
                f"There is no paper {self.paper!r} for a page", "give sides of 4 inches or more"
            )
        return self.sides()

    def sides(self) -> tuple[float, float]:
        """Return its width and height, turned to any orientation that was asked for."""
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
        """Return the width of a cell, if the user chose one."""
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
        """Return the width of a cell, if a maze of this height and width in cells fills it."""
        upright, turned = self._cell_widths(extent)
        return turned if self.turns(extent) else upright

    def turns(self, extent: tuple[float, float]) -> bool:
        """Return whether a maze of this height and width is worth turning."""
        upright, turned = self._cell_widths(extent)
        return turned > WORTH_TURNING * upright

    def _cell_widths(self, extent: tuple[float, float]) -> tuple[float, float]:
        """Return those upright and turned, which are the same if it may not turn."""
        rows, columns = extent
        widths = [min(height / rows, width / columns) for width, height in self.sides]
        return widths[0], widths[-1]


#: What an age is measured against, when no paper is given.
A4_ROOM = Room(((177 * MM, 225 * MM),))

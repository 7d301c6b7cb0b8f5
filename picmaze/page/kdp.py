"""The rules of Amazon's Kindle Direct Publishing (KDP) for a paperback. Lengths are points.

The *trim* is the size to which the pages are cut, the *gutter* is the margin at the binding, and
the *stock* is the choice of paper and ink.
"""

from math import inf
from typing import NamedTuple

from picmaze.colors import WHITE
from picmaze.errors import Kind, Problem
from picmaze.options.book import Stock
from picmaze.options.look import PAPER_LOOK, Look
from picmaze.options.paper import INCH

#: Up to each page count, the least inside margin in inches.
GUTTERS = ((150, 0.375), (300, 0.5), (500, 0.625), (700, 0.75), (inf, 0.875))
#: The least of the other three margins.
MARGIN = 0.25 * INCH
#: Added to each margin, as trimming is not exact.
SLACK = 0.15 * INCH
#: The thinnest line. The rule is 0.75.
HAIRLINE = 0.8

#: How far a cover runs past the cut, on every side.
BLEED = 0.125 * INCH
#: A book of fewer pages may have no text on its spine.
LEAST_FOR_SPINE_TEXT = 80
#: From that text to each fold.
SPINE_CLEARANCE = 0.0625 * INCH
#: The width and height that are kept clear at the lower right of the back.
BARCODE = 2 * INCH, 1.2 * INCH
#: From there to the spine, and to the cut.
BARCODE_INSET = 0.25 * INCH

#: Inches. The smallest page, and the largest.
LEAST_WIDTH = 4
LEAST_HEIGHT = 6
MOST_WIDTH = 8.5
MOST_HEIGHT = 11.69


class StockRules(NamedTuple):
    """What goes with one choice of paper and ink."""

    #: What each page adds to the spine.
    inches_a_page: float
    least_pages: int
    most_pages: int


STOCKS: dict[Stock, StockRules] = {
    "white": StockRules(inches_a_page=0.002252, least_pages=24, most_pages=828),
    "cream": StockRules(inches_a_page=0.0025, least_pages=24, most_pages=776),
    "standard-color": StockRules(inches_a_page=0.002252, least_pages=72, most_pages=600),
    "premium-color": StockRules(inches_a_page=0.002347, least_pages=24, most_pages=828),
}
#: The stocks on which the inside of a book is printed in black ink alone.
BLACK_INK = ("white", "cream")
#: The page sizes, in inches, that hold fewer pages than their stock allows.
MOST_PAGES_BY_TRIM: dict[tuple[float, float], dict[Stock, int]] = {
    (8.5, 11.0): {"white": 590, "cream": 550, "premium-color": 590},
    (8.5, 8.5): {"white": 590, "cream": 550, "premium-color": 590},
    (8.27, 11.69): {"white": 780, "cream": 730, "premium-color": 780},
    (8.25, 6.0): {"white": 800, "cream": 750, "premium-color": 800},
    (8.25, 8.25): {"white": 800, "cream": 750, "premium-color": 800},
}


def usual_stock(is_in_color: bool, page_count: int) -> Stock:
    """Return the cheapest that can print the book as it is."""
    if not is_in_color:
        return "white"
    standard = STOCKS["standard-color"]
    if standard.least_pages <= _printed(page_count) <= standard.most_pages:
        return "standard-color"
    return "premium-color"


def spine_width(page_count: int, stock: Stock) -> float:
    return INCH * STOCKS[stock].inches_a_page * _printed(page_count)


def _printed(page_count: int) -> int:
    """Return the pages that are printed: the last leaf has two, even if one is blank."""
    return page_count + page_count % 2


def gutter(page_count: int) -> float:
    """Return the least inside margin."""
    return INCH * next(inches for most, inches in GUTTERS if page_count <= most)


def broken_rules(
    size: tuple[float, float], page_count: int, stock: Stock, look: Look
) -> list[Problem]:
    """Return a warning for each rule that a book with pages of this size does not meet."""
    width, height = (round(side / INCH, 2) for side in size)
    least = STOCKS[stock].least_pages
    limits_at_this_size = MOST_PAGES_BY_TRIM.get((width, height), {})
    most = limits_at_this_size.get(stock, STOCKS[stock].most_pages)
    problems = []
    if not least <= page_count <= most:
        cause = f"KDP prints {least} to {most} {stock} pages at this size, and this book has"
        remedy = "add puzzles" if page_count < least else "split it"
        problems.append(Problem(f"{cause} {page_count}", remedy, Kind.PAGE_COUNT))
    if not (LEAST_WIDTH <= width <= MOST_WIDTH and LEAST_HEIGHT <= height <= MOST_HEIGHT):
        sizes = f"{LEAST_WIDTH}x{LEAST_HEIGHT} to {MOST_WIDTH}x{MOST_HEIGHT}"
        cause = f"KDP prints pages from {sizes} inches"
        problems.append(Problem(cause, "choose another `paper`"))
    if look.over(PAPER_LOOK).colors().paper != WHITE:
        cause = "A coloured page would need bleed, which these pages do not have"
        problems.append(Problem(cause, "give `paper_color=white`, or `theme=print`"))
    return problems

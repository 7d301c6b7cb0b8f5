"""The rules of Kindle Direct Publishing for a paperback. Lengths are points."""

from math import inf

from picmaze.errors import Problem
from picmaze.options.look import PAPER_LOOK, Look
from picmaze.options.paper import INCH

#: Up to each page count, the least inside margin in inches.
GUTTERS = ((150, 0.375), (300, 0.5), (500, 0.625), (700, 0.75), (inf, 0.875))
MARGIN = 0.25 * INCH
SLACK = 0.15 * INCH  # added to each margin, as trimming is not exact
HAIRLINE = 0.8  # the rule is 0.75
LEAST_PAGES, MOST_PAGES = 24, {"white": 828, "cream": 776}
#: Trims, in inches, that hold fewer.
MOST_PAGES_BY_TRIM = {
    (8.5, 11.0): {"white": 590, "cream": 550},
    (8.5, 8.5): {"white": 590, "cream": 550},
    (8.27, 11.69): {"white": 780, "cream": 730},
    (8.25, 6.0): {"white": 800, "cream": 750},
    (8.25, 8.25): {"white": 800, "cream": 750},
}
BLEED = 0.125 * INCH  # round a cover
INCHES_A_PAGE = {"white": 0.002252, "cream": 0.0025}
LEAST_FOR_SPINE_TEXT, SPINE_CLEARANCE = 80, 0.0625 * INCH
#: What is kept clear at the lower right of the back, and its distance from the spine and the trim.
BARCODE, BARCODE_INSET = (2 * INCH, 1.2 * INCH), 0.25 * INCH


def spine_width(page_count: int, stock: str) -> float:
    return INCH * INCHES_A_PAGE[stock] * (page_count + page_count % 2)


def gutter(page_count: int) -> float:
    return INCH * next(inches for most, inches in GUTTERS if page_count <= most)


def broken_rules(
    size: tuple[float, float], page_count: int, stock: str, look: Look
) -> list[Problem]:
    width, height = (round(side / INCH, 2) for side in size)
    most, problems = MOST_PAGES_BY_TRIM.get((width, height), MOST_PAGES)[stock], []
    if not LEAST_PAGES <= page_count <= most:
        cause = f"KDP prints {LEAST_PAGES} to {most} {stock} pages at this size, and this book has"
        remedy = "add puzzles" if page_count < LEAST_PAGES else "split it"
        problems.append(Problem(f"{cause} {page_count}", remedy))
    if not (4 <= width <= 8.5 and 6 <= height <= 11.69):
        cause = "KDP prints pages from 4x6 to 8.5x11.69 inches"
        problems.append(Problem(cause, "choose another `paper`"))
    if look.over(PAPER_LOOK).colors().paper != "#ffffff":
        cause = "A coloured page would need bleed, which these pages do not have"
        problems.append(Problem(cause, "give `paper_color=white`, or `theme=print`"))
    return problems

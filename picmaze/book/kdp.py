"""The rules of Kindle Direct Publishing for a paperback. Lengths are points."""

from math import inf

from picmaze.errors import Problem
from picmaze.paper import INCH

#: Up to each page count, the least inside margin in inches.
GUTTERS = ((150, 0.375), (300, 0.5), (500, 0.625), (700, 0.75), (inf, 0.875))
MARGIN = 0.25 * INCH
SLACK = 0.15 * INCH  # added to each margin, as trimming is not exact
HAIRLINE = 0.8  # the rule is 0.75
LEAST_PAGES, MOST_PAGES = 24, 828
#: Trims, in inches, that hold fewer.
MOST_PAGES_BY_TRIM = {
    (8.5, 11.0): 590,
    (8.5, 8.5): 590,
    (8.27, 11.69): 780,
    (8.25, 6.0): 800,
    (8.25, 8.25): 800,
}


def gutter(page_count: int) -> float:
    return INCH * next(inches for most, inches in GUTTERS if page_count <= most)


def broken_rules(size: tuple[float, float], page_count: int) -> list[Problem]:
    width, height = (round(side / INCH, 2) for side in size)
    most, problems = MOST_PAGES_BY_TRIM.get((width, height), MOST_PAGES), []
    if not LEAST_PAGES <= page_count <= most:
        cause = f"KDP prints {LEAST_PAGES} to {most} pages at this size, and this book has"
        remedy = "add puzzles" if page_count < LEAST_PAGES else "split it"
        problems.append(Problem(f"{cause} {page_count}", remedy))
    if not (4 <= width <= 8.5 and 6 <= height <= 11.69):
        cause = "KDP prints pages from 4x6 to 8.5x11.69 inches"
        problems.append(Problem(cause, "choose another `paper`"))
    return problems

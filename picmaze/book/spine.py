"""Set the words that run down a book's spine. Lengths are points, and an *em* is the text's size.

What must fit between the two folds is the letters' ink, from the top of an É to the foot of a j.
That differs with the words and the font, so it is measured.
"""

from math import inf

from picmaze.colors import WHITE
from picmaze.page import kdp
from picmaze.page.canvas import Canvas
from picmaze.page.layout import Layout
from picmaze.scene.shapes import CENTRED, SMALLEST_TEXT, Label

LARGEST_SIZE = 16
#: Kept free on each side of the text, beyond KDP's rule, since readers of PDFs round letters up.
SLACK = 0.25


def set_spine(cover: Canvas, layout: Layout, width: float, length: float) -> None:
    """Add the title and the author, if the spine is wide enough for text that can be read."""
    if layout.last_page < kdp.LEAST_FOR_SPINE_TEXT:
        return
    parts = filter(None, [layout.pages.title, layout.pages.author])
    text = "  \N{MIDDLE DOT}  ".join(parts).replace("\\n", " ")
    ascent, descent = _ink_round_baseline(cover, text)
    between_folds = width - 2 * (kdp.SPINE_CLEARANCE + SLACK)
    size = min(
        LARGEST_SIZE,
        between_folds / (ascent + descent),
        length / cover.ems(text, bold=True),
    )
    if size < SMALLEST_TEXT:
        return
    sheet_width, sheet_height = cover.size
    # The text runs down the page, so its letters' tops point to the right.
    label = Label(
        text,
        x=sheet_width / 2 - size * (ascent - descent) / 2,
        baseline=sheet_height / 2,
        size=size,
        room=sheet_height,
        color=WHITE,
        anchor=CENTRED,
        bold=True,
        down=True,
    )
    cover.labels.append(label)


def _ink_round_baseline(cover: Canvas, text: str) -> tuple[float, float]:
    """Return how far the bold text rises above its baseline, and falls below it, in ems."""
    from picmaze.scene.lettering import lettered  # fontTools is slow to import

    one_em = Label(
        text, x=0, baseline=0, size=1, room=inf, color=WHITE, bold=True, font=cover.bold_font
    )
    outlines = [each for shape in lettered(one_em) for each in (shape.points, *shape.more)]
    ascent = max((-outline[:, 1].min() for outline in outlines), default=1)
    descent = max((outline[:, 1].max() for outline in outlines), default=0)
    return float(ascent), float(descent)

"""The styles of a page with mazes on it: a puzzle page, a card's front, or a gift to frame.

`style_of` chooses one from the paper's options. The layout then reads the style's fields, and never
asks again which of them it has.
"""

from dataclasses import dataclass

from picmaze.options.look import CARD_LOOK, GIFT_LOOK, PAPER_LOOK, Look
from picmaze.options.paper import Paper


@dataclass(frozen=True)
class PageStyle:
    """Its usual values are those of a puzzle page."""

    #: The colours and lines where the user chose none.
    look: Look = PAPER_LOOK
    #: The width of the white round the maze, as a share of the page's shorter side. With None, the
    #: page has a printer's margins.
    mount: float | None = None
    #: The height kept for the maze's title if that stands beneath it, as a share of the same. With
    #: None, the title stands above.
    title_beneath: float | None = None
    #: How much larger than usual a title above the maze is.
    title_zoom: float = 1
    has_instructions: bool = True
    #: Whether an arrow and a star stand outside the maze's doors.
    has_marks: bool = True
    #: Whether a maze with a story gets rounded walls, as suit a child.
    is_playful: bool = True
    #: Whether several small keys may be on one page.
    keys_share_pages: bool = True


PUZZLE_PAGE = PageStyle()
CARD = PageStyle(look=CARD_LOOK, title_zoom=1.25)
GIFT = PageStyle(
    look=GIFT_LOOK,
    mount=0.1,
    title_beneath=0.11,
    has_instructions=False,
    has_marks=False,
    is_playful=False,
    keys_share_pages=False,
)


def style_of(paper: Paper) -> PageStyle:
    if paper.gift:
        return GIFT
    return CARD if paper.card else PUZZLE_PAGE

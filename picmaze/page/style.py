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
    #: The height kept for a banner with the maze's title, as a share of the side of a square that
    #: is as large as the sheet.
    banner: float = 0
    has_instructions: bool = True
    #: Whether a maze of lanes gets a tinted floor, and a shape the colours that suit it.
    is_a_fine_print: bool = False
    #: Whether a maze with a story gets rounded walls, as suit a child.
    is_playful: bool = True
    #: Whether several small keys may be on one page.
    keys_share_pages: bool = True

    @property
    def sets_the_title(self) -> bool:
        """Whether the page sets the maze's title, in place of the maze's stage."""
        return bool(self.title_beneath or self.banner)


PUZZLE_PAGE = PageStyle()
CARD = PageStyle(look=CARD_LOOK, banner=0.092)
GIFT = PageStyle(
    look=GIFT_LOOK,
    mount=0.06,
    title_beneath=0.17,
    has_instructions=False,
    is_a_fine_print=True,
    is_playful=False,
    keys_share_pages=False,
)


def style_of(paper: Paper) -> PageStyle:
    if paper.gift:
        return GIFT
    return CARD if paper.card else PUZZLE_PAGE

"""Order a children's book's ready pictures so that a page is unlike those just before it.

Within a topic, their order is picmaze's own choice. Where a page would have the hero, the goal or
the setting of a neighbour, its picture trades places with one nearby.
"""

from collections.abc import Sequence
from functools import cache, partial

from picmaze.book.hidden_turns import trading_partners
from picmaze.options.maze import Options
from picmaze.pipeline.dressing import expected_cast
from picmaze.pipeline.request import Request
from picmaze.pipeline.turns import is_a_turn_to_hide
from picmaze.system.sources import Source

#: How bad it is to share something with the page that is so many from this one.
HARM_BY_DISTANCE = {1: 4, 2: 1}


def with_unlike_neighbours(sources: Sequence[Source], pages: Sequence[Options]) -> list[Source]:
    """Return the same sources, for pages that have these options. Hidden pictures stay put."""
    arranged = list(sources)
    hidden = {page for page, options in enumerate(pages) if is_a_turn_to_hide(options)}

    @cache
    def seen_on(page: int, source: Source) -> set[str]:
        """Return the names of the characters and the setting that this page would show."""
        if not source.subject:
            return set()
        hero, goal, setting, *_ = expected_cast(Request(source, pages[page]), page in hidden)
        return {each for each in (hero, goal, setting) if isinstance(each, str)}

    def harm(page: int) -> int:
        own = seen_on(page, arranged[page])
        return sum(
            weight * len(own & seen_on(other, arranged[other]))
            for distance, weight in HARM_BY_DISTANCE.items()
            for other in (page - distance, page + distance)
            if 0 <= other < len(arranged)
        )

    def trade(one: int, other: int) -> None:
        arranged[one], arranged[other] = arranged[other], arranged[one]

    def cost_of_trading(one: int, other: int) -> tuple[int, int]:
        """Return the harm that it would add, and how far apart the two are."""
        before = harm(one) + harm(other)
        trade(one, other)
        after = harm(one) + harm(other)
        trade(one, other)
        return after - before, abs(one - other)

    for page, options in enumerate(pages):
        if page in hidden or not options.age:
            continue
        partners = trading_partners(page, arranged, hidden)
        if partners and harm(page):
            trade(page, min(partners, key=partial(cost_of_trading, page)))
    return arranged

"""Order a children's book's ready pictures so that a page is unlike those just before it.

Within a topic, their order is picmaze's own choice. Where a page would have the hero, the goal or
the setting of a neighbour, its picture trades places with a later one.
"""

from collections.abc import Sequence

from picmaze.book.hidden_turns import FURTHEST_TRADE
from picmaze.options.maze import Options
from picmaze.pipeline.dressing import expected_cast
from picmaze.pipeline.request import Request
from picmaze.pipeline.turns import is_a_turn_to_hide
from picmaze.system.sources import Source

#: How bad it is to share something with the page that is so many after this one. Of those that
#: come later, only the hidden ones are settled yet.
HARM_BY_DISTANCE = {-2: 1, -1: 4, 1: 4}


def with_unlike_neighbours(sources: Sequence[Source], pages: Sequence[Options]) -> list[Source]:
    """Return the same sources, for pages that have these options. Hidden pictures stay put."""
    arranged = list(sources)
    hidden = {page for page, options in enumerate(pages) if is_a_turn_to_hide(options)}

    def seen_on(page: int, source: Source) -> set[str]:
        """Return the names of the characters and the setting that this page would show."""
        if not source.subject:
            return set()
        hero, goal, setting, *_ = expected_cast(Request(source, pages[page]), page in hidden)
        return {each for each in (hero, goal, setting) if isinstance(each, str)}

    def harm(page: int, source: Source) -> int:
        own = seen_on(page, source)
        total = 0
        for distance, weight in HARM_BY_DISTANCE.items():
            other = page + distance
            if 0 <= other < page or other in hidden:
                total += weight * len(own & seen_on(other, arranged[other]))
        return total

    for page, options in enumerate(pages):
        topic = arranged[page].topic
        # With no topic, the user chose this source by itself, and so chose its place.
        if page in hidden or topic is None or not options.age or not harm(page, arranged[page]):
            continue
        later = range(page, min(len(arranged), page + FURTHEST_TRADE + 1))
        partners = [each for each in later if each not in hidden and arranged[each].topic == topic]
        _, best = min((harm(page, arranged[each]), each) for each in partners)
        arranged[page], arranged[best] = arranged[best], arranged[page]
    return arranged

"""Give a children's book's hidden pages to those of its ready pictures that hide well.

The kinds of maze take turns by page, and a quarter of the turns hide their picture. Within a topic,
the order of the pictures is picmaze's own choice. So where such a turn falls on one that cannot be
hidden, or that has been a secret before, it trades places with a better one nearby.
"""

from collections import Counter
from collections.abc import Sequence

from picmaze.subjects.catalogue import plainest_secrets, silhouettes
from picmaze.system.sources import Source

#: Pages. A picture moves no further than this, so the best still come early in the book.
FURTHEST_TRADE = 16


def with_secrets_that_hide(sources: Sequence[Source], hidden_pages: list[int]) -> list[Source]:
    """Return the same sources, in an order that suits the pages with these indices."""
    arranged = list(sources)
    hidden = set(hidden_pages)
    times_hidden = Counter[Source]()

    def unfitness(other: int, page: int) -> tuple[bool, int, bool, int]:
        """Return a key that sorts first the best picture to move from page `other` to `page`.

        It has a silhouette, which was drawn to hide well; has been hidden least; is among the
        plainest; and is nearest.
        """
        source = arranged[other]
        has_no_silhouette = source.subject not in silhouettes()
        is_less_plain = source.subject not in plainest_secrets()
        return has_no_silhouette, times_hidden[source], is_less_plain, abs(other - page)

    for page in hidden_pages:
        partners = trading_partners(page, arranged, hidden)
        _, best = min((unfitness(each, page), each) for each in [page, *partners])
        arranged[page], arranged[best] = arranged[best], arranged[page]
        times_hidden[arranged[page]] += 1
    return arranged


def trading_partners(page: int, sources: Sequence[Source], hidden: set[int]) -> list[int]:
    """Return the pages nearby that have the topic of this one, and hide nothing."""
    topic = sources[page].topic
    if topic is None:  # the user chose this source by itself, and so chose its place
        return []
    nearby = range(max(0, page - FURTHEST_TRADE), min(len(sources), page + FURTHEST_TRADE + 1))
    return [each for each in nearby if each not in hidden and sources[each].topic == topic]

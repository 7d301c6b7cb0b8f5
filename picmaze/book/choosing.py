"""Choose which sources get a puzzle, when the user asks for a number of puzzles.

A source is what one maze is made from, such as a picture or some words.
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from pathlib import Path

from picmaze.options.checks import check_range
from picmaze.system.sources import Source

MAX_PUZZLES = 5000


def chosen(sources: Sequence[Source], puzzles: int | None) -> list[Source]:
    """Return a source for each of so many puzzles. With no number, each source gets one.

    None comes twice until all have come once. If only some are needed, each topic or folder gives
    its first, then each its second, and so on. They stay in their order.
    """
    if puzzles is None or not sources:
        return list(sources)
    check_range("number of puzzles", puzzles, 1, MAX_PUZZLES)
    whole_rounds, left_over = divmod(puzzles, len(sources))
    places_in_group = repeats_in(map(_group_of, sources))
    by_place = sorted(range(len(sources)), key=lambda index: places_in_group[index])
    last_round = [sources[index] for index in sorted(by_place[:left_over])]
    return list(sources) * whole_rounds + last_round


def _group_of(source: Source) -> Hashable:
    """Return the topic of a ready picture, or the folder of a file."""
    if source.topic:
        return source.topic
    path = path_of(source)
    return path.parent if path else None


def repeats_in(things: Iterable[Hashable]) -> list[int]:
    """Return, for each thing, how many times it has come before."""
    seen = Counter[Hashable]()
    repeats = []
    for thing in things:
        repeats.append(seen[thing])
        seen[thing] += 1
    return repeats


def path_of(source: Source) -> Path | None:
    """Return the file of its picture or its saved maze, if it came from one."""
    for origin in (source.picture, source.finished):
        if isinstance(origin, Path):
            return origin
    return None

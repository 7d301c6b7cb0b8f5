"""Take a number of puzzles from some sources."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from pathlib import Path

from picmaze.options.checks import check_range
from picmaze.system.sources import Source

MAX_PUZZLES = 5000


def chosen(sources: Sequence[Source], puzzles: int | None) -> list[Source]:
    """None comes twice until all have come once. Each topic or folder gives its share, in order."""
    if puzzles is None or not sources:
        return list(sources)
    check_range("number of puzzles", puzzles, 1, MAX_PUZZLES)
    rounds, rest = divmod(puzzles, len(sources))
    ranks = repeats_in(
        source.topic or getattr(path_of(source), "parent", None) for source in sources
    )
    best = sorted(range(len(sources)), key=ranks.__getitem__)[:rest]
    return [*sources] * rounds + [sources[at] for at in sorted(best)]


def repeats_in(things: Iterable[Hashable]) -> list[int]:
    """For each, how many times it has come before."""
    seen, repeats = Counter[Hashable](), []
    for thing in things:
        repeats.append(seen[thing])
        seen[thing] += 1
    return repeats


def path_of(source: Source) -> Path | None:
    return next((at for at in (source.picture, source.finished) if isinstance(at, Path)), None)

"""What goes into a book, decided before any maze is made."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import get_args

from picmaze.book.options import Pages
from picmaze.checks import check_range
from picmaze.errors import PicmazeError
from picmaze.look import Look
from picmaze.options import MAX_SEED, Difficulty, Options
from picmaze.paper import Paper
from picmaze.pipeline import seed_of
from picmaze.sources import Source

MAX_PUZZLES = 5000


@dataclass(frozen=True)
class Entry:
    source: Source
    options: Options
    #: Whether a finished maze is filled in afresh round its route, as its later copies are.
    refill: bool = False


@dataclass(frozen=True)
class Plan:
    entries: list[Entry]
    paper: Paper
    pages: Pages
    look: Look
    #: The options that the entries started from.
    options: Options
    #: Whether the puzzles go from easy to hard.
    rising: bool


def entries_for(
    sources: Sequence[Source], count: int, options: Options, rising: bool
) -> list[Entry]:
    """`count` entries for each source, with seeds that follow on from the book's."""
    if not sources:
        raise PicmazeError(
            "There is nothing to print", "give pictures, a folder, `words` or `plain`"
        )
    check_range("count", count, 1, MAX_PUZZLES)
    check_range("number of puzzles", total := count * len(sources), 1, MAX_PUZZLES)
    levels, first_seed, entries = get_args(Difficulty), seed_of(options), []
    for number in range(total):
        source, copy = sources[number // count], number % count
        level = levels[int(len(levels) * (number + 0.5) / total)] if rising else options.difficulty
        own = replace(options, seed=(first_seed + number) % (MAX_SEED + 1), difficulty=level)
        entries.append(Entry(source, own, refill=source.finished is not None and copy > 0))
    return entries

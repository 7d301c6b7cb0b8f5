"""`sheets`."""

import os
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import IO, Any, Unpack

import numpy as np

from picmaze.api.making import MakeArguments
from picmaze.api.puzzle import Puzzle, as_source
from picmaze.book.build import Book, build, inputs_of
from picmaze.book.options import PageArguments, Pages
from picmaze.book.plan import Plan, entries_for
from picmaze.checks import StrPath, only, take
from picmaze.look import Look
from picmaze.options import Options
from picmaze.output.files import FileSet
from picmaze.output.names import DefaultName, target_of
from picmaze.paper import Paper
from picmaze.sources import PLAIN, Picture, gather, text_source
from picmaze.workers import Progress

__all__ = ["Book", "sheets"]


class BookArguments(MakeArguments, PageArguments, total=False):
    pass


def sheets(
    pictures: Iterable[Picture | Puzzle] | Picture | Puzzle = (),
    output: StrPath | IO[bytes] | None = None,
    *,
    words: Iterable[str] | str = (),
    plain: bool = False,
    count: int = 1,
    rising: bool = False,
    workers: int | None = 1,
    progress: Progress | None = None,
    **choices: Unpack[BookArguments],
) -> Book:
    """Write a PDF with `count` mazes for each picture, folder entry, puzzle and word.

    The keywords are the options of `picmaze sheets`; `rising` orders the book from easy to hard.
    `workers=None` uses every core, which needs the usual `if __name__ == "__main__":` guard.
    """
    rest = only(choices, Options, Look, Paper, Pages)
    options = take(Options, rest)
    sources, passed_over = gather(
        as_source(item) if isinstance(item, Puzzle) else item for item in _several(pictures)
    )
    sources += [*map(text_source, _several(words)), *[PLAIN] * bool(plain)]
    entries = entries_for(sources, count, options, rising)
    plan = Plan(entries, take(Paper, rest), take(Pages, rest), take(Look, rest), options, rising)
    target = DefaultName(Path("book.pdf")) if output is None else target_of(output)
    book = build(plan, target, FileSet(inputs_of(plan)), workers, progress)
    return replace(book, passed_over=passed_over)


def _several(given: Any) -> Iterable[Any]:
    """One thing stands for a list of itself, even if it could be iterated."""
    one = isinstance(given, str | os.PathLike | bytes | bytearray | memoryview | np.ndarray)
    return [given] if one or hasattr(given, "read") or not isinstance(given, Iterable) else given

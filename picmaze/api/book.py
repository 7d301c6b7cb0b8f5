"""Puzzle sheets and books."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from math import ceil
from pathlib import Path
from typing import Any, Unpack, get_args

import numpy as np

from picmaze.api.making import MakeArguments, make_from, seed_of
from picmaze.api.sources import PLAIN, Picture, Source, gather, text_source
from picmaze.api.workers import run_all
from picmaze.errors import PicmazeError
from picmaze.fonts import font_for, plain_text
from picmaze.look import POINTS, Look, PageArguments, Pages
from picmaze.maze import Maze
from picmaze.options import LEVELS, MAX_SEED, Difficulty, Options, StrPath, check_range, take
from picmaze.output.files import Staging, beside, format_of, unused_names
from picmaze.output.frames import Progress
from picmaze.scene.page import Layout, kdp_warnings
from picmaze.solve import checked

MAX_PUZZLES = 5000
NARROWEST_CELL = 2.2 * POINTS["mm"]  # for a pen


class BookArguments(MakeArguments, PageArguments, total=False):
    pass


@dataclass(frozen=True)
class Book:
    """What `sheets` wrote, and what it could not."""

    files: list[Path]
    puzzles: int
    pages: int
    seed: int
    warnings: list[str]
    #: A line for each source that was left out.
    failures: list[str]


@dataclass(frozen=True)
class _Order:
    source: Source
    options: Options
    grids: list[tuple[int, int]]
    #: Which of the source's mazes this is.
    copy: int


def sheets(
    pictures: Iterable[Picture] | StrPath = (),
    output: StrPath | None = None,
    *,
    words: Iterable[str] = (),
    plain: bool = False,
    count: int = 1,
    rising: bool = False,
    workers: int | None = 1,
    progress: Progress | None = None,
    **choices: Unpack[BookArguments],
) -> Book:
    """Write a PDF with `count` mazes for each picture, folder entry, saved maze and word.

    The keywords are the options of `picmaze sheets`; `rising` orders the book from easy to hard.
    `workers=None` uses every core, which needs the usual `if __name__ == "__main__":` guard.
    """
    rest: dict[str, Any] = dict(choices)
    look, pages, options = take(Look, rest), take(Pages, rest), Options(**rest)
    defaults = unused_names(Path(), "book", [".pdf", "-answers.pdf"])
    output, answers_output = (Path(output), beside(Path(output), "answers")) if output else defaults
    given = [pictures] if isinstance(pictures, str | Path) else pictures
    sources = gather(given) + [text_source(word) for word in words] + [PLAIN] * plain  # type: ignore[arg-type]
    if not sources:
        raise PicmazeError(
            "There is nothing to print; give pictures, a folder, --words or --plain."
        )
    check_range("count", count, 1, MAX_PUZZLES)
    check_range("number of puzzles", count * len(sources), 1, MAX_PUZZLES)
    format_of(output, [".pdf"])
    for text in (pages.title, pages.instructions):  # fail now, not after a thousand puzzles
        font_for(plain_text(text or ""), options.font, "Regular")

    seed, layout = seed_of(options), Layout(pages, count * len(sources))
    orders = _orders(sources, count, replace(options, seed=seed), layout, rising)
    with Staging(source.path for source in sources) as files, files.open(output) as file:
        results = run_all(_fulfil, orders, workers, progress)
        mazes, warnings, failures = _sort_out(orders, results, layout)
        if rising:  # saved mazes keep their own difficulty
            mazes.sort(key=lambda maze: list(LEVELS).index(maze.difficulty))

        from picmaze.output.pdf import write_pdf  # fpdf2 is slow to import

        layout = Layout(pages, len(mazes), look)
        scenes = layout.scenes(mazes, keys=False, first=1)
        if pages.answers == "end":
            scenes = chain(
                scenes, layout.scenes(mazes, True, ceil(len(mazes) / pages.per_page) + 1)
            )
        write_pdf(scenes, file, options.font)
        if pages.answers == "separate":
            with files.open(answers_output) as answers:
                write_pdf(layout.scenes(mazes, keys=True, first=1), answers, options.font)
    warnings += kdp_warnings(pages, layout.page_count) if pages.kdp else []
    return Book(files.paths, len(mazes), layout.page_count, seed, warnings, failures)


def _orders(
    sources: Sequence[Source], count: int, options: Options, layout: Layout, rising: bool
) -> list[_Order]:
    levels = get_args(Difficulty)
    orders = []
    for number in range(layout.puzzles):
        source, copy = divmod(number, count)
        level = levels[int(3 * (number + 0.5) / layout.puzzles)] if rising else options.difficulty
        seed = ((options.seed or 0) + number) % (MAX_SEED + 1)
        own = replace(options, seed=seed, difficulty=level)
        orders.append(_Order(sources[source], own, layout.grids(level, options.size), copy))
    return orders


def _fulfil(order: _Order) -> tuple[Maze, int | None]:
    puzzle = make_from(order.source, order.options, Look(), order.grids)
    maze = puzzle._maze
    if order.source.kind == "saved" and order.copy:
        from picmaze.carve.camouflage import camouflaged_passages

        seed, options = order.options.seed or 0, order.options
        passages = camouflaged_passages(maze.route, options, np.random.default_rng(seed))
        checked(maze := Maze(maze.route, passages, seed, options.difficulty))
    return maze, puzzle.size_needed


def _sort_out(
    orders: Sequence[_Order],
    results: Iterable[tuple[Maze, int | None] | PicmazeError],
    layout: Layout,
) -> tuple[list[Maze], list[str], list[str]]:
    """The mazes, the warnings and the failures, each source named at most once."""
    mazes, warnings, failures = [], {}, {}
    remedy = "use larger paper or fewer --per-page"
    for order, result in zip(orders, results, strict=True):
        name = order.source.name
        if isinstance(result, PicmazeError):
            failures[name] = str(result) if name in str(result) else f"{name}: {result}"
            continue
        maze, size_needed = result
        mazes.append(maze)
        if size_needed:
            warnings[name] = (
                f"{name} is too detailed for cells this wide; {remedy}, or a smaller --cell."
            )
        elif layout.cell_of(maze) < min(NARROWEST_CELL, layout.cell_wanted(maze.difficulty) - 0.01):
            warnings[name] = f"{name} has passages too narrow for a pen; {remedy}."
    if not mazes:
        raise PicmazeError(next(iter(failures.values())))
    return mazes, list(warnings.values()), list(failures.values())

"""Make a plan's mazes, and write its pages."""

import io
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path

from picmaze.book import kdp
from picmaze.book.advice import narrow_passages, poor_likeness
from picmaze.book.layout import Layout
from picmaze.book.pages import pages_of
from picmaze.book.plan import Entry, Plan
from picmaze.errors import PicmazeError, Problem
from picmaze.fonts import font_for, plain_text
from picmaze.maze import Maze
from picmaze.options import LEVELS, Options
from picmaze.output.files import FileSet
from picmaze.output.names import DefaultName, Target, companion, format_of
from picmaze.output.pdf import write_pdf
from picmaze.pipeline import make_maze, may_have_stones, refilled
from picmaze.scene.shapes import Scene
from picmaze.sources import PLAIN, identities
from picmaze.workers import Progress, run_all


@dataclass(frozen=True)
class Book:
    """What `sheets` wrote, and what it could not."""

    files: list[Path]
    puzzles: int
    pages: int
    seed: int
    warnings: list[Problem]
    #: A line for each source that was left out.
    failures: list[Problem]
    #: The mazes of picmaze's own that were in a folder, and were not taken for drawings.
    passed_over: list[Path]


def build(
    plan: Plan, output: Target, files: FileSet, workers: int | None, progress: Progress | None
) -> Book:
    stones = any(may_have_stones(entry.source, entry.options) for entry in plan.entries)
    layout = Layout(plan.paper, plan.pages, len(plan.entries), plan.options.font, stones)
    outputs = _outputs(plan, output)
    for target in outputs:
        files.reserve(target)
    _rehearse(plan, layout)
    mazes, warnings, failures = _make_all(plan, layout, workers, progress)
    layout = replace(layout, puzzles=len(mazes))
    with files:
        for target, scenes in zip(outputs, _volumes(mazes, layout, plan), strict=True):
            with files.open(target, reserved=True) as file:
                write_pdf(scenes, file, layout.font)
    warnings += kdp.broken_rules(layout.size, layout.page_count) if plan.pages.kdp else []
    seed = plan.entries[0].options.seed or 0
    return Book(files.paths, len(mazes), layout.page_count, seed, warnings, failures, [])


def inputs_of(plan: Plan) -> frozenset[tuple[int, int]]:
    return identities(plan.options.font).union(*(entry.source.inputs for entry in plan.entries))


def _outputs(plan: Plan, output: Target) -> list[Target]:
    named = isinstance(output, Path | DefaultName)
    format_of(output, ["pdf"], None if named else "pdf")
    if plan.pages.answers != "separate":
        return [output]
    if not isinstance(output, Path | DefaultName):
        raise PicmazeError("A stream cannot hold two files", "give a path, or `answers=end`")
    return [output, companion(output, "answers")]


def _volumes(mazes: Sequence[Maze], layout: Layout, plan: Plan) -> list[Iterator[Scene]]:
    """The pages of each PDF."""
    puzzles, answers = pages_of(mazes, layout, plan.look, keys=False), plan.pages.answers
    first = layout.puzzle_pages + 1 if answers == "end" else 1
    keys = pages_of(mazes, layout, plan.look, keys=True, first=first)
    if answers == "separate":
        return [puzzles, keys]
    return [chain(puzzles, keys) if answers == "end" else puzzles]


def _rehearse(plan: Plan, layout: Layout) -> None:
    """Set a page of each kind, so that a bad title or font fails before the work, not after."""
    for text in (plan.pages.title, plan.pages.instructions):
        font_for(plain_text(text or ""), layout.font, "Regular")
    if plan.pages.title or plan.pages.instructions or layout.font:
        stand_in = make_maze(PLAIN, Options(size=2, seed=0)).maze
        write_pdf(chain(*_volumes([stand_in], layout, plan)), io.BytesIO(), layout.font)


def _make(job: tuple[Entry, Layout]) -> tuple[Maze, list[Problem]]:
    entry, layout = job
    made, name = make_maze(entry.source, entry.options, layout.room()), entry.source.name
    if entry.refill:
        made = refilled(made.maze, entry.options.seed or 0)
    poor = poor_likeness(made, name, layout, entry.options)
    return made.maze, poor + narrow_passages(made.maze, name, layout)


def _make_all(
    plan: Plan, layout: Layout, workers: int | None, progress: Progress | None
) -> tuple[list[Maze], list[Problem], list[Problem]]:
    """The mazes in order, the warnings and the failures. Copies of a source share a line."""
    made, failures = [], {}
    results = run_all(_make, [(entry, layout) for entry in plan.entries], workers)
    for done, (entry, result) in enumerate(zip(plan.entries, results, strict=True), 1):
        name = entry.source.name
        if isinstance(result, Problem):
            failures[entry.source] = result if name in result else result.about(name)
        else:
            made.append(result)
        if progress:
            progress(done, len(plan.entries))
    if not made:
        raise PicmazeError.of(next(iter(failures.values())))
    if plan.rising:  # finished mazes keep their own difficulty
        made.sort(key=lambda each: list(LEVELS).index(each[0].difficulty))
    numbers: dict[Problem, list[str]] = {}
    for number, (_, problems) in enumerate(made, 1):
        for problem in problems:
            numbers.setdefault(problem, []).append(str(number))
    warnings = [problem.about(f"Maze {', '.join(where)}") for problem, where in numbers.items()]
    return [maze for maze, _ in made], warnings, list(failures.values())

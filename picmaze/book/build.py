"""Make a plan's mazes, and write its pages."""

import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from picmaze.book import kdp
from picmaze.book.advice import narrow_passages, poor_likeness
from picmaze.book.contents import Page, Section, paginated
from picmaze.book.cover import Cover, cover_source
from picmaze.book.examples import example
from picmaze.book.layout import Layout
from picmaze.book.matter import Printer
from picmaze.book.pages import Item
from picmaze.book.plan import Entry, Plan
from picmaze.book.plan_reader import as_in_a_plan
from picmaze.errors import PicmazeError, Problem
from picmaze.imaging.fonts import font_for, font_for_label, plain_text
from picmaze.model.maze import Maze
from picmaze.model.solve import effort_of
from picmaze.output.files import FileSet
from picmaze.output.names import FileName, Target, companion, format_of, target_of
from picmaze.output.vector.pdf import About, write_pdf
from picmaze.pipeline import Made, check_possible, make_maze, refilled
from picmaze.scene.shapes import Scene
from picmaze.system.sources import Identity, identities
from picmaze.system.workers import Progress, run_all

CLEAR_UPRIGHT = 0.75  # of a picture kept: more is not worth turning the book for
LONG_WORD = re.compile(r"[^\W\d]{6,}")


@dataclass(frozen=True)
class Book:
    """What `sheets` wrote, and what it could not."""

    files: list[Path]
    puzzles: int
    pages: int
    seed: int
    warnings: list[Problem] = field(default_factory=list)
    #: A line for each source that was left out.
    failures: list[Problem] = field(default_factory=list)
    #: The pictures in a folder that were skipped, because picmaze wrote them.
    passed_over: list[Path] = field(default_factory=list)


def build(
    plan: Plan, output: Target, files: FileSet, workers: int | None, progress: Progress | None
) -> tuple[Book, list[Item]]:
    """Write the PDFs into `files`, which the caller commits."""
    sections, captions = plan.sections(), plan.captions()
    layout, volumes = paginated(plan.layout(), sections)
    outputs = _outputs(layout, output)
    cover = [target_of(plan.extras.cover)] if plan.extras.cover else []
    for target in outputs + cover:
        format_of(target, ["pdf"], None if isinstance(target, FileName) else "pdf")
        files.reserve(target)
    check_printable(plan, layout, volumes)
    cover_maze = _cover_maze(plan, layout) if cover else None
    mazes, warnings, failures = _make_all(plan, layout, workers, progress)
    if isinstance(plan.options.age, tuple):
        mazes = dict(
            sorted(mazes.items(), key=lambda it: (_first_of(sections, it[0]), effort_of(it[1])))
        )
    made = [(maze, plan.entries[at], captions[at]) for at, maze in mazes.items()]
    items = [
        Item(number, maze, entry.look, caption, entry.options.font, entry.cell)
        for number, (maze, entry, caption) in enumerate(made, 1)
    ]
    layout, volumes = paginated(layout, [sections[at] for at in mazes])
    about = About(plan.pages.title, plan.pages.author, plan.paper.language)
    printer = _printer(plan, layout, items, volumes)
    contents: list[Iterator[Scene]] = [map(printer.scene, volume) for volume in volumes]
    contents += [iter([Cover(layout, plan.is_plain).showing(cover_maze)])] if cover_maze else []
    for target, scenes in zip(outputs + cover, contents, strict=True):
        with files.open(target, reserved=True) as file:
            write_pdf(scenes, file, layout.font, about)
    if plan.pages.kdp or cover:
        warnings += kdp.broken_rules(layout.size, layout.last_page, plan.pages.stock, plan.look)
    if cover and not plan.pages.kdp:
        warnings.append(
            Problem("These pages have no margins for binding in a cover", "add `kdp=True`")
        )
    book = Book([], len(items), len(volumes[0]), plan.options.seed or 0, warnings, failures)
    return book, items


def _first_of(sections: Sequence[Section | None], at: int) -> int:
    return sections.index(sections[at])


def inputs_of(plan: Plan) -> frozenset[Identity]:
    choices = [plan.pages, plan.options, *(entry.options for entry in plan.entries)]
    named = {file for each in choices for file in each.files()}
    return identities(*named).union(*(entry.source.inputs for entry in plan.entries))


def _outputs(layout: Layout, output: Target) -> list[Target]:
    if layout.answers != "separate":
        return [output]
    if not isinstance(output, FileName):
        raise PicmazeError("A stream cannot hold two files", "give a path, or `answers=end`")
    return [output, companion(output, "answers")]


def _printer(
    plan: Plan, layout: Layout, items: Sequence[Item], volumes: list[list[Page]]
) -> Printer:
    keys_at = next((page.number for page in volumes[0] if page.holds == "keys"), None)
    return Printer(layout, plan.look, items, keys_at)


def check_printable(plan: Plan, layout: Layout, volumes: list[list[Page]]) -> None:
    """Lay out a page of each kind, so that a bad title or font fails before the work, not after."""
    for text in (plan.pages.title, plan.pages.instructions):
        font_for(plain_text(text or ""), layout.font, "Regular")
    for entry in plan.entries:
        check_possible(entry.source, entry.options, entry.look)
    for number, (entry, caption) in enumerate(zip(plan.entries, plan.captions(), strict=True), 1):
        try:
            if caption and caption != entry.source.text:  # hidden words are checked later
                font_for_label(plain_text(caption), entry.options.font, bold=False)
        except PicmazeError as error:
            raise PicmazeError.of(error.problem.about(f"The caption of maze {number}")) from None
    stand_in = example(stones=True)
    items = [Item(at, stand_in, plan.look) for at in range(1, len(plan.entries) + 1)]
    samples = {(page.holds, page.section): page for volume in volumes for page in volume}
    scenes = list(map(_printer(plan, layout, items, volumes).scene, samples.values()))
    scenes += [Cover(layout, plan.is_plain).scene()] if plan.extras.cover else []
    # The usual words in the usual font are known to print, and the PDF library is slow to start.
    if layout.font or plan.pages.title or plan.pages.instructions or plan.pages.wording:
        write_pdf(scenes, io.BytesIO(), layout.font)


def _cover_maze(plan: Plan, layout: Layout) -> Maze:
    try:
        return Cover(layout, plan.is_plain).maze_for(*cover_source(plan))
    except PicmazeError as error:
        raise PicmazeError.of(error.problem.about("The cover")) from None


def _make(job: tuple[Entry, Layout]) -> tuple[Maze, list[Problem]]:
    entry, layout = job[0], job[1].with_cell(job[0].cell)
    made, name = _upright_if_clear(entry, layout), entry.source.name
    if entry.refill:
        made = refilled(made.maze, entry.options.seed or 0)
    poor = poor_likeness(made, name, layout, entry.options)
    return made.maze, poor + narrow_passages(made.maze, name, layout)


def _upright_if_clear(entry: Entry, layout: Layout) -> Made:
    """A book's page cannot turn, so a wide picture lies on its side only if it needs the cells."""
    room, source = layout.room(entry.options.difficulty), entry.source
    # A long word is better turned than set on narrower cells.
    if not layout.page_turns and len(room.sides) > 1 and not LONG_WORD.search(source.text or ""):
        made = make_maze(source, entry.options, room.upright(), entry.look, in_a_book=True)
        if not made.report or (made.report.kept or 1) >= CLEAR_UPRIGHT:
            return made
    return make_maze(source, entry.options, room, entry.look, in_a_book=True)


def _make_all(
    plan: Plan, layout: Layout, workers: int | None, progress: Progress | None
) -> tuple[dict[int, Maze], list[Problem], list[Problem]]:
    """The mazes by entry, the warnings and the failures. Copies of a source share a line."""
    mazes: dict[int, Maze] = {}
    numbers: dict[Problem, list[str]] = {}
    failures = {}
    results = run_all(_make, [(entry, layout) for entry in plan.entries], workers)
    for at, (entry, result) in enumerate(zip(plan.entries, results, strict=True)):
        name = entry.source.name
        if isinstance(result, Problem) and plan.name:  # leaving it out would renumber the rest
            raise PicmazeError.of(as_in_a_plan(result).about(f"{plan.name}, puzzle {at + 1}"))
        if isinstance(result, Problem):
            failures[entry.source] = result if name in result else result.about(name)
        else:
            mazes[at], problems = result
            for problem in problems:
                numbers.setdefault(problem, []).append(str(len(mazes)))
        if progress:
            progress(at + 1, len(plan.entries))
    if not mazes:
        raise PicmazeError.of(next(iter(failures.values())))
    warnings = [problem.about(f"Maze {', '.join(where)}") for problem, where in numbers.items()]
    return mazes, warnings, list(failures.values())

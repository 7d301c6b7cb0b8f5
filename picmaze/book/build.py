"""Make a plan's mazes, and write its pages."""

import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from picmaze.book.contents import Page, paginated
from picmaze.book.cover import Cover, cover_source
from picmaze.book.examples import example
from picmaze.book.matter import Printer
from picmaze.book.plan import Entry, Plan
from picmaze.book.plan_reader import as_in_a_plan
from picmaze.errors import PicmazeError, Problem
from picmaze.imaging.fonts import font_for, font_for_label
from picmaze.imaging.text_forms import plain_text
from picmaze.model.maze import Maze
from picmaze.options.book import Stock
from picmaze.options.combining import warnings_of
from picmaze.output.files import FileSet
from picmaze.output.names import FileName, Target, companion, format_of, target_of
from picmaze.output.vector.pdf import About, write_pdf
from picmaze.page import kdp
from picmaze.page.layout import Layout, Occupant
from picmaze.page.sheet import Item
from picmaze.pipeline.advice import shortfalls
from picmaze.pipeline.make import make_maze
from picmaze.pipeline.request import Made, Request
from picmaze.scene.shapes import Scene
from picmaze.system.identities import Identity, identities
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
    #: The page of the PDF that each puzzle is on, from 0.
    puzzle_pages: list[int] = field(default_factory=list)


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
    # A picture of the user's own is tried first, so that a bad one fails before the work.
    front = _front(plan, layout, {}) if cover and plan.pages.cover_picture else None
    mazes, warnings, failures = _make_all(plan, layout, workers, progress)
    made = [(maze, plan.entries[at], captions[at]) for at, maze in mazes.items()]
    items = [
        Item(number, maze, entry.look, _with_trail(caption, maze), entry.options.font, entry.cell)
        for number, (maze, entry, caption) in enumerate(made, 1)
    ]
    layout = layout.suiting(
        [Occupant.of(maze) for maze in mazes.values()]
    )  # as saved ones turn out
    layout, volumes = paginated(layout, [sections[at] for at in mazes])
    about = About(plan.pages.title, plan.pages.author, plan.paper.language)
    metadata = None if plan.pages.kdp else about  # KDP asks for none
    printer = _printer(plan, layout, items, volumes)
    contents: list[Iterator[Scene]] = list(map(printer.scenes, volumes))
    if cover:
        hides = [maze.route.hides for maze in mazes.values()]
        sheet = _cover(plan, layout, all(hides) if layout.for_children else any(hides))
        front = front or _front(plan, layout, mazes)
        contents.append(iter([sheet.showing(*front, _cast(plan, mazes))]))
    counts = []
    for target, scenes in zip(outputs + cover, contents, strict=True):
        with files.open(target, reserved=True) as file:
            counts.append(write_pdf(scenes, file, layout.font, metadata))
    if plan.pages.kdp or cover:
        warnings += kdp.broken_rules(layout.size, layout.last_page, _stock(plan, layout), plan.look)
    if cover and not plan.pages.kdp:
        warnings.append(
            Problem("These pages have no margins for binding in a cover", "add `kdp=True`")
        )
    book = Book([], len(items), counts[0], plan.options.seed or 0, warnings, failures)
    sheets = [(at, page) for at, page in enumerate(volumes[0]) if page.holds == "puzzles"]
    return replace(book, puzzle_pages=[at for at, page in sheets for _ in page.puzzles]), items


def _with_trail(caption: str, maze: Maze) -> str:
    """The trail comes first, as a long caption is cut short."""
    return " \u00b7 ".join(filter(None, [maze.story.trail, caption]))


def inputs_of(plan: Plan) -> frozenset[Identity]:
    choices = [
        plan.pages,
        plan.options,
        *(each for entry in plan.entries for each in (entry.options, entry.story)),
    ]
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
    for number, (entry, caption) in enumerate(zip(plan.entries, plan.captions(), strict=True), 1):
        try:
            if caption and caption != entry.source.text:  # hidden words are checked later
                font_for_label(plain_text(caption), entry.options.font, bold=False)
        except PicmazeError as error:
            raise PicmazeError.of(error.problem.about(f"The caption of maze {number}")) from None
    stand_in = example(stones=True)
    items = [Item(at, stand_in, plan.look) for at in range(1, len(plan.entries) + 1)]
    samples = {(page.holds, page.section): page for volume in volumes for page in volume}
    scenes = list(_printer(plan, layout, items, volumes).scenes(samples.values()))
    scenes += [_cover(plan, layout, plan.has_secrets).scene()] if plan.extras.cover else []
    # The usual words in the usual font are known to print, and the PDF library is slow to start.
    if layout.font or plan.pages.title or plan.pages.instructions or plan.pages.wording:
        write_pdf(scenes, io.BytesIO(), layout.font)


def _stock(plan: Plan, layout: Layout) -> Stock:
    return plan.pages.stock or kdp.usual_stock(plan.is_in_color, layout.last_page)


def _cover(plan: Plan, layout: Layout, secrets: bool) -> Cover:
    if not layout.for_children:
        return Cover(layout, secrets, _stock(plan, layout))
    from picmaze.book.childrens_cover import ChildrensCover  # fontTools is slow to import

    return ChildrensCover(layout, secrets, _stock(plan, layout), plan.options.age)


def _cast(plan: Plan, mazes: dict[int, Maze]) -> list[str]:
    """Each subject that the book shows, then those who set out, then what they find."""
    shown = [plan.entries[at].source.subject for at in sorted(mazes) if not mazes[at].route.hides]
    stories = [maze.story for maze in mazes.values()]
    cast = [*shown, *(story.start for story in stories), *(story.goal for story in stories)]
    return list(dict.fromkeys(each for each in cast if isinstance(each, str)))


def _front(plan: Plan, layout: Layout, mazes: dict[int, Maze]) -> tuple[Maze, str | None]:
    """The cover's maze, and its subject."""
    try:
        source, options, pair = cover_source(plan, mazes)
        return _cover(plan, layout, plan.has_secrets).maze_for(
            source, options, pair
        ), source.subject
    except PicmazeError as error:
        raise PicmazeError.of(error.problem.about("The cover")) from None


def _make(job: tuple[Entry, Layout]) -> tuple[Maze, list[Problem]]:
    entry, layout = job
    request, made = _upright_if_clear(entry.request(layout))
    return made.maze, shortfalls(made, request)


def _upright_if_clear(request: Request) -> tuple[Request, Made]:
    """A book's page cannot turn, so a wide picture lies on its side only if it needs the cells."""
    assert request.page
    # A long word is better turned than set on narrower cells.
    if not request.page.page_turns and not LONG_WORD.search(request.source.text or ""):
        upright = replace(request, stays_upright=True)
        made = make_maze(upright)
        could_turn = len(request.page.holding(Occupant.of(made.maze)).room().sides) > 1
        if not could_turn or not made.report or (made.report.kept or 1) >= CLEAR_UPRIGHT:
            return upright, made
    return request, make_maze(request)


def _make_all(
    plan: Plan, layout: Layout, workers: int | None, progress: Progress | None
) -> tuple[dict[int, Maze], list[Problem], list[Problem]]:
    """The mazes by entry, the warnings and the failures. Copies of a source share a line."""
    mazes: dict[int, Maze] = {}
    numbers: dict[Problem, list[int]] = {}
    failures = {}
    results = run_all(_make, [(entry, layout) for entry in plan.entries], workers)
    for at, (entry, result) in enumerate(zip(plan.entries, results, strict=True)):
        if isinstance(result, Problem) and plan.name:  # leaving it out would renumber the rest
            problem = as_in_a_plan(result).about(f"{plan.name}, puzzle {at + 1}")
            raise PicmazeError.of(problem, puzzles=(at + 1,))
        if isinstance(result, Problem):
            failures[entry.source] = result.about_source(entry.source.name).but(puzzles=(at + 1,))
        else:
            mazes[at], problems = result
            for problem in problems:
                numbers.setdefault(problem, []).append(len(mazes))
        if progress:
            progress(at + 1, len(plan.entries))
    if not mazes:
        raise PicmazeError.of(next(iter(failures.values())))
    warnings = [
        problem.about(f"Maze {', '.join(map(str, where))}").but(puzzles=tuple(where))
        for problem, where in numbers.items()
    ]
    return mazes, warnings + _ignored_throughout(plan, mazes), list(failures.values())


def _ignored_throughout(plan: Plan, mazes: dict[int, Maze]) -> list[Problem]:
    """Warn of the options that had no effect on any puzzle which was given them."""
    ignored: dict[str, str] = {}
    honoured = set()
    for at, maze in mazes.items():
        ignored |= maze.recipe.ignored
        honoured |= plan.entries[at].request(None).given().keys() - maze.recipe.ignored.keys()
    return warnings_of({name: why for name, why in ignored.items() if name not in honoured})

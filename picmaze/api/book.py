"""`sheets`: a PDF of many mazes.

Every book is built from a `Plan`, which lists its puzzles. The plan is read from a file that the
user has written, or else is made from the sources and options that are given.
"""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO, Any, NamedTuple, Unpack

import numpy as np

from picmaze.api.puzzle import Puzzle, as_source
from picmaze.api.writing import still_bytes, still_files
from picmaze.book import plan_reader
from picmaze.book.build import Book, build, check_printable, inputs_of
from picmaze.book.choosing import chosen
from picmaze.book.contents import paginated
from picmaze.book.entries import entries_for, stories_for
from picmaze.book.plan import Plan
from picmaze.book.plan_writer import plan_text
from picmaze.errors import PicmazeError, Problem
from picmaze.lists.reading import WordList, every_column, read_list, read_words
from picmaze.options.book import Extras, Pages
from picmaze.options.checks import StrPath, check_type
from picmaze.options.keywords import SheetsKeywords
from picmaze.options.look import Look
from picmaze.options.maze import Options
from picmaze.options.paper import Paper
from picmaze.options.story import BookStory
from picmaze.options.table import Need, only, options_in, take, unused
from picmaze.output.files import FileSet
from picmaze.output.names import DefaultName, Target, format_of, target_of
from picmaze.page.sheet import Item
from picmaze.pipeline.make import with_a_seed
from picmaze.subjects.sources import subject_sources
from picmaze.system.sources import LEFT_OPEN, PLAIN, Picture, Source, gather, text_source
from picmaze.system.workers import Progress, Workers, all_or_raise

__all__ = ["Book", "WordList", "every_column", "read_list", "read_words", "sheets"]


def sheets(
    pictures: Iterable[Picture | Puzzle] | Picture | Puzzle | Mapping[str, Any] = (),
    output: StrPath | IO[bytes] | None = None,
    *,
    words: Iterable[str] | str = (),
    subject: Iterable[str] | str = (),
    trail: Iterable[str] | str = (),
    plain: bool = False,
    count: int = 1,
    puzzles: int | None = None,
    rising: bool = False,
    plan: StrPath | None = None,
    workers: int | None = 1,
    progress: Progress | None = None,
    **choices: Unpack[SheetsKeywords],
) -> Book:
    """Write a PDF of many mazes: sheets, cards or a whole book.

    Args:
        pictures: One or a list of pictures, folders, saved mazes and `Puzzle`s. Or give a plan: a
            `.toml` file, or a dictionary with the same keys.
        output: A path or a binary file. By default it is `book.pdf`, or the next free name.
        words: Texts to hide, one in each maze.
        subject: Ready pictures, or topics of them.
        trail: Words or numbers to collect along a solution. The mazes take them in turn.
        plain: Add a maze with no picture.
        count: How many different mazes each source gets.
        puzzles: How many to take from the sources, in place of `count`.
        rising: Go from easy to hard through the book.
        plan: Write a plan to this `.toml` path, to edit, and no PDF.
        workers: How many mazes to make at once. None is one on every core, which needs the usual
            `if __name__ == "__main__":` guard.
        progress: Called with the mazes that are done, and the mazes in all.
        **choices: The options of `picmaze sheets`, with `_` for `-`.

    Returns:
        What was written, with any warnings, and the sources that were left out.

    Raises:
        PicmazeError: For bad input, or if no maze could be made. Nothing is written then.
    """
    rest = only(choices, *plan_reader.BOOK_TABLES)
    contents = _Contents(
        pictures=_as_list(pictures),
        texts=_as_list(words),
        subjects=_as_list(subject),
        trails=_as_list(trail),
        plain=bool(plain),
        count=count,
        puzzles=puzzles,
    )
    passed_over: list[Path] = []
    if any(map(_is_plan, contents.pictures)):
        if not contents.is_one_picture_alone:
            raise PicmazeError("A plan lists all of its puzzles", "add the others to the plan")
        overrides = rest | {"difficulty": "rising"} if rising else rest
        planned = _read_plan(contents.pictures[0], overrides)
    else:
        planned, passed_over = _plan_for(contents, rising, rest)
    if plan is not None:
        return replace(_write_plan(planned, plan, output), passed_over=passed_over)

    target = DefaultName(Path("book.pdf")) if output is None else target_of(output)
    book = _write_book(planned, target, workers, progress)
    warnings = book.warnings
    if planned.name:  # it was read from a plan, where options are spelt in another way
        warnings = [plan_reader.as_in_a_plan(warning) for warning in warnings]
    warnings += _unused_in(planned, [name for name, value in choices.items() if value])
    return replace(book, warnings=warnings, passed_over=passed_over)


@dataclass(frozen=True)
class _Contents:
    """The arguments of `sheets` that say which puzzles there are to be."""

    pictures: list[Any]
    texts: list[str]
    subjects: list[str]
    trails: list[str]
    plain: bool
    count: int
    puzzles: int | None

    @property
    def is_one_picture_alone(self) -> bool:
        has_more_sources = self.texts or self.subjects or self.trails or self.plain
        has_a_length = self.count != 1 or self.puzzles is not None
        return len(self.pictures) == 1 and not has_more_sources and not has_a_length


def _plan_for(
    contents: _Contents, rising: bool, choices: dict[str, Any]
) -> tuple[Plan, list[Path]]:
    """Return a plan of these puzzles, and picmaze's own pictures that were found and skipped."""
    options = with_a_seed(take(Options, choices))
    look = take(Look, choices)
    story = take(BookStory, choices)
    sources, passed_over = _sources_of(contents, story)
    stories = stories_for(story, contents.trails)
    entries = entries_for(sources, contents.count, options, look, rising, stories)
    # `shape` may be a folder that gives each puzzle its own. The book then takes the first one's.
    options = replace(options, shape=entries[0].options.shape)
    paper = take(Paper, choices)
    pages = take(Pages, choices)
    extras = take(Extras, choices)
    return Plan(entries, paper, pages, look, options, extras, story), passed_over


def _sources_of(contents: _Contents, story: BookStory) -> tuple[list[Source], list[Path]]:
    """Return the sources that the book takes, in order, and the pictures that were skipped."""
    given = (as_source(each) if isinstance(each, Puzzle) else each for each in contents.pictures)
    sources, passed_over = gather(given)
    sources += subject_sources(contents.subjects)
    sources += [text_source(text) for text in contents.texts]
    if contents.plain:
        sources.append(PLAIN)
    elif not sources and (contents.trails or story.task_name):
        sources.append(LEFT_OPEN)
    number = contents.puzzles
    if number is not None and contents.count != 1:
        raise PicmazeError("A book has one length", "give `puzzles` or `count`")
    if number is None and len(contents.trails) > len(sources):  # every trail needs a puzzle
        number = len(contents.trails)
    return chosen(sources, number), passed_over


def _unused_in(plan: Plan, given: Sequence[str]) -> list[Problem]:
    """Return warnings for the options that were given, but are for a part that the book lacks."""
    pages, extras = plan.pages, plan.extras
    present = {
        Need.COVER: extras.cover,
        Need.BINDING: extras.cover or pages.kdp,
        Need.FOLDER: extras.out_dir,
        Need.KEY: pages.answers != "none" or pages.index,
    }
    options = options_in(*plan_reader.BOOK_TABLES)
    return unused({name: options[name].needs for name in given}, present)


def _as_list(given: Any) -> list[Any]:
    """Return one source or several as a list. Some single ones could be iterated, such as text."""
    single_types = str, os.PathLike, bytes, bytearray, memoryview, np.ndarray, Mapping
    is_stream = hasattr(given, "read")
    if isinstance(given, single_types) or is_stream or not isinstance(given, Iterable):
        return [given]
    return list(given)


def _is_plan(given: Any) -> bool:
    named = isinstance(given, str | os.PathLike) and Path(given).suffix.lower() == ".toml"
    return named or isinstance(given, Mapping)


def _read_plan(given: Any, overrides: Mapping[str, Any]) -> Plan:
    """Read a plan from a dictionary or a file. `overrides` replace the options at its top."""
    if isinstance(given, Mapping):
        return plan_reader.plan_from(given, "The plan", Path(), overrides)
    path = Path(given)
    return plan_reader.plan_from(plan_reader.load(path), str(path), path.parent, overrides)


def _write_plan(plan: Plan, given: StrPath, output: object) -> Book:
    """Write the plan as a file to edit, and return what a book of it would have."""
    check_type("plan", given, str | os.PathLike, "a path")
    format_of(target_of(given), ["toml"])
    if output is not None:
        raise PicmazeError("A plan is written instead of a PDF", "give `output` when you build it")
    path = Path(given)
    if os.path.lexists(path):
        cause = f"{path} is there already, and may hold your edits"
        raise PicmazeError(cause, "delete it, or choose another name")
    layout, volumes = paginated(plan.layout(), plan.sections())
    check_printable(plan, layout, volumes)
    text = plan_text(plan, path.parent)
    with FileSet() as files:
        files.write(path, text)
    seed = plan.options.seed or 0
    return Book(files.paths, puzzles=len(plan.entries), pages=len(volumes[0]), seed=seed)


def _write_book(plan: Plan, target: Target, workers: int | None, progress: Progress | None) -> Book:
    """Write the PDF and whatever goes beside it: all of those files, or none."""
    folder = Path(plan.extras.out_dir) if plan.extras.out_dir else None
    with FileSet(inputs_of(plan)) as files, Workers(workers) as running:
        if folder:
            if os.path.isfile(folder):  # noqa: PTH113
                raise PicmazeError(f"{folder} is a file", "give `out_dir` a folder")
            files.make_folder(folder)
        book, items = build(plan, target, files, running, progress)
        if folder:
            _save_each_maze(plan, items, folder, files, running)
    return replace(book, files=files.paths)


class _MazeFiles(NamedTuple):
    """One maze of a book, and the files to save it as."""

    item: Item
    names: list[DefaultName]
    paper: Paper


def _save_each_maze(
    plan: Plan, items: Sequence[Item], folder: Path, files: FileSet, workers: Workers
) -> None:
    """The files are named by number, so that a name gives no picture away."""
    digits = len(str(len(items)))
    jobs = []
    for item in items:
        stem = f"{item.number:0{digits}}-maze"
        names = [DefaultName(folder / f"{stem}.{kind}") for kind in plan.extras.format]
        jobs.append(_MazeFiles(item, names, plan.paper))
    for result in all_or_raise(workers.run(_render, jobs)):
        for name, data in result:
            files.write(name, data)


def _render(job: _MazeFiles) -> list[tuple[Target, bytes]]:
    """Return each file's name and contents. A worker runs this."""
    item = job.item
    return [
        (name, still_bytes(item.maze, kind, solved, item.look, pixels=None, paper=job.paper))
        for name, kind, solved in still_files(job.names)
    ]

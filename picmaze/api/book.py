"""`sheets`: a PDF of many mazes, from sources or from a plan."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import IO, Any, Unpack

import numpy as np

from picmaze.api.puzzle import Puzzle, as_source
from picmaze.api.writing import still_bytes, still_files
from picmaze.book import plan_reader
from picmaze.book.build import Book, build, check_printable, inputs_of
from picmaze.book.choosing import chosen
from picmaze.book.contents import paginated
from picmaze.book.plan import Plan, entries_for, stories_for
from picmaze.book.plan_writer import plan_text
from picmaze.errors import PicmazeError, Problem
from picmaze.lists.reading import WordList, read_list, read_words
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
from picmaze.system.sources import PLAIN, Picture, gather, text_source
from picmaze.system.workers import Progress, run_all

__all__ = ["Book", "WordList", "read_list", "read_words", "sheets"]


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
    given, texts = list(_several(pictures)), list(_several(words))
    subjects, trails = list(_several(subject)), list(_several(trail))
    passed_over: list[Path] = []
    if any(map(_is_plan, given)):
        if (
            len(given) > 1
            or texts
            or subjects
            or trails
            or plain
            or count != 1
            or puzzles is not None
        ):
            raise PicmazeError("A plan lists all of its puzzles", "add the others to the plan")
        planned = _read_plan(given[0], rest | ({"difficulty": "rising"} if rising else {}))
    else:
        options, look = take(Options, rest), take(Look, rest)
        options = with_a_seed(options)
        sources, passed_over = gather(
            as_source(it) if isinstance(it, Puzzle) else it for it in given
        )
        sources += [*subject_sources(subjects), *map(text_source, texts)]
        sources += [PLAIN] * bool(plain or (trails and not sources))
        if puzzles is not None and count != 1:
            raise PicmazeError("A book has one length", "give `puzzles` or `count`")
        # Without a number, there are enough puzzles for every trail.
        enough = len(trails) if len(trails) > len(sources) else None
        sources = chosen(sources, enough if puzzles is None else puzzles)
        story = take(BookStory, rest)
        entries = entries_for(sources, count, options, look, rising, stories_for(story, trails))
        options = replace(options, shape=entries[0].options.shape)
        planned = Plan(
            entries, take(Paper, rest), take(Pages, rest), look, options, take(Extras, rest), story
        )
    if plan is not None:
        return replace(_write_plan(planned, plan, output), passed_over=passed_over)
    target = DefaultName(Path("book.pdf")) if output is None else target_of(output)
    book = _write_book(planned, target, workers, progress)
    warnings = list(map(plan_reader.as_in_a_plan, book.warnings)) if planned.name else book.warnings
    warnings += _unused_in(planned, [name for name, value in choices.items() if value])
    return replace(book, warnings=warnings, passed_over=passed_over)


def _unused_in(plan: Plan, given: Sequence[str]) -> list[Problem]:
    pages, extras = plan.pages, plan.extras
    present = {
        Need.COVER: extras.cover,
        Need.BINDING: extras.cover or pages.kdp,
        Need.FOLDER: extras.out_dir,
        Need.KEY: pages.answers != "none" or pages.index,
    }
    options = options_in(*plan_reader.BOOK_TABLES)
    return unused({name: options[name].needs for name in given}, present)


def _several(given: Any) -> Iterable[Any]:
    """Wrap a single source in a list, even one that could be iterated, such as a path."""
    whole = str, os.PathLike, bytes, bytearray, memoryview, np.ndarray, Mapping
    one = isinstance(given, whole) or hasattr(given, "read")
    return [given] if one or not isinstance(given, Iterable) else given


def _is_plan(given: Any) -> bool:
    named = isinstance(given, str | os.PathLike) and Path(given).suffix.lower() == ".toml"
    return named or isinstance(given, Mapping)


def _read_plan(given: Any, overrides: Mapping[str, Any]) -> Plan:
    if isinstance(given, Mapping):
        return plan_reader.plan_from(given, "The plan", Path(), overrides)
    path = Path(given)
    return plan_reader.plan_from(plan_reader.load(path), str(path), path.parent, overrides)


def _write_plan(plan: Plan, given: StrPath, output: object) -> Book:
    check_type("plan", given, str | os.PathLike, "a path")
    format_of(target_of(given), ["toml"])
    if output is not None:
        raise PicmazeError("A plan is written instead of a PDF", "give `output` when you build it")
    if os.path.lexists(path := Path(given)):
        cause = f"{path} is there already, and may hold your edits"
        raise PicmazeError(cause, "delete it, or choose another name")
    layout, volumes = paginated(plan.layout(), plan.sections())
    check_printable(plan, layout, volumes)
    text = plan_text(plan, path.parent)
    with FileSet() as files:
        files.write(path, text)
    return Book(files.paths, len(plan.entries), len(volumes[0]), plan.options.seed or 0)


def _write_book(plan: Plan, target: Target, workers: int | None, progress: Progress | None) -> Book:
    with FileSet(inputs_of(plan)) as files:
        if folder := Path(plan.extras.out_dir) if plan.extras.out_dir else None:
            if os.path.isfile(folder):  # noqa: PTH113
                raise PicmazeError(f"{folder} is a file", "give `out_dir` a folder")
            files.make_folder(folder)
        book, items = build(plan, target, files, workers, progress)
        if folder:
            jobs = [
                (item, folder, len(str(len(items))), plan.extras.format, plan.paper)
                for item in items
            ]
            for rendered in run_all(_files_of, jobs, workers):
                if isinstance(rendered, Problem):
                    raise PicmazeError.of(rendered)
                for name, data in rendered:
                    files.write(name, data)
    return replace(book, files=files.paths)


def _files_of(job: tuple[Item, Path, int, Sequence[str], Paper]) -> list[tuple[Target, bytes]]:
    """Named by number, so that a name gives no picture away."""
    item, folder, digits, formats, paper = job
    names = [DefaultName(folder / f"{item.number:0{digits}}-maze.{kind}") for kind in formats]
    return [
        (name, still_bytes(item.maze, kind, solved, item.look, None, paper))
        for name, kind, solved in still_files(names)
    ]

"""Read a plan from TOML, and check all of it before any work."""

import json
import os
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from picmaze.book.choosing import MAX_PUZZLES
from picmaze.book.plan import Entry, Plan, options_at
from picmaze.errors import PicmazeError, Problem
from picmaze.imaging.fonts import font_for_label
from picmaze.imaging.text_forms import one_line
from picmaze.options.book import Extras, Pages
from picmaze.options.checks import check_range, check_type
from picmaze.options.look import Look
from picmaze.options.maze import Options
from picmaze.options.paper import Paper
from picmaze.options.story import BookStory, PuzzleStory
from picmaze.options.table import AnyTable, only, options_in
from picmaze.options.values import File, looks_like_a_path
from picmaze.pipeline.resolve import planned, refuse_changes_to_a_saved_maze
from picmaze.subjects.sources import picture_or_subject
from picmaze.system.contents import decoded, read_bytes
from picmaze.system.sources import one_source

MAX_BYTES = 3_000_000
BOOK_TABLES = Options, Look, Paper, Pages, Extras, BookStory
#: What an entry holds beside the options of maze, look and story.
ENTRY_KEYS = {
    "picture": str | os.PathLike,
    "subject": str,
    "text": str,
    "plain": bool,
    "caption": str,
    "section": str,
}
#: Options of the command that a plan has another way to say.
NOT_KEYS = {
    "count": "repeat the [[puzzle]] instead",
    "puzzles": "give each its own [[puzzle]]",
    "trail_words": "give each word a [[puzzle]] with a trail",
    "words": "give each word a [[puzzle]] with a text",
    "output": "name the PDF when you build the plan",
}


def as_in_a_plan(problem: Problem) -> Problem:
    def key(name: str, value: str | None) -> str:
        if value is None:
            return name
        literal = value.lower() if value in ("True", "False") or value.isdecimal() else None
        return f"{name} = {literal or json.dumps(value.strip(chr(39)))}"

    return problem.spelling_options(key)


def load(path: Path) -> dict[str, Any]:
    if len(data := read_bytes(path, MAX_BYTES + 1)) > MAX_BYTES:
        raise PicmazeError(f"{path} is too long for a plan", "split the book")
    try:
        return tomllib.loads(decoded(data, path))
    except (ValueError, RecursionError) as error:
        raise PicmazeError(
            f"{path} is not valid TOML: {error}",
            "give each key once, with text in straight quotation marks and / in paths",
        ) from None


def plan_from(
    table: Mapping[str, Any], name: str, folder: Path, overrides: Mapping[str, Any]
) -> Plan:
    """`overrides` replace the options at the top. Paths are relative to `folder`."""
    with _about(name):
        top = _respelled(table)
        puzzles = top.pop("puzzle", None)
        top = _with_paths(only(top, *BOOK_TABLES, also=["puzzle"]), folder) | dict(overrides)
        if not isinstance(puzzles, list | tuple) or not puzzles:
            raise PicmazeError("There are no puzzles", "begin each with a line [[puzzle]]")
        check_range("number of puzzles", len(puzzles), 1, MAX_PUZZLES)
        if rising := isinstance(top.get("difficulty"), str) and top["difficulty"] == "rising":
            del top["difficulty"]
        options = _changed(Options(seed=0), top)  # a plan gives the same book every time
        look, paper, pages = (_changed(Look(), top), _changed(Paper(), top), _changed(Pages(), top))
        extras, story = _changed(Extras(), top), _changed(BookStory(), top)
    entries = []
    for number, puzzle in enumerate(puzzles):
        with _about(f"{name}, puzzle {number + 1}", puzzles=(number + 1,)):
            check_type("puzzle", puzzle, Mapping, "a table")
            usual = options_at(number, len(puzzles), options, rising)
            entries.append(_entry(_respelled(puzzle), usual, look, story, folder))
    with _about(name):
        return Plan(entries, paper, pages, look, options, extras, story, name)


def _entry(
    given: dict[str, Any], usual: Options, look: Look, story: BookStory, folder: Path
) -> Entry:
    for key in given.keys() & options_in(Paper, Pages, Extras).keys() - {"cell", "title"}:
        raise PicmazeError(
            f"{key!r} is for the whole book", "move it to the top, above the first [[puzzle]]"
        )
    given = _with_paths(only(given, Options, Look, PuzzleStory, also=[*ENTRY_KEYS, "cell"]), folder)
    for key in given.keys() & ENTRY_KEYS.keys():
        wanted = "true or false" if key == "plain" else "text in quotation marks"
        check_type(key, given[key], ENTRY_KEYS[key], wanted)
    picture = folder / given["picture"] if "picture" in given else None
    if picture is not None and not os.path.isfile(picture):  # noqa: PTH113
        raise PicmazeError(f"There is no file {picture}", "give one picture's path from the plan")
    drawn, text = picture_or_subject(picture, given.get("subject")), given.get("text")
    just_a_trail = "trail" in given and drawn is None and text is None
    source = one_source(drawn, text, given.get("plain", just_a_trail))
    refuse_changes_to_a_saved_maze(source, replace(_changed(Options(), given), seed=None))
    entry = Entry(
        source,
        _changed(usual, given),
        _changed(look, given),
        refill=source.finished is not None and "seed" in given,
        cell=_changed(Paper(), given).cell,
        caption=given.get("caption"),
        section=given.get("section"),
        story=_changed(PuzzleStory(**vars(story)), given),
    )
    _check_drawable(entry)
    return entry


def _check_drawable(entry: Entry) -> None:
    planned(entry.request(None))
    if entry.source.text is not None:
        from picmaze.words.text import Words  # slow to import

        Words(entry.source.text, entry.options.reading)
    for label in filter(None, (entry.caption, entry.section)):
        font_for_label(one_line(label), entry.options.font, bold=False)


def _respelled(table: Mapping[str, Any]) -> dict[str, Any]:
    """Keys and values may be written as on the command line."""
    given = {str(key).replace("-", "_"): value for key, value in table.items()}
    for key in given.keys() & NOT_KEYS.keys():
        raise PicmazeError(f"A plan has no {key!r}", NOT_KEYS[key])
    for key, option in options_in(*BOOK_TABLES).items():
        if isinstance(given.get(key), str):
            given[key] = option.value.parse(given[key])
    return given


def _with_paths(given: dict[str, Any], folder: Path) -> dict[str, Any]:
    for key, option in options_in(*BOOK_TABLES).items():
        if not isinstance(option.value, File) or not isinstance(given.get(key), str | os.PathLike):
            continue
        value = os.fspath(given[key])
        if "\0" in value:
            raise PicmazeError(
                f"{key}: A path cannot be {value!r}", "write it with / between names"
            )
        path = folder / value
        if option.value.is_output or os.path.isfile(path):  # noqa: PTH113
            given[key] = path
        elif not option.value.takes_names or looks_like_a_path(value):
            raise PicmazeError(f"{key}: There is no file {path}", "give its path from the plan")
    return given


def _changed(choices: AnyTable, given: Mapping[str, Any]) -> AnyTable:
    """The dataclass with those of these values that are its own. A bad one is named by its key."""

    def with_keys(keys: list[str]) -> AnyTable:
        return replace(choices, **{key: given[key] for key in keys})

    keys = [key for key in options_in(type(choices)) if key in given]
    try:
        return with_keys(keys)
    except PicmazeError:
        for count, key in enumerate(keys, 1):
            with _about(key):
                with_keys(keys[:count])
        raise


@contextmanager
def _about(where: str, **fields: Any) -> Iterator[None]:
    try:
        yield
    except PicmazeError as error:
        raise PicmazeError.of(as_in_a_plan(error.problem).about(where), **fields) from None

"""Read a book's plan from TOML, and check all of it before any work.

    title = "Mia's mazes"       # The *top* has the options of the whole book.
    difficulty = "easy"

    [[puzzle]]                  # Each of these is an entry. It has a source, such as a picture,
    picture = "fish.png"        # and any options in which it differs from the top.
    seed = 17

Options are fields of dataclasses, called *tables*, which check their own values. Every message says
where in the plan the fault is, and spells options as a plan does.
"""

import json
import os
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from picmaze.book.choosing import MAX_PUZZLES
from picmaze.book.entries import Entry, options_at
from picmaze.book.plan import Plan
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
from picmaze.system.sources import Source, one_source

MAX_BYTES = 3_000_000
#: The tables whose options may stand at the top.
BOOK_TABLES = Options, Look, Paper, Pages, Extras, BookStory
#: What an entry holds beside the options of maze, look and story; and the type of each.
ENTRY_KEYS = {
    "picture": str | os.PathLike,
    "subject": str,
    "topic": str,
    "text": str,
    "plain": bool,
    "caption": str,
    "section": str,
}
#: The options that no entry can have for itself.
WHOLE_BOOK_KEYS = options_in(Paper, Pages, Extras).keys() - {"cell", "title"}
#: Options of the command that a plan has another way to say.
NOT_KEYS = {
    "count": "repeat the [[puzzle]] instead",
    "puzzles": "give each its own [[puzzle]]",
    "trail_words": "give each word a [[puzzle]] with a trail",
    "words": "give each word a [[puzzle]] with a text",
    "output": "name the PDF when you build the plan",
}


def as_in_a_plan(problem: Problem) -> Problem:
    """Return the problem with the options that it names spelt in TOML: `kdp = true`."""
    return problem.spelling_options(_in_toml)


def _in_toml(name: str, value: str | None) -> str:
    """Spell an option, and its value if it has one. The value is given as Python would show it."""
    if value is None:
        return name
    if value in ("True", "False") or value.isdecimal():
        return f"{name} = {value.lower()}"
    text = value.strip("'")
    return f"{name} = {json.dumps(text)}"


def load(path: Path) -> dict[str, Any]:
    """Return the TOML in a file, as yet unchecked."""
    data = read_bytes(path, MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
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
    """Return the plan in this TOML, which messages call `name`.

    Paths are relative to `folder`, and `overrides` replace the options at the top.
    """
    with _about(name):
        top = _respelled(table)
        puzzles = top.pop("puzzle", None)
        top = only(top, *BOOK_TABLES, also=["puzzle"])  # so that it is suggested for a slip
        top = _with_paths(top, folder) | dict(overrides)
        if not isinstance(puzzles, list | tuple) or not puzzles:
            raise PicmazeError("There are no puzzles", "begin each with a line [[puzzle]]")
        check_range("number of puzzles", len(puzzles), 1, MAX_PUZZLES)

        difficulty = top.get("difficulty")
        rising = isinstance(difficulty, str) and difficulty == "rising"
        if rising:
            del top["difficulty"]
        options = _changed(Options(seed=0), top)  # a plan gives the same book every time
        look = _changed(Look(), top)
        paper = _changed(Paper(), top)
        pages = _changed(Pages(), top)
        extras = _changed(Extras(), top)
        story = _changed(BookStory(), top)

    entries = []
    for index, puzzle in enumerate(puzzles):
        number = index + 1
        with _about(f"{name}, puzzle {number}", puzzles=(number,)):
            check_type("puzzle", puzzle, Mapping, "a table")
            usual = options_at(index, len(puzzles), options, rising)
            given = _checked_keys(_respelled(puzzle), folder)
            entries.append(_entry(given, usual, look, story, folder))
    with _about(name):
        return Plan(
            entries,
            paper=paper,
            pages=pages,
            look=look,
            options=options,
            extras=extras,
            story=story,
            name=name,
        )


def _checked_keys(given: dict[str, Any], folder: Path) -> dict[str, Any]:
    """Return an entry's keys, once it is known that an entry may have them."""
    for key in given:
        if key in WHOLE_BOOK_KEYS:
            remedy = "move it to the top, above the first [[puzzle]]"
            raise PicmazeError(f"{key!r} is for the whole book", remedy)
    given = only(given, Options, Look, PuzzleStory, also=[*ENTRY_KEYS, "cell"])
    given = _with_paths(given, folder)
    for key, kind in ENTRY_KEYS.items():
        if key in given:
            wanted = "true or false" if kind is bool else "text in quotation marks"
            check_type(key, given[key], kind, wanted)
    return given


def _entry(
    given: dict[str, Any], usual: Options, look: Look, story: BookStory, folder: Path
) -> Entry:
    """Return the entry that has these keys, and is otherwise as the top says."""
    source = _source_in(given, folder)
    # A saved maze is finished. It may have just a seed, which gives it new false branches.
    own_options = _changed(Options(), given)
    refuse_changes_to_a_saved_maze(source, replace(own_options, seed=None))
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


def _source_in(given: dict[str, Any], folder: Path) -> Source:
    """Return what an entry's maze is made from."""
    path = folder / given["picture"] if "picture" in given else None
    if path is not None and not _is_file(path):
        raise PicmazeError(f"There is no file {path}", "give one picture's path from the plan")
    picture = picture_or_subject(path, given.get("subject"), given.get("topic"))
    text = given.get("text")
    has_tokens = not given.keys().isdisjoint({"trail", "activity", "quiz"})
    return one_source(picture, text, given.get("plain", False), has_tokens)


def _check_drawable(entry: Entry) -> None:
    """Refuse options that clash, and words that no font has."""
    planned(entry.request(None))
    if entry.source.text is not None:
        from picmaze.words.text import Words  # slow to import

        Words(entry.source.text, entry.options.reading)
    for label in filter(None, (entry.caption, entry.section)):
        font_for_label(one_line(label), entry.options.font, bold=False)


def _respelled(table: Mapping[str, Any]) -> dict[str, Any]:
    """Return it as Python spells it, since keys and values may be as on the command line."""
    given = {str(key).replace("-", "_"): value for key, value in table.items()}
    for key, remedy in NOT_KEYS.items():
        if key in given:
            raise PicmazeError(f"A plan has no {key!r}", remedy)
    for key, option in options_in(*BOOK_TABLES).items():
        if isinstance(given.get(key), str):
            given[key] = option.value.parse(given[key])
    return given


def _with_paths(given: dict[str, Any], folder: Path) -> dict[str, Any]:
    """Make each option that names a file lead there from the plan's folder.

    Some options take the name of a built-in shape or picture too, and such a name is left alone.
    """
    for key, option in options_in(*BOOK_TABLES).items():
        if not isinstance(option.value, File) or not isinstance(given.get(key), str | os.PathLike):
            continue
        value = os.fspath(given[key])
        if "\0" in value:
            raise PicmazeError(
                f"{key}: A path cannot be {value!r}", "write it with / between names"
            )
        path = folder / value
        if option.value.is_output or _is_file(path):
            given[key] = path
        elif not option.value.takes_names or looks_like_a_path(value):
            raise PicmazeError(f"{key}: There is no file {path}", "give its path from the plan")
    return given


def _is_file(path: Path) -> bool:
    """Unlike `Path.is_file`, this is just false for a name that is too long, and the like."""
    return os.path.isfile(path)  # noqa: PTH113


def _changed(choices: AnyTable, given: Mapping[str, Any]) -> AnyTable:
    """Return the table with those of these values that are its own. A bad one is named."""

    def with_keys(keys: list[str]) -> AnyTable:
        return replace(choices, **{key: given[key] for key in keys})

    keys = [key for key in options_in(type(choices)) if key in given]
    try:
        return with_keys(keys)
    except PicmazeError:
        # Add the keys one at a time, to find the one that is refused.
        for count, key in enumerate(keys, 1):
            with _about(key):
                with_keys(keys[:count])
        raise


@contextmanager
def _about(where: str, **fields: Any) -> Iterator[None]:
    """Make any error within say where in the plan it is."""
    try:
        yield
    except PicmazeError as error:
        raise PicmazeError.of(as_in_a_plan(error.problem).about(where), **fields) from None

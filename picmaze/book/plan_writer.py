"""Write a book's plan as TOML, with comments, for someone to edit. `plan_reader` reads it back.

The top of the file has the options of the whole book. Then each puzzle, or *entry*, has its source
and just those options in which it differs from the top.
"""

import os
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import tomli_w

from picmaze.book.choosing import path_of
from picmaze.book.entries import Entry
from picmaze.book.plan import Plan
from picmaze.errors import PicmazeError
from picmaze.options.story import PuzzleStory
from picmaze.options.table import Table, options_in
from picmaze.options.values import File
from picmaze.system.sources import Source

HEAD = """\
# A book of mazes. Edit this file, then build it:  picmaze sheets THIS_FILE -o book.pdf
# The keys are the options of `picmaze sheets`, with _ for -. Paths start from this file's folder.

"""
#: Shown as comments, if they are not set.
HINTS = {
    "title": "Secret Mazes",
    "subtitle": "Find the way, and a picture appears",
    "author": "Your name",
    "copyright": "Copyright \u00a9 Your name. All rights reserved.",
    "how_to": True,
    "blank_backs": True,
    "cover": "cover.pdf",
}
WORDING = '\n# Reword a fixed word, or blank it with "".\n'
WORDING_HINT = '# [wording]\n# maze = "Puzzle {number}"\n'
ENTRIES = """
# Each puzzle has a picture, a subject, a text, or plain = true. It may set any option of maze or
# look, and its own title, story, start_picture, goal_picture and trail.
# For another maze, change its seed. The caption goes on its key. section = "Name" adds a divider.
"""


def plan_text(plan: Plan, folder: Path) -> bytes:
    """Return the file for a plan that is to be saved in this folder.

    Captions, sections and seeds are written out, so that no entry depends on another.
    """
    text = HEAD + _top_of(plan, folder) + _wording_of(plan) + ENTRIES + _entries_of(plan, folder)
    try:
        return text.encode()
    except UnicodeEncodeError as error:  # a file's name can be any bytes
        _, _, line = error.object[: error.end].rpartition("\n")
        raise PicmazeError(f"{line!a} is not UTF-8 text", "rename or retype it") from None


def _top_of(plan: Plan, folder: Path) -> str:
    """Return the options of the whole book that are not the defaults, and hints at some others."""
    # Captions and dividers are written into each entry, and the wording has a table of its own.
    pages = replace(plan.pages, captions=False, dividers=False, wording=None)
    top: dict[str, Any] = {}
    for table in (pages, plan.paper, plan.extras, plan.options, plan.look, plan.story):
        defaults = type(table)()
        top |= _differences(table, defaults, folder)
    hints = tomli_w.dumps({key: value for key, value in HINTS.items() if key not in top})
    comments = "".join(f"# {line}\n" for line in hints.splitlines())
    return tomli_w.dumps(top, multiline_strings=True) + comments


def _wording_of(plan: Plan) -> str:
    wording = plan.pages.wording
    return WORDING + (tomli_w.dumps({"wording": dict(wording)}) if wording else WORDING_HINT)


def _entries_of(plan: Plan, folder: Path) -> str:
    parts = []
    section_before = None
    rows = zip(plan.entries, plan.captions(), plan.sections(), strict=True)
    for number, (entry, caption, section) in enumerate(rows, 1):
        keys: dict[str, Any] = {}
        if section and section != section_before:
            keys["section"] = section.name
        keys |= _source_keys(entry.source, folder)
        if caption != plan.own_caption(entry):  # that follows the word or subject if it is changed
            keys["caption"] = caption
        keys |= _option_keys(entry, plan, folder)
        parts.append(f"\n[[puzzle]]  # {number}\n" + tomli_w.dumps(keys))
        section_before = section
    return "".join(parts)


def _source_keys(source: Source, folder: Path) -> dict[str, Any]:
    """Return the keys that say what a maze is made from."""
    keys: dict[str, Any] = {}
    path = path_of(source)
    if path:
        keys["picture"] = _path_from(folder, path)
    elif source.subject:
        keys["subject"] = source.subject
        if source.topic:
            keys["topic"] = source.topic
    elif source.picture is not None or source.finished is not None:
        raise PicmazeError("A plan can only name pictures that are files", "save this one first")
    if source.text is not None:
        keys["text"] = source.text
    if source.is_plain:
        keys["plain"] = True
    return keys


def _option_keys(entry: Entry, plan: Plan, folder: Path) -> dict[str, Any]:
    """Return the options in which an entry differs from the top."""
    keys: dict[str, Any] = {}
    is_saved_maze = entry.source.finished is not None
    if not is_saved_maze:
        without_seed = replace(plan.options, seed=None)  # so that every entry's is written
        keys |= _differences(entry.options, without_seed, folder)
    # A saved maze takes no options but a seed, which gives it new false branches.
    elif entry.refill:
        keys["seed"] = entry.options.seed
    if entry.cell:
        keys["cell"] = entry.cell
    keys |= _differences(entry.story, PuzzleStory(**vars(plan.story)), folder)
    return keys | _differences(entry.look, plan.look, folder)


def _differences(choices: Table, usual: Table, folder: Path) -> dict[str, Any]:
    """Return the options that are set, and are not as in `usual`, spelt as in a plan."""
    found = {}
    for key, option in options_in(type(choices)).items():
        value = getattr(choices, key)
        if value is None or value == getattr(usual, key):
            continue
        kind = option.value
        # Some options take either a file, or the name of a built-in shape or picture.
        is_file = isinstance(kind, File) and (not kind.takes_names or Path(value).is_file())
        found[key] = _path_from(folder, Path(value)) if is_file else kind.spell(value)
    return found


def _path_from(folder: Path, path: Path) -> str:
    """Return the way from the folder to the file, with / between its names."""
    path = path.parent.resolve() / path.name
    with suppress(ValueError):  # on Windows, no relative path leads to another drive
        path = Path(os.path.relpath(path, folder.resolve()))
    return path.as_posix()

"""Write a plan as TOML, with comments, for someone to edit."""

import os
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import tomli_w

from picmaze.book.choosing import path_of
from picmaze.book.contents import Section
from picmaze.book.plan import Entry, Plan
from picmaze.errors import PicmazeError
from picmaze.options.story import PuzzleStory
from picmaze.options.table import Table, options_in
from picmaze.options.values import File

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
    """Captions, sections and seeds are written out, so that no entry depends on another."""
    pages = replace(plan.pages, captions=False, dividers=False, wording=None)
    top: dict[str, Any] = {}
    for choices in (pages, plan.paper, plan.extras, plan.options, plan.look, plan.story):
        top |= _differences(choices, type(choices)(), folder)
    hints = tomli_w.dumps({key: value for key, value in HINTS.items() if key not in top})
    parts = [
        HEAD,
        tomli_w.dumps(top, multiline_strings=True),
        *(f"# {line}\n" for line in hints.splitlines()),
        WORDING,
    ]
    wording = plan.pages.wording
    parts += [tomli_w.dumps({"wording": dict(wording)}) if wording else WORDING_HINT, ENTRIES]
    before = None
    rows = zip(plan.entries, plan.captions(), plan.sections(), strict=True)
    for number, (entry, caption, section) in enumerate(rows, 1):
        keys = _keys_of(entry, caption, None if section == before else section, plan, folder)
        parts += [f"\n[[puzzle]]  # {number}\n", tomli_w.dumps(keys)]
        before = section
    try:
        return "".join(parts).encode()
    except UnicodeEncodeError as error:
        line = error.object[: error.end].rpartition("\n")[2]
        raise PicmazeError(f"{line!a} is not UTF-8 text", "rename or retype it") from None


def _keys_of(
    entry: Entry, caption: str, begins: Section | None, plan: Plan, folder: Path
) -> dict[str, Any]:
    source = entry.source
    keys: dict[str, Any] = {"section": begins.name} if begins else {}
    if path := path_of(source):
        keys["picture"] = _from(folder, path)
    elif source.subject:
        keys["subject"] = source.subject
    elif source.picture is not None or source.finished is not None:
        raise PicmazeError("A plan can only name pictures that are files", "save this one first")
    if source.text is not None:
        keys["text"] = source.text
    if source.is_plain:
        keys["plain"] = True
    if caption != plan.own_caption(entry):  # that follows the word or subject if it is changed
        keys["caption"] = caption
    if source.finished is None:
        keys |= _differences(entry.options, replace(plan.options, seed=None), folder)
    elif entry.refill:
        keys["seed"] = entry.options.seed
    if entry.cell:
        keys["cell"] = entry.cell
    keys |= _differences(entry.story, PuzzleStory(**vars(plan.story)), folder)
    return keys | _differences(entry.look, plan.look, folder)


def _differences(choices: Table, usual: Table, folder: Path) -> dict[str, Any]:
    found = {}
    for key, option in options_in(type(choices)).items():
        value, kind = getattr(choices, key), option.value
        if value is not None and value != getattr(usual, key):
            is_file = isinstance(kind, File) and (not kind.takes_names or Path(value).is_file())
            found[key] = _from(folder, Path(value)) if is_file else kind.spell(value)
    return found


def _from(folder: Path, path: Path) -> str:
    path = path.parent.resolve() / path.name
    with suppress(ValueError):  # on Windows, no relative path leads to another drive
        path = Path(os.path.relpath(path, folder.resolve()))
    return path.as_posix()

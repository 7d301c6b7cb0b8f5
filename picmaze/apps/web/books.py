"""From an order to the files of a class set or a book.

Both are made as plans in which every puzzle has its own seed, and in a book its own age. A maze
thus stays as it is when others are moved, added or removed.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any
from zlib import crc32

from flask import abort

from picmaze import Book, sheets
from picmaze.apps.web.controls import FOR_A_BOOK, choices_in
from picmaze.apps.web.downloads import zipped
from picmaze.apps.web.lists import names_in
from picmaze.apps.web.messages import refuse
from picmaze.apps.web.orders import LIMITS, Order
from picmaze.system.workers import Progress

WORKERS = 2  # they are other processes, so the page goes on answering while they work


@dataclass(frozen=True)
class Printed:
    book: Book
    #: By name, in the order in which they are shown.
    files: dict[str, bytes]


#: It is given an empty folder to work in.
Printing = Callable[[Path, Progress], Printed]


def printing_for(order: Order) -> Printing:
    """The order is checked now, and carried out later."""
    choices = choices_in(order.fields, FOR_A_BOOK)
    choices["language"] = order.language
    if "names" in order.fields:
        use = "trail" if order.fields.get("sheets_as") == "worksheets" else "text"
        named = _named_puzzles(names_in(order), use, choices.get("seed", 0))
        return partial(_class_set, list(named), choices)
    entries = order.listed("entries", dict)
    if len(entries) > LIMITS["puzzles"]:
        refuse("too_many_puzzles", most=LIMITS["puzzles"])
    pictures = {f"picture-{at}{suffix}": data for at, (suffix, data) in enumerate(order.files, 1)}
    puzzles = [_entry(each, list(pictures)) for each in entries]
    return partial(_book, puzzles, pictures, choices)


def _named_puzzles(names: list[str], use: str, seed: int) -> Iterator[dict[str, Any]]:
    """A seed follows from the name, and not from its place. Children who share a name differ."""
    seen = Counter[str]()
    for name in names:
        seen[name] += 1
        yield {use: name, "seed": crc32(ascii((seed, name, seen[name])).encode())}


def _entry(given: dict[str, Any], pictures: list[str]) -> dict[str, Any]:
    entry = {key: given[key] for key in ("seed", "age") if key in given}
    if "subject" in given:
        return entry | {"subject": given["subject"]}
    if given.get("file") not in range(len(pictures)):
        abort(400)
    return entry | {"picture": pictures[int(given["file"])]}


def _class_set(
    puzzles: list[dict[str, Any]], choices: dict[str, Any], folder: Path, progress: Progress
) -> Printed:
    choices = choices | {"answers": "separate", "workers": WORKERS, "progress": progress}
    book = sheets({"puzzle": puzzles}, folder / "class.pdf", **choices)
    return Printed(book, {path.name: path.read_bytes() for path in book.files})


def _book(
    entries: list[dict[str, Any]],
    pictures: dict[str, bytes],
    choices: dict[str, Any],
    folder: Path,
    progress: Progress,
) -> Printed:
    for name, data in pictures.items():
        (folder / name).write_bytes(data)
    puzzles = [
        each | {"picture": folder / each["picture"]} if "picture" in each else each
        for each in entries
    ]
    plan, cover = folder / "book.toml", folder / "cover.pdf"
    sheets(choices | {"title_page": True, "cover": cover, "puzzle": puzzles}, plan=plan)
    archive = zipped(sorted(folder.iterdir()))
    book = sheets(plan, pdf := folder / "book.pdf", workers=WORKERS, progress=progress)
    files = {path.name: path.read_bytes() for path in (cover, pdf)}
    return Printed(book, files | {"plan.zip": archive})

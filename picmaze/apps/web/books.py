"""From an order to the files of a class set or a book.

Both are made as plans in which every puzzle has its own seed, and in a book its own age. A maze
thus stays as it is when others are moved, added or removed, and is taken from a cache of those that
were made before. Pages and files are drawn only when they are asked for.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zlib import crc32

from flask import abort

from picmaze import Book, sheets
from picmaze.api.proofs import Leaf, MazeCache, Proof, ProofFile
from picmaze.apps.web.controls import FOR_A_BOOK, choices_in, never_downloading
from picmaze.apps.web.downloads import zipped
from picmaze.apps.web.lists import names_in
from picmaze.apps.web.messages import refuse
from picmaze.apps.web.orders import LIMITS, Order
from picmaze.system.workers import Progress

#: The mazes that are made at once. They are in other processes, so the page goes on answering.
WORKERS = 2
#: The mazes that are kept in memory: enough for three of the longest books.
MOST_CACHED = 3 * LIMITS["puzzles"]

_maze_cache = MazeCache(MOST_CACHED)


@dataclass(frozen=True)
class Printed:
    """A class set or a book that has been made."""

    book: Book
    #: The pages of each PDF, by its name, in the order in which they are shown.
    leaves: dict[str, list[Leaf]]
    #: For the name of each download, what makes its contents.
    files: dict[str, Callable[[], bytes]]


#: The work of making one set or book.
Printing = Callable[[Progress], Printed]


def printing_for(order: Order) -> Printing:
    """Check an order now, and return the work that will carry it out later."""
    choices = choices_in(order.fields, FOR_A_BOOK)
    choices["language"] = order.language
    if "names" in order.fields:
        use = "trail" if order.fields.get("sheets_as") == "worksheets" else "text"
        named = _named_puzzles(names_in(order), use, choices.get("seed", 0))
        return partial(_class_set, list(named), choices)
    entries = order.listed("entries", dict)
    if not entries:
        refuse("no_pictures")
    if len(entries) > LIMITS["puzzles"]:
        refuse("too_many_puzzles", most=LIMITS["puzzles"])
    pictures = {
        f"picture-{number}{upload.suffix}": upload.data
        for number, upload in enumerate(order.files, start=1)
    }
    puzzles = [_entry(each, list(pictures)) for each in entries]
    return partial(_book, puzzles, pictures, never_downloading(choices))


def _named_puzzles(names: list[str], use: str, seed: int) -> Iterator[dict[str, Any]]:
    """Yield a plan's entry for each name, which is its `use`: the text or the trail.

    A seed follows from the name, and not from its place. Children who share a name differ.
    """
    seen = Counter[str]()
    for name in names:
        seen[name] += 1
        identity = ascii((seed, name, seen[name]))
        yield {use: name, "seed": crc32(identity.encode())}


def _entry(given: dict[str, Any], pictures: list[str]) -> dict[str, Any]:
    """Return a plan's entry for one puzzle of a book: of a ready picture, or of an upload."""
    entry: dict[str, Any] = {key: given[key] for key in ("seed", "age") if key in given}
    if "subject" in given:
        return entry | {"subject": given["subject"]}
    if given.get("file") not in range(len(pictures)):
        abort(400)
    if given.get("staysWhole"):
        entry["cut_out"] = False
    return entry | {"picture": pictures[int(given["file"])]}


def _class_set(
    puzzles: list[dict[str, Any]], choices: dict[str, Any], progress: Progress
) -> Printed:
    plan = choices | {"answers": "separate", "puzzle": puzzles}
    proof = Proof(plan, _maze_cache, WORKERS, progress)
    sheets_part, key_part = proof.parts
    return _printed(proof.book, {"class.pdf": sheets_part, "class-answers.pdf": key_part})


def _book(
    entries: list[dict[str, Any]],
    pictures: dict[str, bytes],
    choices: dict[str, Any],
    progress: Progress,
) -> Printed:
    """Make a book with a cover. Its plan and its pictures are a download too."""

    def plan_in(folder: Path) -> dict[str, Any]:
        for name, data in pictures.items():
            (folder / name).write_bytes(data)
        puzzles = [
            each | {"picture": folder / each["picture"]} if "picture" in each else each
            for each in entries
        ]
        return choices | {"title_page": True, "cover": folder / "cover.pdf", "puzzle": puzzles}

    def archive() -> bytes:
        with TemporaryDirectory() as name:
            folder = Path(name)
            sheets(plan_in(folder), plan=folder / "book.toml")
            return zipped(sorted(folder.iterdir()))

    with TemporaryDirectory() as name:
        proof = Proof(plan_in(Path(name)), _maze_cache, WORKERS, progress)
    inside, cover = proof.parts
    printed = _printed(proof.book, {"cover.pdf": cover, "book.pdf": inside})
    printed.files["plan.zip"] = archive
    return printed


def _printed(book: Book, parts: dict[str, ProofFile]) -> Printed:
    return Printed(
        book,
        leaves={name: part.leaves for name, part in parts.items()},
        files={name: cache(part.pdf) for name, part in parts.items()},
    )

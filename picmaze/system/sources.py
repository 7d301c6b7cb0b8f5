"""What a maze can be made from: a picture, words, a saved maze, or nothing.

Whatever a caller gives, be it a path, bytes, a stream, an image or a folder, becomes a `Source`
here. A file is not opened yet, so a source is cheap to send to a worker.
"""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import IO, Any

import numpy as np
from PIL import Image

from picmaze.errors import PicmazeError, unreadable
from picmaze.model.maze import Maze
from picmaze.options.checks import StrPath, check_type
from picmaze.system.identities import Identity, identities
from picmaze.system.signature import holds, is_picmazes_own

Picture = StrPath | bytes | IO[bytes] | Image.Image | np.ndarray
#: A source's picture. That of a ready picture is a function, which draws it if it is needed.
SourcePicture = Path | bytes | Image.Image | np.ndarray | Callable[[], Image.Image]

#: What picmaze takes from a folder, beside the formats that Pillow knows.
MORE_SUFFIXES = {".heic", ".heif", ".hif", ".svg", ".svgz", ".json"}
#: Pillow knows these too, but they are documents, films or scientific data.
NOT_DRAWINGS = {".eps", ".ps", ".mpg", ".mpeg", ".h5", ".hdf", ".grib", ".bufr"}
#: Characters of a file's name that are kept in an output's, so that it is not too long to write.
LONGEST_STEM = 70
#: How JSON starts: a brace, after any byte-order mark, space, or zero bytes of UTF-16.
JSON_START = re.compile(rb"[\xef\xbb\xbf\xff\xfe\0\s]*\{")


@dataclass(frozen=True, eq=False)
class Source:
    """A picture, a text or a finished maze. With none of them, the maze is plain."""

    #: For messages.
    name: str
    #: For default file names.
    stem: str
    picture: SourcePicture | None = None
    text: str | None = None
    #: A saved maze: its file, that file's bytes, or the maze itself.
    finished: Path | bytes | Maze | None = None
    #: The files that it came from, which no output may replace.
    inputs: frozenset[Identity] = frozenset()
    #: Whether every dark mark in the picture is meant, as on the drawing page's pad.
    is_ink: bool = False
    #: Whether no source was named at all. The maze is then plain, or a scene with any hero.
    is_left_open: bool = False
    #: If it is a ready picture: its id, and the topic that it was chosen from.
    subject: str | None = None
    topic: str | None = None
    #: A source equals only itself, and the copies of it that are sent to a worker.
    _mark: bytes = field(default_factory=partial(os.urandom, 16), init=False, repr=False)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Source) and self._mark == other._mark

    def __hash__(self) -> int:
        return hash(self._mark)

    @property
    def category(self) -> str:
        """Its kind, in the words that the rules of `options.combining` use."""
        if self.finished is not None:
            return "saved"
        if self.picture is not None:
            return "picture" if self.text is None else "both"
        return "plain" if self.text is None else "words"

    @property
    def is_plain(self) -> bool:
        return self.picture is None and self.text is None and self.finished is None


PLAIN = Source("the plain maze", "plain")
LEFT_OPEN = Source("the maze", "plain", is_left_open=True)


def text_source(text: str) -> Source:
    check_type("text", text, str, "words")
    return Source(repr(text), "secret", text=text)  # a file's name must not give the words away


def source_of(given: Picture | Source) -> Source:
    """Return the source for a picture or a saved maze, in whatever form it is given."""
    if isinstance(given, Source):
        return given
    if isinstance(given, Image.Image | np.ndarray):
        opened_from = identities(getattr(given, "filename", None))
        return Source("The picture", "picture", given, inputs=opened_from)
    if isinstance(given, str | os.PathLike):
        return _file_source(Path(given))
    if hasattr(given, "read"):
        return _data_source(given.read(), identities(given))
    return _data_source(given, frozenset())


def _file_source(path: Path) -> Source:
    if path.suffix.lower() != ".json":
        return Source(str(path), path.stem[:LONGEST_STEM], picture=path, inputs=identities(path))
    # A saved maze is usually called x-maze.json, and x-maze-maze.png would be silly.
    stem = path.stem.removesuffix("-maze")[:LONGEST_STEM]
    return Source(str(path), stem, finished=path, inputs=identities(path))


def _data_source(given: Any, inputs: frozenset[Identity]) -> Source:
    check_type(
        "picture", given, bytes | bytearray | memoryview, "a path, a binary file or an image"
    )
    data = bytes(given)
    if JSON_START.match(data):
        return Source("The file", "saved", finished=data, inputs=inputs)
    return Source("The picture", "picture", picture=data, inputs=inputs)


def one_source(
    given: Picture | Source | None, text: str | None, plain: bool, has_tokens: bool = False
) -> Source:
    """Return the source of one maze, or refuse several. A picture may have a text.

    Only a maze with tokens, such as the letters of a trail, may do without.
    """
    if has_tokens and given is None and text is None and not plain:
        return LEFT_OPEN
    source = PLAIN if given is None else source_of(given)
    has_content = given is not None or text is not None
    is_both_or_neither = has_content == bool(plain)
    if is_both_or_neither or (source.finished and text is not None):
        raise PicmazeError(
            "A maze has one source",
            "give just one of a picture, `subject` or `text`, a saved maze, or `plain`",
        )
    if text is None:
        return source
    words = text_source(text)
    return words if given is None else replace(source, text=words.text)


def gather(given: Iterable[Picture | Source]) -> tuple[list[Source], list[Path]]:
    """Return the sources, and the pictures that were skipped because picmaze wrote them.

    A folder stands for the pictures and saved mazes in it, in natural order.
    """
    sources: list[Source] = []
    passed_over: list[Path] = []
    for item in given:
        if not isinstance(item, str | os.PathLike) or not os.path.isdir(item):  # noqa: PTH112
            sources.append(source_of(item))
            continue
        found = sorted(_pictures_in(Path(item)), key=_natural_order)
        own = [path for path in found if is_picmazes_own(path)]
        if len(own) == len(found):
            but = " but picmaze's own mazes" if own else ""
            raise PicmazeError(f"There are no pictures in {item}{but}", "give a folder with some")
        sources += (source_of(path) for path in found if path not in own)
        passed_over += own
    return sources, passed_over


def _pictures_in(folder: Path) -> Iterator[Path]:
    suffixes = (Image.registered_extensions().keys() | MORE_SUFFIXES) - NOT_DRAWINGS
    try:
        for path in folder.iterdir():
            suffix = path.suffix.lower()
            if suffix not in suffixes or path.name.startswith(".") or not path.is_file():
                continue
            if suffix != ".json" or holds(path, '"picmaze"'):  # other programs write JSON too
                yield path
    except OSError as error:
        raise unreadable(folder, error) from error


def _natural_order(path: Path) -> tuple[object, ...]:
    """Return a key to sort by, with which cat2 comes before cat10."""
    parts = re.split(r"(\d+)", path.stem.casefold())  # text, a number, text, and so on
    words_and_numbers = [int(part) if index % 2 else part for index, part in enumerate(parts)]
    return words_and_numbers, path.name

"""What a maze can be made from."""

import csv
import os
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import numpy as np
from PIL import Image

from picmaze.errors import PicmazeError, unreadable
from picmaze.options import StrPath

Picture = StrPath | bytes | Image.Image | np.ndarray
MORE_SUFFIXES = {".heic", ".heif", ".hif", ".svg", ".svgz", ".json"}
NOT_DRAWINGS = {".pdf", ".eps", ".ps", ".mpg", ".mpeg", ".h5", ".hdf", ".grib", ".bufr"}
SNIFF_BYTES = 64


@dataclass(frozen=True, eq=False)
class Source:
    kind: Literal["picture", "text", "plain", "saved"]
    #: For messages.
    name: str
    #: For default file names.
    stem: str
    content: Picture = ""

    @property
    def path(self) -> Path | None:
        return self.content if isinstance(self.content, Path) else None


PLAIN = Source("plain", "the plain maze", "plain")


def text_source(text: str) -> Source:
    words = re.findall(r"\w+", text.replace("\\n", " ").lower())
    return Source("text", repr(text), "-".join(words)[:40] or "text", text)


def source_of(given: Picture) -> Source:
    """A picture or a saved maze."""
    if isinstance(given, Image.Image | np.ndarray):
        return Source("picture", "The picture", "picture", given)
    if isinstance(given, bytes):
        if _is_json(given):
            return Source("saved", "The file", "saved", given)
        return Source("picture", "The picture", "picture", given)
    path = Path(given)
    saved = path.suffix.lower() == ".json"
    # A saved maze is usually called x-maze.json, and x-maze-maze.png would be silly.
    stem = path.stem.removesuffix("-maze") if saved else path.stem
    return Source("saved" if saved else "picture", str(path), stem[:70], path)


def _is_json(data: bytes) -> bool:
    return data[:SNIFF_BYTES].lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"{")


def one_source(given: Picture | None, text: str | None, plain: bool) -> Source:
    if (given is not None) + (text is not None) + plain != 1:
        raise PicmazeError("Give just one of these: a picture, a saved maze, --text or --plain.")
    if given is not None:
        return source_of(given)
    return PLAIN if text is None else text_source(text)


def gather(given: Iterable[Picture]) -> list[Source]:
    """Folders stand for the pictures and saved mazes in them, in natural order."""
    sources: list[Source] = []
    for item in given:
        is_folder = isinstance(item, str | os.PathLike) and os.path.isdir(item)  # noqa: PTH112
        sources += map(source_of, _pictures_in(Path(item)) if is_folder else [item])  # type: ignore[arg-type]
    return sources


def _pictures_in(folder: Path) -> list[Path]:
    suffixes = (Image.registered_extensions().keys() | MORE_SUFFIXES) - NOT_DRAWINGS

    def wanted(path: Path) -> bool:
        suffix = path.suffix.lower()
        if path.name.startswith(".") or suffix not in suffixes or not path.is_file():
            return False
        return suffix != ".json" or b'"picmaze"' in read_bytes(path, 10**6)

    try:
        found = sorted(filter(wanted, folder.iterdir()), key=_natural_order)
    except OSError as error:
        raise unreadable(folder, error) from error
    if not found:
        raise PicmazeError(f"There are no pictures in {folder}; give a folder that has some.")
    return found


def _natural_order(path: Path) -> tuple[object, ...]:
    parts = re.split(r"(\d+)", path.stem.casefold())
    return [int(part) if at % 2 else part for at, part in enumerate(parts)], path.name


def read_bytes(path: Path, most: int = -1) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(most)
    except OSError as error:
        raise unreadable(path, error) from error


def read_words(path: Path) -> list[str]:
    """One entry for each line that is not blank."""
    try:
        text = read_bytes(path).decode("utf-8-sig")
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        raise PicmazeError(f"{path} is not UTF-8 text; save it again as UTF-8, or as CSV UTF-8.")
    # A spreadsheet pads rows with separators, and quotes a cell that holds one.
    lines = [re.sub(r"^[\s,;]+|[\s,;]+$", "", line) for line in text.splitlines()]
    quoted = re.compile(r'"(?:[^"]|"")*"')
    words = [next(csv.reader([line]))[0] if quoted.fullmatch(line) else line for line in lines]
    if not any(words := [" ".join(word.split()) for word in words]):
        raise PicmazeError(f"There are no words in {path}; put one on each line.")
    return [word for word in words if word]

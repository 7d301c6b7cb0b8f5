"""Where an output goes, and the format that its name asks for.

What may be replaced depends on who chose a file's name:

    Path           the user           replaces whatever is there
    DerivedName    follows from it    replaces only a file that picmaze wrote
    DefaultName    picmaze            replaces nothing, and takes a number instead
"""

import io
import os
import re
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from picmaze.errors import PicmazeError
from picmaze.options.checks import StrPath, check_choice

#: The place for a frame's number in a name, as in frames/%04d.png.
FRAME_NUMBER = re.compile(r"%(0?\d?)d")


@dataclass(frozen=True)
class DefaultName:
    """A name that the user did not choose. It gets a number rather than replace a file."""

    path: Path

    def __fspath__(self) -> str:
        return str(self.path)


@dataclass(frozen=True)
class DerivedName:
    """A name that follows from the user's, as an answer's does. It replaces only picmaze's own."""

    path: Path

    def __fspath__(self) -> str:
        return str(self.path)


FileName = Path | DefaultName | DerivedName
Target = FileName | IO[bytes]


def target_of(given: StrPath | IO[bytes]) -> Target:
    """Check what a caller gave as an output."""
    # It is path-like, so would otherwise be taken for a name that the user chose.
    if isinstance(given, DefaultName):
        return given
    if isinstance(given, str | os.PathLike):
        if "\0" not in os.fspath(given):
            return Path(given)
    elif hasattr(given, "write") and not isinstance(given, io.TextIOBase):
        return given
    raise PicmazeError(f"Cannot write to {given!r:.40}", "give a path or a binary file")


def format_of(target: Target, formats: Collection[str], chosen: str | None = None) -> str:
    """Return the format that was `chosen`, or else the one that the target's suffix names.

    A stream has no suffix, so needs one chosen. A PNG whose name has a place for a number is
    "frames", if that is among the `formats`. It can be asked for in no other way.
    """
    if chosen is not None or not isinstance(target, FileName):
        check_choice("format", chosen, [kind for kind in formats if kind != "frames"])
        return str(chosen)
    path = Path(target)
    kind = path.suffix.lower()[1:]
    if "frames" in formats and kind == "png" and is_pattern(target):
        return "frames"
    if kind not in formats or kind == "frames":
        listed = ("a pattern like frames/%04d.png" if f == "frames" else f".{f}" for f in formats)
        raise PicmazeError(
            f"Cannot tell what to write to {path} from its suffix", f"use {', '.join(listed)}"
        )
    return kind


def is_pattern(target: Target) -> bool:
    return isinstance(target, Path) and bool(FRAME_NUMBER.search(target.name))


def beside(path: Path, word: str) -> Path:
    """x.png gives x-word.png."""
    return path.with_name(f"{path.stem}-{word}{path.suffix}")


def companion(target: FileName, word: str) -> FileName:
    """The name of a file that goes with this one: x-maze.png, by default, has x-solution.png."""
    path = Path(target)
    if not isinstance(target, DefaultName):
        return DerivedName(beside(path, word))
    return DefaultName(beside(path.with_stem(path.stem.removesuffix("-maze")), word))

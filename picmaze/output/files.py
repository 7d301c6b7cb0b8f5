"""Write files so that either all of them appear, whole, or none does."""

import os
import re
import secrets
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import IO, Self

from picmaze.errors import PicmazeError

FRAME_NUMBER = re.compile(r"%(0?\d?)d")


class Staging:
    """Files are written beside their places, and moved there when the `with` block succeeds."""

    def __init__(self, inputs: Iterable[Path | None] = ()) -> None:
        self._inputs = {_identity(path) for path in inputs if path} - {None}
        self._drafts: dict[Path, Path] = {}
        self._new_folders: list[Path] = []

    @property
    def paths(self) -> list[Path]:
        return list(self._drafts)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        try:
            for path, draft in self._drafts.items() if failure is None else ():
                with _explained(path):
                    draft.replace(path.resolve())
        finally:
            for draft in self._drafts.values():
                draft.unlink(missing_ok=True)
            for folder in self._new_folders if failure else ():
                with suppress(OSError):
                    folder.rmdir()

    def make_folder(self, folder: Path) -> None:
        with _explained(folder):
            self._new_folders += [path for path in (folder, *folder.parents) if not path.exists()]
            folder.mkdir(parents=True, exist_ok=True)

    @contextmanager
    def open(self, path: Path) -> Iterator[IO[bytes]]:
        if _identity(path) in self._inputs:
            raise PicmazeError(f"{path} is an input, and would be lost; choose another name.")
        if path in self._drafts:
            raise PicmazeError(f"Two outputs would both be {path}; give them different names.")
        with _explained(path):
            if path.is_dir():
                raise PicmazeError(f"{path} is a folder; give a file's name.")
            draft = path.resolve().with_name(f".picmaze-{secrets.token_hex(6)}.part")
            with draft.open("xb") as file:
                self._drafts[path] = draft
                yield file


def _identity(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_dev, status.st_ino


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except FileNotFoundError as error:
        raise PicmazeError(f"There is no folder {path.parent}; create it first.") from error
    except OSError as error:
        reason = error.strerror or error
        raise PicmazeError(f"Cannot write {path}: {reason}; choose another place.") from error


def format_of(path: Path, formats: Collection[str]) -> str:
    """The suffix, or "frames" for a numbered pattern where that is one of the formats."""
    suffix = path.suffix.lower()
    if "frames" in formats and suffix == ".png" and FRAME_NUMBER.search(path.name):
        return "frames"
    if suffix not in formats:
        listed = ", ".join(
            "a pattern like frames/%04d.png" if f == "frames" else f for f in formats
        )
        raise PicmazeError(f"Cannot tell what to write to {path} from its suffix; use {listed}.")
    return suffix


def beside(path: Path, word: str) -> Path:
    """x.png gives x-word.png."""
    return path.with_name(f"{path.stem}-{word}{path.suffix}")


def unused_names(
    folder: Path, stem: str, endings: Iterable[str], taken: Collection[str] = ()
) -> list[Path]:
    """The stem with each ending, numbered alike if any exists or is taken (in lower case)."""
    plain = [folder / f"{stem}{ending}" for ending in endings]
    numbered = ([beside(path, str(n)) if n > 1 else path for path in plain] for n in count(1))
    return next(
        names
        for names in numbered
        if not any(name.name.lower() in taken or os.path.lexists(name) for name in names)
    )

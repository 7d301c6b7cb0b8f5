"""Write files so that either all of them appear, whole, or none does.

While the work goes on, every file's bytes are kept one after another in a temporary file, the
*spool*. At the end, each is copied to a hidden *part* beside its place, and only when all of those
are written are they renamed.
"""

import os
import shutil
import stat
from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import IO, Self

from picmaze.errors import PicmazeError
from picmaze.output.names import DefaultName, DerivedName, FileName, Target
from picmaze.output.placing import (
    check_folder,
    claim,
    explained,
    make_folder,
    put,
    quietly,
    real_path,
    scratch_name,
)
from picmaze.system.identities import Identity, identities
from picmaze.system.signals import signals_held
from picmaze.system.signature import is_picmazes_own

#: The bytes that are kept in memory. More go to a file that has no name, so none can be left.
IN_MEMORY = 200_000
#: The bytes that are copied at a time.
CHUNK = 1_000_000


@dataclass(frozen=True)
class _Draft:
    """A file that has been written to the spool."""

    target: Target
    #: Where its bytes are in the spool.
    start: int
    length: int


class FileSet:
    """Nothing is put in place until the `with` block succeeds. Then `paths` lists the files."""

    def __init__(self, inputs: Collection[Identity] = (), taken: Collection[str] = ()) -> None:
        """No file will replace one of the `inputs`.

        No default name will be one of those `taken`, which are given in lower case.
        """
        self.paths: list[Path] = []
        self._inputs = inputs
        self._taken = taken
        self._drafts: list[_Draft] = []
        self._reserved: set[str] = set()
        self._folders: list[Path] = []
        self._spool = SpooledTemporaryFile(IN_MEMORY)  # noqa: SIM115

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        with self._spool:
            if failure is None:
                self._commit()

    def make_folder(self, folder: Path) -> None:
        """Ask for a folder, which like the files is made only at the end."""
        self._folders.append(folder)

    def reserve(self, target: Target) -> None:
        """Refuse a target that cannot be written, before any work is spent on it."""
        if not isinstance(target, FileName):
            return
        path = Path(target)
        with explained(path):
            if not any(path.is_relative_to(folder) for folder in self._folders):
                check_folder(real_path(path).parent)
            if not isinstance(target, DefaultName):
                self._check_replaceable(path, is_derived=isinstance(target, DerivedName))
        place = str(real_path(path)).casefold()  # case makes no difference on Windows and macOS
        if place in self._reserved:
            raise PicmazeError(f"Two outputs would both be {path}", "give them different names")
        self._reserved.add(place)

    def write(self, target: Target, data: bytes) -> None:
        with self.open(target) as file:
            file.write(data)

    @contextmanager
    def open(self, target: Target, reserved: bool = False) -> Iterator[IO[bytes]]:
        """A file for a writer, which may seek in it. Say if the target was `reserved` already."""
        if not reserved:
            self.reserve(target)
        with explained("a temporary file"), SpooledTemporaryFile(IN_MEMORY) as file:
            yield file
            start = self._spool.tell()
            file.seek(0)
            shutil.copyfileobj(file, self._spool)
            self._drafts.append(_Draft(target, start, self._spool.tell() - start))

    def _check_replaceable(self, path: Path, is_derived: bool) -> None:
        try:
            mode = path.stat().st_mode
        except FileNotFoundError:
            return
        if not identities(path).isdisjoint(self._inputs):
            raise PicmazeError(f"{path} is an input, and would be lost", "choose another name")
        if not stat.S_ISREG(mode):
            what = "a folder" if stat.S_ISDIR(mode) else "not an ordinary file"
            raise PicmazeError(f"{path} is {what}", "give a file's name")
        if not mode & stat.S_IWUSR or not os.access(path, os.W_OK):
            raise PicmazeError(f"{path} is read-only", "choose another name, or make it writable")
        if is_derived and not is_picmazes_own(path):
            raise PicmazeError(
                f"{path} would be replaced, and picmaze did not write it",
                "move it away, or choose another name",
            )

    def _commit(self) -> None:
        """Put every file in place; or, if any step fails, undo all those before it."""
        with ExitStack() as undo:
            for folder in self._folders:
                make_folder(folder, undo)
            targets = [draft.target for draft in self._drafts]
            default_names = [each for each in targets if isinstance(each, DefaultName)]
            with signals_held():  # a name is known to be ours only once its file is there
                claimed = claim(default_names, self._taken, undo)

            parts: dict[Path, Path] = {}
            for draft in self._drafts:
                if isinstance(draft.target, FileName):
                    path = claimed.get(draft.target, Path(draft.target))
                    parts[path] = self._write_beside(path, draft, undo)
            replaced = [
                put(part, path, path in claimed.values(), undo) for path, part in parts.items()
            ]
            for draft in self._drafts:  # streams come last, as they cannot be undone
                if not isinstance(draft.target, FileName):
                    self._copy(draft, draft.target)

            with signals_held():
                undo.pop_all()  # from here, there is no way back
                for old in replaced:
                    quietly(old.unlink)
        self.paths = list(parts)

    def _write_beside(self, path: Path, draft: _Draft, undo: ExitStack) -> Path:
        part = scratch_name(path)
        undo.callback(quietly, part.unlink)
        with explained(path), part.open("xb") as file:
            with suppress(OSError):  # a new file, or a disk that has no modes
                shutil.copymode(path, part)
            self._copy(draft, file)
        return part

    def _copy(self, draft: _Draft, file: IO[bytes]) -> None:
        self._spool.seek(draft.start)
        for done in range(0, draft.length, CHUNK):
            file.write(self._spool.read(min(CHUNK, draft.length - done)))

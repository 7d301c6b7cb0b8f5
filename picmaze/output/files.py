"""Write files so that either all of them appear, whole, or none does."""

import os
import secrets
import shutil
import stat
from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import IO, Self

from picmaze.errors import PicmazeError
from picmaze.output.names import DefaultName, DerivedName, FileName, Target, beside
from picmaze.system.signals import signals_held
from picmaze.system.sources import Identity, identities, is_picmazes_own

IN_MEMORY = 200_000  # bytes; more goes to a temporary file that has no name, so none can be left
CHUNK = 1_000_000


@dataclass(frozen=True)
class _Draft:
    target: Target
    #: Where its bytes are in the spool.
    start: int
    length: int


class FileSet:
    """Nothing is put in place until the `with` block succeeds. Then `paths` lists the files."""

    def __init__(self, inputs: Collection[Identity] = (), taken: Collection[str] = ()) -> None:
        """No default name will be one of `taken`, which are in lower case, in any letter case."""
        self.paths: list[Path] = []
        self._inputs, self._taken = inputs, taken
        self._drafts: list[_Draft] = []
        self._places: set[str] = set()
        self._folders: list[Path] = []
        self._spool = SpooledTemporaryFile(IN_MEMORY)  # noqa: SIM115

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        with self._spool:
            if failure is None:
                self._commit()

    def make_folder(self, folder: Path) -> None:
        self._folders.append(folder)

    def reserve(self, target: Target) -> None:
        """Refuse a target that cannot be written, before any work is spent on it."""
        if not isinstance(target, FileName):
            return
        path = Path(target)
        with _explained(path):
            if not any(path.is_relative_to(folder) for folder in self._folders):
                _check_folder(Path(os.path.realpath(path)).parent)
            if not isinstance(target, DefaultName):
                self._check_replaceable(path, named=not isinstance(target, DerivedName))
        # Letter case makes no difference on Windows and macOS.
        if (place := os.path.realpath(path).casefold()) in self._places:
            raise PicmazeError(f"Two outputs would both be {path}", "give them different names")
        self._places.add(place)

    def write(self, target: Target, data: bytes) -> None:
        with self.open(target) as file:
            file.write(data)

    @contextmanager
    def open(self, target: Target, reserved: bool = False) -> Iterator[IO[bytes]]:
        if not reserved:
            self.reserve(target)
        with _explained("a temporary file"), SpooledTemporaryFile(IN_MEMORY) as file:
            yield file
            start = self._spool.tell()
            file.seek(0)
            shutil.copyfileobj(file, self._spool)
            self._drafts.append(_Draft(target, start, self._spool.tell() - start))

    def _check_replaceable(self, path: Path, named: bool) -> None:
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
        if not named and not is_picmazes_own(path):
            raise PicmazeError(
                f"{path} would be replaced, and picmaze did not write it",
                "move it away, or choose another name",
            )

    def _commit(self) -> None:
        """Each step notes how to undo itself first, so a failure at any point changes nothing."""
        with ExitStack() as undo:
            for folder in self._folders:
                _make_folder(folder, undo)
            names = [d.target for d in self._drafts if isinstance(d.target, DefaultName)]
            with signals_held():  # a name is known to be ours only once its file is there
                claimed = _claim(names, self._taken, undo)
            parts = []
            for draft in self._drafts:
                if isinstance(draft.target, FileName):
                    path = claimed.get(draft.target, Path(draft.target))
                    parts.append((path, self._write_beside(path, draft, undo)))
            replaced = [_put(part, path, path in claimed.values(), undo) for path, part in parts]
            for draft in self._drafts:
                if not isinstance(draft.target, FileName):
                    self._copy(draft, draft.target)
            with signals_held():
                undo.pop_all()
                for old in replaced:
                    _quietly(old.unlink)
        self.paths = [path for path, _ in parts]

    def _write_beside(self, path: Path, draft: _Draft, undo: ExitStack) -> Path:
        part = _scratch_name(path)
        undo.callback(_quietly, part.unlink)
        with _explained(path), part.open("xb") as file:
            with suppress(OSError):  # a new file, or a disk that has no modes
                shutil.copymode(path, part)
            self._copy(draft, file)
        return part

    def _copy(self, draft: _Draft, file: IO[bytes]) -> None:
        self._spool.seek(draft.start)
        for done in range(0, draft.length, CHUNK):
            file.write(self._spool.read(min(CHUNK, draft.length - done)))


def _check_folder(folder: Path) -> None:
    if stat.S_ISDIR(folder.stat().st_mode) and not os.access(folder, os.W_OK):
        raise PicmazeError(f"The folder {folder} is read-only", "choose another place")


def _make_folder(folder: Path, undo: ExitStack) -> None:
    with _explained(folder):
        for each in reversed([folder, *folder.parents]):
            if not each.exists():
                undo.callback(_quietly, each.rmdir)
        folder.mkdir(parents=True, exist_ok=True)


def _claim(
    names: list[DefaultName], taken: Collection[str], undo: ExitStack
) -> dict[FileName, Path]:
    """Create the files, empty, under the first number at which none of them exists."""
    for number in count(1):
        paths = [beside(name.path, str(number)) if number > 1 else name.path for name in names]
        if any(path.name.lower() in taken for path in paths):
            continue
        with ExitStack() as attempt, suppress(FileExistsError):
            for path in paths:
                with _explained(path, but=FileExistsError):
                    path.touch(exist_ok=False)
                attempt.callback(_quietly, path.unlink)
            undo.push(attempt.pop_all())
            break
    return dict(zip(names, paths, strict=True))


def _put(part: Path, path: Path, ours: bool, undo: ExitStack) -> Path:
    """Move a finished part into place. Returns where the file that was there is kept."""
    place, old = Path(os.path.realpath(path)), _scratch_name(path)
    with _explained(path):
        if place.exists() and not ours:
            undo.callback(_quietly, lambda: old.replace(place))
            place.rename(old)
        else:
            undo.callback(_quietly, place.unlink)
        part.replace(place)
    return old


def _scratch_name(path: Path) -> Path:
    return Path(os.path.realpath(path)).with_name(f".picmaze-{secrets.token_hex(6)}.part")


def _quietly(step: Callable[[], object]) -> None:
    with suppress(OSError):
        step()


@contextmanager
def _explained(what: Path | str, but: type[OSError] | tuple[()] = ()) -> Iterator[None]:
    try:
        yield
    except but:
        raise
    except FileNotFoundError as error:
        raise PicmazeError(f"There is no folder {Path(what).parent}", "create it first") from error
    except OSError as error:
        remedy = "choose another place"
        if isinstance(error, PermissionError):
            remedy = f"close any program that has it open, or {remedy}"
        raise PicmazeError(f"Cannot write {what}: {error.strerror or error}", remedy) from error

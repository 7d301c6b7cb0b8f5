"""The steps on disk by which a `FileSet` puts its files in place.

Each step that changes something is given an `undo` stack, and first notes there how to take that
back. So whenever a failure or Ctrl-C comes, unwinding the stack leaves the disk as it was.
"""

import os
import secrets
import stat
from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path

from picmaze.errors import PicmazeError
from picmaze.output.names import DefaultName, FileName, beside


def check_folder(folder: Path) -> None:
    """Refuse a folder that is read-only. One that is missing raises `FileNotFoundError`."""
    if stat.S_ISDIR(folder.stat().st_mode) and not os.access(folder, os.W_OK):
        raise PicmazeError(f"The folder {folder} is read-only", "choose another place")


def make_folder(folder: Path, undo: ExitStack) -> None:
    """Make a folder and any that lead to it. Undoing removes just those that are new."""
    with explained(folder):
        for each in reversed([folder, *folder.parents]):
            if not each.exists():
                undo.callback(quietly, each.rmdir)
        folder.mkdir(parents=True, exist_ok=True)


def claim(
    names: list[DefaultName], taken: Collection[str], undo: ExitStack
) -> dict[FileName, Path]:
    """Create the files, empty, under the first number at which none of them exists.

    A maze and its answer thus get the same number, and two runs at once never get the same one.

    `taken` has more names to avoid, in lower case. Returns the path that each name got.
    """
    for number in count(1):
        paths = [beside(name.path, str(number)) if number > 1 else name.path for name in names]
        if any(path.name.lower() in taken for path in paths):
            continue
        with ExitStack() as attempt, suppress(FileExistsError):
            for path in paths:
                with explained(path, but=FileExistsError):
                    path.touch(exist_ok=False)
                attempt.callback(quietly, path.unlink)
            undo.push(attempt.pop_all())  # all were free, so they are kept
            break
    return dict(zip(names, paths, strict=True))


def put(part: Path, path: Path, is_claimed: bool, undo: ExitStack) -> Path:
    """Move a finished part into place. Returns where any file that was there is kept.

    A path that `is_claimed` has just an empty file, which need not be kept.
    """
    place = real_path(path)
    old = scratch_name(path)
    with explained(path):
        if place.exists() and not is_claimed:
            undo.callback(quietly, lambda: old.replace(place))
            place.rename(old)
        else:
            undo.callback(quietly, place.unlink)
        part.replace(place)
    return old


def real_path(path: Path) -> Path:
    """Return where it leads, if it is a link. That file is replaced, so the link stays a link."""
    return Path(os.path.realpath(path))


def scratch_name(path: Path) -> Path:
    """Return a hidden name in the same folder, from which a rename can put a file in its place."""
    return real_path(path).with_name(f".picmaze-{secrets.token_hex(6)}.part")


def quietly(step: Callable[[], object]) -> None:
    with suppress(OSError):
        step()


@contextmanager
def explained(what: Path | str, but: type[OSError] | tuple[()] = ()) -> Iterator[None]:
    """Turn any failure to write, `but` for one kind, into a line for the user."""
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

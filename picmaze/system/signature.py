"""How picmaze knows a file that it wrote: one that it may replace, and is not to take as input."""

import mmap
from contextlib import suppress
from pathlib import Path

#: Every picture and thing that picmaze writes says this, in its metadata or in a comment.
SIGNATURE = "Made with picmaze"


def is_picmazes_own(path: Path) -> bool:
    return holds(path, SIGNATURE)


def holds(path: Path, words: str) -> bool:
    """Whether they are anywhere in the file, which is searched without being read into memory."""
    with (
        suppress(OSError, ValueError),  # an unreadable or empty file is reported when it is read
        path.open("rb") as file,
        mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data,
    ):
        return data.find(words.encode()) >= 0
    return False

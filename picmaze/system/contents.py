"""Read a file's bytes, and its text, with a message that a user can act on if that fails."""

from contextlib import suppress
from pathlib import Path

import webencodings

from picmaze.errors import PicmazeError, unreadable


def read_bytes(path: Path, most: int = -1) -> bytes:
    """Return the whole file or, if `most` is given, no more than that many bytes of it."""
    try:
        with path.open("rb") as file:
            return file.read(most)
    except OSError as error:
        raise unreadable(path, error) from error


def decoded(data: bytes, path: Path) -> str:
    """Return the text of a file's bytes: UTF-8, unless a byte-order mark says otherwise."""
    with suppress(UnicodeDecodeError):
        text: str = webencodings.decode(data, "utf-8", errors="strict")[0]
        if "\0" not in text:  # UTF-16 without its mark is valid UTF-8, but is full of zeros
            return text
    raise PicmazeError(f"{path} is not UTF-8 text", "save it again as UTF-8, or as CSV UTF-8")

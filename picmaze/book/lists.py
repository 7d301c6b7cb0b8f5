"""Read a list of words to hide."""

import csv
import re
from pathlib import Path

from picmaze.errors import PicmazeError
from picmaze.sources import read_bytes


def read_words(path: Path) -> list[str]:
    """One entry for each line that is not blank."""
    try:
        text = read_bytes(path).decode("utf-8-sig")
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        raise PicmazeError(f"{path} is not UTF-8 text", "save it again as UTF-8, or as CSV UTF-8")
    # A spreadsheet pads rows with separators, and quotes a cell that holds one.
    lines = [re.sub(r"^[\s,;]+|[\s,;]+$", "", line) for line in text.splitlines()]
    quoted = re.compile(r'"(?:[^"]|"")*"')
    words = [next(csv.reader([line]))[0] if quoted.fullmatch(line) else line for line in lines]
    if not any(words := [" ".join(word.split()) for word in words]):
        raise PicmazeError(f"There are no words in {path}", "put one on each line")
    return [word for word in words if word]

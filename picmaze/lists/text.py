"""Turn a text file into rows: a line to a row, or cells that are parted as in a CSV."""

import csv
import io
import re
from contextlib import suppress
from itertools import dropwhile
from pathlib import Path

from picmaze.errors import PicmazeError
from picmaze.lists.cells import MAX_ROWS, Rows, filled, tidied, too_long
from picmaze.system.contents import decoded

#: The first wins a tie, as a comma is the likeliest to be part of a name.
SEPARATORS = "\t;,"
#: A list that was copied from a chat may come between two of these.
CODE_FENCE = "```"
#: A line such as "# Exported on Monday", which a spreadsheet may have padded with separators.
COMMENT = re.compile(r"# [^,;\t]*[,;\t]*$")
#: A first line such as "sep=;", which tells Excel the separator.
STATED_SEPARATOR = re.compile(r'"?sep=([^"])"?\s*', re.IGNORECASE)
#: What begins each line of a numbered or bulleted list: "1. Mia", "2) Leo", "- Al".
LIST_MARK = re.compile(r"^(\d{1,3}[.)] ?|[-*\N{BULLET}] )(?=[^\W\d])")
ONE_QUOTED_CELL = re.compile(r'"(?:[^"]|"")*"')


def lines_in(data: bytes, path: Path) -> list[str]:
    """Each with its line break."""
    lines = io.StringIO(decoded(data, path), newline=None).readlines()
    if len(lines) > MAX_ROWS:
        raise too_long(path)
    return [line for line in lines if not line.startswith(CODE_FENCE)]


def as_one_column(lines: list[str]) -> Rows:
    """Each line is one cell, whatever commas it has. A list's numbers or bullets are dropped."""
    cells = [_unpadded(line) for line in lines]
    marked = [cell for cell in cells if LIST_MARK.match(cell)]
    if len(marked) > len(filled(cells)) / 2:
        cells = [LIST_MARK.sub("", cell) for cell in cells]
    return [[cell] for cell in cells]


def _unpadded(line: str) -> str:
    """A spreadsheet pads a line with separators, and quotes one that holds a separator."""
    line = tidied(line).strip(" ,;")
    if not ONE_QUOTED_CELL.fullmatch(line):
        return line
    (row,) = csv.reader([line])
    return tidied(row[0])


def as_table(lines: list[str], path: Path, separators: str = SEPARATORS) -> Rows:
    """Split by the separator that the file states, or else by the one that is in most rows."""
    lines = list(dropwhile(COMMENT.match, lines))
    stated = STATED_SEPARATOR.fullmatch(lines[0]) if lines else None
    if stated:
        separators = stated[1]
        lines = lines[1:]

    tables = []
    for separator in separators:
        with suppress(csv.Error, ValueError):  # with this separator, a quote is out of place
            rows = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
            tables.append([[tidied(cell) for cell in row] for row in rows])
    best = max(tables, key=_rows_with_several_cells, default=None)
    some_failed = len(tables) < len(separators)
    # Under the wrong separator, a stray quote is just part of one long cell.
    if best is None or (some_failed and _has_open_quote(best)):
        raise PicmazeError(f"{path} has a quotation mark out of place", "remove it, or pair it")
    return best


def _rows_with_several_cells(rows: Rows) -> int:
    return len([row for row in rows if len(row) > 1])


def _has_open_quote(rows: Rows) -> bool:
    return any(len(row) == 1 and row[0].count('"') % 2 == 1 for row in rows)

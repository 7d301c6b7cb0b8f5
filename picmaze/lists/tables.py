"""Open a list's file as rows of text."""

import csv
import io
import re
import unicodedata
from contextlib import suppress
from itertools import dropwhile
from pathlib import Path

from picmaze.errors import PicmazeError
from picmaze.system.sources import decoded, read_bytes

Row = list[str]
Rows = list[Row]

MAX_BYTES, MAX_ROWS = 5_000_000, 20_000
UNCALCULATED = "=?"  # stands for a formula whose value was not stored
SEPARATORS = "\t;,"  # the first wins a tie, as a comma is the likeliest to be part of a name
WORKBOOKS = (".xlsx", ".xlsm")
DOCUMENTS = {
    "rich text": (".rtf",),
    "a word processor's file": (".doc", ".docx", ".odt", ".pages"),
    "a kind of spreadsheet that picmaze cannot open": (".xls", ".xlsb", ".ods", ".numbers"),
    "a PDF": (".pdf",),
    "markup": (".htm", ".html", ".xml", ".json"),
}


class Bold(str):
    """A cell that a workbook shows in bold type."""


def tidied(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).replace("\ufeff", "").split())


def contents_of(path: Path) -> bytes:
    data = read_bytes(path, MAX_BYTES + 1)
    suffix = ".rtf" if data.startswith(rb"{\rtf") else path.suffix.lower()
    for kind, suffixes in DOCUMENTS.items():
        if suffix in suffixes:
            raise PicmazeError(
                f"{path} is {kind} ({suffix})", "save the list as plain .txt, .csv, .tsv or .xlsx"
            )
    if len(data) > MAX_BYTES:
        raise too_long(path)
    return data


def lines_in(data: bytes, path: Path) -> list[str]:
    """With their ends, but without the fence that comes with a list copied from a chat."""
    if len(lines := io.StringIO(decoded(data, path), None).readlines()) > MAX_ROWS:
        raise too_long(path)
    return [line for line in lines if not line.startswith("```")]


def separated(lines: list[str], path: Path, separators: str = SEPARATORS) -> Rows:
    """Split by Excel's `sep=` line, or else by the separator that is in most rows."""
    lines = list(dropwhile(lambda line: re.match(r"# [^,;\t]*[,;\t]*$", line), lines))  # comments
    if lines and (stated := re.fullmatch(r'"?sep=([^"])"?\s*', lines[0], re.IGNORECASE)):
        lines, separators = lines[1:], stated[1]
    readings = []
    for separator in separators:
        with suppress(csv.Error, ValueError):
            rows = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
            readings.append([[tidied(cell) for cell in row] for row in rows])
    best = max(readings, key=lambda rows: sum(len(row) > 1 for row in rows), default=None)
    # Under the wrong separator, a stray quote is just part of one long cell.
    if best is None or (len(readings) < len(separators) and _has_open_quote(best)):
        raise PicmazeError(f"{path} has a quotation mark out of place", "remove it, or pair it")
    return best


def _has_open_quote(rows: Rows) -> bool:
    return any(len(row) == 1 and row[0].count('"') % 2 for row in rows)


def too_long(path: Path) -> PicmazeError:
    limits = f"{MAX_BYTES // 1_000_000} MB and {MAX_ROWS:,} rows"
    return PicmazeError(f"{path} is too long for a list", f"keep it within {limits}")

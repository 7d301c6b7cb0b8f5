"""Open a list's file as rows of text."""

import csv
import io
import re
import unicodedata
import warnings
from contextlib import closing, suppress
from datetime import datetime, time
from itertools import dropwhile, islice
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from picmaze.errors import PicmazeError
from picmaze.sources import read_bytes

Rows = list[list[str]]

MAX_BYTES, MAX_ROWS, MAX_COLUMNS = 5_000_000, 20_000, 500
MAX_UNPACKED = 30_000_000  # bytes of XML in a workbook
SEPARATORS = "\t;,"  # the first wins a tie, as a comma is the likeliest to be part of a name
WORKBOOKS = (".xlsx", ".xlsm")
DOCUMENTS = {
    "rich text": (".rtf",),
    "a word processor's file": (".doc", ".docx", ".odt", ".pages"),
    "a kind of spreadsheet that picmaze cannot open": (".xls", ".xlsb", ".ods", ".numbers"),
    "a PDF": (".pdf",),
    "markup": (".htm", ".html", ".xml", ".json"),
}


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
        raise _too_long(path)
    return data


def lines_in(data: bytes, path: Path) -> list[str]:
    """With their ends, but without the fence that comes with a list copied from a chat."""
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        raise PicmazeError(f"{path} is not UTF-8 text", "save it again as UTF-8, or as CSV UTF-8")
    if len(lines := io.StringIO(text, None).readlines()) > MAX_ROWS:
        raise _too_long(path)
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


def sheets_in(data: bytes, path: Path) -> dict[str, Rows]:
    """The visible sheets that hold anything."""
    import openpyxl  # slow to import

    with suppress(BadZipFile, NotImplementedError, ValueError), ZipFile(io.BytesIO(data)) as parts:
        if sum(part.file_size for part in parts.infolist()) > MAX_UNPACKED:
            raise _too_long(path)
    try:
        with (
            warnings.catch_warnings(action="ignore"),  # of styles and other parts that it drops
            closing(openpyxl.load_workbook(io.BytesIO(data), True, data_only=True)) as book,
        ):
            sheets = {}
            for sheet in book.worksheets:
                sheet.reset_dimensions()  # some programs state them wrongly
                if sheet.sheet_state == "visible":
                    rows = islice(sheet.iter_rows(values_only=True), MAX_ROWS + 1)
                    sheets[sheet.title] = [[*map(_shown, row[:MAX_COLUMNS])] for row in rows]
    except Exception as error:  # openpyxl has no one error for a damaged or locked file
        raise PicmazeError(
            f"{path} is not a workbook that can be opened", "save it again, with no password"
        ) from error
    if any(any(row) for rows in sheets.values() for row in rows[MAX_ROWS:]):
        raise _too_long(path)
    return {name: _squared(rows) for name, rows in sheets.items() if any(map(any, rows))}


def _squared(rows: Rows) -> Rows:
    width = max(map(len, rows))
    return [row + [""] * (width - len(row)) if any(row) else [] for row in rows]


def _shown(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, datetime) and value.time() == time():
        return str(value.date())
    return "" if value is None else tidied(str(value).replace("_x000D_", " "))


def _too_long(path: Path) -> PicmazeError:
    limits = f"{MAX_BYTES // 1_000_000} MB and {MAX_ROWS:,} rows"
    return PicmazeError(f"{path} is too long for a list", f"keep it within {limits}")

"""Read an Excel workbook as its user sees it."""

import io
import re
import warnings
from contextlib import closing
from itertools import islice
from pathlib import Path
from typing import IO, Any, NamedTuple
from xml.etree.ElementTree import iterparse
from zipfile import ZipFile

import openpyxl
from openpyxl.styles.numbers import FORMAT_DATE_XLSX14, FORMAT_DATE_YYYYMMDD2
from openpyxl.utils.datetime import to_excel
from xlfmt import format_value

from picmaze.errors import PicmazeError
from picmaze.lists.tables import MAX_ROWS, UNCALCULATED, Bold, Rows, tidied, too_long

MAX_COLUMNS = 500
MAX_UNPACKED = 30_000_000  # bytes of XML
#: "Strict Open XML" is the usual format under other namespaces, which openpyxl does not know.
STRICT, USUAL = (
    rb"http://purl\.oclc\.org/ooxml/(\w+)/",
    rb"http://schemas.openxmlformats.org/\1/2006/",
)


class _Unseen(NamedTuple):
    """What openpyxl's quick reader does not tell. Rows and columns count from 1."""

    hidden_rows: set[int]
    hidden_columns: set[int]
    #: The addresses of the formulas that have no stored value.
    uncalculated: set[str | None]


def sheets_in(data: bytes, path: Path) -> dict[str, Rows]:
    """The visible sheets that hold anything."""
    try:
        with (
            warnings.catch_warnings(action="ignore"),  # of styles and other parts that it drops
            closing(openpyxl.load_workbook(_repacked(data, path), True, data_only=True)) as book,
        ):
            visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            sheets = {sheet.title: _rows_of(sheet) for sheet in visible}
    except (PicmazeError, ImportError):
        raise
    except Exception as error:  # openpyxl has no one error for a damaged or locked file
        raise PicmazeError(
            f"{path} is not a workbook that can be opened", "save it again, with no password"
        ) from error
    if any(any(row) for rows in sheets.values() for row in rows[MAX_ROWS:]):
        raise too_long(path)
    return {name: _squared(rows) for name, rows in sheets.items() if any(map(any, rows))}


def _repacked(data: bytes, path: Path) -> IO[bytes]:
    with ZipFile(io.BytesIO(data)) as parts, ZipFile(file := io.BytesIO(), "w") as usual:
        if sum(part.file_size for part in parts.infolist()) > MAX_UNPACKED:
            raise too_long(path)
        for name in parts.namelist():
            usual.writestr(name, re.sub(STRICT, USUAL, parts.read(name)))
    return file


def _rows_of(sheet: Any) -> Rows:
    sheet.reset_dimensions()  # some programs state them wrongly
    # openpyxl has no public way to a sheet's XML, so its version is bounded.
    with sheet._get_source() as xml:
        unseen = _unseen_in(xml)
    rows = (row for at, row in enumerate(sheet.iter_rows(), 1) if at not in unseen.hidden_rows)
    return [
        [_shown(cell, unseen) for cell in row[:MAX_COLUMNS]] for row in islice(rows, MAX_ROWS + 1)
    ]


def _unseen_in(xml: IO[bytes]) -> _Unseen:
    unseen, row = _Unseen(set(), set(), set()), 0
    for _, node in iterparse(xml):
        tag, hidden = node.tag.rpartition("}")[2], node.get("hidden") in ("1", "true")
        if tag == "col" and hidden:
            last = min(int(node.attrib["max"]), MAX_COLUMNS)
            unseen.hidden_columns.update(range(int(node.attrib["min"]), last + 1))
        elif tag == "c" and node.find("{*}f") is not None:
            stored = node.findtext("{*}v")
            if stored is None or not (stored or node.get("t") == "str"):  # text may be empty
                unseen.uncalculated.add(node.get("r"))
        elif tag == "row":
            row = int(node.get("r", row + 1))
            unseen.hidden_rows.update([row] * hidden)
            node.clear()
    return unseen


def _shown(cell: Any, unseen: _Unseen) -> str:
    if not hasattr(cell, "column") or cell.column in unseen.hidden_columns:
        return ""
    if cell.coordinate in unseen.uncalculated:
        return UNCALCULATED
    value, code = cell.value, cell.number_format
    if cell.data_type == "d":
        # This one format stands for whatever the reader's computer is set to.
        code = FORMAT_DATE_YYYYMMDD2 if code == FORMAT_DATE_XLSX14 else code
        code = re.sub(r"(?i)(?<=[dmy])\.", r"\\.", code)  # a date's dots are not decimal points
        value = to_excel(value)
    text = tidied(format_value(value, code).replace("_x000D_", " "))
    return Bold(text) if cell.font.b else text


def _squared(rows: Rows) -> Rows:
    width = max(map(len, rows))
    return [row + [""] * (width - len(row)) if any(row) else [] for row in rows]

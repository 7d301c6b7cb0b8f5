"""Turn an Excel workbook into rows, as its user sees them: with nothing that is hidden.

A workbook stores a value and, apart from it, a format that says how to show it: 7 may be seen as
007, and 43894 as 4 March. picmaze knows only the formats that show a value as it is. Any other cell
is marked, and is refused if it turns out to be one of the entries.
"""

import io
import re
import warnings
from contextlib import closing
from itertools import islice
from pathlib import Path
from typing import IO, Any, NamedTuple
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

import openpyxl

from picmaze.errors import PicmazeError
from picmaze.lists.cells import MAX_ROWS, UNCALCULATED, Rows, WorkbookCell, tidied, too_long

#: Those further right are not read.
MAX_COLUMNS = 500
#: The most bytes of XML in a workbook, which is a zip of it.
MAX_UNPACKED = 30_000_000
#: "Strict Open XML" is the usual format under other namespaces, which openpyxl does not know.
STRICT_NAMESPACE = rb"http://purl\.oclc\.org/ooxml/(\w+)/"
USUAL_NAMESPACE = rb"http://schemas.openxmlformats.org/\1/2006/"
#: How Excel stores a carriage return.
ESCAPED_RETURN = "_x000D_"

#: The formats that show any number as it is: General, and Text.
PLAIN_FORMATS = "general", "@"
#: The parts of a format that add no characters: a gap, a filling, or a colour in brackets.
LAYOUT_CODES = re.compile(r"[_*].|\[.*?\]|\\? ")
#: General shows this many digits, and turns to powers of ten outside the range below.
GENERAL_DIGITS = 10
GENERAL_RANGE = 1e-9, 1e11


class _Unseen(NamedTuple):
    """What openpyxl's quick reader does not tell. Rows and columns count from 1."""

    hidden_rows: set[int]
    hidden_columns: set[int]
    #: The addresses, such as B2, of the formulas that have no stored value.
    uncalculated: set[str | None]


def sheets_in(data: bytes, path: Path) -> dict[str, Rows]:
    """The visible sheets that hold anything, by name."""
    try:
        with warnings.catch_warnings(action="ignore"):  # of styles and other parts that it drops
            book = openpyxl.load_workbook(_repacked(data, path), read_only=True, data_only=True)
            with closing(book):
                visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
                sheets = {sheet.title: _rows_of(sheet, path) for sheet in visible}
    except (PicmazeError, ImportError):
        raise
    except Exception as error:  # openpyxl has no one error for a damaged or locked file
        raise PicmazeError(
            f"{path} is not a workbook that can be opened", "save it again, with no password"
        ) from error
    if any(_holds_anything(rows[MAX_ROWS:]) for rows in sheets.values()):
        raise too_long(path)
    return {name: _padded(rows) for name, rows in sheets.items() if _holds_anything(rows)}


def _holds_anything(rows: Rows) -> bool:
    return any(any(row) for row in rows)


def _padded(rows: Rows) -> Rows:
    """All as long as the longest, but for the blank ones."""
    width = max(map(len, rows))
    return [row + [""] * (width - len(row)) if any(row) else [] for row in rows]


def _repacked(data: bytes, path: Path) -> IO[bytes]:
    """A copy under the usual namespaces."""
    file = io.BytesIO()
    with ZipFile(io.BytesIO(data)) as parts, ZipFile(file, "w") as copy:
        if sum(part.file_size for part in parts.infolist()) > MAX_UNPACKED:
            raise too_long(path)
        for name in parts.namelist():
            copy.writestr(name, re.sub(STRICT_NAMESPACE, USUAL_NAMESPACE, parts.read(name)))
    return file


def _rows_of(sheet: Any, path: Path) -> Rows:
    sheet.reset_dimensions()  # some programs state them wrongly
    # openpyxl has no public way to a sheet's XML, so its version is bounded.
    with sheet._get_source() as xml:
        unseen = _unseen_in(xml)
    numbered = enumerate(sheet.iter_rows(), 1)
    visible = (row for number, row in numbered if number not in unseen.hidden_rows)
    return [
        [_cell_from(cell, unseen, path) for cell in row[:MAX_COLUMNS]]
        for row in islice(visible, MAX_ROWS + 1)
    ]


def _unseen_in(xml: IO[bytes]) -> _Unseen:
    unseen = _Unseen(set(), set(), set())
    row = 0
    for _, node in iterparse(xml):
        _, _, tag = node.tag.rpartition("}")  # without its namespace
        is_hidden = node.get("hidden") in ("1", "true")
        if tag == "col" and is_hidden:
            first = int(node.attrib["min"])
            last = min(int(node.attrib["max"]), MAX_COLUMNS)
            unseen.hidden_columns.update(range(first, last + 1))
        elif tag == "c" and _is_uncalculated(node):
            unseen.uncalculated.add(node.get("r"))
        elif tag == "row":
            row = int(node.get("r", row + 1))
            if is_hidden:
                unseen.hidden_rows.add(row)
            node.clear()  # or the whole sheet would be kept in memory
    return unseen


def _is_uncalculated(cell: Element) -> bool:
    """In a cell's XML, f is its formula, v its value, and t that value's type."""
    if cell.find("{*}f") is None:
        return False
    value = cell.findtext("{*}v")
    is_empty_text = value == "" and cell.get("t") == "str"
    return not (value or is_empty_text)


def _cell_from(stored: Any, unseen: _Unseen, path: Path) -> str:
    """Return the text of one of openpyxl's cells, marked if Excel may show it in another way."""
    # For a cell that the file leaves out, openpyxl gives a stand-in that has no address.
    is_blank = not hasattr(stored, "column")
    if is_blank or stored.column in unseen.hidden_columns:
        return ""
    if stored.coordinate in unseen.uncalculated:
        cell = WorkbookCell(UNCALCULATED)
        cell.refusal = PicmazeError(
            f"{path} has a formula whose value was not stored",
            "open it in a spreadsheet program, and save it again",
        )
        return cell
    if stored.value is None:
        return ""
    cell = WorkbookCell(_text_of(stored.value))
    cell.is_bold = bool(stored.font.b)
    if not _is_shown_as_it_is(stored.value, stored.number_format):
        what = "a date or a time" if stored.is_date else f"in the format {stored.number_format!r}"
        cell.refusal = PicmazeError(
            f"Cell {stored.coordinate} of {path} is {what}, which picmaze cannot spell out",
            "save the sheet as CSV UTF-8, which keeps each cell as it is shown",
        )
    return cell


def _text_of(value: object) -> str:
    if isinstance(value, bool):  # which Excel makes of the words "true" and "false"
        return str(value).upper()
    if isinstance(value, int | float):
        return _as_general(value)
    return tidied(str(value).replace(ESCAPED_RETURN, " "))


def _as_general(number: float) -> str:
    """As Excel's General format shows it, so 0.1 + 0.2 is 0.3."""
    least, most = GENERAL_RANGE
    if number and not least <= abs(number) < most:
        return f"{number:.6G}"
    whole_digits = len(str(int(abs(number))))
    decimals = max(1, GENERAL_DIGITS - whole_digits)
    return f"{number:.{decimals}f}".rstrip("0").removesuffix(".")


def _is_shown_as_it_is(value: object, format_code: str) -> bool:
    """Whether Excel, given this number format, shows the value just as `_text_of` spells it."""
    if isinstance(value, str | bool):
        # Only a section with an @, which stands for the text, applies to it.
        for_text = [section for section in format_code.split(";") if "@" in section]
        return all(LAYOUT_CODES.sub("", section) == "@" for section in for_text)
    if isinstance(value, int | float):
        is_all_digits = format_code == "0" and _as_general(value).isdigit()
        return is_all_digits or format_code.lower() in PLAIN_FORMATS
    return False

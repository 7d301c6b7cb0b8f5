"""Read a list of words to hide: the lines of a text, or one column of a table."""

import re
import unicodedata
from contextlib import suppress
from itertools import product
from pathlib import Path

from picmaze.errors import PicmazeError
from picmaze.lists import text
from picmaze.lists.cells import MAX_BYTES, Rows, column_of, filled, tidied, too_long
from picmaze.lists.columns import MOST_LISTED, WordList, read_column
from picmaze.lists.rows import row_headed, usual_headings
from picmaze.options.checks import StrPath, check_type
from picmaze.system.contents import read_bytes

__all__ = ["WordList", "every_column", "read_list", "read_words"]

WORKBOOKS = ".xlsx", ".xlsm"
#: Files that often hold a list, and that would come out as nonsense if they were read as text.
DOCUMENTS = {
    "rich text": (".rtf",),
    "a word processor's file": (".doc", ".docx", ".odt", ".pages"),
    "a kind of spreadsheet that picmaze cannot open": (".xls", ".xlsb", ".ods", ".numbers"),
    "a PDF": (".pdf",),
    "markup": (".htm", ".html", ".xml", ".json"),
}
#: Such as #REF! or #N/A.
FORMULA_ERROR = re.compile(r"#(N/A|[A-Z/0]+[!?])")
CLOSING_HTML_TAG = re.compile(r"</\w+>")


def read_words(path: StrPath, column: str | int | None = None) -> list[str]:
    """The entries of a `.txt`, `.csv`, `.tsv` or `.xlsx` file, to give to `sheets` as `words`.

    Args:
        path: The file.
        column: A heading, in any letter case, or a number from 1. One column needs none.
    """
    check_type("list", path, str | Path, "a path")
    check_type("column", column, str | int | None, "a heading or a number")
    return read_list(Path(path), None if column is None else str(column)).words


def read_list(path: Path, column: str | None) -> WordList:
    """The entries, with an account of how they were found."""
    data = _contents_of(path)
    column = tidied(column or "")
    if path.suffix.lower() in WORKBOOKS:
        found = _from_workbook(data, path, column)
    else:
        found = _from_text(data, path, column)
    if not found.words:
        raise PicmazeError(f"There are no words in {path}{found.remark}", "put one on each line")
    for word in found.words:
        if not is_plain_text(word):
            raise PicmazeError(
                f"{path} holds {word!r:.60}, which is not plain text", "mend that entry"
            )
    return found


def every_column(path: Path, most: int) -> list[tuple[str, WordList]]:
    """Return each list that a file holds, in the first so many columns of each of its sheets.

    Each comes after its sheet's name, which is empty unless there are several.
    """
    data = _contents_of(path)
    if path.suffix.lower() in WORKBOOKS:
        from picmaze.lists.workbooks import sheets_in  # slow to import

        sheets = sheets_in(data, path)
    else:
        with suppress(PicmazeError):  # which says that it has several columns
            return [("", read_list(path, column=None))]
        sheets = {"": table_in(path)}
    found = []
    for (name, rows), number in product(sheets.items(), range(1, most + 1)):
        with suppress(PicmazeError):
            column = read_column(path, rows, str(number))
            if column.words and all(map(is_plain_text, column.words)):
                found.append((name if len(sheets) > 1 else "", column))
    return found


def table_in(path: Path) -> Rows:
    """Return every row of a file that has several columns. A workbook must have just one sheet."""
    data = _contents_of(path)
    if path.suffix.lower() not in WORKBOOKS:
        return text.as_table(text.lines_in(data, path), path)
    from picmaze.lists.workbooks import sheets_in  # slow to import

    sheets = sheets_in(data, path)
    if len(sheets) > 1:
        raise PicmazeError(f"{path} has several sheets", "save the one that is wanted on its own")
    return next(iter(sheets.values()), [])


def _contents_of(path: Path) -> bytes:
    data = read_bytes(path, MAX_BYTES + 1)
    # TextEdit saves rich text, even under a name that ends in .txt.
    suffix = ".rtf" if data.startswith(rb"{\rtf") else path.suffix.lower()
    for kind, suffixes in DOCUMENTS.items():
        if suffix in suffixes:
            raise PicmazeError(
                f"{path} is {kind} ({suffix})", "save the list as plain .txt, .csv, .tsv or .xlsx"
            )
    if len(data) > MAX_BYTES:
        raise too_long(path)
    return data


def _from_text(data: bytes, path: Path, column: str) -> WordList:
    lines = text.lines_in(data, path)
    suffix = path.suffix.lower()
    if suffix == ".tsv":
        return read_column(path, text.as_table(lines, path, separators="\t"), column)
    has_tabs = any("\t" in line.strip() for line in lines)
    if suffix == ".csv" or has_tabs or column:
        return read_column(path, text.as_table(lines, path), column)
    rows = text.as_one_column(lines)
    if usual_headings(rows) is not None:  # a spreadsheet saves one column as text with no tabs
        return read_column(path, rows, column)
    return WordList(path, filled(column_of(rows, 0)))


def _from_workbook(data: bytes, path: Path, column: str) -> WordList:
    """As in a formula, a column such as '3 b'!Name names its sheet too."""
    from picmaze.lists.workbooks import sheets_in  # slow to import

    sheets = sheets_in(data, path)
    for name, rows in sheets.items():
        if prefix := _sheet_prefix(name).match(column):
            return read_column(path, rows, column[prefix.end() :])
    return read_column(path, _only_sheet(sheets, path, column), column)


def _sheet_prefix(name: str) -> re.Pattern[str]:
    bare = tidied(name)
    quoted = "'" + bare.replace("'", "''") + "'"
    return re.compile(f"({re.escape(bare)}|{re.escape(quoted)})!", re.IGNORECASE)


def _only_sheet(sheets: dict[str, Rows], path: Path, column: str) -> Rows:
    """The one that has this heading, or else the one that there is."""
    with_heading = [name for name, rows in sheets.items() if row_headed(rows, column) is not None]
    names = with_heading or list(sheets)
    if len(names) > 1:
        raise PicmazeError(
            f"{path} has several sheets ({', '.join(names[:MOST_LISTED])})",
            f"name one before the column, like `column={names[0]}!{column or 1}`",
        )
    return sheets[names[0]] if names else []


def is_plain_text(word: str) -> bool:
    has_control_character = any(unicodedata.category(char) == "Cc" for char in word)
    return not (
        FORMULA_ERROR.fullmatch(word) or CLOSING_HTML_TAG.search(word) or has_control_character
    )

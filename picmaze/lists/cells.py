"""A table is a list of rows, and a row is a list of cells, which are text. Rows may be short."""

import re
import unicodedata
from pathlib import Path

from picmaze.errors import PicmazeError

Row = list[str]
Rows = list[Row]

#: The most that a list may have. No class is near it, and so much is still read in seconds.
MAX_BYTES = 5_000_000
MAX_ROWS = 20_000
#: The text of a formula whose value was not stored.
UNCALCULATED = "=?"


class WorkbookCell(str):
    """A cell's text, with what else a workbook tells of it."""

    is_bold = False
    #: If the text may not be what the workbook shows, why it cannot be an entry.
    refusal: PicmazeError | None = None


def tidied(text: str) -> str:
    """On one line, with single spaces, and with accents joined to their letters."""
    composed = unicodedata.normalize("NFC", text)
    return " ".join(composed.replace("\N{BYTE ORDER MARK}", "").split())


def heading_key(cell: str) -> str:
    """A heading without its letter case, spaces and punctuation, for comparing."""
    return re.sub(r"[\s_:*'\u2019-]|\(s\)", "", cell.casefold())


def filled(cells: Row) -> list[str]:
    """Those that are not blank."""
    return [cell for cell in cells if cell]


def column_of(rows: Rows, place: int) -> list[str]:
    """One cell from each row. `place` counts from 0."""
    return [row[place] if place < len(row) else "" for row in rows]


def too_long(path: Path) -> PicmazeError:
    limits = f"{MAX_BYTES // 1_000_000} MB and {MAX_ROWS:,} rows"
    return PicmazeError(f"{path} is too long for a list", f"keep it within {limits}")

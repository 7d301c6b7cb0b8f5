"""Take the entries from one column of a table, and say what was left out."""

import re
from dataclasses import dataclass
from pathlib import Path

from picmaze.errors import PicmazeError, Problem
from picmaze.lists.cells import Row, Rows, WorkbookCell, column_of, filled, heading_key
from picmaze.lists.rows import row_headed, sort_rows, usual_headings

#: The first entries that a summary shows, before the last.
SHOWN = 3
#: The most columns, sheets or rows that a message lists.
MOST_LISTED = 20
#: A column may be chosen by its number. A longer one is a heading, such as a year.
COLUMN_NUMBER = re.compile(r"\d{1,3}")


@dataclass(frozen=True)
class WordList:
    """What was read from a file."""

    path: Path
    words: list[str]
    #: Where in the file they were found, to follow its name in a sentence.
    remark: str = ""
    #: Of the rows that may have been taken wrongly.
    warnings: tuple[Problem, ...] = ()
    heading: str = ""
    #: The titles and totals.
    left_out: tuple[str, ...] = ()

    def summary(self) -> str:
        words = self.words
        some = words if len(words) <= SHOWN + 1 else [*words[:SHOWN], "...", words[-1]]
        count = "1 entry" if len(words) == 1 else f"{len(words)} entries"
        return f"Read {count} from {self.path}{self.remark}: {' | '.join(some)}"


def read_column(path: Path, rows: Rows, column: str) -> WordList:
    """`column` is a heading or a number from 1. It may be blank if the table has just one."""
    titles, headings, body = _split_at_headings(rows, column)
    entries, left_out, doubtful = sort_rows(body, headings)
    if not entries:
        return WordList(path, [])
    place = _chosen_place(path, headings, entries, column)
    if headings:
        _refuse_shifted_cells(path, headings, entries)
    cells = column_of(entries, place)
    for cell in cells:
        if isinstance(cell, WorkbookCell) and cell.refusal:
            raise cell.refusal

    # A title is worth a warning only if it has as many cells as an entry, and so might be one.
    left_out += [row for row in titles if len(filled(row)) == len(filled(headings))]
    dropped = _plain(column_of(left_out, place))
    heading = str(column_of([headings], place)[0])
    return WordList(
        path,
        words=_plain(cells),
        remark=_remark(heading, blanks=cells.count("")),
        warnings=_warnings(path, dropped, _plain(column_of(doubtful, place))),
        heading=heading,
        left_out=tuple(dropped),
    )


def _plain(cells: list[str]) -> list[str]:
    """Just the text of those that have any."""
    return [str(cell) for cell in filled(cells)]


def _split_at_headings(rows: Rows, column: str) -> tuple[Rows, Row, Rows]:
    """The rows above the headings, the headings, and the rows below. There may be no headings."""
    at = row_headed(rows, column) if _is_a_heading(column) else None
    if at is None:
        at = usual_headings(rows)
    if at is None:
        return [], [], rows
    return rows[:at], rows[at], rows[at + 1 :]


def _is_a_heading(column: str) -> bool:
    return bool(column) and not COLUMN_NUMBER.fullmatch(column)


def _chosen_place(path: Path, headings: Row, entries: Rows, column: str) -> int:
    """Return the index of the column that was asked for, or else of the only one that is used.

    If there is not just one such column, the error lists those that there are.
    """
    rows = [headings, *entries]
    used = sorted({place for row in rows for place, cell in enumerate(row) if cell})
    if _is_a_heading(column):
        wanted = heading_key(column)
        chosen = [place for place, cell in enumerate(headings) if heading_key(cell) == wanted]
    elif column:
        chosen = [place for place in used if place + 1 == int(column)]
    else:
        chosen = used
    if len(chosen) == 1:
        return chosen[0]

    fault = "several columns" if chosen else "no column"
    if column:
        fault += f" {column!r}"
    first_cells = {place: filled(column_of(rows, place))[0] for place in used[:MOST_LISTED]}
    listed = ", ".join(f"{place + 1} {cell[:30]!r}" for place, cell in first_cells.items())
    raise PicmazeError(
        f"{path} has {fault}", f"give `column` one of these, by name or number: {listed}"
    )


def _refuse_shifted_cells(path: Path, headings: Row, entries: Rows) -> None:
    """A comma that is not quoted, as in Smith, Jr, moves the rest of its row one column on."""
    for row in entries:
        if any(row[len(headings) :]):
            raise PicmazeError(
                f"The row {', '.join(row)[:60]!r} of {path} has more cells than the headings",
                "put quotation marks round a cell that holds a comma",
            )


def _remark(heading: str, blanks: int) -> str:
    remark = f", under {heading!r}" if heading else ", taking no row for a heading"
    if blanks:
        remark += f" ({blanks} of its cells {'is' if blanks == 1 else 'are'} blank)"
    return remark


def _warnings(path: Path, dropped: list[str], doubtful: list[str]) -> tuple[Problem, ...]:
    warnings = []
    if dropped:
        cause = f"Left out of {path}, as titles or totals: {' | '.join(dropped[:MOST_LISTED])}"
        warnings.append(Problem(cause, "give `text` any that needs a maze"))
    if doubtful:
        cause = f"Kept from {path}, but perhaps no entry: {' | '.join(doubtful[:MOST_LISTED])}"
        warnings.append(Problem(cause, "delete any that needs no maze"))
    return tuple(warnings)

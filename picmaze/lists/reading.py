"""Read a list of words to hide: the lines of a text, or one column of a table."""

import csv
import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path

from picmaze.errors import PicmazeError, Problem
from picmaze.lists import tables
from picmaze.lists.rows import cells_in, classify_rows, filled, key, row_headed, usual_headings
from picmaze.lists.tables import Row, Rows, tidied
from picmaze.options.checks import StrPath, check_type

NOT_WORDS = re.compile(r"^#(N/A|[A-Z/0]+[!?])$|</\w+>")  # a formula's error, or HTML
SHOWN = 3  # entries in a summary
MOST_LISTED = 20  # columns, sheets or rows in a message


@dataclass(frozen=True)
class WordList:
    path: Path
    words: list[str]
    #: Where in the file they were found.
    remark: str = ""
    #: Of the rows that may have been taken wrongly.
    warnings: tuple[Problem, ...] = ()
    heading: str = ""
    left_out: tuple[str, ...] = ()

    def summary(self) -> str:
        words = self.words
        some = words if len(words) <= SHOWN + 1 else [*words[:SHOWN], "...", words[-1]]
        count = f"{len(words)} {'entry' if len(words) == 1 else 'entries'}"
        return f"Read {count} from {self.path}{self.remark}: {' | '.join(some)}"


def read_words(path: StrPath, column: str | int | None = None) -> list[str]:
    """The entries of a `.txt`, `.csv`, `.tsv` or `.xlsx` file, to give to `sheets` as `words`.

    `column` is a heading, in any letter case, or a number from 1.
    """
    check_type("list", path, str | Path, "a path")
    check_type("column", column, str | int | None, "a heading or a number")
    return read_list(Path(path), None if column is None else str(column)).words


def read_list(path: Path, column: str | None) -> WordList:
    data, suffix, column = tables.contents_of(path), path.suffix.lower(), tidied(column or "")
    if suffix in tables.WORKBOOKS:
        from picmaze.lists.workbooks import sheets_in  # slow to import

        found = _from_table(path, *_one_sheet(sheets_in(data, path), path, column))
    else:
        lines = tables.lines_in(data, path)
        tabbed = suffix == ".tsv" or any("\t" in line.strip() for line in lines)
        if suffix == ".csv" or tabbed or column:
            separators = "\t" if suffix == ".tsv" else tables.SEPARATORS
            found = _from_table(path, tables.separated(lines, path, separators), column)
        else:
            found = WordList(path, [word for line in lines if (word := _unpadded(line))])
    if not found.words:
        raise PicmazeError(f"There are no words in {path}{found.remark}", "put one on each line")
    for word in found.words:
        if word == tables.UNCALCULATED:
            raise PicmazeError(
                f"{path} has a formula whose value was not stored",
                "open it in a spreadsheet program, and save it again",
            )
        if NOT_WORDS.search(word) or "Cc" in map(unicodedata.category, word):
            raise PicmazeError(
                f"{path} holds {word!r:.60}, which is not plain text", "mend that entry"
            )
    return found


def _unpadded(line: str) -> str:
    """A spreadsheet pads a line with separators, and quotes one that holds a separator."""
    line = tidied(line).strip(" ,;")
    return tidied(next(csv.reader([line]))[0]) if re.fullmatch(r'"(?:[^"]|"")*"', line) else line


def _one_sheet(sheets: dict[str, Rows], path: Path, column: str) -> tuple[Rows, str]:
    """The sheet that is meant, and the column in it. As in a formula, '3 b'!Name names both."""
    for name, rows in sheets.items():
        spellings = map(re.escape, [tidied(name), "'{}'".format(tidied(name).replace("'", "''"))])
        if named := re.match(f"({'|'.join(spellings)})!", column, re.IGNORECASE):
            return rows, column[named.end() :]
    likely = [name for name, rows in sheets.items() if row_headed(rows, column) is not None]
    if len(names := likely or list(sheets)) > 1:
        raise PicmazeError(
            f"{path} has several sheets ({', '.join(names[:MOST_LISTED])})",
            f"name one before the column, like `column={names[0]}!{column or 1}`",
        )
    return sheets[names[0]] if names else [], column


def _from_table(path: Path, rows: Rows, column: str) -> WordList:
    number = int(column) if re.fullmatch(r"\d{1,3}", column) else None
    named_at = row_headed(rows, column) if column and number is None else None
    at = usual_headings(rows) if named_at is None else named_at
    titles, headings, below = (
        ([], [], rows) if at is None else (rows[:at], rows[at], rows[at + 1 :])
    )
    entries, left_out, doubtful = classify_rows(below, headings)
    if not entries:
        return WordList(path, [])
    place = _chosen_place(path, headings, entries, column, number)
    for row in entries if headings else ():
        if any(row[len(headings) :]):  # an unquoted separator has shifted its cells
            raise PicmazeError(
                f"The row {', '.join(row)[:60]!r} of {path} has more cells than the headings",
                "put quotation marks round a cell that holds a comma",
            )
    cells, (heading,) = cells_in(entries, place), cells_in([headings], place)
    remark = f", under {heading!r}" if heading else ", taking no row for a heading"
    if blanks := cells.count(""):
        remark += f" ({blanks} of its cells {'is' if blanks == 1 else 'are'} blank)"
    left_out += [row for row in titles if len(filled(row)) == len(filled(headings))]
    notes = (
        (left_out, "Left out of {}, as titles or totals", "give `text` any that needs a maze"),
        (doubtful, "Kept from {}, but perhaps no entry", "delete any that needs no maze"),
    )
    warnings = tuple(
        Problem(f"{cause.format(path)}: {' | '.join(found[:MOST_LISTED])}", remedy)
        for some, cause, remedy in notes
        if (found := filled(cells_in(some, place)))
    )
    words, dropped = list(map(str, filled(cells))), tuple(filled(cells_in(left_out, place)))
    return WordList(path, words, remark, warnings, heading, dropped)


def _chosen_place(path: Path, headings: Row, entries: Rows, column: str, number: int | None) -> int:
    rows = [headings, *entries]
    used = sorted({place for row in rows for place, cell in enumerate(row) if cell})
    if column and number is None:
        chosen = [place for place, cell in enumerate(headings) if key(cell) == key(column)]
    else:
        chosen = [place for place in used if number in (None, place + 1)]
    if len(chosen) == 1:
        return chosen[0]
    listed = (f"{at + 1} {filled(cells_in(rows, at))[0][:30]!r}" for at in used[:MOST_LISTED])
    fault = "several columns" if chosen else "no column"
    raise PicmazeError(
        f"{path} has {fault} {repr(column) * bool(column)}".strip(),
        f"give `column` one of these, by name or number: {', '.join(listed)}",
    )

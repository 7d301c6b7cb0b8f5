"""Read a list of words to hide: the lines of a text, or one column of a table."""

import csv
import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path

from picmaze.book import tables
from picmaze.book.tables import Rows, tidied
from picmaze.checks import StrPath, check_type
from picmaze.errors import PicmazeError

#: What registers and spelling lists call their columns, in the languages of the sheets.
HEADING = re.compile(
    r"""((first|last|given|family|full|preferred|fore|sur|nick|vor|nach|ruf|familien
          |student|pupil|child|guest)('?s)?\W*)?(name[ns]?)(\W*\(s\))?
    |first|last|(student|pupil|learner|guest|word|text|message)s?|child(ren)?|spellings?|e-?mail
    |nombres?(\ completo)?|apellidos?|alumn[oa]s?|estudiantes?|palabras?
    |(pré|pre)?noms?(\ de\ famille|\ complet)?|élèves?|mots?
    |schüler(in|innen)?|kind(er)?|wort|wörter
    |(primeiro\ |sobre)?nomes?(\ completo)?|apelidos?|alun[oa]s?|palavras?
    |名前|なまえ|氏名|姓|名|生徒名?|児童名?|ふりがな|フリガナ|単語|ことば""",
    re.VERBOSE,
)
MOST_TITLE_ROWS = 12
NOT_WORDS = re.compile(r"^#(N/A|[A-Z/0]+[!?])$|</\w+>")  # a formula's error, or HTML
SHOWN = 3  # entries, or sheets, in a message
MOST_COLUMNS_SHOWN = 20


@dataclass(frozen=True)
class WordList:
    path: Path
    words: list[str]
    #: Where in the file they were found, and what was passed over.
    remark: str = ""

    def summary(self) -> str:
        """With the last entry too, which shows up a row of totals."""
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
        found = _from_table(path, *_one_sheet(tables.sheets_in(data, path), path, column))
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
        if NOT_WORDS.search(word) or "Cc" in map(unicodedata.category, word):
            raise PicmazeError(
                f"{path} holds {word!r:.60}, which is not plain text", "mend that entry"
            )
    return found


def _unpadded(line: str) -> str:
    """A spreadsheet pads a line with separators, and quotes one that holds a separator."""
    line = tidied(line).strip(" ,;")
    return tidied(next(csv.reader([line]))[0]) if re.fullmatch(r'"(?:[^"]|"")*"', line) else line


def _key(cell: str) -> str:
    return cell.casefold().replace("_", " ").replace("\u2019", "'").strip(" :*")


def _one_sheet(sheets: dict[str, Rows], path: Path, column: str) -> tuple[Rows, str]:
    """The sheet that is meant, and the column in it. As in a formula, 3b!Name names both."""
    for name, rows in sheets.items():
        if column.casefold().startswith(f"{name.casefold()}!"):
            return rows, column[len(name) + 1 :]
    likely = [name for name, rows in sheets.items() if _row_headed(rows, column) is not None]
    if len(names := likely or list(sheets)) > 1:
        raise PicmazeError(
            f"{path} has several sheets ({', '.join(names[:MOST_COLUMNS_SHOWN])})",
            f"name one before the column, like `column={names[0]}!{column or 1}`",
        )
    return sheets[names[0]] if names else [], column


def _row_headed(rows: Rows, column: str) -> int | None:
    """The fullest row near the top that has this heading, since a title may have it too."""
    found = [at for at, row in enumerate(rows) if column and _key(column) in map(_key, row)]
    near = [at for at in found if at <= found[0] + MOST_TITLE_ROWS]
    return max(near, key=lambda at: _filled(rows[at]), default=None)


def _filled(row: list[str]) -> int:
    return sum(map(bool, row))


def _is_heading(row: list[str], place: int, rows: Rows) -> bool:
    """A word that recurs down its column, as "Student" may, is a value."""
    if not HEADING.fullmatch(_key(row[place])):
        return False
    return row[place] not in _cells([other for other in rows if other != row], place)


def _guessed_headings(rows: Rows, path: Path) -> int | None:
    """The row of headings, if there is one. What could be a title or an entry is refused."""
    top = rows[:MOST_TITLE_ROWS]
    used = [at for at, row in enumerate(rows) if any(row)]
    scores = [sum(_is_heading(row, place, rows) for place in range(len(row))) for row in top]
    if any(scores):
        at = max(range(len(top)), key=lambda at: (scores[at] > 0, _filled(top[at]), scores[at]))
        if at == used[0] or _filled(rows[at - 1]) < _filled(rows[at]):
            return at
        doubt, heading = at, next(filter(None, rows[at]))
    else:
        gaps = [at for at in used[1:] if not any(rows[at - 1])]
        if len(gaps) != 1 or gaps[0] >= MOST_TITLE_ROWS:
            return None
        doubt, heading = gaps[0], "NAME"
    raise PicmazeError(
        f"What is above row {doubt + 1} of {path} could be a title or entries",
        f"give a heading, as `column={heading}`, or save just the entries as .txt",
    )


def _from_table(path: Path, rows: Rows, column: str) -> WordList:
    by_name = bool(column) and not re.fullmatch(r"\d{1,3}", column)
    named_at = _row_headed(rows, column) if by_name else None
    at = _guessed_headings(rows, path) if named_at is None else named_at
    headings = [] if at is None else rows[at]
    body = [row for row in rows[0 if at is None else at + 1 :] if any(row) and row != headings]
    if not body:
        return WordList(path, [])
    used = sorted({place for row in [headings, *body] for place, cell in enumerate(row) if cell})
    if by_name:
        chosen = [place for place, cell in enumerate(headings) if _key(cell) == _key(column)]
    else:
        chosen = [place for place in used if not column or place + 1 == int(column)]
    if len(chosen) != 1:
        listed = ", ".join(
            f"{place + 1} {next(filter(None, _cells([headings, *body], place)))[:30]!r}"
            for place in used[:MOST_COLUMNS_SHOWN]
        )
        fault = "several columns" if chosen else "no column"
        raise PicmazeError(
            f"{path} has {fault} {repr(column) * bool(column)}".strip(),
            f"give `column` one of these, by name or number: {listed}",
        )
    for row in body if headings else ():
        if any(row[len(headings) :]):  # an unquoted separator has shifted its cells
            raise PicmazeError(
                f"The row {', '.join(row)[:60]!r} of {path} has more cells than the headings",
                "put quotation marks round a cell that holds a comma",
            )
    cells, (heading,) = _cells(body, chosen[0]), _cells([headings], chosen[0])
    remark = f", under {heading!r}" if heading else ", taking no row for a heading"
    if blanks := cells.count(""):
        remark += f" ({blanks} of its cells {'is' if blanks == 1 else 'are'} blank)"
    return WordList(path, [cell for cell in cells if cell], remark)


def _cells(rows: Rows, place: int) -> list[str]:
    return [row[place] if place < len(row) else "" for row in rows]

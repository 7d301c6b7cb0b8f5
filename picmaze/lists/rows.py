"""Tell a table's entries from its headings, titles and totals.

Losing an entry is worse than making a spare maze, so a row is left out only on two signs or more.
A row that shows just one is kept, and called doubtful.
"""

import re
import tomllib
from functools import cache
from importlib.resources import files

from picmaze.lists.tables import UNCALCULATED, Bold, Row, Rows

MOST_TITLE_ROWS = 12
LONGEST_TAG = 2  # letters, as in "3b" or "4th"


@cache
def _words(kind: str) -> frozenset[str]:
    lists = tomllib.loads((files("picmaze.lists") / "words.toml").read_text("utf-8"))
    return frozenset(map(key, lists[kind]))


def key(cell: str) -> str:
    """A heading without its letter case, spaces and punctuation, for comparing."""
    return re.sub(r"[\s_:*'\u2019-]|\(s\)", "", cell.casefold())


def filled(row: Row) -> list[str]:
    return [cell for cell in row if cell]


def cells_in(rows: Rows, place: int) -> list[str]:
    return [row[place] if place < len(row) else "" for row in rows]


def row_headed(rows: Rows, heading: str) -> int | None:
    """The fullest row near the top that has this heading, since a title may have it too."""
    found = [at for at, row in enumerate(rows) if key(heading) in map(key, filled(row))]
    return _fullest(rows, [at for at in found if at <= found[0] + MOST_TITLE_ROWS])


def usual_headings(rows: Rows) -> int | None:
    """The row that opens the table with a usual heading; or else its first row, if that is bold."""
    opening = [
        at
        for at, (above, row) in enumerate(zip([[], *rows], rows[:MOST_TITLE_ROWS], strict=False))
        if len(filled(above)) < len(filled(row)) or _is_label(above, among_fuller=False)
    ]
    usual = _fullest(rows, [at for at in opening if _has_a_heading(rows[at], rows[at + 1 :])])
    if usual is not None:
        return usual
    has_columns = _has_columns(rows)
    table = [at for at, row in enumerate(rows) if len(filled(row)) > has_columns]
    return table[0] if [_is_bold(rows[at]) for at in table[:2]] == [True, False] else None


def classify_rows(rows: Rows, headings: Row) -> tuple[Rows, Rows, Rows]:
    """Split the rows under the headings into entries, rows left out, and doubtful entries."""
    used = [(at, row) for at, row in enumerate(rows) if any(row)]
    has_columns, is_all_bold = _has_columns(rows), all(_is_bold(row) for _, row in used)
    entries, left_out, doubtful = [], [], []
    for order, (at, row) in enumerate(used):
        if row == headings:
            continue
        following = used[order + 1] if order + 1 < len(used) else (at + 1, None)
        first, alone = filled(row)[0], has_columns and len(filled(row)) == 1
        bold = _is_bold(row) and not is_all_bold
        if _is_label(row, alone) or (alone and (bold or following[1] == headings)):
            left_out.append(row)
            continue
        entries.append(row)
        could_head = not headings and not order and (following[0] > at + 1 or _is_usual(first))
        marked = not first.islower() and (_is_usual(first) or _label_words(first))
        if alone or bold or could_head or (marked and len(filled(row)) == 1):
            doubtful.append(row)
    if len(left_out) > len(entries):  # then they are not labels, but the entries themselves
        return [row for _, row in used if row != headings], [], []
    return entries, left_out, doubtful


def _fullest(rows: Rows, places: list[int]) -> int | None:
    return max(places, key=lambda at: len(filled(rows[at])), default=None)


def _has_columns(rows: Rows) -> bool:
    """Whether most rows fill more than one cell."""
    counts = [len(filled(row)) for row in rows]
    return sum(count > 1 for count in counts) > counts.count(1)


def _is_bold(row: Row) -> bool:
    return all(isinstance(cell, Bold) for cell in filled(row))


def _is_usual(cell: str) -> bool:
    return key(cell) in _words("headings") | _words("everyday_headings")


def _has_a_heading(row: Row, below: Rows) -> bool:
    for place, cell in enumerate(row):
        column = filled(cells_in([other for other in below if other != row], place))
        if _is_usual(cell) and cell not in column:  # one that recurs, as "Student" may, is a value
            unlike_its_column = not all(each.islower() for each in [cell, *column[:1]])
            if unlike_its_column + (key(cell) in _words("headings")) + (len(filled(row)) > 1) >= 2:
                return True
    return False


def _label_words(cell: str) -> set[str]:
    return _words_of(cell) & (_words("groups") | _words("totals"))


def _words_of(cell: str) -> set[str]:
    return set(re.findall(r"[^\W\d]+", cell.casefold()))


def _is_label(row: Row, among_fuller: bool) -> bool:
    """Whether it is like "Class 3b" or "Total: 28". Among fuller rows, it needs no number."""
    first, *others = filled(row) or [""]
    own = _label_words(first)
    if not own or first.islower() or (others and own.isdisjoint(_words("totals"))):
        return False
    says_more = any(len(w) > LONGEST_TAG and not _is_usual(w) for w in _words_of(first) - own)
    has_number = UNCALCULATED in row or any(map(str.isdigit, "".join(row)))
    return among_fuller or (has_number and not says_more)

"""Tell a table's entries from its headings, titles and totals.

    Class 3b              a title: a *label*
    Name      Age         the headings
    Mia       7           an entry
    Total     1           a total: another label

Losing an entry is worse than making a spare maze, so a row is left out only on two signs or more:
say, a word such as "class", and a number. A row that shows just one is kept, and called doubtful.
The words that count as signs are in `words.toml`.
"""

import re
import tomllib
from functools import cache
from importlib.resources import files
from itertools import zip_longest
from typing import NamedTuple

from picmaze.lists.cells import (
    UNCALCULATED,
    Row,
    Rows,
    WorkbookCell,
    column_of,
    filled,
    heading_key,
)

#: Headings are looked for under no more rows of titles than this.
MOST_TITLE_ROWS = 12
#: A label may have other words of up to this many letters, as in "Class 3b" or "4th grade".
LONGEST_TAG = 2
ENOUGH_SIGNS = 2


class SortedRows(NamedTuple):
    entries: Rows
    left_out: Rows
    #: Those of the entries that may be labels.
    doubtful: Rows


# Finding the headings


def row_headed(rows: Rows, heading: str) -> int | None:
    """The place of the row that has this heading. A title may have it too, but in fewer cells."""
    wanted = heading_key(heading)
    places = [at for at, row in enumerate(rows) if wanted in map(heading_key, filled(row))]
    near_the_first = [at for at in places if at <= places[0] + MOST_TITLE_ROWS]
    return _fullest(rows, near_the_first)


def usual_headings(rows: Rows) -> int | None:
    """The place of the row that opens the table with a usual heading, or else in bold type."""
    places = [
        at
        for at, row in enumerate(rows[:MOST_TITLE_ROWS])
        if _may_open_a_table(rows, at) and _has_a_heading(row, below=rows[at + 1 :])
    ]
    return _fullest(rows, places) if places else _bold_first_row(rows)


def _fullest(rows: Rows, places: list[int]) -> int | None:
    return max(places, key=lambda at: len(filled(rows[at])), default=None)


def _may_open_a_table(rows: Rows, at: int) -> bool:
    """Whether the row above it is missing, emptier, or a title."""
    above = rows[at - 1] if at > 0 else []
    return len(filled(above)) < len(filled(rows[at])) or _is_label(above, stands_alone=False)


def _has_a_heading(row: Row, below: Rows) -> bool:
    """Whether some cell of the row is a usual heading, with enough signs that it is meant as one.

    A list of spelling words may well begin with "name" or "word", in lower case like the rest.
    """
    other_rows = [other for other in below if other != row]
    for place, cell in enumerate(row):
        if not _is_usual_heading(cell):
            continue
        column = filled(column_of(other_rows, place))
        if cell in column:  # one that recurs, as "Student" may, is a value
            continue
        is_like_a_spelling_word = all(each.islower() for each in [cell, *column[:1]])
        signs = [
            not is_like_a_spelling_word,
            heading_key(cell) in words_for("headings"),  # and not just an everyday word
            len(filled(row)) > 1,
        ]
        if signs.count(True) >= ENOUGH_SIGNS:
            return True
    return False


def _bold_first_row(rows: Rows) -> int | None:
    """The place of the table's first row, if that is bold and the next is not."""
    least_cells = 2 if _has_columns(rows) else 1  # which passes over the titles
    places = [at for at, row in enumerate(rows) if len(filled(row)) >= least_cells]
    if len(places) > 1 and _is_bold(rows[places[0]]) and not _is_bold(rows[places[1]]):
        return places[0]
    return None


# Sorting the rows under them


def sort_rows(rows: Rows, headings: Row) -> SortedRows:
    """Blank rows, and the headings where they are repeated, are dropped without a word."""
    places = [at for at, row in enumerate(rows) if any(row)]
    has_columns = _has_columns(rows)
    is_all_bold = all(_is_bold(rows[at]) for at in places)
    found = SortedRows([], [], [])
    for at, next_at in zip_longest(places, places[1:]):
        row = rows[at]
        if row == headings:
            continue
        stands_alone = has_columns and len(filled(row)) == 1
        is_bold = _is_bold(row) and not is_all_bold
        is_over_headings = next_at is not None and rows[next_at] == headings
        if _is_label(row, stands_alone) or (stands_alone and (is_bold or is_over_headings)):
            found.left_out.append(row)
            continue
        found.entries.append(row)
        is_over_a_gap = next_at is not None and next_at > at + 1
        is_top_row = not headings and at == places[0]
        may_be_a_heading = is_top_row and (is_over_a_gap or _is_usual_heading(filled(row)[0]))
        if stands_alone or is_bold or may_be_a_heading or _is_worded_like_a_label(row):
            found.doubtful.append(row)
    if len(found.left_out) > len(found.entries):  # then they are the entries, as "Year 1" may be
        return SortedRows([rows[at] for at in places if rows[at] != headings], [], [])
    return found


def _is_label(row: Row, stands_alone: bool) -> bool:
    """Whether it is like "Class 3b" or "Total: 28".

    One cell that `stands_alone`, among rows that have several, needs no number.
    """
    if not any(row):
        return False
    first, *others = filled(row)
    label_words = _label_words_in(first)
    if not label_words or first.islower():
        return False
    if others and label_words.isdisjoint(words_for("totals")):  # only a total has cells beside it
        return False
    if stands_alone:
        return True
    has_number = UNCALCULATED in row or any(char.isdigit() for char in "".join(row))
    # Any other real word, as in "Class clown 2", suggests that it is an entry after all.
    says_more = any(
        len(word) > LONGEST_TAG and not _is_usual_heading(word)
        for word in _words_in(first) - label_words
    )
    return has_number and not says_more


def _is_worded_like_a_label(row: Row) -> bool:
    """Whether it is one cell, not all in lower case, that has a heading's or a label's word."""
    first, *others = filled(row)
    if others or first.islower():
        return False
    return _is_usual_heading(first) or bool(_label_words_in(first))


# Signs


def _has_columns(rows: Rows) -> bool:
    """Whether most rows fill more than one cell."""
    counts = [len(filled(row)) for row in rows if any(row)]
    return counts.count(1) < len(counts) / 2


def _is_bold(row: Row) -> bool:
    return all(isinstance(cell, WorkbookCell) and cell.is_bold for cell in filled(row))


def _is_usual_heading(cell: str) -> bool:
    key = heading_key(cell)
    return key in words_for("headings") or key in words_for("everyday_headings")


def _label_words_in(cell: str) -> set[str]:
    return _words_in(cell) & (words_for("groups") | words_for("totals"))


def _words_in(cell: str) -> set[str]:
    """Its runs of letters, in lower case."""
    return set(re.findall(r"[^\W\d]+", cell.casefold()))


@cache
def words_for(kind: str) -> frozenset[str]:
    lists = tomllib.loads((files("picmaze.lists") / "words.toml").read_text("utf-8"))
    return frozenset(map(heading_key, lists[kind]))

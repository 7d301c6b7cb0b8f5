"""Read a teacher's own quiz. Each row of its table has a question, its answer, and wrong ones."""

from pathlib import Path

from picmaze.errors import PicmazeError
from picmaze.lists.cells import UNCALCULATED, Row, Rows, WorkbookCell, filled, heading_key
from picmaze.lists.reading import is_plain_text, table_in
from picmaze.lists.rows import words_for
from picmaze.model.tokens import QuizItem

#: The most characters in a question, and in an answer. More would leave the maze no room.
LONGEST_QUESTION = 80
LONGEST_ANSWER = 24
#: A title may stand over the headings in this many rows.
MOST_TITLE_ROWS = 3


def read_questions(path: Path, fewest: int) -> list[QuizItem]:
    """Return the table's questions, of which there must be at least `fewest`."""
    rows = table_in(path)
    first = _first_under_the_headings(rows)
    items = []
    for number, row in enumerate(rows[first:], first + 1):
        if not any(row):
            continue
        if fault := _fault_in(row):
            remedy = "give each row a question, its answer, and at least one wrong answer"
            raise PicmazeError(f"Row {number} of {path} {fault}", remedy)
        question, answer, *wrong = row
        items.append(QuizItem(str(question), str(answer), tuple(map(str, filled(wrong)))))
    if len(items) < fewest:
        raise PicmazeError(f"{path} has {len(items)} questions", f"give at least {fewest}")
    return items


def _first_under_the_headings(rows: Rows) -> int:
    """Return 0 if there are no headings. They are known by a word such as "Question"."""
    tops = [at for at, row in enumerate(rows) if any(row)][: MOST_TITLE_ROWS + 1]
    for at in tops:
        keys = set(map(heading_key, rows[at][:2]))
        if len(filled(rows[at])) > 1:
            return at + 1 if keys & words_for("quiz_headings") else 0
    return 0


def _fault_in(row: Row) -> str | None:
    """Return the end of a sentence that says what is wrong with a row, if anything is."""
    # A short row is padded with blanks.
    question, answer, *wrong = [*row, "", ""]
    for cell in filled(row):
        is_misread = isinstance(cell, WorkbookCell) and cell.refusal
        if is_misread or cell == UNCALCULATED or not is_plain_text(cell):
            return f"holds {cell!r:.40}, which is not plain text"
    if not question:
        return "has no question"
    if not answer:
        return "has no answer"
    if not any(wrong):
        return "has no wrong answer"
    if answer in wrong:
        return f"has {answer!r} as both a right and a wrong answer"
    if len(question) > LONGEST_QUESTION:
        return f"has a question of over {LONGEST_QUESTION} characters"
    if max(map(len, [answer, *wrong])) > LONGEST_ANSWER:
        return f"has an answer of over {LONGEST_ANSWER} characters"
    return None

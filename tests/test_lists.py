import csv
import zipfile
from datetime import datetime
from pathlib import Path

import openpyxl
import pytest
from helpers import files_here
from hypothesis import given
from hypothesis import strategies as st
from pdfs import texts

from picmaze import PicmazeError, read_words

REGISTER = "First name,Last name\r\nMia,Jones\r\nLeo,Smith\r\n"


def written(name, text):
    Path(name).write_bytes(text.encode())
    return name


def workbook(**sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save("w.xlsx")
    return "w.xlsx"


@given(
    st.lists(st.sampled_from(["Zoë", "Mary Jane", "O'Neil", "明"]), min_size=1, max_size=4),
    st.sampled_from(["\n", "\r\n", "\r", "\n\n", " \r\n", ",,\r\n", "\t\n;;\n"]),
    st.sampled_from(["utf-8", "utf-8-sig"]),
    st.sampled_from(["{}", '"{}"']),
)
def test_a_word_list_reads_the_same_however_it_was_saved(words, end, encoding, form):
    Path("w.txt").write_bytes("".join(form.format(word) + end for word in words).encode(encoding))
    assert read_words(Path("w.txt")) == words


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le"])
def test_a_word_list_in_another_encoding_is_refused(encoding, run):
    Path("w.txt").write_text("Zoë", encoding)
    assert run("sheets", "--words", "w.txt").refused("UTF-8")


@given(
    names=st.lists(
        st.sampled_from(["Zoë", "Smith, Jr", 'Al "Ace" Li', "a;b", "明", "007"]),
        min_size=1,
        max_size=5,
    ),
    form=st.sampled_from([(".csv", ","), (".csv", ";"), (".tsv", "\t"), (".xlsx", None)]),
    titles=st.sampled_from([[], [["Class 3b"]], [["Register"], [], ["Autumn", "2027"], []]]),
    place=st.integers(0, 2),
    column=st.sampled_from(["First name", "FIRST NAME", " first name ", None]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_a_column_reads_the_same_from_any_table(names, form, titles, place, column, quoting):
    rows = [["Group", "Age"], *(["red", "7"] for _ in names)]
    for row, cell in zip(rows, ["First name", *names], strict=True):
        row.insert(place, cell)
    suffix, separator = form
    if separator:
        with Path(f"w{suffix}").open("w", encoding="utf-8-sig", newline="") as file:
            csv.writer(file, delimiter=separator, quoting=quoting).writerows([*titles, *rows, []])
    else:
        workbook(Class=titles + rows)
    assert read_words(f"w{suffix}", column or place + 1) == names


@pytest.mark.parametrize(
    "text",
    [
        "Name\r\nMia\r\nLeo\r\n",
        "sep=;\r\nMia;\r\nLeo;\r\n",
        '"Mia",""\r\n"Leo",""\r\n',
        "Class 3b\n\nVorname\nMia\nLeo",
        "# Exported: Monday\n# Source: the office\nMia\nLeo",
        ",Pupil\n,Mia\n,\n,Leo",
    ],
)
def test_one_column_needs_no_choice(text):
    assert read_words(written("w.csv", text)) == ["Mia", "Leo"]


def test_a_line_break_in_a_cell_makes_no_extra_puzzle():
    assert read_words(written("w.csv", '"Happy\nbirthday"\r\nLeo')) == ["Happy birthday", "Leo"]


def test_every_line_of_a_text_is_an_entry():
    assert read_words(written("w.txt", "name\nHello, you")) == ["name", "Hello, you"]


@pytest.mark.parametrize(
    ("name", "text", "column", "said"),
    [
        ("w.csv", REGISTER, None, "1 'First name', 2 'Last name'"),
        ("w.txt", REGISTER.replace(",", "\t"), None, "several columns"),
        ("w.csv", REGISTER, "Age", "no column 'Age'"),
        ("w.csv", REGISTER, "3", "no column '3'"),
        ("w.csv", "Name,Name\nMia,Jones", "name", "several columns"),
        ("w.csv", REGISTER + "Al,Smith, Jr", "1", "more cells than the headings"),
        ("w.csv", '"Mia\nLeo', None, "quotation mark"),
        ("w.csv", "Class 3b\n\nMia\nLeo", None, "a title or entries"),
        ("w.csv", "Name\n#REF!", None, "#REF!"),
        ("w.csv", "Name\n", None, "no words"),
        ("w.txt", r"{\rtf1 Mia}", None, "rich text"),
        ("w.xls", "", None, ".xlsx"),
        ("w.xlsx", REGISTER, None, "not a workbook"),
        pytest.param("w.txt", "a\n" * 20_001, None, "too long", id="long"),
    ],
)
def test_a_doubtful_list_is_refused_with_its_cause(name, text, column, said, run):
    choice = ["--column", column] if column else []
    assert run("sheets", "--words", written(name, text), *choice).refused(name, said)
    assert files_here() == [name]


def test_a_workbook_with_several_sheets_needs_one_named():
    name = workbook(Red=[["Name"], ["Mia"]], Blue=[["Name"], ["Leo"]], Notes=[["Trip"]])
    with pytest.raises(PicmazeError, match="Red, Blue"):
        read_words(name, "name")
    assert read_words(name, "blue!name") == ["Leo"]


def test_numbers_and_dates_read_as_they_would_be_typed():
    name = workbook(Days=[["Word"], [7.0], [0.1 + 0.2], [datetime(2027, 3, 1)]])
    assert read_words(name) == ["7", "0.3", "2027-03-01"]


def test_a_workbook_that_unpacks_to_too_much_is_refused():
    with zipfile.ZipFile(workbook(Class=[["Mia"]]), "a", zipfile.ZIP_DEFLATED) as parts:
        parts.writestr("xl/more.xml", bytes(31_000_000))
    with pytest.raises(PicmazeError, match="too long"):
        read_words("w.xlsx")


@given(st.text('ab,;"\t\r\n #=\0', max_size=30), st.sampled_from([None, "a", 2]))
def test_any_text_gives_tidy_words_or_one_line(text, column):
    try:
        said = read_words(written("w.csv", text), column)
    except PicmazeError as error:
        said = [str(error)]
    assert all(len(line.splitlines()) == 1 and line == line.strip() for line in said)


def test_a_class_set_says_what_was_read_and_whose_sheet_is_whose(run):
    register = written("w.csv", REGISTER)
    ran = run("sheets", "--words", register, "--column", "first name", "--index", "--workers", 1)
    assert "Read 2 entries from w.csv, under 'First name': Mia | Leo" in ran.err
    *puzzles, keys, index = texts()
    assert not any(name in page for page in puzzles for name in ("Mia", "Leo"))
    assert "Maze 1 Mia Maze 2 Leo" in keys
    assert "1 Mia 2 Leo" in index

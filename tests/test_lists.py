import csv
import re
import tomllib
import zipfile
from datetime import datetime, time, timedelta
from pathlib import Path

import openpyxl
import pytest
from helpers import files_here
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl.styles import Font
from pdfs import texts

from picmaze import PicmazeError, read_words

REGISTER = "First name,Last name\r\nMia,Jones\r\nLeo,Smith\r\n"


def written(name, text):
    Path(name).write_bytes(text.encode())
    return name


def workbook(edit=lambda sheet: None, **sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
        edit(sheet)
    book.save("w.xlsx")
    return "w.xlsx"


def table(suffix, text):
    """The same rows, as a CSV or as a workbook. A * makes a workbook's row bold."""
    if suffix == "csv":
        return written("w.csv", text.replace("/", "\n").replace("*", ""))

    def embolden(sheet):
        for line, cells in zip(text.split("/"), sheet.iter_rows(), strict=True):
            for cell in cells:
                cell.font = Font(bold="*" in line)

    rows = [line.strip("*").split(",") for line in text.split("/")]
    return workbook(embolden, Class=[[cell or None for cell in row] for row in rows])


def rewritten(name, changes):
    with zipfile.ZipFile(name) as parts:
        contents = {part: parts.read(part).decode() for part in parts.namelist()}
    for old, new in changes.items():
        assert any(old in text for text in contents.values())
        contents = {part: text.replace(old, new) for part, text in contents.items()}
    with zipfile.ZipFile(name, "w") as parts:
        for part in contents.items():
            parts.writestr(*part)
    return name


@pytest.fixture
def read(run):
    """What the command plans to hide, and the rows that it warns of."""

    def read(name, *column):
        ran = run("sheets", "--words", name, *column, "--plan", "p.toml")
        words = [
            entry["text"] for entry in tomllib.loads(Path("p.toml").read_text("utf-8"))["puzzle"]
        ]
        warned = dict(re.findall(r"Warning: (Left out|Kept) .*?: (.*);", ran.err))
        return "/".join(words), warned

    return read


@given(
    st.lists(st.sampled_from(["Zoë", "Mary Jane", "O'Neil", "明"]), min_size=1, max_size=4),
    st.sampled_from(["\n", "\r\n", "\r", "\n\n", " \r\n", ",,\r\n", "\t\n;;\n"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    st.sampled_from(["{}", '"{}"']),
)
def test_a_word_list_reads_the_same_however_it_was_saved(words, end, encoding, form):
    Path("w.txt").write_bytes("".join(form.format(word) + end for word in words).encode(encoding))
    assert read_words(Path("w.txt")) == words


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16-le", "utf-32"])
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


each_kind = pytest.mark.parametrize("suffix", ["csv", "xlsx"])
SPELLINGS = ["children", "first", "kind", "last", "name", "word", "total", "class", "because"]


@each_kind
@settings(max_examples=25)
@given(words=st.lists(st.sampled_from([*SPELLINGS, ""]), min_size=2, unique=True))
def test_a_spelling_list_keeps_every_word_even_those_that_could_be_headings(suffix, words):
    assert read_words(table(suffix, "/".join(words))) == [word for word in words if word]


@each_kind
@pytest.mark.parametrize(
    ("text", "column", "words", "warned"),
    [
        ("because/children/water", None, "because/children/water", {}),
        ("Kind/Brave/Honest", None, "Kind/Brave/Honest", {"Kept": "Kind"}),
        ("Water/Name/Again", None, "Water/Name/Again", {"Kept": "Name"}),
        ("first,one/second,two", 1, "first/second", {"Kept": "first"}),
        ("First,Last/Mia,Jones/Leo,Smith", 1, "Mia/Leo", {}),
        ("Words/first/kind", None, "first/kind", {}),
        ("Имя/Анна/Борис", None, "Анна/Борис", {}),
        ("Naam,Klas/Mia,3/Leo,3", 1, "Mia/Leo", {}),
        ("Our trip//Mia/Leo", None, "Our trip/Mia/Leo", {"Kept": "Our trip"}),
        ("Class 3b/Name/Mia/Leo", None, "Mia/Leo", {"Left out": "Class 3b"}),
        ("Name/Mia/Leo/Total: 2", None, "Mia/Leo", {"Left out": "Total: 2"}),
        ("Name/Mia/Leo/Total", None, "Mia/Leo/Total", {"Kept": "Total"}),
        ("Name,Age/Mia,7/Leo,8/Total pupils,2", 1, "Mia/Leo", {"Left out": "Total pupils"}),
        ("Name/Mia/Leo/Year 4/Zoë", None, "Mia/Leo/Zoë", {"Left out": "Year 4"}),
        ("Name,Age/Mia,7//Owls,/Name,Age/Leo,8", 1, "Mia/Leo", {"Left out": "Owls"}),
        ("Name,Age/Mia,7/Zoë,/Leo,8", 1, "Mia/Zoë/Leo", {"Kept": "Zoë"}),
        ("Class,Name/Class 3,Mia/Class 4,Leo", 2, "Mia/Leo", {}),
        ("Year 1/Year 2/Well done", None, "Year 1/Year 2/Well done", {}),
    ],
)
def test_only_entries_get_a_maze_and_a_doubtful_row_gets_a_line(
    read, suffix, text, column, words, warned
):
    assert read(table(suffix, text), *["--column", column] * bool(column)) == (words, warned)


@pytest.mark.parametrize(
    ("text", "words", "warned"),
    [
        ("*Enw/Mia/Leo", "Mia/Leo", {}),
        ("*Mia/*Leo", "Mia/Leo", {}),
        ("Mia/*Leo/Zoë", "Mia/Leo/Zoë", {"Kept": "Leo"}),
        ("*Enw,Oed/Mia,7/*Owls,/Leo,8", "Mia/Leo", {"Left out": "Owls"}),
    ],
)
def test_bold_type_marks_a_workbooks_headings_and_titles(read, text, words, warned):
    assert read(table("xlsx", text), "--column", 1) == (words, warned)


def test_hidden_rows_and_columns_are_not_read():
    def hide(sheet):
        sheet.row_dimensions[3].hidden = sheet.column_dimensions["A"].hidden = True

    rows = [["Id", "Name"], [1, "Mia"], [2, "Gone"], [3, "Leo"]]
    assert read_words(workbook(hide, Class=rows)) == ["Mia", "Leo"]


def test_a_formula_reads_as_its_stored_value_and_one_with_none_is_refused():
    name = workbook(Class=[["Name", "Loud"], ["Mia", "=UPPER(A2)"], ["Leo", '=""']])
    assert read_words(name, "Name") == ["Mia", "Leo"]
    with pytest.raises(PicmazeError, match="formula whose value was not stored"):
        read_words(name, "Loud")
    stored = {"><f>": ' t="str"><f>', "(A2)</f>": "(A2)</f><v>MIA</v>"}
    assert read_words(rewritten(name, stored), "Loud") == ["MIA"]


def with_format(value, code):
    """A register whose cell B3 has this value and format."""

    def formatted(sheet):
        sheet["B3"].number_format = code

    return workbook(formatted, Class=[["Name", "Word"], ["Mia", "cat"], ["Leo", value]])


@pytest.mark.parametrize(
    ("value", "code", "shown"),
    [
        (7.0, "General", "7"),
        (0, "General", "0"),
        (1200, "0", "1200"),
        (0.1 + 0.2, "General", "0.3"),
        (-100 / 3, "General", "-33.33333333"),
        (123456789012, "General", "1.23457E+11"),
        (True, "General", "TRUE"),
        ("007", "@", "007"),
        ("dog", "d mmmm", "dog"),
        ("dog", "_(* 0_);_(* (0);_(* 0_);_(@_)", "dog"),
    ],
)
def test_text_and_plain_numbers_read_as_they_are_shown(value, code, shown):
    assert read_words(with_format(value, code), "Word") == ["cat", shown]


@pytest.mark.parametrize(
    ("value", "code", "said"),
    [
        (7, "000", "'000'"),
        (7.5, "0", "'0'"),
        (0.5, "0%", "'0%'"),
        ("Li", '"Dr "@', "Dr"),
        (time(9, 30), "h:mm", "a date or a time"),
        (timedelta(hours=30), "[h]:mm", "a date or a time"),
        (datetime(2020, 3, 4), "d mmmm", "a date or a time"),
    ],
)
def test_a_formatted_cell_is_named_if_it_is_in_the_chosen_column(run, value, code, said):
    name = with_format(value, code)
    assert read_words(name, "Name") == ["Mia", "Leo"]
    assert run("sheets", "--words", name, "--column", "Word").refused("B3", said, "CSV")


def test_a_strict_open_xml_workbook_is_read():
    strict = {
        f"schemas.openxmlformats.org/{part}/2006/{end}": f"purl.oclc.org/ooxml/{part}/{end}"
        for part, end in (("spreadsheetml", "main"), ("officeDocument", "relationships"))
    }
    name = workbook(Class=[["Name"], ["Mia"]])
    name = rewritten(name, strict | {"<workbook ": '<workbook conformance="strict" '})
    assert read_words(name) == ["Mia"]


def test_a_line_break_in_a_cell_makes_no_extra_puzzle():
    assert read_words(written("w.csv", '"Happy\nbirthday"\r\nLeo')) == ["Happy birthday", "Leo"]


def test_every_line_of_a_text_with_no_heading_is_an_entry():
    lines = ["First", "Name", "Hello, you", "Room 12"]
    assert read_words(written("w.txt", "\n".join(lines))) == lines


@pytest.mark.parametrize("encoding", ["utf-16", "utf-8"])
@pytest.mark.parametrize(
    "text", ['Name/Zoë/"Smith, Jr"', "Class 3b//Name/Mia/Leo/Total: 2", "name/word/water"]
)
def test_one_column_that_was_saved_as_text_reads_as_from_a_csv(text, encoding):
    Path("w.txt").write_bytes(text.replace("/", "\r\n").encode(encoding))
    assert read_words("w.txt") == read_words(table("csv", text))
    assert "Name" not in read_words("w.txt")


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
    classes = {"3 b": [["Name"], ["Mia"]], "Al's": [["Name"], ["Leo"]]}
    name = workbook(**classes, Notes=[["Trip"]])
    with pytest.raises(PicmazeError, match="3 b, Al's"):
        read_words(name, "name")
    assert read_words(name, "3 B!name") == read_words(name, "'3 b'!Name") == ["Mia"]
    assert read_words(name, "'Al''s'!1") == ["Leo"]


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

import re
import shutil
import subprocess
import zlib
from pathlib import Path

import numpy as np
import pypdfium2 as pdfium
import pytest
from fontTools.ttLib import TTFont
from helpers import (
    CAT,
    COMMAND,
    WHALE,
    files_here,
    house,
    shows_walls,
)
from pdfs import DPI, greys, margins_in_inches, pages, stroke_width, walls_on, words_on
from scipy import ndimage
from score import Saved

import picmaze
from picmaze import PicmazeError
from picmaze.imaging.fonts import bundled_font, font_for
from picmaze.system.sources import gather


def test_words_are_light_on_dark_paper():
    picmaze.sheets([WHALE], theme="oled", title="Night")
    assert greys(pages()[0])[:DPI, DPI:-DPI].max() > 180


def test_a_saved_maze_is_printed_as_it_is_in_the_books_look():
    picmaze.make(CAT, size=30, seed=1, theme="dark").save("m.json")
    picmaze.sheets(["m.json"], paper="letter")
    assert shows_walls(walls_on(pages()[0]), Saved("m.json"))


@pytest.mark.parametrize(
    ("paper", "points"),
    [("a4", (595.3, 841.9)), ("6x9", (432, 648)), ("250x170mm", (708.7, 481.9))],
)
def test_pages_have_their_papers_size(paper, points):
    picmaze.sheets(plain=True, size=4, paper=paper)
    assert np.allclose([page.get_size() for page in pages()], points, atol=0.1)


def test_a_rising_book_goes_from_easy_to_hard():
    picmaze.sheets(plain=True, size=4, count=6, per_page=6, rising=True)
    assert re.findall("Easy|Medium|Hard", words_on(pages()[0])) == [
        "Easy",
        "Easy",
        "Medium",
        "Medium",
        "Hard",
        "Hard",
    ]


def test_greys_are_black_ink_alone():
    picmaze.sheets(
        words="Al",
        size=20,
        kdp=True,
        title="T",
        author="A",
        how_to=True,
        name_line=True,
        index=True,
    )
    streams = re.findall(rb"(?s)stream\n(.*?)\nendstream", Path("book.pdf").read_bytes())
    contents = [zlib.decompress(stream) for stream in streams if stream.startswith(b"x")]
    drawn = b"".join(content for content in contents if content.isascii() or b"BT " in content)
    assert re.search(rb"0\.\d+ g \(", drawn), "there is grey text"
    assert not re.search(rb"\d (rg|RG)\s", drawn)


def test_fonts_are_embedded_and_there_are_no_pictures_or_transparency():
    picmaze.sheets(plain=True, style="relief", title="Лабиринт")
    data = Path("book.pdf").read_bytes()
    assert data.count(b"/FontFile") == data.count(b"/Type /FontDescriptor") == 2
    assert not re.search(rb"/Subtype /Image|/ExtGState|/SMask|/Annots|/Encrypt|/Helvetica", data)
    assert "Лабиринт" in words_on(pages()[0])


@pytest.mark.slow
def test_a_title_in_cjk_uses_a_system_font_or_says_what_is_missing(need):
    with pytest.raises(PicmazeError, match="迷"):
        picmaze.sheets(plain=True, title="迷路", font=bundled_font("Bold"))
    try:
        font_for("迷路", None, "Bold")
    except PicmazeError:
        need(None, "a CJK font")
    picmaze.sheets(plain=True, title="迷路", instructions="ねこ")
    assert re.search("(?s)迷路.*ねこ", words_on(pages()[0]))
    data = Path("book.pdf").read_bytes()
    with font_for("迷路", None, "Bold").open("rb") as file:
        is_postscript = "CFF " in TTFont(file, fontNumber=0, lazy=True)
    assert (b"/CIDFontType0" in data) == (b"/FontFile3" in data) == is_postscript


@pytest.mark.parametrize(("answers", "counts"), [("end", [3]), ("none", [2]), ("separate", [2, 1])])
def test_where_the_answers_go(answers, counts):
    book = picmaze.sheets(plain=True, count=2, answers=answers)
    assert [len(pages(path)) for path in book.files] == counts


@pytest.mark.parametrize("source", [WHALE, "m.json"])
def test_copies_differ(source):
    picmaze.make(WHALE, size=20).save("m.json")
    picmaze.sheets([source], count=2, answers="none", seed=1)
    one, other = (walls_on(page) for page in pages())
    assert np.mean(one != other) > 0.01


@pytest.mark.parametrize(
    ("choices", "least"), [({}, 4.2), ({"difficulty": "easy"}, 5.6), ({"cell": "9mm"}, 9)]
)
def test_cells_are_wide_enough(choices, least):
    picmaze.sheets([CAT], **choices)
    walls = walls_on(pages()[0])
    lines = ndimage.label(walls.sum(0) > 0.12 * walls.sum(0).max())[1]
    width_mm = np.ptp(np.flatnonzero(walls.any(0))) / DPI * 25.4
    assert least <= width_mm / (lines - 1) < 1.35 * least


@pytest.mark.parametrize(
    ("choices", "remedy"),
    [
        ({"plain": True, "size": 70}, {"per_page": "1"}),
        ({"plain": True, "size": 130}, {"per_page": "1", "paper": "a3"}),
        (
            {"words": "Charlotte Rose", "cell": "4.2mm"},
            {"per_page": "1"},
        ),
    ],
)
def test_the_first_remedy_for_a_crowded_page_is_one_puzzle_a_page(choices, remedy):
    (warning,) = picmaze.sheets(**choices, per_page=4, seed=1).warnings
    first = dict(re.findall(r"`(\w+)=(\w+)`", warning.remedy.split(" or ")[0]))
    assert first == remedy
    assert picmaze.sheets(**choices | first | {"per_page": 1}, seed=1).warnings == []


def test_a_picture_too_detailed_for_its_cells_is_named():
    (warning,) = picmaze.sheets([CAT], cell="15mm").warnings
    assert "cat.png" in warning


@pytest.mark.slow
@pytest.mark.parametrize(("count", "gutter"), [(20, 0.375), (130, 0.5)])
def test_kdp_mirrors_a_gutter_that_suits_the_page_count(count, gutter):
    book = picmaze.sheets(plain=True, count=count, paper="6x9", kdp=True, instructions="wide " * 18)
    odd, even = (margins_in_inches(page) for page in pages()[:2])
    assert not book.warnings
    assert odd[0] == pytest.approx(even[2], abs=0.05)
    assert gutter + 0.1 < odd[0] < gutter + 0.2
    assert 0.3 < min(*odd, *even) < gutter + 0.1


def test_kdp_keeps_lines_thick_enough_and_counts_pages():
    puzzle = picmaze.make(plain=True, size=120)
    book = picmaze.sheets(puzzle, count=2, kdp=True, wall_width=0.02, paper="6x9")
    for page in pages()[:3]:
        paths = page.get_objects([pdfium.raw.FPDF_PAGEOBJ_PATH])
        walls = max(paths, key=pdfium.raw.FPDFPath_CountSegments)
        assert 0.75 <= stroke_width(walls) < 1
    assert "24 to 828 white" in book.warnings[-1]


def test_a_folder_is_read_in_natural_order_and_a_bad_picture_stops_nothing(run):
    Path("art").mkdir()
    for name in ("10.png", "2.JPG", "1.png"):
        house().save(f"art/{name}")
    for name in ("3.png", "notes.txt", "._1.png", "Thumbs.db", "settings.json", "old.eps"):
        Path("art", name).write_text("{}")
    assert [source.picture.name for source in gather(["art"])[0]] == [
        "1.png",
        "2.JPG",
        "3.png",
        "10.png",
    ]
    ran = run("sheets", "art", "--answers", "none", "--workers", 1)
    assert (ran.status, ran.out, len(pages())) == (1, "book.pdf\n", 3)
    assert ran.err.count("Left out") == ran.err.count("3.png") == 1


def test_if_every_source_fails_nothing_is_written(run):
    assert run("sheets", "missing.png").refused("missing.png")
    assert files_here() == []


@pytest.mark.parametrize("grid", [{}, {"cell": "4mm"}, {"size": 62}, {"size": (45, 62)}])
def test_a_long_name_stays_legible_however_the_grid_is_chosen(grid):
    assert picmaze.sheets(words=["Alexander"], **grid).warnings == []


def test_copies_of_a_saved_maze_keep_its_level():
    picmaze.make(WHALE, difficulty="easy").save("easy.json")
    picmaze.sheets("easy.json", count=3, answers="none")
    assert ["Easy" in words_on(page) for page in pages()] == [True] * 3


@pytest.mark.parametrize("name", ["times.ttf", "Helvetica.ttf", "symbol.ttf"])
def test_a_font_is_embedded_whatever_its_name(name):
    picmaze.sheets(plain=True, title="It\u2019s", font=shutil.copy(bundled_font("Bold"), name))
    assert b"/FontFile" in Path("book.pdf").read_bytes()
    assert b"/Type1" not in Path("book.pdf").read_bytes()
    assert "It\u2019s" in words_on(pages()[0])


@pytest.mark.parametrize("fault", ["no suffix", "a missing table", "a long title"])
def test_what_cannot_be_printed_is_refused_before_the_work(fault):
    font = TTFont(bundled_font("Bold"))
    font.save("bare")
    del font["post"]
    font.save("partial.ttf")
    choices = {"no suffix": {"font": "bare"}, "a missing table": {"font": "partial.ttf"}}
    with pytest.raises(PicmazeError, match=r"embedded|too long"):
        picmaze.sheets(WHALE, progress=pytest.fail, **choices.get(fault, {"title": "word " * 55}))


def test_instructions_wrap_on_the_smallest_paper():
    picmaze.sheets(WHALE, paper="4x6", kdp=True, difficulty="easy")
    assert "find the picture" in " ".join(words_on(pages()[0]).split())
    assert margins_in_inches(pages()[0]).min() > 0.25


@pytest.mark.slow
def test_the_bytes_do_not_depend_on_the_workers():
    command = [*COMMAND, "sheets", "--plain", "--count", "6", "--seed", "3", "--workers", "2"]
    subprocess.run(command, check=True)
    picmaze.sheets(output="alone.pdf", plain=True, count=6, seed=3)
    assert Path("book.pdf").read_bytes() == Path("alone.pdf").read_bytes()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("paper", "stock", "most"),
    [
        ("6x9", "white", 828),
        ("6x9", "cream", 776),
        ("a4", "white", 780),
        ("a4", "cream", 730),
        ("letter", "white", 590),
        ("8.5x8.5", "cream", 550),
        ("8.25x6", "cream", 750),
        ("6x9", "premium-color", 828),
        ("letter", "premium-color", 590),
        ("letter", "standard-color", 600),
    ],
)
def test_kdp_page_limits_go_by_the_trim_and_the_stock(paper, stock, most):
    choices = {"plain": True, "size": 3, "kdp": True, "paper": paper, "stock": stock}
    assert picmaze.sheets(**choices, answers="none", first_page=most).warnings == []
    (warning,) = picmaze.sheets(**choices, answers="none", first_page=most + 1).warnings
    assert f"to {most} {stock} pages" in warning

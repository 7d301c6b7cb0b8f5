import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pypdfium2 as pdfium
import pytest
from fontTools.ttLib import TTFont
from helpers import (
    CAT,
    COMMAND,
    WHALE,
    at_cell_centres,
    files_here,
    house,
    pixels_near,
    shows_walls,
)
from pdfs import DPI, greys, margins_in_inches, pages, stroke_width, two_largest, walls_on, words_on
from scipy import ndimage
from score import Saved

import picmaze
from picmaze import PicmazeError
from picmaze.book import kdp
from picmaze.fonts import bundled_font, font_for
from picmaze.paper import Paper
from picmaze.sources import gather


def test_one_sheet_has_the_mazes_walls_and_its_answer_apart(run):
    run("make", WHALE, "--seed", 1, "-o", "m.pdf", "-o", "m.json")
    (page,), (answer,) = pages("m.pdf"), pages("m-solution.pdf")
    assert shows_walls(walls_on(page), Saved("m.json"))
    assert np.mean(greys(answer) < 60) > 0.02
    assert words_on(answer).split() == ["Answer"]


def test_words_are_light_on_dark_paper():
    picmaze.sheets([WHALE], theme="oled", title="Night")
    assert greys(pages()[0])[:DPI, DPI:-DPI].max() > 180


def test_a_saved_maze_is_printed_as_it_is_in_the_books_look():
    picmaze.make(CAT, size=30, seed=1, theme="dark").save("m.json")
    picmaze.sheets(["m.json"], paper="letter")
    assert shows_walls(walls_on(pages()[0]), Saved("m.json"))


@pytest.mark.parametrize(
    ("paper", "points"),
    [
        ("a4", (595.3, 841.9)),
        ("letter", (612, 792)),
        ("6x9", (432, 648)),
        ("250x170mm", (708.7, 481.9)),
    ],
)
@pytest.mark.parametrize("per_page", [1, 2, 4, 6])
def test_pages_have_their_size_and_margins_and_are_well_filled(paper, points, per_page):
    picmaze.sheets(
        plain=True, count=per_page, paper=paper, per_page=per_page, title="T", name_line=True
    )
    for page in pages():
        assert page.get_size() == pytest.approx(points, abs=0.1)
        assert (margins_in_inches(page) >= [0.25, 0.25, 0.25, 0.67]).all()
    assert margins_in_inches(pages()[0]).max() < 0.9


def test_a_book_is_numbered_and_names_no_picture():
    book = picmaze.sheets(
        [WHALE], words=["Mia"], count=3, per_page=2, title="A {nb} (b) \\", rising=True
    )
    texts = [words_on(page) for page in pages()]
    assert (book.puzzles, book.pages, len(texts)) == (6, 4, 4)
    assert re.findall(r"Maze (\d)", " ".join(texts)) == list("123456" * 2)
    assert (
        re.findall("Easy|Medium|Hard", " ".join(texts))
        == ["Easy"] * 2 + ["Medium"] * 2 + ["Hard"] * 2
    )
    assert all("A {nb} (b) \\" in text and "shade the path" in text for text in texts[:3])
    assert not re.search("whale|mia", " ".join(texts[:3]), re.IGNORECASE)
    assert re.findall("(?i)whale|mia", texts[3]) == ["Mia"] * 3


def test_fonts_are_embedded_and_there_are_no_pictures_or_transparency():
    picmaze.sheets(plain=True, style="relief", title="Лабиринт")
    data = Path("book.pdf").read_bytes()
    assert data.count(b"/FontFile") == data.count(b"/Type /FontDescriptor") == 2
    assert not re.search(rb"/Subtype /Image|/ExtGState|/SMask|/Annots|/Encrypt|/Helvetica", data)
    assert "Лабиринт" in words_on(pages()[0])


def test_a_title_in_cjk_uses_a_system_font_or_says_what_is_missing(need):
    with pytest.raises(PicmazeError, match="迷"):
        picmaze.sheets(plain=True, title="迷路", font=bundled_font("Bold"))
    try:
        font_for("迷路", None, "Bold")
    except PicmazeError:
        need(None, "a CJK font")
    picmaze.sheets(plain=True, title="迷路", instructions="ねこ")
    assert re.search("(?s)迷路.*ねこ", words_on(pages()[0]))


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


def test_a_picture_too_detailed_for_its_cells_is_named():
    (warning,) = picmaze.sheets([CAT], cell="15mm").warnings
    assert "cat.png" in warning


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
    assert "24 to 828" in book.warnings[-1]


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


def test_the_bytes_do_not_depend_on_the_workers():
    for workers in "12":
        choices = [
            str(WHALE),
            "--count",
            "6",
            "--per-page",
            "6",
            "--seed",
            "3",
            "--workers",
            workers,
        ]
        subprocess.run([*COMMAND, "sheets", *choices, "-o", f"{workers}.pdf"], check=True)
    assert Path("1.pdf").read_bytes() == Path("2.pdf").read_bytes()


@pytest.mark.parametrize("grid", [{}, {"cell": "4mm"}, {"size": 62}, {"size": (45, 62)}])
def test_a_long_name_stays_legible_however_the_grid_is_chosen(grid):
    assert picmaze.sheets(words=["Alexander"], **grid).warnings == []


def test_each_key_shows_the_solution_of_the_maze_with_its_number():
    names = [f"{seed}.json" for seed in range(4)]
    for seed, name in enumerate(names):
        picmaze.make(plain=True, size=14, seed=seed).save(name)
    picmaze.sheets(names, wall_color="black", path_color="#ff0000")
    *puzzles, keys = pages()
    (width, height), image = keys.get_size(), keys.render(DPI / 72).to_pil()
    for number, (row, column) in enumerate(np.ndindex(2, 2)):
        maze = Saved(names[number])
        assert f"Maze {number + 1}" in words_on(puzzles[number])
        assert shows_walls(walls_on(puzzles[number]), maze)

        quarter = np.array([column, row, column + 1, row + 1]) / 2
        left, top, right, bottom = quarter * [width, height, width, height]
        heading = keys.get_textpage().get_text_bounded(left, height - bottom, right, height - top)
        assert f"Maze {number + 1}" in heading
        key = image.crop(tuple(quarter * (2 * image.size)))
        walls = two_largest(pixels_near(key, (0, 0, 0), 128))
        assert shows_walls(walls, maze)
        assert (at_cell_centres(pixels_near(key, (255, 0, 0)), walls, maze) == maze.on_path).all()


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


@pytest.mark.parametrize("fault", ["no suffix", "no OS/2 table", "a long title"])
def test_what_cannot_be_printed_is_refused_before_the_work(fault):
    font = TTFont(bundled_font("Bold"))
    font.save("bare")
    del font["OS/2"]
    font.save("partial.ttf")
    choices = {"no suffix": {"font": "bare"}, "no OS/2 table": {"font": "partial.ttf"}}
    with pytest.raises(PicmazeError, match=r"embedded|too long"):
        picmaze.sheets(WHALE, progress=pytest.fail, **choices.get(fault, {"title": "word " * 55}))


def test_instructions_wrap_on_the_smallest_paper():
    picmaze.sheets(WHALE, paper="4x6", kdp=True, difficulty="easy")
    assert "find the picture" in " ".join(words_on(pages()[0]).split())
    assert margins_in_inches(pages()[0]).min() > 0.25


@pytest.mark.parametrize(
    ("paper", "most"), [("a4", 780), ("8.5x8.5", 590), ("8.25x6", 800), ("6x9", 828)]
)
def test_kdp_page_limits_go_by_the_trim(paper, most):
    assert kdp.broken_rules(Paper(paper).size(), most) == []
    assert f"to {most} pages" in kdp.broken_rules(Paper(paper).size(), most + 1)[0]

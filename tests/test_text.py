import cProfile
import string
import subprocess

import numpy as np
import pypdfium2 as pdfium
import pytest
import score
from helpers import CAT, cropped, saved
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageFilter
from scipy import ndimage

import picmaze
from picmaze import PicmazeError
from picmaze.imaging.fonts import bundled_font, font_for
from picmaze.options.maze import Options
from picmaze.words import alphabet
from picmaze.words.text import Words
from picmaze.words.wrapping import line_breaks


def set_text(text, **options):
    return Words(text, Options(**options)).at(8).cells


def lines_in(cells):
    """Accents and dots are not lines."""
    heights = np.bincount(ndimage.label(cells.any(1))[0])[1:]
    return np.sum(heights > heights.max() / 2)


@pytest.fixture
def cjk_font(need):
    try:
        return font_for("猫", None, "Bold")
    except PicmazeError:
        return need(None, "a CJK font")


@pytest.mark.parametrize("size", [(46, 28), (66, 40), (100, 60)])
@pytest.mark.parametrize("name", ["Eli", "Alexander", "Zoë"])
def test_what_is_coloured_is_the_letters_and_nothing_else(name, size):
    maze = saved(picmaze.make(text=name, size=size, seed=1))
    letters = Words(name, Options()).within(
        size[0] - 2 * (size[0] // 40), size[1] - 2 * (size[0] // 40)
    )
    assert np.sum(cropped(maze.coloured) != letters.cells) <= 1


@pytest.mark.parametrize("name", ["Mia", "Eli", "Benjamin", "Charlotte", "Wyatt"])
def test_tesseract_reads_a_name_coloured_on_an_easy_grid(name, program):
    maze = saved(picmaze.make(text=name, size=(46, 28), difficulty="easy", seed=1))
    crayon = Image.fromarray(~np.pad(maze.crayon()[::2, ::2], 20)).convert("L")
    crayon.filter(ImageFilter.GaussianBlur(1.5)).save("name.png")
    command = [program("tesseract"), "name.png", "-", "--psm", "7"]
    assert subprocess.run(command, capture_output=True, text=True).stdout.strip() == name


@pytest.mark.parametrize("width", [3, 4, 5, 7, 12])
def test_every_glyph_is_different_and_every_letter_is_one_piece(width):
    hand = alphabet.LetterSize(width, 2 * width - 1, 1 + width // 7)
    glyphs = {
        char: alphabet.glyph(char, hand) for char in string.ascii_letters + "123456789éèêëñçå"
    }
    assert len({(glyph.shape, glyph.tobytes()) for glyph in glyphs.values()}) == len(glyphs)
    for char in string.ascii_letters:
        assert ndimage.label(glyphs[char], np.ones((3, 3)))[1] == 1 + (char in "ij"), char


@pytest.mark.slow
@settings(max_examples=25)
@given(
    st.text("AZaegij ,!ëж", min_size=1, max_size=12).filter(str.strip),
    st.integers(2, 70) | st.tuples(*[st.integers(2, 70)] * 2),
)
def test_any_words_fit_any_grid_or_name_a_size_that_does(text, size):
    puzzle = picmaze.make(text=text, size=size, seed=0)
    assert size in (puzzle.size, max(puzzle.size))
    if puzzle.size_needed:
        assert picmaze.make(text=text, size=puzzle.size_needed, seed=0).warnings == ()


@pytest.mark.slow
def test_the_work_of_fitting_words_to_a_page_keeps_in_step_with_their_length():
    text = "Seven wizards box happily near Zanzibar, counting marshmallows. " * 3
    picmaze.make(text="a", size=9)  # imports are no part of it
    with cProfile.Profile() as profile:
        picmaze.make(text=text, paper="a4", seed=1)
    assert sum(entry.callcount for entry in profile.getstats()) < 40_000 * len(text)


def test_without_stones_letters_are_joined_along_the_baseline():
    maze = saved(picmaze.make(text="HLHL", size=(60, 30), stones=False, seed=1))
    letters = Words("HLHL", Options(), two_wide=True).within(58, 28).cells
    left, top, right, bottom = maze.fields["picture_box"]
    between = maze.coloured[top:bottom, left:right][:, ~letters.any(0)]
    assert not maze.stones.any()
    assert between[-1].all()
    assert between[:-3].mean() < 0.08


@pytest.mark.parametrize(
    ("name", "lines"), [("Olivia", 1), ("Alexander", 1), ("Maximilianusson", 1)]
)
def test_a_name_turns_the_sheet_and_is_never_split(name, lines):
    puzzle = picmaze.make(text=name, paper="a4", difficulty="easy", seed=1)
    assert (lines_in(saved(puzzle).coloured), puzzle.warnings) == (lines, ())
    width, height = pdfium.PdfDocument(puzzle.save("m.pdf")[0].read_bytes())[0].get_size()
    assert width > height


def test_orientation_overrides_the_turn():
    columns, rows = picmaze.make(text="Olivia", paper="a4", orientation="portrait").size
    assert columns < rows
    columns, rows = picmaze.make(plain=True, paper="a4", orientation="landscape").size
    assert columns > rows


def test_no_word_is_hyphenated_and_no_kana_stands_alone():
    assert line_breaks("Happy birthday") == [
        ("Happy", "birthday"),
        ("Happy birthday",),
    ]
    assert line_breaks("Alexander") == [("Alexander",)]
    assert ("Anna-", "Lena") in line_breaks("Anna-Lena")
    assert line_breaks("さくら") == [("さくら",)]
    assert all(
        len(line) > 1 and line[0] != "ょ" for way in line_breaks("しょうたろう") for line in way
    )


def test_words_that_cannot_be_legible_name_a_paper_and_a_cell_that_would_do():
    choices = {"text": "Pack my box with jugs", "cell": "7mm", "seed": 1}
    (warning,) = picmaze.make(**choices, paper="a5").warnings
    remedies = [part.split("=") for part in warning.remedy.split("`")[1::2]]
    assert [name for name, _ in remedies] == ["paper", "cell"]
    for name, value in remedies:
        assert picmaze.make(**choices | {"paper": "a5", name: value}).warnings == ()


@pytest.mark.parametrize("size", [None, 70, (50, 70)])
def test_a_name_goes_under_its_picture(run, size):
    maze = saved(picmaze.make(CAT, text="Mia", size=size, seed=1))
    picture, name = (
        maze.coloured[rows]
        for (rows,) in ndimage.find_objects(ndimage.label(maze.coloured.any(1))[0])
    )
    assert ndimage.label(name, np.ones((3, 3)))[1] == 4  # three letters and a dot
    assert cropped(picture).shape[1] / len(picture) == pytest.approx(
        np.divide(*score.ink_in(CAT).shape[::-1]), rel=0.06
    )


def test_in_a_book_a_picture_and_a_text_are_two_puzzles(run):
    assert "Puzzles: 2" in run("sheets", CAT, "--text", "Mia").err


def test_long_text_wraps_and_typed_breaks_are_kept():
    assert [lines_in(set_text(text)) for text in ("HELLO", "HAPPY BIRTHDAY", "A\\nB\nC")] == [
        1,
        2,
        3,
    ]


def test_the_case_is_as_typed_unless_capitals_are_asked_for():
    assert np.array_equal(set_text("Zoë", capitals=True), set_text("ZOË"))
    assert not np.array_equal(set_text("Zoë"), set_text("ZOË"))


def test_accents_typed_apart_are_the_same_letters():
    assert np.array_equal(set_text("Zoe\u0308"), set_text("Zo\u00eb"))


def test_a_missing_glyph_is_named():
    with pytest.raises(PicmazeError, match=r"'猫' \(U\+732B"):
        picmaze.make(text="a 猫", font=bundled_font("Bold"))


def test_cjk_is_set_in_a_system_font(cjk_font):
    assert np.array_equal(set_text("猫"), set_text("猫", font=cjk_font))
    assert not np.array_equal(set_text("猫"), set_text("犬"))
    assert picmaze.sheets(words=["さくら", "山田太郎"], difficulty="easy").warnings == []


@pytest.mark.parametrize(
    ("choices", "cause"),
    [
        ({"text": " "}, "0 characters"),
        ({"text": "a" * 201}, "201"),
        ({"text": "\u200b"}, "nothing to draw"),
        ({"text": "a", "font": __file__}, "font"),
    ],
)
def test_bad_text_is_refused(choices, cause):
    with pytest.raises(PicmazeError, match=cause):
        picmaze.make(**choices)

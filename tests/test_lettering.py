"""Hidden words are well-made letters, well spaced, and as large as their maze allows."""

import string
from importlib.resources import files

import numpy as np
import pytest
from helpers import cropped, saved
from PIL import Image, ImageDraw, ImageFont
from scipy import ndimage

import picmaze

TYPEFACE = str(files("font_source_sans_pro") / "files" / "SourceSansPro-Semibold.ttf")


def colored(text, size, **choices):
    return saved(picmaze.make(text=text, size=size, seed=1, **choices)).coloured


def runs_in(marks):
    """The slice of each run of True."""
    return [run for (run,) in ndimage.find_objects(ndimage.label(marks)[0])]


def letters_in(line):
    """The cells of each, on all the line's rows."""
    return [line[:, run] for run in runs_in(line.any(0))]


def top_and_foot(letter):
    return np.flatnonzero(letter.any(1))[[0, -1]]


def typeset(char):
    image = Image.new("1", (160, 160))
    ImageDraw.Draw(image).text((30, 10), char, 1, ImageFont.truetype(TYPEFACE, 100))
    return cropped(np.asarray(image))


def blurred(letter):
    image = Image.fromarray(np.float32(cropped(letter))).resize((24, 24), Image.Resampling.BOX)
    return ndimage.gaussian_filter(np.asarray(image), 2).ravel()


@pytest.fixture(scope="module", params=[(70, 16), (130, 26)], ids=["small", "large"])
def alphabet(request):
    """For each letter and digit: its cells, and those of an x and an H on the same line."""
    found = {}
    for chars in np.array_split(list(string.ascii_letters + string.digits), 7):
        puzzle = picmaze.make(text="xH" + "".join(chars), size=request.param, seed=1)
        line = np.zeros(puzzle.size[::-1], bool)
        line[*np.transpose(list(set(puzzle.solution) - set(puzzle.stones)))] = True
        x, capital, *letters = letters_in(line)
        for char, letter in zip(chars, letters, strict=True):
            found[str(char)] = letter, x, capital
    return found


def test_letters_stand_on_one_line_and_reach_as_high_and_low_as_they_should(alphabet):
    for char, (letter, x, capital) in alphabet.items():
        top, foot = top_and_foot(letter)
        (x_top, baseline), (capital_top, _) = top_and_foot(x), top_and_foot(capital)
        assert 0.6 < (baseline - x_top) / (baseline - capital_top) < 0.82
        if char in "gjpqyQ":
            assert 0 < foot - baseline < 0.6 * (baseline - x_top), char
        else:
            assert foot == baseline, char
        if char in "ijt":
            assert capital_top <= top < x_top, char
        else:
            assert top == (x_top if char in "acegmnopqrsuvwxyz" else capital_top), char


def test_each_letter_is_about_as_wide_as_in_a_typeface(alphabet):
    for char, (letter, _, capital) in alphabet.items():
        own = letter.shape[1] / capital.shape[1]
        usual = typeset(char).shape[1] / typeset("H").shape[1]
        assert own == pytest.approx(usual, abs=0.45), char


def test_each_letter_has_the_shape_and_the_holes_of_a_printed_one(alphabet):
    for char, (letter, _, _) in alphabet.items():
        holes = ndimage.label(np.pad(~letter, 1, constant_values=True))[1] - 1
        assert holes == (char in "abdegopqABDOPQR04689") + (char in "B8"), char
        if char not in "gilyI":  # the typeface has other forms of these
            assert np.corrcoef(blurred(letter), blurred(typeset(char)))[0, 1] > 0.3, char


def test_symmetric_letters_are_symmetric(alphabet):
    for char in "ovwxAHIMOTUVWXY08":
        letter = alphabet[char][0]
        assert np.sum(letter != letter[:, ::-1]) <= 0.1 * letter.sum(), char


@pytest.mark.parametrize("size", [(44, 22), (90, 40)], ids=["small", "large"])
def test_an_accent_stands_clear_over_the_middle_of_its_letter(size):
    for letter in letters_in(colored("éñüÅÊï", size)):
        accent, body = (letter[rows] for rows in runs_in(letter.any(1)))
        assert len(accent) < 0.6 * len(body)
        assert len(cropped(letter)) - len(accent) - len(body) < 0.35 * len(body)
        assert ndimage.center_of_mass(accent)[1] == pytest.approx(
            (letter.shape[1] - 1) / 2, abs=1.2
        )


@pytest.mark.parametrize("text", [r"HH HH\nHH", r"ПП ПП\nПП"], ids=["Latin", "Cyrillic"])
@pytest.mark.parametrize("size", [(40, 30), (80, 60)], ids=["small", "large"])
def test_lines_are_centred_and_letters_are_nearer_than_words(text, size):
    cells = colored(text, size)
    upper, lower = runs_in(cells.any(1))
    height = upper.stop - upper.start
    assert lower.stop - lower.start == height
    assert 0.1 < (lower.start - upper.stop) / height < 0.6
    assert (upper.start + lower.stop) / 2 == pytest.approx(size[1] / 2, abs=1)
    for rows in (lower, upper):
        letters = runs_in(cells[rows].any(0))
        assert (letters[0].start + letters[-1].stop) / 2 == pytest.approx(size[0] / 2, abs=1)
    width = letters[0].stop - letters[0].start
    in_a_word, between_words, again = np.diff([each.start for each in letters]) - width
    assert in_a_word == again
    assert 0.12 < in_a_word / width < 0.6
    assert 1.8 * in_a_word < between_words < 1.6 * width
    assert 1.2 < height / width < 2.6
    assert letters[-1].stop - letters[0].start > 0.78 * size[0]


@pytest.mark.parametrize(("size", "lines"), [((100, 20), 1), ((60, 44), 2), ((34, 70), 4)])
def test_words_are_broken_into_the_lines_that_let_them_be_largest(size, lines):
    cells = colored("THE BIG RED BUS", size)
    assert len(runs_in(cells.any(1))) == lines
    assert np.divide(cropped(cells).shape[::-1], size).max() > 0.85


@pytest.mark.parametrize("text", ["HH", "ПП"], ids=["Latin", "Cyrillic"])
def test_strokes_grow_bolder_with_the_letters_and_never_fill_them(text):
    strokes = []
    for side in (14, 30, 60):
        letter = cropped(letters_in(colored(text, (side, side)))[0])
        left, right = (run.stop - run.start for run in runs_in(letter[-1]))
        assert abs(left - right) <= 1
        assert 0.1 < left / letter.shape[1] <= 1 / 3
        strokes.append(left)
    assert strokes[0] < strokes[1] < strokes[2]


@pytest.mark.parametrize("text", ["Jeanne", "Жанна"])
def test_words_with_no_stones_need_more_cells_and_are_warned_of_sooner(text):
    with_stones, without = (
        picmaze.make(text=text, size=16, stones=stones, seed=1).size_needed
        for stones in (True, False)
    )
    assert 1.2 < without / with_stones < 2
    assert not picmaze.make(text=text, size=with_stones, stones=True, seed=1).warnings
    assert picmaze.make(text=text, size=with_stones, stones=False, seed=1).warnings


def test_a_font_of_ones_own_gives_its_own_letters():
    letters = letters_in(colored("Rag", (70, 44), font=TYPEFACE))
    for char, letter in zip("Rag", letters, strict=True):
        assert np.corrcoef(blurred(letter), blurred(typeset(char)))[0, 1] > 0.8

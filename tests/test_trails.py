"""Worksheets: the letters along a solution, read back from the printed page."""

import io
import json
import re
from pathlib import Path

import numpy as np
import pytest
from browsing import open_game
from helpers import CAT, files_here
from hypothesis import given, settings
from hypothesis import strategies as st
from pdfs import DPI, greys, lines_of_text_on, pages, strokes_on, texts, without_text
from PIL import Image
from skimage import data

import picmaze

RUDE = re.compile("ass|butt|cum|fuc|kkk|poo|sex|shit|tit|69|666")


def printed_letters(puzzle, page):
    """The letter in each cell that has one. None may cross a wall."""
    boxes, walls = np.array(strokes_on(page)), np.vstack(puzzle.walls)
    first, last = boxes[:, :2].min(0), boxes[:, 2:].max(0)
    pitch = (last - first)[0] / (np.ptp(walls[:, 0]) + 0.15)
    origin = (first + last - pitch * (walls.min(0) + walls.max(0))) / 2
    centres = origin + pitch * np.array(list(map(puzzle.center, puzzle.cells)))
    lines, ground, letters = lines_of_text_on(page), greys(without_text(page)), {}
    for text, box in lines:
        if (box[:2] > first).all() and (box[2:] < last).all():
            left, top, right, bottom = np.round(box * DPI / 72).astype(int)
            assert np.mean(ground[top:bottom, left:right] < 128) < 0.02, text
            cell = np.hypot(*(centres - (box[:2] + box[2:]) / 2).T).argmin()
            letters[puzzle.cells[cell]] = text.strip()
    return letters


def ways(puzzle, letters):
    """What the way from the start to each cell spells."""
    spelt, queue = {puzzle.start: letters.get(puzzle.start, "")}, [puzzle.start]
    for cell in queue:
        for other in puzzle.neighbors(cell):
            if other not in spelt and cell != puzzle.goal:
                spelt[other] = spelt[cell] + letters.get(other, "")
                queue.append(other)
    return spelt


@pytest.mark.parametrize(
    ("trail", "choices"),
    [
        ("Butterfly", {}),
        ("ice cream", {"grid": "curved"}),
        ("2 4 6 8", {"grid": "round"}),
        ("5, 10, 15", {"grid": "hex", "ends": "inside"}),
        ("KÄSE", {"grid": "triangle", "shape": "heart"}),
        ("wigwam", {"weave": True}),
        ("Мама", {"difficulty": "beginner"}),
        ("cat", {"picture": CAT}),
        ("turtle", {"subject": "turtle", "age": 6, "bare": True}),
    ],
)
def test_the_letters_along_the_solution_spell_the_word_and_the_key_shows_it(trail, choices):
    puzzle = picmaze.make(trail=trail, paper="a4", seed=2, **choices)
    sheet, key = puzzle.save("m.pdf")
    letters, word = printed_letters(puzzle, pages(sheet)[0]), re.sub("[ ,]", "", trail)
    spelt, solution = ways(puzzle, letters), puzzle.solution
    assert spelt[puzzle.goal] == word
    assert all(cell in solution for cell in spelt if spelt[cell] == word)
    assert len(letters.keys() - set(solution)) >= len(letters.keys() & set(solution))
    on_key = texts(key)[0].replace(" ", "").removesuffix("Answer")
    assert on_key.startswith(word), "in the boxes"
    assert sorted(on_key) == sorted(2 * word), "and on the way"


@pytest.mark.slow
@settings(max_examples=80)
@given(
    st.sampled_from(["ship", "butterfly", "assume", "title", "fun", "poodle", "a", "aa", "6 7 8"]),
    st.sampled_from(["square", "hex", "round"]),
    st.sampled_from(["border", "inside"]),
    st.integers(0, 9999),
)
def test_no_false_way_spells_the_word_or_anything_rude(trail, grid, ends, seed):
    puzzle = picmaze.make(trail=trail, grid=grid, ends=ends, size=20, difficulty="hard", seed=seed)
    saved = json.loads(puzzle.save("m.json")[0].read_text())["story"]["letters"]
    letters, word = {puzzle.cells[at]: letter for at, letter in saved}, trail.replace(" ", "")
    spelt = ways(puzzle, letters)
    assert spelt[puzzle.goal] == word
    for cell in spelt.keys() - set(puzzle.solution):
        assert not spelt[cell].endswith(word)
        assert not RUDE.fullmatch(spelt[cell])
        for rude in RUDE.finditer(spelt[cell]):
            assert word.startswith(spelt[cell][: rude.end() + 1]), "only the true word may hold it"


def test_a_list_gives_a_worksheet_for_each_word_and_the_keys_say_them(run):
    Path("words.csv").write_text("Word,Week\nfrog,1\nnight,1\nbecause,2\n")
    ran = run("sheets", "--trail-words", "words.csv", "--column", "word", "--trail", "1 2 3")
    assert "Puzzles: 4" in ran.err
    *sheets, keys = texts()
    assert ["numbers" in sheet for sheet in sheets] == [True, False, False, False]
    for number, word in enumerate(["1 2 3", "frog", "night", "because"], 1):
        assert f"Maze {number} {word}" in keys


def test_a_saved_maze_takes_a_trail_and_its_copies_keep_it():
    picmaze.make(plain=True, size=10, seed=1).save("m.json")
    picmaze.make("m.json", trail="dog").save("dog.json")
    picmaze.sheets("dog.json", count=2, out_dir=".", format="json")
    for number in (1, 2):
        puzzle = picmaze.load(f"{number}-maze.json")
        assert ways(puzzle, printed_letters(puzzle, pages()[number - 1]))[puzzle.goal] == "dog"


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["--trail", " "], "0 letters"),
        (["--trail", "a" * 49], "1 to 48"),
        (["--trail", "elephant", "--size", 2], "too short"),
        (["--trail", "cat", "--size", 90, "-o", "m.pdf"], "too narrow"),
    ],
)
def test_what_cannot_be_a_trail_is_refused(run, arguments, said):
    assert run("make", *arguments).refused(said)
    assert files_here() == []


def test_a_maze_in_characters_shows_its_trail():
    puzzle = picmaze.make(trail="Zo\u00eb", size=8, seed=1)
    lines = str(puzzle).splitlines()
    passed = "".join(lines[2 * row + 1][4 * column + 2] for row, column in puzzle.solution)
    assert passed.replace(" ", "").removesuffix("G") == "SZo\u00eb"
    with pytest.raises(picmaze.PicmazeError, match="up to 999"):
        picmaze.make(trail="1000 2000", size=8, seed=1).save("m.txt")


def saved_letters(puzzle):
    story = json.loads(puzzle.save("m.json")[0].read_text())["story"]
    return {puzzle.cells[at]: letter for at, letter in story["letters"]}


def test_false_numbers_vary_and_are_not_of_the_sequence():
    countdown = [str(number) for number in range(10, 0, -1)]
    puzzle = picmaze.make(trail=" ".join(countdown), age=6, seed=1)
    false = [text for cell, text in saved_letters(puzzle).items() if cell not in puzzle.solution]
    assert len(set(false)) >= 5
    assert set(false).isdisjoint(countdown)


@pytest.mark.parametrize(
    ("trail", "signs"),
    [("10,20", ["10", "20"]), ("1;2;3", ["1", "2", "3"]), ("0,5 1,5", ["0,5", "1,5"])],
)
def test_numbers_are_parted_as_they_were_typed(trail, signs):
    puzzle = picmaze.make(trail=trail, size=12, seed=1)
    letters = saved_letters(puzzle)
    assert [letters[cell] for cell in puzzle.solution if cell in letters] == signs


@settings(max_examples=40)
@given(st.sampled_from(["cat", "banana", "DOG", "שלום"]), st.integers(0, 9999))
def test_a_wrong_turning_never_has_the_letter_that_comes_next(trail, seed):
    puzzle = picmaze.make(trail=trail, size=12, seed=seed)
    letters, solution = saved_letters(puzzle), set(puzzle.solution)
    true = ways(puzzle, {cell: letters[cell] for cell in solution & letters.keys()})
    for cell in true.keys() & letters.keys() - solution:
        assert not trail.startswith(true[cell] + letters[cell])


@pytest.mark.parametrize(("trail", "leftwards"), [("שלום", True), ("قمر", True), ("moth", False)])
def test_a_keys_boxes_run_the_way_of_the_script(trail, leftwards):
    _, key = picmaze.make(trail=trail, paper="a4", seed=1).save("m.pdf")
    signs = [(text.strip(), box) for text, box in lines_of_text_on(pages(key)[0])]
    lowest = sorted((sign for sign in signs if sign[0] in trail), key=lambda sign: -sign[1][3])
    in_boxes = sorted(lowest[: len(trail)], key=lambda sign: sign[1][0], reverse=leftwards)
    assert "".join(text for text, _ in in_boxes) == trail


def test_a_saved_maze_whose_trail_was_edited_is_refused(run):
    (path,) = picmaze.make(trail="cat", size=10, seed=1).save("m.json")
    path.write_text(path.read_text().replace('"trail":"cat"', '"trail":"dog"'))
    assert run("make", path).refused("damaged", "do not spell")


def test_a_photo_with_a_trail_has_letters_that_can_be_read():
    photo = data.astronaut()[:330, 80:400]
    puzzle = picmaze.make(photo, trail="cat", paper="a4", seed=1)
    (sheet,) = puzzle.save("m.pdf", solved=False)
    tall = [box[3] - box[1] for text, box in lines_of_text_on(pages(sheet)[0]) if text == "t"]
    assert min(tall) > 4.5, "points"
    on_screen = picmaze.make(photo, trail="cat", seed=1)
    assert on_screen.image().width / on_screen.size[0] > 20


def test_a_fine_maze_grows_on_screen_to_hold_its_letters():
    assert picmaze.make(trail="cat", size=120, seed=1).image().width > 120 * 20


def test_the_game_shows_the_letters(page):
    def ink_in_cells(puzzle):
        open_game(page, puzzle)
        screen = Image.open(io.BytesIO(page.locator("canvas").first.screenshot())).convert("L")
        return (np.asarray(screen) < 100).sum()

    lettered = ink_in_cells(picmaze.make(trail="WWWWWW", size=7, seed=1))
    assert lettered > 1.15 * ink_in_cells(picmaze.make(plain=True, size=7, seed=1))

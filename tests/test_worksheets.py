"""A trail's letters are fair to a child, large enough to read, and have boxes to be written in."""

import json
import unicodedata
from pathlib import Path

import numpy as np
import pytest
from boxes import MM, Box, around, colors_of, lines_on, mazes_on, patches_in, shapes_on, whole
from pdfs import letters_on, pages
from scipy import spatial

import picmaze


def saved_letters(puzzle):
    story = json.loads(puzzle.save("m.json")[0].read_text("utf-8"))["story"]
    return {puzzle.cells[at]: letter for at, letter in story["letters"]}


def letters_of(puzzle):
    """The true ones in order, and the false ones by cell."""
    letters = saved_letters(puzzle)
    return [letters.pop(cell) for cell in puzzle.solution if cell in letters], letters


def places_of(puzzle):
    """How far along the solution, from 0 to 1, each true letter is."""
    cells = saved_letters(puzzle)
    return [at / puzzle.solution_length for at, it in enumerate(puzzle.solution) if it in cells]


@pytest.mark.parametrize("trail", ["frog", "1 2 3"])
def test_a_saved_maze_that_is_given_another_trail_has_just_the_new_letters(trail):
    first = picmaze.make(trail="CAT", size=12, seed=1)
    (path,) = first.save("first.json")
    again = picmaze.make(path, trail=trail)
    true, false = letters_of(again)
    assert again.walls == first.walls
    assert "".join(true) == trail.replace(" ", "")
    assert not any(map(str.isupper, false.values()))
    picmaze.sheets(path, trail=trail, out_dir="book", format="json")
    (in_a_book,) = Path("book").iterdir()
    assert letters_of(picmaze.load(in_a_book))[0] == true


@pytest.mark.parametrize(
    ("choices", "kind"),
    [
        ({"trail": "frog"}, "LATIN SMALL"),
        ({"trail": "FROG"}, "LATIN CAPITAL"),
        ({"trail": "frog", "capitals": True}, "LATIN CAPITAL"),
        ({"trail": "ÉTÉ"}, "LATIN CAPITAL"),
        ({"trail": "кот"}, "CYRILLIC SMALL"),
        ({"trail": "ЛЕД"}, "CYRILLIC CAPITAL"),
        ({"trail": "γάτα"}, "GREEK SMALL"),
        ({"trail": "2 4 6"}, "DIGIT"),
    ],
    ids=str,
)
def test_false_letters_look_like_the_true_ones_so_that_they_give_nothing_away(choices, kind):
    _, false = letters_of(picmaze.make(size=14, seed=1, **choices))
    assert all(unicodedata.name(char).startswith(kind) for char in "".join(false.values()))
    assert len(set(false.values())) >= 4


def test_in_a_name_only_a_rival_of_its_first_letter_is_a_capital():
    puzzles = [picmaze.make(trail="Olivia", size=14, seed=seed) for seed in range(6)]
    are_capitals = [text.isupper() for each in puzzles for text in letters_of(each)[1].values()]
    assert 0 < np.mean(are_capitals) < 0.3


@pytest.mark.parametrize(
    ("trail", "signs"),
    [
        ("a", ["a"]),
        ("ice cream", list("icecream")),
        ("2024", list("2024")),
        ("1,2,3", ["1", "2", "3"]),
        ("10, 20, 30", ["10", "20", "30"]),
        ("1/2 1/4", ["1/2", "1/4"]),
        ("x\u0304y\u200b", ["x\u0304", "y"]),
        ("abcdefghijklmnopqrstuvwx", list("abcdefghijklmnopqrstuvwx")),
    ],
)
def test_each_letter_or_number_is_one_sign(trail, signs):
    assert letters_of(picmaze.make(trail=trail, size=20, seed=1))[0] == signs


@pytest.mark.parametrize("seed", range(3))
def test_true_letters_are_evenly_spaced_and_false_ones_lie_all_over_the_maze(seed):
    puzzle = picmaze.make(trail="garden", size=18, seed=seed)
    places = places_of(puzzle)
    assert 0.03 < places[0] < 0.2
    assert places[-1] > 0.9
    assert np.ptp(np.diff(places)) < 0.08
    _, false = letters_of(puzzle)
    assert 2 * 6 <= len(false) <= len(puzzle.cells) / 4
    off_the_way = list(set(puzzle.cells) - set(puzzle.solution))
    assert spatial.KDTree(list(false)).query(off_the_way)[0].max() < 6


@pytest.mark.parametrize(
    ("choices", "least"),
    [
        ({"grid": "square"}, 14),
        ({"grid": "hex"}, 12),
        ({"grid": "round"}, 12),
        ({"subject": "turtle", "age": 6}, 13),
        ({"subject": "cat", "age": 8, "picture_in": "walls"}, 8),
    ],
    ids=str,
)
def test_on_paper_the_letters_are_as_large_as_their_passages_allow(choices, least):
    sheet, _ = picmaze.make(trail="turtle", paper="a4", seed=1, **choices).save("m.pdf")
    (page,) = pages(sheet)
    maze, height = around(mazes_on(page)), page.get_height()
    sizes = [
        size
        for size, (left, bottom, right, top) in zip(*letters_on(page), strict=True)
        if maze.holds(Box(72 * left, height - 72 * top, 72 * right, height - 72 * bottom))
    ]
    assert len(sizes) > 6
    assert np.median(sizes) > least


def test_letters_of_every_height_sit_in_the_middle_of_their_cells():
    puzzle = picmaze.make(trail="Bogyal", paper="a4", cell="14mm", seed=1)
    sheet, key = (pages(path)[0] for path in puzzle.save("m.pdf"))
    (maze,) = mazes_on(sheet)
    in_cells = [box for _, box in lines_on(sheet) if maze.holds(box)]
    pitch = 14 * MM
    corner = np.array([maze.x, maze.y]) - pitch * np.divide(puzzle.size, 2)
    middles = ([(box.x, box.y) for box in in_cells] - corner) / pitch % 1
    assert np.abs(middles - 0.5).max() < 0.13
    for letter in (box for _, box in lines_on(key) if maze.holds(box)):
        disc = min((it for it in shapes_on(key) if it.holds(letter)), key=lambda it: it.width)
        assert (letter.x, letter.y) == pytest.approx((disc.x, disc.y), abs=0.1 * pitch)
        assert 0.7 < disc.width / pitch < 1.4


@pytest.mark.parametrize(
    ("trail", "words"),
    [("ICE CREAM", [3, 5]), ("100 200 300", [3]), ("ABCDEFGHIKLMNOPRSTUVWXYZ", [24])],
)
def test_a_row_of_boxes_under_the_maze_has_one_for_each_letter_and_a_gap_between_words(
    trail, words
):
    (page,) = pages(picmaze.make(trail=trail, paper="a4", cell="12mm", seed=1).save("m.pdf")[1])
    (maze,) = mazes_on(page)
    under = [box for box in patches_in(colors_of(page, 2).max(2) < 200, 2) if box.top > maze.bottom]
    letters = sorted(box for _, box in lines_on(page) if box.top > maze.bottom)
    boxes = sorted(box for box in under if box.height > 1.3 * letters[0].height)
    assert len(boxes) == len(letters) == sum(words)
    assert around(boxes).x == pytest.approx(whole(page).x, abs=1)
    assert around(boxes).left > 9 * MM
    assert np.ptp([(box.top, box.width, box.height) for box in boxes], axis=0).max() < 1
    side = boxes[0].height
    assert 6 * MM < side < 20 * MM
    assert boxes[0].width > side - 1
    gaps = (np.diff([box.left for box in boxes]) - boxes[0].width) / side
    assert 0.04 < gaps.min() <= gaps.max() < 1
    assert list(1 + np.flatnonzero(gaps > 0.35)) == list(np.cumsum(words)[:-1])
    for box, letter in zip(boxes, letters, strict=True):
        assert (letter.x, letter.y) == pytest.approx((box.x, box.y), abs=0.07 * side)
        assert 0.35 < letter.height / side < 0.7

"""A maze for an age is within its rung of the ladder."""

import numpy as np
import pytest
from helpers import CAT, SAMPLES, WHALE, pixels_near
from PIL import Image, ImageDraw
from test_grids import KINDS, check_perfect, reloaded
from test_walls import fields_of

import picmaze

#: As the docs give them: millimetres, steps and choices.
LADDER = {
    4: (14, (15, 40), (1, 3)),
    6: (9, (40, 110), (3, 7)),
    8: (6, (90, 220), (7, 15)),
    10: (4.5, (180, 400), (15, 30)),
    12: (3.5, (300, np.inf), (25, np.inf)),
}


def choices_in(puzzle, deep):
    way = set(puzzle.solution)

    def reaches(cell, before, more):
        onward = set(puzzle.neighbors(cell)) - {before}
        return not more or any(reaches(each, cell, more - 1) for each in onward)

    return sum(
        reaches(each, cell, deep - 1) for cell in way for each in set(puzzle.neighbors(cell)) - way
    )


def check_rung(puzzle, age, is_round=False):
    millimetres, steps, choices = LADDER[age]
    check_perfect(puzzle)
    across = np.ptp([puzzle.center(cell) for cell in puzzle.cells], axis=0)
    assert 190 / (across[0] + 1) >= millimetres
    assert steps[0] <= puzzle.solution_length <= steps[1]
    assert choices[0] <= choices_in(puzzle, 2 if age < 5 else 5) <= choices[1]
    apart = np.hypot(*np.subtract(puzzle.center(puzzle.start), puzzle.center(puzzle.goal)))
    is_an_outline = apart == 1 and "secret" in fields_of(puzzle).get("story", {})
    assert is_round or is_an_outline or apart >= across.max() / 2
    assert not puzzle.warnings


@pytest.mark.slow
@pytest.mark.parametrize("age", [4, 8, 12])
@pytest.mark.parametrize("kind", list(KINDS)[:-1])
def test_a_plain_maze_suits_its_age(kind, age):
    check_rung(picmaze.make(plain=True, age=age, seed=1, **KINDS[kind]), age, kind == "round")


@pytest.mark.parametrize("age", [4, 6, 8, 10])
@pytest.mark.parametrize("picture", [CAT, WHALE], ids=["cat", "whale"])
def test_a_picture_suits_its_age_and_is_shown_to_the_young(picture, age):
    check_rung(puzzle := picmaze.make(picture, age=age, seed=1), age)
    assert age >= 9 or not puzzle.stones
    assert age >= 7 or "scenery" in fields_of(puzzle)


def test_a_hidden_pictures_eyes_are_ready_made():
    image = Image.new("L", (400, 400), 255)
    pen = ImageDraw.Draw(image)
    pen.circle((200, 200), 190, None, 0, 8)
    for x in (140, 260):
        pen.circle((x, 150), 12, 0)
    puzzle = reloaded(picmaze.make(image, age=8, picture_in="solution", seed=1))
    columns, rows = puzzle.size
    (one, row), (other, _) = sorted(
        {(c, r) for r in range(rows) for c in range(columns)}
        - {cell[::-1] for cell in puzzle.cells}
    )
    assert one + other == pytest.approx(columns - 1, abs=1)
    assert row < rows / 2
    assert min(abs(r - row) + abs(c - one) for r, c in puzzle.solution) > 2
    dark = pixels_near(puzzle.image(wall_color="black", pixels=(620, 760)), (0, 0, 0))
    assert (np.lib.stride_tricks.sliding_window_view(dark, (5, 5)).all((2, 3))).any()


@pytest.mark.parametrize("difficulty", ["beginner", "easy"])
def test_a_closed_outline_has_its_doors_far_apart_for_a_child(difficulty):
    image = Image.new("L", (300, 300), 255)
    ImageDraw.Draw(image).circle((150, 150), 140, None, 0, 6)
    puzzle = picmaze.make(image, difficulty=difficulty, seed=1)
    assert np.hypot(*np.subtract(puzzle.start, puzzle.goal)) >= max(puzzle.size) / 2


@pytest.mark.slow
def test_a_book_rises_by_effort_and_mixes_its_kinds(tmp_path):
    pictures = [CAT, WHALE, SAMPLES / "snail.png", SAMPLES / "fish.png"]
    book = picmaze.sheets(pictures, "b.pdf", count=2, age="5-9", seed=1, out_dir="m", format="json")
    puzzles = [
        picmaze.load(path) for path in sorted(path for path in book.files if path.suffix == ".json")
    ]
    efforts = [each.solution_length + 5 * choices_in(each, 5) for each in puzzles]
    assert all(np.less(efforts[:-3], efforts[3:]))
    assert efforts[-1] > 3 * efforts[0]
    assert {"scenery" in fields_of(each) for each in puzzles} == {True, False}


@pytest.mark.parametrize("age", ["2", "13", "8-5", "five", "5-"])
def test_another_age_is_refused(run, age):
    assert run("make", "--plain", "--age", age).refused("3 to 12")

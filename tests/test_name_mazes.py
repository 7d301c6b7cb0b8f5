"""A name that is its own maze, and words that stand in a scene."""

import io
import json
import subprocess
from base64 import b64decode
from contextlib import suppress
from itertools import groupby

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageDraw
from scipy import ndimage
from skimage.measure import points_in_poly

import picmaze
from picmaze.colors import rgb
from picmaze.scene.name_pen import LETTER_COLORS


def name(text, **choices):
    return picmaze.make(text=text, **{"shape": "picture", "seed": 1} | choices)


def fields_of(puzzle):
    return json.loads(puzzle.save("name.json")[0].read_text())


def letters_passed(puzzle):
    """The number of each letter that the solution enters, in order."""
    fields = fields_of(puzzle)
    way = np.array([puzzle.center(cell) for cell in puzzle.solution])
    letter_at = np.full(len(way), -1)
    for outline, letter in zip(fields["ground"], fields["letters"], strict=True):
        letter_at[points_in_poly(way, np.reshape(outline, (-1, 2)) / 100)] = letter
    return [letter for letter, _ in groupby(letter_at[letter_at >= 0].tolist())]


def check_true_on_paper(puzzle, scale=16):
    """A fat pen reaches every cell, and no wall stands loose, as one would if a way had a loop."""
    walls = [np.asarray(wall) * scale + scale for wall in puzzle.walls]
    image = Image.new("1", tuple(np.vstack(walls).max(0).astype(int) + scale))
    for wall in walls:
        ImageDraw.Draw(image).line(wall.ravel().tolist(), 1, 2)
    is_wall = np.asarray(image)
    floors, _ = ndimage.label(ndimage.distance_transform_edt(~is_wall) > scale / 8)
    x, y = (np.array([puzzle.center(cell) for cell in puzzle.cells]) * scale + scale).astype(int).T
    assert len(set(floors[y, x].tolist()) - {0}) == 1
    assert np.mean(floors[y, x] > 0) > 0.98
    _, groups = ndimage.label(is_wall, np.ones((3, 3)))
    assert groups == 2, "the solution parts them into those on its left and those on its right"


@pytest.mark.slow
@settings(max_examples=12)
@given(
    st.text("ABEGIJKLMNOQRSTWYZéñ", min_size=2, max_size=10),
    st.sampled_from([None, 7]),
    st.integers(0, 99),
)
def test_one_way_runs_through_every_letter_in_order(text, age, seed):
    puzzle = name(text, age=age, seed=seed)
    assert letters_passed(puzzle) == list(range(len(text)))
    check_true_on_paper(puzzle)


@pytest.mark.parametrize("text", ["Mia", "Жук", "Jo Ann"])
def test_a_name_stands_in_a_scene_and_is_a_true_maze_on_paper(text):
    puzzle = name(text, age=7, paper="a4")
    assert fields_of(puzzle)["scenery"]["goal"]
    assert letters_passed(puzzle) == list(range(len(text.replace(" ", ""))))
    check_true_on_paper(puzzle)


@pytest.mark.parametrize(("text", "age"), [("Jo", 4), ("Noah", 6), ("Alexandria", 10)])
def test_a_usual_name_suits_its_age(text, age):
    assert not name(text, age=age, paper="a4").warnings


@pytest.mark.parametrize(
    "choices", [{"text": "Al", "shape": "picture"}, {"plain": True, "shape": "heart"}], ids=str
)
def test_a_gift_of_lanes_is_a_true_maze_on_paper(choices):
    check_true_on_paper(picmaze.make(gift=True, seed=1, difficulty="easy", **choices))


@pytest.mark.parametrize("activity", ["collect", "which"])
def test_a_name_may_have_an_activity(activity):
    assert fields_of(name("Leo", activity=activity, paper="a4"))["story"]["tokens"]


def test_a_sign_with_one_foot_is_made_or_refused_but_never_joins_its_two_roads():
    with suppress(picmaze.PicmazeError):
        assert len(name("\N{BULLET}", paper="a4").solution) > 2
    assert letters_passed(name("I", paper="a4")) == [0]


def test_letters_keep_their_holes_and_their_accents():
    letters = fields_of(name("Noël"))["letters"]
    assert np.bincount(letters).tolist() == [1, 2, 3, 1]


def test_each_letter_has_its_own_colour_but_not_in_black_ink():
    def colours_of_letters(image):
        shown = {colour for count, colour in image.convert("RGB").getcolors(10**6) if count > 800}
        return len(shown & set(map(rgb, LETTER_COLORS)))

    assert colours_of_letters(name("Mia").image(pixels=(400, 300))) == 3
    assert colours_of_letters(name("Mia").image(pixels=(400, 300), theme="print")) == 0
    assert colours_of_letters(name("Mia", color=True).image(pixels=(400, 300), theme="print")) == 3


def test_a_saved_name_draws_the_same_again():
    puzzle = name("Leo", color=True, theme="print")
    opened = picmaze.load(puzzle.save("leo.json")[0])
    assert opened.image(solved=True).tobytes() == puzzle.image(solved=True).tobytes()


@pytest.mark.parametrize("choices", [{"picture_in": "walls"}, {"grid": "curved"}], ids=str)
def test_words_may_still_be_the_outline_of_a_maze_with_walls(choices):
    assert "coats" in fields_of(name("Al", **choices))


def test_an_option_that_a_name_cannot_follow_is_remarked_on():
    (warning,) = name("Al", start="top").warnings
    assert warning.option == "start"


def test_words_in_a_scene_are_its_goal_in_real_type(program):
    puzzle = picmaze.make(subject="cat", text="Hannah", picture_in="scene", age=5, seed=1)
    scenery = fields_of(puzzle)["scenery"]
    assert scenery["hero"][0] == "cat"
    Image.open(io.BytesIO(b64decode(scenery["goal"][0]["jpeg"]))).reduce(4).save("sign.png")
    command = [program("tesseract"), "sign.png", "-", "--psm", "7"]
    assert subprocess.run(command, capture_output=True, text=True).stdout.strip() == "Hannah"


def test_a_book_of_names_has_a_cover():
    book = picmaze.sheets(words=["Al"], shape="picture", title="Us", cover="cover.pdf")
    assert {path.name for path in book.files} == {"book.pdf", "cover.pdf"}


@pytest.mark.parametrize("name", ["Al", "Jo"])
def test_a_very_short_name_leaves_room_for_a_small_childs_roads(name):
    assert picmaze.make(text=name, shape="picture", age=3, seed=1).solution_length >= 15

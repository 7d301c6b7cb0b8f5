"""A name that is its own maze, and words that stand in a scene."""

import io
import json
import subprocess
from base64 import b64decode
from itertools import groupby

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from scipy import ndimage
from skimage.measure import points_in_poly
from test_roads import floor_of

import picmaze


def name(text, **choices):
    return picmaze.make(text=text, **{"shape": "picture", "seed": 1} | choices)


def fields_of(puzzle):
    return json.loads(puzzle.save("name.json")[0].read_text())


def letters_passed(puzzle):
    """The number of each letter that the solution enters, in order."""
    fields = fields_of(puzzle)
    way = np.array([puzzle.center(cell) for cell in puzzle.solution])
    letter_at = np.full(len(way), -1)
    for outline, letter in zip(fields["ground"], fields["name"]["letters"], strict=True):
        letter_at[points_in_poly(way, np.reshape(outline, (-1, 2)) / 100)] = letter
    return [letter for letter, _ in groupby(letter_at[letter_at >= 0].tolist())]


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
    floor = floor_of(puzzle)
    assert np.array_equal(ndimage.binary_fill_holes(floor), floor), "two roads touch"


def test_letters_keep_their_holes_and_their_accents():
    letters = fields_of(name("Noël"))["name"]["letters"]
    assert np.bincount(letters).tolist() == [1, 2, 3, 1]


def test_each_letter_has_its_own_colour_but_not_in_black_ink():
    def bright_colours(image):
        pixels = np.asarray(image.convert("RGB")).reshape(-1, 3)
        colours, counts = np.unique(pixels[np.ptp(pixels, axis=1) > 99], axis=0, return_counts=True)
        return len(colours[counts > len(pixels) / 100])

    assert bright_colours(name("Mia").image(pixels=(400, 300))) == 3
    assert bright_colours(name("Mia").image(pixels=(400, 300), theme="print")) == 0
    assert bright_colours(name("Mia", color=True).image(pixels=(400, 300), theme="print")) == 3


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
    assert [path.name for path in book.files] == ["book.pdf", "cover.pdf"]

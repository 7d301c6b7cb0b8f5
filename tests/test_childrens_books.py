"""What a book for children has beside its mazes, and how its pages differ."""

import json
import re
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
from pdfs import greys, pages, texts

import picmaze

pytestmark = pytest.mark.slow

PUZZLES = 12
TITLED = {"title": "Mazes", "seed": 1}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """One book of few pictures, so that each comes several times."""
    folder = tmp_path_factory.mktemp("book")
    picmaze.sheets(
        output=folder / "book.pdf",
        subject=["cat", "rabbit", "turtle"],
        puzzles=PUZZLES,
        age="5-6",
        cover=folder / "cover.pdf",
        out_dir=folder / "mazes",
        format=["json"],
        **TITLED,
    )
    return folder


def saved_mazes(folder):
    return [json.loads(path.read_text()) for path in sorted(folder.glob("mazes/*.json"))]


def test_no_title_comes_twice(folder):
    assert len({maze["story"]["title"] for maze in saved_mazes(folder)}) == PUZZLES


def test_no_two_pages_in_a_row_are_of_one_kind(folder):
    def kind_of(maze):
        task = maze["story"].get("task", {})
        return maze.get("grid"), task.get("name"), bool(maze.get("bridges"))

    kinds = [kind_of(maze) for maze in saved_mazes(folder)]
    assert all(one != other for one, other in pairwise(kinds))
    assert len(set(kinds)) >= 5


def test_it_ends_with_a_certificate_on_a_right_hand_page(folder):
    words = texts(folder / "book.pdf")
    assert re.match(f"Maze champion .* {PUZZLES} mazes", words[-1])
    assert len(words) % 2 == 1


def test_its_cover_is_a_scene_in_colour_and_names_its_ages(folder):
    (cover,) = pages(folder / "cover.pdf")
    pixels = cover.render(0.5).to_numpy()[..., :3]
    _, front = np.array_split(pixels, 2, axis=1)
    window = front[len(front) // 3 : 2 * len(front) // 3, 40:-40]
    assert np.mean(np.ptp(window, axis=2) > 40) > 0.4
    assert "5\N{EN DASH}6" in texts(folder / "cover.pdf")[0]


@pytest.mark.parametrize(
    ("choices", "has_one"),
    [
        ({"subject": "food"}, True),
        ({"subject": "food", "certificate": False}, False),
        ({"subject": "food", "name_line": True}, False),
        ({"subject": "cat"}, False),
        ({"plain": True, "certificate": True}, True),
    ],
    ids=str,
)
def test_sheets_to_hand_out_get_no_certificate_unless_it_is_asked_for(choices, has_one):
    picmaze.sheets(puzzles=10, age=3, picture_in="scene", answers="none", seed=1, **choices)
    assert ("Maze champion" in texts()[-1]) == has_one


def test_a_hard_book_of_ready_pictures_has_the_cover_for_adults():
    def has_childrens_type(difficulty):
        picmaze.sheets(subject="star", difficulty=difficulty, size=24, cover="c.pdf", **TITLED)
        return b"Fredoka" in Path("c.pdf").read_bytes()

    assert has_childrens_type("easy")
    assert not has_childrens_type("hard")


def test_the_certificate_is_centred_with_its_heroes_in_a_row_inside_its_border(folder):
    dark = greys(pages(folder / "book.pdf")[-1]) < 128
    rows, columns = dark.shape
    foot = dark[int(0.78 * rows) : int(0.88 * rows), columns // 9 : -columns // 9]
    inked = np.flatnonzero(foot.any(axis=0)) / foot.shape[1]
    assert np.ptp(inked) > 0.4
    assert (inked[0] + inked[-1]) / 2 == pytest.approx(0.5, abs=0.08)

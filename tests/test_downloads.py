"""Each of the drawing page's downloads is the maze that was on show."""

from pathlib import Path

import numpy as np
import pytest
from helpers import CAT, order, pixels_near
from pdfs import texts
from PIL import Image
from seeing import LOOK, PATH, Seen, opened

import picmaze


@pytest.fixture(scope="module")
def puzzle():
    return picmaze.make(CAT, size=20, seed=1, **LOOK)


@pytest.fixture
def download(puzzle, client):
    def download(kind, name, mimetype):
        body = puzzle.save("m.json")[0].read_bytes()
        sent = order(client, f"save/{kind}?screen=390x844", body)
        assert (sent.mimetype, sent.headers["Content-Disposition"]) == (
            mimetype,
            f"attachment; filename={name}",
        )
        Path(name).write_bytes(sent.data)
        return name

    return download


@pytest.mark.parametrize(
    ("kind", "name"), [("picture", "maze.png"), ("answer", "maze-solution.png")]
)
def test_the_picture_is_the_puzzle_and_the_answer_is_solved(download, puzzle, kind, name):
    Seen(opened(download(kind, name, "image/png")), puzzle).check(solved=kind == "answer")


def test_the_sheet_is_the_puzzle_unsolved(download, puzzle):
    seen = Seen(opened(download("pdf", "maze.pdf", "application/pdf")), puzzle)
    assert not seen.has(PATH, seen.centres).any()
    assert "Maze Medium" in texts("maze.pdf")[0]
    puzzle.save("own.pdf")
    assert Path("maze.pdf").read_bytes() == Path("own.pdf").read_bytes()


def test_the_game_is_the_one_that_the_command_writes(download, puzzle):
    assert (
        Path(download("game", "maze.html", "text/html")).read_bytes()
        == puzzle.save("own.html")[0].read_bytes()
    )


def test_the_gif_ends_on_the_answer(download, puzzle):
    with Image.open(download("gif", "maze.gif", "image/gif")) as film:
        assert pixels_near(film, PATH).mean() < 0.002  # just the ball
        film.seek(film.n_frames - 1)
        Seen(film, puzzle).check(solved=True)


def test_the_wallpaper_is_solved_and_fits_the_screen(download, puzzle):
    image = opened(download("wallpaper", "maze-wallpaper.png", "image/png"))
    assert image.size == (390, 844)
    assert pixels_near(image, PATH).mean() > 0.03
    assert np.array_equal(image, opened(puzzle.wallpaper("own.png", screen=image.size)[0]))

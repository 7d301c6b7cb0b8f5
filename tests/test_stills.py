import io
from pathlib import Path

import numpy as np
import pytest
from helpers import CAT, SAMPLES, WHALE, house, painted, pixels_near, shows_walls
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from PIL import Image, ImageColor, ImageDraw
from score import Saved
from seeing import opened

import picmaze
from picmaze.options.look import THEMES
from picmaze.output.raster.lines import line_numbers, line_weights
from picmaze.output.raster.palette import OPAQUE
from picmaze.output.vector.numbers import fill_in

STYLES = ["lines", "blocks", "rounded", "relief"]


@pytest.fixture(scope="module")
def puzzle():
    return picmaze.make(WHALE, size=24, seed=1)


@pytest.mark.parametrize("stones", [False, True])
@pytest.mark.parametrize("style", STYLES)
def test_png_and_svg_are_the_same_picture(style, stones):
    puzzle = picmaze.make(house(), size=12, seed=1, stones=stones)
    puzzle.save("m.png", "m.svg", style=style, theme="sunset", pixels=700)
    png, svg = (np.asarray(opened(f"m-solution.{kind}")).astype(int) for kind in ("png", "svg"))
    assert np.mean(np.abs(png - svg).max(2) > 60) < 0.003


@pytest.mark.parametrize("pixels", [None, (333, 257), (90, 200)])
def test_walls_are_crisp_and_even(pixels):
    puzzle = picmaze.make(plain=True, size=(24, 18), seed=1)
    image = puzzle.image(pixels=pixels, wall_color="black")
    assert image.size == (pixels or image.size)
    grey = np.asarray(image).astype(int)
    assert set(np.unique(grey[np.ptp(grey, axis=2) == 0])) == {0, 255}


def test_a_puzzle_file_holds_no_trace_of_the_answer(puzzle):
    puzzle.save("m.png", "m.svg", path_color="#123456")
    assert "#123456" in Path("m-solution.svg").read_text()
    assert "#123456" not in Path("m.svg").read_text()
    assert b"\x12\x34\x56" in bytes(Image.open("m-solution.png").getpalette())
    assert b"\x12\x34\x56" not in bytes(Image.open("m.png").getpalette())


def test_ends_inside_the_maze_each_have_their_own_mark():
    puzzle = picmaze.make(CAT, size=30, ends="inside", start="left", goal="right", seed=1)
    image = puzzle.image()
    start, goal = (
        np.argwhere(pixels_near(image, ImageColor.getrgb(color), 1))
        for color in (THEMES["light"].start, THEMES["light"].goal)
    )
    assert min(len(start), len(goal)) > 300
    assert start[:, 1].max() < image.width / 2 < goal[:, 1].min()


def test_the_pictures_colours_reach_every_output_and_survive_saving():
    picmaze.make(SAMPLES / "balloon.svg", color=True, size=50, seed=1).save("m.json")
    picmaze.load("m.json").save("m.png", "m.svg")
    for name in ("m-solution.png", "m-solution.svg"):
        for color in ((230, 57, 70), (29, 155, 240), (156, 91, 46)):
            assert pixels_near(opened(name), color, 25).mean() > 0.004


def test_a_black_outline_takes_its_paints_colour_and_an_eye_stays_dark():
    face = Image.new("RGB", (500, 500), "white")
    ImageDraw.Draw(face).circle((250, 250), 220, "#30c040", "black", 7)
    ImageDraw.Draw(face).circle((250, 200), 35, "black")
    answer = picmaze.make(face, color=True, size=40, seed=1).image(True)
    green, dark = pixels_near(answer, (48, 192, 64), 12), pixels_near(answer, (72,) * 3, 12)
    eye = np.s_[answer.height // 4 : answer.height // 2, answer.width // 3 : -answer.width // 3]
    assert green.mean() > 0.04
    assert not green[eye].any()
    assert dark[eye].sum() == dark.sum() > 0


@pytest.mark.slow
@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize(("pen", "paper"), [((0, 0, 0), (255,) * 3), ((255,) * 3, (0, 0, 0))])
def test_black_and_white_ink_show_on_every_theme(theme, pen, paper):
    puzzle = picmaze.make(painted(house(), pen, paper), color=True, size=16, seed=1, theme=theme)
    empty, solved = (np.asarray(puzzle.image(lit, pixels=(200, 200)), int) for lit in (0, 1))
    change = np.abs(solved - empty).max(2)
    assert np.median(change[change > 0]) > 100


def test_the_text_maze_can_be_read_back(puzzle):
    puzzle.save("m.txt", "m.json")
    text = np.array([list(line) for line in Path("m.txt").read_text().splitlines()])
    saved = Saved("m.json")
    assert ((text[1::2, 4:-1:4] == " ") == saved.east[:, :-1]).all()
    assert ((text[2:-1:2, 2::4] == " ") == saved.south[:-1]).all()
    assert [text[1::2, 2::4][saved.solution[at]] for at in (0, -1)] == ["S", "G"]


@given(arrays(int, st.tuples(st.integers(0, 9), st.just(2)), elements=st.integers(-999, 999)))
def test_numbers_in_bulk_match_str_format(rows):
    assert fill_in("M{} {}h", rows) == "".join(f"M{x} {y}h" for x, y in rows)


@pytest.mark.parametrize("short_length", [0, 4])
def test_a_line_far_longer_than_the_others_is_unbroken(short_length):
    short = [[5 + 5j, 5 + short_length + 5j]] * 50
    curves = np.array([*short, [5 + 15.5j, 595 + 15.5j], *short])
    weights = line_weights(curves, width=3, opacity=1, shape=(20, 600))
    assert (weights[15, 5:595] == OPAQUE).all()
    assert (line_numbers(curves, width=3, opacity=1, shape=(20, 600))[15, 5:595] == 50).all()


def test_a_notebook_shows_the_puzzle(puzzle):
    puzzle.save("m.json")
    shown = Image.open(io.BytesIO(puzzle._repr_png_()))
    assert shows_walls(
        pixels_near(shown, ImageColor.getrgb(THEMES["light"].wall), 9), Saved("m.json")
    )

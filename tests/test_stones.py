import numpy as np
import pytest
import score
from helpers import CAT, RABBIT, SAMPLES, house, pixels_near, saved
from hypothesis import given, settings
from hypothesis import strategies as st
from pdfs import pages, words_on
from PIL import Image, ImageDraw
from scipy import ndimage, sparse

import picmaze


@pytest.fixture(scope="module")
def cat():
    return picmaze.make(CAT, size=44, seed=1, wall_color="black", path_color="#ff0000")


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ({"picture": CAT}, True),
        ({"text": "Al"}, True),
        ({"picture": SAMPLES / "fish.png"}, False),
        ({"picture": RABBIT}, False),
        ({"plain": True, "stones": True}, False),
        ({"picture": CAT, "stones": False}, False),
        ({"picture": SAMPLES / "fish.png", "stones": True}, True),
    ],
)
def test_stones_go_where_the_pen_must_lift(source, expected):
    puzzle = picmaze.make(**source, seed=1)
    assert bool(puzzle.stones) == expected
    assert saved(puzzle).fields["version"] == 1 + expected


@pytest.mark.parametrize("name", ["cat", "sailboat", "snail", "whale"])
def test_with_stones_only_the_drawing_is_coloured_and_they_give_nothing_away(name):
    maze = saved(picmaze.make(picture := SAMPLES / f"{name}.png", size=60, stones=True, seed=1))
    figures = score.likeness(maze, score.ink_in(picture)) | score.secrecy(maze)
    assert max(figures["missed"], figures["stray"]) <= 0.005
    assert figures["length"] <= 1.06
    assert figures["stones"] <= 0.15
    assert abs(figures["hint"]) <= 0.1


@settings(max_examples=15)
@given(st.integers(2, 40), st.integers(0, 99))
def test_stones_survive_saving(size, seed):
    puzzle = picmaze.make(house(), size=size, seed=seed, stones=True)
    maze = saved(puzzle)
    assert (
        picmaze.load("scored.json").stones
        == puzzle.stones
        == list(map(tuple, np.argwhere(maze.stones)))
    )
    assert maze.coloured.any()


@pytest.mark.slow
@pytest.mark.parametrize("grid", ["square", "curved"])
def test_false_stones_lie_in_runs_like_the_true_ones(grid):
    dots = Image.new("L", (500, 500), 255)
    for row, column in np.ndindex(4, 4):
        ImageDraw.Draw(dots).circle((50 + 130 * column, 50 + 130 * row), 25, 0)
    mazes = [saved(picmaze.make(dots, size=50, grid=grid, stones=True, seed=n)) for n in range(4)]
    true = np.mean([run_lengths(maze, maze.stones & maze.on_path) for maze in mazes])
    false = np.mean([run_lengths(maze, maze.stones & ~maze.on_path) for maze in mazes])
    assert true > 4
    assert 0.55 * true < false < 1.4 * true


def test_text_and_animations_know_them(cat):
    text = np.array([list(line) for line in str(cat).splitlines()])[1::2, 2::4]
    assert np.sum((text == "o") != saved(cat).stones) <= 2  # the start and goal have letters
    frames = [Image.open(path) for path in cat.animate("f/%d.png", show="reveal", seconds=1)]
    lit = [pixels_near(frame, (255, 0, 0), 1) for frame in frames]
    assert not any((each & ~lit[-1]).any() for each in lit)


def test_a_wallpapers_surroundings_have_stones_too(cat):
    cat.wallpaper("w.png", hidden=True, theme="light")
    dots = pixels_near(Image.open("w.png"), (140,) * 3, 2)
    assert all(band.any() for band in np.array_split(dots, 8))


def test_a_sheet_states_the_rule_only_where_there_are_stones(cat):
    picmaze.sheets([cat, RABBIT], instructions="", answers="none")
    assert ["not the stones" in words_on(page) for page in pages()] == [True, False]


def test_without_stones_no_bridge_passes_through_an_eye():
    image = Image.new("L", (600, 600), 255)
    pen = ImageDraw.Draw(image)
    pen.circle((300, 300), 295, outline=0, width=4)
    pen.line((220, 170, 220, 450), 0, 4)
    pen.circle((125, 190), 22, 0)
    maze = saved(picmaze.make(image, size=60, stones=False, seed=1))
    maze.coloured[15:25, 10:17] = False
    rest = ndimage.label(maze.coloured)[0]
    assert np.sort(np.bincount(rest[rest > 0]))[-1] > 0.97 * maze.coloured.sum()


@pytest.mark.slow
@pytest.mark.parametrize(("level", "least"), [("easy", 8), ("medium", 25)])
@pytest.mark.parametrize("seed", range(3))
def test_a_solid_shape_on_a_sheet_has_real_choices(level, least, seed):
    disc = Image.new("L", (400, 400), 255)
    ImageDraw.Draw(disc).circle((200, 200), 190, 0)
    assert picmaze.make(disc, paper="a4", difficulty=level, seed=seed).choices >= least


def run_lengths(maze, cells):
    """The mean length of the run that a stone is in."""
    links = maze.graph[cells.ravel()][:, cells.ravel()]
    assert (links + links.T).sum(1).max() <= 2, "a run does not fork"
    runs = sparse.csgraph.connected_components(links)[1]
    return np.bincount(runs)[runs].mean()

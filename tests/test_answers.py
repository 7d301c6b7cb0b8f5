"""Every kind of still shows its own maze, and its answer is that maze plus the route."""

import numpy as np
import pytest
from coloraide import Color
from helpers import CAT, cropped, house, pixels_near, saved
from pdfs import DPI
from PIL import Image
from scipy import ndimage
from seeing import GOAL, LOOK, PATH, START, Seen, opened

import picmaze

STYLES = ["lines", "blocks", "rounded", "relief"]
MAZES = {
    "one line": {"picture": house(), "size": 20, "stones": False},
    "stones": {"picture": CAT, "size": 24},
    "curved": {"picture": CAT, "size": 24, "grid": "curved"},
    "shaped": {"plain": True, "size": 20, "shape": "heart"},
    "wide and curved": {"plain": True, "size": (30, 9), "grid": "curved"},
}


@pytest.fixture(scope="module")
def puzzles():
    return {name: picmaze.make(**choices, seed=1, **LOOK) for name, choices in MAZES.items()}


@pytest.mark.parametrize("kind", ["png", "svg", "pdf"])
@pytest.mark.parametrize(
    ("name", "style"),
    [*((name, "lines") for name in MAZES), ("one line", "blocks"), ("stones", "rounded")],
)
def test_a_puzzle_shows_its_maze_and_its_answer_adds_the_route(puzzles, name, style, kind):
    files = puzzles[name].save(f"m.{kind}", style=style, pixels=800)
    puzzle, answer = (Seen(opened(file), puzzles[name]) for file in files)
    puzzle.check(solved=False)
    answer.check(solved=True)
    for seen in (puzzle, answer):
        edge = seen.pixels.copy()
        edge[2:-2, 2:-2] = 255
        assert edge.min() == 255, "nothing is cut off"
        least = 4 / 25.4 * DPI if kind == "pdf" else 0.022 * max(cropped(seen.walls).shape)
        assert min(seen.patches(mark)[1][0] for mark in (START, GOAL)) * seen.pitch > 0.75 * least


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("name", ["one line", "stones"])
def test_an_answer_changes_nothing_off_the_route(puzzles, name, style):
    puzzle = puzzles[name]
    where = Seen(puzzle.image(pixels=600), puzzle)
    before, after = (np.asarray(puzzle.image(solved, pixels=600, style=style)) for solved in (0, 1))
    route = np.zeros(before.shape[:2], bool)
    route[where.at(where.centres[where.maze.on_path])] = True
    changed = (before != after).any(2)
    assert not changed[~ndimage.maximum_filter(route, int(2.2 * where.pitch))].any()
    assert (changed[where.at(where.centres)] == where.maze.coloured).all()


@pytest.mark.parametrize("name", ["stones", "curved"])
def test_a_key_shows_the_way_across_the_stones_by_a_thin_thread(puzzles, name):
    key = Seen(opened(puzzles[name].save("m.pdf")[1]), puzzles[name])
    way, stones = key.centres.ravel()[key.maze.path], key.maze.stones.ravel()[key.maze.path]
    on_stones = stones[:-1] & stones[1:]
    between = (way[:-1] + way[1:])[on_stones] / 2
    beside = between + 0.3j * np.diff(way)[on_stones]
    assert len(between) > 5
    assert key.has(PATH, between).mean() > 0.85
    assert not key.has(PATH, beside).any()


@pytest.fixture(scope="module")
def greeting():
    return picmaze.make(text="Happy birthday", size=(42, 24), seed=1, **LOOK)


@pytest.mark.parametrize("style", STYLES)
def test_words_are_as_whole_in_every_style_as_a_crayon_makes_them(greeting, style):
    colored = saved(greeting).coloured
    letters = cropped(pixels_near(greeting.image(True, style=style, pixels=900), PATH))
    rows, columns = np.multiply(cropped(colored).shape, 2)
    quarters = np.asarray(Image.fromarray(np.float32(letters)).resize((columns, rows), Image.BOX))
    assert quarters[cropped(colored).repeat(2, 0).repeat(2, 1)].min() > 0.4
    assert quarters[cropped(colored).repeat(2, 0).repeat(2, 1)].mean() > 0.75


@pytest.mark.parametrize("theme", ["light", "print", "dark", "candy"])
@pytest.mark.parametrize("paper", ["black", "white", "navy", "lime"])
def test_on_a_paper_colour_of_the_users_own_everything_still_shows(theme, paper):
    puzzle = picmaze.make(plain=True, size=(4, 3), seed=1, theme=theme, paper_color=paper)
    where = Seen(puzzle.image(pixels=200, paper_color="white", **LOOK), puzzle)
    pixels = np.asarray(puzzle.image(True, pixels=200))
    parts = {"walls": where.lines.mean(1)[0], "path": where.centres[puzzle.start]}
    parts |= {"start": where.patches(START)[0][0], "goal": where.patches(GOAL)[0][0]}
    for name, place in parts.items():
        color = Color("srgb", pixels[where.at(np.array(place))] / 255)
        assert color.contrast(paper) > (3 if name == "walls" else 1.6), name


@pytest.mark.parametrize("side", ["top", "right", "bottom", "left"])
def test_the_arrow_points_in_at_its_door(side):
    puzzle = picmaze.make(plain=True, size=6, start=side, seed=1, **LOOK)
    arrow = cropped(pixels_near(puzzle.image(pixels=400), START))
    widths = np.rot90(arrow, ["top", "right", "bottom", "left"].index(side)).sum(1)
    assert widths[-2] < widths[2] < widths.max()

import re
from pathlib import Path

import numpy as np
import pytest
import score
from helpers import RABBIT, WHALE, files_here, house, pixels_near, saved
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from pdfs import pages, words_on
from PIL import Image, ImageDraw
from scipy import ndimage
from test_curved import PROMISED, crossings, narrowest

import picmaze
from picmaze.options.levels import LEVELS
from picmaze.options.maze import SHAPES, SIDES


def drawn(draw):
    image = Image.new("L", (400, 400), 255)
    draw(ImageDraw.Draw(image))
    image.save("shape.png")
    return "shape.png"


def plain(shape, **choices):
    return picmaze.make(plain=True, shape=shape, **{"seed": 1} | choices)


@pytest.mark.parametrize("name", SHAPES)
def test_a_built_in_shape_has_far_doors_and_a_long_solution(name):
    maze = saved(plain(name, size=40))
    assert max(maze.shape) == 40
    assert 0.3 < maze.inside.mean() < 0.9
    assert np.hypot(*np.subtract(maze.solution[0], maze.solution[-1])) > 0.7 * 40
    assert score.challenge(maze)["forks"] >= 10
    assert maze.fields["version"] == 2


@pytest.mark.parametrize("size", [30, 60])
def test_a_picture_gives_its_silhouette(size):
    inside, truth = saved(plain(RABBIT, size=size)).inside, score.ink_in(RABBIT)
    truth = np.asarray(Image.fromarray(np.float32(truth)).resize(inside.shape[::-1], Image.BOX))
    assert inside[truth > 0.8].all()
    assert inside[truth == 0].sum() <= 1  # its eye may be shut


def test_the_solution_visits_each_arm_of_a_star():
    maze = saved(plain("star", size=60))
    away = ndimage.distance_transform_edt(~maze.on_path)
    assert away[ndimage.distance_transform_edt(np.pad(maze.inside, 1))[1:-1, 1:-1] > 3].max() < 14
    assert np.ptp(np.argwhere(maze.on_path), axis=0).min() > 44


def test_an_outline_is_filled_but_a_hole_stays():
    ring, doughnut = (
        saved(plain(drawn(lambda pen, w=width: pen.circle((200, 200), 190, None, 0, w)), size=31))
        for width in (5, 120)
    )
    assert ring.inside[15, 15]
    assert not doughnut.inside[12:19, 12:19].any()


def test_separate_parts_are_joined_and_thin_ones_stay():
    def parts(pen):
        pen.circle((90, 300), 80, 0)
        pen.circle((310, 300), 80, 0)
        pen.line((90, 300, 60, 10), 0, 4)

    inside = saved(plain(drawn(parts), size=30)).inside
    assert inside[0].any()
    assert inside[-5, 5]
    assert inside[-5, -5]


@pytest.mark.parametrize("grid", ["square", "curved"])
def test_a_drawing_is_as_large_as_fits_in_a_heart_and_stays_hidden(grid):
    maze = saved(picmaze.make(WHALE, shape="heart", grid=grid, size=70, seed=1))
    left, _, right, _ = maze.fields["picture_box"]
    assert right - left > 45
    assert score.likeness(maze, score.ink_in(WHALE))["missed"] <= 0.02
    assert score.secrecy(maze)["leak"] <= 0.62


def test_the_default_size_grows_and_a_given_one_warns():
    assert not picmaze.make(text="Ana", shape="moon", difficulty="easy", seed=1).warnings
    assert "size=" in picmaze.make(text="Ana", shape="moon", size=24, seed=1).warnings[0]


def test_on_paper_a_shape_that_needs_more_cells_names_a_cell_that_gives_them():
    choices = {"text": "Annabel", "shape": "heart", "paper": "a5", "difficulty": "easy", "seed": 1}
    (warning,) = picmaze.make(**choices).warnings
    assert picmaze.make(**choices, cell=re.search("cell=(.*?)`", warning)[1]).warnings == ()


def test_a_curved_circle_is_round():
    maze = saved(plain("circle", size=30, grid="curved"))
    around = [np.pad(maze.inside, 1)[y : y + 31, x : x + 31] for y in (0, 1) for x in (0, 1)]
    radii = np.abs(maze.posts - (15 + 15j))[np.any(around, 0) & ~np.all(around, 0)]
    assert np.ptp(radii) < 0.3


masks = arrays(bool, array_shapes(min_dims=2, max_dims=2, min_side=2, max_side=7)).filter(np.any)
sides = st.sampled_from([None, *SIDES])
choices = st.fixed_dictionaries(
    {
        "size": st.integers(4, 36),
        "grid": st.sampled_from(["square", "curved"]),
        "difficulty": st.sampled_from(list(LEVELS)),
        "algorithm": st.sampled_from(["walk", "kruskal", "dfs"]),
        "ends": st.sampled_from(["border", "border", "inside"]),
        "start": sides,
        "goal": sides,
        "seed": st.integers(0, 99),
    }
)
sources = st.sampled_from(
    [{"plain": True}] * 2
    + [{"picture": house()}, {"text": "Al"}, {"picture": house(200, 30), "trace": "tones"}]
)


@pytest.mark.slow
@settings(max_examples=35)
@given(masks, choices, sources)
def test_any_mask_gives_a_perfect_maze_whose_marks_are_clear_of_it(mask, choices, source):
    Image.fromarray(~np.pad(mask, 1).repeat(40, 0).repeat(40, 1)).save("shape.png")
    try:
        puzzle = picmaze.make(shape="shape.png", **source, **choices)
    except picmaze.PicmazeError as error:
        assert "no room" in str(error)  # noqa: PT017
        return
    assert saved(puzzle).solution == puzzle.solution
    if choices["grid"] == "curved":
        assert narrowest(puzzle) >= PROMISED
        assert not crossings(puzzle)
    assert picmaze.load("scored.json").walls == puzzle.walls
    if choices["ends"] == "border":
        image = puzzle.image(wall_color="black", pixels=500)
        marks = pixels_near(image, (18, 161, 80), 30) | pixels_near(image, (245, 147, 0), 30)
        assert not (
            ndimage.binary_dilation(marks, iterations=2) & pixels_near(image, (0, 0, 0), 12)
        ).any()


def test_text_and_animations_leave_the_outside_bare():
    puzzle = plain("heart", size=20)
    assert str(puzzle).splitlines()[-1].split()[0].startswith("+")
    assert len(str(puzzle).splitlines()[-1].strip()) < 20
    for frame in puzzle.animate("f/%d.png", seconds=1, fps=10, pixels=300):
        assert pixels_near(Image.open(frame), (255, 255, 255), 1)[-90:, :70].all()


def test_a_wallpaper_shows_the_shape_on_the_ground():
    plain("heart").wallpaper("w.png", screen=(360, 800), theme="oled")
    lit = ~pixels_near(Image.open("w.png"), (0, 0, 0), 1)
    rows, columns = ndimage.find_objects(lit.astype(int))[0]
    assert columns.stop - columns.start > 300
    assert 200 < rows.start < rows.stop < 700


def test_a_folder_of_shapes_makes_a_book(run):
    Path("shapes").mkdir()
    for name in ("house", "rabbit"):
        (house(400, 12) if name == "house" else Image.open(RABBIT)).save(f"shapes/{name}.png")
    given = ["sheets", "--plain", "--shape", "shapes", "--captions", "--seed", 1]
    assert run(*given, "--out-dir", "out", "--format", "json").status == 0
    one, other = (score.Saved(path).inside for path in sorted(Path("out").iterdir()))
    assert abs(one.mean() - other.mean()) > 0.05
    assert re.search("House.*Rabbit", words_on(pages()[-1]), re.DOTALL)
    assert run(*given, "--plan", "plan.toml").status == 0
    assert "shapes/rabbit.png" in Path("plan.toml").read_text()


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--shape", "hart"], ["heart", "circle"]),
        (["--shape", "star", "--size", 3], ["no room", "--size"]),
        (["--shape", "shape.png"], ["no room"]),
    ],
)
def test_a_shape_that_will_not_do_gets_one_line(run, arguments, words):
    drawn(lambda pen: pen.line((10, 10, 390, 300), 0, 3))
    assert run("make", "--plain", *arguments).refused(*words)
    assert files_here() == ["shape.png"]


def test_no_output_replaces_the_shapes_picture(run):
    before = Path(drawn(lambda pen: pen.circle((200, 200), 150, 0))).read_bytes()
    assert run("make", "--plain", "--shape", "shape.png", "-o", "shape.png").refused()
    assert Path("shape.png").read_bytes() == before


def test_a_saved_passage_may_not_leave_the_shape():
    text = plain("circle", size=12).save("m.json")[0].read_text()
    with pytest.raises(picmaze.PicmazeError, match="damaged"):
        picmaze.load(re.sub(r'("cells": \["\.+[0-3]+)\.', r"\g<1>1", text).encode())

"""Roads, and the scenes that they run through, measured from what the API gives."""

import json
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageDraw, ImageSequence
from scipy import ndimage
from scipy.spatial import KDTree

import picmaze

#: Pixels to a road's width, where the rims are drawn to be measured.
SCALE = 16
seeds = st.integers(0, 9999)


def scene(**choices):
    return picmaze.make(**{"subject": "rabbit", "picture_in": "scene", "seed": 1} | choices)


def floor_of(puzzle):
    """The pixels that can be reached from the start without crossing a rim or leaving a mouth."""
    corner = np.vstack(puzzle.walls).max(0)
    page = Image.new("1", tuple((SCALE * (corner + 1)).astype(int)), 1)
    pen = ImageDraw.Draw(page)
    for wall in puzzle.walls:
        pen.line((SCALE * np.array(wall)).ravel().tolist(), 0, 2)
    ends = np.array([point for wall in puzzle.walls for point in (wall[0], wall[-1])])
    loose = ends[KDTree(ends).query_ball_point(ends, 0.01, return_length=True) == 1]
    assert len(loose) == 4  # two mouths
    for end, other in zip(loose, KDTree(loose).query(loose, 2)[1][:, 1], strict=True):
        pen.line([*(SCALE * end), *(SCALE * loose[other])], 0, 2)
    parts, _ = ndimage.label(np.asarray(page))
    x, y = (SCALE * np.array(puzzle.center(puzzle.start))).astype(int)
    return parts == parts[y, x]


@settings(max_examples=12)
@given(seeds, st.integers(3, 10))
def test_on_paper_the_roads_are_one_tree_of_even_width(seed, age):
    puzzle = scene(seed=seed, age=age)
    floor = floor_of(puzzle)
    x, y = (SCALE * np.array([puzzle.center(cell) for cell in puzzle.cells])).astype(int).T
    assert floor[y, x].all()
    assert np.array_equal(ndimage.binary_fill_holes(floor), floor), "two roads touch"
    half_widths = ndimage.distance_transform_edt(floor)[y, x] / SCALE
    assert half_widths.min() > 0.33
    assert np.median(half_widths) == pytest.approx(0.45, abs=0.07)


@pytest.mark.parametrize("age", [3, 6, 9, 12])
def test_a_scene_suits_its_age(age):
    puzzle = scene(age=age, subject="dog")
    assert not puzzle.warnings
    steps = np.array([np.subtract(*map(puzzle.center, pair)) for pair in pairwise(puzzle.solution)])
    assert np.hypot(*steps.T).mean() == pytest.approx(1, abs=0.1)


@pytest.mark.parametrize(
    "choices",
    [
        {"subject": "cat", "picture_in": "scene", "age": 5},
        {"subject": "cat", "grid": "roads", "age": 8, "weave": True, "trail": "cat"},
        {"plain": True, "grid": "roads", "size": 9, "ends": "inside"},
        {"plain": True, "grid": "roads", "size": 14, "shape": "heart"},
    ],
)
def test_saved_roads_open_just_as_they_were(choices, tmp_path):
    made = picmaze.make(seed=2, **choices)
    made.save(tmp_path / "maze.json")
    opened = picmaze.load(tmp_path / "maze.json")
    assert json.loads((tmp_path / "maze.json").read_text())["version"] == 4
    assert opened.solution == made.solution
    assert opened.walls == made.walls
    assert opened.image().tobytes() == made.image().tobytes()


def test_woven_roads_cross_without_joining():
    puzzle = picmaze.make(plain=True, grid="roads", weave=True, size=14, seed=1)
    centres = np.array([puzzle.center(cell) for cell in puzzle.cells])
    crossings = KDTree(centres).query_pairs(0.02)
    assert len(crossings) > 3
    for one, other in crossings:
        assert puzzle.cells[other] not in puzzle.neighbors(puzzle.cells[one])


@pytest.mark.parametrize(
    ("choices", "cause"),
    [
        ({"grid": "hex"}, "A scene is made of roads"),
        ({"picture_in": "walls", "grid": "roads"}, "Roads go round a picture"),
        ({"size": 500}, "120"),
    ],
)
def test_what_cannot_be_a_scene_is_refused(choices, cause):
    with pytest.raises(picmaze.PicmazeError, match=cause):
        scene(**choices)


def frames_of(path):
    return [np.asarray(frame.convert("RGB")) for frame in ImageSequence.Iterator(Image.open(path))]


def test_in_an_animation_the_hero_walks_from_its_place_to_the_goal():
    puzzle = scene(subject="pig", age=4, start="left")
    (path,) = puzzle.animate("walk.gif", seconds=2, fps=4, pixels=(300, 360))
    first, *_, last = frames_of(path)

    def pig_at(frame):
        red, green, blue = np.moveaxis(frame.astype(int), -1, 0)
        parts, _ = ndimage.label((red > 235) & (red - green > 35) & (blue > green))
        return ndimage.center_of_mass(parts == 1 + np.bincount(parts.ravel())[1:].argmax())[1]

    assert pig_at(first) < 110
    assert pig_at(last) > 150


def test_a_scenes_wallpaper_covers_the_screen():
    (path,) = scene(age=6).wallpaper("wall.png", screen=(270, 600))
    pixels = np.asarray(Image.open(path).convert("RGB")).astype(int)
    assert pixels.shape == (600, 270, 3)
    assert all(np.ptp(band, axis=2).mean() > 15 for band in (pixels[:40], pixels[-40:]))


def test_on_small_paper_a_scene_gets_narrower_roads_and_says_so():
    puzzle = scene(age=3, paper="4x6", orientation="landscape")
    assert any("too narrow for age 3" in warning for warning in puzzle.warnings)


def stretches_of(puzzle):
    """The steps of each road from a fork to a dead end."""
    for tip in puzzle.cells:
        if len(puzzle.neighbors(tip)) == 1 and tip not in (puzzle.start, puzzle.goal):
            road = [tip, *puzzle.neighbors(tip)]
            while len(puzzle.neighbors(road[-1])) == 2:
                road += [cell for cell in puzzle.neighbors(road[-1]) if cell != road[-2]]
            yield len(road) - 1


@settings(max_examples=6)
@given(seeds, st.integers(5, 12))
def test_forks_are_clean_and_false_ways_are_long(seed, age):
    puzzle = scene(seed=seed, age=age)
    forks = {cell for cell in puzzle.cells if len(puzzle.neighbors(cell)) > 2}
    for fork in forks:
        assert len(puzzle.neighbors(fork)) == 3
        assert not forks & set(puzzle.neighbors(fork))
    assert np.median([*stretches_of(puzzle)]) >= 5


@settings(max_examples=6)
@given(seeds)
def test_bridges_are_square_on_and_clear_of_forks_and_each_other(seed):
    puzzle = picmaze.make(plain=True, grid="roads", weave=True, size=14, seed=seed)
    place = {cell: complex(*puzzle.center(cell)) for cell in puzzle.cells}
    centres = KDTree([puzzle.center(cell) for cell in puzzle.cells])
    crossings = [[puzzle.cells[at] for at in pair] for pair in centres.query_pairs(0.02)]
    assert crossings
    for cells in crossings:
        beside = [puzzle.neighbors(cell) for cell in cells]
        assert all(len(puzzle.neighbors(cell)) == 2 for pair in beside for cell in pair)
        one, other = (place[after] - place[before] for before, after in beside)
        assert abs(np.angle(one / other, deg=True)) == pytest.approx(90, abs=25)
        distances = sorted(abs(place[cells[0]] - place[each]) for each, _ in crossings)
        assert all(distance > 4 for distance in distances[1:])

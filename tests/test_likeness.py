"""What carries a likeness is kept, detail fits the grid, and the report is honest."""

from dataclasses import replace
from unittest.mock import patch

import numpy as np
import pytest
import score
from helpers import CAT, RABBIT, WHALE, drawing_in, house, saved
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from PIL import Image, ImageDraw
from scipy import ndimage
from skimage.morphology import skeletonize

import picmaze
from picmaze.imaging import masks
from picmaze.model.drawing import Outline
from picmaze.route.on_grid import PlacedDrawing
from picmaze.route.shaped import place_in_shape
from picmaze.route.strokes import strokes_of
from picmaze.route.target import find_target


def canvas(ground="white"):
    image = Image.new("RGBA", (600, 600), ground)
    return image, ImageDraw.Draw(image)


def coloured_at(maze, *spots):
    """Whether each x and y, as shares of the picture, is in or next to a coloured cell."""
    left, top, right, bottom = maze.fields["picture_box"]
    away = ndimage.distance_transform_edt(~maze.coloured)
    return [
        away[int(top + y * (bottom - top)), int(left + x * (right - left))] <= 1 for x, y in spots
    ]


def parts_of(maze):
    return ndimage.label(maze.coloured, np.ones((3, 3)))[1]


def writing():
    image, pen = canvas()
    lines = ["two cats sat by the old red door", "and watched the rain come down"] * 4
    pen.text((10, 10), "\n".join(lines), "black", font_size=36, spacing=14)
    return image


def test_a_dark_face_keeps_its_features():
    image, pen = canvas((0, 0, 0, 0))
    pen.circle((300, 300), 298, "#2e333a")
    pen.circle((300, 330), 200, "#5f6c77")
    for x in (220, 380):
        pen.circle((x, 270), 32, "#22262a")
    maze = saved(picmaze.make(image, seed=1))
    assert coloured_at(maze, (0.37, 0.45), (0.63, 0.45), (0.5, 0.45), (0.5, 0.7)) == [1, 1, 0, 0]


def test_seams_and_pale_parts_stay():
    image, pen = canvas()
    pen.rectangle((0, 200, 599, 599), "#c4683f")
    pen.line((300, 200, 300, 599), "#93502f", 22)
    pen.polygon([(60, 200), (0, 0), (240, 200)], "#ccd6dd")
    maze = saved(picmaze.make(image, seed=1))
    assert coloured_at(maze, (0.5, 0.7), (0.01, 0.01), (0.25, 0.7)) == [1, 1, 0]


@pytest.mark.parametrize("level", ["easy", "medium"])
def test_a_hairline_stays_beside_bold_marks_and_dot_eyes_show(level):
    image, pen = canvas()
    pen.circle((300, 300), 295, outline="#999", width=1)
    pen.arc((150, 150, 450, 480), 30, 150, "black", 25)
    for x in (250, 350):
        pen.circle((x, 220), 3, "black")
    maze = saved(picmaze.make(image, difficulty=level, seed=1))
    assert parts_of(maze) == 4
    assert (
        np.sort(np.bincount(ndimage.label(maze.coloured)[0].ravel()))[:2].tolist()
        == [4 if level == "medium" else 1] * 2
    )


def test_close_stripes_are_thinned_out_and_the_outline_stays():
    image, pen = canvas()
    pen.rectangle((0, 100, 599, 500), outline="black", width=5)
    for x in range(120, 480, 12):
        pen.line((x, 100, x, 500), "black", 5)
    maze = saved(picmaze.make(image, size=40, seed=1))
    middle = maze.coloured[len(maze.coloured) // 2]
    assert 8 <= ndimage.label(middle)[1] <= 16
    assert all(coloured_at(maze, (0, 0.5), (0.99, 0.5), (0.5, 0), (0.5, 0.99)))


def test_a_thin_white_line_in_a_solid_shape_stays_open():
    image, pen = canvas()
    pen.circle((300, 300), 295, "black")
    pen.line((300, 150, 300, 450), "white", 4)
    coloured = saved(picmaze.make(image, size=50, seed=1, stones=True)).coloured
    assert (~coloured[15:35, 22:28]).any(1).all()


def test_a_detailed_picture_takes_more_cells_even_when_easy():
    assert max(picmaze.make(writing(), seed=1).size) > 120
    assert (
        max(picmaze.make(writing(), difficulty="easy").size)
        > 50
        > max(picmaze.make(WHALE, difficulty="easy").size)
    )


def test_a_poor_result_is_reported_and_its_remedy_works():
    poor = picmaze.make(writing(), size=60, seed=1)
    assert poor.kept < 0.5
    assert f"size={poor.size_needed}" in poor.warnings[0]
    better = picmaze.make(writing(), size=poor.size_needed, seed=1)
    assert (better.kept > 0.7, better.warnings) == (True, ())


def test_one_clogged_part_warns_though_the_rest_is_clear():
    badge, pen = canvas()
    pen.circle((300, 300), 290, outline="black", width=55)
    pen.text((300, 300), "Bake Sale", "black", anchor="mm", font_size=60, stroke_width=1)
    clogged = picmaze.make(badge, size=56, seed=1)
    assert clogged.kept > 0.75
    assert f"size={clogged.size_needed}" in clogged.warnings[0]
    assert not picmaze.make(badge, size=clogged.size_needed, seed=1).warnings
    assert max(picmaze.make(badge, seed=1).size) >= 100


def test_a_grid_stops_growing_once_that_no_longer_helps(monkeypatch):
    def side_if_scored(whole, part):
        monkeypatch.setattr(PlacedDrawing, "likeness", lambda it, _: whole(max(it.shape)))
        monkeypatch.setattr(PlacedDrawing, "worst_part", lambda it, _: part(max(it.shape)))
        return max(picmaze.make(house(), seed=1).size)

    assert side_if_scored(lambda _: 0.9, lambda _: 0.75) == 60  # a ragged edge
    assert side_if_scored(lambda _: 0.84, lambda _: 0.8) == 84  # uneven colouring
    assert side_if_scored(lambda side: 0.68 + side / 500, lambda _: 0.8) == 100


def test_a_drawing_in_a_shape_keeps_its_crowding(monkeypatch):
    def crowded(*arguments):
        return replace(find_target(*arguments), crowding=0.5)

    monkeypatch.setattr("picmaze.route.on_grid.find_target", crowded)
    placed = place_in_shape(Outline.rectangle((30, 30)), drawing_in(house()).readings[0], None)
    assert placed.target.crowding == 0.5


@pytest.mark.slow
def test_kept_is_measured_against_the_picture_not_the_ink():
    image, pen = canvas()
    pen.circle((300, 300), 290, "#777")
    pen.text((130, 150), "A B\nC D", "black", font_size=170)
    blot = picmaze.make(image, threshold=200, seed=1)
    assert blot.kept < 0.55 < 0.8 < picmaze.make(image, seed=1).kept
    assert "threshold" in blot.warnings[0].remedy


def test_a_books_warning_names_the_puzzle():
    (warning,) = picmaze.sheets([WHALE, writing(), RABBIT], difficulty="easy").warnings
    assert warning.startswith("Maze 2: ")


@given(st.lists(st.tuples(*[st.integers(0, 59)] * 4), min_size=1, max_size=5))
def test_strokes_are_unbroken_and_take_no_pixel_twice(lines):
    image = Image.new("L", (60, 60))
    for line in lines:
        ImageDraw.Draw(image).line(line, 1)
    skeleton = skeletonize(np.array(image) > 0)
    strokes = strokes_of(skeleton)
    spots = np.hstack([np.empty((2, 0), int), *strokes])
    assert skeleton[*spots].all()
    assert len(set(map(tuple, spots.T))) == spots.shape[1] >= 0.5 * skeleton.sum() - 9


def test_two_lines_that_cross_are_two_strokes():
    cross = np.zeros((41, 41), bool)
    cross[20], cross[:, 20] = True, True
    assert sorted(np.ptp(stroke, axis=1).tolist() for stroke in strokes_of(cross)) == [
        [0, 40],
        [40, 0],
    ]


def test_every_part_of_the_sample_cat_is_apart():
    maze = saved(picmaze.make(CAT, seed=1))
    assert parts_of(maze) == ndimage.label(score.ink_in(CAT), np.ones((3, 3)))[1]


@given(
    arrays(bool, array_shapes(min_dims=2, max_dims=2, max_side=20)).filter(np.any),
    st.integers(1, 9),
)
def test_a_short_distance_is_the_euclidean_one(mask, reach):
    expected = ndimage.distance_transform_edt(~mask).clip(max=reach)
    assert np.allclose(masks.distance(mask, reach), expected)
    with patch.object(masks.distances, "CACHED_PIXELS", 1):  # then it goes by strips
        assert np.allclose(masks.distance(mask, reach), expected)


@given(arrays(np.uint8, array_shapes(min_dims=2, max_dims=2, max_side=12)), st.integers(0, 15))
def test_dilation_is_a_maximum_filter(values, reach):
    assert (masks.dilated(values, reach) == ndimage.maximum_filter(values, 2 * reach + 1)).all()

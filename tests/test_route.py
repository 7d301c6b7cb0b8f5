from pathlib import Path

import numpy as np
import pytest
import score
from helpers import RABBIT, SAMPLES, WHALE, cropped, ink_of, saved
from hypothesis import example, given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from PIL import Image, ImageDraw
from scipy import ndimage

import picmaze
from picmaze.carve.carver import carve_round
from picmaze.carve.fillers import Filler
from picmaze.imaging.covering import tiled_loops
from picmaze.model.arrays import mask_of
from picmaze.model.drawing import Edges, Ink
from picmaze.model.lattice import ARM_COUNT
from picmaze.model.maze import Maze
from picmaze.model.saved.writing import to_json
from picmaze.options.look import Look
from picmaze.options.maze import SIDES, Options
from picmaze.pipeline.request import Request
from picmaze.pipeline.resolve import planned
from picmaze.route.on_grid import place_picture
from picmaze.route.placement import grid_for
from picmaze.route.search import find_route
from picmaze.route.slogs import with_short_slogs
from picmaze.system.sources import source_of

sides = st.sampled_from([None, *SIDES])
inks = arrays(bool, array_shapes(min_dims=2, max_dims=2, max_side=24)).filter(np.any)


def route_for(ink, shape=None, seed=0, **options):
    shape = shape or grid_for(ink.shape, 60)
    placed = place_picture(Ink(ink, Edges.none()), None, shape[::-1])
    (recipe,) = planned(Request(source_of(ink), Options(**options)))
    return find_route(placed, recipe, np.random.default_rng(seed))


def covered(route, ink):
    """The share of the ink that the route comes near, by the scorer."""
    passages = carve_round(
        route, Options().level.effort, Filler("walk", np.random.default_rng(0))
    ).passages
    Path("m.json").write_text(to_json(Maze(route, passages), Look()))
    return 1 - score.likeness(score.Saved("m.json"), ink)["missed"]


def assert_is_one_path(route):
    row, column = np.divmod(route.cells, route.mesh.shape[1])
    assert len(set(route.cells.tolist())) == len(route.cells) == len(route.tones) >= 2
    assert (abs(np.diff(row)) + abs(np.diff(column)) == 1).all()
    for at, door in zip((0, -1), route.doors, strict=True):
        gaps = (
            row[at],
            route.mesh.shape[1] - 1 - column[at],
            route.mesh.shape[0] - 1 - row[at],
            column[at],
        )
        assert door is None or gaps[SIDES.index(door)] == 0


@settings(max_examples=80)
@given(
    inks, st.tuples(*[st.integers(2, 30)] * 2), st.sampled_from(["border", "inside"]), sides, sides
)
@example(np.ones((1, 1), bool), (2, 2), "border", "top", "top")
@example(np.ones((1, 1), bool), (20, 20), "inside", None, None)
@example(np.ones((1, 300), bool), (2, 90), "border", None, None)
@example(np.ones((1, 300), bool), (90, 2), "inside", None, None)
def test_any_ink_on_any_grid_gives_one_path(ink, shape, ends, start, goal):
    route = route_for(cropped(ink), shape, ends=ends, start=start, goal=goal)
    assert_is_one_path(route)
    for door, asked in zip(route.doors, (start, goal), strict=True):
        assert door is None if ends == "inside" else door == (asked or door) is not None


@pytest.mark.slow
@settings(max_examples=25)
@given(
    st.lists(
        st.lists(st.tuples(*[st.integers(0, 299)] * 2), min_size=3, max_size=7, unique=True),
        min_size=1,
        max_size=3,
    )
)
def test_the_route_comes_near_all_of_a_scribble(strokes):
    image = Image.new("1", (300, 300))
    for stroke in strokes:
        ImageDraw.Draw(image).line(stroke, 1, 2)
    route = route_for(ink := cropped(np.asarray(image)))
    assert_is_one_path(route)
    assert covered(route, ink) > 0.95


def test_noise_with_thousands_of_loose_ends_still_gives_a_route():
    route = route_for(ink := np.random.default_rng(1).random((150, 150)) < 0.25, (150, 150))
    assert_is_one_path(route)
    assert covered(route, ink) > 0.9


@pytest.mark.parametrize("name", ["fish", "flower", "snail"])
def test_one_stroke_is_walked_once(name):
    route = route_for(ink := ink_of(SAMPLES / f"{name}.png"), ends="inside")
    doubled = ndimage.binary_opening(mask_of(route.cells, route.mesh.shape), np.ones((2, 2)))
    assert covered(route, ink) > 0.99
    assert doubled.sum() < 0.3 * len(route.cells)


def test_inside_ends_are_the_tips_of_a_spiral():
    turn = np.linspace(0.5, 6 * np.pi, 400)
    spots = 200 + 200j + 10 * turn * np.exp(1j * turn)
    image = Image.new("1", (400, 400))
    ImageDraw.Draw(image).line(list(zip(spots.real, spots.imag, strict=True)), 1, 3)
    route = route_for(cropped(np.asarray(image)), ends="inside")
    inner, outer = sorted(route.cells[[0, -1]] % route.mesh.shape[1])
    assert 25 < inner < 32
    assert outer >= route.mesh.shape[1] - 3


def test_a_silhouette_is_filled():
    ink = ink_of(RABBIT)
    route = route_for(ink)
    left, top, right, bottom = route.picture_box
    assert len(route.cells) == pytest.approx(ink.mean() * (right - left) * (bottom - top), rel=0.07)


@pytest.mark.parametrize("shape", [(40, 40), (20, 70), (70, 20)])
def test_the_picture_keeps_its_proportions_and_fills_the_grid(shape):
    ink = ink_of(WHALE)
    left, top, right, bottom = route_for(ink, shape).picture_box
    assert (right - left) / (bottom - top) == pytest.approx(ink.shape[1] / ink.shape[0], rel=0.01)
    assert 1 <= min(left, top) <= 2


@pytest.mark.parametrize("radius", [3, 6, 10])
@pytest.mark.parametrize("seed", range(4))
def test_small_eyes_are_worth_their_bridges(radius, seed):
    image = Image.new("1", (600, 600))
    ImageDraw.Draw(image).circle((300, 300), 298, outline=1, width=4)
    eyes = np.array([(200, 110), (410, 105)]) + 3 * seed
    for eye in eyes.tolist():
        ImageDraw.Draw(image).circle(eye, radius, 1)
    route = route_for(cropped(np.asarray(image)), seed=seed)
    left, _, right, _ = route.picture_box
    drawn = np.transpose(np.divmod(route.cells[route.tones > 0], 60))[:, ::-1] + 0.5
    for eye in left + eyes * (right - left) / 600:
        assert np.hypot(*(drawn - eye).T).min() < 1


@settings(max_examples=8)
@given(st.tuples(*[st.integers(100, 260)] * 2), st.integers(0, 99))
def test_a_woven_area_is_closed_loops_that_cover_it(shape, seed):
    y, x = np.indices(shape)
    cells = np.hypot(y / shape[0] - 0.5, x / shape[1] - 0.5) < 0.48
    arms = tiled_loops(cells, np.random.default_rng(seed))
    assert not arms[~cells].any()
    assert not (ARM_COUNT[arms] % 2).any()
    assert np.mean(ARM_COUNT[arms[ndimage.binary_erosion(cells, iterations=3)]] == 2) > 0.97


def test_a_large_silhouette_is_filled_and_hidden():
    maze = saved(picmaze.make(RABBIT, size=400, seed=1))
    ink = maze.laid(score.ink_in(RABBIT))[4 :: score.SAMPLES, 4 :: score.SAMPLES] > 0.5
    assert np.sum(ink & maze.coloured) > 0.96 * np.sum(ink | maze.coloured)
    assert score.secrecy(maze)["leak"] < 0.75


@given(st.integers(14, 34), st.integers(14, 34), st.integers(0, 99))
@settings(max_examples=15)
def test_shortening_slogs_keeps_the_cells_and_the_ends_of_one_path(rows, columns, seed):
    """The route mows a field row by row, and only its top and bottom rows pass free cells."""
    inside = np.ones((rows + 6, columns), bool)
    field = np.arange(inside.size).reshape(inside.shape)[3:-3]
    field[1::2] = field[1::2, ::-1].copy()
    before = field.ravel()
    after = with_short_slogs(before, inside, np.random.default_rng(seed))
    assert np.array_equal(np.sort(after), np.sort(before))
    assert (after[0], after[-1]) == (before[0], before[-1])
    down, across = np.abs(np.diff(np.divmod(after, columns)))
    assert (down + across == 1).all()

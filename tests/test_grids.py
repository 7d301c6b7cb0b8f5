"""Every grid keeps the same promises."""

import io
import json

import numpy as np
import pytest
from helpers import CAT, pixels_near
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageSequence
from scipy import ndimage, spatial
from seeing import LOOK, PATH, WALL, opened

import picmaze
from picmaze.carve.algorithms import ALGORITHMS
from picmaze.options.levels import LEVELS

KINDS = {
    **{grid: {"grid": grid} for grid in ("square", "curved", "hex", "triangle", "round")},
    "weave": {"weave": True},
    "curved weave": {"grid": "curved", "weave": True},
}
NEW = ["hex", "triangle", "round", "weave"]


def plain(kind, size=12, seed=1, **choices):
    return picmaze.make(plain=True, size=size, seed=seed, **KINDS[kind], **choices)


def reloaded(puzzle):
    puzzle.save(file := io.BytesIO(), format="json")
    return picmaze.load(file.getvalue())


def check_perfect(puzzle):
    """By the public names alone."""
    parent, order = {puzzle.start: None}, [puzzle.start]
    for cell in order:
        for other in set(puzzle.neighbors(cell)) - {parent[cell]}:
            assert other not in parent
            assert cell in puzzle.neighbors(other)
            parent[other] = cell
            order.append(other)
    assert sorted(order) == sorted(puzzle.cells)
    assert [parent[cell] for cell in puzzle.solution] == [None, *puzzle.solution[:-1]]
    assert puzzle.solution[-1] == puzzle.goal


@settings(max_examples=80)
@given(
    st.sampled_from(list(KINDS)),
    st.integers(2, 17),
    st.integers(0, 999),
    st.sampled_from(list(ALGORITHMS)),
    st.sampled_from(list(LEVELS)),
    st.sampled_from([None, "left", "bottom"]),
    st.sampled_from([None, None, "heart", "star"]),
)
def test_every_grid_gives_a_perfect_maze_that_opens_again(
    kind, size, seed, algorithm, difficulty, start, shape
):
    shape = None if kind == "round" else shape
    choices = {"algorithm": algorithm, "difficulty": difficulty, "start": start, "shape": shape}
    puzzle = plain(kind, size + 14 * bool(shape), seed, **choices)
    check_perfect(puzzle)
    again = reloaded(puzzle)
    assert (again.solution, again.walls) == (puzzle.solution, puzzle.walls)
    steps = np.diff([puzzle.center(cell) for cell in puzzle.solution], axis=0)
    assert np.hypot(*steps.T).max() < 3


def placed(image, puzzle):
    """From places in the maze to rows and columns of pixels, by the bounds of its walls."""
    parts = ndimage.label(pixels_near(image, WALL, 110), np.ones((3, 3)))[0]
    drawn, walls = np.argwhere(parts > 0)[:, ::-1], np.vstack(puzzle.walls)
    scale = np.ptp(drawn[:, 0]) / (np.ptp(walls[:, 0]) + 0.08)
    origin = (drawn.min(0) + drawn.max(0) - scale * (walls.min(0) + walls.max(0))) / 2
    return lambda places: tuple((np.asarray(places) * scale + origin).astype(int).T[::-1])


@pytest.mark.parametrize("suffix", ["png", "svg"])
@pytest.mark.parametrize("kind", NEW)
def test_the_picture_has_a_wall_wherever_the_maze_has_and_no_other(kind, suffix):
    puzzle = plain(kind)
    image, answer = map(opened, puzzle.save(f"m.{suffix}", **LOOK))
    at, walls = placed(image, puzzle), pixels_near(image, WALL, 110)
    middles = [np.mean(line[(len(line) - 1) // 2 : len(line) // 2 + 1], 0) for line in puzzle.walls]
    assert ndimage.maximum_filter(walls, 5)[at(middles)].all()
    # A crossing has two cells at one place, and a star stands on the last.
    centres = {puzzle.center(cell) for cell in puzzle.cells if len(cell) == 2}
    centres -= {puzzle.center(cell) for cell in puzzle.cells if len(cell) == 3}
    centres = sorted(centres - {puzzle.center(puzzle.goal)})
    way = {puzzle.center(cell) for cell in puzzle.solution}
    colored = ndimage.maximum_filter(pixels_near(answer, PATH), 15)
    assert colored[at(centres)].tolist() == [spot in way for spot in centres]
    assert not pixels_near(image, PATH).any()
    if kind != "weave":  # then a pen gets everywhere with no tunnel
        assert len(set(ndimage.label(~ndimage.maximum_filter(walls, 15))[0][at(centres)])) == 1


@pytest.mark.parametrize("size", [9, 24, 61])
def test_rings_have_even_cells_and_end_in_the_middle(size):
    puzzle = plain("round", size)
    assert puzzle.center(puzzle.goal) == (size / 2, size / 2)
    spots = np.array([puzzle.center(cell) for cell in puzzle.cells])[1:]
    nearest = spatial.KDTree(spots).query(spots, 2)[0][:, 1]
    assert 0.75 < nearest.min() <= nearest.max() < 1.25
    radii = np.hypot(*(np.vstack(puzzle.walls) - size / 2).T)
    assert radii.max() == pytest.approx(size / 2, abs=0.01)


@pytest.mark.parametrize("kind", ["weave", "curved weave"])
@pytest.mark.parametrize("difficulty", ["easy", "medium", "hard"])
def test_a_weave_has_crossings_that_go_right_through(kind, difficulty):
    puzzle = plain(kind, 16, difficulty=difficulty)
    tunnels = [cell for cell in puzzle.cells if len(cell) == 3]
    assert len(tunnels) >= 4
    for cell in tunnels:
        ways = [np.subtract(*puzzle.neighbors(each)) for each in (cell, cell[:2])]
        assert sorted(np.abs(ways).tolist()) == [[0, 2], [2, 0]]


@pytest.mark.parametrize("kind", NEW)
def test_a_new_grid_goes_into_films_wallpapers_and_books(kind):
    puzzle = plain(kind, 9)
    (film,) = puzzle.animate("m.gif", seconds=2, pixels=(300, 300), **LOOK)
    frames = ImageSequence.Iterator(Image.open(film))
    colored = [pixels_near(frame.convert("RGB"), PATH).sum() for frame in frames]
    assert colored[0] == 0 < max(colored)
    (wallpaper,) = puzzle.wallpaper("w.png", screen=(270, 600), **LOOK)
    assert pixels_near(opened(wallpaper), PATH).any()
    book = picmaze.sheets([puzzle], "b.pdf", plain=True, **KINDS[kind])
    assert (book.puzzles, book.warnings) == (2, [])
    assert 0.03 < (np.asarray(opened("b.pdf").convert("L")) < 128).mean() < 0.3


@pytest.mark.parametrize(
    ("arguments", "remedy"),
    [
        ([CAT, "--grid", "hex"], "--grid square"),
        ([CAT, "--weave"], "--plain"),
        (["--plain", "--grid", "triangle", "--weave"], "--grid curved"),
        (["--plain", "--grid", "round", "--shape", "heart"], "--shape"),
        (["--plain", "--grid", "hex", "-o", "m.txt"], "PNG"),
        (["--plain", "--grid", "round", "--style", "blocks"], "--style lines"),
    ],
)
def test_what_cannot_work_is_refused_with_what_can(run, arguments, remedy):
    assert run("make", *arguments).refused(remedy)


@given(st.sampled_from(NEW), st.sampled_from(["order", "tunnels", "start", "rows"]), st.data())
def test_a_damaged_version_3_is_refused_or_is_still_a_maze(kind, key, data):
    plain(kind, 7).save(file := io.BytesIO(), format="json")
    fields, number = json.loads(file.getvalue()), data.draw(st.integers(-3, 130))
    assert fields["version"] == 3
    fields[key] = [*fields.get(key, [])[1:], number] if key in ("order", "tunnels") else number
    try:
        puzzle = picmaze.load(json.dumps(fields).encode())
    except picmaze.PicmazeError as error:
        assert "damaged" in str(error)  # noqa: PT017
        return
    check_perfect(puzzle)
    assert puzzle.image(True, pixels=(600, 600)).size == (600, 600)

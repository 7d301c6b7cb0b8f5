import io
import re
from pathlib import Path

import numpy as np
import pytest
import score
from helpers import CAT, RABBIT, SAMPLES, WHALE, pixels_near, saved
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from pdfs import DPI
from PIL import Image
from scipy import ndimage, spatial
from seeing import Seen, opened

import picmaze
from picmaze.options.levels import LEVELS

RED = (255, 0, 0)


@pytest.fixture(scope="module")
def cat():
    look = {"wall_color": "black", "path_color": "#ff0000"}
    return picmaze.make(CAT, grid="curved", size=30, seed=1, **look)


PROMISED = 0.72 - 0.01  # `walls` stands for each curve by a few straight pieces


def narrowest(puzzle):
    """Between the walls as they are drawn."""
    return score.narrowest(saved(puzzle), [np.array(line) @ [1, 1j] for line in puzzle.walls])


def crossings(puzzle):
    """How many pairs of the drawn walls' pieces cut through each other."""
    lines = np.array(puzzle.walls) @ [1, 1j]
    one, other = lines[:, :-1].ravel(), lines[:, 1:].ravel()
    middles = ((one + other) / 2).view(float).reshape(-1, 2)
    a, b = spatial.KDTree(middles).query_pairs(0.7, output_type="ndarray").T

    def straddles(a, b):
        sides = [((end[b] - one[a]) * (other[a] - one[a]).conj()).imag for end in (one, other)]
        return sides[0] * sides[1] < -1e-9

    return np.sum(straddles(a, b) & straddles(b, a))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("picture", "overlap", "leak"),
    [(WHALE, 0.8, 0.62), (CAT, 0.8, 0.62), (SAMPLES / "fish.png", 0.8, 0.62), (RABBIT, 0.93, 0.78)],
)
def test_the_solution_lies_on_the_drawing_and_leaves_the_passages_wide(picture, overlap, leak):
    maze = saved(puzzle := picmaze.make(picture, grid="curved", size=40, seed=1))
    assert narrowest(puzzle) >= PROMISED
    assert score.likeness(maze, score.ink_in(picture))["overlap"] >= overlap
    assert score.secrecy(maze)["leak"] <= leak
    assert maze.fields["version"] == 2


@pytest.mark.slow
@settings(max_examples=25)
@given(
    st.none() | arrays(bool, array_shapes(min_dims=2, max_dims=2, max_side=14)),
    st.tuples(*[st.integers(2, 28)] * 2),
    st.sampled_from(list(LEVELS)),
    st.integers(0, 99),
)
def test_on_any_ink_no_passage_pinches_and_no_walls_cross(ink, size, level, seed):
    if ink is not None:
        ink = np.pad(ink, 2).repeat(12, 0).repeat(12, 1)
        ink[24:36, 24:36] = True
    choices = {"grid": "curved", "size": size, "difficulty": level, "seed": seed}
    puzzle = picmaze.make(ink, plain=ink is None, **choices)
    assert narrowest(puzzle) >= PROMISED
    assert crossings(puzzle) == 0
    assert picmaze.load("scored.json").walls == puzzle.walls


@pytest.mark.parametrize("kind", ["png", "svg", "pdf"])
def test_in_every_writer_the_colour_stops_at_the_walls(cat, kind):
    seen = Seen(opened(cat.save(f"m.{kind}", solved=True)[0]), cat)
    near_corners = seen.centres[..., None] + 0.55 * (seen.maze.quads - seen.centres[..., None])
    assert np.mean(seen.has(RED, near_corners) == seen.maze.coloured[..., None]) > 0.98


def test_vector_files_hold_true_curves(cat):
    import pypdfium2

    cat.save("m.svg", "m.pdf")
    assert re.search(r'd="M[^"]*[Cc]', Path("m.svg").read_text())
    kinds = {each.type for each in pypdfium2.PdfDocument("m.pdf")[0].get_objects()}
    assert pypdfium2.raw.FPDF_PAGEOBJ_IMAGE not in kinds


def test_an_animation_ends_on_the_answer(cat):
    cat.animate("m.gif", seconds=2, pixels=400)
    with Image.open("m.gif") as film:
        film.seek(film.n_frames - 1)
        last = pixels_near(film, RED)
    assert np.mean(last != pixels_near(cat.image(solved=True, pixels=400), RED)) < 0.002


def test_a_wallpaper_has_walls_everywhere(cat):
    file = io.BytesIO()
    cat.wallpaper(file, format="png", screen=(360, 800), hidden=True, theme="light")
    dark = pixels_near(Image.open(file), (0, 0, 0), 120)
    assert dark.reshape(20, 40, 9, 40).any((1, 3)).all()


def test_text_shows_the_square_maze_underneath(cat):
    walls = np.array([list(line) for line in str(cat).splitlines()])[1::2, 4:-1:4] == "|"
    assert (walls != saved(cat).east[:, :-1]).all()


@pytest.mark.parametrize("look", [("--style", "blocks"), ("--wall-width", "0.5")])
def test_a_style_that_cannot_bend_is_refused(run, look):
    assert run("make", "--plain", "--grid", "curved", *look).refused(look[0])


def test_on_paper_the_cell_width_is_that_of_the_narrowest_passage():
    puzzle = picmaze.make(plain=True, grid="curved", cell="6mm", seed=1)
    pitch = Seen(opened(puzzle.save("m.pdf")[0]), puzzle).pitch / DPI * 25.4
    assert 5.95 <= pitch * narrowest(puzzle) < 6.8


def test_walls_that_cross_in_a_saved_maze_are_refused(cat):
    text = cat.save("m.json")[0].read_text()
    with pytest.raises(picmaze.PicmazeError, match="cross or pinch"):
        picmaze.load(re.sub(r'("posts": \[(?:-?\d+,){140})-?\d+', r"\g<1>300", text).encode())


def test_a_curved_maze_past_its_limit_is_refused(run):
    assert run("make", "--plain", "--grid", "curved", "--size", 501).refused("500")


def test_each_small_letter_is_one_unbroken_stroke():
    maze = saved(picmaze.make(text="Vox", grid="curved", size=(24, 16), seed=1))
    assert ndimage.label(ndimage.binary_erosion(maze.crayon()))[1] == 3

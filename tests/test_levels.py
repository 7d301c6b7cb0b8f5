from itertools import pairwise

import numpy as np
import pytest
from helpers import CAT, RABBIT, house
from hypothesis import given
from hypothesis import strategies as st
from pdfs import DPI, greys, pages, walls_on
from PIL import Image, ImageDraw
from scipy import ndimage

import picmaze
from picmaze.options.levels import LEVELS
from picmaze.options.maze import SIDES
from picmaze.picture.drawing.simplify import enclosed


def false_branch_depths(puzzle):
    """Of those that a solver meets before the goal."""
    seen, depths = set(puzzle.solution), []
    for cell in puzzle.solution[:-1]:
        for first in set(puzzle.neighbors(cell)) - seen:
            reached, depth = {first}, 0
            while reached:
                seen |= reached
                reached = {on for at in reached for on in puzzle.neighbors(at)} - seen
                depth += 1
            depths.append(depth)
    return depths


def passage_mm(page):
    """The usual gap between two upright walls."""
    walls = walls_on(page)
    gaps = np.concatenate([np.diff(np.flatnonzero(row)) - 1 for row in walls])
    return np.percentile(gaps[gaps > 0], 10) / DPI * 25.4


@pytest.mark.parametrize("grid", ["square", "curved"])
@pytest.mark.parametrize("source", [{"plain": True}, {"text": "Mia"}, {"picture": RABBIT}])
def test_a_beginner_meets_a_few_short_false_branches(source, grid):
    puzzle = picmaze.make(**source, grid=grid, difficulty="beginner", paper="a4", seed=1)
    depths = false_branch_depths(puzzle)
    assert 3 <= len(depths) <= 8
    assert max(depths) <= 8


@given(
    st.tuples(st.integers(2, 9), st.integers(2, 9)),
    st.sampled_from(SIDES),
    st.sampled_from(SIDES),
    st.integers(0, 99),
)
def test_a_beginners_maze_of_any_shape_is_perfect(size, start, goal, seed):
    choices = {"size": size, "start": start, "goal": goal, "seed": seed}
    puzzle = picmaze.make(plain=True, difficulty="beginner", **choices)
    cells = list(np.ndindex(size[1], size[0]))
    assert sum(len(puzzle.neighbors(cell)) for cell in cells) == 2 * (len(cells) - 1)
    assert all(there in puzzle.neighbors(here) for here, there in pairwise(puzzle.solution))


def test_a_beginners_picture_is_one_solid_shape_with_no_stones():
    puzzle = picmaze.make(CAT, difficulty="beginner", paper="a4", seed=1)
    shaded = np.zeros(puzzle.size[::-1], bool)
    shaded[*np.transpose(puzzle.solution)] = True
    assert not puzzle.stones
    assert ndimage.binary_erosion(shaded).sum() > shaded.sum() / 4


def test_a_solid_shape_closes_a_small_gap_but_fills_no_bay():
    drawing = Image.new("1", (300, 300))
    corners = [(20, 20), (135, 20), (135, 60), (80, 60), (80, 180), (220, 180), (220, 60)]
    corners += [(160, 60), (160, 20), (280, 20), (280, 280), (20, 280), (20, 28)]
    ImageDraw.Draw(drawing).line(corners, 1, 3)
    shape = enclosed(np.asarray(drawing))
    assert shape[230, 150]
    assert not shape[120, 150]


def test_each_level_is_plainly_narrower_on_paper_and_a_beginners_takes_a_crayon():
    entries = [{"picture": "house.png", "difficulty": level, "stones": False} for level in LEVELS]
    house().save("house.png")
    picmaze.sheets({"answers": "none", "puzzle": entries})
    widths = [passage_mm(page) for page in pages()]
    assert widths[0] >= 10
    assert all(wider > 1.25 * narrower for wider, narrower in pairwise(widths))


def test_a_beginners_marks_are_large():
    entries = [{"plain": True, "difficulty": level} for level in ("beginner", "easy")]
    picmaze.sheets({"answers": "none", "puzzle": entries})
    large, usual = (
        ndimage.distance_transform_edt((greys(page) < 128) & ~walls_on(page)).max()
        for page in pages()
    )
    assert large > 1.7 * usual

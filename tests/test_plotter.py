"""Plots, read back by vpype."""

import re
from itertools import pairwise

import numpy as np
import pytest
from helpers import CAT
from hypothesis import given
from hypothesis import strategies as st
from things import (
    centres,
    check_letters,
    every_maze,
    library,
    lines_in,
    maze,
    placing,
    read_plot,
    shapely,
)

import picmaze


@pytest.mark.parametrize("grid", ["square", "curved"])
def test_vpype_reads_a_plot_and_finds_little_travel_to_save(run, grid):
    ran = run("make", CAT, "--for", "plotter", "--grid", grid, "--seed", 1)
    assert ran.out.split() == ["cat-maze.svg", "cat-solution.svg"]
    layers, page = read_plot("cat-solution.svg")
    assert sorted(page) == pytest.approx([210, 297], abs=0.01)
    assert list(layers) == ["1 walls", "2 marks", "3 answer"]
    assert list(read_plot("cat-maze.svg")[0]) == ["1 walls", "2 marks"]
    tidied = library("vpype_cli").execute("read cat-solution.svg linemerge linesort").layers
    for ours, theirs in zip(layers.values(), tidied.values(), strict=True):
        assert theirs.pen_up_length()[0] > 0.9 * ours.pen_up_length()[0]


@every_maze
def test_a_plot_has_every_wall_stone_and_coloured_run(name):
    puzzle = maze(name)
    layers, _ = read_plot(
        puzzle.save("m.svg", made_for="plotter", solved=True, pen=1, wall_width=0.02)[0]
    )
    walls, marks, answer = map(lines_in, layers.values())
    place, pitch = placing(puzzle, walls.bounds)
    true = shapely.MultiLineString([place(line) for line in puzzle.walls])
    assert shapely.hausdorff_distance(walls, true) < 0.25 * pitch  # rounded corners stray
    assert walls.length == pytest.approx(true.length, rel=0.02 + 0.08 * (name == "heart"))
    assert not answer.intersects(walls)
    rings = shapely.MultiPoint([ring.centroid for ring in marks.geoms if ring.is_ring])
    for stone in centres(puzzle, puzzle.stones):
        assert rings.distance(shapely.Point(place(stone))) < 0.05 * pitch
    colored = "".join("o#"[cell not in puzzle.stones] for cell in puzzle.solution)
    assert len(answer.geoms) == len(re.findall("#+", colored))


def test_a_plot_keeps_the_cell_and_draws_a_weave_without_its_ground():
    puzzle = picmaze.make(plain=True, size=10, weave=True, seed=1, cell="10mm", paper="a5")
    layers, page = read_plot(puzzle.save("m.svg", made_for="plotter", wall_width=0.05)[0])
    assert sorted(page) == pytest.approx([148, 210], abs=0.01)
    length = shapely.MultiLineString(puzzle.walls).length
    assert lines_in(layers["1 walls"]).length == pytest.approx(10 * length, rel=0.01)


@pytest.mark.parametrize(("pen", "passes"), [(2, 1), (1, 2), (0.7, 3), (0.3, 7)])
def test_a_thick_wall_is_covered_in_passes(pen, passes):
    puzzle = picmaze.make(plain=True, size=(8, 8), seed=1, cell="10mm", wall_width=0.2)
    drawn = lines_in(read_plot(puzzle.save("m.svg", made_for="plotter", pen=pen)[0])[0]["1 walls"])
    walls = shapely.MultiLineString([10 * np.array(line) for line in puzzle.walls])
    assert drawn.length == pytest.approx(passes * walls.length, rel=0.06)
    assert drawn.buffer(pen / 2).area == pytest.approx(walls.buffer(1).area, rel=0.03)


@given(st.lists(st.tuples(*[st.integers(0, 4)] * 4), min_size=1, max_size=40, unique=True))
def test_joining_and_ordering_lose_no_line_and_leave_no_two_ends_together(rows):
    from picmaze.output.making.strokes import joined, ordered

    def steps(strokes):
        return sorted(sorted(map(str, pair)) for each in strokes for pair in pairwise(each))

    lines = [np.array([a + 1j * b, c + 1j * d]) for a, b, c, d in rows if (a, b) != (c, d)]
    strokes = ordered(joined(lines))
    assert steps(strokes) == steps(lines)
    loose = [end for each in strokes if each[0] != each[-1] for end in each[[0, -1]]]
    assert len(set(loose)) == len(loose)


def test_a_trail_is_plotted_in_its_cells_with_a_box_for_each_letter():
    puzzle = picmaze.make(trail="lot", made_for="plotter", size=10, seed=1, wall_width=0.02)
    puzzle.save("m.svg")
    layers, (_, page_height) = read_plot("m-solution.svg")
    walls, marks, answer = map(lines_in, layers.values())
    place, pitch = placing(puzzle, walls.bounds)
    check_letters(puzzle, marks.buffer(0.2), place, pitch)
    below = [line for line in marks.geoms if line.bounds[1] > walls.bounds[3] + 10]
    boxes = [shapely.Polygon(line) for line in below]
    assert len(boxes) == 3
    assert all(box.area > 100 and box.bounds[3] < page_height - 5 for box in boxes)
    assert all(box.intersects(answer) for box in boxes), "the answer fills them in"


def test_a_pen_that_would_blot_the_letters_is_refused_with_one_that_does_not(run):
    arguments = "make", "--trail", "lot", "--for", "plotter", "--seed", 1
    ran = run(*arguments, "--pen", "2mm")
    assert ran.refused("letters")
    assert run(*arguments, *re.search(r"--pen \S+mm", ran.err)[0].split()).status == 0

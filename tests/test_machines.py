"""What holds for plotters, lasers, 3D printers and game maps alike."""

import io
import re
import subprocess
import sys
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from helpers import files_here
from things import (
    floor_of,
    library,
    lines_in,
    maze,
    part,
    placing,
    read_dxf,
    read_plot,
    shapely,
)

import picmaze
from picmaze.scene.figures import Figures, figure_layer
from picmaze.scene.view import View


def test_walls_that_are_filled_outlines_are_plotted_cut_and_printed(monkeypatch):
    """They are thinner than the pen, but for one bold patch."""
    puzzle = picmaze.make(plain=True, size=(8, 8), grid="curved", seed=1, cell="15mm")
    lines = shapely.MultiLineString(puzzle.walls)
    patch = lines.intersection(shapely.box(2, 2, 6, 6)).buffer(0.15)
    area = shapely.orient_polygons(lines.buffer(0.01).union(patch).simplify(0.003))
    rings = [
        shapely.get_coordinates(r) @ [1, 1j] for r in shapely.get_rings(shapely.get_parts(area))
    ]
    edges = np.array([pair for ring in rings for pair in pairwise(ring)])
    filled = Figures.area_within(edges)
    layer = property(lambda view: (figure_layer(filled, view.projection, (view.theme.wall,)),))
    monkeypatch.setattr(View, "finished_walls", layer)
    puzzle.save("m.svg", "m.dxf", "m.stl", made_for="plotter", pen=0.5, solved=False)

    drawn = lines_in(read_plot("m.svg")[0]["1 walls"])
    place, _ = placing(puzzle, drawn.bounds)
    wanted = shapely.transform(area, place)
    assert wanted.difference(drawn.buffer(0.25)).area < 0.01 * wanted.area
    cut = part(read_dxf("m.dxf")["cut-walls"])
    assert len(shapely.get_parts(cut.buffer(-0.5))) == len(shapely.get_parts(lines.buffer(0.01)))
    hollows, *_ = floor_of(puzzle, library("trimesh").load_mesh("m.stl"), 5)
    assert shapely.get_parts(hollows.buffer(-3))[0].area > 0.99 * hollows.buffer(-3).area


KINDS = [("svg", "plotter"), ("svg", "laser"), *((k, None) for k in ("dxf", "stl", "3mf", "tmj"))]


@pytest.mark.parametrize(("kind", "machine"), KINDS)
def test_a_puzzle_does_not_tell_in_what_order_it_was_carved(kind, machine):
    """The solution is carved first."""
    puzzle = maze("stones" if kind == "tmj" else "curved")
    carved = puzzle._made.maze
    backwards = replace(carved, passages=carved.passages[::-1], stones=carved.stones[::-1])
    files = io.BytesIO(), io.BytesIO()
    puzzle.save(files[0], format=kind, made_for=machine)
    other = replace(puzzle, _made=replace(puzzle._made, maze=backwards))
    other.save(files[1], format=kind, made_for=machine)
    assert files[0].getvalue() == files[1].getvalue()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("-o m.stl --size 12 --wall-width 0.02", "too thin"),
        ("-o m.dxf --size 30 --wall-width 0.1", "too thin"),
        ("-o m.stl --size 12 --cell 5mm --ball 6mm", "too wide"),
        ("-o m.stl --size 30 --paper 150x150mm --ball 6mm", "too wide"),
        ("-o m.stl --size 40 --ball 6mm", "too wide"),
        ("-o m.stl --size 30 --cell 10mm", "does not fit"),
        ("-o m.3mf --size 90 --grid hex", "too wide"),
        ("-o m.dxf --size 100", "too fine"),
        ("-o m.dxf --size 12 --cell 1.5mm", "too fine"),
        ("-o m.dxf --size 30 --cell 10mm", "does not fit"),
        ("--for plotter --size 40 --pen 3mm", "clog"),
    ],
)
def test_a_size_that_cannot_be_made_is_refused_with_sizes_that_do(run, arguments, cause):
    arguments = "make", "--plain", "--seed", 1, *arguments.split()
    ran = run(*arguments)
    assert ran.refused(cause, "would do")
    assert files_here() == []
    remedies = re.findall(r"(--[\w-]+) (\d[\w.]*)", ran.err)
    assert remedies
    assert [run(*arguments, *remedy).status for remedy in remedies] == [0] * len(remedies)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("--weave -o m.stl", "--for plotter"),
        ("--weave --for laser", "--for plotter"),
        ("--grid hex -o m.tmj", "--grid square"),
        ("--for laser -o m.png", ".svg or .dxf"),
        ("--ball 2in -o m.stl", "2mm to 25mm"),
        ("--size 301 --ball 6 -o m.stl", "--size of up to 300"),
    ],
)
def test_what_cannot_be_made_gets_one_line(run, arguments, words):
    assert run("make", "--plain", "--seed", 1, *arguments.split()).refused(words)
    assert files_here() == []


def test_another_machines_option_gets_a_warning(run):
    ran = run("make", "--plain", "--size", 5, "--for", "plotter", "--kerf", 0.1, "--pen", 0.3)
    assert re.findall(r"(\S+) had no effect", ran.err) == ["--kerf"]


def test_without_the_extra_one_line_says_what_to_install(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "manifold3d", None)
    assert run("make", "missing.png", "-o", "m.stl").refused("picmaze[maker]")
    with pytest.raises(picmaze.PicmazeError, match=r"picmaze\[maker\]"):
        maze("hex").save("m.dxf")


def test_a_plain_maze_loads_no_slow_library_that_it_can_do_without():
    """Nor does a book, before its workers have started."""
    program = (
        "import picmaze.api.batch, picmaze.api.book, sys;"
        "assert not {'scipy', 'skimage', 'fontTools', 'fpdf'} & set(sys.modules);"
        "picmaze.make(plain=True).save('m.svg', 'm.tmj');"
        "assert not {'shapely', 'manifold3d', 'skimage', 'fpdf'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program], check=True)

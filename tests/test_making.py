"""Plots, laser cuts, marble mazes and game maps, each read back by someone else's library."""

import io
import json
import re
import subprocess
import sys
from dataclasses import replace
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
from helpers import CAT, WHALE, files_here
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import picmaze
from picmaze.scene.figures import Figures
from picmaze.scene.view import View

MAZES = {
    "stones": {"picture": CAT, "size": 30},
    "curved": {"picture": CAT, "size": 24, "grid": "curved"},
    "hex": {"grid": "hex"},
    "triangle": {"grid": "triangle", "size": 21},
    "round": {"grid": "round", "size": 15},
    "heart": {"shape": "heart", "size": 20, "style": "rounded"},
    "blocks": {"style": "blocks", "ends": "inside"},
    "relief": {"style": "relief", "grid": "curved"},
}
every_maze = pytest.mark.parametrize("name", MAZES)
PIXELS = 96 / 25.4  # to a millimetre, in vpype


@cache
def maze(name):
    usual = {} if "picture" in MAZES[name] else {"plain": True, "size": 12}
    return picmaze.make(seed=1, **usual | MAZES[name])


@pytest.fixture(autouse=True)
def _extra(need):
    global shapely
    need(find_spec("shapely") and find_spec("manifold3d"), "the maker extra")
    shapely = import_module("shapely")


@pytest.fixture
def library(need):
    return lambda name: import_module(need(find_spec(name), "the readers extra").name)


def placing(puzzle, bounds, upwards=False):
    """From cells to millimetres, given the bounds of the outer wall's middle."""
    left, top, right, bottom = shapely.MultiLineString(puzzle.walls).bounds
    pitch = (bounds[2] - bounds[0]) / (right - left)
    assert bounds[3] - bounds[1] == pytest.approx(pitch * (bottom - top), abs=0.1 * pitch)

    def place(points):
        spots = (np.array(points) - (left, top)) * pitch
        return spots * (1, -1) + (bounds[0], bounds[3]) if upwards else spots + bounds[:2]

    return place, pitch


def centres(puzzle, cells):
    return [puzzle.center(cell) for cell in cells]


def lines_in(layer):
    return shapely.MultiLineString([np.c_[line.real, line.imag] / PIXELS for line in layer])


@pytest.fixture
def plot(library):
    """An SVG's layers, by name."""

    def read(path):
        document = library("vpype").read_multilayer_svg(str(path), 0.1)
        layers = {each.property("vp_name"): each for each in document.layers.values()}
        return layers, np.array(document.page_size) / PIXELS

    return read


@pytest.mark.parametrize("grid", ["square", "curved"])
def test_vpype_reads_a_plot_and_finds_little_travel_to_save(run, plot, library, grid):
    ran = run("make", CAT, "--for", "plotter", "--grid", grid, "--seed", 1)
    assert ran.out.split() == ["cat-maze.svg", "cat-solution.svg"]
    layers, page = plot("cat-solution.svg")
    assert sorted(page) == pytest.approx([210, 297], abs=0.01)
    assert list(layers) == ["1 walls", "2 marks", "3 answer"]
    assert list(plot("cat-maze.svg")[0]) == ["1 walls", "2 marks"]
    tidied = library("vpype_cli").execute("read cat-solution.svg linemerge linesort").layers
    for ours, theirs in zip(layers.values(), tidied.values(), strict=True):
        assert theirs.pen_up_length()[0] > 0.9 * ours.pen_up_length()[0]


@every_maze
def test_a_plot_has_every_wall_stone_and_coloured_run(plot, name):
    puzzle = maze(name)
    layers, _ = plot(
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


def test_a_plot_keeps_the_cell_and_draws_a_weave_without_its_ground(plot):
    puzzle = picmaze.make(plain=True, size=10, weave=True, seed=1, cell="10mm", paper="a5")
    layers, page = plot(puzzle.save("m.svg", made_for="plotter", wall_width=0.05)[0])
    assert sorted(page) == pytest.approx([148, 210], abs=0.01)
    length = shapely.MultiLineString(puzzle.walls).length
    assert lines_in(layers["1 walls"]).length == pytest.approx(10 * length, rel=0.01)


@pytest.mark.parametrize(("pen", "passes"), [(2, 1), (1, 2), (0.7, 3), (0.3, 7)])
def test_a_thick_wall_is_covered_in_passes(plot, pen, passes):
    puzzle = picmaze.make(plain=True, size=(8, 8), seed=1, cell="10mm", wall_width=0.2)
    drawn = lines_in(plot(puzzle.save("m.svg", made_for="plotter", pen=pen)[0])[0]["1 walls"])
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


@pytest.fixture
def drawing(library):
    """A DXF's polylines, by layer."""

    def read(path):
        document = library("ezdxf").readfile(path)
        audit = document.audit()
        assert (audit.errors, audit.fixes, document.units) == ([], [], 4)
        return {
            layer: [
                (shapely.LinearRing if line.is_closed else shapely.LineString)(
                    [(spot.x, spot.y) for spot in line.points()]
                )
                for line in lines
            ]
            for layer, lines in document.modelspace().groupby("layer").items()
        }

    return read


def part(rings):
    return shapely.build_area(shapely.GeometryCollection(rings))


@every_maze
def test_cut_outlines_are_closed_apart_and_on_the_sheet(drawing, name):
    layers = drawing(maze(name).save("m.dxf")[0])
    assert list(layers) == ["engrave", "centre-lines", "cut-walls", "cut-base"]
    cuts = layers["cut-walls"] + layers["cut-base"]
    assert all(isinstance(cut, shapely.LinearRing) and cut.is_simple for cut in cuts)
    assert shapely.STRtree(cuts).query(cuts, "intersects").shape[1] == len(cuts)
    assert shapely.box(1, 1, 399, 219).contains(shapely.GeometryCollection(cuts))
    walls, base = part(layers["cut-walls"]), part(layers["cut-base"])
    assert not walls.intersects(base)
    assert base.contains(shapely.GeometryCollection(layers["engrave"] + layers["centre-lines"]))
    # On the base, the centre lines pass every cell, and touch no wall.
    glued = shapely.transform(walls, lambda spots: spots - (200, 0))
    routed = shapely.union_all(layers["centre-lines"])
    assert not routed.intersects(glued)
    assert len(shapely.get_parts(routed.buffer(0.01))) == 1
    assert routed.buffer(1.5 * 200 / max(maze(name).size)).contains(glued)


def test_the_beam_runs_half_a_kerf_outside_and_the_svg_says_the_same(drawing, plot):
    puzzle = picmaze.make(plain=True, size=(8, 6), seed=1, cell="10mm", wall_width=0.3)
    for kerf in (0, 0.4):
        puzzle.save("m.dxf", "m.svg", made_for="laser", kerf=kerf)
        left, bottom, right, top = part(drawing("m.dxf")["cut-walls"]).bounds
        assert (right - left, top - bottom) == pytest.approx((83 + kerf, 63 + kerf), abs=0.01)
    layers, page = plot("m.svg")
    assert page == pytest.approx([400, 220], abs=0.01)
    flipped = shapely.transform(lines_in(layers["3 cut-walls"]), lambda s: s * (1, -1) + (0, 220))
    in_dxf = shapely.GeometryCollection(drawing("m.dxf")["cut-walls"])
    assert shapely.hausdorff_distance(flipped, in_dxf) < 0.01
    assert "answer" in drawing("m-solution.dxf")


def slice_of(solid, height):
    section = solid.section(plane_origin=(0, 0, height), plane_normal=(0, 0, 1))
    return part([shapely.LinearRing(ring[:, :2]) for ring in section.discrete])


def floor_of(puzzle, solid, height):
    """The space for the ball, and where cells lie in it."""
    walls = slice_of(solid, height)
    outline = max(shapely.get_parts(walls), key=lambda piece: piece.envelope.area)
    hollows = shapely.Polygon(outline.exterior).difference(walls)
    place, pitch = placing(puzzle, np.mean([outline.bounds, hollows.bounds], 0), upwards=True)
    return hollows, place, pitch


@every_maze
def test_a_ball_rolls_through_the_stl_by_the_solution_alone(library, name):
    puzzle, trimesh = maze(name), library("trimesh")
    solid = trimesh.load_mesh(*puzzle.save("m.stl", ball="6mm"))
    assert (solid.is_volume, solid.body_count, solid.euler_number) == (True, 1, 2)
    assert solid.bounds[:, 2] == pytest.approx([0, 8.5])
    facing_down = solid.triangles[solid.face_normals[:, 2] < -0.01]
    assert not facing_down[..., 2].any(), "it would need supports"

    hollows, place, pitch = floor_of(puzzle, solid, 5)
    way = shapely.points(place(centres(puzzle, puzzle.solution)))

    def rolls(space):
        pieces = shapely.get_parts(space.buffer(-3))
        return any(shapely.dwithin(piece, way[[0, -1]], 0.4 * pitch).all() for piece in pieces)

    assert rolls(hollows.intersection(shapely.LineString(way).buffer(1.3 * pitch)))
    assert not any(piece.interiors for piece in shapely.get_parts(hollows.buffer(-3)))
    for spot in way[3:-3:9]:
        assert not rolls(hollows.difference(spot.buffer(0.8 * pitch)))
    dips = shapely.polygons(list(slice_of(solid, 1.6).interiors))
    assert (shapely.distance(dips[:, None], way[[0, -1]]).min(0) < 0.3 * pitch).all()
    assert len(dips) == 2
    assert hollows.contains(dips).all()


def test_passages_that_are_narrower_than_their_grid_says_are_measured(library, monkeypatch):
    puzzle = picmaze.make(plain=True, size=8, grid="hex", seed=1)
    monkeypatch.setattr(type(puzzle._mesh), "passage", 0.9)
    hollows, *_ = floor_of(puzzle, library("trimesh").load_mesh(*puzzle.save("m.stl")), 5)
    assert [len(shapely.get_parts(hollows.buffer(-half))) > 1 for half in (3.1, 3.6)] == [0, 1]


def test_walls_that_are_filled_outlines_are_plotted_cut_and_printed(
    monkeypatch, plot, drawing, library
):
    """They are thinner than the pen, but for one bold patch."""
    puzzle = picmaze.make(plain=True, size=(8, 8), grid="curved", seed=1, cell="15mm")
    lines = shapely.MultiLineString(puzzle.walls)
    patch = lines.intersection(shapely.box(2, 2, 6, 6)).buffer(0.15)
    area = shapely.orient_polygons(lines.buffer(0.01).union(patch).simplify(0.003))
    rings = [
        shapely.get_coordinates(r) @ [1, 1j] for r in shapely.get_rings(shapely.get_parts(area))
    ]
    edges = np.array([pair for ring in rings for pair in pairwise(ring)])
    filled = Figures(edges, np.tile([[-1], [0]], len(edges)))
    layer = property(lambda view: (view.pen._layer(filled, True, 0, (view.theme.wall,), 0),))
    monkeypatch.setattr(View, "finished_walls", layer)
    puzzle.save("m.svg", "m.dxf", "m.stl", made_for="plotter", pen=0.5, solved=False)

    drawn = lines_in(plot("m.svg")[0]["1 walls"])
    place, _ = placing(puzzle, drawn.bounds)
    wanted = shapely.transform(area, place)
    assert wanted.difference(drawn.buffer(0.25)).area < 0.01 * wanted.area
    cut = part(drawing("m.dxf")["cut-walls"])
    assert len(shapely.get_parts(cut.buffer(-0.5))) == len(shapely.get_parts(lines.buffer(0.01)))
    hollows, *_ = floor_of(puzzle, library("trimesh").load_mesh("m.stl"), 5)
    assert shapely.get_parts(hollows.buffer(-3))[0].area > 0.99 * hollows.buffer(-3).area


@pytest.mark.parametrize("name", ["stones", "curved", "round"])
def test_only_the_3mf_that_is_named_an_answer_has_the_solution_as_a_part(library, name):
    puzzle, trimesh = maze(name), library("trimesh")
    paths = puzzle.save("m.3mf", ball=6)
    assert paths == [Path("m.3mf"), Path("m-solution.3mf")]
    (whole,), (rest, inlay) = (trimesh.load_scene(path).geometry.values() for path in paths)
    assert all(each.is_volume for each in (whole, rest, inlay))
    assert rest.volume + inlay.volume == pytest.approx(whole.volume, rel=1e-5)
    _, place, _ = floor_of(puzzle, whole, 5)
    shown = shapely.contains_xy(slice_of(inlay, 1), place(centres(puzzle, puzzle.cells)))
    colored = {cell for cell, is_shown in zip(puzzle.cells, shown, strict=True) if is_shown}
    assert colored == set(puzzle.solution) - set(puzzle.stones)
    assert puzzle.save("m.3mf", ball=6) == paths, "it may replace its own answer"


@pytest.mark.parametrize("name", ["stones", "heart", "blocks"])
def test_a_tiled_map_has_the_maze_its_tiles_and_its_objects(library, name):
    puzzle = maze(name)
    *maps, picture = puzzle.save("m.tmj")
    unsolved, solved = (library("pytiled_parser").parse_map(path.resolve()) for path in maps)
    (tileset,), (floor, marks) = solved.tilesets.values(), solved.layers
    assert Path(tileset.image).name == picture.name
    assert Image.open(picture).size == (tileset.image_width, tileset.image_height)
    kinds = np.array([None, *(tile.class_ for tile in tileset.tiles.values())])[floor.data]
    for cell in puzzle.cells:
        row, column = 2 * np.array(cell) + 1
        assert kinds[row, column] == ("stone" if cell in puzzle.stones else "floor")
        for other in {(cell[0] + 1, cell[1]), (cell[0], cell[1] + 1)} & set(puzzle.cells):
            between = kinds[cell[0] + other[0] + 1, cell[1] + other[1] + 1]
            assert between == ("floor" if other in puzzle.neighbors(cell) else "wall")

    def cell_at(x, y):
        return y // 32, x // 32

    start, goal, way = marks.tiled_objects
    assert [cell_at(*each.coordinates) for each in (start, goal)] == [puzzle.start, puzzle.goal]
    assert [cell_at(*np.add(way.coordinates, p)) for p in way.points] == puzzle.solution
    assert [each.name for each in unsolved.layers[1].tiled_objects] == ["start", "goal"]


def test_a_map_in_a_stream_holds_its_own_tiles():
    maze("stones").save(stream := io.BytesIO(), format="tmj")
    assert json.loads(stream.getvalue())["tilesets"][0]["image"].startswith("data:image/png")
    assert files_here() == []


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
    ("arguments", "bed", "ball"),
    [
        ((CAT,), 210, 6),
        ((CAT, "--size", 40), 210, 3),
        (("--plain", "--style", "blocks", "--ball", "8mm", "--paper", "180x180mm"), 180, 8),
        (("--plain", "--grid", "round", "-o", "m.pdf"), 210, 6),
    ],
)
def test_a_marble_maze_fits_its_bed_and_names_its_ball(run, library, arguments, bed, ball):
    ran = run("make", *arguments, "--seed", 1, "-o", "m.stl")
    assert (ran.status, f"ball of {ball} mm" in ran.err) == (0, True)
    assert 0.8 * bed < library("trimesh").load_mesh("m.stl").extents.max() <= bed


def test_python_and_a_batch_make_what_the_command_does(run):
    assert run("make", CAT, WHALE, "--for", "marble", "--seed", 1, "--workers", 2).status == 0
    (path,) = picmaze.make(CAT, made_for="marble", seed=1).save("m.stl")
    assert path.read_bytes() == Path("cat-maze.stl").read_bytes()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("-o m.stl --size 12 --wall-width 0.02", "too thin"),
        ("-o m.dxf --size 30 --wall-width 0.1", "too thin"),
        ("-o m.stl --size 12 --cell 5mm --ball 6mm", "too wide"),
        ("-o m.stl --size 30 --paper 150x150mm --ball 6mm", "too wide"),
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


def test_other_formats_do_not_load_the_extra():
    program = (
        "import picmaze, sys; picmaze.make(plain=True).save('m.svg', 'm.tmj');"
        "assert not {'shapely', 'manifold3d', 'scipy'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program], check=True)

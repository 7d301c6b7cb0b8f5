"""Marble mazes, read back by trimesh."""

import zipfile
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from helpers import CAT, WHALE
from pdfs import greys, pages, texts
from PIL import Image
from skimage import data
from things import centres, check_letters, every_maze, floor_of, library, maze, shapely, slice_of

import picmaze


@pytest.mark.slow
@every_maze
def test_a_ball_rolls_through_the_stl_by_the_solution_alone(name):
    puzzle, trimesh = maze(name), library("trimesh")
    solid = trimesh.load_mesh(*puzzle.save("m.stl", ball="6mm", paper="400x400mm"))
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


def test_passages_that_are_narrower_than_their_grid_says_are_measured(monkeypatch):
    puzzle = picmaze.make(plain=True, size=8, grid="hex", seed=1)
    monkeypatch.setattr(type(puzzle._mesh), "passage", 0.9)
    hollows, *_ = floor_of(puzzle, library("trimesh").load_mesh(*puzzle.save("m.stl")), 5)
    assert [len(shapely.get_parts(hollows.buffer(-half))) > 1 for half in (3.1, 3.6)] == [0, 1]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["stones", "curved", "round"])
def test_only_the_3mf_that_is_named_an_answer_has_the_solution_as_a_part(name):
    puzzle, trimesh = maze(name), library("trimesh")
    paths = puzzle.save("m.3mf")
    assert paths == [Path("m.3mf"), Path("m-solution.3mf")]
    (whole,), (rest, inlay) = (trimesh.load_scene(path).geometry.values() for path in paths)
    assert all(each.is_volume for each in (whole, rest, inlay))
    assert rest.volume + inlay.volume == pytest.approx(whole.volume, rel=1e-5)
    _, place, _ = floor_of(puzzle, whole, 5)
    shown = shapely.contains_xy(slice_of(inlay, 1), place(centres(puzzle, puzzle.cells)))
    colored = {cell for cell, is_shown in zip(puzzle.cells, shown, strict=True) if is_shown}
    assert colored == set(puzzle.solution) - set(puzzle.stones)
    assert puzzle.save("m.3mf") == paths, "it may replace its own answer"


@pytest.mark.parametrize(
    ("arguments", "bed", "ball"),
    [
        ((CAT,), 210, 6),
        ((CAT, "--size", 40), 210, 3),
        (("--plain", "--style", "blocks", "--ball", "8mm", "--paper", "180x180mm"), 180, 8),
        (("--plain", "--grid", "round", "-o", "m.png"), 210, 6),
        (("--plain", "--paper", "100x100mm"), 100, 6),
    ],
)
def test_a_marble_maze_fits_its_bed_and_names_its_ball(run, arguments, bed, ball):
    ran = run("make", *arguments, "--seed", 1, "-o", "m.stl")
    assert (ran.status, f"ball of {ball} mm" in ran.err) == (0, True)
    assert 0.8 * bed < library("trimesh").load_mesh("m.stl").extents.max() <= bed


def test_python_and_a_batch_make_what_the_command_does(run):
    assert run("make", CAT, WHALE, "--for", "marble", "--seed", 1, "--workers", 2).status == 0
    (path,) = picmaze.make(CAT, made_for="marble", seed=1).save("m.stl")
    assert path.read_bytes() == Path("cat-maze.stl").read_bytes()


@pytest.mark.slow
@pytest.mark.parametrize(
    "arguments",
    [
        "--subject cat --picture-in walls",
        "--subject whale --picture-in walls --grid triangle",
        "--subject cat --picture-in walls --shape heart",
        "--subject cat --age 5",
        "pet.png --picture-in walls",
        "--plain --grid curved",
    ],
)
def test_every_kind_of_maze_fits_the_bed_with_the_ball_that_was_chosen(run, arguments):
    Image.fromarray(data.chelsea()).save("pet.png")
    assert run("make", *arguments.split(), "--ball", "6mm", "--seed", 1, "-o", "m.stl").status == 0
    solid = library("trimesh").load_mesh("m.stl")
    assert 0.7 * 210 < solid.extents.max() <= 210
    walls = slice_of(solid, 5)
    outline = max(shapely.get_parts(walls), key=lambda piece: piece.envelope.area)
    rolling = shapely.get_parts(shapely.Polygon(outline.exterior).difference(walls).buffer(-3))
    start, goal = (shapely.Polygon(dip).centroid for dip in slice_of(solid, 1.6).interiors)
    assert any(piece.dwithin(start, 0.5) and piece.dwithin(goal, 0.5) for piece in rolling)


def test_a_bed_that_is_too_small_for_a_page_is_still_no_page(run):
    assert run("make", "--plain", "--paper", "100x100mm", "-o", "m.pdf").refused("4 inches")
    assert run("make", "--plain", "--paper", "40x40mm", "-o", "m.stl").refused("50mm")


def test_each_part_of_a_3mf_has_its_own_colour_group_and_filament():
    maze("round").save("m.3mf", solved=True, wall_color="#112233", path_color="#ff8800")
    with zipfile.ZipFile("m.3mf") as package:
        text = package.read("3D/3dmodel.model")
        settings = ElementTree.fromstring(package.read("Metadata/model_settings.config"))
    assert b"<m:colorgroup" in text, "the slicers look for this very prefix"
    model = ElementTree.fromstring(text)
    groups = {
        group.get("id"): [color.get("color") for color in group]
        for group in model.iterfind(".//{*}colorgroup")
    }
    parts = model.findall(".//{*}object[@pid]")
    assert [groups[each.get("pid")] for each in parts] == [["#112233"], ["#ff8800"]]
    whole = settings.find(f"object[@id='{model.find('.//{*}item').get('objectid')}']")
    filaments = [whole.find(f"part[@id='{each.get('id')}']/*[@key='extruder']") for each in parts]
    assert [each.get("value") for each in filaments] == ["1", "2"]


def test_a_trail_is_sunk_into_the_floor():
    puzzle = picmaze.make(trail="lot", size=10, seed=1)
    solid = library("trimesh").load_mesh(*puzzle.save("m.stl"))
    assert (solid.is_volume, solid.body_count) == (True, 1)
    _, place, pitch = floor_of(puzzle, solid, 5)
    floor = slice_of(solid, 1.6)
    check_letters(puzzle, floor.envelope.difference(floor), place, pitch)


def test_a_marble_maze_does_not_change_the_sheet_that_is_made_with_it(run):
    choices = "make", "--subject", "cat", "--age", 5, "--seed", 1
    assert run(*choices, "-o", "alone.pdf").status == 0
    assert run(*choices, "-o", "both.pdf", "-o", "both.stl").status == 0
    assert "cat" in texts("both.pdf")[0]
    assert np.array_equal(greys(pages("alone.pdf")[0]), greys(pages("both.pdf")[0]))
    assert library("trimesh").load_mesh("both.stl").extents.max() <= 210


def test_roads_are_channels_in_a_solid_block():
    puzzle = picmaze.make(plain=True, grid="roads", size=6, seed=1)
    puzzle.save("roads.stl", "roads.3mf", ball="6mm")
    block = library("trimesh").load_mesh("roads.stl")
    assert block.is_watertight
    assert 0.5 < block.volume / block.extents.prod() < 0.85
    parts = library("trimesh").load("roads-solution.3mf").geometry.values()
    inlay = min(parts, key=lambda part: part.volume)
    assert inlay.extents[:2].max() > 0.6 * block.extents[:2].min()

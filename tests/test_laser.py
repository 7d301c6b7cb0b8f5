"""Laser cuts, read back by ezdxf and vpype."""

import re
from xml.etree import ElementTree

import numpy as np
import pytest
from things import (
    check_letters,
    every_maze,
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


@pytest.mark.slow
@every_maze
def test_cut_outlines_are_closed_apart_and_on_the_sheet(name):
    layers = read_dxf(maze(name).save("m.dxf", center_lines=True)[0])
    round_walls = layers.pop("cut-holes", []) + layers["cut-walls"]
    assert list(layers) == ["engrave", "centre-lines", "cut-walls", "cut-base"]
    cuts = round_walls + layers["cut-base"]
    assert all(isinstance(cut, shapely.LinearRing) and cut.is_simple for cut in cuts)
    assert shapely.STRtree(cuts).query(cuts, "intersects").shape[1] == len(cuts)
    assert shapely.box(1, 1, 399, 219).contains(shapely.GeometryCollection(cuts))
    walls, base = part(round_walls), part(layers["cut-base"])
    assert not walls.intersects(base)
    assert base.contains(shapely.GeometryCollection(layers["engrave"] + layers["centre-lines"]))
    # On the base, the centre lines pass every cell, and touch no wall.
    glued = shapely.transform(walls, lambda spots: spots - (200, 0))
    routed = shapely.union_all(layers["centre-lines"])
    assert not routed.intersects(glued)
    assert len(shapely.get_parts(routed.buffer(0.01))) == 1
    assert routed.buffer(1.5 * 200 / max(maze(name).size)).contains(glued)


def test_the_beam_runs_half_a_kerf_outside_and_the_svg_says_the_same():
    puzzle = picmaze.make(plain=True, size=(8, 6), seed=1, cell="10mm", wall_width=0.3)
    for kerf in (0, 0.4):
        puzzle.save("m.dxf", "m.svg", made_for="laser", kerf=kerf)
        left, bottom, right, top = part(read_dxf("m.dxf")["cut-walls"]).bounds
        assert (right - left, top - bottom) == pytest.approx((83 + kerf, 63 + kerf), abs=0.01)
    layers, page = read_plot("m.svg")
    assert page == pytest.approx([400, 220], abs=0.01)
    flipped = shapely.transform(lines_in(layers["2 cut-walls"]), lambda s: s * (1, -1) + (0, 220))
    in_dxf = shapely.GeometryCollection(read_dxf("m.dxf")["cut-walls"])
    assert shapely.hausdorff_distance(flipped, in_dxf) < 0.01
    assert "answer" in read_dxf("m-solution.dxf")


def test_a_router_gets_its_centre_lines_only_by_asking(run):
    arguments = "make", "--plain", "--size", 6, "--for", "laser", "-o", "m.dxf", "-o", "m.svg"
    assert run(*arguments).status == 0
    assert list(read_dxf("m.dxf")) == ["engrave", "cut-walls", "cut-base"]
    assert list(read_plot("m.svg")[0]) == ["1 engrave", "2 cut-walls", "3 cut-base"]
    assert "Warning" not in run(*arguments, "--center-lines").err
    assert "centre-lines" in read_dxf("m.dxf")


def test_each_shape_has_its_own_colour_and_only_what_is_cut_is_red():
    maze("blocks").save("m.svg", made_for="laser", solved=True, center_lines=True)
    colors = {
        layer.get("id"): {(shape.get("stroke"), shape.get("fill")) for shape in layer}
        for layer in ElementTree.parse("m.svg").getroot()
    }
    assert list(colors.items()) == [
        ("engrave", {("#0000ff", "none")}),
        ("centre-lines", {("#00ff00", "none")}),
        ("answer", {("#0000ff", "none")}),
        ("cut-holes", {("#cc0000", "none")}),
        ("cut-walls", {("#ff0000", "none")}),
        ("cut-base", {("#ff0000", "none")}),
    ]


@pytest.mark.parametrize(
    "choices", [{"plain": True, "ends": "inside"}, {"subject": "cat", "picture_in": "walls"}]
)
def test_whatever_lies_within_a_part_is_cut_first_in_another_colour(choices):
    picmaze.make(size=14, seed=1, **choices).save("m.dxf")
    layers = read_dxf("m.dxf")
    assert list(layers)[-3:] == ["cut-holes", "cut-walls", "cut-base"]
    parts = shapely.polygons(layers["cut-walls"])
    assert shapely.MultiPolygon(list(parts)).is_valid, "none lies in another"
    assert all(shapely.contains(parts, hole).any() for hole in layers["cut-holes"])
    table = library("ezdxf").readfile("m.dxf").layers
    assert table.get("cut-holes").color != table.get("cut-walls").color


def test_a_dxf_says_that_it_is_metric_in_both_ways():
    """Inkscape takes one with no $MEASUREMENT to be in inches."""
    text = maze("hex").save("m.dxf")[0].read_text()
    assert re.findall(r"\$(INSUNITS|MEASUREMENT)\n70\n(\d)", text) == [
        ("INSUNITS", "4"),
        ("MEASUREMENT", "1"),
    ]


def test_a_trail_is_engraved_between_the_walls():
    puzzle = picmaze.make(trail="lot", made_for="laser", seed=1)
    layers = read_dxf(puzzle.save("m.dxf", kerf=0)[0])
    walls = shapely.transform(part(layers["cut-walls"]), lambda spots: spots - (200, 0))
    half_a_wall = 9 / 8
    middles = np.add(walls.bounds, np.multiply(half_a_wall, [1, 1, -1, -1]))
    place, pitch = placing(puzzle, middles, upwards=True)
    assert pitch >= 9
    letters = part([ring for ring in layers["engrave"] if not ring.dwithin(walls, 0.1)])
    check_letters(puzzle, letters, place, pitch)


def test_a_small_sheet_is_no_page(run):
    assert run("make", "--plain", "--paper", "160x80mm", "-o", "m.dxf").status == 0
    cuts = read_dxf("m.dxf")["cut-walls"] + read_dxf("m.dxf")["cut-base"]
    assert shapely.box(0, 0, 160, 80).contains(shapely.GeometryCollection(cuts))

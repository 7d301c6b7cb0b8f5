"""Mazes for the tests of machines, and other people's readers of what is made of them."""

import io
import json
import os
from functools import cache
from importlib import import_module
from importlib.util import find_spec

import numpy as np
import pytest
from helpers import CAT

import picmaze


def library(name):
    """One of the maker or readers extra, which a bare machine may lack, but CI must have."""
    if not find_spec(name) and not os.environ.get("PICMAZE_FULL_TESTS"):
        pytest.skip(f"needs {name}, of the maker or readers extra", allow_module_level=True)
    return import_module(name)


shapely = library("shapely")
library("manifold3d")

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


def read_plot(path):
    """An SVG's layers, by name; and its size."""
    document = library("vpype").read_multilayer_svg(str(path), 0.1)
    layers = {each.property("vp_name"): each for each in document.layers.values()}
    return layers, np.array(document.page_size) / PIXELS


def read_dxf(path):
    """Its polylines, by layer."""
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


def part(rings):
    return shapely.build_area(shapely.GeometryCollection(rings))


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


def letters_of(puzzle):
    """The letter in each cell of a square maze that has one."""
    saved = io.BytesIO()
    puzzle.save(saved, format="json")
    letters = json.loads(saved.getvalue())["story"]["letters"]
    return {divmod(cell, puzzle.size[0]): letter for cell, letter in letters}


def check_letters(puzzle, ink, place, pitch):
    """For the trail "lot": there is ink in just the cells with a letter, and it has that shape."""
    letters = letters_of(puzzle)
    for cell in set(puzzle.cells) - {puzzle.start, puzzle.goal}:
        x, y = place(puzzle.center(cell))
        reach = 0.4 * pitch
        glyph = ink.intersection(shapely.box(x - reach, y - reach, x + reach, y + reach))
        assert glyph.is_empty == (cell not in letters)
        if cell in letters and cell in puzzle.solution:
            left, top, right, bottom = glyph.bounds
            assert bottom - top > 0.3 * pitch
            assert (right - left < 0.5 * (bottom - top)) == (letters[cell] == "l")
            assert bool(shapely.get_parts(glyph)[0].interiors) == (letters[cell] == "o")
    assert "".join(letters.get(cell, "") for cell in puzzle.solution) == "lot"

"""Maps for the Tiled editor, read back by pytiled-parser."""

import io
import json
from pathlib import Path

import numpy as np
import pytest
from helpers import files_here
from PIL import Image, PngImagePlugin
from things import (
    letters_of,
    library,
    maze,
)

import picmaze


@pytest.mark.parametrize("name", ["stones", "heart", "blocks"])
def test_a_tiled_map_has_the_maze_its_tiles_and_its_objects(name):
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


def test_a_repainted_tile_set_is_left_alone_and_refuses_nothing(run):
    *_, tiles = run("make", "--plain", "--size", 4, "-o", "one.tmj").out.split()
    with Image.open(tiles) as original:
        repainted = original.rotate(180)
        signed = PngImagePlugin.PngInfo()
        signed.add_text("Software", original.text["Software"])
    for text_chunk in (signed, None):
        repainted.save(tiles, pnginfo=text_chunk)
        art = Path(tiles).read_bytes()
        ran = run("make", "--plain", "--size", 4, "-o", "two.tmj")
        assert (ran.status, ran.out.split()) == (0, ["two.tmj", "two-solution.tmj"])
        assert Path(tiles).read_bytes() == art
        assert json.loads(Path("two.tmj").read_text())["tilesets"][0]["image"] == tiles


def test_the_walls_are_solid_and_the_solution_is_not():
    """Godot's importer goes by a tile's shapes, and makes any line solid unless it is told."""
    path, _ = maze("heart").save("m.tmj", solved=True)
    level = library("pytiled_parser").parse_map(path.resolve())
    (tileset,) = level.tilesets.values()
    (wall,) = [tile for tile in tileset.tiles.values() if tile.objects]
    (shape,) = wall.objects.tiled_objects
    assert (wall.class_, shape.coordinates, shape.size) == ("wall", (0, 0), (16, 16))
    assert level.layers[1].tiled_objects[2].properties == {"godot_node_type": "path"}


def test_a_trails_letters_are_objects_in_their_cells():
    puzzle = picmaze.make(trail="lot", size=8, seed=1)
    level = library("pytiled_parser").parse_map(puzzle.save("m.tmj")[0].resolve())
    placed = {
        (each.coordinates.y // 32, each.coordinates.x // 32): each.name
        for each in level.layers[1].tiled_objects
        if each.class_ == "letter"
    }
    assert placed == letters_of(puzzle)

"""A map for the Tiled editor, as JSON, and the picture of its tiles.

Each cell, wall and post is a whole tile, so a maze of R by C cells is 2R + 1 by 2C + 1 tiles:

    P w P w P        P  a post, which is always wall
    w c w c w        w  wall, or floor where there is a passage
    P w P w P        c  a cell: floor, or a stone
"""

import io
import json
from typing import Any
from zlib import crc32

import numpy as np
from PIL import Image, ImageDraw

from picmaze.colors import mix
from picmaze.errors import PicmazeError
from picmaze.model.arrays import Bytes
from picmaze.model.grids.square import Squares
from picmaze.model.lattice import EAST, SOUTH
from picmaze.model.maze import Maze
from picmaze.options.look import Theme
from picmaze.output.raster.png import save_png
from picmaze.scene.colors import stone_color
from picmaze.scene.lattice import post_arms, with_doors
from picmaze.system.signature import SIGNATURE

#: A tile's side, in pixels.
TILE = 16
#: The tiles, as they stand in their picture.
KINDS = "floor", "wall", "stone"
#: Their numbers on the map, where 0 is no tile.
EMPTY, FLOOR, WALL, STONE = range(4)
#: A tile's edge is this share of the way from the paper's colour to the walls', or back.
GROUT = 0.12

Json = dict[str, Any]
TILE_SIZE = {"tilewidth": TILE, "tileheight": TILE}
#: What Tiled asks of every layer.
LAYER = {"x": 0, "y": 0, "opacity": 1, "visible": True}


def tile_picture(theme: Theme) -> tuple[str, bytes]:
    """A name that follows from the picture's colours, so that maps can share it; and its PNG."""
    image = Image.new("RGB", (len(KINDS) * TILE, TILE), theme.paper)
    pen = ImageDraw.Draw(image)
    for at, kind in enumerate(KINDS):
        square = at * TILE, 0, (at + 1) * TILE - 1, TILE - 1
        if kind == "wall":
            pen.rectangle(square, theme.wall, outline=mix(theme.wall, theme.paper, GROUT))
        else:
            pen.rectangle(square, theme.paper, outline=mix(theme.paper, theme.wall, GROUT))
        if kind == "stone":
            middle = (at + 0.5) * TILE - 0.5, TILE / 2 - 0.5
            pen.circle(middle, TILE / 4, stone_color(theme))
    file = io.BytesIO()
    save_png(image, file)
    return f"tiles-{crc32(image.tobytes()):08x}.png", file.getvalue()


def tiled_map(maze: Maze, theme: Theme, image: str, solved: bool) -> str:
    """Return the map's JSON. `image` is the path of the tiles' picture."""
    if maze.story.task:
        raise PicmazeError("A Tiled map cannot hold an activity or a quiz", "save an SVG")
    if type(maze.mesh) is not Squares:
        raise PicmazeError("A Tiled map is made of squares", "give `grid=square`, or save an SVG")
    tiles = _tiles(maze)
    size = {"width": tiles.shape[1], "height": tiles.shape[0]}
    marks = _marks(maze, solved)
    layers = [
        {
            "id": 1,
            "name": "maze",
            "type": "tilelayer",
            "data": tiles.ravel().tolist(),
            **size,
            **LAYER,
        },
        _object_layer(2, "marks", marks) | {"color": theme.path[0]},
    ]
    whole = {
        **size,
        **TILE_SIZE,
        "type": "map",
        "version": "1.10",
        "tiledversion": "1.10.0",
        "orientation": "orthogonal",
        "renderorder": "right-down",
        "infinite": False,
        "nextlayerid": len(layers) + 1,
        "nextobjectid": len(marks) + 1,
        "properties": [_property("source", "string", SIGNATURE)],
        "tilesets": [_tile_set(image)],
        "layers": layers,
    }
    return json.dumps(whole, separators=(",", ":")) + "\n"


def _tiles(maze: Maze) -> Bytes:
    """Return the number of each tile of the map, laid out as in the module's diagram."""
    inside = maze.mesh.inside
    rows, columns = inside.shape
    tiles = np.full((2 * rows + 1, 2 * columns + 1), EMPTY, np.uint8)
    # Each cell of the maze's shape, and the eight tiles round it.
    for down, across in np.ndindex(3, 3):
        tiles[down::2, across::2][:rows, :columns][inside] = FLOOR
    posts = tiles[::2, ::2]
    posts[posts == FLOOR] = WALL
    # For each post, the walls that leave it. Each is the tile to the post's east or south.
    arms = post_arms(with_doors(maze.arms, maze.route), inside)
    tiles[::2, 1::2][arms[:, :-1] & EAST > 0] = WALL
    tiles[1::2, ::2][arms[:-1] & SOUTH > 0] = WALL
    cells = tiles[1::2, 1::2]
    cells[np.divmod(maze.stones, columns)] = STONE
    return tiles


def _tile_set(image: str) -> Json:
    return {
        "firstgid": FLOOR,
        "name": "maze",
        "image": image,
        "imagewidth": len(KINDS) * TILE,
        "imageheight": TILE,
        "columns": len(KINDS),
        "tilecount": len(KINDS),
        "margin": 0,
        "spacing": 0,
        "tiles": [_tile(at, kind) for at, kind in enumerate(KINDS)],
        **TILE_SIZE,
    }


def _tile(number: int, kind: str) -> Json:
    """Some game engines look for a property that says a tile is solid, and some for a shape."""
    is_solid = kind == "wall"
    tile = {"id": number, "type": kind, "properties": [_property("collides", "bool", is_solid)]}
    if is_solid:
        whole_tile = _object("", "", 0j) | {"width": TILE, "height": TILE}
        tile["objectgroup"] = _object_layer(1, "", [whole_tile])
    return tile


def _marks(maze: Maze, solved: bool) -> list[Json]:
    """The start, the goal, the solution if it is wanted, and the letters of a trail."""

    def middle_of(cell: int) -> complex:
        row, column = divmod(cell, maze.mesh.shape[1])
        return TILE * complex(2 * column + 1.5, 2 * row + 1.5)

    way = [middle_of(cell) for cell in maze.route.cells.tolist()]
    marks = [
        _object("start", "start", way[0]) | {"point": True},
        _object("goal", "goal", way[-1]) | {"point": True},
    ]
    if solved:
        from_start = [spot - way[0] for spot in way]
        line = {
            "polyline": [{"x": spot.real, "y": spot.imag} for spot in from_start],
            # Or Godot's importer, YATI, would make it solid.
            "properties": [_property("godot_node_type", "string", "path")],
        }
        marks.append(_object("solution", "solution", way[0]) | line)
    for cell, letter in sorted(maze.story.letters.items()):
        marks.append(_object(letter, "letter", middle_of(cell)) | {"point": True})
    return marks


def _object_layer(number: int, name: str, objects: list[Json]) -> Json:
    return {
        "id": number,
        "name": name,
        "type": "objectgroup",
        "draworder": "topdown",
        "objects": [{"id": at} | each for at, each in enumerate(objects, 1)],
        **LAYER,
    }


def _object(name: str, kind: str, place: complex) -> Json:
    return {
        "name": name,
        "type": kind,
        "x": place.real,
        "y": place.imag,
        "width": 0,
        "height": 0,
        "rotation": 0,
        "visible": True,
    }


def _property(name: str, kind: str, value: object) -> Json:
    return {"name": name, "type": kind, "value": value}

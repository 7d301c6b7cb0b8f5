"""A map for the Tiled editor, as JSON. Each cell, wall and post is a tile."""

import io
import json
from typing import Any
from zlib import crc32

import numpy as np
from PIL import Image, ImageDraw

from picmaze.colors import mix
from picmaze.errors import PicmazeError
from picmaze.model.grids.square import Squares
from picmaze.model.lattice import EAST, SOUTH
from picmaze.model.maze import Maze
from picmaze.options.look import Theme
from picmaze.output.raster.png import save_png
from picmaze.scene.colors import stone_color
from picmaze.scene.lattice import post_arms, with_doors
from picmaze.system.sources import SIGNATURE

TILE = 16  # pixels
KINDS = "floor", "wall", "stone"
EMPTY, FLOOR, WALL, STONE = range(4)
GROUT = 0.12  # of the way from the paper's colour to the walls'


def tile_set(theme: Theme) -> tuple[str, bytes]:
    """A PNG, and a name that follows from its colours, so that maps can share it."""
    image, file = Image.new("RGB", (len(KINDS) * TILE, TILE), theme.paper), io.BytesIO()
    pen, grout = ImageDraw.Draw(image), mix(theme.paper, theme.wall, GROUT)
    for at, kind in enumerate(KINDS):
        fill = theme.wall if kind == "wall" else theme.paper
        edge = mix(theme.wall, theme.paper, GROUT) if kind == "wall" else grout
        pen.rectangle((at * TILE, 0, (at + 1) * TILE - 1, TILE - 1), fill, edge)
        if kind == "stone":
            pen.circle(((at + 0.5) * TILE - 0.5, TILE / 2 - 0.5), TILE / 4, stone_color(theme))
    save_png(image, file)
    return f"tiles-{crc32(image.tobytes()):08x}.png", file.getvalue()


def tiled_map(maze: Maze, theme: Theme, image: str, solved: bool) -> str:
    """`image` is where the tile set's picture is."""
    if type(maze.mesh) is not Squares:
        raise PicmazeError("A Tiled map is made of squares", "give `grid=square`, or save an SVG")
    tiles, rows_and_columns = _tiles(maze), np.divmod(maze.route.cells, maze.mesh.shape[1])
    ys, xs = (TILE * (2 * each + 1.5) for each in rows_and_columns)
    objects = [
        _object(1, "start", xs[0], ys[0], point=True),
        _object(2, "goal", xs[-1], ys[-1], point=True),
    ]
    if solved:
        line = [{"x": x - xs[0], "y": y - ys[0]} for x, y in zip(xs, ys, strict=True)]
        objects.append(_object(3, "solution", xs[0], ys[0], polyline=line))
    size = {"width": tiles.shape[1], "height": tiles.shape[0]}
    tile = {"tilewidth": TILE, "tileheight": TILE}
    layer = {"x": 0, "y": 0, "opacity": 1, "visible": True}
    layers = [
        {"id": 1, "name": "maze", "type": "tilelayer", "data": tiles.ravel().tolist()}
        | size
        | layer,
        {"id": 2, "name": "marks", "type": "objectgroup", "draworder": "topdown"}
        | {"color": theme.path[0], "objects": objects}
        | layer,
    ]
    tileset = {
        "firstgid": FLOOR,
        "name": "maze",
        "image": image,
        "imagewidth": len(KINDS) * TILE,
        "imageheight": TILE,
        "columns": len(KINDS),
        "tilecount": len(KINDS),
        "margin": 0,
        "spacing": 0,
        "tiles": [
            {"id": at, "type": kind, "properties": [_property("collides", "bool", kind == "wall")]}
            for at, kind in enumerate(KINDS)
        ],
    }
    whole = {
        "type": "map",
        "version": "1.10",
        "tiledversion": "1.10.0",
        "orientation": "orthogonal",
        "renderorder": "right-down",
        "infinite": False,
        "nextlayerid": len(layers) + 1,
        "nextobjectid": len(objects) + 1,
        "properties": [_property("source", "string", SIGNATURE)],
        "tilesets": [tileset | tile],
        "layers": layers,
    }
    return json.dumps(size | tile | whole, separators=(",", ":")) + "\n"


def _tiles(maze: Maze) -> np.ndarray:
    inside = maze.mesh.inside
    tiles = np.full([2 * side + 1 for side in inside.shape], EMPTY, np.uint8)
    for down, across in np.ndindex(3, 3):
        tiles[down::2, across::2][: inside.shape[0], : inside.shape[1]][inside] = FLOOR
    posts = post_arms(with_doors(maze.arms, maze.route), inside)
    tiles[::2, ::2][tiles[::2, ::2] == FLOOR] = WALL
    tiles[::2, 1::2][posts[:, :-1] & EAST > 0] = WALL
    tiles[1::2, ::2][posts[:-1] & SOUTH > 0] = WALL
    tiles[1::2, 1::2][np.divmod(maze.stones, inside.shape[1])] = STONE
    return tiles


def _object(number: int, name: str, x: float, y: float, **shape: Any) -> dict[str, Any]:
    box = {"x": x, "y": y, "width": 0, "height": 0, "rotation": 0, "visible": True}
    return {"id": number, "name": name, "type": name} | box | shape


def _property(name: str, kind: str, value: object) -> dict[str, object]:
    return {"name": name, "type": kind, "value": value}

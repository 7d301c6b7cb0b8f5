"""The maze as data for the player, which paints just the part that is on the screen.

Lengths are cells, from the maze's top left corner. Arrays travel as base64.
"""

import io
from base64 import b64encode
from collections.abc import Callable
from dataclasses import replace
from typing import Any
from zlib import crc32

import numpy as np

from picmaze.colors import is_dark
from picmaze.model.arrays import Ints, mask_of
from picmaze.model.curves import Points
from picmaze.model.grids.roads import Roads
from picmaze.model.maze import Maze
from picmaze.model.searcher import depth_first_moves
from picmaze.model.solve import checked
from picmaze.options.look import Theme
from picmaze.output.raster.png import write_png
from picmaze.player.track import Track, track_of
from picmaze.scene.colors import stone_color
from picmaze.scene.figure_pen import FigurePen
from picmaze.scene.figures import FigureLayer, Figures, figure_layer
from picmaze.scene.lattice import Lattice
from picmaze.scene.shapes import Layer, PlacedSticker, Polygon
from picmaze.scene.timeline import BALL
from picmaze.scene.view import View
from picmaze.system.data_urls import data_url

#: The maze is laid out with cells this many pixels wide, so that no width is rounded by much.
FINE_PITCH = 1000
#: Cells. Seen from close by, the arrow and the star have a margin no wider than this.
CLOSE_MARGIN = 2
#: The corners of those marks, and of letters, are rounded to this many decimal places.
DECIMALS = 3

#: Gives the outlines of a trail's letters, in the cells of a view.
SetLetters = Callable[[View], list[Polygon]]


def game(view: View, set_letters: SetLetters) -> dict[str, Any]:
    """Return all that the player's scripts (`assets/`) need to play this maze, ready for JSON."""
    maze = view.maze
    margin = view.margin / view.pitch
    # Two views that differ only in their margin, which sets the size of the arrow and the star.
    close = _finely(view, min(margin, CLOSE_MARGIN))
    far = _finely(view, margin)
    under, over = close.round_a_trail(close.finished_walls)
    # On straight squares the ball runs from centre to centre, which needs no track.
    track = track_of(maze) if isinstance(close.pen, FigurePen) else None
    height, width = maze.mesh.extent
    return {
        **_moves(track.maze if track else maze, maze.seed),
        "columns": maze.mesh.shape[1],
        "height": height,
        "width": width,
        "track": _track(track, maze) if track else None,
        "stones": _stones(maze),
        # The layers that are painted under the player's own trail, and over it.
        "under": [_layer(each, close) for each in (*close.pen.washes(), *under)],
        "over": [_layer(each, close) for each in over],
        "answer": _layer(_answer(close, track), close),
        "marks": _marks(close, set_letters),
        # From afar, the arrow and the star are larger. A scene has neither.
        "farMarks": None if maze.scenery else _marks(far, set_letters),
        "hero": _hero(view),
        "passage": maze.mesh.passage - close.wall_width / FINE_PITCH,
        "poster": _poster(view, set_letters),
        # What the solution hides: "drawing", "words", or a photo's "shade" or "light".
        "subject": maze.route.subject if maze.route.hides else None,
        "showsPicture": maze.route.in_walls or maze.scenery is not None,
        "isRoads": isinstance(maze.mesh, Roads),
        "isDark": is_dark(view.theme.paper),
        "colors": _colors(view.theme),
    }


def _finely(view: View, margin: float) -> View:
    """Return the view at `FINE_PITCH`, with its corner at 0 and a margin of so many cells."""
    return replace(view, corner=(0, 0), pitch=FINE_PITCH, margin=FINE_PITCH * margin)


def _moves(maze: Maze, seed: int) -> dict[str, Any]:
    """Return the ends, the tables for moving (see `adjacency.MoveTable`), and two walks.

    One walk is the solution, and the other is a depth-first search that finds it, mistakes and all.
    """
    search = depth_first_moves(maze, checked(maze), np.random.default_rng(seed))
    return {
        "id": f"{seed}-{crc32(maze.arms.tobytes()):x}",  # a game in progress is kept under it
        "start": int(maze.route.cells[0]),
        "goal": int(maze.route.cells[-1]),
        "arms": _packed(maze.arms),
        "stride": maze.mesh.moves.stride,
        "steps": _packed(maze.mesh.moves.step, "<i4"),
        "solution": _directions(maze, maze.route.cells),
        "search": _directions(maze, np.array(search)),
    }


def _track(track: Track, maze: Maze) -> dict[str, Any]:
    return {
        "ways": _points(track.ways),
        "hidden": np.flatnonzero(track.is_hidden).tolist(),
        # The stops from this number on are those of detours.
        "cellCount": maze.mesh.inside.size,
    }


def _stones(maze: Maze) -> str | None:
    """Return a byte for each cell, which is 1 if it has a stone."""
    if not len(maze.stones):
        return None
    return _packed(mask_of(maze.stones, maze.mesh.inside.shape))


def _answer(view: View, track: Track | None) -> Layer:
    """Return the layer that shows the solution once the game is won.

    Besides the parts that are shown, it has hidden ones for all the other cells, or stops of the
    track. The game draws the player's own trail by copying it, and showing other parts.
    """
    route = view.maze.route
    if track is None:
        return view.trail(route.cells)[0]
    if route.hides:
        return view.pen.floor(route.colored(), view.paint)
    assert isinstance(view.pen, FigurePen)
    return figure_layer(
        Figures(track.visible_ways),
        view.projection,
        view.paint.colors,
        width=view.pen.ribbon_width,
        shown=track.maze.route.mask,
        tones=view.paint.tones.ravel()[track.cells],
    )


def _colors(theme: Theme) -> dict[str, str]:
    return {
        "paper": theme.paper,
        "wall": theme.wall,
        "stone": stone_color(theme),
        "trail": theme.path[0],
        "hint": theme.start,
        "goal": theme.goal,
        "ball": BALL,
    }


def _packed(values: np.ndarray, dtype: str = "u1") -> str:
    """Return an array as base64: of single bytes, unless a little-endian type is named."""
    return b64encode(values.astype(dtype).tobytes()).decode()


def _points(points: Points) -> str:
    """Return the points as base64, each as two 32-bit floats."""
    return _packed(points, "<c8")


def _directions(maze: Maze, cells: Ints) -> str:
    """Return a digit for each step of a walk: which of its cell's ways out it takes."""
    leads_to_next = maze.mesh.neighbors_of(cells[:-1]) == cells[1:, np.newaxis]
    digits = ord("0") + leads_to_next.argmax(axis=1)
    return str(digits.astype(np.uint8).tobytes().decode())


def _layer(layer: Layer, view: View) -> dict[str, Any]:
    """Return one layer of a scene: bars on a square lattice, or curves on any other mesh."""
    origin = (layer.origin - view.place(0)) / view.pitch
    data = {
        "tones": _packed(layer.tones) if len(layer.colors) > 1 else None,
        "colors": layer.colors,
        "origin": [origin.real, origin.imag],
        "width": layer.width / view.pitch,
        "opacity": layer.opacity,
    }
    if isinstance(layer, Lattice):
        return data | {
            "columns": layer.arms.shape[1],
            "arms": _packed(layer.arms),
            "form": layer.form,
        }
    assert isinstance(layer, FigureLayer)
    curves = layer.figures.curves
    sides = layer.figures.sides
    return data | {
        # It has a lattice's keys, with 1 in "arms" for a figure that is shown.
        "arms": _packed(layer.shown),
        "form": "round" if sides is None else "tile",
        "curves": _points(curves),
        "points": curves.shape[1],
        "sides": None if sides is None else _packed(sides.T, "<i4"),
    }


def _hero(view: View) -> dict[str, Any] | None:
    if not view.maze.scenery:
        return None
    from picmaze.player.hero import hero_of  # fontTools is slow to import

    return hero_of(view)


def _marks(view: View, set_letters: SetLetters) -> list[dict[str, Any]]:
    """Return the polygons over the maze: its arrow and star or characters, and any letters."""
    if view.maze.scenery:
        from picmaze.player.hero import all_but_the_hero  # fontTools is slow to import

        polygons = all_but_the_hero(view)
    else:
        polygons = view.scene(()).polygons
    marks = []
    for polygon in (*polygons, *set_letters(view)):
        in_cells = [ring / view.pitch for ring in (polygon.points, *polygon.more)]
        rings = [ring.round(DECIMALS).tolist() for ring in in_cells]
        mark: dict[str, Any] = {"rings": rings, "color": polygon.color}
        if isinstance(polygon, PlacedSticker):
            mark["picture"] = _picture(polygon, view)
        marks.append(mark)
    return marks


def _picture(placed: PlacedSticker, view: View) -> dict[str, Any]:
    """Return what fills a sticker's outline, and the left, top, width and height of that."""
    left, top, right, bottom = np.divide(placed.box, view.pitch).round(DECIMALS).tolist()
    return {
        "address": data_url("image/jpeg", placed.sticker.jpeg),
        "box": [left, top, right - left, bottom - top],
    }


def _poster(view: View, set_letters: SetLetters) -> dict[str, Any]:
    """The whole puzzle as a picture: quick to paint from afar, and all there is without scripts."""
    scene = view.scene(view.finished_walls, extra=tuple(set_letters(view)))
    png = io.BytesIO()
    write_png(scene, png)
    maze_corner = view.place(0)
    width, height = view.size
    box = np.array([-maze_corner.real, -maze_corner.imag, width, height]) / view.pitch
    return {
        "address": data_url("image/png", png.getvalue()),
        "box": box.tolist(),
    }

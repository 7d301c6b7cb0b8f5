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
from picmaze.model.maze import Maze
from picmaze.model.searcher import depth_first_moves
from picmaze.model.solve import checked
from picmaze.output.raster.png import write_png
from picmaze.scene.colors import stone_color
from picmaze.scene.figure_pen import FigurePen
from picmaze.scene.figures import FigureLayer
from picmaze.scene.lattice import Lattice
from picmaze.scene.shapes import Layer, Polygon
from picmaze.scene.timeline import BALL
from picmaze.scene.view import View
from picmaze.system.data_urls import data_url

FINE_PITCH = 1000  # so that no width is rounded to a whole pixel
CLOSE_MARGIN = 2  # cells, for the arrow and the star when they are seen from close by


#: Gives the outlines of a trail's letters, in the cells of a view.
SetLetters = Callable[[View], list[Polygon]]


def game(view: View, set_letters: SetLetters) -> dict[str, Any]:
    maze, theme, margin = view.maze, view.theme, view.margin / view.pitch
    close, far = (
        replace(view, corner=(0, 0), pitch=FINE_PITCH, margin=FINE_PITCH * cells)
        for cells in (min(margin, CLOSE_MARGIN), margin)
    )
    mesh, route = maze.mesh, maze.route
    under, over = close.round_a_trail(close.finished_walls)
    search = depth_first_moves(maze, checked(maze), np.random.default_rng(maze.seed))
    if isinstance(close.pen, FigurePen):
        answer, centres = (
            close.pen.trail_for_a_player(route.colored(), close.paint),
            _points(mesh.centres),
        )
    else:
        answer, centres = close.trail(route.cells)[0], None
    return {
        "id": f"{maze.seed}-{crc32(maze.arms.tobytes()):x}",
        "columns": mesh.shape[1],
        "height": mesh.extent[0],
        "width": mesh.extent[1],
        "start": int(route.cells[0]),
        "goal": int(route.cells[-1]),
        "arms": _packed(maze.arms),
        "stride": mesh.moves.stride,
        "steps": _packed(mesh.moves.step, "<i4"),
        "centres": centres,
        "stones": _packed(mask_of(maze.stones, mesh.inside.shape)) if len(maze.stones) else None,
        "solution": _turns(maze, route.cells),
        "search": _turns(maze, np.array(search)),
        "under": [_layer(each, close) for each in under],
        "over": [_layer(each, close) for each in over],
        "answer": _layer(answer, close),
        "marks": {"close": _marks(close, set_letters), "far": _marks(far, set_letters)},
        "passage": mesh.passage - close.wall_width / FINE_PITCH,
        "poster": _poster(view, set_letters),
        "subject": route.subject if route.hides else None,
        "isDark": is_dark(theme.paper),
        "colors": {
            "paper": theme.paper,
            "wall": theme.wall,
            "stone": stone_color(theme),
            "trail": theme.path[0],
            "hint": theme.start,
            "goal": theme.goal,
            "ball": BALL,
        },
    }


def _packed(values: np.ndarray, dtype: str = "u1") -> str:
    return b64encode(values.astype(dtype).tobytes()).decode()


def _points(points: Points) -> str:
    """Each as two floats."""
    return _packed(points, "<c8")


def _turns(maze: Maze, cells: Ints) -> str:
    """A digit for each step: the turn that it takes."""
    turns = (maze.mesh.neighbors_of(cells[:-1]) == cells[1:, None]).argmax(1)
    return str((ord("0") + turns).astype(np.uint8).tobytes().decode())


def _layer(layer: Layer, view: View) -> dict[str, Any]:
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
    curves, sides = layer.figures.curves, layer.figures.sides
    return data | {
        "arms": _packed(layer.shown),
        "form": "round" if sides is None else "tile",
        "curves": _points(curves),
        "points": curves.shape[1],
        "sides": None if sides is None else _packed(sides.T, "<i4"),
    }


def _marks(view: View, set_letters: SetLetters) -> list[dict[str, Any]]:
    return [
        {
            "rings": [(ring / view.pitch).round(3).tolist() for ring in (mark.points, *mark.more)],
            "color": mark.color,
        }
        for mark in (*view.scene(()).polygons, *set_letters(view))
    ]


def _poster(view: View, set_letters: SetLetters) -> dict[str, Any]:
    """The whole puzzle as a picture: quick to paint from afar, and all there is without scripts."""
    scene = view.scene(view.finished_walls, extra=tuple(set_letters(view)))
    write_png(scene, png := io.BytesIO())
    box = np.array([-view.place(0).real, -view.place(0).imag, *view.size]) / view.pitch
    return {
        "address": data_url("image/png", png.getvalue()),
        "box": box.tolist(),
    }

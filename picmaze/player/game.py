"""The maze as data for the player, which paints just the part that is on the screen.

Lengths are cells, from the top left post. Arrays travel as base64.
"""

import io
from base64 import b64encode
from dataclasses import replace
from typing import Any
from zlib import crc32

import numpy as np

from picmaze.model.lattice import Ints, mask_of
from picmaze.model.mesh import Mesh, Points, square_posts
from picmaze.model.solve import checked, depth_first_moves
from picmaze.options.contrast import is_dark
from picmaze.output.raster.png import write_png
from picmaze.scene.shapes import Lattice
from picmaze.scene.timeline import BALL
from picmaze.scene.view import View, stone_color

FINE_PITCH = 1000  # so that no width is rounded to a whole pixel
CLOSE_MARGIN = 2  # cells, for the arrow and the star when they are seen from close by
STEPS_TO_A_CELL = 100  # in the places of a curved maze's points


def game(view: View) -> dict[str, Any]:
    maze, theme, margin = view.maze, view.theme, view.margin / view.pitch
    close, far = (
        replace(view, corner=(0, 0), pitch=FINE_PITCH, margin=FINE_PITCH * cells)
        for cells in (min(margin, CLOSE_MARGIN), margin)
    )
    (rows, columns), route = maze.shape, maze.route.cells
    under, over = close.round_a_trail(close.finished_walls)
    search = depth_first_moves(maze, checked(maze), np.random.default_rng(maze.seed))
    return {
        "id": f"{maze.seed}-{crc32(maze.arms.tobytes()):x}",
        "columns": columns,
        "rows": rows,
        "start": int(route[0]),
        "goal": int(route[-1]),
        "arms": _packed(maze.arms),
        "stones": _packed(mask_of(maze.stones, maze.shape)) if len(maze.stones) else None,
        "solution": _turns(route),
        "search": _turns(np.array(search)),
        "mesh": _mesh(view.mesh) if view.mesh else None,
        "under": [_lattice(each, close) for each in under],
        "over": [_lattice(each, close) for each in over],
        "answer": _lattice(close.trail(route), close),
        "marks": {"close": _marks(close), "far": _marks(far)},
        "passage": 1 - close.wall_width / FINE_PITCH,
        "poster": _poster(view),
        "subject": maze.route.subject,
        "isDark": is_dark(theme.paper),
        "colors": {
            "paper": theme.paper,
            "wall": theme.wall,
            "stone": stone_color(theme),
            "trail": theme.path[0],
            "hint": theme.start,
            "ball": BALL,
        },
    }


def _packed(values: np.ndarray, dtype: str = "u1") -> str:
    return b64encode(values.astype(dtype).tobytes()).decode()


def _turns(cells: Ints) -> str:
    """A digit for each step: 0 is east, 1 south, 2 west and 3 north."""
    steps = np.diff(cells)
    digits = ord("0") + (np.abs(steps) > 1) + 2 * (steps < 0)
    return digits.astype(np.uint8).tobytes().decode()


def _lattice(lattice: Lattice, view: View) -> dict[str, Any]:
    origin = (complex(*lattice.origin) - view.origin) / view.pitch
    return {
        "columns": lattice.arms.shape[1],
        "arms": _packed(lattice.arms),
        "tones": _packed(lattice.tones) if len(lattice.colors) > 1 else None,
        "colors": lattice.colors,
        "origin": [origin.real, origin.imag],
        "width": lattice.width / view.pitch,
        "form": lattice.form,
        "opacity": lattice.opacity,
    }


def _mesh(mesh: Mesh) -> dict[str, Any]:
    """How far each point is from its square place; each side's handles, from its two ends."""

    def pairs(points: Points, dtype: str) -> str:
        steps = (STEPS_TO_A_CELL * np.stack([points.real, points.imag], axis=-1)).round()
        return _packed(steps.clip(np.iinfo(dtype).min, np.iinfo(dtype).max), dtype)

    square = square_posts(mesh.sides.shape)
    return {
        "steps": STEPS_TO_A_CELL,
        "posts": pairs(mesh.posts - square, "<i2"),
        "centres": pairs(mesh.centres - square[:-1, :-1], "<i2"),
        "handles": pairs((mesh.curves[[1, 2]] - mesh.curves[[0, 3]]).T, "i1"),
    }


def _marks(view: View) -> list[dict[str, Any]]:
    return [
        {"points": (mark.points / view.pitch).round(3).tolist(), "color": mark.color}
        for mark in view.scene(()).polygons
    ]


def _poster(view: View) -> dict[str, Any]:
    """The whole puzzle as a picture: quick to paint from afar, and all there is without scripts."""
    write_png(view.puzzle(), png := io.BytesIO())
    box = np.array([-view.origin.real, -view.origin.imag, *view.size]) / view.pitch
    return {
        "address": f"data:image/png;base64,{b64encode(png.getvalue()).decode()}",
        "box": box.tolist(),
    }

"""The maze as a game: what the player needs, and one HTML file that holds both."""

import io
import json
from importlib.resources import files
from string import Template
from typing import Any

import numpy as np

from picmaze.output.svg import write_svg
from picmaze.scene.shapes import Scene
from picmaze.scene.timeline import BALL
from picmaze.scene.view import View
from picmaze.solve import checked, depth_first_moves


def player_asset(name: str) -> str:
    return (files("picmaze.output") / "player" / name).read_text("utf-8")


def _svg(scene: Scene) -> str:
    file = io.BytesIO()
    write_svg(scene, file)
    return file.getvalue().decode()


def game(view: View) -> dict[str, Any]:
    maze, first = view.maze, view.centre(0)
    return {
        "puzzle": _svg(view.puzzle()),
        "answer": _svg(view.answer()),
        "columns": maze.shape[1],
        "arms": np.frombuffer(b"0123456789abcdef", np.uint8)[maze.arms].tobytes().decode(),
        "search": depth_first_moves(maze, checked(maze), np.random.default_rng(maze.seed)),
        "firstCentre": [first.real, first.imag],
        "pitch": view.pitch,
        "colors": {"paper": view.theme.paper, "trail": view.theme.path[0], "ball": BALL},
    }


def player_page(view: View) -> str:
    data = json.dumps(game(view), separators=(",", ":")).replace("<", "\\u003c")
    parts = {"style": player_asset("player.css"), "script": player_asset("player.js")}
    return Template(player_asset("player.html")).substitute(parts, game=data)

"""Write a maze as JSON, in the oldest version of the format that can hold it.

A field that would say only what is usual is left out, so that older releases can open more files.
"""

import json
from typing import Any

import numpy as np

from picmaze.model.curves import hundredths
from picmaze.model.grids.roads import Roads
from picmaze.model.grids.square import Squares
from picmaze.model.lattice import EAST, SOUTH
from picmaze.model.maze import Coat, Maze
from picmaze.model.recipe import MazeKind, Recipe
from picmaze.model.saved import OUTSIDE, TONES, VERSION
from picmaze.options.look import Look
from picmaze.options.maze import Options


def to_json(maze: Maze, look: Look) -> str:
    """Return the text of a saved maze, with each field on a line of its own."""
    fields = _common_fields(maze, look)
    extras = _extras(maze)
    # Roads, tasks and stickers came with the newest version.
    is_newest = isinstance(maze.mesh, Roads) or maze.story.task
    if isinstance(maze.mesh, Squares) and not maze.coats and not is_newest:
        fields |= _as_squares(maze, has_extras=bool(extras))
    else:
        fields["version"] = VERSION if is_newest else 3
        fields["grid"] = maze.mesh.grid
    if maze.route.subject != "drawing":
        fields["subject"] = maze.route.subject
    if recipe := _recipe_fields(maze.recipe):
        fields["recipe"] = recipe
    if maze.story:
        fields["story"] = maze.story.saved()
    if maze.story.has_a_sticker or maze.story.dressing:
        fields["version"] = VERSION
    fields |= extras
    lines = [f'"{key}": {json.dumps(fields[key], separators=(",", ":"))}' for key in fields]
    return "{" + ",\n ".join(lines) + "}\n"


def _common_fields(maze: Maze, look: Look) -> dict[str, Any]:
    route = maze.route
    rows, columns = maze.mesh.shape
    tone_characters = np.frombuffer(TONES, np.uint8)[route.tones]
    return {
        "format": "picmaze",
        "version": VERSION,
        "rows": rows,
        "columns": columns,
        "start": int(route.cells[0]),
        "goal": int(route.cells[-1]),
        "doors": route.doors,
        "picture_box": route.picture_box,
        "seed": maze.seed,
        "difficulty": maze.recipe.level.name,
        "look": look.chosen(),
        "colors": route.colors,
        "tones": tone_characters.tobytes().decode(),
        "order": maze.passages.tolist(),
    }


def _extras(maze: Maze) -> dict[str, Any]:
    """Return the fields that only some mazes have, and that version 1 does not know."""
    extras = maze.mesh.saved()
    if len(maze.stones):
        extras["stones"] = np.sort(maze.stones).tolist()
    if len(maze.eyes):
        extras["eyes"] = maze.eyes.tolist()
    if len(maze.spots):
        extras["spots"] = maze.spots.tolist()
    if len(maze.gaps):
        extras["gaps"] = maze.gaps.tolist()
    if len(maze.barriers):
        extras["barriers"] = maze.barriers.tolist()
    if maze.coats:
        extras["coats"] = [_coat_fields(coat) for coat in maze.coats]
    if maze.scenery:
        extras["scenery"] = maze.scenery.saved()
    if maze.letters:
        extras["letters"] = maze.letters
    return extras


def _coat_fields(coat: Coat) -> dict[str, Any]:
    _, points_per_curve = coat.curves.shape
    return coat._asdict() | {"curves": hundredths(coat.curves), "points": points_per_curve}


def _as_squares(maze: Maze, has_extras: bool) -> dict[str, Any]:
    """Return the fields in which versions 1 and 2 differ from version 3."""
    mesh = maze.mesh
    digits = ord("0") + (maze.arms & (EAST | SOUTH))
    characters = np.where(mesh.inside, digits, np.uint8(OUTSIDE))
    return {
        "version": 1 if mesh.inside.all() and not has_extras else 2,
        "start": mesh.name(int(maze.route.cells[0])),
        "goal": mesh.name(int(maze.route.cells[-1])),
        "cells": [row.tobytes().decode() for row in characters],
    }


def _recipe_fields(recipe: Recipe) -> dict[str, Any]:
    """Return what the rest of the file does not show. It names no file, which could be private."""
    chosen = Options(age=recipe.level.age, algorithm=recipe.algorithm).given()
    # Such a maze's mesh is freeform, whatever grid it kept to. A reader assumes "curved".
    if recipe.kind == MazeKind.WALLS and recipe.grid != "curved":
        chosen["grid"] = recipe.grid
    return chosen

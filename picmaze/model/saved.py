"""The saved maze: JSON that holds all it takes to redraw and animate one."""

import json
from dataclasses import replace
from typing import Any, get_args

import numpy as np

from picmaze.errors import Kind, PicmazeError
from picmaze.model.clearance import Clearances
from picmaze.model.lattice import (
    EAST,
    SOUTH,
    Bytes,
    Ints,
    join_arms,
    walls_along,
    walls_crossed,
)
from picmaze.model.maze import Maze, Route, Subject
from picmaze.model.mesh import square_posts
from picmaze.model.solve import NotPerfectError, Tree, solve
from picmaze.model.walls import mesh_of
from picmaze.options.checks import check_choice, check_range
from picmaze.options.look import Look
from picmaze.options.maze import LEVELS, MAX_SEED, MAX_SIDE, MIN_SIDE
from picmaze.options.values import hex_color

VERSION = 2
MAX_BYTES = 30_000_000
NOT_PERFECT = "it has a loop or a closed room"
FURTHEST_POST = 1000  # hundredths of a cell
OUTSIDE = np.uint8(ord("."))
TONES = b"0123456789abcdefghijklmnopqrstuvwxyz"


def to_json(maze: Maze, look: Look) -> str:
    route, (rows, columns) = maze.route, maze.shape
    digits = np.where(maze.inside, (maze.arms & (EAST | SOUTH)) + ord("0"), OUTSIDE)
    fields = {
        "format": "picmaze",
        "version": 1 if maze.inside.all() else VERSION,
        "rows": rows,
        "columns": columns,
        "start": divmod(int(route.cells[0]), columns),
        "goal": divmod(int(route.cells[-1]), columns),
        "doors": route.doors,
        "picture_box": route.picture_box,
        "seed": maze.seed,
        "difficulty": maze.difficulty,
        "look": look.chosen(),
        "colors": route.colors,
        "tones": np.frombuffer(TONES, np.uint8)[route.tones].tobytes().decode(),
        "cells": [row.tobytes().decode() for row in digits],
        "order": maze.passages.tolist(),
    }
    if route.subject != "drawing":
        fields["subject"] = route.subject
    if len(maze.stones):
        fields |= {"version": VERSION, "stones": np.sort(maze.stones).tolist()}
    if maze.posts is not None:
        moved = (100 * (maze.posts - square_posts(maze.shape))).astype(complex).view(float)
        fields |= {"version": VERSION, "posts": moved.round().astype(int).ravel().tolist()}
    lines = [
        f'"{key}": {json.dumps(value, separators=(",", ":"))}' for key, value in fields.items()
    ]
    return "{" + ",\n ".join(lines) + "}\n"


def from_json(data: bytes, name: str) -> tuple[Maze, Tree, Look]:
    if len(data) > MAX_BYTES:
        raise PicmazeError(f"{name} is too large to be a saved maze", "give one that picmaze saved")
    try:
        fields = json.loads(data)
        if not isinstance(fields, dict) or fields.get("format") != "picmaze":
            raise PicmazeError(f"{name} is not a saved maze", "give one that picmaze saved")
        if fields["version"] > VERSION:
            raise PicmazeError(f"{name} was saved by a newer picmaze", "upgrade to open it")
        try:
            return *_maze(fields), Look(**fields.get("look", {}))
        except PicmazeError as error:
            raise ValueError(error.cause.lower()) from error
    except (
        ValueError,
        TypeError,
        LookupError,
        AttributeError,
        OverflowError,
        RecursionError,
    ) as error:
        why = f"it has no {error}" if isinstance(error, KeyError) else error
        raise PicmazeError(
            f"{name} is damaged ({why})", "make the maze again", Kind.DAMAGED
        ) from error


def _maze(fields: dict[str, Any]) -> tuple[Maze, Tree]:
    arms = _arms(fields)
    rows, columns = arms.shape
    ends = [fields["start"], fields["goal"]]
    for row, column in ends:
        check_range("row", row, 0, rows - 1)
        check_range("column", column, 0, columns - 1)
    if ends[0] == ends[1]:
        raise ValueError("its start is its goal")
    try:
        tree = solve(arms, arms > 0, *(row * columns + column for row, column in ends))
    except NotPerfectError:
        raise ValueError(NOT_PERFECT) from None
    path = tree.path
    possible = [_sides_at(row, column, arms) for row, column in ends]
    start_door, goal_door = fields.get("doors", [sides[0] for sides in possible])
    check_choice("door", start_door, possible[0])
    check_choice("door", goal_door, possible[1])
    colors = tuple(map(hex_color, fields.get("colors", ())))
    tones = np.array([TONES.index(c) for c in fields.get("tones", "1" * len(path)).encode()])
    if len(tones) != len(path) or tones.max() > max(1, len(colors)) or len(colors) >= len(TONES):
        raise ValueError("its tones do not match its solution")
    box = fields.get("picture_box")
    if box is not None:
        left, top, right, bottom = box = tuple(box)
        for edge in (left, top, right, bottom):
            check_range("picture's edge", edge, 0.0, float(MAX_SIDE))
    stones = _stones(fields.get("stones", []), arms)
    if len(stones):  # they decide what is coloured
        tones = np.where(np.isin(path, stones), 0, tones.clip(1))
    subject, doors = fields.get("subject", "drawing"), (start_door, goal_door)
    check_choice("subject", subject, get_args(Subject))
    route = Route(
        arms > 0, path, tones.astype(np.uint8), doors, box, colors, subject, len(stones) > 0
    )
    seed, difficulty = fields.get("seed", 0), fields.get("difficulty", "medium")
    check_range("seed", seed, 0, MAX_SEED)
    check_choice("difficulty", difficulty, LEVELS)
    maze = Maze(route, _order(fields.get("order"), arms, path), seed, difficulty, stones)
    return maze if "posts" not in fields else _with_posts(maze, fields["posts"]), tree


def _with_posts(maze: Maze, given: list[int]) -> Maze:
    moved, home = np.array(given), square_posts(maze.shape)
    if (
        moved.dtype.kind != "i"
        or moved.shape != (2 * home.size,)
        or np.abs(moved).max() > FURTHEST_POST
    ):
        raise ValueError("its posts do not match its grid")
    posts = home + (moved / 100).view(complex).reshape(home.shape)
    if len(Clearances(mesh_of(maze, posts), maze.inside).faults(posts, strictness=0.5)):
        raise ValueError("its walls cross or pinch")
    return replace(maze, posts=posts)


def _stones(given: list[int], arms: Bytes) -> Ints:
    stones = np.array(given, None if given else int)
    if (
        stones.dtype.kind != "i"
        or stones.ndim != 1
        or not np.isin(stones, np.flatnonzero(arms)).all()
    ):
        raise ValueError("a stone is not on a cell")
    return stones


def _arms(fields: dict[str, Any]) -> Bytes:
    rows, columns, cells = fields["rows"], fields["columns"], fields["cells"]
    check_range("number of rows", rows, MIN_SIDE, MAX_SIDE)
    check_range("number of columns", columns, MIN_SIDE, MAX_SIDE)
    letters = np.frombuffer("".join(cells).encode(), np.uint8)
    digits = np.where(letters == OUTSIDE, 0, letters - np.uint8(ord("0")))
    if len(cells) != rows or any(len(row) != columns for row in cells) or digits.max() > 3:
        raise ValueError("its cells do not fill its grid")
    east, south = (digits.reshape(rows, columns) & arm > 0 for arm in (EAST, SOUTH))
    if east[:, -1].any() or south[-1].any():
        raise ValueError("a passage leaves the grid")
    arms = join_arms(east, south)
    if (arms.ravel()[letters == OUTSIDE] > 0).any():
        raise ValueError("a passage leaves its shape")
    if not arms.ravel()[letters != OUTSIDE].all():
        raise ValueError(NOT_PERFECT)
    return arms


def _sides_at(row: int, column: int, arms: Bytes) -> list[str | None]:
    """The doors that a cell could have, ending with no door."""
    beyond = {
        "top": arms[:row, column],
        "bottom": arms[row + 1 :, column],
        "left": arms[row, :column],
        "right": arms[row, column + 1 :],
    }
    return [*(side for side, cells in beyond.items() if not cells.any()), None]


def _order(given: list[int] | None, arms: Bytes, path: Ints) -> Ints:
    walls = walls_crossed(arms)
    if given is None:
        route = walls_along(path)
        return np.concatenate([route, np.setdiff1d(walls, route)])
    order = np.array(given)
    if order.dtype.kind != "i" or not np.array_equal(np.sort(order), walls):
        raise ValueError("its order does not match its cells")
    return order

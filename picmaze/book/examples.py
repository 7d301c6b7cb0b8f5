"""The small mazes that explain a book and decorate it."""

from functools import cache

import numpy as np

from picmaze.carve.fill import fill
from picmaze.carve.stones import lay_stones
from picmaze.grid import steps
from picmaze.maze import Maze, Route
from picmaze.options import Options
from picmaze.pipeline import make_maze
from picmaze.scene.shapes import Scene
from picmaze.scene.view import View
from picmaze.sources import PLAIN

SIDE = 10
#: Each starts in this row of the left wall, and moves East, South, West or North. A small letter
#: is a move on to a stone.
SMILE = 2, "eESENeeESENeesssWSWSWWWWWNWNwsss", ("left", "bottom")
HOUSE = 8, "ENNNNENENENESESESESSSSWWNNWWSSWS", ("left", "bottom")
EXAMPLE_SEED = 3
BORDER_SHAPE = 25, 5


@cache
def example(stones: bool) -> Maze:
    row, moves, doors = SMILE if stones else HOUSE
    turns = ["ESWN".index(move) for move in moves.upper()]
    cells = row * SIDE + np.cumsum([0, *steps(SIDE)[turns]])
    tones = np.array([not stones, *map(str.isupper, moves)], np.uint8)
    route = Route(np.ones((SIDE, SIDE), bool), cells, tones, doors, has_stones=stones)
    rng = np.random.default_rng(EXAMPLE_SEED)
    forest, _ = fill(route, Options(difficulty="easy"), None, rng)
    return Maze(route, forest.passages, EXAMPLE_SEED, "easy", lay_stones(route, forest.arms(), rng))


def border(seed: int) -> Maze:
    """A long low maze, to go under a heading."""
    return make_maze(PLAIN, Options(size=BORDER_SHAPE, seed=seed, start="left")).maze


def part_solved(view: View, share: float) -> Scene:
    cells = view.maze.route.cells
    return view.scene(view.finished_walls, view.trail(cells[: max(2, round(share * len(cells)))]))

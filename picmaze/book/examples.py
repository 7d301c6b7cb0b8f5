"""The small mazes that explain a book and decorate it."""

from collections.abc import Iterable
from functools import cache

import numpy as np

from picmaze.carve.camouflage.stones import lay_stones
from picmaze.carve.carver import carve_round
from picmaze.carve.fillers import Filler
from picmaze.model.arrays import Ints
from picmaze.model.grids.square import Squares
from picmaze.model.lattice import steps
from picmaze.model.maze import Maze, Route
from picmaze.model.recipe import MazeKind, Recipe
from picmaze.model.story import Story
from picmaze.options.levels import LEVELS
from picmaze.options.look import Look
from picmaze.options.maze import Options
from picmaze.options.story import PuzzleStory
from picmaze.page.canvas import Canvas
from picmaze.page.stage import Stage
from picmaze.pipeline.make import make_maze
from picmaze.pipeline.request import Request
from picmaze.scene.marks import mark
from picmaze.scene.shapes import Polygon
from picmaze.scene.view import View
from picmaze.system.sources import PLAIN

SIDE = 10
#: Each starts in this row of the left wall, and moves East, South, West or North. A small letter
#: is a move on to a stone.
SMILE = 2, "eESENeeESENeesssWSWSWWWWWNWNwssss", ("left", "bottom")
HOUSE = 8, "ENNNNENENENESESESESSSSWWNNWWSSWS", ("left", "bottom")
EXAMPLE_SEED, PLAIN_SEED = 3, 2
BORDER_SHAPE = 25, 5
PENCIL_WIDTH, SHARPENED = 0.13, 0.2  # of its length
#: From where to where each part runs, and its colour: wood, lead, barrel, ferrule and eraser.
PENCIL = (
    (0, SHARPENED, "#e8c08a"),
    (0, 0.08, "#333333"),
    (SHARPENED, 0.85, None),
    (0.85, 0.9, "#c9ccd4"),
    (0.9, 1, "#f48ca0"),
)


@cache
def example(stones: bool) -> Maze:
    row, moves, doors = SMILE if stones else HOUSE
    turns = ["ESWN".index(move) for move in moves.upper()]
    cells = row * SIDE + np.cumsum([0, *steps(SIDE)[turns]])
    tones = np.array([not stones, *map(str.isupper, moves)], np.uint8)
    route = Route(Squares(np.ones((SIDE, SIDE), bool)), cells, tones, doors, has_stones=stones)
    rng = np.random.default_rng(EXAMPLE_SEED)
    recipe = Recipe(MazeKind.HIDDEN, LEVELS["easy"], EXAMPLE_SEED)
    passages = carve_round(route, recipe.level.effort, Filler(recipe.algorithm, rng)).passages
    return Maze(route, passages, recipe, lay_stones(route, route.mesh.arms(passages), rng))


def plain_example(trail: str = "") -> Maze:
    """So small that a trail's letters can be read."""
    options = Options(size=(7, 5), seed=PLAIN_SEED, difficulty="hard")
    return make_maze(Request(PLAIN, options, PuzzleStory(trail=trail or None))).maze


def pair_in(stories: Iterable[Story]) -> Story:
    """Just the characters of the first that has any."""
    first = next((story for story in stories if story.has_characters), Story())
    return Story(start=first.start, goal=first.goal)


def acted(canvas: Canvas, maze: Maze, look: Look, stage: Stage) -> View:
    """An example, as large as its stage allows."""
    return canvas.view(maze, look, stage.room, stage.margin)


def border(seed: int) -> Maze:
    """A long low maze, to go under a heading."""
    return make_maze(Request(PLAIN, Options(size=BORDER_SHAPE, seed=seed, start="left"))).maze


def first_part(maze: Maze, share: float) -> Ints:
    """The cells of the route, until this share of those to be shaded have been passed."""
    shaded = np.cumsum(maze.route.colored().flat[maze.route.cells])
    return maze.route.cells[: max(2, 1 + int(np.searchsorted(shaded, share * shaded[-1])))]


def pencil(tip: complex, towards: complex, length: float, color: str) -> list[Polygon]:
    """It leans over the side of its point that `towards` is on, so that it stays on the maze."""
    away = towards - tip
    lean = complex(np.copysign(1, away.real), np.copysign(1, away.imag)) / np.sqrt(2)
    parts = []
    for start, end, paint in PENCIL:
        wide, wider = (1j * PENCIL_WIDTH / 2 * min(1, at / SHARPENED) for at in (start, end))
        outline = np.array([start - wide, end - wider, end + wider, start + wide])
        parts.append(mark(lean * outline, tip, length, paint or color))
    return parts

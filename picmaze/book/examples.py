"""The small mazes that explain a book and decorate it. They are the same in every book."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

import numpy as np

from picmaze.carve.camouflage.stones import lay_stones
from picmaze.carve.carver import carve_round
from picmaze.carve.fillers import Filler
from picmaze.model.arrays import Ints
from picmaze.model.doors import Doors
from picmaze.model.grids.square import Squares
from picmaze.model.lattice import steps
from picmaze.model.maze import Maze, Route
from picmaze.model.recipe import MazeKind, Recipe
from picmaze.model.scenery import Cast, Scenery
from picmaze.model.story import Story
from picmaze.options.levels import LEVELS
from picmaze.options.maze import Options
from picmaze.options.story import PuzzleStory
from picmaze.pipeline.cast import USUAL_GOAL
from picmaze.pipeline.make import make_maze
from picmaze.pipeline.request import Request
from picmaze.system.sources import PLAIN


class _Walk(NamedTuple):
    """A route that draws a picture, in a square maze."""

    first_row: int
    #: East, South, West or North. A small letter is a move on to a stepping stone.
    moves: str
    first_column: int = 0
    doors: Doors = "left", "bottom"
    #: The cells along each side of its maze.
    side: int = 10


SMILE = _Walk(first_row=2, moves="eESENeeESENeesssWSWSWWWWWNWNwssss")
HOUSE = _Walk(first_row=8, moves="ENNNNENENENESESESESSSSWWNNWWSSWS")
HEART = _Walk(
    first_row=11,
    moves="NWNWNWNWNWNNNNENEEESESENENEEESESSSSWSWSWSWSWS",
    first_column=5,
    doors=("bottom", "bottom"),
    side=12,
)
#: Columns and rows. The plain example is so small that letters in its cells can be read.
PLAIN_SIZE = 7, 5
BORDER_SIZE = 25, 5
HIDDEN_SEED = 3
PLAIN_SEED = 2


@cache
def hidden_example(stones: bool) -> Maze:
    """Return a maze that hides a smile, with stepping stones; or a house, without."""
    return _maze_round(SMILE if stones else HOUSE, stones)


@cache
def heart_example() -> Maze:
    """Return a maze whose way goes once round a heart, as a child's goes round an outline."""
    return _maze_round(HEART, stones=False)


def _maze_round(walk: _Walk, stones: bool) -> Maze:
    route = _route_of(walk, stones)
    rng = np.random.default_rng(HIDDEN_SEED)
    recipe = Recipe(MazeKind.HIDDEN, LEVELS["easy"], HIDDEN_SEED)
    passages = carve_round(route, recipe.level.effort, Filler(recipe.algorithm, rng)).passages
    return Maze(route, passages, recipe, stones=lay_stones(route, route.mesh.arms(passages), rng))


def _route_of(walk: _Walk, stones: bool) -> Route:
    """Return the route that a walk takes. A cell's tone is 1 if it is shaded, and 0 for a stone."""
    # Cells are numbered row by row, so each move adds a fixed number.
    step_for = dict(zip("ESWN", steps(walk.side), strict=True))
    first_cell = walk.first_row * walk.side + walk.first_column
    cells = np.cumsum([first_cell, *(step_for[move] for move in walk.moves.upper())])
    first_is_shaded = not stones
    is_shaded = [first_is_shaded, *(move.isupper() for move in walk.moves)]
    mesh = Squares(np.ones((walk.side, walk.side), bool))
    tones = np.array(is_shaded, np.uint8)
    return Route(mesh, cells, tones, doors=walk.doors, has_stones=stones)


def plain_example(trail: str = "") -> Maze:
    """Return a maze that hides nothing, with any letters of this `trail` to collect."""
    options = Options(size=PLAIN_SIZE, seed=PLAIN_SEED, difficulty="hard")
    return make_maze(Request(PLAIN, options, PuzzleStory(trail=trail or None))).maze


def border(seed: int) -> Maze:
    """Return a long, low maze, to go under a heading."""
    return make_maze(Request(PLAIN, Options(size=BORDER_SIZE, seed=seed, start="left"))).maze


def first_scene(mazes: Iterable[Maze]) -> Maze | None:
    return next((maze for maze in mazes if maze.scenery), None)


def scene_example(like: Maze, size: complex) -> Maze:
    """Return a scene of so many roads across + down * j, with the hero and setting of this one."""
    from picmaze.pipeline.scenes import restaged  # scipy is slow to import

    assert like.scenery
    return restaged(cast_in(like.scenery), size, LEVELS["beginner"], PLAIN_SEED)


def cast_in(scenery: Scenery) -> Cast:
    goal = scenery.goal.picture if scenery.goal else USUAL_GOAL
    return Cast(scenery.hero.picture, goal, scenery.setting, scenery.is_colored, scenery.language)


def characters_of(maze: Maze) -> Story:
    """Return a story that has just the two who stand at a maze's doors, or in its scene."""
    scenery = maze.scenery
    if scenery is None:
        return Story(start=maze.story.start, goal=maze.story.goal)
    return Story(start=scenery.hero.picture, goal=scenery.goal.picture if scenery.goal else None)


def pair_in(stories: Iterable[Story]) -> Story:
    """Return a story that has just the characters of the first of these that has any."""
    first = next((story for story in stories if story.has_characters), Story())
    return Story(start=first.start, goal=first.goal)


def first_part(maze: Maze, share: float) -> Ints:
    """Return the solution's cells, up to where this share of those to be shaded has been passed."""
    route = maze.route
    shaded_so_far = np.cumsum(route.colored().flat[route.cells])
    last = int(np.searchsorted(shaded_so_far, share * shaded_so_far[-1]))
    return route.cells[: max(2, last + 1)]

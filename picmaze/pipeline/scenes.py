"""A picture that stands whole in a scene, with roads round it.

A scene's size is width + height * j, in distances from one road's middle to the next's.
"""

from math import sqrt

import numpy as np

from picmaze.model.doors import DoorRule
from picmaze.model.fitting import pitches_in
from picmaze.model.grids.roads import ROAD
from picmaze.model.maze import Maze
from picmaze.model.recipe import MazeKind, Recipe
from picmaze.model.scenery import Cast
from picmaze.options.levels import Level
from picmaze.options.paper import A4_ROOM, Room
from picmaze.pipeline.request import Made
from picmaze.roads.staging import scene_of

#: On small paper the roads get narrower than the age wants, until so many fit on the shorter side.
FEWEST_ROADS = 4.5


def scene_maze(recipe: Recipe, room: Room | None) -> Made:
    return _of_size(recipe, _size(recipe, room or A4_ROOM))


def reshaped(maze: Maze, sides: complex) -> Maze:
    """Return a new scene with the same cast and area, in the proportions of these sides."""
    height, width = maze.mesh.extent
    # The square root scales the sides to the old area. That is in cells, which are as wide as a
    # road, and `ROAD` turns those into distances between roads.
    scale = ROAD * sqrt(height * width / (sides.real * sides.imag))
    return _of_size(maze.recipe, scale * sides).maze


def restaged(cast: Cast, size: complex, level: Level, seed: int) -> Maze:
    """Return a scene of this many roads across and down, whose hero is at the top left."""
    doors = DoorRule(start="top", goal="right")
    recipe = Recipe(MazeKind.SCENE, level, seed, grid="roads", doors=doors, cast=cast)
    return _of_size(recipe, size).maze


def _of_size(recipe: Recipe, size: complex) -> Made:
    form = None
    if recipe.shape:
        from picmaze.picture.forms import read_form  # with all that reads a picture, so it is slow

        form = read_form(recipe.shape, recipe.cuts_out_shape)
    maze, tree, _ = scene_of(size, form, recipe, np.random.default_rng(recipe.seed))
    return Made(maze, tree)


def _size(recipe: Recipe, room: Room) -> complex:
    """The scene's width + height * j, in distances between roads. It fills all of its room."""
    sides = complex(*room.sides[0])
    # The user may have given the roads across and down, or just those along the longer side.
    asked = recipe.sizing.asked
    if isinstance(asked, tuple):
        return complex(*asked)
    longer = max(sides.real, sides.imag)
    fewest = FEWEST_ROADS * longer / min(sides.real, sides.imag)
    roads = asked or max(fewest, longer / pitches_in(room, recipe.sizing)[0])
    return sides * min(roads, recipe.sizing.largest) / longer

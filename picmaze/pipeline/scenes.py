"""A picture that stands whole in a scene, with roads round it."""

from dataclasses import replace

import numpy as np

from picmaze.model.fitting import pitches_in
from picmaze.model.recipe import Recipe
from picmaze.options.paper import A4_ROOM, Room
from picmaze.picture.forms import read_form
from picmaze.pipeline.request import Made, Request
from picmaze.pipeline.stickers import hero_of
from picmaze.roads.staging import scene_of


def scene_maze(request: Request, recipe: Recipe, room: Room | None) -> Made:
    cast = recipe.cast
    assert cast
    if cast.hero is None:
        recipe = replace(recipe, cast=cast._replace(hero=hero_of(request)))
    form = read_form(recipe.shape, recipe.cuts_out_shape) if recipe.shape else None
    size = _size(recipe, room or A4_ROOM)
    maze, tree, _ = scene_of(size, form, recipe, np.random.default_rng(recipe.seed))
    return Made(maze, tree)


def _size(recipe: Recipe, room: Room) -> complex:
    """The scene's width + height * j, in distances between roads. It fills all of its room."""
    sides = complex(*room.sides[0])
    asked = recipe.sizing.asked
    if isinstance(asked, tuple):
        return complex(*asked)
    longer = max(sides.real, sides.imag)
    roads = asked or longer / pitches_in(room, recipe.sizing)[0]
    return sides * min(roads, recipe.sizing.largest) / longer

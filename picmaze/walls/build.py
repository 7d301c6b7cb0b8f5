"""Put a picture in the walls: a photo as an engraving, and anything else as lines."""

import numpy as np

from picmaze.errors import PicmazeError
from picmaze.model.arrays import Mask
from picmaze.model.drawing import Drawing
from picmaze.model.maze import Maze
from picmaze.model.recipe import Recipe
from picmaze.options.paper import Room
from picmaze.walls.artwork import artwork_of
from picmaze.walls.drawn import drawn_maze
from picmaze.walls.engraved import engraved_maze


def in_walls(drawing: Drawing, recipe: Recipe, room: Room | None) -> tuple[Maze, Mask]:
    """Return a maze that shows the drawing, and fills the room if there is one; and its ink."""
    rng = np.random.default_rng(recipe.seed)
    if not drawing.is_photo:
        artwork = artwork_of(drawing)
        maze = drawn_maze(artwork, drawing.form, recipe, room, rng)
        return maze, artwork.ink | (artwork.letters > 0.5)
    if drawing.words:
        raise PicmazeError(
            "Words cannot go under an engraved photo",
            "give `picture_in=solution`, or leave `text` out",
        )
    return engraved_maze(drawing, recipe, room, rng), drawing.readings[0].mask

"""Put a picture in the walls: a photo as an engraving, and anything else as lines."""

from dataclasses import replace

import numpy as np

from picmaze.errors import PicmazeError
from picmaze.imaging import masks
from picmaze.model.drawing import Drawing, Edges, Ink
from picmaze.model.maze import Maze
from picmaze.model.recipe import Recipe
from picmaze.options.paper import Room
from picmaze.walls.drawn import drawn_maze
from picmaze.walls.engraved import engraved_maze

LETTER_SIZE = 50  # pixels across an n
CAPTION_WIDTH, CAPTION_HEIGHT, CAPTION_GAP = 1.0, 0.3, 0.1  # at most, as shares of the picture's


def as_one_ink(drawing: Drawing) -> Drawing:
    """With just the reading that has the most lines and solids, and any words beneath it."""
    if drawing.is_photo and drawing.words:
        raise PicmazeError(
            "Words cannot go under an engraved photo",
            "give `picture_in=solution`, or leave `text` out",
        )
    ink = drawing.readings[:2][-1] if drawing.readings else None
    if drawing.words:
        letters = drawing.words.at(LETTER_SIZE).cells
        ink = _captioned(ink, letters) if ink else Ink(letters[masks.bounds(letters)], Edges.none())
    assert ink
    return replace(drawing, readings=(ink,), words=None)


def _captioned(ink: Ink, letters: np.ndarray) -> Ink:
    (height, width), side = ink.mask.shape, max(ink.mask.shape)
    scale = side * min(CAPTION_HEIGHT / len(letters), CAPTION_WIDTH / letters.shape[1])
    letters = (
        masks.resized(letters, masks.shape_at(letters.shape, round(scale * max(letters.shape))))
        > 0.5
    )
    spare, below = max(0, letters.shape[1] - width), round(CAPTION_GAP * side) + len(letters)
    padding = (0, below), (spare // 2, spare - spare // 2)
    mask, left = np.pad(ink.mask, padding), (width + spare - letters.shape[1]) // 2
    mask[height + below - len(letters) :, left : left + letters.shape[1]] = letters
    colors = (
        None if ink.colors is None else np.pad(ink.colors, (*padding, (0, 0)), constant_values=255)
    )
    return Ink(mask, Edges.none(), colors=colors)


def in_walls(drawing: Drawing, recipe: Recipe, room: Room | None) -> Maze:
    build = engraved_maze if drawing.is_photo else drawn_maze
    return build(drawing, recipe, room, np.random.default_rng(recipe.seed))

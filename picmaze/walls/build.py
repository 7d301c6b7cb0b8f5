"""Put a picture in the walls: a photo as an engraving, and anything else as lines."""

from dataclasses import replace

import numpy as np

from picmaze.errors import PicmazeError
from picmaze.imaging import masks
from picmaze.model.arrays import Mask
from picmaze.model.drawing import Drawing, Edges, Ink
from picmaze.model.maze import Maze
from picmaze.model.recipe import Recipe
from picmaze.options.paper import Room
from picmaze.walls.drawn import drawn_maze
from picmaze.walls.engraved import engraved_maze

#: Words in the walls are set as a picture, with this many pixels across an n.
LETTER_SIZE = 50
# These are shares of the picture's longer side.
#: A caption is at most this wide,
CAPTION_WIDTH = 1.0
#: and this high.
CAPTION_HEIGHT = 0.3
#: The gap between it and the picture.
CAPTION_GAP = 0.1
WHITE = 255


def as_one_ink(drawing: Drawing) -> Drawing:
    """Return the drawing with just one reading, which has any words in it, beneath the picture."""
    if drawing.is_photo and drawing.words:
        raise PicmazeError(
            "Words cannot go under an engraved photo",
            "give `picture_in=solution`, or leave `text` out",
        )
    # The second reading, if there is one, has the outlines and the dark areas too.
    plainest_two = drawing.readings[:2]
    ink = plainest_two[-1] if plainest_two else None
    if drawing.words:
        letters = drawing.words.at(LETTER_SIZE).cells
        ink = _captioned(ink, letters) if ink else Ink(letters[masks.bounds(letters)], Edges.none())
    assert ink
    return replace(drawing, readings=(ink,), words=None)


def _captioned(ink: Ink, letters: Mask) -> Ink:
    """Return the ink with these letters centred beneath it, widened if they need that."""
    side = max(ink.mask.shape)
    caption = _fitted_caption(letters, side)
    caption_height, caption_width = caption.shape
    more_rows = round(CAPTION_GAP * side) + caption_height
    more_columns = max(0, caption_width - ink.mask.shape[1])
    padding = (0, more_rows), (more_columns // 2, more_columns - more_columns // 2)

    mask = np.pad(ink.mask, padding)
    left = (mask.shape[1] - caption_width) // 2
    mask[-caption_height:, left : left + caption_width] = caption
    colors = ink.colors
    if colors is not None:
        colors = np.pad(colors, (*padding, (0, 0)), constant_values=WHITE)
    return Ink(mask, Edges.none(), colors=colors)


def _fitted_caption(letters: Mask, picture_side: int) -> Mask:
    height, width = letters.shape
    scale = picture_side * min(CAPTION_HEIGHT / height, CAPTION_WIDTH / width)
    shape = masks.shape_at(letters.shape, round(scale * max(height, width)))
    return masks.resized(letters, shape) > 0.5


def in_walls(drawing: Drawing, recipe: Recipe, room: Room | None) -> Maze:
    """Return a maze that shows a drawing from `as_one_ink`, and fills the room if there is one."""
    build = engraved_maze if drawing.is_photo else drawn_maze
    return build(drawing, recipe, room, np.random.default_rng(recipe.seed))

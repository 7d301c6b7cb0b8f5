"""What the web page needs to let a picture be drawn and corrected, and to show what was found.

The page may import only from `api/`, so the types of its strokes are passed on from here.
"""

from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image

from picmaze.api.puzzle import Puzzle
from picmaze.model.drawing import on_paper
from picmaze.model.recipe import MazeKind
from picmaze.picture.decode.files import decode
from picmaze.picture.strokes import UNITS, Stroke, drawn, rubbed
from picmaze.pipeline.resolve import USUAL_GRIDS
from picmaze.system.sources import Source

__all__ = ["UNITS", "Found", "Stroke", "drawing_of", "found_in", "opened", "what_was_chosen"]


class Found(NamedTuple):
    """What picmaze took from a picture."""

    #: Black on white.
    ink: Image.Image
    #: Whether it was read as a photo, to be shaded.
    is_portrait: bool


def drawing_of(strokes: Sequence[Stroke]) -> Source:
    """Return a picture of a pen's strokes for `make`, in which no mark is cleaned away."""
    return Source("The drawing", "drawing", drawn(strokes), is_ink=True)


def opened(picture: bytes, rubs: Sequence[Stroke] = (), turns: int = 0) -> Image.Image:
    """Return a file's picture at a working size, after quarter turns clockwise and then rubs."""
    image = decode(picture, "The picture").rotate(-90 * turns, expand=True)
    return rubbed(image, rubs) if rubs else image


def found_in(puzzle: Puzzle) -> Found:
    """Return the ink that a picture's maze was made from, which depends on its grid."""
    made = puzzle._made
    assert made.report  # every picture has one
    return Found(on_paper(made.report.ink), made.maze.route.is_photo)


def what_was_chosen(puzzle: Puzzle) -> dict[str, str]:
    """Return what `picture_in` and `grid` come to for this puzzle, if they are left to picmaze."""
    recipe = puzzle._made.maze.recipe
    picture_in = "walls" if recipe.kind.in_walls else "solution"
    if recipe.kind == MazeKind.SCENE:
        picture_in = "scene"
    if recipe.kind == MazeKind.NAME:  # it is the maze's shape, and so is in none of those
        picture_in = ""
    return {"picture_in": picture_in, "grid": USUAL_GRIDS.get(recipe.kind, "square")}

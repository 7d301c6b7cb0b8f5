"""For an interface in which a picture is drawn, corrected and looked at before its maze."""

from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image

from picmaze.api.puzzle import Puzzle
from picmaze.model.drawing import on_paper
from picmaze.picture.decode.files import decode
from picmaze.picture.strokes import UNITS, Stroke, drawn, rubbed
from picmaze.pipeline.resolve import USUAL_GRIDS
from picmaze.system.sources import Source

__all__ = ["UNITS", "Found", "Stroke", "drawing_of", "found_in", "opened", "what_was_chosen"]


class Found(NamedTuple):
    #: Black on white.
    ink: Image.Image
    is_portrait: bool


def drawing_of(strokes: Sequence[Stroke]) -> Source:
    """A picture for `make`, in which every mark is meant."""
    return Source("The drawing", "drawing", drawn(strokes), is_ink=True)


def opened(picture: bytes, rubs: Sequence[Stroke] = ()) -> Image.Image:
    """Upright, at a working size, and with these strokes rubbed out."""
    image = decode(picture, "The picture")
    return rubbed(image, rubs) if rubs else image


def found_in(puzzle: Puzzle) -> Found:
    """The ink that a picture's maze was made from, which depends on its grid."""
    made = puzzle._made
    assert made.report  # every picture has one
    return Found(on_paper(made.report.ink), made.maze.route.is_photo)


def what_was_chosen(puzzle: Puzzle) -> dict[str, str]:
    """What `picture_in` and `grid` come to for this puzzle, when they are left to picmaze."""
    recipe = puzzle._made.maze.recipe
    picture_in = "walls" if recipe.kind.in_walls else "solution"
    return {"picture_in": picture_in, "grid": USUAL_GRIDS.get(recipe.kind, "square")}

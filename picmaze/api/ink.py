"""What picmaze finds in a picture, for an interface that shows it before the maze."""

from typing import NamedTuple

from PIL import Image

from picmaze.model.maze import on_paper
from picmaze.options.maze import Options
from picmaze.pipeline import make_maze
from picmaze.system.sources import Source


class Found(NamedTuple):
    #: Black on white.
    ink: Image.Image
    is_portrait: bool


def find_ink(picture: bytes, options: Options) -> Found:
    """The ink that a maze of this picture would use. It depends on the grid, so a maze is made."""
    made = make_maze(Source("The picture", "picture", picture), options)
    assert made.report  # every picture has one
    return Found(on_paper(made.report.ink), made.maze.route.is_photo)

"""What the drawing page offers, and its words for each choice."""

from typing import NamedTuple

from picmaze.options.maze import LEVELS, SHAPES, Options
from picmaze.options.paper import DEFAULT_PAPER


class Menu(NamedTuple):
    label: str
    #: The words for each value. An empty value leaves the choice to picmaze.
    choices: dict[str, str]
    default: str = ""


class Save(NamedTuple):
    label: str
    purpose: str
    name: str
    mimetype: str


SIZES = {"": "Auto", "24": "Small", "40": "Medium", "64": "Large", "100": "Huge"}
MENUS = {
    "size": Menu("Size", SIZES | {DEFAULT_PAPER: "A4 page"}),
    "difficulty": Menu("Difficulty", {name: name.title() for name in LEVELS}, Options.difficulty),
    "grid": Menu("Walls", {"square": "Straight", "curved": "Curvy"}, Options.grid),
    "shape": Menu("Shape", {"": "Rectangle"} | {name: name.title() for name in SHAPES}),
}
READINGS = {
    "auto": "Best guess",
    "lines": "Thin lines",
    "outline": "Outlines",
    "fill": "A filled shape",
    "tones": "A portrait",
}
SAVES = {
    "picture": Save("Picture", "the puzzle", "maze.png", "image/png"),
    "answer": Save("Answer", "coloured in", "maze-solution.png", "image/png"),
    "game": Save("Game", "for a friend", "maze.html", "text/html"),
    "pdf": Save("PDF", "to print", "maze.pdf", "application/pdf"),
    "wallpaper": Save("Wallpaper", "for this screen", "maze-wallpaper.png", "image/png"),
    "gif": Save("GIF", "it solves itself", "maze.gif", "image/gif"),
}

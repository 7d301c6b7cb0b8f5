"""What the drawing page offers, and its words for each choice."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from picmaze.options.checks import check_choice
from picmaze.options.look import Look
from picmaze.options.maze import Options
from picmaze.options.paper import DEFAULT_PAPER
from picmaze.options.table import options_in
from picmaze.options.values import File


class Menu(NamedTuple):
    label: str
    #: The words for each value. An empty value leaves the choice to picmaze.
    choices: dict[str, str]
    default: str


class Save(NamedTuple):
    label: str
    purpose: str
    stem: str
    format: str


OPTIONS = options_in(Options, Look)
#: The page's words for the values that it does not just call by name.
WORDS = {
    "size": {"24": "Small", "40": "Medium", "64": "Large", "100": "Huge", DEFAULT_PAPER: "A4 page"},
    "grid": {"square": "Straight", "curved": "Curvy"},
    "shape": {"": "Rectangle"},
    "trace": {
        "auto": "Best guess",
        "lines": "Thin lines",
        "fill": "A filled shape",
        "outline": "Outlines",
        "tones": "A portrait",
    },
}
SAVES = {
    "picture": Save("Picture", "the puzzle", "maze", "png"),
    "answer": Save("Answer", "coloured in", "maze-solution", "png"),
    "game": Save("Game", "for a friend", "maze", "html"),
    "pdf": Save("PDF", "to print", "maze", "pdf"),
    "wallpaper": Save("Wallpaper", "for this screen", "maze-wallpaper", "png"),
    "gif": Save("GIF", "it solves itself", "maze", "gif"),
}


def menu_for(name: str) -> Menu:
    option = OPTIONS[name]
    default = "" if option.default is None else str(option.default)
    words = {} if default else {"": "Auto"}
    for value in option.value.choices:
        words[str(value)] = ("No", "Yes")[value] if isinstance(value, bool) else str(value).title()
    return Menu(option.menu, words | WORDS.get(name, {}), default)


MENUS = {name: menu_for(name) for name, option in OPTIONS.items() if option.menu}
#: A request may set only these and those with a menu: others could read or download files.
WITHOUT_MENUS = "theme", "trace", "crop", "seed"


def options_asked_for(query: Mapping[str, str]) -> dict[str, Any]:
    asked = {}
    for name in filter(query.get, (*MENUS, *WITHOUT_MENUS)):
        if isinstance(value := OPTIONS[name].value, File):  # never a path on this computer
            check_choice(name, query[name], value.choices)
        asked[name] = value.parse(query[name])
    return asked

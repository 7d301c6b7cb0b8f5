"""The options that the page offers. Their values, defaults and checks come from their table."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from picmaze import list_subjects
from picmaze.options.book import Pages
from picmaze.options.checks import check_choice
from picmaze.options.look import Look
from picmaze.options.maze import Options
from picmaze.options.paper import Paper
from picmaze.options.story import PuzzleStory
from picmaze.options.table import options_in
from picmaze.options.values import File, FileOrSubject

OPTIONS = options_in(Options, Look, Paper, Pages, PuzzleStory)
#: A request may set only these: others could read, write or download files.
FOR_ANY = "age", "difficulty", "picture_in", "grid", "seed", "paper", "title"
CHARACTERS = "start_picture", "goal_picture", "bare"
FOR_A_SHEET = *CHARACTERS, "trail", "card", "message", "tile"
FOR_A_MAZE = *FOR_ANY, *FOR_A_SHEET, "size", "shape", "weave", "theme", "color", "trace", "crop"
FOR_A_BOOK = *FOR_ANY, *CHARACTERS, "author", "name_line", "how_to", "kdp"


class Control(NamedTuple):
    #: As a form writes them. An empty one leaves the choice to picmaze.
    choices: list[str]
    default: str


def control_for(name: str) -> Control:
    option = OPTIONS[name]
    default = "" if option.default is None else str(option.default)
    if option.usual in option.value.choices:
        default = option.usual
    is_subject = isinstance(option.value, FileOrSubject)
    named = [each.id for each in list_subjects()] if is_subject else option.value.choices
    values = [*[""] * (not default), *map(str, named)]
    return Control(values, default)


def choices_in(fields: Mapping[str, str], names: tuple[str, ...]) -> dict[str, Any]:
    choices = {}
    for name in filter(fields.get, names):
        if isinstance(value := OPTIONS[name].value, File):  # never a path on this computer
            check_choice(name, fields[name], control_for(name).choices)
        choices[name] = value.parse(fields[name])
    return choices

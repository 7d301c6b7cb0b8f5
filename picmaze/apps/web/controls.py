"""The options that the page offers. Their values, defaults and checks come from their table."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from picmaze import list_subjects
from picmaze.api import cutout
from picmaze.options.book import Pages
from picmaze.options.checks import check_choice
from picmaze.options.look import Look
from picmaze.options.maze import Options
from picmaze.options.paper import Paper
from picmaze.options.story import PuzzleStory
from picmaze.options.table import options_in
from picmaze.options.values import File, FileOrName

OPTIONS = options_in(Options, Look, Paper, Pages, PuzzleStory)

# A request may set only the options below. Others could read or write files.
FOR_ANY = "age", "difficulty", "picture_in", "grid", "seed", "paper", "title"
CHARACTERS = "start_picture", "goal_picture", "bare"
TASKS = "activity", "quiz"
FOR_A_SHEET = *CHARACTERS, *TASKS, "trail", "card", "gift", "message", "tile"
FOR_A_PHOTO = "color", "trace", "crop", "cut_out"
FOR_A_MAZE = *FOR_ANY, *FOR_A_SHEET, *FOR_A_PHOTO, "size", "shape", "weave", "theme"
FOR_A_BOOK = *FOR_ANY, *CHARACTERS, *TASKS, "author", "name_line", "how_to", "kdp"

#: The quizzes that are offered, from the easiest.
QUIZZES = (
    "add-to-10",
    "subtract-to-10",
    "add-to-20",
    "subtract-to-20",
    "add-to-100",
    "times-2",
    "times-5",
    "times-7",
    "multiples-of-3",
)


class Control(NamedTuple):
    #: As a form writes them. An empty one leaves the choice to picmaze.
    choices: list[str]
    default: str


def control_for(name: str) -> Control:
    """Return what the page's menu for an option offers, and which of those it starts on."""
    option = OPTIONS[name]
    default = "" if option.default is None else str(option.default)
    if option.usual in option.value.choices:
        default = option.usual
    if name == "quiz":
        choices = list(QUIZZES)
    elif isinstance(option.value, FileOrName):
        choices = [subject.id for subject in list_subjects()]
    else:
        choices = [str(choice) for choice in option.value.choices]
    if not default:
        choices.insert(0, "")
    return Control(choices, default)


def never_downloading(choices: dict[str, Any]) -> dict[str, Any]:
    """Return the choices for an upload. It keeps its background until the model is agreed to."""
    return choices | {"cut_out": False} if cutout.awaits_download() else choices


def choices_in(fields: Mapping[str, str], names: tuple[str, ...]) -> dict[str, Any]:
    """Return a form's fields as keywords for the API: those that have these names, and a value."""
    choices = {}
    for name in names:
        text = fields.get(name)
        if not text:
            continue
        kind = OPTIONS[name].value
        if isinstance(kind, File):  # only a built-in name will do, never a path on this computer
            check_choice(name, text, control_for(name).choices)
        choices[name] = kind.parse(text)
    return choices

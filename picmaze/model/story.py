"""A maze's story, which is a reason to solve it.

It may have a title, a character who sets out from the start and one who waits at the goal, and a
*trail* of letters to collect or another *task*. It is part of a saved maze, so it is written and
read here.
"""

import unicodedata
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from picmaze.model.arrays import Ints, Mask
from picmaze.model.curves import Points
from picmaze.model.sticker import WIDEST, Sticker
from picmaze.model.tokens import Role, Task, Tokens, opened_tokens, saved_tokens, with_role
from picmaze.options.checks import StrPath, check_range, check_type
from picmaze.options.story import PuzzleStory
from picmaze.options.values import hex_color

#: Patches are saved in whole numbers, of which their picture's height has this many.
STEPS = 1000
#: These part the letters or numbers of a trail, and have no cells of their own.
SEPARATORS = " ,;"
#: The most pictures that a child is given to choose from.
MOST_SUSPECTS = 4


class Patch(NamedTuple):
    """One colour of a small picture: closed polygons, filled by the non-zero rule."""

    color: str
    outlines: list[Points]


#: Who stands at a door: the id of a ready picture, or a sticker of the user's own. In a maze
#: that 0.3.0 saved, that is patches instead, which are 1 tall and have their top left corner at 0.
Character = str | Sticker | list[Patch]


class Dressing(NamedTuple):
    """What a children's book sets round a grid maze. Any other page or picture goes without."""

    #: The name of one of `scene.settings`.
    setting: str
    #: The id of the ready picture that stands at the start, and says what to do.
    guide: str
    #: The ids of some pictures to choose from, one of which is the secret.
    suspects: tuple[str, ...] = ()
    #: Whether it is in colour even in the `print` theme.
    is_colored: bool = False

    @classmethod
    def opened(cls, saved: list[Any]) -> "Dressing":
        setting, guide, suspects, is_colored = saved
        check_range("number of pictures", len(suspects), 0, MOST_SUSPECTS)
        for name in (setting, guide, *suspects):
            check_type("dressing", name, str, "a name")
        return cls(setting, guide, tuple(suspects), bool(is_colored))


@dataclass(frozen=True, eq=False)
class Story:
    title: str = ""
    #: A line of story, under the title.
    line: str = ""
    start: Character | None = None
    goal: Character | None = None
    #: The true picture that the solution draws. It is shown on the answer alone.
    secret: Character | None = None
    #: The word or the numbers that are collected along the solution.
    trail: str = ""
    #: Or else an activity or a quiz.
    task: Task | None = None
    #: What lies on the cells for either of those, whether on the solution or to mislead.
    tokens: Tokens = field(default_factory=dict)
    dressing: Dressing | None = None
    #: Titles that would do as well, for a book that has this one already. They are not saved.
    spare_titles: tuple[str, ...] = ()
    #: The user's own font, which is not saved.
    font: StrPath | None = None

    def __bool__(self) -> bool:
        has_pictures = self.has_characters or self.secret
        return bool(self.title or self.line or has_pictures or self.trail or self.task)

    @cached_property
    def letters(self) -> dict[int, str]:
        """The trail's letter in each cell that has one."""
        return with_role(self.tokens, Role.LETTER)

    @property
    def has_many_goals(self) -> bool:
        """Whether its goals are tokens, of which just one is right."""
        return bool(self.task and self.task.has_many_goals)

    @property
    def has_characters(self) -> bool:
        return bool(self.start or self.goal)

    @property
    def has_a_sticker(self) -> bool:
        return any(isinstance(each, Sticker) for each in (self.start, self.goal, self.secret))

    def is_spelt_along(self, path: Ints) -> bool:
        """Return whether the letters on these cells, in order, are just those of the trail."""
        spelt = "".join(self.letters.get(cell, "") for cell in path.tolist())
        return _signs_in(spelt) == _signs_in(self.trail)

    def saved(self) -> dict[str, Any]:
        """Return its fields for a saved maze, but for the empty ones."""
        fields = {
            "title": self.title,
            "line": self.line,
            "start": saved_character(self.start),
            "goal": saved_character(self.goal),
            "secret": saved_character(self.secret),
            "trail": self.trail,
            "task": self.task and self.task.saved(),
            "dressing": self.dressing,
            **saved_tokens(self.tokens),
        }
        return {name: value for name, value in fields.items() if value}

    @classmethod
    def opened(cls, fields: dict[str, Any], inside: Mask) -> "Story":
        """Check and read what `saved` returned. `inside` says which cells the maze has."""
        title = fields.get("title", "")
        line = fields.get("line", "")
        trail = fields.get("trail", "")
        # The options check their lengths, but allow None. Adding "" fails for all but text.
        PuzzleStory(title=title + "", story=line + "", trail=trail + "")
        task = Task.opened(fields["task"]) if "task" in fields else None
        start = opened_character(fields.get("start"))
        goal = opened_character(fields.get("goal"))
        secret = opened_character(fields.get("secret"))
        tokens = opened_tokens(fields, inside)
        dressing = Dressing.opened(fields["dressing"]) if "dressing" in fields else None
        return cls(title, line, start, goal, secret, trail, task, tokens, dressing)


def _signs_in(text: str) -> list[str]:
    """Return the characters that would lie on cells, in a form that can be compared."""
    composed = unicodedata.normalize("NFC", text)
    return [char for char in composed if char.isprintable() and char not in SEPARATORS]


def saved_character(character: Character | None) -> Any:
    """Patches are saved as a list, each of them a colour and a list of outlines."""
    if isinstance(character, Sticker):
        return character.saved()
    if not isinstance(character, list):
        return character
    return [[color, [_saved_outline(each) for each in outlines]] for color, outlines in character]


def _saved_outline(outline: Points) -> list[int]:
    """Return x, y, x, y and so on, in `STEPS`."""
    numbers = (STEPS * outline.view(float)).round().astype(int)
    return list(numbers.tolist())


def opened_character(saved: Any) -> Character | None:
    if saved is None or isinstance(saved, str):
        return saved
    if isinstance(saved, dict):
        return Sticker.opened(saved)
    return [_opened_patch(color, outlines) for color, outlines in saved]


def _opened_patch(color: str, saved_outlines: list[list[int]]) -> Patch:
    color = hex_color(color)
    outlines = [(np.array(numbers, float) / STEPS).view(complex) for numbers in saved_outlines]
    points = np.concatenate(outlines)
    fits_across = (points.real >= 0) & (points.real <= WIDEST)
    fits_down = (points.imag >= 0) & (points.imag <= 1)
    are_polygons = points.ndim == 1 and all(len(outline) >= 3 for outline in outlines)
    if not are_polygons or not (fits_across & fits_down).all():
        raise ValueError("a character's outline is out of shape")
    return Patch(color, outlines)

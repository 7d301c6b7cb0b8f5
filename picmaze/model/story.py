"""A reason to solve a maze: who sets out, what is found, and the letters on the way."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from picmaze.model.arrays import Ints, Mask
from picmaze.model.curves import Points
from picmaze.options.checks import StrPath, check_range, check_type
from picmaze.options.story import PuzzleStory
from picmaze.options.values import hex_color

STEPS = 1000  # to a traced picture's height, as it is saved
WIDEST = 3  # times its height
LONGEST_LETTER = 12  # characters, for a number or a letter with marks


class Patch(NamedTuple):
    """One colour of a small picture: closed polygons, filled by the non-zero rule."""

    color: str
    outlines: list[Points]


#: A subject's id; or a traced picture, 1 tall and with its top left corner at 0.
Character = str | list[Patch]


@dataclass(frozen=True, eq=False)
class Story:
    title: str = ""
    line: str = ""
    start: Character | None = None
    goal: Character | None = None
    #: What the solution spells, and the letter in each cell that has one, true or false.
    trail: str = ""
    letters: Mapping[int, str] = field(default_factory=dict)
    #: The user's own, which is not saved.
    font: StrPath | None = None

    def __bool__(self) -> bool:
        return bool(self.title or self.line or self.has_characters or self.trail)

    @property
    def has_characters(self) -> bool:
        return bool(self.start or self.goal)

    def is_spelt_along(self, path: Ints) -> bool:
        """Whether the letters on these cells are the trail's, but for what parts them."""

        def signs(text: str) -> list[str]:
            composed = unicodedata.normalize("NFC", text)
            return [char for char in composed if char.isprintable() and char not in " ,;"]

        spelt = "".join(self.letters.get(cell, "") for cell in path.tolist())
        return signs(spelt) == signs(self.trail)

    def saved(self) -> dict[str, Any]:
        fields = {
            "title": self.title,
            "line": self.line,
            "start": _saved(self.start),
            "goal": _saved(self.goal),
            "trail": self.trail,
            "letters": sorted(self.letters.items()),
        }
        return {name: value for name, value in fields.items() if value}

    @classmethod
    def opened(cls, fields: dict[str, Any], inside: Mask) -> "Story":
        """The inverse of `saved`, for a maze with these cells."""
        title, line, trail = (fields.get(name, "") for name in ("title", "line", "trail"))
        PuzzleStory(title=title + "", story=line + "", trail=trail + "")
        letters = dict(fields.get("letters", ()))
        for cell, letter in letters.items():
            check_range("letter's cell", cell, 0, inside.size - 1)
            check_type("letter", letter, str, "text")
            if not inside.flat[cell] or not 0 < len(letter) <= LONGEST_LETTER:
                raise ValueError("a letter does not fit its cell")
        start, goal = (_opened(fields.get(end)) for end in ("start", "goal"))
        return cls(title, line, start, goal, trail, letters)


def _saved(character: Character | None) -> Any:
    if not isinstance(character, list):
        return character
    return [
        [color, [(STEPS * outline.view(float)).round().astype(int).tolist() for outline in rings]]
        for color, rings in character
    ]


def _opened(saved: Any) -> Character | None:
    if saved is None or isinstance(saved, str):
        return saved
    patches = [
        Patch(hex_color(color), [(np.array(ring, float) / STEPS).view(complex) for ring in rings])
        for color, rings in saved
    ]
    for _, outlines in patches:
        spots = np.concatenate(outlines)
        within = (spots.real >= 0) & (spots.real <= WIDEST) & (spots.imag >= 0) & (spots.imag <= 1)
        if spots.ndim != 1 or not within.all() or min(map(len, outlines)) < 3:
            raise ValueError("a character's outline is out of shape")
    return patches

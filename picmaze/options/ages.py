"""What suits each age. The numbers are estimates, and have not been tried with children."""

import re
from typing import Any, Literal, NamedTuple

from picmaze.errors import PicmazeError
from picmaze.options.checks import is_pair
from picmaze.options.values import Value

Difficulty = Literal["beginner", "easy", "medium", "hard"]
#: One age; or the youngest and the oldest, for a book that rises from one to the other.
Age = int | tuple[int, int]


class Effort(NamedTuple):
    """The least and the most: cells on the solution, and false branches of `deep` cells."""

    steps: tuple[int, int]
    choices: tuple[int, int]
    deep: int = 5
    #: Wider ranges that must be kept to, if these cannot be.
    limits: "Effort | None" = None

    def missed_by(self, steps: int, choices: int) -> float:
        """How far a maze is outside it, as shares of the least; or 0."""
        spans = (steps, self.steps), (choices, self.choices)
        return sum(max(0, low - n, n - high) / max(1, low) for n, (low, high) in spans)


class Rung(NamedTuple):
    difficulty: Difficulty
    #: From wall to wall, at the narrowest.
    passage_mm: float
    steps: tuple[int, int]
    choices: tuple[int, int]
    #: What will do, which two ages share.
    limits: Effort

    @property
    def aim(self) -> Effort:
        return Effort(self.steps, self.choices, self.limits.deep, self.limits)


_3_4, _5_6 = Effort((15, 40), (1, 3), 2), Effort((40, 110), (3, 7))
_7_8, _9_10 = Effort((90, 220), (7, 15)), Effort((180, 400), (15, 30))
_11_12 = Effort((300, 1500), (25, 120))
LADDER = {
    3: Rung("beginner", 17, (15, 28), (1, 2), _3_4),
    4: Rung("beginner", 14.5, (24, 40), (2, 3), _3_4),
    5: Rung("easy", 10, (44, 72), (3, 5), _5_6),
    6: Rung("easy", 9.2, (66, 110), (5, 7), _5_6),
    7: Rung("medium", 6.7, (100, 150), (7, 11), _7_8),
    8: Rung("medium", 6.15, (145, 220), (11, 15), _7_8),
    9: Rung("medium", 5.3, (200, 290), (15, 23), _9_10),
    10: Rung("hard", 4.7, (280, 400), (22, 30), _9_10),
    11: Rung("hard", 4.1, (370, 520), (28, 42), _11_12),
    12: Rung("hard", 3.6, (500, 750), (40, 60), _11_12),
}


class Ages(Value):
    metavar = "N|N-M"
    choices = tuple(LADDER)

    def checked(self, value: Any, noun: str) -> Age:
        text = "{}-{}".format(*value) if is_pair(value) else str(value)
        found = re.fullmatch(r"\s*(\d\d?)\s*(?:[-\N{EN DASH}]\s*(\d\d?)\s*)?", text)
        first, last = (int(found[1]), int(found[2] or found[1])) if found else (0, 0)
        if not min(LADDER) <= first <= last <= max(LADDER):
            remedy = f"give {min(LADDER)} to {max(LADDER)}, or a range like 5-8"
            raise PicmazeError(f"The {noun} cannot be {value!r}", remedy)
        return first if first == last else (first, last)

    def spell(self, value: Any) -> Any:
        return "{}-{}".format(*value) if is_pair(value) else value


def age_at(age: Age, share: float) -> int:
    """The age that is this far, from 0 to just under 1, through a range."""
    return age if isinstance(age, int) else age[0] + int(share * (age[1] - age[0] + 1))

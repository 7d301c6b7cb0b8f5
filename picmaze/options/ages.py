"""The `age` option: one age, or a range that a book rises through."""

import re
from typing import Any

from picmaze.errors import PicmazeError
from picmaze.options.checks import is_pair
from picmaze.options.levels import AGES
from picmaze.options.values import Value

#: One age; or the youngest and the oldest.
Age = int | tuple[int, int]
AGE_OR_RANGE = re.compile(r"\s*(\d\d?)\s*(?:[-\N{EN DASH}]\s*(\d\d?)\s*)?")


class Ages(Value):
    metavar = "N|N-M"
    choices = tuple(AGES)

    def checked(self, value: Any, noun: str) -> Age:
        if found := AGE_OR_RANGE.fullmatch(str(self.spell(value))):
            youngest = int(found[1])
            oldest = int(found[2] or youngest)
            if min(AGES) <= youngest <= oldest <= max(AGES):
                return youngest if youngest == oldest else (youngest, oldest)
        remedy = f"give {min(AGES)} to {max(AGES)}, or a range like 5-8"
        raise PicmazeError(f"The {noun} cannot be {value!r}", remedy)

    def spell(self, value: Any) -> Any:
        return "{}-{}".format(*value) if is_pair(value) else value


def age_at(age: Age, share: float) -> int:
    """The age that is this far, from 0 to just under 1, through a range."""
    if isinstance(age, int):
        return age
    youngest, oldest = age
    return youngest + int(share * (oldest - youngest + 1))


def middle_of(age: Age) -> int:
    return age if isinstance(age, int) else sum(age) // 2

"""What a card is for, such as a birthday, as its greeting tells. They are in occasions.toml."""

import re
import tomllib
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import Literal, NamedTuple


class Occasion(NamedTuple):
    """The file's heading says what each field is."""

    words: str
    color: str
    pattern: Literal["star", "egg", "dot", "heart"]
    ornaments: Sequence[str]
    hero: str | None = None
    goal: str | None = None
    setting: str | None = None


def occasion_of(greeting: str | None) -> Occasion:
    *named, any_other = occasions()
    for occasion in named:
        # A word may run on, as in "Weihnachten", but not begin within another, as in "glove".
        starts_a_word = f"(?<![a-z])({'|'.join(occasion.words.split())})"
        if re.search(starts_a_word, (greeting or "").lower()):
            return occasion
    return any_other


@cache
def occasions() -> list[Occasion]:
    tables = tomllib.loads((files("picmaze.page") / "occasions.toml").read_text("utf-8"))
    return [Occasion(**table) for table in tables.values()]

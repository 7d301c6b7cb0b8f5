"""The *ways* to make one picture or name, which the page shows side by side to be chosen by eye."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from picmaze import PicmazeError
from picmaze.options.combining import refuse_conflicts

#: The age that stands for anyone who gave none.
GROWN_UP = 13
#: What a way may be for, in the words of `options/combining.py`.
ANY_SOURCE = "picture", "words"
PICTURES = ("picture",)


class Way(NamedTuple):
    #: Its label is `way_NAME` in `words/`.
    name: str
    choices: Mapping[str, Any]
    #: The youngest and the oldest that it suits.
    ages: tuple[int, int] = 3, GROWN_UP
    sources: tuple[str, ...] = ANY_SOURCE
    needs_paper: bool = False


def _activity(name: str, ages: tuple[int, int], sources: tuple[str, ...] = ANY_SOURCE) -> Way:
    return Way(name, {"picture_in": "scene", "activity": name}, ages, sources, needs_paper=True)


def _quiz(sums: str, ages: tuple[int, int]) -> Way:
    return Way("quiz", {"picture_in": "scene", "quiz": sums}, ages, PICTURES, needs_paper=True)


#: The best first. The page shows the first few that come out well.
WAYS = (
    Way("name", {"shape": "picture"}, sources=("words",)),
    Way("scene", {"picture_in": "scene"}),
    Way("hidden", {"picture_in": "solution"}, (5, GROWN_UP)),
    _activity("collect", (3, 7)),
    Way("walls", {"picture_in": "walls"}, (7, GROWN_UP)),
    _quiz("add-to-10", (6, 6)),
    _quiz("add-to-20", (7, 8)),
    _quiz("times-7", (9, 12)),
    _activity("which", (3, 7), PICTURES),
    _activity("avoid", (4, 10)),
    Way("curvy", {"picture_in": "solution", "grid": "curved"}, (9, GROWN_UP)),
    Way("bridges", {"picture_in": "scene", "weave": "True"}, (6, GROWN_UP)),
    Way("walls", {"picture_in": "walls"}, (3, 6)),
)


def way_of(fields: Mapping[str, str], usual: Mapping[str, str]) -> str:
    """Return the name of the way that an order was made. `usual` is what picmaze chose for it."""
    if "quiz" in fields:
        return "quiz"
    if "activity" in fields:
        return fields["activity"]
    if usual["picture_in"] == "solution":
        return "curvy" if fields.get("grid") == "curved" else "hidden"
    if usual["picture_in"] == "scene":
        return "bridges" if "weave" in fields else "scene"
    return usual["picture_in"] or "name"


def other_ways(fields: Mapping[str, str], present: str) -> list[Way]:
    """Return the ways that suit an order's source, age and paper, but for the present one."""
    source = "words" if "text" in fields else "picture"
    age = int(fields["age"]) if fields.get("age", "").isdecimal() else GROWN_UP

    def suits(way: Way) -> bool:
        youngest, oldest = way.ages
        has_its_paper = "paper" in fields or not way.needs_paper
        return source in way.sources and youngest <= age <= oldest and has_its_paper

    def can_work(way: Way) -> bool:
        try:
            refuse_conflicts(way.choices, {"source": source, **way.choices})
        except PicmazeError:
            return False
        return True

    return [way for way in WAYS if way.name != present and suits(way) and can_work(way)]

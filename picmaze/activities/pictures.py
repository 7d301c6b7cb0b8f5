"""Choose an activity's ready pictures to suit its hero, such as foxes for a rabbit to avoid."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from picmaze.options.paper import Language
from picmaze.options.story import TaskName
from picmaze.subjects.catalogue import Subject, catalogue, words_in
from picmaze.subjects.lookup import find_one

#: Every way of a quiz ends at one of these.
QUIZ_GOAL = "star"


def pictures_for(task: TaskName, subject: Subject | None, topic: str | None) -> list[str]:
    """Return the ids of those that suit a maze's picture and topic, less those of its own story."""
    if task == "quiz":
        return [QUIZ_GOAL]
    wishes = [topic]
    in_story: set[str] = set()
    if subject:
        hero = subject.wanted_by or subject
        wishes = [subject.id, topic, hero.id, *subject.topics]
        # An "apple-basket" has an apple in it, which a child would count with the others.
        in_story = {word for each in (subject, hero, subject.goal) for word in words_in(each.id)}
    *sets, usual = _table()["sets"]
    suitable = (each for wish in wishes for each in sets if wish in each["suits"].split())
    pictures: list[str] = next(suitable, usual)[task].split()
    return [each for each in pictures if in_story.isdisjoint(words_in(each))] or pictures


def name_of_many(picture: str, language: Language) -> str:
    """Return what an instruction calls them: "foxes" in English, and elsewhere "the fox"."""
    plural: str | None = _table()["plurals"].get(picture)
    if language == "en":
        return plural or find_one(picture).name() + "s"
    # Other languages name only hazards, which are all ready pictures.
    return catalogue()[picture].nouns[language].definite if picture in catalogue() else ""


@cache
def _table() -> dict[str, Any]:
    return tomllib.loads((files("picmaze.activities") / "pictures.toml").read_text("utf-8"))

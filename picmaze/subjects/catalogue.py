"""The ready pictures, as listed in subjects.csv and topics.toml."""

import csv
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import Any, get_args

from picmaze.options.checks import check_choice
from picmaze.options.paper import Language
from picmaze.subjects.grammar import Noun, help_sentence, parse_noun

LANGUAGES: tuple[Language, ...] = get_args(Language)
FAR_TURN = 5


@dataclass(frozen=True)
class Subject:
    id: str
    emoji: str = field(repr=False)
    #: Empty for one that is only good as a small character beside a maze.
    topics: tuple[str, ...] = field(repr=False)
    #: Whether a solution about 30 cells across shows what it is.
    hides_well: bool = field(repr=False)
    #: One pale colour, to lie under its lines.
    color: str = field(repr=False)
    pair_ids: tuple[str, str] = field(repr=False)
    nouns: Mapping[str, Noun] = field(repr=False, compare=False)

    def name(self, language: Language = "en") -> str:
        """With no article."""
        check_choice("language", language, LANGUAGES)
        return self.nouns[language].name

    @property
    def pair(self) -> "Pair":
        """Who starts and what is found, on a page that shows this subject."""
        return _pair(*self.pair_ids)


Pair = tuple[Subject, Subject]


@cache
def catalogue() -> Mapping[str, Subject]:
    """Every subject and small character, by id."""
    members = _topic_ids()
    colors = {id_: color for color, ids in _lists()["colors"].items() for id_ in ids.split()}
    return {
        row["id"]: Subject(
            row["id"],
            row["emoji"],
            topics=tuple(topic for topic, ids in members.items() if row["id"] in ids),
            hides_well=row["hides_well"] == "yes",
            color=colors[row["id"]],
            pair_ids=(row["start"], row["goal"]),
            nouns={language: parse_noun(row[language], language) for language in LANGUAGES},
        )
        for row in csv.DictReader(_read("subjects.csv").splitlines())
    }


def topics() -> dict[str, list[Subject]]:
    """Each topic's subjects, best first."""
    return {topic: [catalogue()[id_] for id_ in ids] for topic, ids in _topic_ids().items()}


def all_subjects() -> list[Subject]:
    """Topic by topic, each subject once. The small characters are left out."""
    return list(dict.fromkeys(subject for members in topics().values() for subject in members))


def neutral_pairs(secret: Subject | None = None) -> list[Pair]:
    """Starts and goals that suit any maze, but for those that would hint at its hidden subject."""
    hints = {secret, *secret.pair} if secret else set()
    pairs = (_pair(*ids.split()) for ids in _lists()["neutral_pairs"])
    return [pair for pair in pairs if hints.isdisjoint(pair)]


def neutral_pair(secret: Subject, turn: int) -> Pair:
    """Each in turn. One that would hint gives way to a pair that no page near it has."""
    pairs, allowed = neutral_pairs(), neutral_pairs(secret)
    tries = (pairs[(turn + FAR_TURN * skips) % len(pairs)] for skips in range(len(pairs)))
    return next(pair for pair in tries if pair in allowed)


def story(start: Subject, goal: Subject, language: Language = "en") -> str:
    """A title such as "Help the rabbit find the carrot"."""
    check_choice("language", language, LANGUAGES)
    return help_sentence(start.nouns[language], goal.nouns[language], language)


def _pair(start: str, goal: str) -> Pair:
    return catalogue()[start], catalogue()[goal]


def _topic_ids() -> dict[str, list[str]]:
    return {topic: ids.split() for topic, ids in _lists()["topics"].items()}


@cache
def _lists() -> dict[str, Any]:
    return tomllib.loads(_read("topics.toml"))


def _read(name: str) -> str:
    return (files("picmaze.subjects") / name).read_text("utf-8")

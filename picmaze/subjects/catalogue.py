"""The catalogue of ready pictures (*subjects*), which users name in place of a file.

subjects.csv has a row for each subject: its emoji, its name in each language, what it seeks when it
is the *hero* who sets out, and the two small characters that stand at the start and the goal of a
maze that shows it. topics.toml groups the subjects into topics, and lists *neutral* pairs of
characters. Those are for a maze whose picture is hidden, where its own would give it away.
"""

import csv
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import Any, Literal, cast, get_args

from picmaze.options.checks import check_choice
from picmaze.options.paper import Language
from picmaze.subjects.grammar import Noun, forms_for, parse_noun, sentence

#: A creature goes by itself, a vehicle is steered, a thing is carried, and a place stays put.
Kind = Literal["creature", "vehicle", "thing", "place"]
#: "front" is also for whatever has no front, or must not be mirrored, such as a clock.
Facing = Literal["left", "right", "front"]

LANGUAGES: tuple[Language, ...] = get_args(Language)
#: A neutral pair that would hint at a secret gives way to the one this far on in the list. The very
#: next would not do, as the next page has it. This must share no factor with the list's length, so
#: that every pair is tried.
PAIRS_SKIPPED = 5


@dataclass(frozen=True)
class Subject:
    #: What users type, such as "ice-cream".
    id: str
    #: The character whose glyph is its picture, unless it has a drawing. Empty if there is none.
    emoji: str = field(repr=False)
    #: Empty for one that is only good as a small character beside a maze.
    topics: tuple[str, ...] = field(repr=False)
    #: Whether a young child's maze can hide it, as it can if a silhouette was drawn for it.
    hides_well: bool = field(repr=False)
    kind: Kind = field(repr=False)
    #: The direction in which its whole body is turned. A scene mirrors it to face the other way.
    faces: Facing = field(repr=False)
    #: Whether the picture that a maze shows is only its head.
    is_all_face: bool = field(repr=False)
    #: The id of its `goal`.
    goal_id: str = field(repr=False)
    #: The ids of the two characters of its `pair`.
    pair_ids: tuple[str, str] = field(repr=False)
    #: Its name in each language. An emoji that is not in the catalogue has none.
    nouns: Mapping[str, Noun] = field(repr=False, compare=False)

    def name(self, language: Language = "en") -> str:
        """Return its name in this language, with no article; or "" if it has none."""
        check_choice("language", language, LANGUAGES)
        return self.nouns[language].name if self.nouns else ""

    @property
    def pair(self) -> "Pair":
        """The characters for a page that shows this subject: who sets out, and what is found."""
        return _pair(*self.pair_ids)

    @property
    def goal(self) -> "Subject":
        """What it makes for when it is itself the hero."""
        return catalogue()[self.goal_id]

    @property
    def wanted_by(self) -> "Subject | None":
        """For a thing or a place, which is better as a goal: a hero who would make for it."""
        return None if self.kind in ("creature", "vehicle") else self.pair[0]


#: The character at the start of a maze, and the one at its goal.
Pair = tuple[Subject, Subject]


@cache
def catalogue() -> Mapping[str, Subject]:
    """Return every subject and small character, by its id."""
    members = _topic_ids()
    return {
        row["id"]: Subject(
            row["id"],
            row["emoji"],
            topics=tuple(topic for topic, ids in members.items() if row["id"] in ids),
            hides_well=row["id"] in silhouettes(),
            kind=cast(Kind, row["kind"]),
            faces=cast(Facing, row["faces"]),
            is_all_face=row["all_face"] == "yes",
            goal_id=row["seeks"],
            pair_ids=(row["start"], row["goal"]),
            nouns={language: parse_noun(row[language], language) for language in LANGUAGES},
        )
        for row in csv.DictReader(_read("subjects.csv").splitlines())
    }


def nameless(emoji: str) -> Subject:
    """Return a subject for an emoji of the font's that is not in the catalogue."""
    return Subject(
        id=emoji,
        emoji=emoji,
        topics=(),
        hides_well=False,
        kind="creature",
        faces="front",
        is_all_face=False,
        goal_id="star",
        pair_ids=("girl", "star"),
        nouns={},
    )


@cache
def topics() -> dict[str, list[Subject]]:
    """Return each topic's subjects, with those that make the best mazes first."""
    return {topic: [catalogue()[id_] for id_ in ids] for topic, ids in _topic_ids().items()}


def all_subjects() -> list[Subject]:
    """Return each subject once, topic by topic. Those that are only characters are left out."""
    with_repeats = (subject for members in topics().values() for subject in members)
    return list(dict.fromkeys(with_repeats))


@cache
def plainest_secrets() -> frozenset[str]:
    """Return the ids of the silhouettes that a young child names most easily."""
    return frozenset(_topics_file()["plainest_secrets"].split())


def neutral_pairs(secret: Subject | None = None) -> list[Pair]:
    """Return the pairs that suit any maze, less those that would hint at its `secret` subject."""
    hints = {secret, *secret.pair} if secret else set()
    pairs = (_pair(*ids.split()) for ids in _topics_file()["neutral_pairs"])
    return [pair for pair in pairs if hints.isdisjoint(pair)]


def neutral_pair(secret: Subject, turn: int) -> Pair:
    """Return a pair for a maze that hides `secret`, and is number `turn` in its book.

    The pairs take turns, so that neighbouring pages have different characters.
    """
    pairs = neutral_pairs()
    allowed = neutral_pairs(secret)
    tries = (pairs[(turn + PAIRS_SKIPPED * skips) % len(pairs)] for skips in range(len(pairs)))
    return next(pair for pair in tries if pair in allowed)


def story(start: Subject, goal: Subject, language: Language = "en") -> str:
    """Return a title such as "Help the rabbit find the carrot"; or "" if either has no name."""
    check_choice("language", language, LANGUAGES)
    if not (start.nouns and goal.nouns):
        return ""
    help_to_find = forms_for("creature", "young", language)[0]
    return sentence(help_to_find, start.nouns[language], goal.nouns[language], language)


def related_words() -> dict[str, list[str]]:
    """Return, for some ids and topics, the English words that are near them in meaning."""
    return {key: words.split() for key, words in _topics_file()["related"].items()}


@cache
def silhouettes() -> Mapping[str, str]:
    """Return, by its id, the text of each subject's silhouette. silhouettes.py draws them."""
    return tomllib.loads(_read("silhouettes.toml"))


def _pair(start: str, goal: str) -> Pair:
    return catalogue()[start], catalogue()[goal]


def _topic_ids() -> dict[str, list[str]]:
    """Return the ids in each topic. The file lists them in one string, with spaces between."""
    return {topic: ids.split() for topic, ids in _topics_file()["topics"].items()}


@cache
def _topics_file() -> dict[str, Any]:
    return tomllib.loads(_read("topics.toml"))


def _read(name: str) -> str:
    return (files("picmaze.subjects") / name).read_text("utf-8")


def words_in(picture: str) -> list[str]:
    """Return the words of an id, without plurals. Two pictures that share one may look alike."""
    return [word.removesuffix("s") for word in picture.split("-")]

"""Tokens, which are things placed on a maze's cells; and the *task* that they set a child.

Both are part of a saved maze, so they are written and read here.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple, get_args

from picmaze.model.arrays import Mask
from picmaze.options.checks import check_choice, check_range, check_type
from picmaze.options.story import TaskName

#: The most characters in a letter of a trail, which may be a number or have marks; and in any text.
LONGEST_LETTER = 12
LONGEST_TEXT = 400


class Role(StrEnum):
    LETTER = "letter"
    TREASURE = "treasure"
    HAZARD = "hazard"
    GOAL = "goal"
    QUESTION = "question"
    ANSWER = "answer"


class Token(NamedTuple):
    role: Role
    #: What it says; or for a picture, the id of a ready one.
    text: str
    #: If the text is listed under the maze: the letter or number that stands for it in the cell.
    tag: str = ""

    @property
    def is_picture(self) -> bool:
        return self.role in (Role.TREASURE, Role.HAZARD, Role.GOAL)

    @property
    def shown(self) -> str:
        return self.tag or self.text


#: By their cells. A cell has at most one.
Tokens = Mapping[int, Token]


class QuizItem(NamedTuple):
    question: str
    answer: str
    wrong: tuple[str, ...]


@dataclass(frozen=True)
class Task:
    """What a child is asked to do."""

    name: TaskName
    #: The instruction, in the page's language.
    sentence: str
    #: The ids of the ready pictures that it uses.
    pictures: tuple[str, ...]
    #: The questions that are printed under the maze, because they would not fit in its cells.
    listed: tuple[str, ...] = ()
    #: The words that follow the number of treasures on a key, such as "apples".
    counted: str = ""
    #: Until the tokens are laid: how many treasures there are to be, and the questions to ask.
    count: int = 0
    items: tuple[QuizItem, ...] = ()

    @property
    def has_many_goals(self) -> bool:
        return self.name in ("which", "quiz")

    def saved(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "sentence": self.sentence,
            "pictures": self.pictures,
            "listed": self.listed,
            "counted": self.counted,
        }

    @classmethod
    def opened(cls, fields: dict[str, Any]) -> "Task":
        """Check and read what `saved` returned."""
        check_choice("activity", fields["name"], get_args(TaskName))
        # This unpacking fails if there is no picture, as there must be one.
        first, *more = map(_text, fields["pictures"])
        listed = tuple(map(_text, fields["listed"]))
        sentence = _text(fields["sentence"])
        return cls(fields["name"], sentence, (first, *more), listed, _text(fields["counted"]))


def with_role(tokens: Tokens, role: Role) -> dict[int, str]:
    """Return the text of each token of this role, by its cell."""
    return {cell: token.text for cell, token in tokens.items() if token.role == role}


def saved_tokens(tokens: Tokens) -> dict[str, Any]:
    """Return the fields of a saved maze for these tokens, in the order of their cells.

    Letters have a field of their own, since version 3 of the format had those and no others.
    """
    others = [(cell, *token) for cell, token in tokens.items() if token.role != Role.LETTER]
    return {"letters": sorted(with_role(tokens, Role.LETTER).items()), "tokens": sorted(others)}


def opened_tokens(fields: dict[str, Any], inside: Mask) -> Tokens:
    """Check and read what `saved_tokens` returned. `inside` says which cells the maze has."""
    letters = [(cell, Role.LETTER, letter, "") for cell, letter in fields.get("letters", ())]
    tokens = {}
    for cell, role, text, tag in [*letters, *fields.get("tokens", ())]:
        token = Token(Role(role), _text(text), _text(tag))
        check_range(f"{role}'s cell", cell, 0, inside.size - 1)
        fits = token.is_picture or 0 < len(token.shown) <= LONGEST_LETTER
        if not inside.flat[cell] or not fits:
            raise ValueError(f"a {role} does not fit its cell")
        tokens[cell] = token
    return tokens


def _text(value: Any) -> str:
    check_type("word", value, str, "text")
    check_range("length of a text", len(value), 0, LONGEST_TEXT)
    return str(value)

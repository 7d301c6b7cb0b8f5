"""Choose the letters for a trail's wrong turnings: likely enough to tempt, and never rude."""

import re
import unicodedata
from functools import cache
from importlib.resources import files
from itertools import count, islice

from picmaze.subjects.lookup import folded

#: With this many letters of a rude word, a child can finish it.
GIVEAWAY = 3
#: A false number is one of this many that are nearest to the true one.
NEAR_NUMBERS = 10
HIRAGANA = (
    "あいうえおかきくけこさしすせそたちつてとなにぬねのはひふへほまみむめもやゆよらりるれろわ"
)
KATAKANA = "".join(chr(ord(each) + ord("ア") - ord("あ")) for each in HIRAGANA)
#: False letters come from the word's own alphabet. `rude.txt` does not cover Cyrillic or Greek, so
#: those have no vowels, and can spell nothing. An I or an l would look like a bit of wall.
ALPHABETS = (
    "abcdefghjkmnoprstuvwy",
    HIRAGANA,
    KATAKANA,
    "бвгджзклмнпрстфцчш",
    "βγδζθκλμνξπρτφχψ",
)


def false_letters(word: list[str], collected: int, way: list[str]) -> list[str]:
    """The letters that may stand at some place in a wrong turning.

    The turning leaves the solution once `collected` letters of the word have been passed. `way` is
    all the letters, true and false, from the start up to that place.
    """
    comes_next = [folded(letter) for letter in word[collected : collected + 1]]
    return [
        letter
        # It is to pass for the word's next letter, or for its last if the way has that many
        # already.
        for letter in _look_alikes(word, min(len(way), len(word) - 1))
        if folded(letter) not in comes_next and _is_harmless([*way, letter], word)
    ]


def is_rude(letters: list[str]) -> bool:
    return folded("".join(letters)) in _rude_words()


def _look_alikes(word: list[str], place: int) -> list[str]:
    """What could pass for the letter at this place in the word."""
    if word[place][-1].isdecimal():
        return _numbers_near(word[place], word)
    own = [letter.lower() for letter in word if letter[0].isalpha()]
    unaccented = {unicodedata.normalize("NFD", letter)[0] for letter in own}
    alphabet = next((each for each in ALPHABETS if unaccented.intersection(each)), own)
    if word[place].isupper() or "".join(word).isupper():
        return [letter.upper() for letter in alphabet]
    return list(alphabet)


def _numbers_near(number: str, sequence: list[str]) -> list[str]:
    """Its last run of digits is varied. A number that belongs to the sequence would be unfair."""
    prefix, digits, _ = re.split(r"(\d+)$", number)
    width = len(digits) if digits.startswith("0") else 1
    values = (int(digits) + side * distance for distance in count(1) for side in (-1, 1))
    near = (f"{prefix}{value:0{width}}" for value in values if value >= 0)
    return list(islice((each for each in near if each not in sequence), NEAR_NUMBERS))


def _is_harmless(way: list[str], word: list[str]) -> bool:
    """A false way must not seem right, come to spell the word, or end in anything rude."""
    spelt = folded("".join(way))
    wanted = folded("".join(word))
    ends_rudely = any(spelt[at:] in _rude_beginnings() for at in range(len(spelt)))
    return not (ends_rudely or wanted.startswith(spelt) or spelt.endswith(wanted))


@cache
def _rude_words() -> frozenset[str]:
    lines = (files("picmaze.activities") / "rude.txt").read_text("utf-8").splitlines()
    return frozenset(word for line in lines if not line.startswith("#") for word in line.split())


@cache
def _rude_beginnings() -> frozenset[str]:
    words = _rude_words()
    return words | {word[:end] for word in words for end in range(GIVEAWAY, len(word))}

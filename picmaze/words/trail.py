"""A trail is a word, or some numbers, to collect along a maze's solution. This module reads one.

Each thing to collect is called a letter here, though it may be a number such as "15".
"""

import re
import unicodedata

from picmaze.errors import PicmazeError
from picmaze.imaging.text_forms import one_line
from picmaze.model.tokens import LONGEST_LETTER

#: Enough for any alphabet, and for the 46 kana.
MOST_LETTERS = 48
#: Unicode's classes for letters that are written from right to left.
RIGHT_TO_LEFT = "R", "AL"


def words_in(trail: str) -> list[list[str]]:
    """The letters of each word. "2 4 6 8" or "5,10,15" is one word, whose letters are numbers."""
    words = _parts(trail)
    if len(words) > 1 and all(map(_is_number, words)):
        found = [words]
    else:
        found = [letters for word in words if (letters := _letters_of(word))]
    count = sum(map(len, found))
    if not 0 < count <= MOST_LETTERS:
        cause = f"The trail {trail[:30]!r} has {count} letters"
        raise PicmazeError(cause, f"give 1 to {MOST_LETTERS} letters or numbers")
    if any(len(letter) > LONGEST_LETTER for word in found for letter in word):
        raise PicmazeError(f"A number of the trail {trail[:30]!r} is too long", "shorten it")
    return found


def letters_in(trail: str) -> list[str]:
    return [letter for word in words_in(trail) for letter in word]


def is_of_numbers(trail: str) -> bool:
    return all(map(_is_number, letters_in(trail)))


def runs_leftwards(trail: str) -> bool:
    """Whether it is in a script such as Hebrew or Arabic."""
    return any(unicodedata.bidirectional(char) in RIGHT_TO_LEFT for char in trail)


def _parts(trail: str) -> list[str]:
    """Spaces part them. With no spaces, commas or semicolons do; so "0,5 1,5" keeps its commas."""
    spaced = one_line(trail).split()
    parts = re.split("[,;]", spaced[0]) if len(spaced) == 1 else spaced
    return [bare for part in parts if (bare := part.rstrip(",;"))]


def _is_number(word: str) -> bool:
    return any(map(str.isdecimal, word)) and not any(map(str.isalpha, word))


def _letters_of(word: str) -> list[str]:
    """An accent or a vowel sign stays with its letter, and what cannot be seen is left out."""
    letters: list[str] = []
    for char in word:
        category = unicodedata.category(char)
        is_mark = category.startswith("M")
        if letters and is_mark:
            letters[-1] += char
        elif category not in ("Cc", "Cf"):
            letters.append(char)
    return letters

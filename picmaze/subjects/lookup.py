"""Find ready pictures (*subjects*) by what a user types.

A word may be a topic, a subject's id, its emoji, or its name in any language. Case, accents and
English plurals make no difference. If nothing matches, the error suggests the nearest words.
"""

import re
import unicodedata
from functools import cache

from picmaze.errors import PicmazeError
from picmaze.options.checks import check_type
from picmaze.options.paper import Language
from picmaze.subjects.catalogue import LANGUAGES, Subject, all_subjects, catalogue, topics

#: The most words that an error suggests, so that it stays one short line.
SUGGESTIONS = 3
#: How alike a misspelt word and a suggestion must be, from 0 to 1, by difflib's measure.
LEAST_LIKENESS = 0.7
#: Japanese has two syllabaries, which Unicode lists in the same order, this far apart.
KANA_OFFSET = ord("ァ") - ord("ぁ")
KATAKANA_TO_HIRAGANA = {code: code - KANA_OFFSET for code in range(ord("ァ"), ord("ヶ") + 1)}
#: Latin accents, the emoji style selector, and whatever may stand between words.
IGNORED = re.compile(r"[\u0300-\u036f\ufe0f\s_.'\u2019-]")


def find(word: str) -> list[Subject]:
    """Return a topic's subjects, best first; or those with this id, emoji or name.

    If there are none, it raises an error that says what to try.
    """
    if found := _named(word):
        return found
    if suggestions := _suggestions(word):
        remedy = f"try {' or '.join(suggestions)}"
    else:
        remedy = f"choose a topic from {', '.join(topics())}"
    raise PicmazeError(f"There is no subject or topic {word!r:.40}", remedy)


def find_one(word: str) -> Subject:
    """Return the subject that a word names or, for a topic, its best subject."""
    return find(word)[0]


def topic_named(word: str) -> str | None:
    """Return the topic that a word names, or None if it names none."""
    named = _named(word)
    return next((topic for topic, members in topics().items() if members == named), None)


def search(word: str, language: Language = "en") -> list[Subject]:
    """Return what `find` does and, unless the word is a topic, those whose id or name holds it."""
    if topic_named(word):
        return find(word)
    matches = _named(word) + _containing(word, language)
    if not matches:
        return find(word)  # which raises the error
    return list(dict.fromkeys(matches))


def folded(word: str) -> str:
    """Return a word in a form for comparing: with no case, accents or spaces, and in hiragana."""
    decomposed = unicodedata.normalize("NFKD", word).casefold().replace("œ", "oe")
    bare = IGNORED.sub("", decomposed)
    # It is composed again, so that a kana and its voicing mark stay one letter.
    return unicodedata.normalize("NFC", bare).translate(KATAKANA_TO_HIRAGANA)


@cache
def _index() -> dict[str, list[str]]:
    """Return the ids, or the one topic, that each known word stands for.

    A name is listed both folded and with its accents. If it is also an id or a topic, that wins.
    """
    names: dict[str, list[str]] = {}
    for subject in catalogue().values():
        words = [subject.emoji, *map(subject.name, LANGUAGES)]
        for name in {*map(folded, words), *map(str.casefold, words)}:
            names.setdefault(name, []).append(subject.id)
    ids_and_topics = {folded(key): [key] for key in (*catalogue(), *topics())}
    return names | ids_and_topics


def _named(word: str) -> list[Subject]:
    """Return the subjects for the first spelling of the word that is known; or none."""
    check_type("subject", word, str, "a name")
    for spelling in _spellings(word):
        if spelling in _index():
            return [subject for key in _index()[spelling] for subject in _subjects_of(key)]
    return []


def _spellings(word: str) -> list[str]:
    """Return the spellings to try. The word as typed is first, since "boné" is not "bone"."""
    plain = folded(word)
    singulars = plain.removesuffix("s"), plain.removesuffix("es"), re.sub("ies$", "y", plain)
    plurals = f"{plain}s", re.sub("y$", "ies", plain)
    return [word.casefold(), plain, *singulars, *plurals]


def _subjects_of(id_or_topic: str) -> list[Subject]:
    return topics().get(id_or_topic) or [catalogue()[id_or_topic]]


def _containing(word: str, language: Language) -> list[Subject]:
    """Return the subjects that have the word within their id, or their name in this language."""
    part = folded(word)
    if not part:
        return []
    return [
        subject
        for subject in all_subjects()
        if part in folded(subject.id) or part in folded(subject.name(language))
    ]


def _suggestions(word: str) -> list[str]:
    """Return a few ids or topics: first those that hold the word, then those spelt nearly so."""
    from difflib import get_close_matches

    close = get_close_matches(folded(word), _index(), SUGGESTIONS, cutoff=LEAST_LIKENESS)
    keys = [subject.id for subject in _containing(word, "en")]
    keys += [key for name in close for key in _index()[name]]
    return list(dict.fromkeys(keys))[:SUGGESTIONS]

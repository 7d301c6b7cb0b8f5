"""Find ready pictures by what a user types."""

import re
import unicodedata
from functools import cache

from picmaze.errors import PicmazeError
from picmaze.options.checks import check_type
from picmaze.options.paper import Language
from picmaze.subjects.catalogue import LANGUAGES, Subject, all_subjects, catalogue, topics

SUGGESTIONS = 3
KATAKANA_TO_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}
# Latin accents, the emoji style selector, and whatever may stand between words.
IGNORED = re.compile(r"[\u0300-\u036f\ufe0f\s_.'\u2019-]")


def find(word: str) -> list[Subject]:
    """A topic's subjects, best first; or those with this id, emoji or name in any language."""
    if found := _named(word):
        return found
    near = _nearest(word)
    remedy = f"try {' or '.join(near)}" if near else f"choose a topic from {', '.join(topics())}"
    raise PicmazeError(f"There is no subject or topic {word!r:.40}", remedy)


def find_one(word: str) -> Subject:
    """A topic stands for its best subject."""
    return find(word)[0]


def topic_named(word: str) -> str | None:
    named = _named(word)
    return next((topic for topic, members in topics().items() if members == named), None)


def search(word: str, language: Language = "en") -> list[Subject]:
    """What `find` gives, and unless that is a topic, those with the word in their id or name."""
    if topic_named(word):
        return find(word)
    return list(dict.fromkeys(_named(word) + _containing(word, language))) or find(word)


def folded(word: str) -> str:
    """Without what makes no difference to a reader: case, accents, spaces, the kind of kana."""
    decomposed = unicodedata.normalize("NFKD", word).casefold().replace("œ", "oe")
    # Composed again, so that a kana and its voicing mark stay one letter.
    return unicodedata.normalize("NFC", IGNORED.sub("", decomposed)).translate(KATAKANA_TO_HIRAGANA)


@cache
def _index() -> dict[str, list[str]]:
    """The ids or the topic that each word stands for. An id or a topic beats a name."""
    names: dict[str, list[str]] = {}
    for subject in catalogue().values():
        words = [subject.emoji, *map(subject.name, LANGUAGES)]
        for name in {*map(folded, words), *map(str.casefold, words)}:
            names.setdefault(name, []).append(subject.id)
    return names | {folded(key): [key] for key in (*catalogue(), *topics())}


def _named(word: str) -> list[Subject]:
    check_type("subject", word, str, "a name")
    key = folded(word)
    singulars = key.removesuffix("s"), key.removesuffix("es"), re.sub("ies$", "y", key)
    plurals = f"{key}s", re.sub("y$", "ies", key)
    forms = word.casefold(), key, *singulars, *plurals  # as typed first: "boné" is not "bone"
    keys = next((_index()[form] for form in forms if form in _index()), [])
    return [subject for key in keys for subject in topics().get(key) or [catalogue()[key]]]


def _containing(word: str, language: Language) -> list[Subject]:
    part = folded(word)
    return [
        subject
        for subject in all_subjects()
        if part and any(part in folded(name) for name in (subject.id, subject.name(language)))
    ]


def _nearest(word: str) -> list[str]:
    from difflib import get_close_matches

    close = get_close_matches(folded(word), _index(), SUGGESTIONS, cutoff=0.7)
    keys = [subject.id for subject in _containing(word, "en")]
    keys += [key for name in close for key in _index()[name]]
    return list(dict.fromkeys(keys))[:SUGGESTIONS]

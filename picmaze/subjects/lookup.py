"""Find ready pictures (*subjects*) by what a user types.

A word may be a topic, a subject's id, its emoji, or its name in any language. Case, accents and
English plurals make no difference. Any other emoji that the font has is a subject with no name. If
nothing matches, the error suggests what is near in meaning.
"""

import re
import unicodedata
from functools import cache

from picmaze.errors import PicmazeError
from picmaze.options.checks import check_type
from picmaze.options.paper import Language
from picmaze.subjects.catalogue import (
    LANGUAGES,
    Subject,
    all_subjects,
    catalogue,
    nameless,
    related_words,
    topics,
)

#: The most words that an error suggests, so that it stays one short line.
SUGGESTIONS = 3
#: Letters. Any change to a shorter word is likely to give another word, so is no slip.
SHORTEST_SLIP = 5
#: Letters. A name as long as this is seldom one letter away from another word.
LONG_WORD = 7
#: A letter that is followed by the same again.
DOUBLED = re.compile(r"(.)(?=\1)")
#: The emoji style selector and the skin tones, which make no difference to a line drawing.
EMOJI_STYLES = re.compile(r"[\ufe0f\U0001f3fb-\U0001f3ff]")
#: Japanese has two syllabaries, which Unicode lists in the same order, this far apart.
KANA_OFFSET = ord("ァ") - ord("ぁ")
KATAKANA_TO_HIRAGANA = {code: code - KANA_OFFSET for code in range(ord("ァ"), ord("ヶ") + 1)}
#: Latin accents, and whatever may stand between words.
IGNORED = re.compile(r"[\u0300-\u036f\s_.'\u2019-]")


def find(word: str) -> list[Subject]:
    """Return a topic's subjects, best first; or those with this id, emoji or name.

    If there are none, it raises an error that says what to try.
    """
    if found := _named(word) or _any_emoji(word):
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
        return find(word)  # which raises the error, unless it is an emoji
    return list(dict.fromkeys(matches))


def folded(word: str) -> str:
    """Return a word in a form for comparing: with no case, accents or spaces, and in hiragana."""
    decomposed = unicodedata.normalize("NFKD", word).casefold().replace("œ", "oe")
    bare = IGNORED.sub("", EMOJI_STYLES.sub("", decomposed))
    # It is composed again, so that a kana and its voicing mark stay one letter.
    return unicodedata.normalize("NFC", bare).translate(KATAKANA_TO_HIRAGANA)


@cache
def _index() -> dict[str, list[str]]:
    """Return the ids, or the one topic, that each known word stands for.

    A name is listed both folded and with its accents. If it is also an id or a topic, that wins.
    """
    names: dict[str, list[str]] = {}
    for subject in catalogue().values():
        words = [subject.name(language) for language in LANGUAGES]
        if subject.emoji:
            words.append(subject.emoji)
        for name in {*map(folded, words), *map(str.casefold, words)}:
            names.setdefault(name, []).append(subject.id)
    ids_and_topics = {folded(key): [key] for key in (*catalogue(), *topics())}
    return names | ids_and_topics


def _named(word: str) -> list[Subject]:
    """Return the subjects for the first spelling of the word that is known; or none."""
    check_type("subject", word, str, "a name")
    if word in catalogue():  # an id needs no index, which is slow to make
        return list(_subjects_of(word))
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


def _any_emoji(word: str) -> list[Subject]:
    """Return a subject with no name, if the word is an emoji that the font has; or none."""
    emoji = EMOJI_STYLES.sub("", word.strip())
    if emoji.isascii():  # the font has plain digits too
        return []
    from picmaze.subjects.glyphs import is_in_font  # fontTools is slow to import

    return [nameless(emoji)] if is_in_font(emoji) else []


def _suggestions(word: str) -> list[str]:
    """Return a few ids or topics: those near the word in meaning, or that it is a slip for."""
    spellings = set(_spellings(word))
    keys = [
        key
        for key, words in related_words().items()
        if not spellings.isdisjoint(map(folded, words))
    ]
    keys += [id_ for id_ in catalogue() if not spellings.isdisjoint(id_.split("-"))]
    plain = folded(word)
    keys += [key for name, named in _index().items() if _is_slip(plain, name) for key in named]
    return list(dict.fromkeys(keys))[:SUGGESTIONS]


def _is_slip(typed: str, name: str) -> bool:
    """Return whether a word is a misspelt name, and so hardly a word that means something else.

    "mouse" and "house" differ by just one letter, so in a short word only two slips count: a letter
    doubled or not, and two letters swapped. In a long word, any one letter but the first may be
    wrong, missing or extra.
    """
    if len(typed) < SHORTEST_SLIP or abs(len(typed) - len(name)) > 1 or typed[0] != name[0]:
        return False
    if DOUBLED.sub("", typed) == DOUBLED.sub("", name):
        return True
    # Skip the letters with which both begin, and then look at the first difference.
    typed_rest = typed
    name_rest = name
    while typed_rest and typed_rest[:1] == name_rest[:1]:
        typed_rest = typed_rest[1:]
        name_rest = name_rest[1:]
    are_two_swapped = typed_rest[:2] == name_rest[:2][::-1] and typed_rest[2:] == name_rest[2:]
    if are_two_swapped:
        return True
    is_one_missing = typed_rest == name_rest[1:]
    is_one_wrong = typed_rest[1:] == name_rest[1:]
    is_one_extra = typed_rest[1:] == name_rest
    return (is_one_missing or is_one_wrong or is_one_extra) and len(name) >= LONG_WORD

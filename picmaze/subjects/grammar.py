"""Put any two names into a form of title from titles.toml, with the right articles and cases.

In subjects.csv, a Spanish, French, German or Portuguese name follows its definite article, and an
English one is taken to have "the". A proper name, which takes none, follows a dash: `- Santa`.
German has two more marks: `die*` is the plural article, and a noun that changes in the dative has
that form after a slash, as in `der Hase/Hasen`.

A form may have these fields, and the same with `goal` for `hero`:

    {hero}                               the rabbit
    {hero_name}                          rabbit
    {to_hero}, {from_hero}, {of_hero}    to, from or of the rabbit, contracted: "al conejo"
    {hero_dative}, {hero_accusative}     in German: "dem Hasen", "den Hasen"
"""

import re
import tomllib
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from picmaze.options.paper import Language

#: For each language, a regular expression for the article that a name in subjects.csv starts with.
ARTICLES = {
    "en": "- |",
    "es": "- |el |la |los |las ",
    "fr": "le |la |les |l\u2019",
    "de": r"der |die |das |die\* ",
    "pt": "o |a |os |as ",
    "ja": "",
}
#: Each German article in the dative, which is the case that its prepositions here take.
GERMAN_DATIVE = {"der ": "dem ", "die ": "der ", "das ": "dem ", "die* ": "den "}
#: The words for "to", "from" and "of". Japanese has particles instead, which are in its forms.
PREPOSITIONS = {
    "en": {"to": "to", "from": "from", "of": "of"},
    "es": {"to": "a", "from": "de", "of": "de"},
    "fr": {"to": "à", "from": "de", "of": "de"},
    "de": {"to": "zu", "from": "von"},
    "pt": {"to": "a", "from": "de", "of": "de"},
    "ja": {},
}
#: A preposition and an article that become one word.
CONTRACTIONS = {
    "es": {"a el": "al", "de el": "del"},
    "fr": {"à le": "au", "à les": "aux", "de le": "du", "de les": "des"},
    "de": {"zu dem": "zum", "zu der": "zur", "von dem": "vom"},
    "pt": {
        "a o": "ao",
        "a a": "à",
        "a os": "aos",
        "a as": "às",
        "de o": "do",
        "de a": "da",
        "de os": "dos",
        "de as": "das",
    },
}


class Noun(NamedTuple):
    #: With the space or apostrophe that joins it to the name.
    article: str
    name: str
    #: The name in the German dative. For most nouns, and in other languages, it is just the name.
    dative: str

    @property
    def definite(self) -> str:
        return self.article.replace("*", "") + self.name


def parse_noun(entry: str, language: Language) -> Noun:
    """Split an entry of subjects.csv, such as "der Hase/Hasen", into its parts."""
    match = re.fullmatch(f"({ARTICLES[language]})([^/]+)(?:/(.+))?", entry)
    if not match:
        raise ValueError(f"{entry!r} is not a name with its article, in {language!r}")
    article, name, dative = match.groups()
    if article == "- ":
        article = ""
    elif language == "en":
        article = "the "
    return Noun(article, name, dative or name)


def forms_for(group: str, age_band: str, language: Language) -> list[str]:
    """Return the forms in a group of titles.toml that suit "young" or "older" children."""
    forms = _titles_file()[language][group]
    return [*forms["any"], *forms.get(age_band, [])]


def sentence(form: str, hero: Noun | None, goal: Noun | None, language: Language) -> str:
    """Return the form with its fields filled, and its first letter a capital."""
    fields: dict[str, str] = {}
    if hero:
        fields |= _fields("hero", hero, language)
    if goal:
        fields |= _fields("goal", goal, language)
    text = form.format_map(fields)
    return text[0].upper() + text[1:]


def _fields(role: str, noun: Noun, language: Language) -> dict[str, str]:
    """Return what each field stands for, of those for "hero" or for "goal"."""
    fields = {role: noun.definite, f"{role}_name": noun.name}
    after_preposition = noun.definite
    if language == "de":
        after_preposition = GERMAN_DATIVE[noun.article] + noun.dative
        fields[f"{role}_dative"] = after_preposition
        fields[f"{role}_accusative"] = _german_accusative(noun)
    for meaning, preposition in PREPOSITIONS[language].items():
        fields[f"{meaning}_{role}"] = _contracted(f"{preposition} {after_preposition}", language)
    return fields


def _contracted(phrase: str, language: Language) -> str:
    for apart, together in CONTRACTIONS.get(language, {}).items():
        if phrase.startswith(f"{apart} "):
            return together + phrase.removeprefix(apart)
    return phrase


def _german_accusative(noun: Noun) -> str:
    """Return the noun as a direct object, with its article.

    Only masculines change. One that has an ending in the dative has it here too.
    """
    return f"den {noun.dative}" if noun.article == "der " else noun.definite


@cache
def _titles_file() -> dict[str, Any]:
    return tomllib.loads((files("picmaze.subjects") / "titles.toml").read_text("utf-8"))

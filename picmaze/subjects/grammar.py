"""Make a title such as "Help the rabbit find the carrot" from any two names, in each language.

All but the English is model-translated.

In subjects.csv, a Spanish, French, German or Portuguese name follows its definite article.
German has two more marks: `die*` is the plural article, and a noun that changes in the dative has
that form after a slash, as in `der Hase/Hasen`.
"""

import re
from typing import NamedTuple

from picmaze.options.paper import Language

#: For each language, a regular expression for the article that a name in subjects.csv starts with.
ARTICLES = {
    "en": "",
    "es": "el |la |los |las ",
    "fr": "le |la |les |l\u2019",
    "de": r"der |die |das |die\* ",
    "pt": "o |a |os |as ",
    "ja": "",
}
#: Each German article in the dative, which is the case that "helfen" takes.
GERMAN_DATIVE = {"der ": "dem ", "die ": "der ", "das ": "dem ", "die* ": "den "}


class Noun(NamedTuple):
    #: With the space or apostrophe that joins it to the name.
    article: str
    name: str
    #: The name in the German dative. For most nouns, and in other languages, it is just the name.
    dative: str

    @property
    def definite(self) -> str:
        return self.article + self.name


def parse_noun(entry: str, language: Language) -> Noun:
    """Split an entry of subjects.csv, such as "der Hase/Hasen", into its parts."""
    match = re.fullmatch(f"({ARTICLES[language]})([^/]+)(?:/(.+))?", entry)
    if not match:
        raise ValueError(f"{entry!r} is not a name with its article, in {language!r}")
    article, name, dative = match.groups()
    return Noun(article, name, dative or name)


def help_sentence(start: Noun, goal: Noun, language: Language) -> str:
    """Return the title that asks the solver to help `start` get to `goal`."""
    match language:
        case "en":
            return f"Help the {start.name} find the {goal.name}"
        case "es":  # "encontrar" would need an "a" before some goals and none before others
            return f"Ayuda {_spanish_to(start)} a llegar {_spanish_to(goal)}"
        case "fr":
            return f"Aide {start.definite} à trouver {goal.definite}"
        case "de":
            return f"Hilf {_german_dative(start)}, {_german_accusative(goal)} zu finden"
        case "pt":
            return f"Ajude {start.definite} a encontrar {goal.definite}"
        case "ja":
            return f"{start.name}を {goal.name}まで つれていこう"


def _spanish_to(noun: Noun) -> str:
    """Return "to the" and the name. Spanish contracts "a el" to "al"."""
    return f"al {noun.name}" if noun.article == "el " else f"a {noun.definite}"


def _german_dative(noun: Noun) -> str:
    return GERMAN_DATIVE[noun.article] + noun.dative


def _german_accusative(noun: Noun) -> str:
    """Only masculines change. One that has an ending in the dative has it here too."""
    if noun.article == "der ":
        return f"den {noun.dative}"
    return noun.definite.replace("*", "")

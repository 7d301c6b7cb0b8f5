"""The page's words, in the language of whoever is asking."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import get_args

from flask import request

from picmaze.options.paper import Language

LANGUAGES: tuple[Language, ...] = get_args(Language)


@cache
def words_in(language: Language) -> dict[str, str]:
    """Return all the page's texts in a language, by name."""
    return tomllib.loads((files(__package__) / "words" / f"{language}.toml").read_text("utf-8"))


def language() -> Language:
    """Return the one that was chosen on the page, or else the browser's first that there is."""
    chosen = request.cookies.get("picmaze-language", "")
    for tag in (chosen, *request.accept_languages.values()):
        for own in LANGUAGES:
            if tag.split("-")[0] == own:  # pt-BR is pt
                return own
    return "en"


def say(name: str, /, **values: object) -> str:
    """Return the text of this name, in the request's language, with these values filled in."""
    return words_in(language())[name].format(**values)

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
    return tomllib.loads((files(__package__) / "words" / f"{language}.toml").read_text("utf-8"))


def language() -> Language:
    """The one that was chosen on the page, or else the first of the browser's that there is."""
    wanted = request.cookies.get("picmaze-language", ""), *request.accept_languages.values()
    return next((own for tag in wanted for own in LANGUAGES if tag.split("-")[0] == own), "en")


def say(name: str, /, **values: object) -> str:
    return words_in(language())[name].format(**values)

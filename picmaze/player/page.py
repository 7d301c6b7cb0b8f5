"""The game as one HTML file: the player, and the maze that it plays."""

import json
import tomllib
from functools import cache
from html import escape
from importlib.resources import files
from string import Template
from typing import Any

from picmaze.system.data_urls import data_url

ASSETS = files("picmaze.player") / "assets"


@cache
def player_words(language: str) -> dict[str, str]:
    """Return the game's texts in a language, by name."""
    text = (files("picmaze.player") / "words.toml").read_text("utf-8")
    return dict(tomllib.loads(text)[language])


def player_html(name: str, language: str, **parts: str) -> str:
    """Fill a template with the game's words and with these parts, which are HTML already."""
    words = {key: escape(text) for key, text in player_words(language).items()}
    return Template(_asset(name)).substitute(words | parts)


def _asset(name: str) -> str:
    return (ASSETS / name).read_text("utf-8")


def _import_map() -> str:
    """Return an import map that holds each of the player's scripts as a data URL.

    A data URL has no folder, so the scripts are changed to import one another by bare names.
    """
    urls = {}
    for name in sorted(file.name for file in ASSETS.iterdir() if file.name.endswith(".js")):
        source = _asset(name).replace('from "./', 'from "player/')
        urls[f"player/{name}"] = data_url("text/javascript", source.encode())
    return json.dumps({"imports": urls})


def _for_a_script(data: object) -> str:
    """Return JSON with no < in it, so that no text in it can close its script element."""
    return json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")


def player_page(data: dict[str, Any], language: str) -> str:
    """Return a whole page, with nothing to fetch, that plays the data from `game.game`."""
    words = player_words(language)
    return player_html(
        "player.html",
        language,
        lang=language,
        # A "subject" is the kind of picture that the solution hides, if it hides one.
        title=escape(words["secret_maze" if data["subject"] else "maze"]),
        style=_asset("page.css") + _asset("player.css"),
        # This picture of the maze is shown by an <img>. It is taken out of the data, so that the
        # file holds it only once.
        poster=data["poster"].pop("address"),
        rule=player_html("rule.html", language),
        hide_rule="" if data["stones"] else "hidden",
        controls=player_html("controls.html", language),
        words=_for_a_script(words),
        game=_for_a_script(data),
        modules=_import_map(),
    )

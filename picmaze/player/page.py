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
    table = tomllib.loads((files("picmaze.player") / "words.toml").read_text("utf-8"))
    return dict(table[language])


def player_html(name: str, language: str, **parts: str) -> str:
    """A template, filled with the game's words and with these parts, which are HTML already."""
    words = {key: escape(text) for key, text in player_words(language).items()}
    return Template(_asset(name)).substitute(words | parts)


def _asset(name: str) -> str:
    return (ASSETS / name).read_text("utf-8")


def _import_map() -> str:
    """Each module as a data URL. That has no folder, so they import one another by bare names."""
    names = sorted(file.name for file in ASSETS.iterdir() if file.name.endswith(".js"))
    sources = (_asset(name).replace('from "./', 'from "player/') for name in names)
    urls = (data_url("text/javascript", source.encode()) for source in sources)
    return json.dumps(
        {"imports": {f"player/{name}": url for name, url in zip(names, urls, strict=True)}}
    )


def _for_a_script(data: object) -> str:
    return json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")


def player_page(data: dict[str, Any], language: str) -> str:
    """A whole page that plays this `game`, with nothing to fetch."""
    words = player_words(language)
    return player_html(
        "player.html",
        language,
        lang=language,
        title=escape(words["secret_maze" if data["subject"] else "maze"]),
        style=_asset("page.css") + _asset("player.css"),
        poster=data["poster"].pop("address"),
        rule=player_html("rule.html", language),
        hide_rule="" if data["stones"] else "hidden",
        controls=player_html("controls.html", language),
        words=_for_a_script(words),
        game=_for_a_script(data),
        modules=_import_map(),
    )

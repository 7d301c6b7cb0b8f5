"""The game as one HTML file: the player, and the maze that it plays."""

import json
from importlib.resources import files
from string import Template

from picmaze.player.game import game
from picmaze.scene.view import View
from picmaze.system.data_urls import data_url

ASSETS = files("picmaze.player") / "assets"


def player_asset(name: str) -> str:
    return (ASSETS / name).read_text("utf-8")


def _import_map() -> str:
    """Each module as a data URL. That has no folder, so they import one another by bare names."""
    names = sorted(file.name for file in ASSETS.iterdir() if file.name.endswith(".js"))
    sources = (player_asset(name).replace('from "./', 'from "player/') for name in names)
    urls = (data_url("text/javascript", source.encode()) for source in sources)
    return json.dumps(
        {"imports": {f"player/{name}": url for name, url in zip(names, urls, strict=True)}}
    )


def player_page(view: View) -> str:
    data = game(view)
    return Template(player_asset("player.html")).substitute(
        style=player_asset("page.css") + player_asset("player.css"),
        poster=data["poster"].pop("address"),
        rule=player_asset("rule.html"),
        hide_rule="" if data["stones"] else "hidden",
        controls=player_asset("controls.html"),
        game=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
        modules=_import_map(),
    )

"""The game as one HTML file: the player, and the maze that it plays."""

import json
import re
from importlib.resources import files
from string import Template

from picmaze.player.game import game
from picmaze.scene.view import View

IMPORT = re.compile(r'^import \{[^}]*\} from "\./([\w-]+\.js)";\n', re.MULTILINE)


def player_asset(name: str) -> str:
    return (files("picmaze.player") / "assets" / name).read_text("utf-8")


def _with_imports(name: str, included: set[str]) -> str:
    """A module and all that it needs, as one. So no two may declare the same name at top level."""
    if name in included:
        return ""
    included.add(name)
    source = player_asset(name)
    needed = [_with_imports(other, included) for other in IMPORT.findall(source)]
    return "".join([*needed, IMPORT.sub("", source)])


def player_page(view: View) -> str:
    data = game(view)
    return Template(player_asset("player.html")).substitute(
        style=player_asset("page.css") + player_asset("player.css"),
        poster=data["poster"].pop("address"),
        rule=player_asset("rule.html"),
        hide_rule="" if data["stones"] else "hidden",
        controls=player_asset("controls.html"),
        game=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
        script=_with_imports("standalone.js", set()),
    )

"""Styles and scripts, with their types stated: the system's own table can be wrong."""

from importlib.resources import files
from pathlib import PurePath
from zlib import crc32

from flask import Blueprint, Response, abort

TYPES = {".css": "text/css", ".js": "text/javascript"}
FOLDERS = {
    "static": files("picmaze.apps.web") / "static",
    "player": files("picmaze.player") / "assets",
}


def serve_assets(pages: Blueprint) -> None:
    assets = {(at, file.name): file for at, folder in FOLDERS.items() for file in folder.iterdir()}

    @pages.get(f"/<any({', '.join(FOLDERS)}):folder>/<name>")
    def asset(folder: str, name: str) -> Response:
        if (folder, name) not in assets or not (kind := TYPES.get(PurePath(name).suffix)):
            abort(404)
        return Response(assets[folder, name].read_bytes(), mimetype=kind)


def player_version() -> int:
    """Changes with the player, so that a browser can tell if a game that it kept is out of date."""
    return sum(crc32(file.read_bytes()) for file in FOLDERS["player"].iterdir())

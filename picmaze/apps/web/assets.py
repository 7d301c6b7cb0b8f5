"""Styles, scripts and type, with their media types stated: the system's own table can be wrong."""

from importlib.resources import files
from pathlib import PurePath

from flask import Blueprint, Response, abort

TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml", ".ttf": "font/ttf"}
FOLDERS = {
    "static": files("picmaze.apps.web") / "static",
    "player": files("picmaze.player") / "assets",
    "fonts": files("font_source_sans_pro") / "files",
}


def serve_assets(pages: Blueprint) -> None:
    assets = {(at, file.name): file for at, folder in FOLDERS.items() for file in folder.iterdir()}

    @pages.get(f"/<any({', '.join(FOLDERS)}):folder>/<name>")
    def asset(folder: str, name: str) -> Response:
        if (folder, name) not in assets or not (kind := TYPES.get(PurePath(name).suffix)):
            abort(404)
        return unchanging(kind, assets[folder, name].read_bytes())


def unchanging(media_type: str, data: bytes) -> Response:
    """A browser may keep it, since each run of the server has a new address."""
    return Response(data, headers={"Cache-Control": "private, max-age=86400"}, mimetype=media_type)

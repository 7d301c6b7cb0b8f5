"""Serve the pages' styles, scripts and fonts.

Their media types are stated here, since the system's own table can be wrong.
"""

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
    """Add a route for the files in `FOLDERS`. They are listed first, so no other can be named."""
    assets = {
        (name, file.name): file for name, folder in FOLDERS.items() for file in folder.iterdir()
    }

    @pages.get(f"/<any({', '.join(FOLDERS)}):folder>/<name>")
    def asset(folder: str, name: str) -> Response:
        kind = TYPES.get(PurePath(name).suffix)
        if (folder, name) not in assets or not kind:
            abort(404)
        return unchanging(kind, assets[folder, name].read_bytes())


def unchanging(media_type: str, data: bytes) -> Response:
    """Return a response that a browser may keep for a day. Each new server has a new address."""
    return Response(data, headers={"Cache-Control": "private, max-age=86400"}, mimetype=media_type)

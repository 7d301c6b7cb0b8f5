"""Styles and scripts, with their types stated: the system's own table can be wrong."""

from importlib.resources import files
from pathlib import PurePath

from flask import Blueprint, Response, abort

TYPES = {".css": "text/css", ".js": "text/javascript"}
FOLDERS = files("picmaze.web") / "static", files("picmaze.output") / "player"


def serve_assets(pages: Blueprint) -> None:
    assets = {file.name: file for folder in FOLDERS for file in folder.iterdir()}

    @pages.get("/static/<name>")
    def asset(name: str) -> Response:
        if name not in assets or not (kind := TYPES.get(PurePath(name).suffix)):
            abort(404)
        return Response(assets[name].read_bytes(), mimetype=kind)

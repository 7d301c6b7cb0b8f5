"""The files that the page saves."""

import io
from collections.abc import Mapping
from typing import Any, NamedTuple

from flask import Response

from picmaze import Puzzle, make
from picmaze.apps.web.language import language
from picmaze.apps.web.orders import LIMITS
from picmaze.options.checks import check_range
from picmaze.options.formats import FORMATS
from picmaze.options.look import pixels_of


class Download(NamedTuple):
    name: str
    #: The method of `Puzzle` that writes it, and that method's keywords.
    method: str = "save"
    keywords: Mapping[str, Any] = {}


DOWNLOADS = {
    "pdf": Download("maze.pdf"),
    "key": Download("maze-solution.pdf", keywords={"solved": True}),
    "picture": Download("maze.png"),
    "answer": Download("maze-solution.png", keywords={"solved": True}),
    "game": Download("maze.html"),
    "wallpaper": Download("maze-wallpaper.png", "wallpaper"),
    "gif": Download("maze.gif", "animate"),
    "json": Download("maze.json"),
}


def file_of(puzzle: Puzzle, kind: str, screen: str = "") -> bytes:
    name, method, keywords = DOWNLOADS[kind]
    if method == "wallpaper":
        keywords = {"screen": pixels_of(screen)}
        check_range("screen's longer side", max(keywords["screen"]), 16, LIMITS["screen"])
    if kind == "game":  # it speaks the language of its puzzle, which a maze for a screen lacks
        puzzle = make(file_of(puzzle, "json"), language=language())
    getattr(puzzle, method)(file := io.BytesIO(), format=_suffix(name), **keywords)
    return file.getvalue()


def attachment(name: str, data: bytes) -> Response:
    kind = FORMATS[_suffix(name)].media_type if _suffix(name) in FORMATS else "application/zip"
    headers = {"Content-Disposition": f"attachment; filename={name}"}
    return Response(data, headers=headers, mimetype=kind)


def _suffix(name: str) -> str:
    return name.rpartition(".")[2]

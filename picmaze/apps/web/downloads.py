"""The files that the page saves."""

import io
from collections.abc import Iterable, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple
from zipfile import ZipFile

from flask import Response

from picmaze import Puzzle, load, make
from picmaze.api.puzzle import marble_ball, theme_of
from picmaze.apps.web.language import language
from picmaze.apps.web.orders import LIMITS
from picmaze.options.checks import check_range
from picmaze.options.formats import FORMATS
from picmaze.options.look import MIN_PIXELS, pixels_of


class Download(NamedTuple):
    name: str
    #: The keywords for the method that writes it.
    keywords: Mapping[str, Any] = {}
    #: That method of `Puzzle`.
    method: str = "save"


ANSWER = {"solved": True}
# The page lists the downloads in two groups. Each key is a *kind*, as the page asks for it.
USUAL = {
    "pdf": Download("maze.pdf"),
    "key": Download("maze-solution.pdf", ANSWER),
    "picture": Download("maze.png"),
    "answer": Download("maze-solution.png", ANSWER),
    "game": Download("maze.html"),
    "wallpaper": Download("maze-wallpaper.png", method="wallpaper"),
    "gif": Download("maze.gif", method="animate"),
}
FOR_MAKERS = {
    "plotter": Download("maze-plot.svg", {"made_for": "plotter"}),
    "laser": Download("maze-laser.svg", {"made_for": "laser"}),
    "dxf": Download("maze.dxf"),
    "stl": Download("maze.stl"),
    "3mf": Download("maze-solution.3mf", ANSWER),
    "tiled": Download("maze-tiled.zip"),
    "json": Download("maze.json"),
}
DOWNLOADS = USUAL | FOR_MAKERS
MARBLE_MAZES = "stl", "3mf"
#: These fill a machine's own bed, and not the paper that the maze was made for.
ON_A_BED = "laser", "dxf", *MARBLE_MAZES
#: The balls that are offered: common bearings, and a toy marble.
BALLS = "3mm", "4mm", "5mm", "6mm", "8mm", "10mm", "16mm"


def file_of(puzzle: Puzzle, kind: str, screen: str = "") -> bytes:
    """Return the contents of one kind of download. `screen` is the size for a wallpaper."""
    name, keywords, method = DOWNLOADS[kind]
    if kind == "tiled":  # a map needs its tile set beside it
        with TemporaryDirectory() as folder:
            return zipped(puzzle.save(Path(folder, "maze.tmj")))
    if kind == "wallpaper":
        # It has the colours on show. Once saved, a maze is not made anew to fit a screen.
        keywords = {"screen": pixels_of(screen), "theme": theme_of(puzzle)}
        puzzle = load(file_of(puzzle, "json"))
        check_range("screen's longer side", max(keywords["screen"]), MIN_PIXELS, LIMITS["screen"])
    if kind == "game":  # it speaks the language of its puzzle, which a maze for a screen lacks
        puzzle = make(file_of(puzzle, "json"), language=language())
    if kind in ON_A_BED:  # a saved maze has forgotten its paper
        puzzle = load(file_of(puzzle, "json"))
    file = io.BytesIO()
    write = getattr(puzzle, method)
    write(file, format=_suffix(name), **keywords)
    return file.getvalue()


def marble_maze(puzzle: Puzzle, kind: str, ball: str | None) -> Response:
    """Return its download, with the ball's millimetres in a header. None is the largest ball."""
    name, keywords, _ = DOWNLOADS[kind]
    on_its_bed = make(file_of(puzzle, "json"), ball=ball)
    file = io.BytesIO()
    on_its_bed.save(file, format=_suffix(name), **keywords)
    response = attachment(name, file.getvalue())
    response.headers["Ball"] = f"{marble_ball(on_its_bed):g}"
    return response


def zipped(paths: Iterable[Path]) -> bytes:
    file = io.BytesIO()
    with ZipFile(file, "w") as archive:
        for path in paths:
            archive.write(path, path.name)
    return file.getvalue()


def attachment(name: str, data: bytes) -> Response:
    """Return a response that a browser saves under this name."""
    kind = FORMATS[_suffix(name)].media_type if _suffix(name) in FORMATS else "application/zip"
    headers = {"Content-Disposition": f"attachment; filename={name}"}
    return Response(data, headers=headers, mimetype=kind)


def _suffix(name: str) -> str:
    return name.rpartition(".")[2]

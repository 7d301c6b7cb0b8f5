"""The drawing page. It keeps nothing: the browser holds the maze, and sends it back to save it."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from flask import Blueprint, Response, abort, render_template, request
from PIL import Image, ImageDraw

from picmaze.api.making import make
from picmaze.api.puzzle import Puzzle
from picmaze.api.writing import playable
from picmaze.errors import PicmazeError
from picmaze.look import SCREEN_LOOK, THEMES, pixels_of
from picmaze.options import LEVELS, Options, check_range
from picmaze.output.html import player_asset

MAX_UPLOAD = 40_000_000
MAX_SIDE = 200
MAX_SCREEN_SIDE = 4096
MAX_CHARACTERS = 40
AT_ONCE, QUEUE_SECONDS = 2, 2
SIZES = {"Auto": "", "Small": 24, "Medium": 40, "Large": 64, "Huge": 100}
ASSET_TYPES = {"css": "text/css", "js": "text/javascript"}
SAVES = {
    "picture": ("maze.png", "image/png"),
    "answer": ("maze-solution.png", "image/png"),
    "wallpaper": ("maze-wallpaper.png", "image/png"),
    "gif": ("maze.gif", "image/gif"),
    "pdf": ("maze.pdf", "application/pdf"),
}


def warm_up() -> None:
    """Pay for the imports now, so that the first drawing is as quick as the rest."""
    ring = Image.new("L", (64, 64), 255)
    ImageDraw.Draw(ring).ellipse((8, 8, 56, 56), width=2)
    make(ring, size=12)


def draw_pages() -> Blueprint:
    pages = Blueprint("draw", __name__, template_folder="pages", static_folder="static")
    slots = threading.BoundedSemaphore(AT_ONCE)

    @contextmanager
    def working() -> Iterator[None]:
        if not slots.acquire(timeout=QUEUE_SECONDS):
            abort(503, "picmaze is busy with other mazes; try again in a moment.")
        try:
            yield
        finally:
            slots.release()

    @pages.get("/")
    def index() -> str:
        return render_template(
            "draw.html",
            sizes=SIZES,
            levels=LEVELS,
            level=Options.difficulty,
            themes=THEMES,
            theme=SCREEN_LOOK.theme,
            max_upload=MAX_UPLOAD,
            max_characters=MAX_CHARACTERS,
        )

    @pages.get("/player.<any(css, js):kind>")
    def player(kind: str) -> Response:
        return Response(player_asset(f"player.{kind}"), mimetype=ASSET_TYPES[kind])

    @pages.post("/maze")
    def maze() -> dict[str, Any]:
        with working():
            puzzle = _requested_puzzle()
            return playable(puzzle._maze, puzzle._look) | {"coarse": bool(puzzle.size_needed)}

    @pages.post(f"/save/<any({', '.join(SAVES)}):kind>")
    def save(kind: str) -> Response:
        name, mimetype = SAVES[kind]
        with working(), TemporaryDirectory() as folder:
            _write(_requested_puzzle(), kind, Path(folder))
            data = Path(folder, name).read_bytes()
        return Response(
            data, headers={"Content-Disposition": f"attachment; filename={name}"}, mimetype=mimetype
        )

    return pages


def _requested_puzzle() -> Puzzle:
    """From the text in the query, or the picture or saved maze in the body."""
    choices: dict[str, Any] = {
        name: request.args[name]
        for name in ("text", "difficulty", "theme")
        if request.args.get(name)
    }
    for name in ("size", "seed"):
        if value := request.args.get(name):
            choices[name] = int(value) if value.isdecimal() and len(value) < 12 else value
    check_range("size", choices.get("size", MAX_SIDE), 2, MAX_SIDE)
    if len(choices.get("text", "")) > MAX_CHARACTERS:
        raise PicmazeError(f"That is a lot to hide; type up to {MAX_CHARACTERS} characters.")
    puzzle = make(None if "text" in choices else request.get_data(cache=False), **choices)
    if max(puzzle.size) > MAX_SIDE and "text" in choices:
        choices["size"] = MAX_SIDE
        puzzle = make(**choices)
    if max(puzzle.size) > MAX_SIDE:
        raise PicmazeError(
            f"This page plays mazes of up to {MAX_SIDE} cells a side; use a smaller one."
        )
    return puzzle


def _write(puzzle: Puzzle, kind: str, folder: Path) -> None:
    path = folder / SAVES["picture" if kind == "answer" else kind][0]
    if kind == "wallpaper":
        screen = pixels_of(request.args.get("screen", ""))
        check_range("screen's longer side", max(screen), 16, MAX_SCREEN_SIDE)
        puzzle.wallpaper(path, screen=screen)
    elif kind == "gif":
        puzzle.animate(path)
    elif kind == "pdf":
        puzzle.save(path, theme="print")
    else:
        puzzle.save(path)

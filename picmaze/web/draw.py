"""The drawing page. It keeps nothing: the browser holds the maze, and sends it back to save it."""

import io
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

from flask import Blueprint, Response, abort, render_template, request
from PIL import Image, ImageDraw

from picmaze.api.making import make
from picmaze.api.puzzle import Puzzle, game_of
from picmaze.checks import check_range
from picmaze.errors import PicmazeError
from picmaze.look import SCREEN_LOOK, THEMES, pixels_of
from picmaze.options import LEVELS, Options
from picmaze.web.assets import serve_assets

MAX_UPLOAD = 40_000_000
MAX_SIDE = 200
MAX_SCREEN_SIDE = 4096
MAX_CHARACTERS = 40
AT_ONCE, QUEUE_SECONDS = 2, 45  # a whole class may press the button together
SIZES = {"Auto": "", "Small": 24, "Medium": 40, "Large": 64, "Huge": 100}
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
    pages = Blueprint("draw", __name__, template_folder="pages")
    serve_assets(pages)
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

    @pages.post("/maze")
    def maze() -> dict[str, Any]:
        upload = _upload()
        with working():
            puzzle, saved = _requested_puzzle(upload), io.BytesIO()
            puzzle.save(saved, format="json")
            coarse = bool(puzzle.size_needed)
            return {"game": game_of(puzzle), "saved": saved.getvalue().decode(), "coarse": coarse}

    @pages.post(f"/save/<any({', '.join(SAVES)}):kind>")
    def save(kind: str) -> Response:
        (name, mimetype), upload, file = SAVES[kind], _upload(), io.BytesIO()
        with working():
            _write(_requested_puzzle(upload), kind, file)
        headers = {"Content-Disposition": f"attachment; filename={name}"}
        return Response(file.getvalue(), headers=headers, mimetype=mimetype)

    return pages


def _upload() -> bytes:
    """Read before the work is queued, so that a stalled phone holds no one up."""
    request.max_content_length = MAX_UPLOAD
    return request.get_data(cache=False)


def _requested_puzzle(upload: bytes) -> Puzzle:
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
        raise PicmazeError("That is a lot to hide", f"type up to {MAX_CHARACTERS} characters")
    puzzle = make(None if "text" in choices else upload, **choices)
    if max(puzzle.size) > MAX_SIDE and "text" in choices:
        choices["size"] = MAX_SIDE
        puzzle = make(**choices)
    if max(puzzle.size) > MAX_SIDE:
        raise PicmazeError(
            f"This page plays mazes of up to {MAX_SIDE} cells a side", "use a smaller one"
        )
    return puzzle


def _write(puzzle: Puzzle, kind: str, file: IO[bytes]) -> None:
    if kind == "wallpaper":
        screen = pixels_of(request.args.get("screen", ""))
        check_range("screen's longer side", max(screen), 16, MAX_SCREEN_SIDE)
        puzzle.wallpaper(file, format="png", screen=screen)
    elif kind == "gif":
        puzzle.animate(file, format="gif")
    elif kind == "pdf":
        puzzle.save(file, format="pdf", theme="print")
    else:
        puzzle.save(file, format="png", solved=kind == "answer")

"""The drawing page. It keeps nothing: the browser holds the maze, and sends it back to save it."""

import io
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

from flask import Blueprint, Response, abort, render_template, request
from PIL import Image, ImageDraw, ImageOps

from picmaze.api.ink import find_ink
from picmaze.api.making import make
from picmaze.api.puzzle import Puzzle, game_of
from picmaze.apps.web.assets import player_version, serve_assets
from picmaze.apps.web.menus import MENUS, SAVES, menu_for, options_asked_for
from picmaze.apps.web.messages import NOTHING_FOUND, advice_on
from picmaze.apps.web.puzzles import MAX_CHARACTERS, is_too_fine_to_print, requested_puzzle
from picmaze.errors import Kind, PicmazeError
from picmaze.options.checks import check_range
from picmaze.options.formats import FORMATS
from picmaze.options.look import SCREEN_LOOK, THEMES, pixels_of
from picmaze.options.maze import Options
from picmaze.picture.decode.files import decode
from picmaze.player.page import player_html, player_words
from picmaze.system.data_urls import data_url

MAX_UPLOAD = 40_000_000
MAX_SCREEN_SIDE = 4096
SHOWN_SIDE = 900  # pixels, of a photo and of its ink
AT_ONCE, QUEUE_SECONDS = 2, 45  # a whole class may press the button together


def warm_up() -> None:
    """Pay for the imports now, so that the first drawing is as quick as the rest."""
    ring = Image.new("L", (64, 64), 255)
    ImageDraw.Draw(ring).ellipse((8, 8, 56, 56), width=2)
    make(ring, size=12)


def draw_pages() -> Blueprint:
    pages = Blueprint("draw", __name__, template_folder="pages")
    serve_assets(pages)
    slots, version = threading.BoundedSemaphore(AT_ONCE), player_version()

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
            menus=MENUS,
            trace=menu_for("trace"),
            saves=SAVES,
            themes=THEMES,
            theme=SCREEN_LOOK.theme,
            rule=player_html("rule.html", "en"),
            controls=player_html("controls.html", "en"),
            words=player_words("en"),
            version=version,
            max_upload=MAX_UPLOAD,
            max_characters=MAX_CHARACTERS,
            max_screen_side=MAX_SCREEN_SIDE,
        )

    @pages.post("/found")
    def found() -> dict[str, Any]:
        upload = _upload()
        with working():
            return _what_is_in(upload)

    @pages.post("/maze")
    def maze() -> dict[str, Any]:
        upload = _upload()
        with working():
            puzzle = requested_puzzle(request.args, upload)
            puzzle.save(saved := io.BytesIO(), format="json")
            return {
                "game": game_of(puzzle),
                "saved": saved.getvalue().decode(),
                "advice": advice_on(puzzle.warnings, request.args),
                "narrow": is_too_fine_to_print(puzzle),
            }

    @pages.post(f"/save/<any({', '.join(SAVES)}):kind>")
    def save(kind: str) -> Response:
        upload, file = _upload(), io.BytesIO()
        with working():
            _write(requested_puzzle(request.args, upload), kind, file)
        stem, suffix = SAVES[kind].stem, SAVES[kind].format
        headers = {"Content-Disposition": f"attachment; filename={stem}.{suffix}"}
        return Response(file.getvalue(), headers=headers, mimetype=FORMATS[suffix].media_type)

    return pages


def _upload() -> bytes:
    """Read before the work is queued, so that a stalled phone holds no one up."""
    request.max_content_length = MAX_UPLOAD
    return request.get_data(cache=False)


def _what_is_in(upload: bytes) -> dict[str, Any]:
    """The ink, and the whole picture for cropping, since a browser cannot show every format."""
    asked = {name: request.args.get(name, "") for name in ("trace", "crop")}
    options, picture = Options(**options_asked_for(asked)), decode(upload, "The picture")
    whole = {"picture": _thumbnail_url(picture, "webp")}
    try:
        ink, is_portrait = find_ink(upload, options)
    except PicmazeError as error:
        if error.problem.kind is not Kind.BLANK:
            raise
        return whole | {"ink": None, "problem": NOTHING_FOUND}
    return whole | {"ink": _thumbnail_url(ink.convert("L"), "png"), "isPortrait": is_portrait}


def _thumbnail_url(image: Image.Image, kind: str) -> str:
    ImageOps.contain(image, (SHOWN_SIDE, SHOWN_SIDE)).save(file := io.BytesIO(), kind)
    return data_url(FORMATS[kind].media_type, file.getvalue())


def _write(puzzle: Puzzle, kind: str, file: IO[bytes]) -> None:
    format = SAVES[kind].format
    if kind == "wallpaper":
        screen = pixels_of(request.args.get("screen", ""))
        check_range("screen's longer side", max(screen), 16, MAX_SCREEN_SIDE)
        puzzle.wallpaper(file, format=format, screen=screen)
    elif FORMATS[format].kind == "film":
        puzzle.animate(file, format=format)
    else:
        theme = "print" if format == "pdf" else None
        puzzle.save(file, format=format, solved=kind == "answer", theme=theme)

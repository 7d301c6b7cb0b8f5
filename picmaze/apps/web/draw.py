"""The drawing page. It keeps nothing: the browser holds the maze, and sends it back to save it."""

import io
import threading
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

from flask import Blueprint, Response, abort, render_template, request
from PIL import Image, ImageDraw, ImageOps

from picmaze.api.finding import find_ink
from picmaze.api.making import make
from picmaze.api.puzzle import Puzzle, game_of
from picmaze.apps.web.assets import player_version, serve_assets
from picmaze.apps.web.menus import MENUS, READINGS, SAVES
from picmaze.apps.web.messages import NOTHING_FOUND, advice_on
from picmaze.apps.web.orders import MAX_CHARACTERS, is_too_fine_to_print, ordered_puzzle
from picmaze.errors import Kind, PicmazeError
from picmaze.options.checks import check_range
from picmaze.options.look import SCREEN_LOOK, THEMES, pixels_of
from picmaze.options.maze import Options
from picmaze.picture.decode.files import decode
from picmaze.player.page import player_asset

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
            readings=READINGS,
            saves=SAVES,
            themes=THEMES,
            theme=SCREEN_LOOK.theme,
            rule=player_asset("rule.html"),
            controls=player_asset("controls.html"),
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
            puzzle = ordered_puzzle(request.args, upload)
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
            _write(ordered_puzzle(request.args, upload), kind, file)
        headers = {"Content-Disposition": f"attachment; filename={SAVES[kind].name}"}
        return Response(file.getvalue(), headers=headers, mimetype=SAVES[kind].mimetype)

    return pages


def _upload() -> bytes:
    """Read before the work is queued, so that a stalled phone holds no one up."""
    request.max_content_length = MAX_UPLOAD
    return request.get_data(cache=False)


def _what_is_in(upload: bytes) -> dict[str, Any]:
    """The whole picture comes too, to crop: a browser cannot show all that picmaze can read."""
    choices: dict[str, Any] = {n: request.args[n] for n in ("trace", "crop") if request.args.get(n)}
    options, picture = Options(**choices), decode(upload, "The picture")
    whole = {"picture": _data_address(picture, "webp")}
    try:
        ink, is_portrait = find_ink(upload, options)
    except PicmazeError as error:
        if error.problem.kind is not Kind.BLANK:
            raise
        return whole | {"ink": None, "problem": NOTHING_FOUND}
    return whole | {"ink": _data_address(ink.convert("L"), "png"), "isPortrait": is_portrait}


def _data_address(image: Image.Image, kind: str) -> str:
    ImageOps.contain(image, (SHOWN_SIDE, SHOWN_SIDE)).save(file := io.BytesIO(), kind)
    return f"data:image/{kind};base64,{b64encode(file.getvalue()).decode()}"


def _write(puzzle: Puzzle, kind: str, file: IO[bytes]) -> None:
    if kind == "wallpaper":
        screen = pixels_of(request.args.get("screen", ""))
        check_range("screen's longer side", max(screen), 16, MAX_SCREEN_SIDE)
        puzzle.wallpaper(file, format="png", screen=screen)
    elif kind == "gif":
        puzzle.animate(file, format="gif")
    elif kind == "game":
        puzzle.save(file, format="html")
    elif kind == "pdf":
        puzzle.save(file, format="pdf", theme="print")
    else:
        puzzle.save(file, format="png", solved=kind == "answer")

"""A page from which a phone saves just the files that it was offered."""

import mimetypes
from collections.abc import Sequence
from pathlib import Path

from flask import Blueprint, Response, abort, render_template, send_file

from picmaze.errors import PicmazeError
from picmaze.output.html import player_asset

SHOWN = (".png", ".jpg", ".jpeg", ".gif", ".webp")


def share_pages(files: Sequence[Path]) -> Blueprint:
    for file in files:
        if not file.is_file():
            raise PicmazeError(f"There is no file {file}; check the path.")
    pages = Blueprint("share", __name__, template_folder="pages")
    names = [file.name.encode(errors="replace").decode() for file in files]
    names = [" ".join(name.split()) for name in names]

    @pages.get("/")
    def index() -> str:
        return render_template("share.html", names=names, shown=SHOWN)

    @pages.get("/player.css")
    def style() -> Response:
        return Response(player_asset("player.css"), mimetype="text/css")

    @pages.get("/<int:number>")
    def download(number: int) -> Response:
        if number >= len(files) or not files[number].is_file():
            abort(404)
        kind = mimetypes.guess_type(names[number])[0] or "application/octet-stream"
        return send_file(files[number].resolve(), kind, True, names[number], etag=False)

    return pages

"""A page from which a phone saves just the files that it was offered."""

import mimetypes
import time
from collections.abc import Sequence
from math import ceil
from pathlib import Path

from flask import Blueprint, Response, abort, render_template, send_file

from picmaze.apps.web.assets import serve_assets
from picmaze.errors import unreadable
from picmaze.options.formats import FORMATS, GALLERY_SUFFIXES

TYPES = mimetypes.MimeTypes().types_map[True]  # Python's own table: the system's can be wrong
TYPES |= {f".{name}": row.media_type for name, row in FORMATS.items()}
SHOWN = tuple(suffix for suffix in GALLERY_SUFFIXES if TYPES[suffix].startswith("image/"))


def share_pages(files: Sequence[Path], seconds: float) -> Blueprint:
    for file in files:
        try:
            file.open("rb").close()
        except OSError as error:
            raise unreadable(file, error) from error
    pages = Blueprint("share", __name__, template_folder="pages")
    serve_assets(pages)
    names = [" ".join(file.name.encode(errors="replace").decode().split()) for file in files]
    closes = time.time() + seconds

    @pages.get("/")
    def index() -> str:
        present = {at: name for at, name in enumerate(names) if files[at].is_file()}
        minutes = ceil((closes - time.time()) / 60)
        at = time.strftime("%H:%M", time.localtime(closes))
        return render_template("share.html", names=present, shown=SHOWN, minutes=minutes, at=at)

    @pages.get("/<int:number>")
    def download(number: int) -> Response:
        if number >= len(files) or not files[number].is_file():
            abort(404)
        kind = TYPES.get(files[number].suffix.lower(), "application/octet-stream")
        return send_file(files[number].resolve(), kind, True, names[number], etag=False)

    return pages

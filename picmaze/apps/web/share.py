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

#: The media type of each suffix, from Python's own table of standard ones. A system's can be wrong.
_, TYPES = mimetypes.MimeTypes().types_map
TYPES |= {f".{name}": row.media_type for name, row in FORMATS.items()}
#: The suffixes of the files that the page shows as pictures.
SHOWN = tuple(suffix for suffix in GALLERY_SUFFIXES if TYPES[suffix].startswith("image/"))


def share_pages(files: Sequence[Path], seconds: float) -> Blueprint:
    """Return the routes of a page that lists these files, and says that it closes in `seconds`.

    A file is asked for by its number in the list, so no other path can be reached.
    """
    for file in files:
        try:
            file.open("rb").close()
        except OSError as error:
            raise unreadable(file, error) from error
    pages = Blueprint("share", __name__, template_folder="pages")
    serve_assets(pages)
    names = [_printable(file.name) for file in files]
    closes = time.time() + seconds

    @pages.get("/")
    def index() -> str:
        present = {number: name for number, name in enumerate(names) if files[number].is_file()}
        minutes = ceil((closes - time.time()) / 60)
        at = time.strftime("%H:%M", time.localtime(closes))
        return render_template("share.html", names=present, shown=SHOWN, minutes=minutes, at=at)

    @pages.get("/<int:number>")
    def download(number: int) -> Response:
        if number >= len(files) or not files[number].is_file():
            abort(404)
        kind = TYPES.get(files[number].suffix.lower(), "application/octet-stream")
        path = files[number].resolve()
        return send_file(path, kind, as_attachment=True, download_name=names[number], etag=False)

    return pages


def _printable(name: str) -> str:
    """Return a file's name on one line, with any bytes that are not text replaced."""
    text = name.encode(errors="replace").decode()
    return " ".join(text.split())

"""Every format that picmaze writes. Each has a writer in `api.writing`."""

from typing import Literal, NamedTuple


class Format(NamedTuple):
    media_type: str
    #: An image is one picture of a maze, and so can be a wallpaper too. A document is any other
    #: file to read or open. A thing is for a machine or a game to load. A film is an animation.
    kind: Literal["image", "document", "thing", "film"]
    #: Whether the solution is written to a second file.
    has_answer: bool = False
    is_binary: bool = True
    #: Whether a phone's gallery shows it.
    in_gallery: bool = False


#: By suffix, but for "frames", which is numbered PNG files.
FORMATS = {
    "png": Format("image/png", "image", has_answer=True, in_gallery=True),
    "svg": Format("image/svg+xml", "image", has_answer=True, is_binary=False),
    "pdf": Format("application/pdf", "document", has_answer=True),
    "json": Format("application/json", "document", is_binary=False),
    "txt": Format("text/plain", "document", is_binary=False),
    "html": Format("text/html", "document", is_binary=False),
    "dxf": Format("image/vnd.dxf", "thing", has_answer=True, is_binary=False),
    "stl": Format("model/stl", "thing"),
    "3mf": Format("model/3mf", "thing", has_answer=True),
    "tmj": Format("application/json", "thing", has_answer=True, is_binary=False),
    "gif": Format("image/gif", "film", in_gallery=True),
    "webp": Format("image/webp", "film", in_gallery=True),
    "mp4": Format("video/mp4", "film", in_gallery=True),
    "frames": Format("image/png", "film"),
}
# The names of the formats that each command takes.
STILLS = tuple(name for name, row in FORMATS.items() if row.kind in ("image", "document"))
STILLS_AND_THINGS = tuple(name for name, row in FORMATS.items() if row.kind != "film")
FILMS = tuple(name for name, row in FORMATS.items() if row.kind == "film")
WALLPAPERS = tuple(name for name, row in FORMATS.items() if row.kind in ("image", "film"))
#: Photos can be sent to a phone too, though picmaze writes none.
GALLERY_SUFFIXES = (*(f".{name}" for name in FORMATS if FORMATS[name].in_gallery), ".jpg", ".jpeg")

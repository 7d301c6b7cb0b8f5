"""Choose the writer for each format, and hand it what it takes.

A *target* is where a file goes: a path, a default name that may yet get a number, or a stream. A
*kind* is the name of a format, such as "png". A target's suffix gives its kind, and a stream's must
be `chosen`.
"""

import io
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from pkgutil import resolve_name
from typing import IO, Any, NamedTuple

from PIL import Image

from picmaze.errors import PicmazeError
from picmaze.model.maze import Maze
from picmaze.options.formats import FORMATS, STILLS_AND_THINGS
from picmaze.options.look import Look, Pixels
from picmaze.options.paper import Paper
from picmaze.output.files import FileSet
from picmaze.output.names import FileName, Target, companion, format_of
from picmaze.output.raster.painter import still
from picmaze.output.raster.png import save_png
from picmaze.output.raster.preview import side_by_side
from picmaze.output.vector.svg import write_svg
from picmaze.output.video.frames import Reel
from picmaze.output.video.mp4 import require_video
from picmaze.output.video.sequence import write_sequence
from picmaze.page.pictures import on_paper, on_screen
from picmaze.pipeline.request import Made
from picmaze.scene.screen import FILM_SIDE, framed
from picmaze.scene.shapes import Film
from picmaze.scene.view import View
from picmaze.system.workers import Progress


class Document(NamedTuple):
    """All that the writer of a document is given."""

    maze: Maze
    look: Look
    paper: Paper
    solved: bool


class StillFile(NamedTuple):
    """One file that is to be written, of any format but an animation's."""

    target: Target
    #: Its format, such as "png".
    kind: str
    #: Whether it is the answer, and not the puzzle.
    solved: bool


#: By the kind of its format, a writer takes a `Scene`, a `Document`, a `ThingToWrite` or a `Reel`.
#: Each is imported only when it is used, as all of them together would slow the start.
WRITERS = {
    "png": "output.raster.png:write_png",
    "svg": "output.vector.svg:write_svg",
    "pdf": "api.documents:write_sheet",
    "json": "api.documents:write_saved",
    "txt": "api.documents:write_text",
    "html": "api.documents:write_game",
    "dxf": "api.things:write_cutting",
    "stl": "api.things:write_solid",
    "3mf": "api.things:write_parts",
    "tmj": "api.things:write_map",
    "gif": "output.video.gif:write_gif",
    "webp": "output.video.webp:write_webp",
    "mp4": "output.video.mp4:write_mp4",
}


def writer_of(kind: str) -> Callable[[Any, IO[bytes]], None]:
    writer: Callable[[Any, IO[bytes]], None] = resolve_name(f"picmaze.{WRITERS[kind]}")
    return writer


def checked_format(target: Target, formats: tuple[str, ...], chosen: str | None = None) -> str:
    """Return a target's kind, or refuse one that is not among `formats` or lacks its library."""
    kind = format_of(target, formats, chosen)
    if kind == "mp4":
        require_video()
    return kind


def still_files(
    targets: Sequence[Target], chosen: str | None = None, solved: bool | None = None
) -> Iterator[StillFile]:
    """Yield the files to write for these targets.

    Unless `solved` asks for just the puzzle or just the answer, a named file gets its answer beside
    it, if its format has one.
    """
    for target in targets:
        kind = format_of(target, STILLS_AND_THINGS, chosen)
        yield StillFile(target, kind, bool(solved))
        if solved is None and FORMATS[kind].has_answer and isinstance(target, FileName):
            yield StillFile(companion(target, "solution"), kind, solved=True)


def still_bytes(
    maze: Maze, kind: str, solved: bool, look: Look, pixels: Pixels | None, paper: Paper
) -> bytes:
    """Return the contents of an image or a document."""
    file = io.BytesIO()
    has_chosen_paper = paper != Paper()
    if kind == "svg" and has_chosen_paper and not pixels:
        write_svg(on_paper(maze, paper, look, solved), file, on_paper=True)
    elif FORMATS[kind].kind == "image":
        writer_of(kind)(on_screen(maze, look, pixels, solved), file)
    else:
        writer_of(kind)(Document(maze, look, paper, solved), file)
    return file.getvalue()


def write_picture(view: View, kind: str, solved: bool, file: IO[bytes]) -> None:
    """Write an image of a maze that has been placed already, as on a wallpaper."""
    writer_of(kind)(view.answer() if solved else view.puzzle(), file)


def preview_bytes(made: Made, look: Look) -> bytes:
    """Return a PNG of the picture, the ink that was found in it and the solution, side by side."""
    if not made.report:
        raise PicmazeError("Only a picture or a text has a preview", "leave `preview` out")
    ink = Image.fromarray(~made.report.ink)
    answer = still(framed(made.maze, look, None, FILM_SIDE).answer())
    file = io.BytesIO()
    save_png(side_by_side(made.report.picture, ink, answer), file)
    return file.getvalue()


def write_film(
    files: FileSet, target: Target, kind: str, film: Film, progress: Progress | None
) -> None:
    """Write an animation into the set of files, as one file or as numbered frames."""
    reel = Reel(film, progress)
    if isinstance(target, Path) and kind == "frames":
        write_sequence(reel, files, target)
        return
    with files.open(target) as file:
        writer_of(kind)(reel, file)

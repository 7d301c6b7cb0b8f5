"""Choose the scene and the writer for each format."""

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
    kind = format_of(target, formats, chosen)
    if kind == "mp4":
        require_video()
    return kind


def still_files(
    targets: Sequence[Target], chosen: str | None = None, solved: bool | None = None
) -> Iterator[tuple[Target, str, bool]]:
    """Each file to write, its format, and whether it is the answer."""
    for target in targets:
        kind = format_of(target, STILLS_AND_THINGS, chosen)
        yield target, kind, bool(solved)
        if solved is None and FORMATS[kind].has_answer and isinstance(target, FileName):
            yield companion(target, "solution"), kind, True


def still_bytes(
    maze: Maze, kind: str, solved: bool, look: Look, pixels: Pixels | None, paper: Paper
) -> bytes:
    file = io.BytesIO()
    if kind == "svg" and paper != Paper() and not pixels:
        write_svg(on_paper(maze, paper, look, solved), file, on_paper=True)
    elif FORMATS[kind].kind == "image":
        writer_of(kind)(on_screen(maze, look, pixels, solved), file)
    else:
        writer_of(kind)(Document(maze, look, paper, solved), file)
    return file.getvalue()


def write_picture(view: View, kind: str, solved: bool, file: IO[bytes]) -> None:
    writer_of(kind)(view.answer() if solved else view.puzzle(), file)


def preview_bytes(made: Made, look: Look) -> bytes:
    if not made.report:
        raise PicmazeError("Only a picture or a text has a preview", "leave `preview` out")
    answer, file = still(framed(made.maze, look, None, FILM_SIDE).answer()), io.BytesIO()
    save_png(side_by_side(made.report.picture, Image.fromarray(~made.report.ink), answer), file)
    return file.getvalue()


def write_film(
    files: FileSet, target: Target, kind: str, film: Film, progress: Progress | None
) -> None:
    reel = Reel(film, progress)
    if isinstance(target, Path) and kind == "frames":
        write_sequence(reel, files, target)
        return
    with files.open(target) as file:
        writer_of(kind)(reel, file)

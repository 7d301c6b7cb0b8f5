"""`picmaze make`."""

from pathlib import Path
from typing import Any

import click

from picmaze.cli import console, flags
from picmaze.errors import PicmazeError
from picmaze.look import SCREEN_LOOK, Look, pixels_of
from picmaze.options import Options, take

EXAMPLES = """\b
Examples:
  picmaze make drawing.png
  picmaze make --text "Happy birthday" --theme candy -o card.svg
  picmaze make --plain --size 35x50 -o maze.pdf
  picmaze make drawings --out-dir mazes"""
FORMATS = ("png", "svg", "pdf", "json", "txt", "html")


@click.command(epilog=EXAMPLES)
@click.argument("pictures", nargs=-1, type=flags.FILE, metavar="[PICTURE]...")
@flags.output("NAME-maze.png", f"{', '.join(FORMATS)}; - prints text")
@click.option("--out-dir", type=flags.FILE, metavar="FOLDER", help="Where default names go.")
@click.option(
    "--format",
    "formats",
    type=flags.choice(FORMATS),
    multiple=True,
    default=FORMATS[:1],
    help="The format for default names; may be repeated.",
)
@flags.maze_flags()
@flags.look_flags(SCREEN_LOOK)
@flags.pixels
@click.option("--preview", type=flags.FILE, metavar="FILE", help="A PNG of picture, ink and route.")
@flags.workers
@flags.send
@flags.device
def make(
    pictures: tuple[Path, ...],
    outputs: tuple[Path, ...],
    out_dir: Path | None,
    formats: tuple[str, ...],
    text: str | None,
    plain: bool,
    pixels: str | None,
    preview: Path | None,
    workers: int | None,
    send: bool,
    device: str | None,
    **choices: Any,
) -> int:
    """Make a maze and its answer.

    PICTURE is a drawing, photo, SVG, saved maze or folder; - reads standard input.
    """
    from picmaze.api import batch
    from picmaze.api.sources import gather, one_source
    from picmaze.api.writing import answer_path
    from picmaze.output.files import Staging

    look, options = take(Look, choices), Options(**choices)
    if pictures and text is None and not plain:
        sources = gather(map(console.picture_from, pictures))
    else:
        sources = [one_source(pictures[0] if pictures else None, text, plain)]
    alone, printed = len(sources) == 1, Path("-") in outputs
    if not alone and (outputs or preview):
        raise PicmazeError(
            "-o and --preview are for one picture; for many, use --out-dir and --format."
        )
    folder = out_dir or Path()
    named = [folder / path for path in dict.fromkeys(outputs) if path != Path("-")]
    defaults = batch.default_outputs(sources, folder, [f".{kind}" for kind in formats])
    places = [[(path, answer_path(path)) for path in named]] if outputs else list(defaults)
    if send:
        console.check_sendable(path for path, _ in places[0])
    size = pixels_of(pixels) if pixels else None
    tasks = [
        batch.Task(source, options, look, place, size, preview, alone)
        for source, place in zip(sources, places, strict=True)
    ]

    written, failed = [], False
    with Staging() as folders:
        folders.make_folder(folder)
        results = [batch.carry_out(tasks[0])] if alone else batch.carry_out_all(tasks, workers)
        for done, result in enumerate(results, 1):
            if isinstance(result, PicmazeError):
                console.note(f"Left out: {result}")
                failed = True
                continue
            if printed:
                click.echo(str(result.puzzle), nl=False)
            else:
                console.list_files(result.files)
            name = result.source.name
            console.describe(
                result.puzzle, name, "" if alone else f"[{done}/{len(tasks)}] {name}: "
            )
            written += [path for path in result.files if path != preview]
    if send:
        console.send_to_gallery(written, device)
    return int(failed)

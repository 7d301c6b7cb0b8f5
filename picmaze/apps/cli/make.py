"""`picmaze make`."""

import sys
from pathlib import Path
from typing import Any

import click

from picmaze.apps.cli import console, flags
from picmaze.apps.cli.paths import wildcards
from picmaze.errors import PicmazeError, Problem
from picmaze.options.formats import FORMATS, STILLS_AND_THINGS
from picmaze.options.look import SCREEN_LOOK, Look, pixels_of
from picmaze.options.making import MACHINE_FORMATS, Making
from picmaze.options.maze import Options
from picmaze.options.paper import DEFAULT_PAPER, Paper
from picmaze.options.story import USUAL_STORY, PuzzleStory
from picmaze.options.table import Need, take
from picmaze.output.names import DefaultName, Target

EXAMPLES = """\b
Examples:
  picmaze make drawing.png
  picmaze make --text "Happy birthday" --theme candy --card
  picmaze make --subject turtle -o turtle.pdf
  picmaze make --plain --size 35x50 -o maze.pdf
  picmaze make drawings --out-dir mazes"""
STANDARD_OUTPUT = Path("-")


@click.command(cls=flags.Command, epilog=EXAMPLES)
@click.argument("pictures", nargs=-1, type=flags.FILE, callback=wildcards, metavar="[PICTURE]...")
@flags.output("NAME-maze.png", STILLS_AND_THINGS, "; - is standard output")
@flags.subject
@flags.text
@flags.plain
@flags.puzzles
@flags.table(Options)
@flags.table(PuzzleStory)
@flags.table(Look, SCREEN_LOOK.chosen())
@flags.table(Paper, {"paper": f"{DEFAULT_PAPER}, if a PDF is written"})
@flags.table(Making)
@flags.pixels
@flags.file_flag("--out-dir", type=flags.FILE, metavar="FOLDER", help="Where default names go.")
@flags.file_flag(
    "--format",
    "formats",
    type=flags.choice(STILLS_AND_THINGS),
    multiple=True,
    show_default="png; pdf for a card or tiles; a machine's own; txt for -",
    help="The format for default names, or for -o -; may be repeated.",
    needs=Need.DEFAULT_NAME,
)
@flags.file_flag(
    "--preview",
    type=flags.FILE,
    metavar="FILE",
    help="A PNG of picture, ink and route.",
    **flags.ONCE,
)
@flags.workers
@flags.send
@flags.device
def make(
    pictures: tuple[Path, ...],
    outputs: tuple[Path, ...],
    out_dir: Path | None,
    formats: tuple[str, ...],
    texts: tuple[str, ...],
    subjects: tuple[str, ...],
    plain: bool,
    puzzles: int | None,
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
    from picmaze.api.machines import check_outputs
    from picmaze.api.making import Outputs
    from picmaze.api.puzzle import marble_size
    from picmaze.api.writing import checked_format
    from picmaze.book.choosing import chosen
    from picmaze.pipeline.request import Request
    from picmaze.pipeline.resolve import refuse_changes_to_a_saved_maze
    from picmaze.scene.screen import check_fits
    from picmaze.subjects.sources import subject_sources
    from picmaze.system.sources import Source, gather, one_source

    found, passed_over = gather(map(console.picture_from, pictures))
    console.note_passed_over(passed_over)
    given: list[Source | None] = [*found, *subject_sources(subjects)] or [None]
    story = take(PuzzleStory, choices)
    plain = plain or (story.trail is not None and given == [None] and not texts)
    sources = [one_source(each, text, plain) for each in given for text in texts or [None]]
    sources = chosen(sources, puzzles)
    alone, folder = len(sources) == 1, out_dir or Path()
    if not alone and (outputs or preview):
        raise PicmazeError("A file's name is for one maze", "for many, use `out_dir` and `format`")

    making = take(Making, choices)
    formats = formats or (MACHINE_FORMATS[making.made_for][:1] if making.made_for else ())
    piped = _piped_format(formats) if STANDARD_OUTPUT in outputs else None
    formats = formats or ("pdf" if choices.get("card") or choices.get("tile") else "png",)

    def targets(stem: str) -> list[Target]:
        if outputs:
            return [folder / path for path in dict.fromkeys(outputs) if path != STANDARD_OUTPUT]
        return [DefaultName(folder / f"{stem}-maze.{kind}") for kind in dict.fromkeys(formats)]

    kinds = [checked_format(target, STILLS_AND_THINGS) for target in targets("")]
    if send:
        console.check_sendable(kinds)
    kinds += [piped] if piped else []
    if choices.get("card") and "pdf" not in kinds:
        raise PicmazeError("A card is a PDF", "name a .pdf file, or leave out `card`")
    if choices.get("tile") and "pdf" not in kinds:
        raise PicmazeError("Tiles are the pages of a PDF", "name a .pdf file, or leave out `tile`")
    check_outputs(making, kinds)
    machines = set(map(making.machine_for, kinds))
    look, options = take(Look, choices), take(Options, choices)
    if alone:
        refuse_changes_to_a_saved_maze(sources[0], options)
    paper, size = take(Paper, choices), pixels_of(pixels) if pixels else None
    if has_pixels := any(FORMATS[k].kind == "image" and not making.machine_for(k) for k in kinds):
        check_fits(options, size)
    bound_for = Outputs(paper, making, kinds)
    tasks = [
        batch.Task(
            Request(source, options, story, look), bound_for, targets(source.stem), size, preview
        )
        for source in sources
    ]

    written, failed = [], False
    results = batch.make_batch(tasks, out_dir, workers)
    for done, (source, result) in enumerate(zip(sources, results, strict=True), 1):
        if isinstance(result, Problem):
            if alone:
                raise PicmazeError.of(result)
            console.note(f"Left out: {console.with_flags(result)}")
            failed = True
            continue
        puzzle, files = result
        if piped:
            puzzle.save(sys.stdout.buffer, format=piped, pixels=size)
            sys.stdout.flush()
        else:
            console.list_files(files)
        prefix = "" if alone else f"[{done}/{len(tasks)}] {source.name}: "
        console.describe(puzzle, prefix)
        if "marble" in machines:
            console.note(f"{prefix}The marble maze is {marble_size(puzzle)}.")
        written += [path for path in files if path != preview]
    present = {
        Need.IMAGE: has_pixels,
        Need.DEFAULT_NAME: piped or not outputs,
        Need.LETTERING: texts or "pdf" in kinds or subjects or story != USUAL_STORY,
        Need.SENDING: send,
        Need.PLOT: "plotter" in machines,
        Need.CUTTING: "laser" in machines,
        Need.MARBLE: "marble" in machines,
    }
    console.warn_unused(present)
    if send:
        console.send_to_gallery(written, device)
    return int(failed)


def _piped_format(formats: tuple[str, ...]) -> str:
    kind, *others = dict.fromkeys(formats or ["txt"])
    if others:
        raise PicmazeError("Standard output holds one file", "give `format` once")
    if FORMATS[kind].is_binary and sys.stdout.isatty():
        raise PicmazeError(f"A terminal cannot show a {kind.upper()}", "pipe it, or name a file")
    return kind

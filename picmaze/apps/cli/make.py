"""`picmaze make`: gather the sources, settle the files, and then make and report each maze.

The options that come from a table (see `options/table.py`) arrive together as `choices`, and each
step takes its own out of those. What is slow to import is imported by the step that needs it, so
that `--help` is quick.
"""

import sys
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from picmaze.apps.cli import console, flags
from picmaze.apps.cli.paths import wildcards
from picmaze.errors import PicmazeError, Problem
from picmaze.options.formats import FORMATS, STILLS_AND_THINGS
from picmaze.options.look import SCREEN_LOOK, Look, pixels_of
from picmaze.options.making import MACHINE_FORMATS, Machine, Making
from picmaze.options.maze import Options
from picmaze.options.paper import DEFAULT_PAPER, Paper
from picmaze.options.story import USUAL_STORY, PuzzleStory
from picmaze.options.table import Need, take
from picmaze.output.names import DefaultName, Target

if TYPE_CHECKING:
    from picmaze.api.batch import BatchJob
    from picmaze.api.puzzle import Puzzle
    from picmaze.system.sources import Source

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
    from picmaze.api.batch import make_batch
    from picmaze.book.choosing import chosen

    pictures_given = _pictures(pictures, subjects)
    story = take(PuzzleStory, choices)
    sources = chosen(_sources(pictures_given, texts, plain, story), puzzles)
    if len(sources) > 1 and (outputs or preview):
        raise PicmazeError("A file's name is for one maze", "for many, use `out_dir` and `format`")
    files = _files_to_write(outputs, out_dir, formats, choices)
    _check_formats(files, send, choices)
    jobs = _jobs(sources, story, files, pixels, preview, choices)

    written, has_failures = _report(jobs, make_batch(jobs, out_dir, workers), files)
    has_lettering = texts or subjects or story != USUAL_STORY or "pdf" in files.kinds
    console.warn_unused(
        {
            Need.IMAGE: files.has_image,
            Need.DEFAULT_NAME: files.piped or not outputs,
            Need.LETTERING: has_lettering,
            Need.SENDING: send,
            Need.PLOT: "plotter" in files.machines,
            Need.CUTTING: "laser" in files.machines,
            Need.MARBLE: "marble" in files.machines,
        }
    )
    if send:
        console.send_to_gallery(written, device)
    return 1 if has_failures else 0


def _pictures(arguments: tuple[Path, ...], subjects: tuple[str, ...]) -> list["Source"]:
    """Return the pictures and saved mazes that were named, with those in any folder or topic."""
    from picmaze.subjects.sources import subject_sources
    from picmaze.system.sources import gather

    found, passed_over = gather(map(console.picture_from, arguments))
    console.note_passed_over(passed_over)
    return [*found, *subject_sources(subjects)]


def _sources(
    pictures: list["Source"], texts: tuple[str, ...], plain: bool, story: PuzzleStory
) -> list["Source"]:
    """Return the source of each maze: every picture with every text, or whichever there are."""
    from picmaze.system.sources import one_source

    each_picture: Iterable[Source | None] = pictures or (None,)
    return [
        one_source(picture, text, plain, story.has_tokens)
        for picture in each_picture
        for text in texts or [None]
    ]


@dataclass(frozen=True)
class _Files:
    """The files that each maze is to be written as."""

    #: Those given with -o, of which one may be standard output.
    named: tuple[Path, ...]
    #: If none is named, a file of each of these formats gets a default name.
    default_formats: tuple[str, ...]
    folder: Path
    #: The format that goes to standard output, if any does.
    piped: str | None
    making: Making

    def targets(self, stem: str) -> list[Target]:
        """Return where one maze's files go, given the start of its default names."""
        if self.named:
            paths = dict.fromkeys(self.named)
            return [self.folder / path for path in paths if path != STANDARD_OUTPUT]
        kinds = dict.fromkeys(self.default_formats)
        return [DefaultName(self.folder / f"{stem}-maze.{kind}") for kind in kinds]

    @cached_property
    def file_kinds(self) -> list[str]:
        """The format of each file."""
        from picmaze.api.writing import checked_format

        return [checked_format(target, STILLS_AND_THINGS) for target in self.targets(stem="")]

    @property
    def kinds(self) -> list[str]:
        """The same, with that of standard output."""
        return [*self.file_kinds, self.piped] if self.piped else self.file_kinds

    @property
    def machines(self) -> set[Machine | None]:
        return {self.making.machine_for(kind) for kind in self.kinds}

    @property
    def has_image(self) -> bool:
        """Whether any is a picture that has a size in pixels, as an SVG for a machine has not."""
        images = [kind for kind in self.kinds if FORMATS[kind].kind == "image"]
        return any(self.making.machine_for(kind) is None for kind in images)


def _files_to_write(
    named: tuple[Path, ...], folder: Path | None, formats: tuple[str, ...], choices: dict[str, Any]
) -> _Files:
    """Settle the formats that the user left open, and take the machine's options from `choices`."""
    making = take(Making, choices)
    if making.made_for and not formats:
        formats = MACHINE_FORMATS[making.made_for][:1]
    piped = _piped_format(formats) if STANDARD_OUTPUT in named else None
    if not formats:
        needs_pages = any(map(choices.get, ("card", "gift", "tile")))
        formats = ("pdf",) if needs_pages else ("png",)
    return _Files(named, formats, folder or Path(), piped, making)


def _piped_format(formats: tuple[str, ...]) -> str:
    kind, *others = dict.fromkeys(formats or ["txt"])
    if others:
        raise PicmazeError("Standard output holds one file", "give `format` once")
    if FORMATS[kind].is_binary and sys.stdout.isatty():
        raise PicmazeError(f"A terminal cannot show a {kind.upper()}", "pipe it, or name a file")
    return kind


def _check_formats(files: _Files, send: bool, choices: dict[str, Any]) -> None:
    """Refuse, before any work is done, an option that none of the formats can honour."""
    from picmaze.api.machines import check_outputs

    if send:
        console.check_sendable(files.file_kinds)
    has_pdf = "pdf" in files.kinds
    for name in ("card", "gift"):
        if choices.get(name) and not has_pdf:
            raise PicmazeError(f"A {name} is a PDF", f"name a .pdf file, or leave out `{name}`")
    if choices.get("tile") and not has_pdf:
        raise PicmazeError("Tiles are the pages of a PDF", "name a .pdf file, or leave out `tile`")
    check_outputs(files.making, files.kinds)


def _jobs(
    sources: list["Source"],
    story: PuzzleStory,
    files: _Files,
    pixels: str | None,
    preview: Path | None,
    choices: dict[str, Any],
) -> list["BatchJob"]:
    """Check the rest of the `choices`, and return a job for each source."""
    from picmaze.api.batch import BatchJob
    from picmaze.api.making import Outputs
    from picmaze.pipeline.request import Request
    from picmaze.pipeline.resolve import refuse_changes_to_a_saved_maze
    from picmaze.scene.screen import check_fits

    look = take(Look, choices)
    options = take(Options, choices)
    if len(sources) == 1:
        refuse_changes_to_a_saved_maze(sources[0], options)
    outputs = Outputs(take(Paper, choices), files.making, files.kinds)
    size = pixels_of(pixels) if pixels else None
    if files.has_image:
        check_fits(options, size)
    jobs = []
    for source in sources:
        request = Request(source, options, story, look)
        jobs.append(BatchJob(request, outputs, files.targets(source.stem), size, preview))
    return jobs


def _report(
    jobs: list["BatchJob"], results: Iterable["tuple[Puzzle, list[Path]] | Problem"], files: _Files
) -> tuple[list[Path], bool]:
    """Tell of each maze as it is made, and return their files and whether any failed.

    A lone maze that fails is an error. In a batch it is left out, and the others go on.
    """
    from picmaze.api.puzzle import marble_size

    is_alone = len(jobs) == 1
    written = []
    has_failures = False
    for number, (job, result) in enumerate(zip(jobs, results, strict=True), start=1):
        if isinstance(result, Problem):
            if is_alone:
                raise PicmazeError.of(result)
            console.note(f"Left out: {console.with_flags(result)}")
            has_failures = True
            continue
        puzzle, paths = result
        if files.piped:
            puzzle.save(sys.stdout.buffer, format=files.piped, pixels=job.pixels)
            sys.stdout.flush()
        else:
            console.list_files(paths)
        prefix = "" if is_alone else f"[{number}/{len(jobs)}] {job.request.source.name}: "
        console.describe(puzzle, prefix)
        if "marble" in files.machines:
            console.note(f"{prefix}The marble maze is {marble_size(puzzle)}.")
        written += [path for path in paths if path != job.preview]
    return written, has_failures

"""What the commands say: paths on standard output, everything else on standard error."""

import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, TYPE_CHECKING

import click

from picmaze.apps.cli.flags import Flag, flag_word
from picmaze.errors import Kind, PicmazeError, Problem
from picmaze.options.formats import GALLERY_SUFFIXES
from picmaze.options.table import Need, unused

if TYPE_CHECKING:
    from picmaze.api.puzzle import Puzzle

#: A note of skipped pictures names this many of them.
MOST_NAMED = 3


def note(line: str) -> None:
    click.echo(line, err=True)


def with_flags(problem: Problem) -> str:
    """The problem, with its options written as flags."""

    def flag(name: str, value: str | None) -> str:
        word = flag_word(name)
        if value in (None, "True"):
            return f"--{word}"
        if value == "False":
            return f"--no-{word}"
        return f"--{word} {value}".replace("'", "")

    if problem.kind == Kind.CANNOT_SEND:  # only the command has this other way
        problem = Problem(problem.cause, f"{problem.remedy}, or use send --qr")
    return problem.spelling_options(flag)


def note_passed_over(paths: list[Path]) -> None:
    """Say which pictures in a folder were skipped, because picmaze wrote them."""
    if not paths:
        return
    names = ", ".join(path.name for path in paths[:MOST_NAMED])
    if len(paths) > MOST_NAMED:
        names += ", ..."
    note(f"Skipped {len(paths)} of picmaze's own pictures ({names}); name one to use it.")


def list_files(paths: Iterable[Path]) -> None:
    for path in paths:
        click.echo(click.format_filename(path))


def describe(puzzle: "Puzzle", prefix: str = "") -> None:
    """Print a line of facts about a maze, and then its warnings."""
    columns, rows = puzzle.size
    facts = [f"{columns}x{rows} cells", f"seed {puzzle.seed}"]
    if puzzle.kept is not None:
        facts.append(f"{puzzle.kept:.0%} of the drawing kept")
    if puzzle.stones:
        facts.append("stones")
    facts.append(f"solution length {puzzle.solution_length}")
    if puzzle.choices:  # a small child's false branches are too short to count
        facts.append(f"{puzzle.choices} real choices")
    note(prefix + ", ".join(facts))
    warn(puzzle.warnings)


def warn(warnings: Iterable[Problem]) -> None:
    for warning in warnings:
        note(f"Warning: {with_flags(warning)}")


def warn_unused(present: Mapping[Need, object]) -> None:
    """Warn of the options that were typed, though what they need is not present."""
    context = click.get_current_context()
    needs = {}
    for flag in context.command.params:
        if isinstance(flag, Flag) and flag.was_typed(context):
            long_name = flag.opts[-1]
            needs[long_name.lstrip("-").replace("-", "_")] = flag.needs
    warn(unused(needs, present))


def picture_from(argument: Path) -> Path | IO[bytes]:
    """Return the path or, for -, standard input."""
    if str(argument) != "-":
        return argument
    if sys.stdin is None or sys.stdin.isatty():
        raise PicmazeError("Nothing is piped in", "pipe a picture to -, or give its path")
    return sys.stdin.buffer


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None]]:
    """Yield a function to call with the steps done and in all. Only a terminal shows the bar."""
    with ExitStack() as stack:
        bar = None

        def advance(done: int, total: int) -> None:
            nonlocal bar
            if bar is None or done == 1:  # each job that begins gets a new bar
                stack.close()
                hidden = not sys.stderr.isatty()
                bar = click.progressbar(length=total, label=label, file=sys.stderr, hidden=hidden)
                stack.enter_context(bar)
            bar.update(1)

        yield advance


def check_sendable(kinds: Iterable[str]) -> None:
    """Refuse to send to a phone, if its gallery shows none of these formats."""
    if not any(f".{kind}" in GALLERY_SUFFIXES for kind in kinds):
        raise PicmazeError(
            "Sending needs a file that galleries show", "add a PNG, GIF, WebP or MP4"
        )


def send_to_gallery(paths: Iterable[Path], device: str | None) -> None:
    """Send those of the files that a gallery can show."""
    from picmaze.apps.android.gallery import send

    shown = [path for path in paths if path.suffix.lower() in GALLERY_SUFFIXES]
    for place in send(*shown, device=device):
        note(f"In the phone's gallery: {place}")

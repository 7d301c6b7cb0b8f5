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


def note(line: str) -> None:
    click.echo(line, err=True)


def with_flags(problem: Problem) -> str:
    """The problem, with its options written as flags."""

    def flag(name: str, value: str | None) -> str:
        name = flag_word(name)
        switches = {None: f"--{name}", "True": f"--{name}", "False": f"--no-{name}"}
        return switches.get(value) or f"--{name} {value}".replace("'", "")

    if problem.kind == Kind.CANNOT_SEND:
        problem = Problem(problem.cause, f"{problem.remedy}, or use send --qr")
    return problem.spelling_options(flag)


def note_passed_over(paths: list[Path]) -> None:
    if paths:
        names = ", ".join(path.name for path in paths[:3]) + ", ..." * (len(paths) > 3)
        note(f"Skipped {len(paths)} of picmaze's own pictures ({names}); name one to use it.")


def list_files(paths: Iterable[Path]) -> None:
    for path in paths:
        click.echo(click.format_filename(path))


def describe(puzzle: "Puzzle", prefix: str = "") -> None:
    facts = [f"{puzzle.size[0]}x{puzzle.size[1]} cells", f"seed {puzzle.seed}"]
    if puzzle.kept is not None:
        facts.append(f"{puzzle.kept:.0%} of the drawing kept")
    facts += ["stones"] * bool(puzzle.stones)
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
    typed = {
        each.opts[-1].lstrip("-").replace("-", "_"): each.needs
        for each in context.command.params
        if isinstance(each, Flag) and each.was_typed(context)
    }
    warn(unused(typed, present))


def picture_from(argument: Path) -> Path | IO[bytes]:
    if str(argument) != "-":
        return argument
    if sys.stdin is None or sys.stdin.isatty():
        raise PicmazeError("Nothing is piped in", "pipe a picture to -, or give its path")
    return sys.stdin.buffer


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None]]:
    """Shown only on a terminal."""
    with ExitStack() as stack:
        bar = None

        def advance(done: int, total: int) -> None:
            nonlocal bar
            if bar is None or done == 1:
                stack.close()
                hidden = not sys.stderr.isatty()
                bar = click.progressbar(length=total, label=label, file=sys.stderr, hidden=hidden)
                stack.enter_context(bar)
            bar.update(1)

        yield advance


def check_sendable(kinds: Iterable[str]) -> None:
    if not any(f".{kind}" in GALLERY_SUFFIXES for kind in kinds):
        raise PicmazeError(
            "Sending needs a file that galleries show", "add a PNG, GIF, WebP or MP4"
        )


def send_to_gallery(paths: Iterable[Path], device: str | None) -> None:
    """Send those of the files that a gallery can show."""
    from picmaze.apps.android.gallery import send

    for place in send(*(p for p in paths if p.suffix.lower() in GALLERY_SUFFIXES), device=device):
        note(f"In the phone's gallery: {place}")

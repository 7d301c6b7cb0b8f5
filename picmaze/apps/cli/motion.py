"""`picmaze animate` and `picmaze wallpaper`, which each make one maze for a screen.

What is slow to import is imported where it is needed, so that `--help` is quick.
"""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from picmaze.apps.cli import console, flags
from picmaze.apps.cli.paths import wildcards
from picmaze.errors import PicmazeError
from picmaze.options.formats import FILMS, WALLPAPERS
from picmaze.options.look import (
    DEFAULT_SCREEN,
    SCREEN_LOOK,
    SCREENS,
    WALLPAPER_LOOK,
    Look,
    Motion,
    Pixels,
    check_hidden,
    pixels_of,
)
from picmaze.options.maze import Options
from picmaze.options.story import NO_STORY
from picmaze.options.table import Heading, Need, options_in, take
from picmaze.output.names import DefaultName

if TYPE_CHECKING:
    from picmaze.api.puzzle import Puzzle
    from picmaze.system.sources import Source

SCREEN_LIST = ", ".join(f"{name} ({width}x{height})" for name, (width, height) in SCREENS.items())

source_argument = click.argument("source", type=flags.FILE, callback=wildcards, required=False)


def _only_source(choices: dict[str, Any]) -> "Source":
    """Return the one source that the arguments name, or refuse none or several."""
    from picmaze.subjects.sources import picture_or_subject
    from picmaze.system.sources import one_source

    text, *more_texts = choices["texts"] or [None]
    if more_texts:
        raise PicmazeError("This makes one maze", "give `text` once, with \\n between lines")
    subject, *more_subjects = choices["subjects"] or [None]
    if more_subjects:
        raise PicmazeError("This makes one maze", "give `subject` once")
    picture = console.picture_from(choices["source"]) if choices["source"] else None
    return one_source(picture_or_subject(picture, subject), text, choices["plain"])


class _Job:
    """What the two commands share: one source, some outputs, and perhaps a phone."""

    def __init__(self, choices: dict[str, Any], formats: tuple[str, ...], ending: str) -> None:
        """Check a command's arguments. `ending` follows the source's name in a default output."""
        from picmaze.api.writing import checked_format
        from picmaze.pipeline.resolve import refuse_changes_to_a_saved_maze

        self._send: bool = choices["send"]
        self._device: str | None = choices["device"]
        #: Those of the animation's options that were typed.
        self.motion = {name: choices[name] for name in options_in(Motion) if name in choices}
        take(Motion, choices)  # to refuse a bad value before the work
        self._options = take(Options, choices)
        self._look = take(Look, choices)
        self._source = _only_source(choices)
        refuse_changes_to_a_saved_maze(self._source, self._options)

        default = DefaultName(Path(self._source.stem + ending))
        self.outputs: list[Path | DefaultName] = [*dict.fromkeys(choices["outputs"])] or [default]
        self._kinds = {checked_format(target, formats) for target in self.outputs}
        if self._send:
            console.check_sendable(self._kinds)

    def make(self, usual: Look, pixels: Pixels | None) -> "Puzzle":
        """Make the maze. `usual` is the command's own look, for whatever the user left open."""
        from picmaze.api.making import Outputs, puzzle_from
        from picmaze.pipeline.request import Request
        from picmaze.scene.screen import check_fits

        # Only a wallpaper covers its pixels from edge to edge. An animation has a margin.
        screen = pixels if usual == WALLPAPER_LOOK else None
        check_fits(self._options, pixels, with_margin=not screen)
        request = Request(self._source, self._options, NO_STORY, self._look)
        return puzzle_from(request, Outputs(usual_look=usual, screen=screen))

    def finish(self, puzzle: "Puzzle", written: list[Path], uses_phone: bool = False) -> None:
        """Report what was written, warn of options that had no effect, and send it if asked."""
        console.list_files(written)
        console.describe(puzzle)
        present = {
            Need.LETTERING: self._source.text,
            Need.LOOP: self._kinds & {"gif", "webp"},
            Need.ANIMATION: self._kinds.intersection(FILMS),
            Need.MP4: "mp4" in self._kinds,
            Need.SENDING: self._send or uses_phone,
        }
        console.warn_unused(present)
        if self._send:
            # Send just the files that were named, which leaves out numbered frames. If there are
            # none, as with a default name, send all that was written.
            named = [path for path in written if path in self.outputs]
            console.send_to_gallery(named or written, self._device)


@click.command(
    cls=flags.Command,
    epilog="Example: picmaze animate drawing.png --show solve --seconds 8 -o solve.gif",
)
@source_argument
@flags.output("NAME-maze.gif", FILMS)
@flags.subject
@flags.text
@flags.plain
@flags.table(Options)
@flags.table(Look, SCREEN_LOOK.chosen())
@flags.table(Motion, {"show": "all; reveal for words"})
@flags.pixels
@flags.send
@flags.device
def animate(pixels: str | None, **choices: Any) -> None:
    """Animate a maze being built and solved.

    SOURCE is a drawing, photo, SVG or saved maze; - reads standard input.
    """
    job = _Job(choices, FILMS, "-maze.gif")
    size = pixels_of(pixels) if pixels else None
    puzzle = job.make(SCREEN_LOOK, size)
    with console.progress_bar("Frames") as progress:
        written = puzzle.animate(*job.outputs, pixels=size, progress=progress, **job.motion)
    job.finish(puzzle, written)


@click.command(
    cls=flags.Command,
    epilog="Example: picmaze wallpaper drawing.png --theme oled --screen 1440x3120",
)
@source_argument
@flags.output("NAME-wallpaper.png", WALLPAPERS)
@flags.subject
@flags.text
@flags.plain
@flags.table(Options)
@flags.table(Look, WALLPAPER_LOOK.chosen())
@flags.flag(
    "--screen",
    metavar="WxH|PRESET",
    default=DEFAULT_SCREEN,
    help=f"Pixels; or {SCREEN_LIST}; or device, to ask the phone.",
    heading=Heading.MAIN,
)
@flags.flag("--hidden", is_flag=True, help="Leave the maze unsolved.", heading=Heading.LOOK)
@flags.table(Motion, {"show": "reveal; build if --hidden"})
@flags.flag(
    "--full-size",
    is_flag=True,
    help="Give an MP4 every pixel; some phones refuse that.",
    heading=Heading.ANIMATION,
    needs=Need.MP4,
)
@flags.send
@flags.device
def wallpaper(screen: str, hidden: bool, full_size: bool, **choices: Any) -> None:
    """Fill a screen with a maze, still or live.

    SOURCE is a drawing, photo, SVG or saved maze; - reads standard input.
    """
    from picmaze.apps.android.adb import find_phone

    job = _Job(choices, WALLPAPERS, "-wallpaper.png")
    check_hidden(hidden, job.motion.get("show"))
    size = find_phone(choices["device"]).screen() if screen == "device" else pixels_of(screen)
    puzzle = job.make(WALLPAPER_LOOK, size)
    with console.progress_bar("Frames") as progress:
        written = puzzle.wallpaper(
            *job.outputs,
            screen=size,
            hidden=hidden,
            full_size=full_size,
            progress=progress,
            **job.motion,
        )
    job.finish(puzzle, written, uses_phone=screen == "device")

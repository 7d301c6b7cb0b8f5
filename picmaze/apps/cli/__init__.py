"""The `picmaze` command. Only this package prints. It imports the rest when a command runs."""

import io
import os
import signal
import sys
from contextlib import suppress
from typing import NoReturn

import click

from picmaze.apps.cli import console
from picmaze.apps.cli.completion import completion
from picmaze.apps.cli.make import make
from picmaze.apps.cli.motion import animate, wallpaper
from picmaze.apps.cli.phone import draw, send
from picmaze.apps.cli.sheets import sheets
from picmaze.apps.cli.subjects import subjects
from picmaze.errors import OUT_OF_MEMORY, PicmazeError, missing_library
from picmaze.system.allocation import collect_rarely
from picmaze.system.signals import STOPS

#: The exit status that shells use for a program that Ctrl-C has stopped.
INTERRUPTED = 130


@click.group(
    commands=[make, animate, wallpaper, sheets, subjects, send, draw, completion],
    context_settings={
        "help_option_names": ["-h", "--help"],
        "show_default": True,
        "max_content_width": 100,
    },
    epilog="Example: picmaze make drawing.png",
)
@click.version_option(package_name="picmaze")
def picmaze() -> None:
    """Turn a drawing into a maze whose one solution draws the picture."""


def main() -> None:
    """Run the command, and turn whatever stops it into one line and an exit status."""
    # Nothing here multiplies large matrices, and idle threads would slow the start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    collect_rarely()
    for stop in STOPS:
        if signal.getsignal(stop) != signal.SIG_IGN:  # as under nohup
            signal.signal(stop, _stop)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # for a name that it cannot encode
    try:
        # On Windows click would expand ~, $ and * in every argument, titles and words included.
        status = picmaze.main(prog_name="picmaze", standalone_mode=False, windows_expand_args=False)
        sys.exit(status)
    except click.exceptions.NoArgsIsHelpError as error:
        click.echo(error.format_message())
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "picmaze"
        _leave(f"Error: {error.format_message()} See '{command} --help'.", error.exit_code)
    except PicmazeError as error:
        _leave(f"Error: {console.with_flags(error.problem)}", 1)
    except ImportError as error:
        _leave(f"Error: {missing_library(error)}", 1)
    except MemoryError:
        _leave(f"Error: {OUT_OF_MEMORY}", 1)
    except OSError as error:
        # If standard output is what failed, Python would complain again as it exits.
        with suppress(OSError):
            sys.stdout.close()
        _leave(f"Error: Cannot go on: {error.strerror or error}; mend that and try again.", 1)
    except (click.Abort, KeyboardInterrupt):
        _leave("Stopped; no file is half-written.", INTERRUPTED)


def _stop(*_: object) -> None:
    """Only the first signal counts, so that a second Ctrl-C cannot break into the tidying up."""
    for stop in STOPS:
        signal.signal(stop, signal.SIG_IGN)
    raise KeyboardInterrupt


def _leave(message: str, status: int) -> NoReturn:
    with suppress(OSError):  # the terminal may be gone
        console.note(" ".join(message.splitlines()))
    sys.exit(status)

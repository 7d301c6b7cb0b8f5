"""The `picmaze` command. Only this package prints. It imports the rest when a command runs."""

import io
import os
import signal
import sys

import click

from picmaze.cli.completion import completion
from picmaze.cli.make import make
from picmaze.cli.motion import animate, wallpaper
from picmaze.cli.phone import draw, send
from picmaze.cli.sheets import sheets
from picmaze.errors import PicmazeError

INTERRUPTED = 130


@click.group(
    commands=[make, animate, wallpaper, sheets, send, draw, completion],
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
    # Nothing here multiplies large matrices, and idle threads would slow the start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # clean up, as for Ctrl-C
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        sys.exit(picmaze.main(prog_name="picmaze", standalone_mode=False))
    except click.exceptions.NoArgsIsHelpError as error:
        click.echo(error.format_message())
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "picmaze"
        _fail(f"{error.format_message()} See '{command} --help'.", error.exit_code)
    except PicmazeError as error:
        _fail(str(error), 1)
    except click.Abort:
        sys.exit(INTERRUPTED)


def _fail(message: str, status: int) -> None:
    click.echo(f"Error: {' '.join(message.splitlines())}", err=True)
    sys.exit(status)

"""What a double-click on the app does: show the page, and start its server if that is not running.

The server is a process of its own, and this one ends at once. Otherwise macOS would answer a
second double-click by just bringing the first to the front.
"""

import subprocess
import webbrowser
from collections.abc import Sequence
from contextlib import suppress
from http.client import HTTPException
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import click
from filelock import FileLock

PATIENCE = 10  # seconds for a running server to answer


def open_page(command: Sequence[str]) -> None:
    """`command` runs picmaze."""
    folder = Path(click.get_app_dir("picmaze", roaming=False))
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)  # the address is a secret
    note = folder / "address"
    with FileLock(folder / "lock"):  # an impatient user clicks twice more
        note.touch()
        if not _is_serving(address := note.read_text("utf-8")):
            note.write_text(address := _start(command, folder / "log"), "utf-8")
    click.echo(address)
    webbrowser.open(address)


def _is_serving(address: str) -> bool:
    with (
        suppress(OSError, ValueError, HTTPException),
        build_opener(ProxyHandler({})).open(address, timeout=PATIENCE) as page,
    ):
        return b"<title>picmaze</title>" in page.read()
    return False


def _start(command: Sequence[str], log: Path) -> str:
    with log.open("wb") as errors:
        server = subprocess.Popen(
            [*command, "draw", "--no-browser"],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=errors,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
    assert server.stdout
    if not (address := server.stdout.readline().decode().strip()):
        raise SystemExit(f"Error: The page did not start; see {log}.")
    return address

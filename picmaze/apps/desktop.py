"""What a double-click on the app does: show the page, and start its server if that is not running.

The server is a process of its own, and this one ends at once. Otherwise macOS would answer a
second double-click by just bringing the first to the front.
"""

import html
import subprocess
import threading
import webbrowser
from collections.abc import Sequence
from contextlib import suppress
from http.client import HTTPException
from pathlib import Path
from tempfile import NamedTemporaryFile
from urllib.request import ProxyHandler, build_opener

import click
from filelock import FileLock

#: Seconds for a running server to answer.
ANSWER_SECONDS = 10
#: Seconds for a new one to start. The first time, a virus scanner may read all of its files.
START_SECONDS = 120
#: The last lines of the server's log that a failed start shows.
SHOWN_LINES = 20

FAILURE_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<title>picmaze did not start</title>
<body style="font: 18px/1.5 system-ui, sans-serif; max-width: 40em; margin: 3em auto">
<h1>picmaze did not start</h1>
<p>Open it again. If that does not help, unpack the app anew, and keep its files together.</p>
<p>This is what went wrong:</p>
<pre style="white-space: pre-wrap; font-size: 15px">{cause}</pre>
"""


def open_page(command: Sequence[str]) -> None:
    """`command` runs picmaze."""
    try:
        address = _address_of_server(command)
    except OSError as error:
        _show_failure(str(error))
        raise SystemExit(f"Error: The page did not start. {error}") from None
    click.echo(address)
    webbrowser.open(address)


def _address_of_server(command: Sequence[str]) -> str:
    folder = Path(click.get_app_dir("picmaze", roaming=False))
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)  # the address is a secret
    note = folder / "address"
    with FileLock(folder / "lock"):  # an impatient user clicks twice more
        note.touch()
        address = note.read_text("utf-8", errors="replace")
        if not _is_serving(address):
            address = _start(command, folder / "log")
            note.write_text(address, "utf-8")
    return address


def _is_serving(address: str) -> bool:
    with (
        suppress(OSError, ValueError, HTTPException),
        build_opener(ProxyHandler({})).open(address, timeout=ANSWER_SECONDS) as page,
    ):
        return b"<title>picmaze</title>" in page.read()
    return False


def _start(command: Sequence[str], log: Path) -> str:
    """Returns the address, which is the first line that the server prints."""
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
    deadline = threading.Timer(START_SECONDS, server.kill)
    deadline.start()
    try:
        address = server.stdout.readline().decode().strip()
    finally:
        deadline.cancel()
    if address:
        return address
    server.communicate()  # waits for it to end, so that its log is complete
    last_lines = log.read_text("utf-8", errors="replace").splitlines()[-SHOWN_LINES:]
    raise ChildProcessError("\n".join([f"The server stopped; its log is {log}.", *last_lines]))


def _show_failure(cause: str) -> None:
    """After a double-click there is no terminal, so the browser is the one place to say it.

    The page is a temporary file, since the fault may be in picmaze's own folder.
    """
    with NamedTemporaryFile("wb", prefix="picmaze-", suffix=".html", delete=False) as page:
        page.write(FAILURE_PAGE.format(cause=html.escape(cause)).encode(errors="replace"))
    webbrowser.open(Path(page.name).as_uri())

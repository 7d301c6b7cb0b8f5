"""`picmaze send` and `picmaze draw`: the commands that can serve a page to a phone."""

import sys
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

import click

from picmaze.apps.cli import console, flags
from picmaze.apps.cli.paths import wildcards
from picmaze.options.table import Need

#: Two of a terminal's 256 colours, which its theme leaves alone.
BLACK = 16
WHITE = 231
#: The white border that a scanner needs round a QR code, in its squares.
QUIET_ZONE = 3
#: The character for two squares, one above the other, by whether each is dark.
HALF_BLOCKS = {(0, 0): " ", (1, 0): "▀", (0, 1): "▄", (1, 1): "█"}
#: A page of files stays up for a day at most.
MOST_MINUTES = 24 * 60
#: A browser keeps a drawing for one port, so `draw` uses the same one each time that it can.
DRAW_PORT = 7629

port_flag = partial(
    flags.flag,
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help="The port to listen on.",
)
address_flag = partial(
    flags.flag,
    "--address",
    metavar="IP",
    show_default="guessed",
    help="This computer's address on the phone's network.",
)


def _show_qr(url: str) -> None:
    import segno

    code = segno.make(url, error="l")  # the least error correction gives the smallest code
    rows = [list(row) for row in code.matrix_iter(border=QUIET_ZONE)]
    has_half_blocks = (sys.stderr.encoding or "").lower().startswith("utf")
    lines = _in_half_blocks(rows) if has_half_blocks else _in_spaces(rows)
    click.echo("\n".join(lines), err=True, color=True)
    console.note("Scan this with a phone that is on the same network.")


def _in_half_blocks(rows: list[list[int]]) -> list[str]:
    """Draw two rows of a QR code on each line, to fit it in a terminal. A dark square is 1."""
    blank = rows[0]  # the number of rows is odd, so the last needs a partner
    lines = []
    for upper, lower in zip(rows[::2], [*rows[1::2], blank], strict=True):
        text = "".join(HALF_BLOCKS[pair] for pair in zip(upper, lower, strict=True))
        lines.append(click.style(text, fg=BLACK, bg=WHITE))
    return lines


def _in_spaces(rows: list[list[int]]) -> list[str]:
    """Draw each square of a QR code as two coloured spaces, which any encoding has."""
    dark = click.style("  ", bg=BLACK)
    light = click.style("  ", bg=WHITE)
    return ["".join(dark if is_dark else light for is_dark in row) for row in rows]


@click.command(epilog="Example: picmaze send --qr drawing-wallpaper.png")
@click.argument(
    "files", nargs=-1, required=True, type=flags.FILE, callback=wildcards, metavar="FILE..."
)
@flags.device
@click.option("--qr", is_flag=True, help="No cable: show a QR code for a page to save them from.")
@flags.flag(
    "--minutes",
    type=click.FloatRange(0, MOST_MINUTES, min_open=True),
    metavar="N",
    default=10,
    help="How long that page stays up.",
    needs=Need.QR_CODE,
)
@address_flag(needs=Need.QR_CODE)
@port_flag(default=0, show_default="any free one", needs=Need.QR_CODE)
def send(
    files: tuple[Path, ...],
    device: str | None,
    qr: bool,
    minutes: float,
    address: str | None,
    port: int,
) -> None:
    """Send files to an Android phone's gallery."""
    if qr:
        _offer_on_a_page(files, minutes, address, port)
    else:
        _send_by_cable(files, device)


def _send_by_cable(files: tuple[Path, ...], device: str | None) -> None:
    from picmaze.apps.android import gallery

    for place in gallery.send(*files, device=device):
        click.echo(place)
    console.warn_unused({Need.QR_CODE: False})


def _offer_on_a_page(
    files: tuple[Path, ...], minutes: float, address: str | None, port: int
) -> None:
    """Serve the files to this network until the time is up, or Ctrl-C is pressed."""
    from picmaze.apps.web.network import lan_address
    from picmaze.apps.web.server import Server
    from picmaze.apps.web.share import share_pages

    with (
        Server(share_pages(files, 60 * minutes), [lan_address(address)], port) as server,
        suppress(KeyboardInterrupt),
    ):
        click.echo(server.urls[0])
        _show_qr(server.urls[0])
        console.warn_unused({Need.SENDING: False})
        console.note(f"The page closes in {minutes:g} minutes, or with Ctrl-C.")
        closes = time.monotonic() + 60 * minutes
        server.run(lambda: time.monotonic() > closes)


@click.command(epilog="Example: picmaze draw --lan")
@port_flag(show_default=f"{DRAW_PORT}, if it is free")
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@click.option("--lan", is_flag=True, help="Let phones on this network in, and show a QR code.")
@address_flag(needs=Need.LAN)
def draw(port: int | None, no_browser: bool, lan: bool, address: str | None) -> None:
    """Make and play mazes, class sets and books in a web page."""
    import threading
    import webbrowser

    from picmaze.apps.web.draw import draw_pages
    from picmaze.apps.web.jobs import stop_all
    from picmaze.apps.web.network import LOOPBACK, lan_address
    from picmaze.apps.web.server import Server

    addresses = [LOOPBACK, lan_address(address)] if lan else [LOOPBACK]
    ports = (DRAW_PORT, 0) if port is None else (port,)  # 0 is any that is free
    has_quit = threading.Event()
    with Server(draw_pages(has_quit.set), addresses, *ports) as server, suppress(KeyboardInterrupt):
        click.echo("\n".join(server.urls))
        if lan:
            _show_qr(server.urls[-1])
        if port is None and server.port != DRAW_PORT:
            console.note(f"Port {DRAW_PORT} is in use, so earlier drawings will not show here.")
        console.warn_unused({Need.LAN: lan})
        console.note("Press Ctrl-C to stop.")
        if not no_browser:  # a text browser would block until it quits
            threading.Thread(target=webbrowser.open, args=server.urls[:1], daemon=True).start()
        server.run(has_quit.is_set)
    stop_all()

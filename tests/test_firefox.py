"""The main path in Firefox, driven by Marionette, which is built into it."""

import json
import shutil
import socket
import subprocess
import time
from itertools import pairwise
from pathlib import Path

import pytest
from browsing import IN_THE_PAGE, heart

import picmaze

ARROW_KEYS = {(0, 1): "\ue014", (1, 0): "\ue015", (0, -1): "\ue012", (-1, 0): "\ue013"}
PATIENCE = 90  # seconds
PREFERENCES = {
    "marionette.port": 0,
    "network.dns.disabled": True,  # so that it calls no one
    "browser.download.folderList": 2,
    "browser.download.alwaysOpenPanel": False,
}


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return result


class Firefox:
    def __init__(self, stream):
        self._stream = stream
        self._receive()
        self.call("NewSession")

    def call(self, command, **parameters):
        message = json.dumps([0, 1, f"WebDriver:{command}", parameters]).encode()
        self._stream.write(b"%d:%s" % (len(message), message))
        self._stream.flush()
        _, _, error, result = self._receive()
        assert not error
        return result

    def value(self, expression):
        script = f"return {expression}"
        return self.call("ExecuteScript", script=script, args=[], sandbox=None)["value"]

    def box(self, selector):
        """Left, top, width and height, once it is on show."""
        script = f"document.querySelector({selector!r}).getClientRects()[0]?.toJSON()"
        box = until(lambda: self.value(script))
        return box["x"], box["y"], box["width"], box["height"]

    def drag(self, points):
        first, *rest = [{"type": "pointerMove", "x": round(x), "y": round(y)} for x, y in points]
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        self._act("pointer", [first, down, *rest, up])

    def click(self, selector):
        left, top, width, height = self.box(selector)
        self.drag([(left + width / 2, top + height / 2)])

    def press_along(self, cells):
        keys = [ARROW_KEYS[b[0] - a[0], b[1] - a[1]] for a, b in pairwise(cells)]
        self._act("key", [{"type": way, "value": k} for k in keys for way in ("keyDown", "keyUp")])

    def _act(self, kind, actions):
        self.call("PerformActions", actions=[{"type": kind, "id": kind, "actions": actions}])

    def _receive(self):
        length = b""
        while (digit := self._stream.read(1)).isdigit():
            length += digit
        return json.loads(self._stream.read(int(length)))


@pytest.fixture
def firefox(need, tmp_path):
    program = need(shutil.which("firefox-esr") or shutil.which("firefox"), "Firefox on the PATH")
    (profile := tmp_path / "profile").mkdir()
    preferences = PREFERENCES | {"browser.download.dir": str(tmp_path)}
    lines = [f"user_pref({json.dumps(pair)[1:-1]});\n" for pair in preferences.items()]
    (profile / "user.js").write_text("".join(lines))
    command = [program, "--headless", "--marionette", "--no-remote", "--profile", profile]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            announced = profile / "MarionetteActivePort"
            port = int(until(lambda: announced.exists() and announced.read_text()))
            with socket.create_connection(("127.0.0.1", port), PATIENCE) as link:
                yield Firefox(link.makefile("rwb"))
        finally:
            process.terminate()


def test_draw_make_play_reload_and_play_the_saved_game(firefox, address):
    firefox.call("Navigate", url=address)
    firefox.click("[data-begin=drawing]")
    left, top, side, _ = firefox.box("#pad")
    firefox.drag(heart() * side + (left, top))
    firefox.click("#make")
    firefox.box("#board")
    firefox.click("#save")
    firefox.value("document.querySelector('[data-save=json]').click()")
    data = Path("maze.json")
    puzzle = picmaze.load(until(lambda: data.exists() and data.stat().st_size and data))
    firefox.click("#saves .close")
    until(lambda: firefox.value("window.player.stage.isAtRest"))
    centres = [{"x": column + 0.5, "y": row + 0.5} for row, column in puzzle.solution[:3]]
    firefox.drag(firefox.value(f"{json.dumps(centres)}.map({IN_THE_PAGE})"))

    firefox.call("Refresh")
    firefox.click("#save")
    until(lambda: firefox.value("Boolean(window.player.game)"))
    assert firefox.value("window.player.walk.trail.length") == 3
    firefox.click("[data-save=game]")
    game = Path("maze.html").resolve()
    until(lambda: game.exists() and game.read_bytes().endswith(b"</html>\n"))

    firefox.call("Navigate", url=game.as_uri())
    firefox.press_along(puzzle.solution)
    until(lambda: "Solved" in firefox.value("document.getElementById('status').textContent"))

"""Drive Firefox by Marionette, which is built into it, and WebKit by its own WebDriver."""

import http.client
import json
import socket
import time
from itertools import pairwise

ARROW_KEYS = {(0, 1): "\ue014", (1, 0): "\ue015", (0, -1): "\ue012", (-1, 0): "\ue013"}
PATIENCE = 90  # seconds


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return result


class Driver:
    """What both can do. `call` sends one command, by its name in Marionette."""

    def value(self, expression):
        """What the expression comes to, or what it promises."""
        script = f"return {expression}"
        return self.call("ExecuteScript", script=script, args=[], sandbox=None)["value"]

    def box(self, selector):
        """Left, top, width and height, once it is on show and can be used."""
        found = f"""[...document.querySelectorAll({selector!r})].find(each => !each.disabled
            && each.offsetParent && getComputedStyle(each).visibility === "visible")"""
        measure = "it => it && (it.scrollIntoView({ block: 'center' }), it.getBoundingClientRect())"
        box = until(lambda: self.value(f"({measure})({found})?.toJSON()"))
        return box["x"], box["y"], box["width"], box["height"]

    def drag(self, points):
        first, *rest = [{"type": "pointerMove", "x": round(x), "y": round(y)} for x, y in points]
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        self._act("pointer", [first, down, *rest, up])

    def click(self, selector):
        left, top, width, height = self.box(selector)
        self.drag([(left + width / 2, top + height / 2)])

    def type(self, keys):
        self._act("key", [{"type": way, "value": k} for k in keys for way in ("keyDown", "keyUp")])

    def press_along(self, cells):
        self.type([ARROW_KEYS[b[0] - a[0], b[1] - a[1]] for a, b in pairwise(cells)])

    def _act(self, kind, actions):
        self.call("PerformActions", actions=[{"type": kind, "id": kind, "actions": actions}])


class Firefox(Driver):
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

    def _receive(self):
        length = b""
        while (digit := self._stream.read(1)).isdigit():
            length += digit
        return json.loads(self._stream.read(int(length)))


class WebKit(Driver):
    PATHS = (
        ("ExecuteScript", "execute/sync"),
        ("Navigate", "url"),
        ("PerformActions", "actions"),
        ("Refresh", "refresh"),
    )

    def __init__(self, port):
        self._port = port
        until(self._is_listening)
        session = self._send("POST", "/session", {"capabilities": {}})["value"]["sessionId"]
        self._session = f"/session/{session}"

    def call(self, command, **parameters):
        return self._send("POST", f"{self._session}/{dict(self.PATHS)[command]}", parameters)

    def close(self):
        self._send("DELETE", self._session, {})

    def _is_listening(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self._port)) == 0

    def _send(self, method, path, parameters):
        connection = http.client.HTTPConnection("127.0.0.1", self._port, timeout=PATIENCE)
        connection.request(method, path, json.dumps(parameters))
        with connection.getresponse() as response:
            answer = json.load(response)
        assert response.status == 200, answer
        return answer

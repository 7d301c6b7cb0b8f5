"""Serve some pages under a secret address, to no one else.

Every path begins with a random *token*, which is new each time that the server starts. Only someone
who has been shown the address, or its QR code, can reach the pages.
"""

import logging
import os
import secrets
import socket
import threading
import time
import traceback
from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import ExitStack
from typing import Any, Self

from flask import Blueprint, Flask, Response, abort, request
from werkzeug.exceptions import HTTPException
from werkzeug.serving import WSGIRequestHandler, make_server
from werkzeug.wsgi import ClosingIterator

from picmaze.apps.web.language import say
from picmaze.apps.web.messages import BY_STATUS, REFUSED, for_the_page
from picmaze.apps.web.network import LOOPBACK
from picmaze.errors import PicmazeError

#: These tell a browser to load nothing from elsewhere, and to show the page in no other's frame.
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' blob: data:; "
    "frame-ancestors 'none'; base-uri 'none'; form-action 'none'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
#: Connections that may wait to be accepted. A class of phones opens its own all at once.
BACKLOG = 256
#: How often a waiting loop looks to see whether it should end.
POLL_SECONDS = 0.1
#: The random bytes in a token: too many to guess.
TOKEN_BYTES = 16
#: A browser leaves this port out of an address.
HTTP_PORT = 80


class _DiscreetApp(Flask):
    """Flask would log the address of a request that fails, and that holds the token."""

    def __init__(self, token: str) -> None:
        super().__init__(__name__, static_folder=None)
        self._token = token

    def log_exception(self, exc_info: Any) -> None:
        trace = "".join(traceback.format_exception(*exc_info))
        report = f"{request.method} {request.path} failed:\n{trace}"
        self.logger.error(report.replace(self._token, "TOKEN"))


def guarded_app(pages: Blueprint, token: str, hosts: Collection[str]) -> Flask:
    """Return an app that serves the pages under `/token`, and only by these host names."""
    app = _DiscreetApp(token)
    app.register_blueprint(pages, url_prefix=f"/{token}")

    @app.before_request
    def admit() -> None:
        # Checking the host stops DNS rebinding; checking the origin stops cross-site requests.
        own_origin = f"http://{request.host}"
        if request.host not in hosts or request.headers.get("Origin", own_origin) != own_origin:
            abort(403, "This page cannot be used from another site.")
        given = request.path.split("/")[1]
        if not secrets.compare_digest(given.encode(errors="replace"), token.encode()):
            abort(404, "Open the whole address that picmaze printed.")

    @app.after_request
    def restrict(response: Response) -> Response:
        response.headers.update(HEADERS)
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    @app.errorhandler(PicmazeError)
    def explain(error: PicmazeError) -> Response:
        return Response(for_the_page(error.problem), REFUSED, mimetype="text/plain")

    @app.errorhandler(HTTPException)
    def refuse(error: HTTPException) -> Response:
        words = say(BY_STATUS[error.code]) if error.code in BY_STATUS else error.description
        return Response(words, error.code, mimetype="text/plain")

    return app


def _listen(addresses: Sequence[str], ports: Sequence[int]) -> dict[str, socket.socket]:
    """Return a listening socket for each address, all on the first of the ports that is free."""
    port, *later_ports = ports
    sockets: dict[str, socket.socket] = {}
    try:
        for address in dict.fromkeys(addresses):
            sockets[address] = socket.create_server((address, port), backlog=BACKLOG)
            port = sockets[address].getsockname()[1]  # for port 0, the system has chosen one
    except OSError as error:
        for listener in sockets.values():
            listener.close()
        if later_ports:
            return _listen(addresses, later_ports)
        cause = f"Cannot listen on port {port}: {os.strerror(error.errno or 0)}"
        raise PicmazeError(cause, "try another `port`") from error
    return sockets


class _Handler(WSGIRequestHandler):
    timeout = 30  # seconds of silence, after which a connection is dropped


class Server:
    """Each connection has a thread and carries one request, so no phone waits for another's."""

    def __init__(self, pages: Blueprint, addresses: Sequence[str], *ports: int) -> None:
        """It takes the first of the ports that is free. Port 0 is any."""
        self._sockets = _listen(addresses, ports)
        self.port = self._sockets[addresses[0]].getsockname()[1]
        token = secrets.token_urlsafe(TOKEN_BYTES)
        suffix = "" if self.port == HTTP_PORT else f":{self.port}"
        hosts = [f"{address}{suffix}" for address in self._sockets]
        self.urls = [f"http://{host}/{token}/" for host in hosts]
        if LOOPBACK in addresses:
            hosts.append(f"localhost{suffix}")
        self._app = guarded_app(pages, token, hosts)
        #: A mark for each response that is still being sent.
        self._under_way: set[object] = set()
        self._listening = ExitStack()

    def __enter__(self) -> Self:
        logging.getLogger("werkzeug").setLevel(logging.CRITICAL)  # it would log the secret address
        for address, listener in self._sockets.items():
            with listener:  # the server takes a copy
                server = make_server(
                    address,
                    port=0,
                    app=self._answer,
                    threaded=True,
                    request_handler=_Handler,
                    fd=listener.fileno(),
                )
            threading.Thread(target=server.serve_forever, args=[POLL_SECONDS], daemon=True).start()
            self._listening.callback(server.shutdown)
        return self

    def __exit__(self, *_: object) -> None:
        self._listening.close()

    def _answer(self, environ: Any, start_response: Any) -> Iterable[bytes]:
        """The WSGI app, which keeps track of each response until it has been sent."""
        body = self._app(environ, start_response)
        mark = object()
        self._under_way.add(mark)
        return ClosingIterator(body, lambda: self._under_way.discard(mark))

    def run(self, is_over: Callable[[], bool]) -> None:
        """Serve until `is_over`. Then no one else is let in, but downloads under way finish."""
        while not is_over():
            time.sleep(POLL_SECONDS)
        self._listening.close()
        while self._under_way:
            time.sleep(POLL_SECONDS)

"""Serve some pages under a secret address, to no one else."""

import logging
import os
import secrets
import socket
import time
from collections.abc import Collection, Sequence
from typing import Any, Self

from flask import Blueprint, Flask, Response, abort, request
from waitress import wasyncore
from waitress.server import create_server
from werkzeug.exceptions import HTTPException

from picmaze.errors import PicmazeError
from picmaze.web.network import LOOPBACK

HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' blob: data:; "
    "frame-ancestors 'none'; base-uri 'none'; form-action 'none'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
CONNECTIONS = 32


def guarded_app(pages: Blueprint, token: str, hosts: Collection[str]) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.register_blueprint(pages, url_prefix=f"/{token}")

    @app.before_request
    def admit() -> None:
        # Another name for this address is how a hostile site would get a browser to come here.
        own_origin = f"http://{request.host}"
        if request.host not in hosts or request.headers.get("Origin", own_origin) != own_origin:
            abort(403, "This page cannot be used from another site.")
        given = request.path.split("/")[1]
        if not secrets.compare_digest(given.encode(errors="replace"), token.encode()):
            abort(404, "Open the whole address that picmaze printed.")

    @app.after_request
    def restrict(response: Response) -> Response:
        response.headers.update(HEADERS)
        return response

    @app.errorhandler(PicmazeError)
    def explain(error: PicmazeError) -> Response:
        return Response(str(error), 400, mimetype="text/plain")

    @app.errorhandler(HTTPException)
    def refuse(error: HTTPException) -> Response:
        return Response(error.description, error.code, mimetype="text/plain")

    return app


class Server:
    def __init__(
        self, pages: Blueprint, addresses: Sequence[str], port: int, max_upload: int = 1024
    ) -> None:
        sockets = []
        for address in dict.fromkeys(addresses):
            try:
                sockets.append(socket.create_server((address, port)))
            except OSError as error:
                reason = os.strerror(error.errno or 0)
                raise PicmazeError(
                    f"Cannot listen on port {port}: {reason}; try another --port."
                ) from error
            port = sockets[0].getsockname()[1]
        token, suffix = secrets.token_urlsafe(16), "" if port == 80 else f":{port}"
        hosts = [f"{address}{suffix}" for address in dict.fromkeys(addresses)]
        self.urls = [f"http://{host}/{token}/" for host in hosts]
        hosts += [f"localhost{suffix}"] * (LOOPBACK in addresses)
        logging.getLogger("waitress").setLevel(logging.ERROR)
        self._channels: dict[int, Any] = {}
        self._server = create_server(
            guarded_app(pages, token, hosts),
            self._channels,
            sockets=sockets,
            threads=6,
            connection_limit=CONNECTIONS,
            max_request_body_size=max_upload,
            inbuf_overflow=max_upload + 1,  # an upload never touches the disk
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._server.task_dispatcher.shutdown(timeout=1)
        wasyncore.close_all(self._channels)

    def run(self, seconds: float = float("inf")) -> None:
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            wasyncore.loop(timeout=0.5, map=self._channels, count=1)

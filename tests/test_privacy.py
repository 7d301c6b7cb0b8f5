"""Cutting out downloads one pinned file, and tells no one anything."""

import os
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from importlib.util import find_spec
from pathlib import Path

import pytest
from helpers import CAT, COMMAND

MODEL = b"not a model, but enough for onnxruntime to start and to try it"
REVISION = "034e2d884afbab897e10e78fc5bb566b29533fd6"


@pytest.fixture
def hub(need):
    """Stands in for Hugging Face and, as the proxy, for every other host."""
    need(find_spec("onnxruntime") and find_spec("huggingface_hub"), "the cutout extra")

    class Hub(BaseHTTPRequestHandler):
        def answer(self):
            self.server.asked.append(self.path)
            self.send_response(403 if self.command == "CONNECT" else 200)
            headers = {"ETag": "e", "X-Repo-Commit": REVISION, "Content-Length": len(MODEL)}
            for header in headers.items():
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(MODEL * (self.command == "GET"))

        do_HEAD = do_GET = do_CONNECT = answer

    with HTTPServer(("127.0.0.1", 0), Hub) as server:
        server.asked = []
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def test_cutting_out_fetches_the_pinned_model_once_and_leaves_nothing_else(hub):
    (home := Path("home").resolve()).mkdir()
    address = f"http://127.0.0.1:{hub.server_port}"
    kept = {name: os.environ[name] for name in ("PATH", "SYSTEMROOT") if name in os.environ}
    environment = (
        kept
        | dict.fromkeys(["HOME", "USERPROFILE", "LOCALAPPDATA", "TMPDIR"], str(home))
        | dict.fromkeys(["HF_ENDPOINT", "http_proxy", "https_proxy"], address)
        | {"no_proxy": "127.0.0.1", "HF_HUB_CACHE": "models"}
    )
    for downloads in (True, False):
        hub.asked.clear()
        command = [*COMMAND, "make", CAT, "--cut-out"]
        said = subprocess.run(command, env=environment, capture_output=True, text=True).stderr
        assert "model_quantized.onnx is damaged" in said
        assert bool(hub.asked) == downloads
        assert all(f"/resolve/{REVISION}/" in path for path in hub.asked)
        assert [path for path in home.rglob("*") if path.is_file()] == []

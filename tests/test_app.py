"""A double-click on the app. `app/check.py` tries the built one."""

import sys
import tempfile
from pathlib import Path
from urllib.parse import urlparse
from urllib.request import url2pathname

import pytest

from picmaze.apps import desktop


@pytest.fixture
def failed_start(monkeypatch, tmp_path):
    """What the browser is given to show, when this program stands in for the server."""
    opened = []
    monkeypatch.setattr("click.get_app_dir", lambda *_, **__: str(tmp_path / "settings"))
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setattr("webbrowser.open", opened.append)

    def start(program):
        with pytest.raises(SystemExit, match="did not start"):
            desktop.open_page([sys.executable, "-c", program])
        (address,) = opened
        page = Path(url2pathname(urlparse(address).path)).read_text("utf-8")
        assert "<h1>picmaze did not start</h1>" in page
        return page

    return start


def test_a_server_that_fails_has_its_last_words_shown_as_text(failed_start):
    assert "no &lt;numpy&gt; here" in failed_start("raise ImportError('no <numpy> here')")


def test_a_folder_that_cannot_be_made_is_named(failed_start):
    Path("settings").touch()
    assert "settings" in failed_start("print('never run')")


def test_a_server_that_hangs_is_stopped(failed_start, monkeypatch):
    monkeypatch.setattr(desktop, "START_SECONDS", 0.2)
    assert "The server stopped" in failed_start("import time; time.sleep(60)")

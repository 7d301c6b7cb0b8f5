import os
import shutil
import signal
import sys
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

# As the command does, before numpy starts: more threads only fight over tiny matrices.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import pytest
from browsing import DESKTOP, OFFLINE, PHONE, visit
from helpers import DRAW, client_of, serving
from hypothesis import HealthCheck, settings
from playwright.sync_api import sync_playwright

from picmaze.apps.cli import main
from picmaze.apps.web.draw import draw_pages
from picmaze.picture.photo import network

# Tests, and the processes that they start, run as if the cutout extra were not installed, unless
# they ask for `extra`. So a photo gives the same maze everywhere, and nothing is downloaded.
CUTOUT_LIBRARIES = network.LIBRARIES
HIDING_PLACE = str(Path(__file__).parent / "without_cutout")
USUAL_PATH = [
    each
    for each in os.environ.get("PYTHONPATH", "").split(os.pathsep)
    if each not in ("", HIDING_PLACE)
]
network.LIBRARIES = ("a_library_that_is_not_installed",)
os.environ["PYTHONPATH"] = os.pathsep.join([HIDING_PLACE, *USUAL_PATH])
if sys.modules.get("onnxruntime", "absent") is None:  # as in a worker of pytest's own
    del sys.modules["onnxruntime"]

pytest.register_assert_rewrite("pdfs", "seeing")
settings.register_profile(
    "quick",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")


@pytest.hookimpl(tryfirst=True)  # so that `-m slow` sees the marks
def pytest_collection_modifyitems(config, items):
    """Skip the slow tests, such as all in Chromium, unless this is CI or `-m` chose them."""
    runs_all = os.environ.get("PICMAZE_FULL_TESTS") or config.option.markexpr
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker("slow")
        if item.get_closest_marker("slow") and not runs_all:
            item.add_marker(pytest.mark.skip(reason="slow: run it with -m slow"))


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@dataclass
class Ran:
    status: int
    out: str
    err: str

    def refused(self, *words):
        """Whether it failed with one line that has all these words."""
        assert self.status != 0
        assert len(self.err.splitlines()) == 1, self.err
        return all(word in self.err for word in words)


@pytest.fixture
def run(capsys, monkeypatch):
    """The command, in this process."""

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["picmaze", *map(str, arguments)])
        monkeypatch.setattr(signal, "signal", lambda *_: None)
        with pytest.raises(SystemExit) as stop:
            main()
        return Ran(stop.value.code or 0, *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def need():
    """Something that a bare machine may lack, but that CI must have."""

    def need(found, what):
        if not found:
            (pytest.fail if os.environ.get("PICMAZE_FULL_TESTS") else pytest.skip)(f"needs {what}")
        return found

    return need


@pytest.fixture
def extra(need, monkeypatch):
    """The cutout extra, with which a photo downloads the model unless it is told of a stand-in."""
    need(all(map(find_spec, CUTOUT_LIBRARIES)), "the cutout extra")
    monkeypatch.setattr(network, "LIBRARIES", CUTOUT_LIBRARIES)
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(USUAL_PATH))


@pytest.fixture(scope="session")
def program(need):
    return lambda name: need(shutil.which(name), f"{name} on the PATH")


@pytest.fixture(scope="module")
def browser(need):
    found = filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome")))
    chromium = need(next(found, None), "Chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=OFFLINE)


@pytest.fixture(scope="module")
def address():
    """Of the drawing page."""
    with serving(*DRAW) as (url, _):
        yield url


def _tab(browser, device):
    """The view does not glide, so that no test need wait for it."""
    with browser.new_context(**device, locale="en-GB", reduced_motion="reduce") as context:
        errors = []
        context.on("weberror", lambda event: errors.append(event.error))
        yield context.new_page()
        assert errors == []


@pytest.fixture
def page(browser):
    """On a phone."""
    yield from _tab(browser, PHONE)


@pytest.fixture
def desktop(browser):
    yield from _tab(browser, DESKTOP)


@pytest.fixture
def home(page, address):
    """The page's first screen, on a phone."""
    return visit(page, address)


@pytest.fixture
def client():
    """Of the page's server, with no browser."""
    return client_of(draw_pages(quit=lambda: None))

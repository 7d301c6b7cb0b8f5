import shutil
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
from helpers import WHALE, serving
from PIL import Image
from playwright.sync_api import expect, sync_playwright

import picmaze

PHONE = {"viewport": {"width": 390, "height": 780}, "screen": {"width": 390, "height": 844}}
KEYS = {(0, 1): "ArrowRight", (1, 0): "ArrowDown", (0, -1): "ArrowLeft", (-1, 0): "ArrowUp"}
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser(need):
    found = filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome")))
    chromium = need(next(found, None), "Chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=OFFLINE)


@pytest.fixture(scope="module")
def address(browser):
    with serving("draw", "--no-browser") as (url, _):
        yield url


@pytest.fixture
def page(browser):
    with browser.new_context(
        **PHONE, device_scale_factor=2, is_mobile=True, has_touch=True
    ) as context:
        page, errors = context.new_page(), []
        page.on("pageerror", lambda error: errors.append(error))
        yield page
        assert errors == []


def drag(page, points):
    touch = page.context.new_cdp_session(page)
    for at, (x, y) in enumerate(points):
        kind = "touchMove" if at else "touchStart"
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    page.wait_for_timeout(150)  # Chromium swallows the tap that follows a fling
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def heart(page):
    box, turn = page.locator("#pad").bounding_box(), np.linspace(0, 2 * np.pi, 50)
    x = 16 * np.sin(turn) ** 3
    y = 5 * np.cos(2 * turn) + 2 * np.cos(3 * turn) + np.cos(4 * turn) - 13 * np.cos(turn)
    return (
        np.c_[x, y] * box["width"] / 40 + [box["x"] + box["width"] / 2, box["y"] + 150]
    ).tolist()


def make(page, action):
    """Do something that makes a maze. Returns that maze."""
    before = page.evaluate("saved ?? ''")
    action()
    page.wait_for_function("before => saved && saved !== before", arg=before)
    Path("made.json").write_text(page.evaluate("saved"))
    return picmaze.load("made.json")


def on_screen(page, puzzle, cells):
    return page.evaluate(
        """cells => cells.map(cell => {
            const toScreen = player.svg.getScreenCTM();
            const spot = new DOMPoint(...player.centre(cell)).matrixTransform(toScreen);
            return [spot.x, spot.y];
        })""",
        [row * puzzle.size[0] + column for row, column in cells],
    )


def trail(page):
    return len(page.locator("#board polyline").get_attribute("points").split())


def test_draw_make_play_and_download(page, address):
    page.goto(address)
    drag(page, [(60, 100), (90, 120)])
    page.tap("#undo")
    expect(page.locator("#make")).to_be_disabled()
    drag(page, heart(page))
    make(page, lambda: page.tap("#make"))
    puzzle = make(page, lambda: page.select_option("#size", "24"))
    assert max(puzzle.size) == 24
    assert page.evaluate("document.documentElement.scrollWidth") == 390

    drag(page, on_screen(page, puzzle, puzzle.solution))
    expect(page.locator("#status")).to_contain_text("Solved")
    expect(page.locator(".answer")).to_have_css("opacity", "1")

    for kind, start in (
        ("picture", b"\x89PNG"),
        ("gif", b"GIF"),
        ("pdf", b"%PDF"),
        ("wallpaper", b"\x89PNG"),
    ):
        with page.expect_download() as download:
            page.tap(f"[data-save={kind}]")
        assert Path(download.value.path()).read_bytes().startswith(start)
    assert Image.open(download.value.path()).size == (780, 1688)


def test_a_bad_upload_is_explained_and_the_page_carries_on(page, address):
    page.goto(address)
    page.set_input_files("#file", {"name": "x.png", "mimeType": "image/png", "buffer": b"junk"})
    expect(page.locator("#problem")).to_contain_text("not a picture")
    first = make(page, lambda: page.set_input_files("#file", WHALE))
    expect(page.locator("#problem")).to_be_hidden()
    assert str(make(page, lambda: page.select_option("#theme", "dark"))) == str(first)
    assert str(make(page, lambda: page.tap("#another"))) != str(first)


def test_a_typed_word_can_be_swiped_through(page, address):
    page.goto(address)
    page.fill("#text", "<b>")
    puzzle = make(page, lambda: page.press("#text", "Enter"))
    down, across = np.subtract(puzzle.solution[1], puzzle.solution[0]).tolist()
    x, y = on_screen(page, puzzle, [(puzzle.size[1] // 2, puzzle.size[0] // 2)])[0]
    drag(page, [(x + 15 * step * across, y + 15 * step * down) for step in range(4)])
    page.wait_for_function("() => player.trail.length > 1")
    assert trail(page) > 1


def test_the_html_file_plays_alone(page):
    puzzle = picmaze.make(plain=True, size=7, seed=2)
    (path,) = puzzle.save("maze.html")
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(path.resolve().as_uri())
    for key in ("ArrowUp", "ArrowLeft"):  # the outer wall
        page.keyboard.press(key)
    assert trail(page) == 1
    for here, there in pairwise(puzzle.solution):
        page.keyboard.press(KEYS[there[0] - here[0], there[1] - here[1]])
    expect(page.locator("#status")).to_contain_text("Solved")

    page.evaluate("""() => {
        window.lengths = [];
        const line = document.querySelector("polyline");
        const watcher = new MutationObserver(() => lengths.push(line.points.length));
        watcher.observe(line, {attributes: true});
    }""")
    page.tap("#solve")
    expect(page.locator("#status")).to_contain_text("Solved")
    assert trail(page) == puzzle.solution_length
    assert np.diff(page.evaluate("lengths")).min() < 0  # it backed out of a dead end
    assert len(requests) == 1

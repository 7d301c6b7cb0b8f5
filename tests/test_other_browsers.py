"""Each main path in Firefox, and in WebKit where its driver is installed."""

import json
import os
import shutil
import signal
import socket
import subprocess
from base64 import b64encode
from contextlib import closing
from pathlib import Path

import pytest
from browsing import IN_THE_PAGE, SAVED, heart
from drivers import PATIENCE, Firefox, WebKit, until
from helpers import CAT

import picmaze

ENTER = "\ue007"
QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
#: No file dialog can be driven, so the input is handed the file as one would hand it over.
PICK_FILE = """(async data => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([Uint8Array.from(atob(data), c => c.charCodeAt(0))], "cat.png"));
    const input = document.getElementById("file");
    input.files = transfer.files;
    input.dispatchEvent(new Event("change"));
})"""
PREFERENCES = {
    "marionette.port": 0,
    "network.dns.disabled": True,  # so that it calls no one
    "browser.download.folderList": 2,
    "browser.download.alwaysOpenPanel": False,
}


@pytest.fixture
def firefox(need, tmp_path):
    program = need(shutil.which("firefox-esr") or shutil.which("firefox"), "Firefox on the PATH")
    (profile := tmp_path / "profile").mkdir()
    preferences = PREFERENCES | {"browser.download.dir": str(tmp_path)}
    lines = [f"user_pref({json.dumps(pair)[1:-1]});\n" for pair in preferences.items()]
    (profile / "user.js").write_text("".join(lines))
    command = [program, "--headless", "--marionette", "--no-remote", "--profile", profile]
    with subprocess.Popen(command, **QUIET) as process:
        try:
            announced = profile / "MarionetteActivePort"
            port = int(until(lambda: announced.exists() and announced.read_text()))
            with socket.create_connection(("127.0.0.1", port), PATIENCE) as link:
                yield Firefox(link.makefile("rwb"))
        finally:
            process.terminate()


@pytest.fixture
def webkit():
    if not (shutil.which("WebKitWebDriver") and shutil.which("xvfb-run")):
        pytest.skip("needs WebKitWebDriver and xvfb-run on the PATH")
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    command = ["xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={port}"]
    with subprocess.Popen(command, start_new_session=True, **QUIET) as process:
        try:
            with closing(WebKit(port)) as driver:
                yield driver
        finally:
            os.killpg(process.pid, signal.SIGTERM)


def wait_for(driver, condition):
    until(lambda: driver.value(f"Boolean({condition})"))


def play_a_drawing(driver):
    driver.click("[data-begin=drawing]")
    left, top, side, _ = driver.box("#pad")
    driver.drag(heart() * side + (left, top))
    driver.click("#make")
    wait_for(driver, "window.player.game && window.player.stage.isAtRest")
    puzzle = picmaze.load(driver.value(f"({SAVED})()").encode())
    centres = [{"x": column + 0.5, "y": row + 0.5} for row, column in puzzle.solution[:3]]
    driver.drag(driver.value(f"{json.dumps(centres)}.map({IN_THE_PAGE})"))
    driver.call("Refresh")
    wait_for(driver, "window.player?.game")
    assert driver.value("window.player.walk.trail.length") == 3
    return puzzle


def print_a_photo_and_a_name(driver):
    driver.click("[name=purpose][value=paper]")
    driver.value(f"{PICK_FILE}('{b64encode(CAT.read_bytes()).decode()}')")
    wait_for(driver, "document.getElementById('ink').naturalWidth")
    driver.click("#accept")
    driver.click(".way:nth-child(2)")
    wait_for(driver, "document.querySelector('#sheets img')?.naturalWidth")
    assert driver.value("window.state.made.usual.picture_in") == "scene"
    driver.click(".go-home")
    driver.click("[data-begin=words]")
    driver.type(["A", "l", ENTER])
    driver.click(".way")
    wait_for(driver, "window.state.made.work.text === 'Al'")


def make_a_class_set_and_edit_a_book(driver):
    driver.click("[data-begin=class]")
    driver.click("#names")
    driver.type("Al,Bo")
    driver.click("#make-class")
    wait_for(driver, "document.querySelector('#pages img')?.naturalWidth")
    assert driver.value("window.state.printed.puzzlePages") == [0, 1]
    driver.click(".go-home")
    driver.click("[data-begin=book]")
    driver.click("#book-topics button")
    for _ in range(6):
        driver.click("#entries button")
    driver.click("#make-book")
    driver.click("[data-act=drop]")
    wait_for(driver, "window.state.printed.puzzlePages.length === 1")
    driver.click("#pages .undo")
    wait_for(driver, "window.state.printed.puzzlePages.length === 2")


@pytest.mark.slow
@pytest.mark.parametrize("name", ["firefox", "webkit"])
def test_each_main_path(name, request, address):
    driver = request.getfixturevalue(name)
    driver.call("Navigate", url=address)
    puzzle = play_a_drawing(driver)
    game = Path("maze.html").resolve()
    if name == "firefox":
        driver.click("#save")
        driver.click("[data-save=game]")
        until(lambda: game.exists() and game.read_bytes().endswith(b"</html>\n"))
    else:  # its test browser asks where to save a download
        puzzle.save(game)
    for path in (print_a_photo_and_a_name, make_a_class_set_and_edit_a_book):
        driver.click(".go-home")
        path(driver)

    driver.call("Navigate", url=game.as_uri())
    wait_for(driver, "window.player?.game")
    driver.press_along(puzzle.solution)
    wait_for(driver, "document.getElementById('status').textContent.includes('Solved')")

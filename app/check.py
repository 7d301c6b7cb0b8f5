"""Use the Linux app in dist/ as someone with no Python would. Needs picmaze[test] and Chromium."""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import pypdfium2
from PIL import Image
from pillow_heif import register_heif_opener
from playwright.sync_api import sync_playwright
from skimage import data

import picmaze
from picmaze.picture.photo import network

ROOT = Path(__file__).resolve().parent.parent
sys.path.append(str(ROOT / "tests"))
from browsing import OFFLINE, hide, save  # noqa: E402

RUNS = 3
CAT, BALLOON = ROOT / "samples" / "cat.png", ROOT / "samples" / "balloon.svg"


def app(*arguments: object) -> str:
    """With nothing on the PATH, an empty home, and a stand-in for the user's browser."""
    bare = {"PATH": "", "HOME": str(Path("home").resolve()), "BROWSER": "/bin/echo opened %s"}
    bare[network.FOLDER_VARIABLE] = str(network.model_file().parent)  # so it downloads nothing
    command = ["picmaze/picmaze", *map(str, arguments)]
    return subprocess.run(command, env=bare, check=True, stdout=subprocess.PIPE, text=True).stdout


def check_the_command() -> None:
    register_heif_opener()
    Image.fromarray(data.chelsea()).save("pet.heic")
    for number, source in enumerate(
        (["pet.heic"], [BALLOON], ["--text", "Zoë"], ["--subject", "cat"])
    ):
        app("make", *source, "-o", f"{number}.json", "-o", f"{number}.pdf")
        assert picmaze.load(f"{number}.json").solution_length > 100
    Image.fromarray(data.astronaut()).save("face.jpg")
    app("make", "face.jpg", "--cut-out", "--size", 60)
    app("make", "--plain", "--size", 5, "-o", "marble.stl")
    app("sheets", "--subject", "cat", "--age", 6, "--count", 8, "--workers", 2, "--answers", "none")
    assert len(pypdfium2.PdfDocument("book.pdf")) == 8


def check_the_licences() -> None:
    folder = Path("picmaze/_internal/licences")
    listed = (folder / "README.txt").read_text("utf-8")
    assert "No licence was found" not in listed, listed
    texts = {
        part.name: "".join(file.read_text("utf-8", "replace") for file in part.iterdir())
        for part in folder.iterdir()
        if part.is_dir()
    }
    assert all(texts.values())
    assert "PYTHON SOFTWARE FOUNDATION LICENSE" in texts["Python"]
    assert "LESSER GENERAL PUBLIC LICENSE" in texts["shapely"]
    assert "x265" in texts["pillow_heif"]
    assert "Apache License" in texts["manifold3d"]
    assert not list(Path("picmaze").rglob("libreadline*"))


def open_and_use(page) -> float:
    """Returns the seconds from the double-click to the first screen."""
    began = time.perf_counter()
    address, opened = app().splitlines()
    try:
        page.goto(address)
        page.wait_for_selector("[data-begin]")
        seconds = time.perf_counter() - began
        assert opened == f"opened {address}"
        assert app().split()[0] == address
        puzzle = hide(page, "Mia")
        assert (
            Image.open(save(page, "picture")).convert("RGB").tobytes() == puzzle.image().tobytes()
        )
        page.click(".go-home:visible")
        page.click("[data-begin=class]")
        page.fill("#names", "A, B, C, D, E, F")
        page.click("#make-class")
        page.wait_for_selector("#ready")
    finally:
        assert page.request.post(address + "quit").ok
    time.sleep(1)
    return seconds


def doodle() -> float:
    began = time.perf_counter()
    subprocess.run([sys.executable, "-m", "picmaze", "make", CAT], check=True, capture_output=True)
    return time.perf_counter() - began


with TemporaryDirectory() as folder, sync_playwright() as playwright:
    os.chdir(folder)
    os.mkdir("home")  # noqa: PTH102
    shutil.unpack_archive(next((ROOT / "dist").glob("picmaze-linux-*")))
    check_the_command()
    check_the_licences()
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=OFFLINE)
    pairs = [(open_and_use(browser.new_page(locale="en")), doodle()) for _ in range(RUNS)]
    opening, usual = map(min, zip(*pairs, strict=True))
    print(f"The page shows in {opening:.2f} s, which is {opening / usual:.2f} doodles.")

"""Time a changed choice on the page, in Chromium, beside the same call in Python.

    python benchmarks/page.py

The page's time runs from the choice to the frame that shows its maze. Python's is `make`, and
`save` of what the page shows: the game, or the PDF. Needs the `test` extra.
"""

import io
import os
import shutil
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the command does
sys.path.append(str(Path(__file__).resolve().parents[1] / "tests"))

from browsing import DESKTOP, OFFLINE, choose_photo, for_paper, shown, visit
from helpers import DRAW, WHALE, serving
from PIL import Image
from playwright.sync_api import sync_playwright
from skimage import data

import picmaze
from picmaze.system.allocation import collect_rarely

RUNS = 9
DRAWING, PET = Image.open(WHALE), Image.fromarray(data.chelsea())
CASES = {
    "drawing": (DRAWING, {}),
    "drawing, curved": (DRAWING, {"grid": "curved"}),
    "drawing, hard": (DRAWING, {"difficulty": "hard"}),
    "portrait": (PET, {}),
    "drawing, on A4": (DRAWING, {"paper": "a4"}),
    "portrait, on A4": (PET, {"paper": "a4"}),
}
CHANGE = """async choices => {
    const { choose } = await import("./static/works.js");
    const { watch } = await import("./static/store.js");
    const [before, began] = [state.made, performance.now()];
    await new Promise(made => { watch(() => state.made !== before && made()); choose(choices) });
    await Promise.all([...document.querySelectorAll("#sheets img")].map(page => page.decode()));
    await new Promise(requestAnimationFrame);
    return (performance.now() - began) / 1000;
}"""


def in_python(choices: dict[str, object]) -> float:
    began, kind = time.perf_counter(), "pdf" if "paper" in choices else "html"
    picmaze.make("photo.png", **choices).save(io.BytesIO(), format=kind)
    return time.perf_counter() - began


collect_rarely()
with TemporaryDirectory() as folder, serving(*DRAW) as (url, _), sync_playwright() as playwright:
    os.chdir(folder)
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=OFFLINE)
    print("| Maze | Page, s | Python, s | Ratio |\n|---|--:|--:|--:|")
    for name, (picture, choices) in CASES.items():
        page = visit(browser.new_page(**DESKTOP, locale="en-GB"), url)
        if "paper" in choices:
            for_paper(page)
        choose_photo(page, picture)
        page.click("#accept")
        shown(page)
        page.click("#change")
        pairs = []
        for seed in range(100, 100 + RUNS):
            page.wait_for_timeout(500)  # for the last maze to be painted in full
            python = in_python(choices | {"seed": seed})
            pairs.append((page.evaluate(CHANGE, choices | {"seed": seed}), python))
        on_page, python = map(median, zip(*pairs, strict=True))
        print(f"| {name} | {on_page:.2f} | {python:.2f} | {on_page / python:.2f} |", flush=True)
        page.close()

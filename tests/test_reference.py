"""Mazes that earlier releases saved, and the pictures that they must still give.

After a deliberate change of look, draw the pictures again with PICMAZE_REDRAW=1, and look at them.
"""

import json
import os
from pathlib import Path

import numpy as np
import pytest
from helpers import ROOT
from pdfs import pages
from PIL import Image
from score import Saved

import picmaze

RELEASED = sorted((ROOT / "tests" / "released").glob("*.json"))
each_maze = pytest.mark.parametrize("file", RELEASED, ids=lambda path: path.stem)


def assert_looks_like(image, name):
    """Shades may differ a little along edges, as libraries change."""
    path = ROOT / "tests" / "reference" / f"{name}.png"
    if os.environ.get("PICMAZE_REDRAW"):
        image.quantize(64, Image.Quantize.MAXCOVERAGE).save(path, optimize=True)
    got, wanted = (np.asarray(each.convert("RGB"), int) for each in (image, Image.open(path)))
    assert got.shape == wanted.shape
    assert np.sum(np.abs(got - wanted).max(2) > 70) < 20


@each_maze
def test_a_released_maze_opens_whole(file):
    puzzle = picmaze.load(file)
    puzzle.save("again.json")
    fields = json.loads(file.read_text())
    assert json.loads(Path("again.json").read_text()).items() >= fields.items()
    if "cells" in fields:  # only a maze on squares can be solved by the tests' own reader
        assert puzzle.solution == Saved(file).solution


@each_maze
def test_its_answer_is_the_reference_picture(file):
    assert_looks_like(picmaze.load(file).image(True, pixels=(360, 360)), file.stem)


def released(*names):
    return [picmaze.load(ROOT / "tests" / "released" / f"{name}.json") for name in names]


def test_a_rounded_pdf_is_the_reference_picture():
    _, answer = released("plain")[0].save("m.pdf", style="rounded", wall_width=0.2)
    assert_looks_like(pages(answer)[0].render(0.6).to_pil(), "rounded-pdf")


@pytest.mark.parametrize(
    ("name", "choices", "page"),
    [
        ("sheet", {"per_page": 2, "title": "Puzzles", "name_line": True}, 0),
        ("keys", {}, -1),
        ("card", {"card": True, "theme": "candy"}, 0),
    ],
)
def test_a_page_is_the_reference_picture(name, choices, page):
    puzzles = released("curved-stones", "plain", "shaped-words")
    book = picmaze.sheets(puzzles, paper="a5", **choices)
    assert_looks_like(pages(book.files[0])[page].render(1).to_pil(), name)

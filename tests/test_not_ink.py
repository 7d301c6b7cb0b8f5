"""Fingers, cloth, glare, bent ruling and a paint program's tools are not ink. The drawing is."""

import numpy as np
import pytest
from helpers import difference, house, ink_of, painted
from PIL import Image, ImageDraw, ImageFilter, ImageOps
from scipy import ndimage
from settings import BLUE, PAPER, PEN, photographed

HOUSE = ImageOps.expand(house(480, 4), 110, 255)
Y, X = np.indices(HOUSE.size)


def with_cloth(page, dark, light):
    """Blotchy cloth shows along the right edge."""
    noise = ndimage.gaussian_filter(np.random.default_rng(0).normal(size=X.shape), 5)
    blotches = (0.5 + 0.35 * noise / noise.std()).clip(0, 1)
    cloth = painted(255 * blotches, dark, light)
    page.paste(cloth, mask=Image.fromarray(X > 610 + Y / 30))
    return page


@pytest.mark.slow
@pytest.mark.parametrize("skin", ["#f1c9b0", "#c68863", "#5c3a28"])
@pytest.mark.parametrize("pen", [PEN, (140, 70, 20)], ids=["blue pen", "brown pen"])
def test_fingers_that_hold_the_page_are_dropped(skin, pen):
    page = painted(HOUSE, pen, PAPER)
    for y, tip in ((270, 610), (325, 590), (380, 615)):
        ImageDraw.Draw(page).rounded_rectangle((tip, y, 760, y + 50), 25, skin)
    assert difference(ink_of(photographed(page)), HOUSE) < 0.03


def test_a_thumb_on_a_corner_and_cloth_along_an_edge_are_dropped():
    page = with_cloth(painted(HOUSE, PEN, PAPER), (40, 30, 10), (180, 160, 110))
    ImageDraw.Draw(page).circle((20, 680), 90, "#7a4538")
    assert difference(ink_of(photographed(page)), HOUSE) < 0.03


def test_cloth_of_the_papers_own_hue_is_no_shadow():
    page = with_cloth(painted(HOUSE, PEN, PAPER), (60, 62, 56), (170, 170, 160))
    assert difference(ink_of(photographed(page, 0.2)), HOUSE) < 0.03


def test_a_brown_trunk_that_runs_off_the_photo_stays():
    crown = Image.new("L", HOUSE.size, 255)
    ImageDraw.Draw(crown).circle((350, 310), 200, None, 0, 5)
    page = painted(crown, (30, 120, 50), PAPER)
    ImageDraw.Draw(page).rectangle((320, 505, 380, 700), "#8d5a3c")
    assert np.divide(*ink_of(photographed(page)).shape) == pytest.approx(590 / 400, abs=0.05)


@pytest.mark.parametrize(("bend", "color"), [(16, BLUE), (-22, (170, 170, 170))])
def test_ruling_that_bends_and_darkens_towards_the_spine_is_dropped(bend, color):
    across = X / X.max()
    level = Y + bend * across**3 * (1 + Y / Y.max()) / 2
    strength = np.exp(-(((level % 47 - 20) / 1.3) ** 2)) * (0.7 + 0.9 * across**2)
    paper = PAPER + strength[..., None] * np.subtract(color, PAPER)
    assert difference(ink_of(photographed(painted(HOUSE, (80, 80, 80), paper))), HOUSE) < 0.03


@pytest.mark.parametrize("pen", [(20, 100, 60), (25, 25, 25)], ids=["green", "black"])
@pytest.mark.parametrize("corner", [(380, 150), (130, 330)])
def test_a_window_reflected_in_a_whiteboard_goes_and_the_lines_under_it_stay(pen, corner):
    panes = Image.new("L", HOUSE.size)
    for row, column in np.ndindex(2, 2):
        left = corner[0] + 104 * column
        top = corner[1] + 134 * row
        ImageDraw.Draw(panes).rectangle((left, top, left + 90, top + 120), 175)
    board = painted(HOUSE, pen, (160, 165, 155))
    board.paste("white", mask=panes.filter(ImageFilter.GaussianBlur(4)))
    assert difference(ink_of(photographed(board)), HOUSE) < 0.03


def paint_program(canvas, chrome):
    screen = Image.new("RGB", (800, 620), chrome)
    pen = ImageDraw.Draw(screen)
    pen.rectangle((0, 0, 800, 24), "#2e2e38")
    for top in range(40, 480, 48):
        for left in (6, 54, 706, 754):
            pen.rectangle((left, top, left + 40, top + 40), "#999")
            pen.circle((left + 20, top + 20), 10, "#333")
    for at in range(14):
        pen.circle((130 + 42 * at, 540), 17, f"hsl({25 * at},60%,45%)")
    screen.paste(canvas, (100, 40))
    return screen


@pytest.mark.parametrize(
    ("chrome", "sky", "tree", "slope"),
    [("#696969", "royalblue", "yellow", 12), ("#eee", "skyblue", "darkgreen", 0)],
)
def test_a_painted_canvas_is_its_picture_without_tools_or_cursor(chrome, sky, tree, slope):
    canvas = Image.new("RGB", (600, 460), sky)
    pen = ImageDraw.Draw(canvas)
    pen.polygon([(0, 260), (600, 260 + slope), (600, 460), (0, 460)], "lightgreen")
    pen.circle((200, 110), 70, tree)
    pen.rectangle((185, 110, 215, 266), tree)
    pen.line((420, 380, 434, 362), "black", 5)

    ink = ink_of(paint_program(canvas, chrome))
    height, width = ink.shape
    assert height / width == pytest.approx((230 + slope) / 570, abs=0.03)
    assert ink.any(axis=0).all()  # the horizon
    assert not ink[: round(0.9 * height), width // 2 :].any()  # the empty sky

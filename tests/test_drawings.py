"""A child's drawing comes out whole, whatever the pen, the colouring, the light and the crop."""

import io

import numpy as np
import pytest
from helpers import CAT, cropped, difference, drawing_in, house, ink_of, painted, saved
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageDraw, ImageFilter, ImageOps
from scipy import ndimage
from settings import PAPER, PEN, photographed
from sketches import SIDE, sketch
from skimage import data

import picmaze

HOUSE = ImageOps.expand(house(420, 4), 90, 255)
SEEDS = st.integers(0, 10_000)


def small(mask):
    image = Image.fromarray(mask).convert("L").resize((100, 100), Image.Resampling.BOX)
    return np.asarray(image) > 20


def share_far(marks, others):
    return np.mean(ndimage.distance_transform_edt(~small(others))[small(marks)] > 4)


@pytest.mark.slow
@settings(max_examples=24)
@given(SEEDS)
def test_no_line_is_lost_and_nothing_is_added_round_the_drawing(seed):
    drawn = sketch(seed)
    ink, box = ink_of(drawn.photo), ndimage.find_objects(drawn.marked.astype(int))[0]
    assert share_far(drawn.lines[box], ink) < 0.1, drawn.about
    assert share_far(ink, drawn.marked[box]) < 0.05, drawn.about


@pytest.mark.slow
@settings(max_examples=10)
@given(SEEDS, st.sampled_from([0.1, 0.2]), st.sampled_from([0.6, 2]))
def test_a_crop_at_another_scale_keeps_what_is_inside_it(seed, share, scale):
    drawn = sketch(seed)
    inside = slice(round(share * SIDE), round((1 - share) * SIDE))
    photo = drawn.photo.resize((round(scale * SIDE),) * 2)
    crop = [f"{100 * edge}%" for edge in (share, share, 1 - share, 1 - share)]
    drawing = drawing_in(photo, crop=crop)
    assert not drawing.is_photo, drawn.about
    if np.array_equal(drawn.lines, drawn.marked):  # close colouring may leave no paper in view
        wanted = cropped(drawn.lines[inside, inside])
        assert share_far(wanted, drawing.readings[0].mask) < 0.1, drawn.about


def parts_in(ink):
    return ndimage.label(ink, np.ones((3, 3)))[1]


@pytest.mark.parametrize("ground", [(255, 255, 255), None], ids=["scan", "photo"])
def test_streaky_crayon_is_an_area_inside_its_outline(ground):
    page = Image.new("RGB", (600, 600), ground or PAPER)
    pen, rng = ImageDraw.Draw(page), np.random.default_rng(0)
    for x in range(104, 498, 7):
        pen.line((x, 102, x + rng.integers(-4, 5), 498), (240, 130 + rng.integers(40), 40), 5)
    pen.rectangle((100, 100, 500, 500), outline="black", width=5)
    pen.circle((300, 300), 90, outline="black", width=5)
    ink = ink_of(page if ground else photographed(page))
    assert (parts_in(ink), ink.mean() < 0.12) == (2, True)


def test_a_pale_fill_keeps_its_eyes():
    page = Image.new("RGB", (600, 600), PAPER)
    ImageDraw.Draw(page).circle((300, 300), 220, (222, 205, 150), "black", 3)
    for x in (220, 380):
        ImageDraw.Draw(page).circle((x, 260), 18, "black")
    ink = ink_of(photographed(page))
    assert (parts_in(ink), ink.mean() < 0.1) == (3, True)


def test_like_colours_keep_their_border():
    art = Image.new("RGB", (500, 500), "white")
    ImageDraw.Draw(art).pieslice((30, 30, 470, 470), 90, 270, (105, 145, 190))
    ImageDraw.Draw(art).pieslice((30, 30, 470, 470), 270, 90, (117, 137, 200))
    middle = (ink := ink_of(art))[len(ink) // 2]
    assert ndimage.label(middle)[1] == 3


@pytest.mark.parametrize("fill", ["#999", "#bbb", "#86694f"])
def test_a_soft_edged_trunk_is_no_shadow(fill):
    page = Image.new("RGB", (600, 600), PAPER)
    ImageDraw.Draw(page).rectangle((255, 300, 345, 560), fill)
    page = page.filter(ImageFilter.GaussianBlur(4))
    ImageDraw.Draw(page).circle((300, 200), 150, "green")
    assert np.divide(*ink_of(photographed(page)).shape) == pytest.approx(510 / 300, abs=0.08)


def with_crease(page):
    x = np.indices(page.size)[1] + np.indices(page.size)[0] / 25 - 100
    shade = (1 - 0.35 * np.exp(-np.abs(x) / 30)) * (1 - 0.6 * np.exp(-((x / 2) ** 2)))
    return Image.fromarray((np.asarray(page) * shade[..., None]).astype("u1"))


def with_writing_behind():
    back = Image.new("RGB", HOUSE.size, PAPER)
    words = "\n".join(["we went to the sea"] * 7)
    ImageDraw.Draw(back).text((30, 30), words, (180, 177, 168), font_size=62, stroke_width=1)
    page = ImageOps.mirror(back).filter(ImageFilter.GaussianBlur(2))
    page.paste(PEN, mask=ImageOps.invert(HOUSE))
    return page


def on_checkerboard():
    squares = (np.indices(HOUSE.size) // 16).sum(0) % 2
    return painted(HOUSE, PEN, np.where(squares, 255, 204)[..., None].repeat(3, 2))


EXPLAINED = {
    "a crease": lambda: photographed(with_crease(painted(HOUSE, PEN, PAPER))),
    "writing on the back": lambda: photographed(with_writing_behind()),
    "a checkerboard": on_checkerboard,
    "a hard, light shadow": lambda: photographed(painted(HOUSE, PEN, PAPER), 0.2, 900),
}


@pytest.mark.parametrize("what", EXPLAINED)
def test_what_has_an_explanation_is_dropped(what):
    assert difference(ink_of(EXPLAINED[what]()), HOUSE) < 0.03


def test_a_part_at_the_edge_in_the_drawings_own_pen_stays():
    page = HOUSE.copy()
    ImageDraw.Draw(page).line((599, 20, 500, 110), 0, 4)
    assert difference(ink_of(photographed(painted(page, PEN, PAPER))), page) < 0.03


@pytest.mark.parametrize(
    ("view", "style"),
    [
        (4000, "stroke-width:0.1"),
        (10, "stroke-width:3px;vector-effect:non-scaling-stroke"),
    ],
)
@pytest.mark.parametrize("where", ["style", "sheet", "scaled"])
def test_svg_strokes_are_as_thin_and_as_plain_as_in_a_browser(view, style, where):
    own, sheet = ("", f".a{{{style}}}") if where == "sheet" else (style, "")
    scale = 8 if where == "scaled" else 1
    svg = f"""<svg xmlns="http://www.w3.org/2000/svg" width="600" viewBox="0 0 {view} {view}">
        <style>{sheet}</style><g transform="scale({scale})" fill="none" stroke="black">
        <circle class="a" style="{own}" cx="{view / 2 / scale}" cy="{view / 2 / scale}"
        r="{view / 3 / scale}"/></g></svg>"""
    ink = ink_of(io.BytesIO(svg.encode()))
    assert ink.mean() < 0.06
    assert ndimage.binary_fill_holes(ink).mean() == pytest.approx(np.pi / 4, abs=0.02)


def test_a_crop_of_an_svg_is_in_the_pixels_that_a_browser_shows():
    svg = b"""<svg xmlns="http://www.w3.org/2000/svg" width="200" height="100">
        <circle cx="50" cy="50" r="40"/><rect x="140" y="10" width="20" height="80"/></svg>"""
    assert np.divide(*ink_of(svg, crop="100,0,200,100").shape) == pytest.approx(4, abs=0.2)


def test_two_eyes_stay_apart_on_a_coarse_grid():
    face = Image.new("L", (600, 600), 255)
    ImageDraw.Draw(face).circle((300, 300), 290, None, 0, 10)
    for left in (150, 310):
        ImageDraw.Draw(face).line((left, 240, left + 135, 240), 0, 10)
    maze = saved(picmaze.make(face, difficulty="easy", paper="a4", seed=1))
    assert parts_in(maze.coloured) == 3


@pytest.mark.slow
def test_a_remedy_for_paper_works_and_has_cells_that_a_child_can_follow():
    faces = Image.new("L", (1200, 1200), 255)
    for corner in np.ndindex(3, 3):
        faces.paste(ImageOps.contain(Image.open(CAT), (400, 400)), tuple(400 * np.array(corner)))
    (warning,) = picmaze.make(faces, difficulty="easy", paper="a4", seed=1).warnings
    for choice in warning.remedy.split("`")[1::2]:
        name, value = choice.split("=")
        assert name != "cell" or float(value.removesuffix("mm")) >= 3
        choices = {"difficulty": "easy", "paper": "a4", "seed": 1, name: value}
        assert not picmaze.make(faces, **choices).warnings


def test_a_beginners_blob_is_reported_with_a_level_that_shows_the_drawing():
    (warning,) = picmaze.make(CAT, difficulty="beginner", paper="a4", seed=1).warnings
    assert "difficulty=easy" in warning
    assert not picmaze.make(CAT, difficulty="easy", paper="a4", seed=1).warnings


def test_a_subject_that_sinks_into_its_background_warns():
    photo, shape = Image.fromarray(data.gravel()), Image.new("L", (512, 512))
    ImageDraw.Draw(shape).circle((256, 256), 140, 255)
    photo.paste(photo.rotate(90), mask=shape)
    busy, poor = picmaze.make(photo, trace="tones", seed=1).warnings
    assert "[cutout]" in busy
    assert "poorly" in poor

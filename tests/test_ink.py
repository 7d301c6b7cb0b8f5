import numpy as np
import pytest
from helpers import RABBIT, difference, house, ink_of, painted
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from PIL import Image, ImageDraw, ImageOps
from scipy import ndimage
from settings import BLUE, PAPER, PEN, PENCIL, SETTINGS, photographed, wood

import picmaze
from picmaze import PicmazeError

HOUSE = ImageOps.expand(house(480, 4), 110, 255)
SHAPE = ImageOps.pad(ImageOps.expand(Image.open(RABBIT), 160, 255), HOUSE.size, color=255)
Y, X = np.indices(HOUSE.size)


def lined(where, paper=PAPER):
    return np.where(where[..., None], BLUE, paper)


def on_table(page, color, grain=0.08):
    table = wood((960, 900), color, grain)
    table.paste(page, (130, 100))
    return table


def with_finger(page):
    ImageDraw.Draw(page).line([(-20, 640), (120, 610)], (200, 140, 115), 70)
    return page


def with_dust(page):
    for x, y, radius in ((20, 40, 1), (660, 30, 2), (300, 330, 0.5), (40, 670, 2), (500, 660, 1)):
        ImageDraw.Draw(page).circle((x, y), radius, "black")
    return page


FAULTS = {
    "a shadow": photographed(painted(HOUSE, PEN, PAPER), 0.4),
    "faint pencil in shadow": photographed(painted(HOUSE, (175, 175, 175), PAPER), 0.3),
    "a yellow pen": photographed(painted(HOUSE, (235, 210, 50), PAPER)),
    "ruled paper": photographed(painted(HOUSE, PEN, lined(Y % 31 < 2))),
    "pencil on slanted ruling": photographed(painted(HOUSE, PENCIL, lined((Y + X / 14) % 33 < 2))),
    "squared paper": photographed(painted(HOUSE, (90, 90, 90), lined((Y % 25 < 1) | (X % 25 < 1)))),
    "clean ruled paper": painted(HOUSE, (110, 110, 110), lined(Y % 31 < 2, (255, 255, 255))),
    "dust": with_dust(painted(HOUSE, PEN, (255, 255, 255))),
    "a wooden table": photographed(on_table(painted(HOUSE, PEN, PAPER), (150, 100, 60))),
    "a black table": photographed(on_table(painted(HOUSE, PENCIL, PAPER), (30, 30, 30))),
    "a grey table": photographed(on_table(painted(HOUSE, PENCIL, PAPER), (165, 165, 165))),
    "a finger": photographed(with_finger(painted(HOUSE, PEN, PAPER))),
    "a white border": ImageOps.expand(
        Image.fromarray(photographed(painted(HOUSE, PEN, PAPER))), 200, "white"
    ),
    "a blackboard": photographed(painted(HOUSE, (230, 230, 225), (40, 60, 50))),
    "a board on a wall": photographed(on_table(painted(HOUSE, PAPER, (40, 50, 48)), PAPER, 0.01)),
}


@pytest.mark.slow
@pytest.mark.parametrize("fault", FAULTS)
def test_only_the_drawing_becomes_ink_and_its_dot_stays(fault):
    ink = ink_of(FAULTS[fault])
    assert difference(ink, HOUSE) < 0.03
    assert ink[round(0.5 * len(ink)), round(0.665 * ink.shape[1])]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("pen", "paper"), [(PEN, PAPER), (PENCIL, PAPER), ((210, 40, 40), PAPER), (PAPER, (40, 60, 50))]
)
def test_a_filled_shape_is_not_taken_for_a_shadow(pen, paper):
    assert difference(ink_of(photographed(painted(SHAPE, pen, paper), 0.25)), SHAPE) < 0.03


def test_gaps_in_a_dark_shape_in_dim_light_are_not_taken_for_chalk():
    comb = Image.new("L", HOUSE.size, 255)
    ImageDraw.Draw(comb).ellipse((100, 150, 600, 550), 0)
    for x in range(200, 520, 60):
        ImageDraw.Draw(comb).line([(x, 350), (x, 600)], 255, 10)
    assert difference(ink_of(photographed(painted(comb, PEN, (170, 165, 155)), 0.2)), comb) < 0.03


def test_a_light_shape_on_a_shaded_ground_is_not_taken_for_a_page():
    ground = np.dstack([40 + Y / 14, 120 + Y / 14, 60 + 0 * Y])
    assert difference(ink_of(painted(SHAPE, (250, 200, 235), ground)), SHAPE) < 0.03


@pytest.mark.parametrize("paper", [PAPER, lined(Y % 31 < 2)], ids=["plain", "ruled"])
def test_a_photo_of_an_empty_page_is_blank(paper):
    with pytest.raises(PicmazeError, match="blank"):
        ink_of(photographed(painted(Image.new("L", HOUSE.size, 255), PEN, paper), 0.3))


def face(fill, outline, eyes="black", ground="white"):
    image = Image.new("RGBA", (400, 400), ground)
    pen = ImageDraw.Draw(image)
    pen.circle((200, 200), 170, fill, outline, 6)
    for x in (140, 260):
        pen.circle((x, 160), 22, eyes)
    return image


@pytest.mark.parametrize(
    "art",
    [
        face("orange", "black"),
        face("gray", "black"),
        face("gold", None),
        face("gold", None, eyes="deepskyblue"),
        face("white", None, ground=(0, 0, 0, 0)),
    ],
    ids=["outlined", "grey", "no outline", "nothing dark", "white on nothing"],
)
def test_coloured_art_becomes_its_outline_and_features(art):
    ink = ink_of(art)
    assert ndimage.label(ink, np.ones((3, 3)))[1] == 3
    assert ink.mean() < 0.15
    assert ink.shape[0] == pytest.approx(ink.shape[1], rel=0.02)


def test_art_of_one_colour_becomes_its_shape():
    assert difference(ink_of(painted(SHAPE, (90, 200, 60), (255, 255, 255))), SHAPE) < 0.02


def test_trace_overrides_the_guess():
    outline, lines = ink_of(SHAPE, trace="outline"), ink_of(house(400, 30), trace="lines")
    assert outline.mean() < 0.1
    assert difference(ndimage.binary_fill_holes(outline), SHAPE) < 0.02
    assert lines.mean() < 0.2 * ink_of(house(400, 30)).mean()
    assert ink_of(face("white", "black"), trace="fill").mean() == pytest.approx(np.pi / 4, abs=0.02)


def test_threshold_and_invert_override_the_guess():
    two_tones = face("white", (150, 150, 150))
    assert ndimage.label(ink_of(two_tones, threshold=200))[1] == 3
    assert ndimage.label(ink_of(two_tones, threshold=80))[1] == 2
    chalk = ImageOps.invert(HOUSE)
    assert difference(ink_of(chalk, invert=True), HOUSE) < 0.02
    assert ink_of(chalk, invert=False).mean() > 0.9
    assert ink_of(HOUSE, invert=True).mean() > 0.9


@pytest.mark.slow
@given(
    arrays("u1", st.tuples(st.integers(1, 12), st.integers(1, 12), st.sampled_from([1, 3, 4]))),
    st.sampled_from([(1, 1), (1, 90), (40, 1), (9, 9)]),
    st.sampled_from(["auto", "lines", "fill", "outline"]),
)
def test_any_pixels_give_a_maze_or_are_called_blank(pixels, stretch, trace):
    pixels = pixels.repeat(stretch[0], 0).repeat(stretch[1], 1)
    try:
        outcome = picmaze.make(pixels, size=12, trace=trace, color=True, seed=0).solution_length > 1
    except PicmazeError as error:
        outcome = "blank" in str(error)
    assert outcome


@pytest.mark.slow
@pytest.mark.parametrize("setting", SETTINGS)
def test_a_drawing_is_found_among_other_things(setting):
    drawing = house(480, 4)
    assert difference(ink_of(SETTINGS[setting](drawing)), drawing) < 0.04


@pytest.mark.slow
def test_a_solid_shape_on_a_tile_or_a_slanted_page_is_found():
    shape = ImageOps.contain(Image.open(RABBIT).convert("L"), (460, 460))
    for setting in ("app icon", "a page at a slant", "coloured paper"):
        assert difference(ink_of(SETTINGS[setting](shape)), shape) < 0.04


def test_a_square_icon_is_not_taken_for_a_tile():
    camera = Image.new("L", (400, 400), 255)
    pen = ImageDraw.Draw(camera)
    pen.rounded_rectangle((20, 80, 380, 360), 30, 0)
    pen.rectangle((140, 40, 260, 80), 0)
    pen.circle((200, 220), 90, outline=255, width=30)
    assert difference(ink_of(camera), camera) < 0.02


def test_pencil_along_the_ruling_stays():
    box = Image.new("L", HOUSE.size, 255)
    ImageDraw.Draw(box).rectangle((150, 31 * 7 - 1, 550, 31 * 17 + 2), outline=0, width=3)
    assert difference(ink_of(photographed(painted(box, (125,) * 3, lined(Y % 31 < 2)))), box) < 0.03


def test_a_shape_that_runs_off_the_photo_is_the_drawing():
    tree = Image.new("L", HOUSE.size, 255)
    ImageDraw.Draw(tree).circle((350, 260), 170, 0)
    ImageDraw.Draw(tree).rectangle((320, 300, 380, 700), 0)
    assert difference(ink_of(photographed(painted(tree, PEN, PAPER))), tree) < 0.05


@pytest.mark.parametrize("crop", ["700,0,1400,700", "50%,0%,100%,100%", (700, 0, 9999, "100%")])
def test_a_crop_is_in_the_upright_pictures_own_pixels(crop):
    both = Image.fromarray(np.hstack([SHAPE.convert("L"), HOUSE]))
    exif = Image.Exif()
    exif[0x0112] = 6
    both.rotate(90, expand=True).save("p.jpg", exif=exif)
    assert difference(ink_of("p.jpg", crop=crop), HOUSE) < 0.02
    scaled = crop if "%" in crop else [3 * int(n) for n in (700, 0, 1400, 700)]
    both.resize((4200, 2100)).save("large.jpg")
    assert difference(ink_of("large.jpg", crop=scaled), HOUSE) < 0.02


@pytest.mark.parametrize("crop", ["1,2,3", "a,b,c,d", "50,0,40,99", "-5,0,9,9", "900,0,990,99"])
def test_a_bad_crop_is_refused(run, crop):
    HOUSE.save("h.png")
    assert run("make", "h.png", f"--crop={crop}").refused("LEFT,TOP,RIGHT,BOTTOM")


def test_flat_art_that_tapers_is_not_a_page_at_a_slant():
    tree = Image.new("RGB", (500, 500), "white")
    pen = ImageDraw.Draw(tree)
    pen.polygon([(225, 40), (275, 40), (420, 460), (80, 460)], "green")
    for spot in ((250, 150), (215, 270), (295, 300), (180, 400), (320, 410)):
        pen.circle(spot, 24, "gold")
    assert abs(np.divide(*ink_of(tree).shape) - 420 / 340) < 0.05

"""The photos are scikit-image's public-domain samples, from the installed package."""

import numpy as np
import pets
import pytest
import score
from helpers import SAMPLES, drawing_in, house, painted, saved
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from PIL import Image, ImageDraw
from scipy import ndimage
from settings import PAPER, SETTINGS, photographed
from skimage import data

import picmaze
from picmaze.options.maze import SIDES

PHOTOS = {
    "astronaut": Image.fromarray(data.astronaut()).crop((90, 0, 390, 330)),
    "cat": Image.fromarray(data.chelsea()),
    "cameraman": Image.fromarray(data.camera()),
}
FACE = PHOTOS["astronaut"]


@pytest.fixture(scope="module")
def face():
    return picmaze.make(FACE, seed=1)


def is_photo(picture, **options):
    return drawing_in(picture, **options).is_photo


def agreement(image, photo=FACE):
    """Between the lightness of an answer, less its margins, and of the photo."""
    inset = image.width * 0.05
    box = inset, inset, image.width - inset, image.height - inset
    small = (each.convert("L").resize((24, 24)) for each in (image.crop(box), photo))
    return np.corrcoef([np.asarray(each).ravel() for each in small])[0, 1]


def oval():
    cut, alpha = FACE.copy(), Image.new("L", FACE.size)
    ImageDraw.Draw(alpha).ellipse((40, 10, 250, 260), 255)
    cut.putalpha(alpha)
    return cut


@pytest.mark.parametrize("name", PHOTOS)
def test_a_photo_becomes_a_hidden_portrait_with_no_options(name):
    puzzle = picmaze.make(PHOTOS[name], cut_out=False, seed=2)
    maze = saved(puzzle)
    figures = score.portrait(maze, PHOTOS[name]) | score.secrecy(maze) | score.challenge(maze)
    assert max(puzzle.size) == 200
    assert not puzzle.warnings
    assert figures["tone"] >= 0.88
    assert figures["features"] >= 0.82
    assert figures["leak"] <= 0.65
    assert figures["stones"] <= 0.15
    assert figures["forks"] >= 100


def test_skin_is_bare_and_eyes_are_dark(face):
    maze = saved(face)

    def coloured(box):
        patch = Image.new("L", FACE.size)
        ImageDraw.Draw(patch).rectangle(box, 1)
        return maze.crayon()[maze.laid(np.asarray(patch)) > 0.5].mean()

    assert coloured((150, 113, 162, 121)) < 0.1  # a cheek
    assert min(coloured((110, 98, 118, 103)), coloured((153, 101, 161, 106))) > 0.5


def crayon_drawing():
    shape = Image.new("L", (700, 600), 255)
    ImageDraw.Draw(shape).ellipse((150, 120, 560, 480), 0)
    streaks = ndimage.gaussian_filter(np.random.default_rng(0).normal(size=(600, 700)), (1, 9))
    pressed = (255 - np.asarray(shape)) * (0.75 + 1.5 * streaks).clip(0, 1)
    return photographed(painted(255 - pressed, (225, 90, 40), PAPER))


@pytest.mark.slow
@pytest.mark.parametrize("setting", SETTINGS)
def test_no_photo_of_a_drawing_is_taken_for_a_scene(setting):
    assert not is_photo(SETTINGS[setting](house(480, 4)))


def test_nor_is_crayon_or_a_sample():
    assert not any(
        map(is_photo, [crayon_drawing(), *SAMPLES.glob("*.png"), *SAMPLES.glob("*.svg")])
    )


@pytest.mark.parametrize("setting", ["notebook", "punched"])
def test_nor_is_a_crowded_black_and_white_drawing(setting):
    plate = Image.new("L", (480, 480), 255)
    for radius, width in ((235, 3), (225, 45), (170, 3), (160, 3), (150, 50), (90, 3), (80, 30)):
        ImageDraw.Draw(plate).circle((240, 240), radius, None, 0, width)
    assert not is_photo(SETTINGS[setting](plate))


GROUNDS = {
    "transparent": None,
    "white": Image.new("RGB", pets.SIZE, "white"),
    "blue": Image.new("RGB", pets.SIZE, (110, 165, 230)),
    "sky": pets.sky(),
    "wall": pets.tinted((230, 226, 220), 0.93 + 0.03 * pets.noise(150, 4)),
}


@pytest.mark.slow
@pytest.mark.parametrize("ground", GROUNDS)
def test_on_a_plain_ground_a_photo_is_still_told_from_a_drawing(ground):
    def laid(coat):
        return pets.photo(GROUNDS[ground], coat)

    slope = pets.tinted(pets.GINGER, np.tile(np.linspace(0, 1.2, 640), (480, 1)))
    assert is_photo(laid(pets.fur()))
    assert not is_photo(laid(Image.new("RGB", pets.SIZE, pets.GINGER)))
    if ground in ("transparent", "white", "blue"):
        assert not is_photo(laid(slope))


def test_a_person_against_the_sky_is_a_photo_and_so_is_a_small_cut_out():
    against_the_sky = pets.sky()
    against_the_sky.paste(oval(), (170, 220), oval())
    assert is_photo(against_the_sky)
    assert is_photo(oval().resize((150, 165)))


def test_options_say_which_it_is():
    assert is_photo(house(), trace="tones")
    assert not is_photo(FACE, trace="lines")
    assert not is_photo(FACE, threshold=90)


def test_a_cut_out_is_outlined_and_nothing_is_coloured_round_it():
    maze = saved(picmaze.make(oval(), size=120, seed=1))
    inside = maze.laid(np.asarray(oval().getchannel("A").crop(oval().getbbox()))) > 127
    crayon = maze.crayon()
    assert (ndimage.distance_transform_edt(~inside)[crayon] < 1.5 * score.SAMPLES).all()
    rim = inside & ~ndimage.binary_erosion(inside)
    assert np.mean(ndimage.distance_transform_edt(~crayon)[rim] < 1.5 * score.SAMPLES) > 0.97


def test_a_portrait_is_never_a_negative(face):
    on_dark = picmaze.make(FACE, theme="oled", size=120, seed=1)
    assert score.portrait(saved(on_dark), FACE)["tone"] < -0.8
    for puzzle in (face, on_dark, picmaze.load("scored.json")):
        for theme in ("print", "oled"):
            assert agreement(puzzle.image(solved=True, theme=theme)) > 0.6


def test_the_wallpaper_command_lights_the_subject_and_not_its_ground(run):
    oval().save("cut.png")
    assert (
        run("wallpaper", "cut.png", "--size", 100, "--screen", "400x400", "-o", "w.png").status == 0
    )
    lit = np.asarray(Image.open("w.png").convert("L")) > 130
    rows, columns = ndimage.find_objects(lit.astype(int))[0]
    assert lit.mean() > 0.05
    assert not lit[rows, columns][:15, :15].any()


def test_colour_is_the_photos_own():
    answer = np.asarray(picmaze.make(FACE, color=True, size=100, seed=1).image(solved=True))
    red, green, blue = answer[-250:-100, 100:250].reshape(-1, 3).T.astype(int)  # the orange suit
    vivid = red - blue > 60
    assert vivid.mean() > 0.1
    assert (red > green)[vivid].all()


def test_a_pdf_keeps_the_likeness_and_names_paper_that_suits_a_pen():
    small, large = (
        picmaze.make(FACE, paper=paper, picture_in="solution", seed=1) for paper in ("a4", "a2")
    )
    assert max(small.size) == 150
    assert "paper=a2" in small.warnings[0]
    assert not large.warnings


def test_too_few_cells_get_a_warning():
    (warning,) = picmaze.make(FACE, size=30, seed=1).warnings
    assert "size=" in warning


@pytest.mark.slow
@settings(max_examples=40)
@given(
    arrays(np.uint8, array_shapes(min_dims=2, max_dims=2, min_side=2, max_side=12)),
    st.tuples(*[st.integers(2, 30)] * 2),
    st.fixed_dictionaries(
        {
            "ends": st.sampled_from(["border", "inside"]),
            "start": st.sampled_from([None, *SIDES]),
            "goal": st.sampled_from([None, *SIDES]),
            "stones": st.booleans(),
            "color": st.booleans(),
        }
    ),
)
def test_any_tones_on_any_grid_give_a_perfect_maze(pixels, size, options):
    pixels[0, :2] = 0, 255
    maze = saved(picmaze.make(pixels, trace="tones", size=size, seed=0, **options))
    assert maze.coloured.any()
    assert options["stones"] or not maze.stones.any()

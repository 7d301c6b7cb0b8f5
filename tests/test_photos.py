"""The photos are scikit-image's public-domain samples, from the installed package."""

import os
import subprocess
import sys
from importlib.util import find_spec

import numpy as np
import pytest
import score
from helpers import COMMAND, SAMPLES, drawing_in, files_here, house, painted, saved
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
    puzzle = picmaze.make(PHOTOS[name], seed=2)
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


def test_without_the_extra_one_line_says_what_to_install(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    FACE.save("me.png")
    assert run("make", "me.png", "--cut-out").refused("picmaze[cutout]")
    assert files_here() == ["me.png"]


@pytest.fixture
def extra(need):
    need(find_spec("onnxruntime") and find_spec("huggingface_hub"), "the cutout extra")


@pytest.fixture
def model(extra, need):
    need(os.environ.get("PICMAZE_FULL_TESTS"), "a download of 44 MB, which only CI makes")
    from picmaze.picture.photo.cutout import model_file

    return model_file()


def test_without_the_network_one_line_says_what_to_do(extra, tmp_path):
    FACE.save("me.png")
    offline = os.environ | {"HF_HUB_OFFLINE": "1", "HF_HUB_CACHE": str(tmp_path / "none")}
    command = [*COMMAND, "make", "me.png", "--cut-out"]
    done = subprocess.run(command, env=offline, capture_output=True, text=True)
    assert done.returncode
    assert len(done.stderr.splitlines()) <= 2  # the other says that it is downloading
    assert "PICMAZE_MODELS" in done.stderr.splitlines()[-1]


def test_a_named_folder_must_hold_a_whole_model(extra, run, monkeypatch, tmp_path):
    FACE.save("me.png")
    monkeypatch.setenv("PICMAZE_MODELS", str(tmp_path))
    assert run("make", "me.png", "--cut-out").refused("model_quantized.onnx")
    (tmp_path / "model_quantized.onnx").write_bytes(b"half")
    assert run("make", "me.png", "--cut-out").refused("damaged")


def test_the_model_removes_the_background_and_crops(model, monkeypatch):
    monkeypatch.setenv("PICMAZE_MODELS", str(model.parent))
    maze = saved(picmaze.make(PHOTOS["cameraman"], cut_out=True, size=100, seed=1))
    rows, columns = maze.shape
    assert columns < 0.8 * rows
    assert not maze.coloured[-25:, -15:].any()  # the grass
    assert maze.coloured[40:70, 5:30].mean() > 0.5  # the coat


def test_a_photo_with_no_subject_is_refused(model):
    with pytest.raises(picmaze.PicmazeError, match="No subject"):
        picmaze.make(data.grass(), cut_out=True)

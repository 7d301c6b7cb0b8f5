"""A photo is of its subject. Only the last tests need the real model; the rest have a stand-in."""

import json
import os
import subprocess
import sys
from functools import partial
from pathlib import Path

import numpy as np
import pets
import pytest
import score
from helpers import CAT, drawing_in, files_here, house, order, saved
from PIL import Image, ImageDraw
from scipy import ndimage
from skimage import data

import picmaze
from picmaze.errors import Kind
from picmaze.picture.photo import network
from picmaze.picture.photo.cutout import GLANCE_SIDE, subject_of
from picmaze.picture.photo.matting import matte
from picmaze.system import shelf
from picmaze.system.workers import run_all

DOG = pets.photo(pets.grass())


@pytest.fixture(autouse=True)
def _nothing_is_remembered(monkeypatch):
    empty = shelf.Shelf(shelf.threading.Lock(), bytearray(shelf.SHELF_BYTES))
    monkeypatch.setattr(shelf, "_shelf", empty)


@pytest.fixture
def looks(monkeypatch):
    """Puts a stand-in in the model's place. This is the side of each square that it was shown."""
    sides = []

    def look(picture, side):
        sides.append(side)
        return pets.chances_by_redness(picture, side)

    monkeypatch.setattr(network, "LIBRARIES", ())
    monkeypatch.setattr(network, "subject_chances", look)
    monkeypatch.setenv(network.FOLDER_VARIABLE, "here")
    return sides


def kinds_of(puzzle):
    return [warning.kind for warning in puzzle.warnings]


def outline_in(maze, samples=1.5):
    """The share of the dog's edge that is coloured, and of the colouring that is on the dog."""
    inside = maze.laid(np.asarray(pets.dog().crop(pets.dog().getbbox()))) > 127
    crayon = maze.crayon()
    reach = samples * score.SAMPLES
    rim = inside & ~ndimage.binary_erosion(inside)
    return (
        np.mean(ndimage.distance_transform_edt(~crayon)[rim] < reach),
        np.mean(ndimage.distance_transform_edt(~inside)[crayon] < reach),
    )


def test_the_subject_comes_cropped_with_a_soft_edge(looks):
    subject = subject_of(DOG)
    alpha = np.asarray(subject.getchannel("A"))
    truth = np.asarray(pets.dog().crop(pets.dog().getbbox()))
    assert subject.size == pytest.approx(truth.shape[::-1], abs=8)
    assert (alpha > 127).sum() == pytest.approx((truth > 127).sum(), rel=0.05)
    assert 0.02 < np.mean((alpha > 0) & (alpha < 255)) < 0.15
    assert not alpha[[0, -1]].any()
    assert DOG.mode == "RGB"
    assert subject_of(subject).size == subject.size
    assert looks == [GLANCE_SIDE]  # it was sure at a glance


def test_a_doubtful_glance_is_followed_by_a_close_look(looks, monkeypatch):
    def look(picture, side):
        sure = pets.chances_by_redness(picture, side)
        return np.full_like(sure, 0.45) if side == GLANCE_SIDE else sure

    monkeypatch.setattr(network, "subject_chances", look)
    assert subject_of(DOG).width == pytest.approx(410, abs=10)


def test_grass_that_looks_like_fur_is_blurred_for_a_second_glance(looks, monkeypatch):
    def look(picture, side):
        looks.append(side)
        corner = np.asarray(picture.resize((side, side)).convert("L"), float)[:30, :30]
        is_grainy = np.abs(np.diff(corner)).mean() > 12
        sure = pets.chances_by_redness(picture, side)
        return 0.4 + 0.2 * sure if is_grainy else sure

    monkeypatch.setattr(network, "subject_chances", look)
    assert subject_of(DOG).width == pytest.approx(410, abs=15)
    assert looks == [GLANCE_SIDE, GLANCE_SIDE]


def chances_and_photo():
    """A brown body on green, of which the network is sure."""
    chances = np.zeros((384, 384), np.float32)
    chances[100:220, 100:280] = 1
    pixels = np.where(chances[..., None] > 0, (150, 90, 40), (60, 140, 50)).astype(np.uint8)
    return chances, pixels


def test_a_doubtful_part_goes_with_the_subject_if_it_has_its_colour():
    chances, pixels = chances_and_photo()
    leg, leaf = np.s_[220:280, 110:130], np.s_[220:280, 240:260]
    chances[leg] = 0.35
    pixels[leg] = pixels[150, 150]
    chances[leaf] = 0.5
    alpha = matte(Image.fromarray(pixels), chances)
    assert alpha[leg].mean() > 0.9
    assert alpha[leaf].mean() < 0.1


def test_what_is_half_likely_up_to_the_photos_edge_is_background():
    chances, pixels = chances_and_photo()
    bush = np.s_[:200, :100]
    chances[bush] = 0.7
    pixels[bush] = (200, 200, 220)
    alpha = matte(Image.fromarray(pixels), chances)
    assert alpha[bush].mean() < 0.02
    assert alpha[100:220, 100:280].mean() > 0.98


def test_a_small_thing_stays_only_if_it_is_joined_to_the_subject():
    chances, pixels = chances_and_photo()
    held, loose, link = np.s_[230:250, 110:130], np.s_[230:250, 240:260], np.s_[220:230, 117:123]
    for part, chance in ((held, 1), (loose, 1), (link, 0.15)):
        chances[part] = chance
        pixels[part] = (120, 120, 120)
    alpha = matte(Image.fromarray(pixels), chances)
    assert alpha[held].min() == 1
    assert not alpha[loose].any()


def test_by_default_just_the_subject_is_coloured(looks):
    puzzle = picmaze.make(DOG, size=100, seed=1)
    assert min(outline_in(saved(puzzle))) > 0.97
    assert not puzzle.warnings


def test_no_cut_out_keeps_the_background_and_says_nothing_of_it(looks, run):
    DOG.save("dog.png")
    ran = run("make", "dog.png", "--no-cut-out", "--size", 60, "-o", "dog.json")
    assert picmaze.load("dog.json").size == (60, 46)
    assert "background" not in ran.err
    assert not picmaze.make("dog.json", cut_out=False).warnings
    assert looks == []


@pytest.mark.parametrize("red_patches", [0, 1], ids=["nothing", "half likely all over"])
def test_a_photo_with_no_subject_stays_whole_unless_cutting_was_demanded(
    looks, monkeypatch, red_patches
):
    unsure = ndimage.zoom(0.45 + 0.1 * pets.noise(20, 5)[:448, :448], 2, order=1)
    monkeypatch.setattr(
        network, "subject_chances", lambda _, side: red_patches * unsure[:side, :side]
    )
    assert subject_of(DOG) is None
    drawing = drawing_in(DOG)
    assert (drawing.is_photo, drawing.is_cut_out) == (True, False)
    assert drawing.warning.kind == Kind.NO_SUBJECT
    assert drawing_in(pets.photo(pets.sky())).warning is None
    with pytest.raises(picmaze.PicmazeError, match="No subject"):
        picmaze.make(DOG, cut_out=True)


def test_a_scenes_hero_is_cut_out_unless_that_is_refused(looks):
    def aspect_of_hero(**choices):
        puzzle = picmaze.make(DOG, age=5, seed=1, **choices)
        hero = puzzle._made.maze.recipe.cast.hero
        return np.ptp(hero.outline.real) / np.ptp(hero.outline.imag)

    whole = aspect_of_hero(cut_out=False)
    assert whole == pytest.approx(DOG.width / DOG.height, abs=0.08)
    assert looks == []
    assert aspect_of_hero() != pytest.approx(whole, abs=0.03)
    assert looks == [GLANCE_SIDE]


def test_a_character_that_keeps_a_busy_background_warns():
    DOG.save("dog.png")
    choices = {"plain": True, "size": 8, "start_picture": "dog.png", "seed": 1}
    assert kinds_of(picmaze.make(**choices)) == [Kind.BUSY_GROUND]
    assert not picmaze.make(**choices, cut_out=False).warnings


def test_a_close_up_stays_whole(looks):
    face = Image.new("L", pets.SIZE)
    ImageDraw.Draw(face).ellipse((-10, -10, 650, 490), 255)
    close_up = pets.photo(pets.grass(), shape=face)
    assert not drawing_in(close_up, trace="tones").is_cut_out
    assert drawing_in(close_up, cut_out=True).is_cut_out


def test_a_face_that_fills_the_photo_is_not_missed(looks, monkeypatch):
    def half_sure_at_the_edges(_, side):
        return np.pad(np.full((side - 40, side - 40), 0.8), 20, constant_values=0.75)

    monkeypatch.setattr(network, "subject_chances", half_sure_at_the_edges)
    drawing = drawing_in(DOG)
    assert not drawing.is_cut_out
    assert drawing.warning is None


def test_without_the_extra_only_a_busy_ground_warns_and_it_names_the_install(run):
    DOG.save("dog.png")
    ran = run("make", "dog.png", "--size", 60)
    assert ran.status == 0
    assert "busy background" in ran.err
    assert 'pip install "picmaze[cutout]"' in ran.err
    assert Kind.BUSY_GROUND in kinds_of(picmaze.make(DOG, picture_in="walls", size=20))
    assert drawing_in(pets.photo(pets.sky())).warning is None
    assert drawing_in(DOG, cut_out=False).warning is None


def test_without_the_extra_the_page_names_the_install_too(client):
    DOG.save("dog.png")
    assert "picmaze[cutout]" in order(client, "maze", Path("dog.png"), size="40").json["advice"]


def test_without_the_extra_a_demand_to_cut_out_is_refused(run):
    DOG.save("dog.png")
    assert run("make", "dog.png", "--cut-out").refused("picmaze[cutout]")
    assert files_here() == ["dog.png"]


def test_a_drawing_imports_none_of_the_models_libraries(extra):
    program = f"""import sys, picmaze
picmaze.make({str(CAT)!r})
sys.exit(any(name in sys.modules for name in {network.LIBRARIES!r}))"""
    subprocess.run([sys.executable, "-c", program], check=True)


def test_neither_a_drawing_nor_a_cut_out_is_shown_to_the_model(looks):
    assert not drawing_in(house()).is_photo
    assert drawing_in(pets.photo(None)).is_cut_out
    assert looks == []


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_on_a_page_the_subject_is_hidden_in_cells_that_a_pen_can_follow(looks, paper):
    puzzle = picmaze.make(DOG, paper=paper, seed=1)
    assert not puzzle.warnings  # of narrow cells, or of an engraving
    assert 100 < max(puzzle.size) < 270 / 2.2
    assert min(outline_in(saved(puzzle))) > 0.97


@pytest.mark.slow
def test_a_subject_that_would_not_be_clear_is_engraved(looks):
    assert kinds_of(picmaze.make(DOG, paper="4x4", seed=1)) == [Kind.ENGRAVED]
    plain_ball = pets.photo(pets.grass(), pets.fur(shading=0.02), pets.ball())
    assert kinds_of(picmaze.make(plain_ball, paper="a4", seed=1)) == [Kind.ENGRAVED]


def engraved(picture, **options):
    """Its saved form, and how wide its walls are at any points of the dog's own bounds."""
    puzzle = picmaze.make(picture, picture_in="walls", trace="tones", seed=1, **options)
    left, top, right, bottom = json.loads(puzzle.save("e.json")[0].read_text())["picture_box"]
    walls = [coat for coat in puzzle._made.maze.coats if not coat.is_wash]
    middles = np.concatenate([coat.curves.mean(1) for coat in walls])
    widths = np.concatenate([np.full(len(coat.curves), coat.width) for coat in walls])
    mask = np.asarray(pets.dog().crop(pets.dog().getbbox())) > 127
    scale = mask.shape[1] / (right - left)
    depths = ndimage.distance_transform_edt(np.pad(mask, 1))[1:-1, 1:-1] / scale

    def depth_at(points):
        """In cells, inside the dog."""
        pixels = scale * (np.atleast_1d(points) - complex(left, top))
        return ndimage.map_coordinates(depths, [pixels.imag, pixels.real], order=0)

    return puzzle, (left, top, right, bottom), depth_at, middles, widths


def test_an_engraving_is_framed_on_all_of_the_subject_with_its_hub_beside_it(looks):
    puzzle, (left, _, right, _), depth_at, _, _ = engraved(DOG, size=50)
    assert -1 < left < right < 51
    assert right - left > 0.85 * 50
    maze = puzzle._made.maze
    round_the_hub = maze.mesh.centres[maze.route.cells[-1]] + 2 * np.array([0, 1, 1j, -1, -1j])
    assert not depth_at(round_the_hub).any()


def test_a_pale_subject_is_engraved_with_a_rim():
    coat = pets.fur(pets.WHITE, shading=0.02)
    ImageDraw.Draw(coat).ellipse((330, 290, 430, 340), "black")
    _, _, depth_at, middles, widths = engraved(pets.photo(None, coat), size=60)
    depths = depth_at(middles)
    rim = widths[(depths > 0.2) & (depths < 0.9)]
    assert np.percentile(rim, 20) > 3 * np.median(widths[depths == 0])


def test_a_book_and_the_page_cut_a_photo_out_once(looks, client):
    DOG.save("dog.png")
    picmaze.sheets(["dog.png"], "book.pdf", count=2, size=30, workers=1)
    for seed in "12":
        assert order(client, "maze", Path("dog.png"), size="30", seed=seed).status_code == 200
    assert len(looks) == 1


def _noted_work(log):
    with Path(log).open("a") as file:
        file.write("x")
    return b"result"


def _job(log):
    return shelf.made_once(b"key", partial(_noted_work, log))


@pytest.mark.slow
def test_workers_share_what_is_made_once_with_each_other_and_with_the_next_batch(tmp_path):
    log = tmp_path / "log"
    for _ in range(2):
        assert list(run_all(_job, [log] * 6, workers=2)) == [b"result"] * 6
    assert log.read_text() == "x"


def test_a_full_shelf_drops_its_oldest():
    third = bytes(shelf.SHELF_BYTES // 3)
    for key in (b"a", b"b", b"c"):
        shelf.made_once(key, lambda: third)
    assert shelf.made_once(b"b", lambda: b"again") == third
    assert shelf.made_once(b"a", lambda: b"again") == b"again"


def test_a_named_folder_must_hold_a_whole_model(extra, run, monkeypatch, tmp_path):
    DOG.save("dog.png")
    monkeypatch.setenv("PICMAZE_MODELS", str(tmp_path))
    assert run("make", "dog.png", "--cut-out").refused("model_quantized.onnx")
    file = tmp_path / "model_quantized.onnx"
    file.write_bytes(b"half")
    assert run("make", "dog.png", "--cut-out").refused("damaged")
    assert drawing_in(DOG).warning.kind == Kind.NO_MODEL
    file.write_bytes(pets.tiny_model())
    assert drawing_in(DOG).is_cut_out


@pytest.fixture
def model(extra, need):
    need(os.environ.get("PICMAZE_FULL_TESTS"), "a download of 44 MB, which only CI makes")


def test_the_model_removes_the_background_and_crops(model):
    maze = saved(picmaze.make(data.camera(), size=100, seed=1))
    rows, columns = maze.shape
    assert columns < 0.95 * rows
    assert maze.coloured[50:70, -10:].mean() < 0.05  # the grass
    assert maze.coloured[-20:, -20:].mean() > 0.02  # a leg of the tripod
    assert maze.coloured[40:70, 5:30].mean() > 0.5  # the coat


def test_the_model_finds_no_subject_in_a_lawn(model):
    assert subject_of(Image.fromarray(data.grass())) is None

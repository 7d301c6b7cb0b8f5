"""Pictures in the walls are there on the unsolved page, and the puzzle is true on paper."""

import io
import json

import numpy as np
import pytest
from browsing import open_game
from helpers import CAT, SAMPLES, house, pixels_near
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageDraw, ImageSequence
from scipy import ndimage
from seeing import opened
from skimage import data
from skimage.graph import MCP_Geometric
from skimage.morphology import skeletonize
from test_grids import check_perfect, reloaded

import picmaze

FACE = Image.fromarray(data.astronaut()[:330, 80:400])


def in_walls(picture=None, seed=1, **choices):
    return picmaze.make(picture, picture_in="walls", seed=seed, **choices)


def fields_of(puzzle):
    puzzle.save(file := io.BytesIO(), format="json")
    return json.loads(file.getvalue())


class Page:
    """The unsolved page. Marks are white, so that they are no walls."""

    def __init__(self, puzzle, image=None):
        self.puzzle = puzzle
        image = image or puzzle.image(theme="forest", paper_color="white", wall_color="black")
        self.light = np.asarray(image.convert("L"))
        self.dark = np.asarray(image).max(2) < 135
        drawn, walls = np.argwhere(self.dark)[:, ::-1], np.vstack(puzzle.walls)
        self.scale = np.ptp(drawn[:, 0]) / (np.ptp(walls[:, 0]) + 0.2)
        self.origin = (drawn.min(0) + drawn.max(0) - self.scale * (walls.min(0) + walls.max(0))) / 2
        self.room = ndimage.distance_transform_edt(~self.dark) / self.scale

    def at(self, cells):
        spots = np.array([self.puzzle.center(cell) for cell in cells]) * self.scale + self.origin
        return spots[:, ::-1].astype(int)

    def laid(self, picture):
        box = np.reshape(fields_of(self.puzzle)["picture_box"], (2, 2)) * self.scale + self.origin
        left, top, right, bottom = box.round().astype(int).ravel()
        sheet = Image.new("L", self.dark.shape[::-1], 255)
        sheet.paste(picture.convert("L").resize((right - left, bottom - top)), (left, top))
        return np.asarray(sheet)

    def check_true(self, narrowest):
        """A pen reaches every cell, and cannot get to the goal much sooner than by the solution."""
        way, cells = self.at(self.puzzle.solution), self.at(self.puzzle.cells)
        outside = ndimage.label(self.room > 1)[0] == 1
        floor = ~ndimage.binary_dilation(outside, iterations=int(1.1 * self.scale))
        parts = ndimage.label(self.room > narrowest / 2)[0]
        assert np.mean(parts[*cells.T] == parts[*way[1]]) > 0.99
        indoors = ndimage.label(floor & (self.room > narrowest / 2))[0]
        assert indoors[*way[2]] == indoors[*way[-3]] > 0
        search = MCP_Geometric(np.where(floor & (self.room > 0.08), 1, -1)[::2, ::2])
        search.find_costs([way[2] // 2], [way[-3] // 2])
        pen = 2 * np.array(search.traceback(way[-3] // 2))
        far = np.linalg.norm(way[2:-2, None] - pen, axis=2).min(1)
        assert far.max() < 1.6 * self.scale


@pytest.mark.parametrize("grid", [None, "square", "hex", "triangle", "round"])
def test_a_drawing_stands_in_the_walls_of_a_true_maze(grid):
    drawing = house()
    puzzle = in_walls(drawing, size=24, grid=grid)
    check_perfect(puzzle)
    (page := Page(puzzle)).check_true(0.42)
    ink = page.laid(drawing.crop(drawing.point(lambda v: 255 * (v < 128)).getbbox())) < 128
    assert np.mean(page.room[skeletonize(ink)] < 0.15) > 0.9
    assert not puzzle.stones


@pytest.mark.slow
@pytest.mark.parametrize("subject", ["snail", "ladybug", "pizza"])
def test_a_crowded_drawing_never_pinches_the_solution_shut(subject):
    Page(in_walls(subject=subject, size=24, bare=True)).check_true(0.42)


def test_the_solution_tours_the_subject_and_leaves_its_eyes_whole():
    image = Image.new("L", (400, 400), 255)
    pen = ImageDraw.Draw(image)
    pen.circle((200, 200), 190, None, 0, 8)
    for x in (150, 250):
        pen.circle((x, 150), 14, None, 0, 7)
    puzzle = in_walls(image, size=30)
    middle = np.divide(puzzle.size, 2)
    radii = np.hypot(*(np.array([puzzle.center(cell) for cell in puzzle.solution]) - middle).T)
    assert np.mean(radii < 13) > 0.6
    page = Page(puzzle)
    eyes = ndimage.label(page.laid(image.crop((10, 10, 391, 391))) > 128)[0]
    pupils = np.argsort(np.bincount(eyes.ravel()))[:2]
    floors = ndimage.label(~page.dark)[0]
    for row, column in ndimage.center_of_mass(eyes, eyes, pupils):
        assert np.sum(floors == floors[int(row), int(column)]) < 3 * page.scale**2


@pytest.mark.slow
@settings(max_examples=20)
@given(
    st.lists(
        st.lists(st.tuples(*[st.integers(0, 99)] * 2), min_size=2, max_size=5),
        min_size=1,
        max_size=4,
    ),
    st.sampled_from([1, 3, 14]),
    st.integers(2, 18),
    st.sampled_from([None, None, "picture", "heart"]),
)
def test_any_scribble_gives_a_maze_that_opens_again_or_a_clear_refusal(lines, width, size, shape):
    image = Image.new("L", (100, 100), 255)
    for line in lines:
        ImageDraw.Draw(image).line(line, 0, width)
    try:
        puzzle = in_walls(np.asarray(image) < 128, size=size, shape=shape)
    except picmaze.PicmazeError as error:
        assert shape or size < 10
        assert "no room" in error.cause  # noqa: PT017
        return
    check_perfect(puzzle)
    assert reloaded(puzzle).solution == puzzle.solution
    assert puzzle.image(True, pixels=(200, 200)).getbbox()


def test_in_its_own_shape_the_maze_stays_inside_the_outline():
    image = Image.new("L", (300, 300), 255)
    ImageDraw.Draw(image).circle((150, 150), 140, 0)
    puzzle = in_walls(image, size=20, shape="picture")
    assert np.hypot(*(np.vstack(puzzle.walls) - 10).T).max() < 10.1
    Page(puzzle).check_true(0.42)


def test_colours_are_kept_and_pale():
    image = Image.new("RGB", (400, 300), "white")
    ImageDraw.Draw(image).rectangle((20, 20, 200, 280), "#e02020")
    ImageDraw.Draw(image).rectangle((200, 20, 380, 280), "#2040e0")
    pixels = np.asarray(in_walls(image, color=True, size=20).image(pixels=(400, 300)), int)
    (red, _, _), (_, _, blue) = left, right = [
        np.median(pixels[100:200, x : x + 70], (0, 1)) for x in (100, 230)
    ]
    assert red > left[1] + 50
    assert blue > right[0] + 50
    assert min(*left, *right) > 140


def test_words_are_solid_and_whole():
    puzzle = in_walls(text="li", size=20)
    letters = ndimage.binary_opening(Page(puzzle).dark, iterations=12)
    assert ndimage.label(letters)[1] == 3


@pytest.mark.slow
@pytest.mark.parametrize("grid", [None, "square", "hex"])
def test_an_engraving_has_the_photos_tones_and_is_true(grid):
    puzzle = in_walls(FACE, size=50, grid=grid)
    check_perfect(puzzle)
    (page := Page(puzzle)).check_true(0.27 if grid == "hex" else 0.36)
    pair = page.laid(FACE), 255 * ~page.dark
    seen = [
        ndimage.gaussian_filter(each * 1.0, page.scale)[*page.at(puzzle.cells).T] for each in pair
    ]
    assert np.corrcoef(*seen)[0, 1] > 0.85


def test_an_engraving_is_framed_on_the_face_and_ends_beside_it():
    puzzle = in_walls(data.astronaut(), size=50)
    left, top, right, _ = fields_of(puzzle)["picture_box"]
    scale = (right - left) / 512
    face, half = np.array([left, top]) + scale * np.array([224, 120]), scale * 50
    assert np.hypot(*(face - 25)) + half < 25
    assert half > 8
    assert np.hypot(*(face - puzzle.center(puzzle.goal))) > 1.2 * half


def test_a_photo_for_paper_is_engraved_and_says_so(run):
    FACE.save("face.png")
    ran = run("make", "face.png", "-o", "face.pdf", "-o", "face.json")
    (line,) = (line for line in ran.err.splitlines() if "engraved" in line)
    assert "--picture-in solution" in line
    assert 64 <= picmaze.load("face.json").size[0] <= 70
    assert picmaze.make(FACE, paper="a4", picture_in="solution").size[0] > 100


@pytest.mark.parametrize("picture", [CAT, FACE], ids=["drawing", "photo"])
def test_every_format_shows_the_same_page(picture, page):
    puzzle = in_walls(picture, size=20)
    again = reloaded(puzzle)
    png, svg = (
        opened(each.save(f"m.{kind}", pixels=600)[0])
        for each, kind in ((puzzle, "png"), (again, "svg"))
    )
    blurred = [
        ndimage.gaussian_filter(np.asarray(each.convert("L"), float), 2) for each in (png, svg)
    ]
    assert np.corrcoef(*(each.ravel() for each in blurred))[0, 1] > 0.97
    assert 0.03 < np.mean(np.asarray(opened(puzzle.save("m.pdf")[0]).convert("L")) < 128) < 0.3
    open_game(page, puzzle)
    page.evaluate("() => { player.walk.turns = player.game.solution }")
    assert page.evaluate("player.walk.isSolved && !player.game.subject")


@pytest.mark.parametrize("picture", [SAMPLES / "fish.png", FACE], ids=["drawing", "photo"])
def test_a_wallpaper_covers_its_screen_grows_and_loops_without_a_jump(picture):
    (path,) = in_walls(picture, size=20).wallpaper("w.gif", screen=(200, 400), seconds=3)
    frames = [frame.convert("RGB") for frame in ImageSequence.Iterator(Image.open(path))]
    drawn = [~pixels_near(frame, (0x12, 0x15, 0x1F), 12) for frame in frames]
    amounts = [each.mean() for each in drawn]
    assert min(amounts) < amounts[len(frames) // 2] < amounts[-1]
    assert np.array_equal(frames[0], frames[-1])
    assert drawn[np.argmax(amounts)].reshape(10, 40, 5, 40).any((1, 3)).all()


@pytest.mark.parametrize(
    ("arguments", "remedy"),
    [
        ([CAT, "--shape", "picture"], "--picture-in walls"),
        ([CAT, "--picture-in", "walls", "--size", "500"], "240"),
        ([CAT, "--picture-in", "walls", "-o", "m.txt"], "PNG"),
    ],
)
def test_what_cannot_work_is_refused(run, arguments, remedy):
    assert run("make", *arguments).refused(remedy)


@pytest.mark.parametrize(
    "change",
    [{"sides": [0]}, {"edges": [1, 2]}, {"passable": [-1]}, {"coats": [{}]}, {"centres": "x"}],
    ids=str,
)
def test_a_damaged_one_is_refused(change):
    with pytest.raises(picmaze.PicmazeError, match="damaged"):
        picmaze.load(json.dumps(fields_of(in_walls(CAT, size=10)) | change).encode())


def likeness_to_the_face(puzzle, image):
    """The correlation of a picture of the puzzle, seen from afar, with the photo."""
    page = Page(puzzle)
    pair = page.laid(FACE), np.asarray(image.convert("L"))
    cells = page.at(puzzle.cells).T
    seen = [ndimage.gaussian_filter(each * 1.0, page.scale)[*cells] for each in pair]
    return np.corrcoef(*seen)[0, 1]


@pytest.mark.slow
@pytest.mark.parametrize("color", [False, True])
@pytest.mark.parametrize("made_for", ["light", "dark"])
def test_an_engraving_is_never_a_negative(made_for, color):
    puzzle = in_walls(FACE, size=40, theme=made_for, color=color)
    as_0_3_saved_it = fields_of(puzzle)
    del as_0_3_saved_it["subject"]
    for each in (reloaded(puzzle), picmaze.load(json.dumps(as_0_3_saved_it).encode())):
        for theme in ("print", "oled"):
            assert likeness_to_the_face(puzzle, each.image(theme=theme)) > 0.8


def test_a_tinted_engraving_has_no_holes():
    pale = Image.blend(FACE, Image.new("RGB", FACE.size, "#fff0e0"), 0.4)
    puzzle = in_walls(pale, size=30, color=True, trace="tones")
    image = np.asarray(puzzle.image(paper_color="#ff00ff", wall_color="black"))
    middle = image[tuple(slice(side // 4, -side // 4) for side in image.shape[:2])]
    assert not pixels_near(middle, (255, 0, 255), 10).any()


@pytest.mark.parametrize(("faint", "has_black"), [("#b4c0c2", False), ("#505050", True)])
def test_a_marker_that_runs_dry_keeps_its_colour_and_a_pencil_stays_black(faint, has_black):
    image = Image.new("RGB", (400, 400), "white")
    ImageDraw.Draw(image).rectangle((20, 20, 380, 380), outline="#3a90a0", width=9)
    ImageDraw.Draw(image).line((60, 200, 340, 200), faint, 5)
    black = pixels_near(in_walls(image, color=True, size=14).image(theme="print"), (0, 0, 0), 20)
    rows, columns = black.shape
    assert black[rows // 3 : -rows // 3, columns // 3 : -columns // 3].any() == has_black


@pytest.mark.slow
@pytest.mark.parametrize(
    ("picture", "choices"),
    [(CAT, {"color": True}), (CAT, {"grid": "hex"}), (FACE, {}), (FACE, {"grid": "curved"})],
)
def test_a_saved_one_draws_the_very_same_picture(picture, choices):
    puzzle = in_walls(picture, size=20, **choices)
    assert np.array_equal(puzzle.image(solved=True), reloaded(puzzle).image(solved=True))


def test_a_drawing_whose_outline_has_a_gap_still_gives_its_maze_a_whole_shape():
    def cells_in(arc):
        image = Image.new("L", (400, 400), 255)
        ImageDraw.Draw(image).arc((20, 20, 380, 380), 0, arc, 0, 6)
        return len(picmaze.make(image, picture_in="walls", shape="picture", size=18, seed=1).cells)

    assert cells_in(arc=350) > 0.8 * cells_in(arc=360)

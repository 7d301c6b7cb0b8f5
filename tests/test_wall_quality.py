"""A picture in the walls looks drawn: its lines are whole and bold, and the maze flows round it."""

import numpy as np
import pytest
from helpers import house, pixels_near
from PIL import Image, ImageDraw
from scipy import ndimage, spatial
from test_walls import FACE, Page, fields_of, in_walls

import picmaze

SIDE = 400
BLACK_ON_WHITE = {"theme": "forest", "paper_color": "white", "wall_color": "black"}


def ring(color="black"):
    image = Image.new("RGB", (SIDE, SIDE), "white")
    ImageDraw.Draw(image).circle((200, 200), 199, None, color, 8)
    return image


def spots(puzzle, cells):
    """Their centres, as x + yj."""
    return np.array([puzzle.center(cell) for cell in cells]) @ [1, 1j]


def page_of(puzzle):
    return Page(puzzle, puzzle.image(pixels=(560, 560), **BLACK_ON_WHITE))


def over_the_picture(puzzle, shape=(SIDE, SIDE), **look):
    """The part of the unsolved page where the picture lies, at that picture's size."""
    page = page_of(puzzle)
    box = np.reshape(fields_of(puzzle)["picture_box"], (2, 2)) * page.scale + page.origin
    image = puzzle.image(pixels=(560, 560), **BLACK_ON_WHITE | look).convert("RGB")
    return np.asarray(image.crop(tuple(box.ravel())).resize(shape), int)


@pytest.fixture(scope="module")
def rings():
    return [in_walls(ring(), seed, size=20) for seed in range(4)]


def test_the_solution_flows_in_even_steps_and_does_not_zigzag(rings):
    steps = [np.diff(spots(puzzle, puzzle.solution)) for puzzle in rings]
    turns = np.concatenate([np.angle(each[1:] / each[:-1]) for each in steps])
    lengths = np.abs(np.concatenate(steps))
    assert np.abs(turns).mean() < np.radians(44)
    assert lengths.mean() == pytest.approx(1.05, abs=0.2)
    assert lengths.std() < 0.2


def test_corridors_follow_the_drawing_in_even_bands(rings):
    along = []
    for puzzle in rings:
        middle = complex(*puzzle.size) / 2
        for cell in puzzle.cells:
            here, *others = spots(puzzle, [cell, *puzzle.neighbors(cell)])
            along += [np.sin(np.angle((it - here) / (here - middle))) ** 2 for it in others]
        centres = [puzzle.center(cell) for cell in puzzle.cells]
        apart = spatial.KDTree(centres).query(centres, 2)[0][:, 1]
        assert 0.7 < np.percentile(apart, 5) < np.percentile(apart, 95) < 1.3
        assert len(centres) > 0.6 * np.prod(puzzle.size)
    assert np.mean(along) > 0.68, "by chance it would be a half"


def test_the_way_keeps_to_the_middle_of_its_passages_and_clear_of_the_walls(rings):
    page = page_of(rings[0])
    way = page.at(rings[0].solution)
    halfway = (way[1:] + way[:-1]) // 2
    assert np.median(page.room[*way.T]) > 0.36
    assert np.quantile(page.room[*halfway.T], 0.02) > 0.12


def test_the_drawing_is_bolder_than_the_maze_and_has_a_few_gaps_that_a_pen_fits(rings):
    turn = np.exp(2j * np.pi * np.arange(720) / 720)
    for puzzle in rings[:2]:
        pixels = over_the_picture(puzzle).max(2)
        across_it = 200 + 200j + np.outer(np.arange(190, 200), turn)
        is_drawn = pixels[across_it.imag.astype(int), across_it.real.astype(int)].min(0) < 60
        gaps = np.bincount(ndimage.label(~np.roll(is_drawn, -is_drawn.argmax()))[0])[1:]
        left, _, right, _ = fields_of(puzzle)["picture_box"]
        cells_wide = gaps / 720 * np.pi * (right - left)
        assert 2 <= len(gaps) <= 8
        assert 0.5 < cells_wide.min() <= cells_wide.max() < 1.5
        inside = pixels[100:300, 100:300]
        assert inside.min() > 50, "the other walls are paler"
        assert 0.03 < np.mean(inside < 200) < 0.2


@pytest.mark.parametrize("size", [12, (30, 16)], ids=str)
def test_the_drawing_is_centred_undistorted_and_as_large_as_leaves_a_way_round(size):
    image = Image.new("L", (300, 200), 255)
    ImageDraw.Draw(image).ellipse((0, 0, 299, 199), None, 0, 5)
    puzzle = in_walls(image, size=size)
    left, top, right, bottom = fields_of(puzzle)["picture_box"]
    columns, rows = puzzle.size
    assert size in (puzzle.size, columns)
    assert (left, top) == pytest.approx((columns - right, rows - bottom), abs=0.05)
    assert (right - left) / (bottom - top) == pytest.approx(1.5, rel=0.03)
    assert 0.9 < min(left, top) < 1.6


def test_a_small_dark_part_stays_solid_a_large_one_is_outlined_and_a_face_is_clear():
    image = ring()
    pen = ImageDraw.Draw(image)
    for x in (160, 240):
        pen.circle((x, 100), 14, "black")
    pen.circle((200, 260), 90, "black")
    pixels = over_the_picture(in_walls(image, size=22))
    is_black, is_blank = pixels.max(2) < 60, pixels.min(2) > 200
    y, x = np.indices(is_black.shape)
    from_eye = np.minimum(np.hypot(x - 160, y - 100), np.hypot(x - 240, y - 100))
    from_body = np.hypot(x - 200, y - 260)
    assert is_black[from_eye < 11].all()
    assert is_blank[(from_eye > 20) & (from_eye < 25)].mean() > 0.95
    assert is_black[from_body < 75].mean() < 0.05
    assert ndimage.maximum_filter(is_black, 7)[abs(from_body - 87) < 1].mean() > 0.7


def test_in_colour_each_line_keeps_its_pen_and_paint_stays_where_it_was():
    image = ring("#d02020")
    pen = ImageDraw.Draw(image)
    pen.line((60, 120, 340, 120), "#2040d0", 8)
    pen.rectangle((130, 200, 270, 320), "#20b030", "black", 6)
    pixels = over_the_picture(in_walls(image, size=20, color=True))
    red, blue = (pixels_near(pixels, color, 60) for color in ((208, 32, 32), (32, 64, 208)))
    y, x = np.indices(red.shape)
    assert red[abs(np.hypot(x - 200, y - 200) - 195) < 1.5].mean() > 0.75
    assert blue[120, 70:330].mean() > 0.75
    assert not red[100:300, 100:300].any()
    assert not blue[140:].any()
    is_green = pixels[..., 1] - pixels[..., 0] > 25
    is_green &= pixels[..., 1] > pixels[..., 2]
    assert is_green[215:305, 145:255].mean() > 0.75
    is_green[192:328, 122:278] = False
    assert not is_green.any()


@pytest.mark.parametrize("text", ["Al", "Alexander"])
def test_words_stand_centred_under_their_picture(text):
    puzzle = in_walls(ring(), text=text, size=24)
    is_black = over_the_picture(puzzle).max(2) < 60
    bands = ndimage.label(ndimage.binary_closing(is_black.any(1), np.ones(5), border_value=1))[0]
    picture, words = (is_black[rows] for (rows,) in ndimage.find_objects(bands))
    for part in (picture, words):
        assert np.flatnonzero(part.any(0))[[0, -1]].mean() == pytest.approx(SIDE / 2, abs=6)
    assert 0.1 < len(words) / len(picture) < 0.4
    assert 0.04 < (SIDE - len(words) - len(picture)) / len(picture) < 0.2


def test_words_under_an_engraving_are_refused_with_what_would_do():
    with pytest.raises(picmaze.PicmazeError, match="picture_in=solution"):
        in_walls(FACE, text="Al")


@pytest.mark.parametrize(("side", "goal"), [("left", "right"), ("bottom", "left")])
def test_its_doors_are_on_the_sides_that_were_asked_for(side, goal):
    puzzle = in_walls(house(), size=12, start=side, goal=goal)
    columns, rows = puzzle.size
    for name, cell in ((side, puzzle.start), (goal, puzzle.goal)):
        x, y = puzzle.center(cell)
        assert {"left": x, "right": columns - x, "bottom": rows - y}[name] < 1.2


@pytest.mark.slow
@pytest.mark.parametrize("grid", [None, "square", "curved"])
def test_an_engraving_shows_the_features_of_a_face_from_deep_shade_to_bare_light(grid):
    puzzle = in_walls(FACE, size=40, grid=grid)
    page = page_of(puzzle)
    cells = page.at(puzzle.cells).T

    def seen(pixels, blur):
        return ndimage.gaussian_filter(pixels * 1.0, blur * page.scale)[*cells]

    photo, engraving = (seen(each, 0.7) - seen(each, 3) for each in (page.laid(FACE), page.light))
    assert np.corrcoef(photo, engraving)[0, 1] > 0.85
    assert 0.7 < engraving.std() / photo.std() < 1.3
    darkest, lightest = np.percentile(seen(page.light, 0.7), [5, 95])
    assert 60 < darkest < 125
    assert lightest > 220


def test_an_engravings_walls_swell_evenly_with_the_shade_and_run_in_rings():
    ramp = np.tile(np.linspace(20, 235, 200), (200, 1)).astype("u1")
    puzzle = in_walls(ramp, size=36, trace="tones")
    page = page_of(puzzle)
    rows, columns = page.at(puzzle.cells).T
    cover = ndimage.uniform_filter(page.dark * 1.0, int(2 * page.scale))[rows, columns]
    bands = [band.mean() for band in np.array_split(cover[np.argsort(columns)], 5)]
    assert (np.diff(bands) < -0.02).all()
    assert bands[0] > 2 * bands[-1]
    hub = spots(puzzle, [puzzle.goal])
    across = [
        np.ptp(np.abs(spots(puzzle, [cell, other]) - hub)) > 0.5
        for cell in puzzle.cells
        for other in puzzle.neighbors(cell)
    ]
    assert np.mean(across) < 0.2


@pytest.mark.parametrize("grid", ["square", "round"])
def test_an_engraving_keeps_within_its_shape(grid):
    puzzle = in_walls(FACE, size=24, grid=grid, shape="star")
    centres = spots(puzzle, puzzle.cells)
    corners = np.array([0, 1, 1j, 1 + 1j])
    corners = corners.real * puzzle.size[0] + 1j * corners.imag * puzzle.size[1]
    assert 0.2 < len(centres) / np.prod(puzzle.size) < 0.55
    assert np.abs(centres[:, None] - corners[:2]).min() > 6
    assert centres.real.mean() == pytest.approx(puzzle.size[0] / 2, abs=1)


@pytest.mark.parametrize("corner", [(30, 30), (330, 200)], ids=str)
def test_an_engraving_is_framed_on_a_face_wherever_it_is(corner):
    photo = Image.linear_gradient("L").resize((560, 420)).point(lambda v: 120 + v // 4)
    photo = photo.convert("RGB")
    photo.paste(FACE.resize((200, 206)), corner)
    puzzle = in_walls(photo, size=24, trace="tones")
    left, top, right, _ = fields_of(puzzle)["picture_box"]
    scale = (right - left) / 560
    face = complex(left, top) + scale * (complex(*corner) + 90 + 75j)
    half = 31 * scale
    assert abs(face - (12 + 12j)) + half < 12
    assert half > 2
    assert abs(face - spots(puzzle, [puzzle.goal])[0]) > 1.2 * half

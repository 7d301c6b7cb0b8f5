"""The ready pictures' colours and drawings, read back from pixels."""

from collections import Counter
from importlib.resources import files
from tomllib import loads

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageColor
from scipy import ndimage
from shapely import Point

from picmaze.imaging.contours import coverage
from picmaze.imaging.simplifying import simplified
from picmaze.scene.characters import can_be_drawn
from picmaze.subjects.areas import filled, joined
from picmaze.subjects.art import patches_of, picture_of
from picmaze.subjects.catalogue import catalogue
from picmaze.subjects.coloring import coloring_of
from picmaze.subjects.layers import Part
from picmaze.subjects.painting import Placing, is_drawn, layers_of
from picmaze.subjects.palette import PALETTE, deep_tone_of, shade_of
from picmaze.subjects.shading import lit
from picmaze.subjects.shapes import TOLERANCE, lines_of, stroked

ALL = list(catalogue().values())
#: Pixels on a picture's longer side: two to each of its units.
SIDE = 200
GROUND = (1, 2, 3)


def painted(subject, colored=True, whole_body=False):
    patches = patches_of(subject, colored, whole_body)
    aspect = max(outline.real.max() for _, outlines in patches for outline in outlines)
    scale = SIDE / max(aspect, 1)
    image = Image.new("RGB", (SIDE + 2, SIDE + 2), GROUND)
    for color, outlines in patches:
        covered = coverage([scale * outline for outline in outlines], *image.size)
        image.paste(color, mask=Image.fromarray(covered > 127))
    return np.asarray(image)


def where(pixels, color):
    return (pixels == (ImageColor.getrgb(color) if isinstance(color, str) else color)).all(axis=2)


def color_at(name, x, y, colored=True):
    pixel = tuple(painted(catalogue()[name], colored)[2 * y, 2 * x])
    names = {ImageColor.getrgb(color): each for each, color in PALETTE.items()}
    return (names | {GROUND: "ground", (0, 0, 0): "black"})[pixel]


@pytest.mark.parametrize(
    ("name", "x", "y", "in_color", "in_lines"),
    [
        ("carrot", 75, 15, "green", "white"),
        ("carrot", 40, 55, "orange", "white"),
        ("lion", 35, 14, "orange", "white"),  # the mane, which the font has in solid black
        ("lion", 32, 40, "ink", "black"),  # a pupil
        ("socks", 8, 75, "red", "white"),  # the font's outlines overlap here
        ("ring", 40, 60, "ground", "ground"),
        ("cup", 79, 53, "ground", "ground"),
    ],
)
def test_each_part_has_its_own_colour(name, x, y, in_color, in_lines):
    assert color_at(name, x, y) == in_color
    assert color_at(name, x, y, colored=False) == in_lines


def test_every_picture_has_colours_of_its_own():
    unlisted = coloring_of("?")
    for subject in ALL:
        assert is_drawn(subject.id) or coloring_of(subject.emoji) != unlisted, subject


@pytest.mark.slow
@pytest.mark.parametrize("whole_body", [False, True])
def test_patches_are_closed_light_and_one_tall(whole_body):
    for subject in ALL:
        outlines = [line for _, lines in patches_of(subject, True, whole_body) for line in lines]
        points = np.concatenate(outlines)
        assert all(abs(outline[0] - outline[-1]) < 1e-6 for outline in outlines), subject
        left_top_bottom = points.real.min(), points.imag.min(), points.imag.max()
        assert left_top_bottom == pytest.approx((0, 0, 1), abs=0.002), subject
        assert len(points) < 6000, subject


@pytest.mark.slow
def test_a_page_to_colour_is_the_same_figure_in_lines_on_white():
    for subject in ALL:
        colored = painted(subject, True, whole_body=True)
        lines = painted(subject, False, whole_body=True)
        black = where(lines, "black")
        white = where(lines, "white")
        assert (black | white | where(lines, GROUND)).all(), subject
        assert (where(lines, GROUND) != where(colored, GROUND)).mean() < 0.002, subject
        assert white.sum() > 0.8 * black.sum(), subject
        deep_in_black = ndimage.distance_transform_edt(black) > 8
        assert deep_in_black.mean() < 0.005, subject


def test_the_silhouette_fits_the_picture_that_a_maze_shows():
    for subject in ALL[::5]:
        ink = np.argwhere(np.asarray(picture_of(subject, 400)) < 128)
        height, width = np.ptp(ink, axis=0)
        points = np.concatenate([line for _, lines in patches_of(subject, True) for line in lines])
        assert points.real.max() == pytest.approx(width / height, rel=0.03), subject


def test_a_hero_has_a_goal_and_a_thing_has_a_hero():
    for subject in ALL:
        assert subject.goal != subject
        assert subject.faces in ("left", "right", "front")
        assert subject.kind in ("creature", "vehicle", "thing", "place")
        if subject.kind in ("thing", "place"):
            assert subject.wanted_by.kind in ("creature", "vehicle"), subject


@given(st.lists(st.tuples(st.integers(10, 90), st.integers(10, 90)), min_size=2, unique=True))
def test_a_stroke_covers_its_line_and_nothing_far_from_it(corners):
    line = np.array([complex(*corner) for corner in corners[:6]])
    covered = coverage([4 * stroked(line, width=4)], 400, 400) > 127
    on_line = np.zeros_like(covered)
    along = 4 * np.linspace(line[:-1], line[1:], 500).ravel()
    on_line[along.imag.astype(int), along.real.astype(int)] = True
    assert covered[on_line].all()
    assert ndimage.distance_transform_edt(~on_line)[covered].max() < 10


def test_simplifying_keeps_corners_and_drops_the_rest():
    (line,) = lines_of("M0 0Q25 0 50 0Q50 25 50 50")
    (simple,) = simplified([line], TOLERANCE)
    assert simple == pytest.approx([0, 50, 50 + 50j])


def colors_of(name, finish, colored=True):
    return {color for color, _ in patches_of(catalogue()[name], colored, True, finish=finish)}


@pytest.mark.parametrize("name", ["fish", "carrot"])  # a drawing, and a glyph
def test_only_a_finished_picture_in_colour_is_shaded(name):
    orange = PALETTE["orange"]
    assert shade_of(orange) not in colors_of(name, "plain")
    assert {shade_of(orange), deep_tone_of(orange)} <= colors_of(name, "soft")
    assert {shade_of(orange), PALETTE["ink"]} <= colors_of(name, "bold")
    assert colors_of(name, "bold", colored=False) == {"#000000", "#ffffff"}


def test_shade_lies_within_its_part_and_away_from_the_light():
    disc = joined(lines_of("oval 50 50 30"))
    ((own,),) = lit([Part(PALETTE["red"], disc, [])])
    _, highlight, shade = (filled(patch.outlines) for patch in own)
    assert disc.buffer(0.01).contains(shade.union(highlight))
    assert min(shade.centroid.coords[0]) > 50 > max(highlight.centroid.coords[0])


def test_no_two_drawings_share_a_name():
    folder = files("picmaze.subjects") / "drawings"
    names = Counter(name for file in folder.iterdir() for name in loads(file.read_text("utf-8")))
    assert [name for name, count in names.items() if count > 1] == []


def test_a_limb_has_no_line_where_it_grows_out_of_the_body():
    (arm,) = layers_of("swinging-arm")
    shoulder = 55 + 60j
    assert arm.area.contains(Point(shoulder.real, shoulder.imag).buffer(5))
    assert np.abs(np.concatenate([edge.middles for edge in arm.edges]) - shoulder).min() > 7


def test_shapes_that_melt_together_have_their_corner_filled():
    corner = Point(10.4, 10.4)
    assert Placing().area("box 0 0 30 10 + box 0 0 10 30").contains(corner)
    assert not Placing().area("box 0 0 30 10 & box 0 0 10 30").contains(corner)


def test_a_piece_that_is_nothing_by_itself_is_no_character():
    assert can_be_drawn("round-head")
    assert not can_be_drawn("cheeks")
    assert not can_be_drawn("toenails")

"""A maze in the walls goes round a head and round words, and leaves both whole."""

import numpy as np
import pytest
from PIL import Image, ImageDraw
from scipy import ndimage
from test_wall_quality import over_the_picture, page_of, ring
from test_walls import in_walls

from picmaze.subjects.catalogue import catalogue
from picmaze.subjects.heads import _discs
from picmaze.walls.heads import faces_in

HEAD = 200 + 90j
HEAD_RADIUS = 86
#: Below here, the head's outline runs into the body's.
NECK = 160


def figure(has_a_face=True):
    """A round head on a square body, which together just fill the picture."""
    image = Image.new("L", (400, 400), 255)
    pen = ImageDraw.Draw(image)
    pen.circle((HEAD.real, HEAD.imag), 90, None, 0, 8)
    pen.rectangle((0, 176, 399, 399), None, 0, 8)
    if has_a_face:
        pen.circle((170, 70), 9, 0)
        pen.circle((230, 70), 9, 0)
        pen.line((175, 125, 225, 125), 0, 7)
    return image


def ink_of(image):
    return np.asarray(image.convert("L")) < 128


def test_a_face_is_found_by_its_eyes():
    (face,) = faces_in(ink_of(figure()))
    assert abs(400 * face.middle - HEAD) < 15
    assert faces_in(ink_of(figure(has_a_face=False))) == ()


def test_every_listed_head_is_that_of_a_ready_picture():
    assert set(_discs()) <= set(catalogue())


@pytest.mark.parametrize("grid", [None, "hex"])
def test_a_head_has_no_wall_in_it_and_no_gap_in_its_outline(grid):
    drawing = figure()
    pixels = over_the_picture(in_walls(drawing, size=26, grid=grid)).max(2)
    y, x = np.indices(pixels.shape)
    from_middle = np.abs(x + 1j * y - HEAD)
    is_bare = ~ndimage.binary_dilation(ink_of(drawing), iterations=6)
    assert pixels[is_bare & (from_middle < HEAD_RADIUS)].min() > 200
    is_outline = np.abs(from_middle - HEAD_RADIUS) < 0.6
    assert pixels[is_outline & (y < NECK)].max() < 200
    assert np.mean(pixels[200:380, 20:380] < 200) > 0.03, "the body does hold a maze"


def test_a_circle_stays_round():
    is_black = over_the_picture(in_walls(ring(), size=12)).max(2) < 60
    points = np.argwhere(is_black) @ [1j, 1] - (200 + 200j)
    sectors = (np.angle(points, deg=True) % 360 // 10).astype(int)
    radii = ndimage.mean(np.abs(points), sectors, np.unique(sectors))
    assert np.ptp(radii) < 3


def test_no_wall_touches_a_letter_or_its_accents():
    page = page_of(in_walls(text="Zoë", size=20))
    parts, _ = ndimage.label(page.light < 200)
    is_letter = page.light < 40
    letters = np.unique(parts[ndimage.binary_opening(is_letter, iterations=3)])
    assert len(letters) == len("Zoe") + 2
    assert is_letter[np.isin(parts, letters)].mean() > 0.9


@pytest.mark.parametrize(
    "choices", [{"subject": "rabbit"}, {"subject": "whale"}, {"text": "Al"}], ids=str
)
def test_on_paper_no_way_leads_round_an_island(choices):
    """With no loop, all the walls hang together in two pieces: one on each side of the way."""
    page = page_of(in_walls(size=20, bare=True, **choices))
    floors, _ = ndimage.label(~page.dark)
    _, pieces = ndimage.label(floors != floors[0, 0], np.ones((3, 3)))
    assert pieces == 2

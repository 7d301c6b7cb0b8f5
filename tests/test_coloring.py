"""Colouring is one area however uneven it is, two colours are two, and a gradient has no lines."""

import numpy as np
import pytest
from helpers import cropped, drawing_in, ink_of
from PIL import Image, ImageColor, ImageDraw
from scipy import ndimage
from settings import PAPER, photographed

SIDE = 500
Y, X = np.indices((SIDE, SIDE))
DISC = np.hypot(X - 250, Y - 250) < 190
RING = DISC & ~ndimage.binary_erosion(DISC, iterations=4)


def colored(strength, color, paper=PAPER):
    """A page with this colour on it, from 0 to 1 at each pixel."""
    pixels = paper + strength[..., None] * np.subtract(ImageColor.getrgb(color), paper)
    return Image.fromarray(pixels.astype("u1"))


def streaks(angle):
    """Noise that is drawn out in one direction, with a standard deviation of 1."""
    noise = ndimage.gaussian_filter(np.random.default_rng(angle).normal(size=(750, 750)), (1, 14))
    turned = ndimage.rotate(noise, angle, reshape=False, order=1)[125:-125, 125:-125]
    return turned / turned.std()


def bare_parts(ink):
    """How many large pieces of paper the ink encloses."""
    holes = ndimage.binary_fill_holes(ndimage.binary_dilation(ink, iterations=2)) & ~ink
    return ndimage.label(ndimage.binary_erosion(holes, iterations=12))[1]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("color", "angle"), [("dodgerblue", 10), ("crimson", 65), ("green", 130), ("darkorange", 90)]
)
def test_crayon_that_fades_across_its_outline_is_one_area(color, angle):
    pressure = np.interp(Y, (60, 440), (0.35, -0.15))
    crayon = DISC * (pressure + 0.3 * streaks(angle)).clip(0, 0.9)
    ink = ink_of(photographed(colored(np.maximum(crayon, 0.9 * RING), color)))
    assert ink.mean() == pytest.approx(np.pi / 4, abs=0.02)


@pytest.mark.parametrize(("color", "angle"), [("gold", 20), ("orchid", 100)])
def test_a_scanned_scribble_is_one_area(color, angle):
    scribble = DISC & (streaks(angle) > -0.9) | RING
    ink = ink_of(colored(scribble, color, paper=(255, 255, 255)))
    assert ink.mean() == pytest.approx(np.pi / 4, abs=0.02)


def test_a_face_under_scribbled_hair_stays_bare():
    hair = DISC & (Y < 170) & (streaks(30) > 0)
    ink = ink_of(photographed(colored(hair | RING, "chocolate")))
    assert ink[len(ink) // 2 :].mean() < 0.1


def test_printed_stripes_are_not_colouring():
    stripes = DISC & (X % 16 < 8) | RING
    (reading,) = drawing_in(colored(stripes, "crimson", paper=(255, 255, 255))).readings
    assert reading.mask.mean() == pytest.approx(cropped(stripes).mean(), abs=0.05)


@pytest.mark.parametrize(
    ("upper", "lower"), [("#d84080", "#e86a58"), ("#78b030", "#30b048"), ("#4828a8", "#2858a8")]
)
def test_two_deep_colours_of_like_hue_are_two_parts(upper, lower):
    strength = DISC * (0.88 + 0.05 * streaks(0)).clip(0, 1)
    page = colored(strength, upper)
    page.paste(colored(strength, lower), mask=Image.fromarray(Y > 250))
    ink = ink_of(photographed(page))
    solid_parts = ndimage.label(ndimage.binary_erosion(ink, iterations=12))[1]
    assert solid_parts + bare_parts(ink) == 2


@pytest.mark.parametrize("ground", ["white", (0, 0, 0, 0)], ids=["on white", "transparent"])
@pytest.mark.parametrize(
    "stops",
    [("gold", "ivory", "deepskyblue", "gainsboro"), ("crimson", "snow", "snow", "purple")],
)
def test_a_gradient_through_pale_colours_has_no_lines_in_it(stops, ground):
    colors = np.array([ImageColor.getrgb(stop) for stop in stops])
    bands = [np.interp(Y, (60, 210, 270, 440), channel) for channel in colors.T]
    art = Image.new("RGBA", (SIDE, SIDE), ground)
    art.paste(Image.fromarray(np.dstack(bands).astype("u1")), mask=Image.fromarray(DISC))
    ImageDraw.Draw(art).circle((250, 130), 20, "black")
    ink = ink_of(art)
    below_the_dot = ink[round(0.3 * len(ink)) : -12, ink.shape[1] // 2]
    assert not below_the_dot.any()
    assert bare_parts(ink) == 1

"""A crop is a box on the picture as its user sees it, whatever size it is decoded at."""

import numpy as np
import pytest
from helpers import saved
from PIL import Image, ImageDraw

import picmaze

#: On a picture of 100x60 units: a tall frame, with a wide one beside it and another below.
FRAMES = [(36, 6, 50, 34), (60, 8, 96, 24), (4, 44, 50, 56)]
ROUND_THE_TALL_ONE = np.array([30, 2, 55, 39])


def drawn(scale):
    image = Image.new("L", (100 * scale, 60 * scale), 255)
    for frame in FRAMES:
        ImageDraw.Draw(image).rectangle(
            tuple(np.multiply(frame, scale)), outline=0, width=scale // 2
        )
    return image


def photo(name):
    drawn(45).save(name)
    return 45


def photo_on_its_side(name):
    (exif := Image.Exif())[0x0112] = 6
    drawn(10).rotate(90, expand=True).save(name, exif=exif)
    return 10


def scan(name):
    drawn(10).save(name, resolution=144)  # a PDF is shown in points
    return 5


@pytest.mark.parametrize(
    ("write", "name"),
    [(photo, "p.jpg"), (photo_on_its_side, "p.jpg"), (scan, "p.pdf")],
)
def test_a_crop_in_pixels_or_in_percentages_keeps_just_what_is_in_its_box(write, name):
    in_pixels = tuple((ROUND_THE_TALL_ONE * write(name)).tolist())
    in_percent = ",".join(f"{edge:.0f}%" for edge in ROUND_THE_TALL_ONE / [1, 0.6, 1, 0.6])
    for crop in (in_pixels, in_percent):
        left, top, right, bottom = saved(picmaze.make(name, crop=crop, size=20)).fields[
            "picture_box"
        ]
        assert (right - left) / (bottom - top) == pytest.approx(0.5, abs=0.04)

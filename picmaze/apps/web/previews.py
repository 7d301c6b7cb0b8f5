"""Pictures for the page to show: of printed pages, of photos, and of what each choice does."""

import io
from functools import cache
from typing import Any

from PIL import Image, ImageOps

from picmaze import Puzzle, make, subject_picture
from picmaze.system.data_urls import data_url
from picmaze.system.pdf_pages import page_image

#: A page's longer side, in pixels. The sharpest is about 280 to the inch on A4.
PAGE_SIDES = {"small": 560, "large": 1300, "sharp": 3300}
THUMBNAIL_SIDE = 200
#: The width and height of a maze for a screen, among the ways to choose from.
WAY_PIXELS = 440, 560
#: For each option that is chosen from thumbnails, the maze that shows it.
EXAMPLES: dict[str, dict[str, Any]] = {
    "picture_in": {"subject": "fish", "bare": True, "size": (34, 18)},
    "grid": {"plain": True, "size": 7, "wall_width": 0.14},
    "shape": {"plain": True, "size": 12, "wall_width": 0.24},
}
#: The one that shows `shape="picture"`, which a plain maze cannot.
OWN_SHAPE = {"subject": "fish", "bare": True, "size": 30, "picture_in": "walls"}


def encoded(image: Image.Image, kind: str = "png") -> bytes:
    """Return an image's file, made quickly and not small. Each format reads its own keywords."""
    file = io.BytesIO()
    image.save(file, kind, compress_level=1, method=0, quality=92)
    return file.getvalue()


def page_picture(pdf: bytes, number: int, size: str) -> tuple[str, bytes]:
    """Return the media type and the bytes of a picture of one page. JPEG is the quickest."""
    kind = "png" if size == "sharp" else "jpeg"
    return f"image/{kind}", encoded(page_image(pdf, number, PAGE_SIDES[size]), kind)


def address_of(image: Image.Image, kind: str, side: int) -> str:
    """Return a data URL of the image, resized to have this many pixels on its longer side."""
    return data_url(f"image/{kind}", encoded(ImageOps.contain(image, (side, side)), kind))


def maze_address(puzzle: Puzzle, solved: bool) -> str:
    """Return a data URL of a maze for a screen, to be chosen by eye."""
    return data_url("image/png", encoded(puzzle.image(solved, pixels=WAY_PIXELS)))


@cache
def subject_png(id: str) -> bytes:
    return encoded(subject_picture(id, THUMBNAIL_SIDE))


@cache
def thumbnail(name: str, value: str | None) -> bytes:
    """Return a PNG of a small maze in which this option has this value."""
    example: dict[str, Any] = OWN_SHAPE if value == "picture" else EXAMPLES[name]
    choices: dict[str, Any] = example | {name: value}
    puzzle = make(seed=1, **choices)
    width = 2 * THUMBNAIL_SIDE if name == "picture_in" else THUMBNAIL_SIDE  # the fish is long
    return encoded(puzzle.image(solved=value == "solution", pixels=(width, THUMBNAIL_SIDE)))

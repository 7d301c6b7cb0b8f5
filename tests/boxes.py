"""Where things lie on a PDF's page, in points from its top left corner."""

from typing import NamedTuple

import numpy as np
import pypdfium2 as pdfium
from pdfs import drawings_on, lines_of_text_on
from scipy import ndimage

MM = 72 / 25.4


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def x(self):
        return (self.left + self.right) / 2

    @property
    def y(self):
        return (self.top + self.bottom) / 2

    @property
    def width(self):
        return self.right - self.left

    @property
    def height(self):
        return self.bottom - self.top

    def holds(self, other):
        across = self.left <= other.left and other.right <= self.right
        return across and self.top <= other.top and other.bottom <= self.bottom


def around(boxes):
    boxes = np.array(list(boxes))
    return Box(*boxes[:, :2].min(0), *boxes[:, 2:].max(0))


def whole(page):
    return Box(0, 0, *page.get_size())


def lines_on(page):
    """The words and the box of each line of text."""
    return [(" ".join(text.split()), Box(*box)) for text, box in lines_of_text_on(page)]


def line_on(page, beginning):
    """The box of the one line that begins so."""
    (box,) = (box for text, box in lines_on(page) if text.startswith(beginning))
    return box


def mazes_on(page):
    return [Box(*box) for box in drawings_on(page)[0]]


def rules_on(page):
    """The long level lines that are no part of a maze."""
    return [Box(*box) for box in drawings_on(page)[1]]


def shapes_on(page):
    """The box of everything that is drawn, but for text."""
    height = page.get_height()
    paths = page.get_objects([pdfium.raw.FPDF_PAGEOBJ_PATH])
    bounds = (path.get_bounds() for path in paths)
    return [Box(left, height - top, right, height - bottom) for left, bottom, right, top in bounds]


def colors_of(page, scale=1):
    """Its red, green and blue, at so many pixels to a point."""
    return np.asarray(page.render(scale).to_pil().convert("RGB"), int)


def patches_in(mask, scale=1):
    """The box of each patch of a mask that has so many pixels to a point."""
    labels = ndimage.label(mask, np.ones((3, 3)))[0]
    return [
        Box(*np.divide([across.start, down.start, across.stop, down.stop], scale))
        for down, across in ndimage.find_objects(labels)
    ]


def within(pixels, box, scale=1):
    left, top, right, bottom = (round(scale * edge) for edge in box)
    return pixels[top:bottom, left:right]

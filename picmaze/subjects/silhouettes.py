"""The silhouettes that were drawn for some ready pictures, to be hidden in a young child's maze.

Twenty cells can show only an outline, and a picture's own is often a blob: an apple's is a ball's.
These have the pose that tells most, with large ears, legs and wheels. silhouettes.toml says how
they are written.
"""

from functools import lru_cache

import numpy as np

from picmaze.imaging.contours import coverage
from picmaze.model.arrays import Mask
from picmaze.model.curves import Points
from picmaze.model.drawing import Dots
from picmaze.subjects.catalogue import silhouettes
from picmaze.subjects.shapes import areas_of, points_of

#: Units. Every silhouette lies within a square of this side, whose top left is at -MARGIN.
SIDE = 28
MARGIN = 2 + 2j
#: Units. The x of the line about which a shape may be mirrored.
MIDDLE = 9.5
PIXELS_PER_UNIT = 10
PIXELS = SIDE * PIXELS_PER_UNIT
#: A pixel belongs to a shape that covers more of it than this, from 0 to 255.
HALF_COVERED = 127


@lru_cache(maxsize=64)  # a book compares each with many others
def drawn_silhouette(subject_id: str) -> tuple[Mask, Dots]:
    """Return a subject's silhouette, with some blank round it, and the dots to print in it.

    The dots' places run from 0 to 1 across the mask. The caller must not change either.
    """
    shape = np.zeros((PIXELS, PIXELS), bool)
    dots: dict[str, Points] = {}
    for item in silhouettes()[subject_id].split(";"):
        word, rest = item.split(maxsplit=1)
        if word in ("eyes", "spots"):
            dots[word] = (np.array(points_of(rest)) + MARGIN) / SIDE
        elif word == "cut":
            shape &= ~_pixels_of(rest)
        else:
            shape |= _pixels_of(item.strip())
    return shape, Dots(**dots)


def _pixels_of(text: str) -> Mask:
    """Return the pixels that a shape covers, with its mirror image if it starts with "both"."""
    areas = areas_of(text.removeprefix("both "))
    if text.startswith("both "):
        # This takes x to 2 * MIDDLE - x. The points are reversed, to stay clockwise.
        areas += [2 * MIDDLE - area[::-1].conj() for area in areas]
    scaled = [(area + MARGIN) * PIXELS_PER_UNIT for area in areas]
    return coverage(scaled, PIXELS, PIXELS) > HALF_COVERED

"""Draw the small pictures that stand at a maze's start and goal."""

import numpy as np

from picmaze.colors import BLACK, WHITE, is_dark
from picmaze.model.story import Character, Patch
from picmaze.options.look import Look
from picmaze.scene.marks import figure, plate
from picmaze.scene.shapes import Polygon
from picmaze.subjects.lookup import find_one

PLATE_EDGE, PLATE_CORNER = 0.06, 0.2  # of a character's height


def patches_of(character: Character, colored: bool = False) -> list[Patch]:
    """A subject is line art, over its own flat colour if it is `colored`."""
    if not isinstance(character, str):
        return character
    from picmaze.subjects import glyphs  # fontTools is slow to import

    lines = Patch(BLACK, glyphs.outlines_of(subject := find_one(character)))
    return [Patch(subject.color, glyphs.silhouette_of(subject)), lines] if colored else [lines]


def spots_of(character: Character) -> np.ndarray:
    """Its points, about its middle, when it is 1 tall."""
    spots = np.concatenate([each for _, outlines in patches_of(character) for each in outlines])
    return np.asarray(spots - complex(spots.real.max(), 1) / 2)


def aspect_of(character: Character) -> float:
    return 2 * float(spots_of(character).real.max())


def drawn(character: Character, centre: complex, height: float, colored: bool) -> list[Polygon]:
    corner = centre - complex(aspect_of(character), 1) * height / 2
    return [figure(each, corner, height, color) for color, each in patches_of(character, colored)]


def drawn_in(look: Look, character: Character, centre: complex, height: float) -> list[Polygon]:
    """In print, a subject is left for a child to colour. On dark paper, it needs a pale ground."""
    polygons = drawn(character, centre, height, look.theme != "print")
    if not is_dark(look.colors().paper):
        return polygons
    half = (complex(aspect_of(character), 1) / 2 + PLATE_EDGE * (1 + 1j)) * height
    one, other = centre - half, centre + half
    box = one.real, one.imag, other.real, other.imag
    return [plate(box, PLATE_CORNER * min(height, half.real), WHITE), *polygons]

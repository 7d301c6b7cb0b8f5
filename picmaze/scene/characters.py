"""Draw the *characters*: the small pictures that stand at a maze's start and goal.

A character is the name of a ready picture, or a picture of the user's that was traced. Either way
it is drawn from *patches* of flat colour, whose outlines are 1 tall and start at the top left.
"""

from typing import Literal

import numpy as np

from picmaze.colors import WHITE, is_dark
from picmaze.model.curves import Points
from picmaze.model.story import Character, Patch
from picmaze.options.look import Look
from picmaze.scene.marks import box_round, figure, plate
from picmaze.scene.shapes import Polygon
from picmaze.subjects.lookup import find_one

#: On dark paper a character stands on a white plate, with a border of this share of its height.
PLATE_BORDER = 0.06
#: The radius of the plate's corners, as a share of that height or, if less, of half its width.
PLATE_CORNER = 0.2


def patches_of(character: Character, colored: bool = False) -> list[Patch]:
    """Return its patches. A ready picture has just lines on white, unless it is `colored`."""
    if not isinstance(character, str):
        return character
    from picmaze.subjects import art  # fontTools and scipy are slow to import

    return art.patches_of(find_one(character), colored, whole_body=True)


def _points_of(character: Character) -> Points:
    patches = patches_of(character)
    return np.concatenate([outline for patch in patches for outline in patch.outlines])


def aspect_of(character: Character) -> float:
    """Return its width, when it is 1 tall."""
    return float(_points_of(character).real.max())


def points_about_middle(character: Character) -> Points:
    """Return the points of its outlines, when it is 1 tall and its middle is at 0."""
    middle = complex(aspect_of(character), 1) / 2
    return np.asarray(_points_of(character) - middle)


def radius_of(character: Character) -> float:
    """Return how far it reaches from its middle, when it is 1 tall."""
    return float(np.abs(points_about_middle(character)).max())


def needs_mirroring(character: Character, to_face: Literal["left", "right"]) -> bool:
    """Return whether it looks the other way. The user's own picture is never mirrored."""
    return isinstance(character, str) and find_one(character).faces not in (to_face, "front")


def drawn_in(look: Look, character: Character, centre: complex, height: float) -> list[Polygon]:
    """Return its polygons. In the print theme, a ready picture is left for a child to colour."""
    size = complex(aspect_of(character), 1)
    corner = centre - size * height / 2
    patches = patches_of(character, colored=look.theme != "print")
    polygons = [figure(patch.outlines, corner, height, patch.color) for patch in patches]
    if not is_dark(look.colors().paper):
        return polygons
    half_size = (size / 2 + complex(PLATE_BORDER, PLATE_BORDER)) * height
    corner_radius = PLATE_CORNER * min(height, half_size.real)
    return [plate(box_round(centre, half_size), corner_radius, WHITE), *polygons]

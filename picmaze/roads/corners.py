r"""Stand the hero, or the goal, in a corner of a scene.

Each has a *pad*, an oval into which the road's mouth opens, with a sign on its lower edge:

       ( o )
      __/|\__
     (  / \  =======   the mouth
      `-SIGN'

Points and sizes are x + yj. A length of 1 is the distance between roads, and a road is `ROAD` wide.
"""

from math import sqrt
from typing import NamedTuple

import numpy as np
from scipy.spatial import ConvexHull

from picmaze.model.curves import Points, pairs
from picmaze.model.grids.roads import MOUTH, ROAD
from picmaze.model.scenery import Pad, Prop, millimetre_of
from picmaze.model.story import Character
from picmaze.scene.characters import aspect_of, needs_mirroring, points_about_middle
from picmaze.scene.road_ends import FLARE, SIGN_DROP, SIGN_SIZE

# These are in millimetres, if the scene filled an A4 page.
#: Between the scene's edge and a picture or its pad.
MARGIN = 4.5
#: The least that a pad reaches to each side of its picture, and its least radius downwards.
PAD_SPARE = 3.5
LEAST_PAD_DEPTH = 10.5
#: Between the horizon and a pad.
BELOW_HORIZON = 3

#: However long or tall a picture is, it takes at most this share of the scene's width, or height.
WIDEST = 0.38
TALLEST = 0.37
#: A pad's radius downwards is at least this many widths of a road, so that it swells from its road.
PAD_OVER_ROAD = 0.76
#: A pad is at least this many times as wide as it is deep.
FLATNESS = 1.6
#: The feet are this share of that radius below its middle.
FEET = 0.35
#: The middle of the first road is this far below the horizon.
FIRST_ROAD = 0.75
ANGLES = np.linspace(0, 2 * np.pi, 32, endpoint=False)


class Stand(NamedTuple):
    """The scene's width + height * j, and its horizon."""

    size: complex
    horizon: float


class Standing(NamedTuple):
    """A picture in a corner of the scene."""

    prop: Prop
    pad: Pad
    #: From it towards the middle of the scene: 1 is right, and -1 left.
    inwards: int
    #: The convex outline of the picture, its pad and its sign.
    outline: Points
    #: The corner of the scene that it stands in.
    corner: complex

    @property
    def mouth(self) -> complex:
        """The middle of the road's last cell."""
        # From the pad's tip it is `FLARE` widths of a road to the mouth, and `MOUTH` more to the
        # cell.
        return self.pad.centre + self.inwards * (self.pad.radii.real + (FLARE + MOUTH) * ROAD)

    @property
    def barred(self) -> Points:
        """Its outline with its shadows on the two edges, so that no road goes round behind it."""
        on_the_side = self.corner.real + 1j * self.outline.imag
        on_the_end = self.outline.real + 1j * self.corner.imag
        return hull_of(np.concatenate([self.outline, on_the_side, on_the_end, [self.corner]]))


def stood(picture: Character, side: float, is_left: bool, is_top: bool, stand: Stand) -> Standing:
    """Place a picture and its pad in a corner, about as large as a square with this `side`."""
    size = stand.size
    mm = millimetre_of(size)
    aspect = aspect_of(picture)
    # The aspect is width over height, so dividing by its root keeps the square's area.
    height = min(side / sqrt(aspect), TALLEST * size.imag, WIDEST * size.real / aspect)
    radii, rise = _pad_for(complex(aspect * height, height), mm)

    # All is first placed round the middle of the pad.
    is_mirrored = needs_mirroring(picture, to_face="right" if is_left else "left")
    body = height * points_about_middle(picture)
    body = (-body.conj() if is_mirrored else body) - 1j * rise
    # The sign's bottom right corner. Its mirror image is the bottom left.
    sign_foot = mm * SIGN_SIZE.real / 2 + 1j * (radii.imag + mm * (SIGN_DROP + SIGN_SIZE.imag / 2))
    sign = [sign_foot, -sign_foot.conjugate()]
    outline = hull_of(np.concatenate([body, Pad(0, radii).edge_at(ANGLES), sign]))

    margin = MARGIN * mm
    x = margin - outline.real.min() if is_left else size.real - margin - outline.real.max()
    y = size.imag - margin - outline.imag.max()
    if is_top:  # the picture may rise into the sky, but its road must be below the horizon
        on_the_ground = radii.imag + BELOW_HORIZON * mm
        y = max(margin - outline.imag.min(), stand.horizon + max(FIRST_ROAD, on_the_ground))
    centre = complex(x, y)
    return Standing(
        prop=Prop(picture, centre - 1j * rise, height, is_mirrored),
        pad=Pad(centre, radii),
        inwards=1 if is_left else -1,
        outline=centre + outline,
        corner=complex(0 if is_left else size.real, 0 if is_top else size.imag),
    )


def _pad_for(picture: complex, mm: float) -> tuple[complex, float]:
    """Return the radii of the pad for a picture of this size, and how far up the picture goes.

    That is the distance from the pad's middle to the picture's.
    """
    least = max(LEAST_PAD_DEPTH * mm, PAD_OVER_ROAD * ROAD)
    across = max(picture.real / 2 + PAD_SPARE * mm, FLATNESS * least)
    return complex(across, least), picture.imag / 2 - FEET * least


def hull_of(points: Points) -> Points:
    """Return the corners of their convex hull."""
    return np.asarray(points[ConvexHull(pairs(points)).vertices])

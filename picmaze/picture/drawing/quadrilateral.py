"""Fit four straight sides round a region of pixels, such as a page seen at a slant.

A straight edge is slid in from each direction until it touches the region. Where it then stands is
called the region's *support* in that direction. Along a true side it touches many pixels, and at a
corner few. So for each of left, top, right and bottom, the direction with most contact is taken:

    ____________________            /
      ################             /############
      ################            / ############
      ################           /  ############
      much contact: a side       little: a corner

Points and directions are complex numbers, x + yj, with y downwards. Angles are whole degrees,
clockwise from the right, so an angle is also an index into `DIRECTIONS`.
"""

from dataclasses import dataclass

import numpy as np

from picmaze.imaging import masks
from picmaze.model.arrays import Floats, Ints, Mask
from picmaze.model.curves import Points

DIRECTIONS = np.exp(1j * np.radians(np.arange(360)))
#: The directions in which the left, top, right and bottom sides face, when they are upright.
UPRIGHT_SIDES = (180, 270, 0, 90)
#: Degrees that a side may lean. A photographer does not hold the camera further askew.
MOST_SLANT = 40
#: A pixel of the outline within this many pixels of the straight edge is in contact with it.
CONTACT = 3
#: One within this many is in close contact.
CLOSE_CONTACT = 1
#: Close contact counts for this much more, which settles the angle finely.
CLOSE_BONUS = 0.25
#: The outline runs along a side where it is within this many pixels of it.
ALONG_A_SIDE = 4
#: It must do so for this share of the sides' length. Corners may be round, or under a hand.
LEAST_STRAIGHTNESS = 0.58
#: The most that is rounded off a corner, as a share of the shortest side.
MOST_ROUNDING = 0.12
#: Degrees between the straight cuts that round a corner off.
ROUNDING_STEP = 15


@dataclass(frozen=True, eq=False)
class Quadrilateral:
    #: The region that it was fitted to.
    region: Mask
    #: Four points, clockwise from the top left.
    corners: Points
    #: The pixels within its sides. Its corners are rounded off where the region's are.
    inside: Mask
    #: The share of its worst side along which the region's outline runs.
    straightness: float

    @property
    def sides(self) -> Points:
        """The step from each corner to the next: along the top, right, bottom and left."""
        return np.asarray(np.roll(self.corners, -1) - self.corners)


def fit_quadrilateral(region: Mask) -> Quadrilateral | None:
    """Return the four sides that fit the region best, or None if it is not straight enough."""
    y, x = np.nonzero(masks.rim(masks.with_holes_filled(region)))
    # (360, pixels of the outline): how far along each direction the middle of each pixel lies.
    projections = np.outer(DIRECTIONS.real, x + 0.5) + np.outer(DIRECTIONS.imag, y + 0.5)
    support = projections.max(axis=1)

    def pixels_within(distance: int) -> Ints:
        """For each direction, count the pixels that are this near to the straight edge."""
        return np.asarray((projections > support[:, np.newaxis] - distance).sum(axis=1))

    contact = pixels_within(CONTACT) + CLOSE_BONUS * pixels_within(CLOSE_CONTACT)
    angles = [_angle_of_most_contact(contact, upright) for upright in UPRIGHT_SIDES]
    corners = _corners(DIRECTIONS[angles], support[angles])
    lengths = np.abs(corners - np.roll(corners, 1))
    straightness = pixels_within(ALONG_A_SIDE)[angles] / lengths.clip(min=1)
    if straightness.mean() < LEAST_STRAIGHTNESS:
        return None

    # The support that the quadrilateral itself would have, with its corners sharp.
    corner_support = (corners * DIRECTIONS[:, np.newaxis].conj()).real.max(axis=1)
    # How far the region falls short of each corner, in the direction that the corner points.
    normals = DIRECTIONS[angles]
    diagonals = np.angle(normals + np.roll(normals, -1), deg=True).round().astype(int)
    shortfalls = np.sort((corner_support - support)[diagonals])
    # Corners are rounded alike. If just one falls further short, something is lying on it.
    rounding = min(shortfalls[-2], MOST_ROUNDING * lengths.min())
    # Its corners are then cut back by that much, but never into the region.
    limits = np.maximum(support, corner_support - rounding)
    cuts = {*angles, *range(0, 360, ROUNDING_STEP)}
    inside = _convex_polygon(region.shape, cuts, limits)
    return Quadrilateral(region, corners, inside, float(straightness.min()))


def _angle_of_most_contact(contact: Floats, upright: int) -> int:
    angles = np.arange(upright - MOST_SLANT, upright + MOST_SLANT + 1) % 360
    return int(angles[contact[angles].argmax()])


def _corners(normals: Points, offsets: Floats) -> Points:
    """Return where each line meets the next. A line is `offset` from the origin along `normal`."""
    next_normals = np.roll(normals, -1)
    next_offsets = np.roll(offsets, -1)
    determinants = (normals.conj() * next_normals).imag  # for Cramer's rule
    return np.asarray(1j * (next_offsets * normals - offsets * next_normals) / determinants)


def _convex_polygon(shape: tuple[int, ...], angles: set[int], limits: Floats) -> Mask:
    """Return the pixels that lie no further than `limits[angle]` in any of these directions."""
    rows, columns = np.ogrid[: shape[0], : shape[1]]
    inside = np.ones(shape, bool)
    for angle in angles:
        direction = DIRECTIONS[angle]
        projection = (columns + 0.5) * direction.real + (rows + 0.5) * direction.imag
        inside &= projection <= limits[angle]
    return inside

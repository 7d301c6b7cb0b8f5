"""Simple shapes, such as discs, stars and boxes, as polygons for a scene.

An *outline* is an array of points, which are complex numbers: x + yj, with y downwards. Those that
are named here are about 2 across and centred on 0, so `mark` can give them a radius.
"""

from collections.abc import Sequence

import numpy as np

from picmaze.model.arrays import Box
from picmaze.model.curves import Points, pairs
from picmaze.scene.shapes import Polygon

#: A circle is drawn as a polygon with this many corners.
CIRCLE_CORNERS = 48
#: The radius of a ring's hole.
RING_HOLE = 0.84
#: The radius of a star's tips, and of the notches between them.
STAR_TIP = 1.08
STAR_NOTCH = 0.5
#: A star has one tip up and two down, so it looks centred when it is lowered by this much.
STAR_DROP = 0.09


def _round_the_circle(corners: int) -> Points:
    """Return evenly spaced points on the unit circle, clockwise from its right."""
    return np.exp(2j * np.pi * np.arange(corners) / corners)


def _star() -> Points:
    from_the_top = -1j * _round_the_circle(10)
    radii = np.tile([STAR_TIP, STAR_NOTCH], 5)
    return np.asarray(from_the_top * radii + 1j * STAR_DROP)


def _ring() -> Points:
    """Go round the outside, step in, and go back round the hole."""
    hole = RING_HOLE * DISC
    return np.concatenate([DISC, DISC[:1], hole[:1], hole[::-1]])


def _heart() -> Points:
    """The well-known heart curve, raised a little so that it is centred."""
    t = np.angle(DISC)
    x = np.sin(t) ** 3
    up = (2 + 13 * np.cos(t) - 5 * np.cos(2 * t) - 2 * np.cos(3 * t) - np.cos(4 * t)) / 16
    return np.asarray(x - 1j * up)


DISC = _round_the_circle(CIRCLE_CORNERS)
STAR = _star()
RING = _ring()
HEART = _heart()
SQUARE = np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j])
#: It points to the right. Multiplying it by a unit vector makes it point along that.
ARROW = np.array([1, 0.85j, 0.33j, -0.95 + 0.33j, -0.95 - 0.33j, -0.33j, -0.85j])


def mark(outline: Points, centre: complex, radius: float, color: str) -> Polygon:
    """Return a polygon of one outline, at this place and size."""
    return figure([outline], centre, radius, color)


def figure(outlines: Sequence[Points], origin: complex, scale: float, color: str) -> Polygon:
    """Return a polygon of several outlines, such as a letter, scaled and then moved to `origin`."""
    first, *more = (pairs(origin + scale * outline) for outline in outlines)
    return Polygon(first, color, tuple(more))


def box_round(centre: complex, half_size: complex) -> Box:
    """Return the box that reaches this far from its centre: x to each side, and y up and down."""
    top_left = centre - half_size
    bottom_right = centre + half_size
    return top_left.real, top_left.imag, bottom_right.real, bottom_right.imag


def plate(box: Box, radius: float, color: str, rim: float = 0) -> Polygon:
    """Return a box whose corners have this radius; or just a `rim` of that width, within it."""
    left, top, right, bottom = np.add(box, [radius, radius, -radius, -radius])
    centres = [right + 1j * bottom, left + 1j * bottom, left + 1j * top, right + 1j * top]
    outlines = [_with_round_corners(centres, radius)]
    if rim:
        hole = _with_round_corners(centres, radius - rim)[::-1]
        outlines.append(hole)
    return figure(outlines, origin=0, scale=1, color=color)


def _with_round_corners(centres: Sequence[complex], radius: float) -> Points:
    """Join up a quarter circle round each of four centres, clockwise from the bottom right."""
    quarter = np.exp(0.5j * np.pi * np.linspace(0, 1, CIRCLE_CORNERS // 4))
    corners = [centre + radius * quarter * 1j**turns for turns, centre in enumerate(centres)]
    return np.concatenate(corners)


def rule(left: complex, length: float, width: float, color: str) -> Polygon:
    """Return a level line that begins at `left`."""
    outline = SQUARE.real * length / 2 + 1j * SQUARE.imag * width / 2
    return figure([outline], origin=left + length / 2, scale=1, color=color)

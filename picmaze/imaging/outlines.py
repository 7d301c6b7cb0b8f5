"""Draw the built-in shapes of a maze, such as a heart, which `options.maze.SHAPES` names.

Each shape is the union of a few polygons. A point is a complex number, x + yj, with y downwards, so
angles (in radians) run clockwise from the right. The numbers here are coordinates, chosen by eye.
Each shape has its own scale, since `outline_mask` stretches it to one size.
"""

from collections.abc import Callable, Sequence

import numpy as np
from PIL import Image, ImageDraw

from picmaze.imaging import masks
from picmaze.model.arrays import Floats, Mask
from picmaze.model.curves import Points

#: Pixels on a shape's longer side: as many as the largest grid has cells.
SIDE = 1000
#: The angle of each whole degree, in radians.
FULL_TURN = np.linspace(0, 2 * np.pi, 360, endpoint=False)


def outline_mask(name: str) -> Mask:
    """Return the named shape, filled and cropped to its bounds."""
    polygons = OUTLINES[name]()
    points = np.concatenate(polygons)
    top_left = complex(points.real.min(), points.imag.min())
    scale = (SIDE - 1) / max(np.ptp(points.real), np.ptp(points.imag))
    image = Image.new("L", (SIDE, SIDE))
    for polygon in polygons:
        placed = scale * (polygon - top_left)
        coordinates = placed.view(float).tolist()  # x, y, x, y and so on
        ImageDraw.Draw(image).polygon(coordinates, fill=1)
    shape: Mask = np.asarray(image) > 0
    return shape[masks.bounds(shape)]


def _mirrored(*right_half: complex) -> Points:
    """Return the polygon that has this right half, and is symmetrical about x = 0."""
    left_half = -np.conj(right_half[::-1])
    return np.concatenate([right_half, left_half])


def _on_circle(angles: Floats) -> Points:
    """Return the points at these angles on a circle of radius 1 round the origin."""
    return np.asarray(np.exp(1j * angles))


def _disc(centre: complex, radius: float) -> Points:
    return np.asarray(centre + radius * _on_circle(FULL_TURN))


def _regular_polygon(corners: int) -> Points:
    return _on_circle(FULL_TURN[:: 360 // corners])


def _heart() -> list[Points]:
    """Each half is an arc from the cleft over the top, and a quadratic Bézier curve to the tip."""
    lobe_centre = 0.47
    lobe_radius = 0.53
    lobe = lobe_centre + lobe_radius * _on_circle(np.linspace(-2.66, 0.62, num=90))
    control_point = 0.6 + 0.78j
    tip = 1.27j
    t = np.linspace(0, 1, num=40)
    flank = (1 - t) ** 2 * lobe[-1] + 2 * t * (1 - t) * control_point + t**2 * tip
    return [_mirrored(*lobe, *flank)]


def _circle() -> list[Points]:
    return [_disc(0, radius=1)]


def _star() -> list[Points]:
    notch_radius = 0.52
    radii = np.tile([1, notch_radius], 5)
    pointing_up = -1j * _regular_polygon(10)
    return [pointing_up * radii]


def _egg() -> list[Points]:
    """An ellipse that is wider towards the bottom."""
    half_width = 0.76
    taper = 0.16
    y = np.sin(FULL_TURN)
    x = half_width * np.cos(FULL_TURN) * (1 + taper * y)
    return [x + 1j * y]


def _tree() -> list[Points]:
    """A fir, from its top down."""
    boughs = [3 + 3.4j, 1.7 + 3.4j, 4.2 + 6.6j, 2.7 + 6.6j, 5.4 + 9.8j]
    trunk = [1.1 + 9.8j, 1.1 + 11.6j]
    return [_mirrored(0, *boughs, *trunk)]


def _flower() -> list[Points]:
    petal_centres = 0.63j * _regular_polygon(6)
    petals = [_disc(centre, radius=0.37) for centre in petal_centres]
    return [_disc(0, radius=0.6), *petals]


def _moon() -> list[Points]:
    """A crescent: a long arc from horn to horn, and a half circle back."""
    horn_angle = 0.88
    outer = _on_circle(np.linspace(horn_angle, 2 * np.pi - horn_angle, num=180))
    inner_centre = 0.62
    inner_radius = outer[0].imag
    half_circle = _on_circle(np.linspace(-np.pi / 2, -3 * np.pi / 2, num=180))
    inner = inner_centre + inner_radius * half_circle
    tilt = -0.45
    return [np.concatenate([outer, inner]) * np.exp(1j * tilt)]


def _cloud() -> list[Points]:
    puffs = [
        _disc(-3.2 + 1j, radius=2),
        _disc(-0.9 - 1.1j, radius=2.7),
        _disc(2 - 0.3j, radius=2.1),
        _disc(3.6 + 1.3j, radius=1.7),
    ]
    flat_base = np.array([-3.2, 3.6, 3.6 + 3j, -3.2 + 3j])
    return [*puffs, flat_base]


def _house() -> list[Points]:
    roof = [0, 6 + 4.6j]
    wall = [4.8 + 4.6j, 4.8 + 11j]
    return [_mirrored(*roof, *wall)]


def _hexagon() -> list[Points]:
    return [_regular_polygon(6)]


OUTLINES: dict[str, Callable[[], Sequence[Points]]] = {
    "heart": _heart,
    "circle": _circle,
    "star": _star,
    "egg": _egg,
    "tree": _tree,
    "flower": _flower,
    "moon": _moon,
    "cloud": _cloud,
    "house": _house,
    "hexagon": _hexagon,
}

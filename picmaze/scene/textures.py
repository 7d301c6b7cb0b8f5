"""The small marks that tell a scene's ground from its roads. All are curves, to be stroked.

The ground has *specks*, such as tufts of grass. A road has *markings*, such as dashes, and the
*verge* beside it may have bumps. Lengths are widths of a road, unless they say otherwise.

A *link* is the piece of road between two cells. `middle_lines` has a row for each: the four points
of the cubic along its middle. Two points make a straight line.
"""

import numpy as np

from picmaze.model.curves import Points, points_on, unit

#: Some PDF readers draw no line that has no length, so a dot is a line as long as this.
DOT = 0.02
#: The fraction of the golden ratio, whose multiples scatter evenly with no need of a seed.
GOLDEN = 0.618034

#: The lines of each kind of speck, in millimetres about its middle. Each is a start, the point
#: that it bends towards, and an end.
TEXTURES: dict[str, list[tuple[complex, complex, complex]]] = {
    "tufts": [
        (1j, 0, -1.2j),
        (-0.7 + 1j, -0.8, -1.6 - 0.5j),
        (0.7 + 1j, 0.8, 1.6 - 0.5j),
    ],
    "grains": [
        (-1.2 + 0.6j, -1.1 + 0.6j, -0.9 + 0.6j),
        (0.7 + 0.8j, 0.9 + 0.8j, 1 + 0.8j),
        (-0.2 - 0.8j, -0.8j, 0.1 - 0.8j),
    ],
    "ripples": [(-1.8 - 0.4j, -0.9 + 1j, -0.4j), (-0.4j, 0.9 + 1j, 1.8 - 0.4j)],
    "breezes": [(-1.7 - 0.3j, -0.3j, 1 - 0.7j), (-0.8 + 0.8j, 0.5 + 0.8j, 1.7 + 0.5j)],
    "bubbles": [(1, 1 + 1j, 1j), (1j, -1 + 1j, -1), (-1, -1 - 1j, -1j), (-1j, 1 - 1j, 1)],
    "flakes": [(-1.3j, 0, 1.3j), (-1.1 - 0.65j, 0, 1.1 + 0.65j), (-1.1 + 0.65j, 0, 1.1 - 0.65j)],
    "sparkles": [(-1.1j, 0, 1.1j), (-1.1, 0, 1.1)],
    "spots": [(0.3, 0.6j, -0.3), (-0.3, -0.6j, 0.3)],
}
#: Each speck is larger or smaller by a factor between these.
SPECK_SIZES = 0.55, 1.15
#: Takes a quadratic's three points to those of the same curve as a cubic.
TO_CUBIC = np.array([[3, 1, 0, 0], [0, 2, 2, 0], [0, 0, 1, 3]]) / 3

#: A dash takes this share of each step along the road.
DASH = 0.42
#: Dots lie at most this far from the middle of the road.
SCATTER = 0.27
#: From the middle of the road to a rail, and to the end of a sleeper.
GAUGE = 0.18
SLEEPER = 0.3


def specks(texture: str, places: Points, mm: float) -> Points:
    """Return the cubics of a speck at each of these places. `mm` is a millimetre's length."""
    lines = np.array(TEXTURES[texture]) @ TO_CUBIC
    least, most = SPECK_SIZES
    sizes = least + (most - least) * (GOLDEN * np.arange(len(places)) % 1)
    return np.asarray((places[:, None, None] + mm * sizes[:, None, None] * lines).reshape(-1, 4))


def dashes(middle_lines: Points) -> Points:
    """Return a dash in the middle of each of the roads' links, but for those that are too short."""
    ends = _at(middle_lines, np.array([1 - DASH, 1 + DASH]) / 2)
    return np.asarray(ends[np.abs(ends[:, 1] - ends[:, 0]) > DASH / 2])


def dots(middle_lines: Points) -> Points:
    """Return a dot somewhere beside the middle of each link."""
    before, after = _at(middle_lines, np.array([0.4, 0.6])).T
    # From -SCATTER to SCATTER, in an order that looks random.
    aside = SCATTER * (2 * (GOLDEN * np.arange(len(before)) % 1) - 1)
    places = before + 1j * aside * unit(after - before)
    return np.column_stack([places, places + DOT])


def track(middle_lines: Points) -> Points:
    """Return two rails and two sleepers for each link."""
    # For each of a cubic's four points, the heading at its own end. A rail is offset across that.
    at_the_ends = unit(middle_lines[:, [1, 1, 3, 3]] - middle_lines[:, [0, 0, 2, 2]])
    rails = [middle_lines + side * GAUGE * at_the_ends for side in (1j, -1j)]
    places = _at(middle_lines, np.array([0.25, 0.75]))
    # The heading is measured to a point a little further on.
    across = 1j * SLEEPER * unit(_at(middle_lines, np.array([0.3, 0.8])) - places)
    sleepers = np.stack([places - across, places + across], axis=-1).reshape(-1, 2)
    # A sleeper is given four points, so that it is a cubic like the rails.
    return np.vstack([*rails, points_on(sleepers, 3)])


def bumps(rims: Points, apart: float) -> Points:
    """Return dots that are this far apart, all along some cubics."""
    points = points_on(rims, 8)
    lengths = np.abs(np.diff(points)).ravel()
    # A dot goes wherever the length so far passes another multiple of `apart`.
    is_next = np.diff(lengths.cumsum() // apart, prepend=-1) > 0
    places = points[:, 1:].ravel()[is_next]
    return np.column_stack([places, places + DOT])


def _at(cubics: Points, t: np.ndarray) -> Points:
    """Return a row for each cubic: its points at these shares of the way along it."""
    weights = [(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3]
    return np.asarray(cubics @ weights)

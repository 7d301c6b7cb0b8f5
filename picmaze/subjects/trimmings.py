r"""Shapes that follow a path: a tapering tail, a row of spikes or bumps, a string of beads.

       taper             spikes           bumps            beads
     ____                /\  /\  /\       .-. .-. .-.
    |    ''--..__       /  \/  \/  \     /   V   V   \     o   o   o
    |____..--''         ----------->     ------------>     -------->

Each takes one to three *sizes*. One holds all the way; two are for the start and the end; three are
for the start, the middle and the end, so that 0 8 0 is a leaf. Spikes and bumps stand on the path's
left, as it is walked: above a path that runs to the right.
"""

import numpy as np

from picmaze.imaging.tracing import evenly
from picmaze.model.arrays import Floats
from picmaze.model.curves import Points, unit

#: The points on each side of a taper.
TAPER_POINTS = 48
#: From the left foot of a spike or a bump, at 0, to its right foot, at 1.
ACROSS = np.linspace(0, 1, 21)
#: A spike's height at each of those places, as a share of its tip's. Its sides bulge a little.
SPIKE = 1 - np.abs(2 * ACROSS - 1) ** 1.3
#: A bump is half an ellipse. Its points are at even angles, so that its steep feet are smooth.
BUMP_ACROSS = (1 - np.cos(np.pi * ACROSS)) / 2
BUMP = np.sin(np.pi * ACROSS)
#: The height of a bump of fluff, as a share of its length.
FLUFF_HEIGHT = 0.3
#: Units between the points along a tube; and over how many of them its corners are rounded.
TUBE_STEP = 1.0
TUBE_BLUR = 1.5
#: A closed circle of radius 1, with few points, as beads are small.
BEAD = np.exp(2j * np.pi * (np.arange(25) % 24) / 24)


def taper(path: Points, *widths: float) -> list[Points]:
    """Return a closed band along the path, whose width changes as it goes."""
    middle = _spaced(path, TAPER_POINTS)
    heading = np.gradient(middle)
    to_left = -1j * heading / np.abs(heading) * _sizes(widths, TAPER_POINTS) / 2
    left = middle + to_left
    right = middle - to_left
    return [np.concatenate([left, right[::-1], left[:1]])]


def tube(path: Points, *widths: float) -> list[Points]:
    """Return a taper with round ends. Any corner of the path is rounded too, as an elbow is."""
    middle = evenly(path, TUBE_STEP, TUBE_BLUR)
    to_left = -1j * unit(np.gradient(middle)) * _sizes(widths, len(middle)) / 2
    half_turn = BEAD[1 : len(BEAD) // 2]
    end = middle[-1] + to_left[-1] * half_turn
    start = middle[0] - to_left[0] * half_turn
    left = middle + to_left
    right = middle - to_left
    return [np.concatenate([left, end, right[::-1], start, left[:1]])]


def fluff(outline: Points, size: float) -> Points:
    """Return a closed, clockwise outline as a row of bumps, each about `size` long."""
    notches = evenly(outline, size)
    # One bump, from 0 to 1. Multiplying it by a chord puts it on that chord.
    bump = (ACROSS + BUMP_ACROSS) / 2 - 1j * FLUFF_HEIGHT * BUMP
    points = notches[:-1, None] + np.diff(notches)[:, None] * bump[:-1]
    return np.append(points, notches[0])


def spikes(path: Points, count: float, *heights: float) -> list[Points]:
    """Return a row of pointed arches, such as teeth or claws. Each is open along the path."""
    return _arches(path, _sizes(heights, int(count)), ACROSS, SPIKE)


def bumps(path: Points, count: float, *heights: float) -> list[Points]:
    """Return a row of round arches, such as scales or toenails. Each is open along the path."""
    return _arches(path, _sizes(heights, int(count)), BUMP_ACROSS, BUMP)


def beads(path: Points, count: float, *radii: float) -> list[Points]:
    """Return circles, such as rivets or berries, from one end of the path to the other."""
    middles = _spaced(path, int(count))
    return list(middles[:, None] + _sizes(radii, int(count))[:, None] * BEAD)


def _arches(path: Points, heights: Floats, across: Floats, up: Floats) -> list[Points]:
    """Return an arch of each height. `across` and `up` are its points, in a square of side 1."""
    feet = _spaced(path, len(heights) + 1)
    arches = []
    for foot, span, height in zip(feet[:-1], np.diff(feet), heights, strict=True):
        to_tip = -1j * span / abs(span) * height
        arches.append(foot + across * span + up * to_tip)
    return arches


def _spaced(path: Points, count: int) -> Points:
    """Return so many points, evenly spaced from the path's start to its end."""
    distances = np.append(0, np.abs(np.diff(path)).cumsum())
    return np.asarray(np.interp(np.linspace(0, distances[-1], count), distances, path))


def _sizes(given: tuple[float, ...], count: int) -> Floats:
    """Return so many sizes, on the straight line or the parabola through those given."""
    curve = np.polyfit(np.linspace(0, 1, len(given)), given, deg=len(given) - 1)
    return np.asarray(np.polyval(curve, np.linspace(0, 1, count)))

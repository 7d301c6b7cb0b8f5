"""False lines that run on from a curved maze's route, and cut across its whirlpools as it does."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy import ndimage
from skimage.measure import find_contours

from picmaze.carve.camouflage.meander import calmness
from picmaze.imaging import masks
from picmaze.model.lattice import Ints, Mask, Shape, steps
from picmaze.model.maze import Outline
from picmaze.model.mesh import Points

SAMPLES = 5  # to a cell's side
STEP = 0.125  # cells along a curve
USUAL_SIDE = 40  # cells. The lengths below are for this, and grow as the root of the side.
LENGTHS, SHORTEST = (8, 18), 8
TURN = 0.2, 0.7  # radians, from end to end
COVER = 0.13  # of the grid. More hides little more, and breaks the whirlpools up.
MOST_TRIES = 6000
MOST_BESIDE = 0.45  # of a lane may lie beside other lines: more would make a blot, not a crossing
TANGENT = 6  # points of the route's edge, over which its heading is taken


class Lanes(NamedTuple):
    #: For each cell: its lane, from 1, or 0. A later lane lies over an earlier one.
    numbers: Ints
    outline: Outline


def lay_lanes(on_route: Mask, inside: Mask, rng: np.random.Generator) -> Lanes:
    """A filled area has no lines to hide, and gets none."""
    shape = on_route.shape[0], on_route.shape[1]
    scale, room = (max(shape) / USUAL_SIDE) ** 0.5, (1 - calmness(on_route)) * inside.sum()
    crowded = masks.dilated(on_route, 1).ravel()
    numbers, covered = np.zeros(shape, np.int32), 0
    lines = np.zeros((SAMPLES * shape[0], SAMPLES * shape[1]), bool)
    for curve in _run_ons(on_route, scale, rng):
        if covered >= COVER * room:
            break
        cells = _cells_along(curve, shape)
        cells = cells[inside.flat[cells]]
        if len(cells) < SHORTEST or crowded[cells].mean() > MOST_BESIDE:
            continue
        covered += len(cells)
        numbers.flat[cells] = covered
        crowded.put(np.add.outer(cells, steps(shape[1])), True, mode="clip")
        lines.flat[_cells_along(SAMPLES * curve, (len(lines), lines.shape[1]))] = True
    pen = masks.distance(lines, SAMPLES) < SAMPLES / 2 - 0.3
    return Lanes(numbers * ~on_route, Outline(numbers > 0, pen))


def _clothoid(start: complex, heading: float, length: float, rng: np.random.Generator) -> Points:
    """A curve that sets off straight, and bends more and more."""
    turn = rng.choice([-1, 1]) * rng.uniform(*TURN)
    headings = heading + turn * np.linspace(0, 1, int(length / STEP)) ** 2
    return np.asarray(start + STEP * np.exp(1j * headings).cumsum())


def _run_ons(on_route: Mask, scale: float, rng: np.random.Generator) -> Iterator[Points]:
    """Tangents where the route turns, so that the smooth way on is the false one."""
    spots, behind, ahead = [np.empty(0)], [np.empty(0)], [np.empty(0)]
    for contour in find_contours(np.pad(on_route, 1), 0.5):
        edge = ndimage.gaussian_filter1d(contour[:-1] @ [1j, 1] - (0.5 + 0.5j), 2, mode="wrap")
        before, after = edge - np.roll(edge, TANGENT), np.roll(edge, -TANGENT) - edge
        spots += 2 * [edge + 0.5j * before / np.abs(before).clip(1e-6)]
        behind += [before, -after]
        ahead += [after, -before]
    spot, way, onward = map(np.concatenate, (spots, behind, ahead))
    turn = np.abs(np.angle(onward * way.conj())) * (np.abs(way) > 0.6 * TANGENT)
    for at in np.argsort(-turn * rng.random(len(turn)))[: min(len(turn) // 4, MOST_TRIES)]:
        yield _clothoid(spot[at], np.angle(way[at]), scale * rng.uniform(*LENGTHS), rng)


def _cells_along(curve: Points, shape: Shape) -> Ints:
    y, x = np.floor([curve.imag, curve.real]).astype(int)
    y, x = np.append(y, y[1:]), np.append(x, x[:-1])  # no corner-to-corner steps
    return np.unique((y * shape[1] + x)[(y >= 0) & (y < shape[0]) & (x >= 0) & (x < shape[1])])

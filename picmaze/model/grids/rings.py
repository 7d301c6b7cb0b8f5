"""Rings round a hub. Each has as many cells as keeps them about 1 wide."""

from typing import Any

import numpy as np

from picmaze.model.arrays import Ints, Mask, Shape
from picmaze.model.curves import Points, numbered_ends, points_on, sampled, unit
from picmaze.model.grids.freeform import FreeformMesh
from picmaze.model.mesh import Mesh

TURN = 2 * np.pi
GOLDEN = 0.618  # of a cell: each ring starts this much further round than the last
IN_FROM_RIM = 0.4  # cells
LONG_CELLS = 1.5  # so that every cell has room for a way out, and a way in
SNAP = 0.22  # cells
TOP = -TURN / 4


class Rings(Mesh):
    grid, passage, hub = "round", 0.72, 0

    def __init__(self, across: int, along: float = 1) -> None:
        """A cell is called by its ring, from 0 at the hub, and its place in that, clockwise."""
        across = max(4, across)
        radii = np.arange(1 + across % 2 / 2, across / 2 + 0.5)
        counts = np.rint(TURN * (radii[:-1] + 0.25) / along).astype(int)
        self._firsts = np.cumsum([0, 1, *counts])
        #: The ring of each cell.
        self.rings = np.repeat(np.arange(len(radii)), [1, *counts])
        spokes = [np.arange(counts[0]) / counts[0]]
        for count, radius in zip(counts[1:], radii[1:], strict=False):
            spokes.append(_spokes(count, len(spokes), spokes[-1], SNAP / (TURN * radius)))
        centres, curves, sides = [np.zeros(1)], [], []
        for ring, (inner, turns) in enumerate(zip(radii, spokes, strict=False), 1):
            ways, cells = (
                np.exp(1j * (TOP + TURN * turns)),
                self._firsts[ring] + np.arange(len(turns)),
            )
            centres.append(
                (inner + 0.5) * ways * np.exp(1j * np.pi * (np.diff(turns, append=turns[0] + 1)))
            )
            curves.append(ways[:, None] * (inner + np.linspace(0, 1, 4)))
            sides.append([np.roll(cells, 1), cells])
        for ring, radius in enumerate(radii):
            within, beyond = ([np.zeros(0), *spokes, np.zeros(0)])[ring : ring + 2]
            cuts = np.union1d(within, beyond)
            ends = np.append(cuts[1:], cuts[0] + 1)
            curves.append(_arcs(radius, TOP + TURN * cuts, TOP + TURN * ends))
            outer = (
                self._cells_at(ring + 1, beyond, cuts) if len(beyond) else np.full(len(cuts), -1)
            )
            sides.append([outer, self._cells_at(ring, within, cuts)])
        middle, spots = across / 2 * (1 + 1j), np.concatenate(centres)
        inside = np.ones(len(spots), bool)
        super().__init__(inside, middle + spots, middle + np.vstack(curves), np.hstack(sides))
        self.shape = self.extent = across, across
        self.passable = np.abs(self.curves[:, -1] - self.curves[:, 0]) >= self.passage
        self.passable[np.flatnonzero((self.sides == self.hub).any(0))[::2]] = False  # too many arms

    def _cells_at(self, ring: int, spokes: np.ndarray, turns: np.ndarray) -> Ints:
        return np.asarray(
            self._firsts[ring] + (np.searchsorted(spokes, turns, "right") - 1) % max(1, len(spokes))
        )

    def name(self, cell: int) -> tuple[Any, ...]:
        return int(self.rings[cell]), cell - int(self._firsts[self.rings[cell]])

    def number(self, name: tuple[Any, ...]) -> int:
        return int(self._firsts[name[0]] + name[1])


def rings_within(shape: Shape, pivot: complex, is_disc: bool, form: Mask | None) -> FreeformMesh:
    """Rings round any point, cut to a rectangle, or to a disc or a form that fills it."""
    middle = complex(*shape[::-1]) / 2
    across = 2 * int(abs(pivot - middle) + abs(middle) + 2)
    rings, radius = Rings(across, LONG_CELLS), middle.real
    # From the middle of the frame.
    centres, curves = (
        it + pivot - middle - across / 2 * (1 + 1j) for it in (rings.centres, rings.curves)
    )
    inside = (abs(centres.real) < middle.real) & (abs(centres.imag) < middle.imag)
    inside &= abs(centres) < radius - IN_FROM_RIM if is_disc else True
    inside &= True if form is None else sampled(form, centres + middle, shape)
    sides = np.append(np.where(inside, inside.cumsum() - 1, -1), -1)[rings.sides]
    sides, curves, passable = (
        sides[:, kept := (sides >= 0).any(0)],
        curves[kept],
        rings.passable[kept],
    )
    if is_disc:  # the corners of the outer wall move on to the circle
        corners, ends, is_rim = numbered_ends(curves), curves[:, [0, -1]], (sides < 0).any(0)
        moved = (radius * unit(ends) - ends) * np.isin(corners, corners[:, is_rim]).T
        curves = curves + points_on(moved, 3)
        curves[is_rim] = radius * unit(points_on(curves[is_rim][:, [0, -1]], 3))
        passable = (passable | is_rim) & (np.abs(curves[:, -1] - curves[:, 0]) >= rings.passage)
    mesh = FreeformMesh(
        shape, inside[inside], middle + centres[inside], middle + curves, sides, passable
    )
    mesh.hub = rings.hub if inside[rings.hub] else None
    return mesh


def _spokes(count: int, ring: int, within: np.ndarray, snap: float) -> np.ndarray:
    """In turns. One that nearly meets a spoke of the ring within is moved to meet it."""
    even = (np.arange(count) + GOLDEN * ring % 1) / count
    next_one = within[np.searchsorted(within, (even - snap) % 1) % len(within)]
    return np.sort(np.where((next_one - even + snap) % 1 < 2 * snap, next_one, even))


def _arcs(radius: float, starts: np.ndarray, ends: np.ndarray) -> Points:
    """Each as the cubic that is nearest to it: for these short ones, within a millionth."""
    one, other = (radius * np.exp(1j * angles) for angles in (starts, ends))
    handle = 4j / 3 * np.tan((ends - starts) / 4)
    return np.stack([one, one * (1 + handle), other * (1 - handle), other], axis=1)

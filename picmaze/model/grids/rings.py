r"""The mesh of a round maze: rings of cells about a central cell, the *hub*.

        \     |    /
       --+----+---+--       A *spoke* is an edge between two cells of one ring.
          \  /   /          An *arc* is an edge between two rings. Each circle is cut into
         --++---+--         arcs wherever a spoke meets it, from within or from beyond.
             hub

Each ring is 1 deep, and has as many cells as keeps them about 1 long. A cell is named by its ring,
from 0 at the hub, and its place in that ring.

Angles are in *turns*: from 0 at the top, clockwise, to 1. Points are complex numbers, x + yj.
"""

from typing import Any

import numpy as np

from picmaze.model.arrays import Floats, Ints, Mask, Shape, take_or
from picmaze.model.curves import Points, numbered_ends, points_on, sampled, unit
from picmaze.model.grids.freeform import FreeformMesh
from picmaze.model.mesh import Mesh

#: Radians in a turn; and the angle of the top, where y is negative.
TURN = 2 * np.pi
TOP = -TURN / 4

#: Cells. The smallest maze has the hub and one ring.
LEAST_ACROSS = 4
#: Cells. A cell's length is measured this far out from its inner side, where it is narrowest.
LENGTH_MEASURED_AT = 0.25
#: Each ring starts this share of a cell further round than the last. It is the golden ratio, so
#: that the spokes do not line up into a seam.
STAGGER = 0.618
#: Cells. A spoke that comes this near one of the ring within is moved to meet it, which looks
#: tidier than a tiny arc between them.
SNAP = 0.22
#: Cells. When rings are cut to a disc, a cell is kept if its centre is this far inside the circle.
IN_FROM_RIM = 0.4
#: Cells. Cut rings have cells this long, so that each has room for a way outwards and one inwards.
LONG_CELLS = 1.5


class Rings(Mesh):
    grid = "round"
    #: Cells. An arc that is shorter than this is never opened.
    passage = 0.72
    hub = 0

    def __init__(self, across: int, along: float = 1) -> None:
        """`across` is the diameter, and `along` the length of a cell round its ring."""
        across = max(LEAST_ACROSS, across)
        hub_radius = 1.5 if across % 2 else 1.0
        # The outer radius of each ring, of which the hub is the first.
        radii = np.arange(hub_radius, across / 2 + 0.5)
        counts = np.rint(TURN * (radii[:-1] + LENGTH_MEASURED_AT) / along).astype(int)
        #: The number of the first cell of each ring.
        self._first_cells = np.cumsum([0, 1, *counts])
        #: The ring of each cell.
        self.rings = np.repeat(np.arange(len(radii)), [1, *counts])

        spokes = _spoke_angles(counts, radii)
        edges = [self._spokes(ring, radii[ring - 1], spokes[ring]) for ring in range(1, len(radii))]
        edges += [self._arcs(ring, radius, spokes) for ring, radius in enumerate(radii)]
        curves = np.vstack([curves for curves, _ in edges])
        sides = np.hstack([sides for _, sides in edges])
        centres = _centres(radii, spokes)

        middle = across / 2 * (1 + 1j)
        super().__init__(np.ones(len(centres), bool), middle + centres, middle + curves, sides)
        self.shape = across, across
        self.extent = self.shape
        self.passable = _chord_lengths(self.curves) >= self.passage
        # The hub would have more ways out than a byte has bits, so every other one is shut.
        round_the_hub = np.flatnonzero((self.sides == self.hub).any(axis=0))
        self.passable[round_the_hub[::2]] = False

    def name(self, cell: int) -> tuple[Any, ...]:
        ring = int(self.rings[cell])
        return ring, cell - int(self._first_cells[ring])

    def number(self, name: tuple[Any, ...]) -> int:
        ring, place = name[:2]
        return int(self._first_cells[ring] + place)

    def _spokes(self, ring: int, inner_radius: float, angles: Floats) -> tuple[Points, Ints]:
        """Return the curves of a ring's spokes, which run outwards, and the cells beside them."""
        curves = _headings(angles)[:, None] * (inner_radius + np.linspace(0, 1, 4))
        cells_after = self._first_cells[ring] + np.arange(len(angles))
        cells_before = np.roll(cells_after, 1)
        return curves, np.array([cells_before, cells_after])

    def _arcs(self, ring: int, radius: float, spokes: list[Floats]) -> tuple[Points, Ints]:
        """Return the clockwise arcs round the outside of a ring, and the cells beside them."""
        is_outermost = ring + 1 == len(spokes)
        starts = spokes[ring] if is_outermost else np.union1d(spokes[ring], spokes[ring + 1])
        ends = np.append(starts[1:], starts[0] + 1)
        within = self._cells_at(ring, spokes[ring], starts)
        if is_outermost:
            beyond: Ints = np.full(len(starts), -1)
        else:
            beyond = self._cells_at(ring + 1, spokes[ring + 1], starts)
        curves = _circular_arcs(radius, TOP + TURN * starts, TOP + TURN * ends)
        return curves, np.array([beyond, within])

    def _cells_at(self, ring: int, spokes: Floats, angles: Floats) -> Ints:
        """Return the cell at each of these angles, in a ring that has these spokes."""
        spoke_before = np.searchsorted(spokes, angles, "right") - 1
        cell_count = max(1, len(spokes))  # the hub is one cell, with no spokes
        return np.asarray(self._first_cells[ring] + spoke_before % cell_count)


def _spoke_angles(counts: Ints, radii: Floats) -> list[Floats]:
    """Return the sorted angles of each ring's spokes. `counts` has the cells of all but the hub."""
    spokes: list[Floats] = [np.zeros(0), np.arange(counts[0]) / counts[0]]
    for inner_ring in range(1, len(counts)):
        count = counts[inner_ring]
        within = spokes[inner_ring]
        even = (np.arange(count) + (STAGGER * inner_ring) % 1) / count
        # For each spoke, look for one of the ring within that is less than `snap` to either side.
        snap = SNAP / (TURN * radii[inner_ring])
        candidate = within[np.searchsorted(within, (even - snap) % 1) % len(within)]
        is_near = (candidate - even + snap) % 1 < 2 * snap
        spokes.append(np.sort(np.where(is_near, candidate, even)))
    return spokes


def _centres(radii: Floats, spokes: list[Floats]) -> Points:
    """Return the centre of each cell, about the hub's at 0."""
    centres: list[Points] = [np.zeros(1)]
    for inner_radius, angles in zip(radii[:-1], spokes[1:], strict=True):
        spoke_middles = (inner_radius + 0.5) * _headings(angles)
        spans = np.diff(angles, append=angles[0] + 1)
        turn_by_half_a_cell = np.exp(1j * np.pi * spans)
        centres.append(spoke_middles * turn_by_half_a_cell)
    return np.concatenate(centres)


def _headings(angles: Floats) -> Points:
    """Return the unit vector at each of these angles."""
    return np.asarray(np.exp(1j * (TOP + TURN * angles)))


def _circular_arcs(radius: float, starts: Floats, ends: Floats) -> Points:
    """Return the usual cubic approximation to each arc between these angles, in radians."""
    first = radius * np.exp(1j * starts)
    last = radius * np.exp(1j * ends)
    # Each control point lies along the tangent, at 4/3 tan(angle / 4) of the radius.
    handle = 4j / 3 * np.tan((ends - starts) / 4)
    return np.stack([first, first * (1 + handle), last * (1 - handle), last], axis=1)


def _chord_lengths(curves: Points) -> Floats:
    return np.asarray(np.abs(curves[:, -1] - curves[:, 0]))


def rings_within(shape: Shape, pivot: complex, is_disc: bool, form: Mask | None) -> FreeformMesh:
    """Return rings about any point, the `pivot`, cut to a frame of this height and width.

    They are cut further, to the disc that fills the frame if `is_disc`, or to a silhouette (`form`)
    that is stretched over it. An engraving uses this to keep the hub off a face.
    """
    height, width = shape
    middle = complex(width, height) / 2
    radius = width / 2
    # The rings reach two cells past the frame's furthest corner.
    across = 2 * int(abs(pivot - middle) + abs(middle) + 2)
    rings = Rings(across, LONG_CELLS)
    # From here on, points are measured from the middle of the frame.
    hub = across / 2 * (1 + 1j)
    centres = rings.centres + pivot - middle - hub
    curves = rings.curves + pivot - middle - hub

    is_kept = (abs(centres.real) < width / 2) & (abs(centres.imag) < height / 2)
    if is_disc:
        is_kept &= abs(centres) < radius - IN_FROM_RIM
    if form is not None:
        is_kept &= sampled(form, centres + middle, shape)

    new_numbers = np.where(is_kept, is_kept.cumsum() - 1, -1)
    sides = take_or(new_numbers, rings.sides, -1)
    has_a_cell = (sides >= 0).any(axis=0)
    sides = sides[:, has_a_cell]
    curves = curves[has_a_cell]
    passable = rings.passable[has_a_cell]
    if is_disc:
        is_rim = np.asarray((sides < 0).any(axis=0))
        curves = _with_rim_on_circle(curves, is_rim, radius)
        passable = (passable | is_rim) & (_chord_lengths(curves) >= rings.passage)

    centres = centres[is_kept]
    inside = np.ones(len(centres), bool)
    mesh = FreeformMesh(shape, inside, middle + centres, middle + curves, sides, passable)
    mesh.hub = rings.hub if is_kept[rings.hub] else None
    return mesh


def _with_rim_on_circle(curves: Points, is_rim: Mask, radius: float) -> Points:
    """Return the curves with the ragged outer wall moved on to a circle about 0."""
    vertices = numbered_ends(curves)
    is_on_rim = np.isin(vertices, vertices[:, is_rim]).T
    ends = curves[:, [0, -1]]
    moves = np.where(is_on_rim, radius * unit(ends) - ends, 0)
    # A curve's control points share the moves of its two ends.
    curves = np.asarray(curves + points_on(moves, 3))
    chords = curves[is_rim][:, [0, -1]]
    curves[is_rim] = radius * unit(points_on(chords, 3))
    return curves

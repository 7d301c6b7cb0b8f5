"""A weave: a mesh of squares in which passages cross over and under one another.

        |   |           At a *crossing* there are two cells. The square itself is the *bridge*, and
     ---|   |---        keeps two opposite edges. An extra cell, the *tunnel*, takes the other two.
      tunnel
     ---|   |---        Each passage has two walls of its own, with shaded ground between, so one
        |   |           that goes under a bridge cannot be taken for one that ends there.
        bridge

The tunnels' cells are numbered after all the squares. A tunnel is given by the edge through which
it leaves its crossing to the east or south: `2 * square` or `2 * square + 1`, as in `lattice`.

Points are complex numbers, x + yj, with y downwards.
"""

from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from picmaze.model.arrays import Floats, Ints, Mask, take_or
from picmaze.model.curves import Points, arcs_between, middles, points_on, unit
from picmaze.model.grids.square import Squares
from picmaze.model.lattice import ALL_ARMS, OPPOSITE
from picmaze.model.mesh import FOREVER, Mesh, Walls
from picmaze.model.rim import FACING, RimSide

#: The width of a passage, as a share of the edge that it goes through. The rest is ground.
PASSAGE = 0.68
#: The walls' thickness, as a share of that on squares. There are twice as many, so it is less.
PEN = 0.7
#: A dead end runs straight for this share of the way to its cell's centre, and is then rounded off.
DEAD_END = 0.8
#: A bridge's side is cut into this many steps. A tunnel's walls meet it one step from each end,
#: which puts them about a passage apart.
BRIDGE_STEPS = 6
#: The arms of a bridge or tunnel that is open at both ends. It has just two directions.
BOTH_ENDS = 0b11


class _Mouths(NamedTuple):
    """The open ways out of every cell: cell by cell, and clockwise round each."""

    cells: Ints
    #: The middle of the edge that it goes through.
    spots: Points
    #: The unit vector that points out of the cell.
    outward: Points
    half_widths: Floats

    def next_clockwise(self) -> Ints:
        """Return the index of the next mouth of the same cell. In a dead end, that is itself."""
        following = np.arange(1, len(self.cells) + 1)
        is_last_of_cell = np.append(self.cells[1:] != self.cells[:-1], True)
        is_first_of_cell = np.roll(is_last_of_cell, 1)
        following[is_last_of_cell] = np.flatnonzero(is_first_of_cell)
        return following


class Weave(Mesh):
    def __init__(self, base: Squares, tunnels: Ints) -> None:
        """Add these tunnels, which must be sorted, to a mesh of straight or curved squares."""
        self.base = base
        self.tunnels = tunnels
        crossings = tunnels // 2
        tunnel_cells = base.inside.size + np.arange(len(tunnels))

        # At both of a tunnel's edges, its own cell takes the place of the square.
        far_edges = 2 * crossings + base.moves.edge[OPPOSITE[tunnels % 2]]
        sides = base.sides.copy()
        for edges in (tunnels, far_edges):
            beside = sides[:, edges]
            sides[:, edges] = np.where(beside == crossings, tunnel_cells, beside)

        inside = np.append(base.inside, np.ones(len(tunnels), bool))
        centres = np.append(base.centres, base.centres[crossings])
        super().__init__(inside, centres, base.curves, sides)
        self.grid = base.grid
        self.shape = base.shape
        self.extent = base.extent
        self.passage = PASSAGE * base.passage
        self.pen = PEN
        self.hidden = np.arange(len(centres)) >= base.inside.size

    def name(self, cell: int) -> tuple[Any, ...]:
        """A tunnel is called (row, column, "under")."""
        if not self.hidden[cell]:
            return self.base.name(cell)
        bridge = int(self._bridges_over(np.array(cell)))
        return *self.base.name(bridge), "under"

    def number(self, name: tuple[Any, ...]) -> int:
        square = self.base.number(name)
        if len(name) == 2:
            return square
        return self.base.inside.size + int(np.searchsorted(self.tunnels, 2 * square))

    def saved(self) -> dict[str, Any]:
        return self.base.saved() | {"tunnels": self.tunnels.tolist()}

    def rim_side(self, side: str, least_cosine: float = FACING) -> RimSide:
        """Return that of the squares, as no tunnel is at the outer wall. They need no cosine."""
        return self.base.rim_side(side)

    @cached_property
    def favoured(self) -> Ints:
        """The four edges of every crossing."""
        is_at_crossing = self.hidden.copy()
        is_at_crossing[self.tunnels // 2] = True
        edges = self.edges_crossed(self.arms_within(self.inside))
        return np.asarray(edges[is_at_crossing[self.sides[:, edges]].any(axis=0)])

    def walls(self, passages: Ints, doors: list[int]) -> Walls:
        """Return the walls along both sides of every passage. Each appears as its cell is reached.

        A *jamb* is a point where a passage's wall meets the edge of a cell. Within each cell, one
        arc leads from the right jamb of each mouth to the left jamb of the next one clockwise:

              left   right
            +---|     |---+
            |   |      '--- left
            |    '--------- right
            +-------------+

        In a dead end or a tunnel, the walls first run straight in from the jambs, as *stubs*.
        """
        mouths = self._mouths(np.append(passages, doors).astype(int))
        following = mouths.next_clockwise()
        is_dead_end = following == np.arange(len(following))
        is_tunnel = self.hidden[mouths.cells]

        # These have two rows: for the right of each mouth, looking out, and for its left.
        jambs = mouths.spots + np.outer([1j, -1j], mouths.half_widths * mouths.outward)
        to_centre = self.centres[mouths.cells] - mouths.spots
        stub_ends = jambs + np.where(is_dead_end, DEAD_END, 0) * to_centre
        arcs = arcs_between(
            start=stub_ends[0],
            leaving=-mouths.outward,
            end=stub_ends[1, following],
            arriving=mouths.outward[following],
        )
        # A tunnel has no arcs. Its stubs run up to the sides of its bridge.
        stub_ends[:, is_tunnel] = self._on_bridges(mouths, arcs, jambs[:, is_tunnel])

        has_stubs = is_tunnel | is_dead_end
        stubs_in = np.column_stack([jambs[0], stub_ends[0]])[has_stubs]
        stubs_out = np.column_stack([stub_ends[1], jambs[1]])[has_stubs]
        curves = np.vstack([arcs[~is_tunnel], _as_cubics(np.vstack([stubs_in, stubs_out]))])
        owners = [mouths.cells[~is_tunnel], mouths.cells[has_stubs], mouths.cells[has_stubs]]
        since = self.reached_at(passages)[np.concatenate(owners)]

        # The ground is what lies within the outer wall, less the passages. To close the outline of
        # those, a line is drawn across each end of a tunnel and each door.
        is_door = np.isin(mouths.spots, middles(self.curves[doors]))
        closings = _as_cubics(np.vstack([stub_ends.T[is_tunnel], jambs[::-1].T[is_door]]))
        ground = np.vstack([_as_cubics(self.rim.curves), curves[:, ::-1], closings[:, ::-1]])
        return Walls(curves, since, np.full_like(since, FOREVER), ground)

    def _bridges_over(self, tunnel_cells: Ints) -> Ints:
        return np.asarray(self.tunnels[tunnel_cells - self.base.inside.size] // 2)

    def _mouths(self, edges: Ints) -> _Mouths:
        """Return the mouths that these open edges make, in the cells on both their sides."""
        sides = self.sides[:, edges]
        curves = self.curves[edges]
        chords = curves[:, -1] - curves[:, 0]
        # A passage heads from one centre to the other. A door has one cell, so it heads square on.
        is_inner = take_or(self.inside, sides, False).all(axis=0)
        left_centres, right_centres = self.centres[sides]
        rightward = unit(np.where(is_inner, right_centres - left_centres, 1j * chords))

        # The mouths of the cells on the left come first, and then those of the cells on the right.
        cells = sides.ravel()
        spots = np.tile(middles(curves), 2)
        outward = np.append(rightward, -rightward)
        width_across_heading = np.abs((np.tile(chords, 2) / outward).imag)
        half_widths = PASSAGE / 2 * width_across_heading.clip(max=1)

        bearings = np.angle(spots - self.centres[cells])
        order = np.lexsort([bearings, cells])
        order = order[take_or(self.inside, cells[order], False)]
        return _Mouths(cells[order], spots[order], outward[order], half_widths[order])

    def _on_bridges(self, mouths: _Mouths, arcs: Points, tunnel_jambs: Points) -> Points:
        """Return the point on a side of the bridge that the wall from each of these jambs meets."""
        bridges = self._bridges_over(mouths.cells[self.hidden[mouths.cells]])
        # A bridge has two mouths, which are next to each other in the list, and so two arcs.
        first_mouth = np.searchsorted(mouths.cells, bridges)
        bridge_sides = arcs[np.column_stack([first_mouth, first_mouth + 1])]
        along_sides = points_on(bridge_sides, BRIDGE_STEPS)
        # Four points for each mouth of a tunnel: near both ends of both sides.
        choices = along_sides[..., [1, -2]].reshape(-1, 4)
        nearest = np.abs(tunnel_jambs[..., None] - choices).argmin(axis=2)
        return np.asarray(choices[np.arange(len(choices)), nearest])


def _as_cubics(curves: Points) -> Points:
    return curves if curves.shape[1] == 4 else points_on(curves, 3)


def tunnels_in(base: Squares, share: float, rng: np.random.Generator) -> Ints:
    """Return random tunnels for up to this share of the squares.

    None is beside another, or at the outer wall.
    """
    has_four_neighbors = base.arms_within(base.inside) == ALL_ARMS
    draws = np.where(has_four_neighbors, rng.random(base.shape), 1).ravel()
    cells = np.flatnonzero(draws < share)
    # Where two are neighbours, the lower draw wins.
    lowest_nearby = draws[base.neighbors_of(cells)].min(axis=1, initial=1)
    cells = cells[draws[cells] < lowest_nearby]
    east_or_south = rng.integers(2, size=len(cells))
    return np.asarray(2 * cells + east_or_south)


def without_blind_crossings(weave: Weave, passages: Ints) -> tuple[Ints, Ints]:
    """Undo each crossing whose bridge or tunnel was carved as a dead end, by dropping that cell.

    Returns the tunnels and the passages that are left. If both are dead ends, the tunnel goes.
    """
    arms = weave.arms(passages)
    bridges = weave.tunnels // 2
    is_tunnel_blind = arms[weave.hidden] != BOTH_ENDS
    is_bridge_blind = arms[bridges] != BOTH_ENDS

    is_dropped: Mask = np.zeros(arms.size, bool)
    is_dropped[weave.hidden] = is_tunnel_blind
    is_dropped[bridges] = is_bridge_blind & ~is_tunnel_blind
    leads_to_dropped = is_dropped[weave.sides[:, passages]].any(axis=0)
    return weave.tunnels[~is_tunnel_blind & ~is_bridge_blind], passages[~leads_to_dropped]

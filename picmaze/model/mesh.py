r"""The mesh under every maze: cells, and the edges that part them.

       0 _______ 1
        /       \        Each edge is a curve between two vertices, with a cell on either side, or
       /    a    \___    -1 for the outside. A maze opens some of the edges. Lengths are such
       \         / b     that neighbouring centres are about 1 apart.
        \_______/

A cell's *turns* number its ways to other cells, and its *arms* are a bit for each open one.
"""

from copy import copy
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from picmaze.model.arrays import Bytes, Ints, Mask, Shape
from picmaze.model.curves import Points, middles, unit
from picmaze.model.rim import OUTWARD

#: The least cosine between a door and its side: when one is chosen, and when it is found again.
FACING, LENIENT = 0.8, 0.6
CELLS_PER_REACH = 45  # a mark is wider, in cells, beside a finer grid
FOREVER = np.iinfo(np.int32).max


class MoveTable(NamedTuple):
    """The tables by which a compiled loop moves. Each is read at `cell * stride + turn`.

    They hold differences, so that on squares, with a stride of 0, one row serves every cell.
    """

    stride: int
    #: The cell beyond, less this one; the edge between, less twice this one; the turn back.
    step: Ints
    edge: Ints
    back: Bytes
    directions: tuple[int, ...]


class Walls(NamedTuple):
    """The curves to draw. Each stands from when so many passages are open, until so many are."""

    curves: Points
    since: Ints
    until: Ints
    #: Curves that run clockwise round any ground between the passages.
    ground: Points | None = None


class Mesh:
    #: The name of its grid, and the narrowest of its passages in cells, less the walls.
    grid = ""
    passage = 1.0
    #: How wide its walls are drawn, beside those of squares.
    pen = 1.0
    #: From one row to the next, and from one column to the next.
    spacing = 1.0, 1.0
    #: How much higher and wider it is than its rows and columns would make it.
    overhang = 0.0, 0.0
    #: The cell in which a maze ends, if that is not at a door.
    hub: int | None = None

    def __init__(self, inside: Mask, centres: Points, curves: Points, sides: Ints) -> None:
        """Only the cells that are `inside` are in the maze. It has rows and columns if they do."""
        self.inside, self.centres = inside, centres
        self.shape: Shape = inside.shape[0], inside.shape[-1]
        #: A row of points for each edge; and two rows, of the cells to its left and to its right.
        self.curves, self.sides = curves, sides

    @cached_property
    def extent(self) -> tuple[float, float]:
        """Its height and width."""
        return float(self.curves.imag.max()), float(self.curves.real.max())

    def name(self, cell: int) -> tuple[Any, ...]:
        """What users call a cell."""
        return divmod(cell, self.shape[1])

    def number(self, name: tuple[Any, ...]) -> int:
        """The inverse of `name`, for a name that it gives."""
        return int(name[0] * self.shape[1] + name[1])

    def saved(self) -> dict[str, Any]:
        """What it takes to build it again, beside its grid, shape and cells."""
        return {}

    def within(self, inside: Mask) -> Self:
        """The same mesh with other cells in the maze."""
        mesh = copy(self)
        mesh.inside = inside
        for name in ("_tables", "_every_way", "moves", "rim"):  # these follow from the cells
            vars(mesh).pop(name, None)
        return mesh

    @cached_property
    def hidden(self) -> Mask:
        """The cells that lie under others."""
        return np.zeros(self.inside.size, bool)

    @cached_property
    def favoured(self) -> Ints:
        """The edges to open before an algorithm picks its own."""
        return np.empty(0, int)

    @cached_property
    def passable(self) -> Mask:
        """The edges that are wide enough to be opened."""
        return np.ones(self.sides.shape[1], bool)

    @cached_property
    def _tables(self) -> tuple[Ints, Ints, Bytes]:
        """For each cell and turn: the cell beyond (or itself), the edge, and the turn back."""
        edges = np.flatnonzero(self.passable & np.append(self.inside, False)[self.sides].all(0))
        here, there = self.sides[:, edges].ravel(), self.sides[::-1, edges].ravel()
        order, counts = (
            np.argsort(here, kind="stable"),
            np.bincount(here, minlength=self.inside.size),
        )
        turn = np.empty(len(here), np.uint8)
        turn[order] = np.arange(len(here)) - (counts.cumsum() - counts)[here[order]]
        beyond = np.arange(len(counts), dtype=np.int32)[:, None].repeat(max(1, counts.max()), 1)
        through, back = np.zeros_like(beyond), np.zeros(beyond.shape, np.uint8)
        beyond[here, turn], through[here, turn] = there, np.tile(edges, 2)
        back[here, turn] = np.roll(turn, len(edges))
        return beyond, through, back

    @cached_property
    def moves(self) -> MoveTable:
        (beyond, through, back), own = self._tables, np.arange(self.inside.size, dtype=np.int32)
        turns = tuple(range(beyond.shape[1]))
        return MoveTable(len(turns), beyond - own[:, None], through - 2 * own[:, None], back, turns)

    def neighbors_of(self, cells: Ints) -> Ints:
        """A row for each of these cells: what lies at each turn, or else the cell itself."""
        return self._tables[0][cells]

    def cells_beside(self, edges: Ints) -> tuple[Ints, Ints]:
        """The two cells that each of these inner edges parts."""
        return self.sides[0, edges], self.sides[1, edges]

    def edges_between(self, one: Ints, other: Ints) -> Ints:
        return np.asarray(
            self._tables[1][one, (self.neighbors_of(one) == other[:, None]).argmax(1)]
        )

    def edges_along(self, path: Ints) -> Ints:
        return self.edges_between(path[:-1], path[1:])

    def arms_within(self, cells: Mask) -> Bytes:
        """Each cell's arms when every edge between two of these cells is open."""
        flat, beyond = cells.ravel(), self._tables[0]
        return self._packed(
            flat[:, None] & flat[beyond] & (beyond != np.arange(len(flat))[:, None])
        )

    def arms(self, passages: Ints) -> Bytes:
        """Each cell's arms when just these edges are open."""
        opened = np.zeros(self.sides.shape[1], bool)
        opened[passages] = True
        return self._packed(opened[self._tables[1]]) & self._every_way

    @cached_property
    def _every_way(self) -> Bytes:
        return self.arms_within(self.inside)

    def _packed(self, bits: Mask) -> Bytes:
        return np.packbits(bits, axis=1, bitorder="little").reshape(self.inside.shape)

    def edges_crossed(self, arms: Bytes) -> Ints:
        """The edges that these arms pass through: the inverse of `arms`."""
        beyond, through, _ = self._tables
        bits = np.unpackbits(arms.reshape(-1, 1), 1, beyond.shape[1], "little") > 0
        return np.sort(through[bits & (beyond > np.arange(len(beyond))[:, None])])

    def widened(self, cells: Mask) -> Mask:
        """These cells and their neighbours."""
        return np.asarray(cells | cells.ravel()[self._tables[0]].any(1).reshape(cells.shape))

    @cached_property
    def rim(self) -> tuple[Ints, Ints, Points]:
        """The edges of the outer wall, the cell within each, and its curve, running clockwise."""
        left, right = np.append(self.inside, False)[self.sides]
        edges = np.flatnonzero(left != right)
        curves = np.where(right[edges, None], self.curves[edges], self.curves[edges, ::-1])
        return edges, self.sides[right[edges].astype(int), edges], curves

    def _facing(self, side: str, least: float = FACING) -> tuple[Ints, Ints, Points]:
        """The parts of the rim that face a side. Their middles are turned, so x is outwards."""
        edges, cells, curves = self.rim
        facing = (unit(curves[:, 0] - curves[:, -1]) * 1j / OUTWARD[side]).real > least
        return edges[facing], cells[facing], middles(curves[facing]) / OUTWARD[side]

    def door_cells(self, side: str) -> Ints:
        """The outermost cells along a side, but not in a notch, which has no room for a mark."""
        _, cells, spots = self._facing(side)
        if not len(cells):
            return cells
        place, reach = (
            np.floor(spots.imag - spots.imag.min()).astype(int),
            1 + max(self.shape) // CELLS_PER_REACH,
        )
        furthest = np.full(place.max() + 1, -np.inf)
        np.maximum.at(furthest, place, spots.real)
        nearby = sliding_window_view(np.pad(furthest, reach, "edge"), 2 * reach + 1).max(1)
        clear = (spots.real > furthest[place] - 0.5) & (
            spots.real > nearby[place] - reach // 2 - 0.9
        )
        return np.asarray(cells[clear][np.argsort(spots.imag[clear], kind="stable")])

    def door_sides(self, cell: int) -> list[str]:
        """Those on which a cell could have a door."""
        return [
            side
            for side in ("top", "bottom", "left", "right")
            if cell in self._facing(side, LENIENT)[1]
        ]

    def door(self, cell: int, side: str) -> int:
        """The edge that opens for a door on this side of a cell."""
        edges, cells, spots = self._facing(side, LENIENT)
        return int(edges[cells == cell][spots.real[cells == cell].argmax()])

    def walls(self, passages: Ints, doors: list[int]) -> Walls:
        """Every edge stands at first, and falls when it is opened."""
        until = np.where(np.append(self.inside, False)[self.sides].any(0), FOREVER, 0)
        until[passages], until[doors] = np.arange(1, len(passages) + 1), 0
        return Walls(self.curves[until > 0], np.zeros_like(until[until > 0]), until[until > 0])

    def reached_at(self, passages: Ints) -> Ints:
        """For each cell, how many passages are open when it gets its first."""
        first = np.full(self.inside.size, len(passages))
        for cells in self.cells_beside(passages):
            np.minimum.at(first, cells, np.arange(1, len(passages) + 1))
        return first


def tiled(corners: Points) -> tuple[Points, Points, Ints]:
    """The centres, curves and sides of a mesh, from a row of clockwise corners for each cell."""
    halves = np.stack([corners, np.roll(corners, -1, 1)], axis=-1).reshape(-1, 2)
    # Two cells share an edge if its middle is the same. A tenth of a cell tells the others apart.
    spots = 5 * halves.sum(1) + (0.37 + 0.37j)
    keys = np.floor(spots.real).astype(np.int64) << 32 | np.floor(spots.imag).astype(np.int64)
    _, first, edge = np.unique(keys, True, True)
    sides, own = np.full((2, len(first)), -1, np.int32), np.arange(len(halves))
    sides[(first[edge] == own).astype(int), edge] = own // corners.shape[1]
    return corners.mean(1), halves[first], sides

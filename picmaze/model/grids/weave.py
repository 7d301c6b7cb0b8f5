"""Passages that cross. A second cell lies under each crossing, and takes two of its edges.

  |   |
--|   |--       Each passage has two walls of its own, with shaded ground between, so one that
                goes under a bridge cannot be taken for one that ends there.
--|   |--
  |   |
"""

from functools import cached_property
from typing import Any

import numpy as np

from picmaze.model.arrays import Ints, Mask
from picmaze.model.curves import Points, middles, points_on, unit
from picmaze.model.grids.square import Squares
from picmaze.model.mesh import FACING, FOREVER, Mesh, Walls

PASSAGE = 0.68  # of its edge
HALF_WIDTH = PASSAGE / 2
DEAD_END = 0.8  # of the way to the centre of its cell, it runs straight


class Weave(Mesh):
    def __init__(self, base: Squares, tunnels: Ints) -> None:
        """A tunnel is the edge by which it leaves its crossing, east or south. They are sorted."""
        self.base, self.tunnels, count = base, tunnels, base.inside.size
        sides, crossings = base.sides.copy(), tunnels // 2
        for edges in (tunnels, 2 * crossings + base.moves.edge[2 + tunnels % 2]):
            ends = sides[:, edges]
            sides[:, edges] = np.where(ends == crossings, count + np.arange(len(tunnels)), ends)
        centres = np.append(base.centres, base.centres[crossings])
        super().__init__(np.append(base.inside, crossings >= 0), centres, base.curves, sides)
        self.grid, self.shape, self.extent = base.grid, base.shape, base.extent
        self.passage, self.pen = PASSAGE * base.passage, 0.7
        self.hidden = np.arange(len(centres)) >= count

    def name(self, cell: int) -> tuple[Any, ...]:
        if not self.hidden[cell]:
            return self.base.name(cell)
        return *divmod(int(self.tunnels[cell - self.base.inside.size]) // 2, self.shape[1]), "under"

    def number(self, name: tuple[Any, ...]) -> int:
        over = self.base.number(name)
        return (
            over
            if len(name) == 2
            else self.base.inside.size + int(np.searchsorted(self.tunnels, 2 * over))
        )

    def saved(self) -> dict[str, Any]:
        return self.base.saved() | {"tunnels": self.tunnels.tolist()}

    def _facing(self, side: str, least: float = FACING) -> tuple[Ints, Ints, Points]:
        return self.base._facing(side)

    @cached_property
    def favoured(self) -> Ints:
        edges, at_crossing = self.edges_crossed(self.arms_within(self.inside)), self.hidden.copy()
        at_crossing[self.tunnels // 2] = True
        return np.asarray(edges[at_crossing[self.sides[:, edges]].any(0)])

    def _mouths(self, edges: Ints) -> tuple[Ints, Points, Points, Points]:
        """Each way out of a cell, clockwise: the cell, the spot, the heading and half the width."""
        sides, curves = self.sides[:, edges], self.curves[edges]
        along, is_inner = curves[:, -1] - curves[:, 0], np.append(self.inside, False)[sides].all(0)
        out = unit(np.where(is_inner, np.diff(self.centres[sides], axis=0)[0], 1j * along))
        out = np.append(out, -out)
        cells, mouths = sides.ravel(), np.tile(middles(curves), 2)
        across = np.abs((np.tile(along, 2) / out).imag)
        order = np.lexsort([np.angle(mouths - self.centres[cells]), cells])
        order = order[np.append(self.inside, False)[cells[order]]]
        return cells[order], mouths[order], out[order], HALF_WIDTH * across.clip(max=1)[order]

    def walls(self, passages: Ints, doors: list[int]) -> Walls:
        """Within each cell, one curve leads from each way out to the next one clockwise."""
        cells, mouths, out, half = self._mouths(np.append(passages, doors).astype(int))
        onward, last = np.arange(1, len(cells) + 1), np.append(cells[1:] != cells[:-1], True)
        onward[last] = np.flatnonzero(np.roll(last, 1))
        under, blind = self.hidden[cells], onward == np.arange(len(cells))
        # Two rows: where the wall to the right of each way out meets it, and the one to its left.
        jambs = mouths + np.outer([1j, -1j], half * out)
        inner = jambs + blind * DEAD_END * (self.centres[cells] - mouths)
        arcs = _arcs(inner[0], -out, inner[1, onward], out[onward])
        # A tunnel's walls run up to the side of its bridge.
        bridges = np.searchsorted(cells, self.tunnels[cells[under] - self.base.inside.size] // 2)
        abutments = points_on(arcs[np.c_[bridges, bridges + 1]], 6)[..., [1, 5]].reshape(-1, 4)
        nearest = np.abs(jambs[:, under, None] - abutments).argmin(2)
        inner[:, under] = abutments[np.arange(len(abutments)), nearest]
        runs = [np.c_[jambs[0], inner[0]][under | blind], np.c_[inner[1], jambs[1]][under | blind]]
        curves = np.vstack([arcs[~under], points_on(np.vstack(runs), 3)])
        owners = np.concatenate([cells[~under], cells[under | blind], cells[under | blind]])
        since = self.reached_at(passages)[owners]
        at_door = np.isin(mouths, middles(self.curves[doors]))
        lids = points_on(np.vstack([inner.T[under], jambs[::-1].T[at_door]]), 3)
        rim = self.rim[2] if self.curves.shape[1] == 4 else points_on(self.rim[2], 3)
        ground = np.vstack([rim, curves[:, ::-1], lids[:, ::-1]])
        return Walls(curves, since, np.full_like(since, FOREVER), ground)


def _arcs(start: Points, leaving: Points, end: Points, arriving: Points) -> Points:
    """With the handles of a circular arc that turns as far."""
    bend = np.abs(np.angle(arriving / leaving)).clip(1e-3)
    handle = np.abs(end - start) * 2 / 3 * np.tan(bend / 4) / np.sin(bend / 2)
    return np.stack([start, start + handle * leaving, end - handle * arriving, end], axis=1)


def tunnels_in(base: Squares, share: float, rng: np.random.Generator) -> Ints:
    """Places for crossings, none beside another or at the outer wall."""
    luck = np.where(base.arms_within(base.inside) == 15, rng.random(base.shape), 1).ravel()
    cells = np.flatnonzero(luck < share)
    cells = cells[luck[cells] < luck[base.neighbors_of(cells)].min(1, initial=1)]
    return np.asarray(2 * cells + rng.integers(2, size=len(cells)))


def without_blind_crossings(weave: Weave, passages: Ints) -> tuple[Ints, Ints]:
    """The tunnels and passages that are left, once no bridge or tunnel is a dead end."""
    arms, over = weave.arms(passages), weave.tunnels // 2
    is_blind: Mask = np.zeros(arms.size, bool)
    is_blind[weave.hidden] = arms[weave.hidden] != 3
    is_blind[over] = (arms[over] != 3) & ~is_blind[weave.hidden]
    whole = ~is_blind[over] & ~is_blind[weave.hidden]
    return weave.tunnels[whole], passages[~is_blind[weave.sides[:, passages]].any(0)]

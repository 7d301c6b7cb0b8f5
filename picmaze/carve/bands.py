"""Carve so that corridors follow numbered bands of cells: rings, or a drawing's contours."""

import numpy as np

from picmaze.carve.algorithms import ALGORITHMS, finish
from picmaze.carve.forest import Forest
from picmaze.model.arrays import Floats, Ints, Mask
from picmaze.model.lattice import ARM_COUNT
from picmaze.model.mesh import Mesh
from picmaze.options.maze import Options

CUTS = 0.045  # the share of the edges within a band that stay shut


class Bands:
    """The edges between free cells, in random order, and which of them lie within a band."""

    def __init__(self, mesh: Mesh, numbers: Ints, free: Mask, rng: np.random.Generator) -> None:
        self.mesh, self.free, self._rng = mesh, free, rng
        self.edges = rng.permutation(mesh.edges_crossed(mesh.arms_within(free)))
        self.one, self.other = mesh.cells_beside(self.edges)
        self.along: Mask = numbers.flat[self.one] == numbers.flat[self.other]

    def follow_instead(self, edges: Ints) -> None:
        bare = self.mesh.arms(edges).ravel() == 0
        self.along = self.along & bare[self.one] & bare[self.other] | np.isin(self.edges, edges)

    def tips(self) -> Mask:
        return np.asarray(ARM_COUNT[self.mesh.arms(self.edges[self.along])].ravel() <= 1)

    def open(
        self,
        forest: Forest,
        options: Options,
        cuts: float | Floats = CUTS,
        outer: Mask | None = None,
    ) -> None:
        """Along the bands, then from tip to tip, from tip to side, and as the algorithm likes."""
        chance = np.broadcast_to(cuts, self.free.shape).flat[self.one]
        forest.open(self.edges[self.along & (self._rng.random(len(chance)) >= chance)])
        for most_exits in (1, len(self.mesh.moves.directions)):
            exits = ARM_COUNT[forest.arms()].ravel()[[self.one, self.other]]
            turns = np.flatnonzero(~self.along & (exits.min(0) <= 1) & (exits.max(0) <= most_exits))
            tips = np.where(exits[0] <= exits[1], self.one, self.other)[turns]
            forest.open(self.edges[turns[first_of_each(tips)]])
        ALGORITHMS[options.algorithm](forest, self.mesh.arms(self.edges[~self.along]), self._rng)
        finish(forest, self.free if outer is None else outer, options, self._rng)


def first_of_each(cells: Ints) -> Ints:
    """Where each of these cells is first listed."""
    return np.sort(np.unique(cells, return_index=True)[1])

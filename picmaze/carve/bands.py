"""Carve so that corridors follow numbered bands of cells, such as the rings of a curved maze.

1 1 1 1 1       Edges within a band are opened first. That leaves long corridors, whose ends
2 2 2 2 1       are called tips. Joining those tip to tip makes hairpin bends, which keep the
3 3 3 2 1       walls between the bands whole.
"""

import numpy as np

from picmaze.carve.algorithms import ALGORITHMS
from picmaze.carve.forest import Forest
from picmaze.model.arrays import Floats, Ints, Mask
from picmaze.model.lattice import ARM_COUNT
from picmaze.model.mesh import Mesh

#: The share of the edges within a band that stay shut, so that a ring has some dead ends.
CUTS = 0.045


class Bands:
    """The edges among some free cells, parted into those along a band and those across two."""

    def __init__(self, mesh: Mesh, numbers: Ints, free: Mask, rng: np.random.Generator) -> None:
        self._mesh = mesh
        self._rng = rng
        #: The edges between free cells, in random order, and the two cells beside each.
        self.edges = rng.permutation(mesh.edges_crossed(mesh.arms_within(free)))
        self.one, self.other = mesh.cells_beside(self.edges)
        #: Which of them lie within a band.
        self.along: Mask = numbers.flat[self.one] == numbers.flat[self.other]

    def follow_instead(self, edges: Ints) -> None:
        """Let these edges be the corridors, in every cell that they touch."""
        untouched = self._mesh.arms(edges).ravel() == 0
        stays = self.along & untouched[self.one] & untouched[self.other]
        self.along = stays | np.isin(self.edges, edges)

    def tips(self) -> Mask:
        """For each cell, whether a corridor ends there."""
        return np.asarray(ARM_COUNT[self._mesh.arms(self.edges[self.along])].ravel() <= 1)

    def open(self, forest: Forest, algorithm: str, cuts: float | Floats = CUTS) -> None:
        """Open edges along the bands, then tip to tip, tip to side, and as the algorithm likes.

        `cuts` is the chance that an edge along a band stays shut, and may be given for each cell.
        """
        chance_of_a_cut = np.broadcast_to(cuts, self._mesh.inside.shape).flat[self.one]
        is_cut = self._rng.random(len(self.edges)) < chance_of_a_cut
        forest.open(self.edges[self.along & ~is_cut])
        self._join_tips(forest, most_exits=1)
        self._join_tips(forest, most_exits=len(self._mesh.moves.directions))
        ALGORITHMS[algorithm](forest, self._mesh.arms(self.edges[~self.along]), self._rng)

    def _join_tips(self, forest: Forest, most_exits: int) -> None:
        """Open each tip into a cell of another band, which has at most so many exits."""
        exits = ARM_COUNT[forest.arms()].ravel()[[self.one, self.other]]  # on each side of an edge
        has_tip = exits.min(axis=0) <= 1
        joins = np.flatnonzero(~self.along & has_tip & (exits.max(axis=0) <= most_exits))
        tips = np.where(exits[0] <= exits[1], self.one, self.other)[joins]
        forest.open(self.edges[joins[first_of_each(tips)]])


def first_of_each(cells: Ints) -> Ints:
    """The index at which each of these cells is first listed."""
    _, firsts = np.unique(cells, return_index=True)
    return np.sort(firsts)

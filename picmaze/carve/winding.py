"""Fill cells with long winding passages (snakes), which leave few dead ends."""

import numpy as np

from picmaze.carve.forest import Forest
from picmaze.carve.snakes import SnakeStyle, grow_snakes
from picmaze.model.arrays import Mask
from picmaze.model.lattice import ARM_COUNT


def wind(
    forest: Forest, cells: Mask, cover: float, style: SnakeStyle, rng: np.random.Generator
) -> None:
    """Grow snakes, from dead ends first, until they `cover` this share of the untouched cells."""
    exits = ARM_COUNT[forest.arms()]
    dead_ends = rng.permutation(np.flatnonzero(cells & (exits == 1)))
    untouched = rng.permutation(np.flatnonzero(cells & (exits == 0)))
    heads = np.concatenate([dead_ends, untouched])
    # A snake steps to the cell of highest score. Gumbel noise makes that a weighted draw.
    bias = rng.gumbel(size=cells.size)
    ways = forest.mesh.arms_within(cells)
    # A length of all the cells is no limit, so each snake goes on until it is stuck or joins
    # another.
    grow_snakes(forest, ways, heads, cells.size, style, bias, round(cover * len(untouched)))


def join_loose_ends(forest: Forest, cells: Mask, rng: np.random.Generator) -> None:
    """Open a wall at each dead end among these cells, where that makes no loop.

    Left to an algorithm, a snake would be joined at its side, and keep both its dead ends.
    """
    mesh = forest.mesh
    walls = mesh.edges_crossed(mesh.arms_within(cells))
    exits = ARM_COUNT[forest.arms()].ravel()
    one, other = mesh.cells_beside(walls)
    forest.open(rng.permutation(walls[np.minimum(exits[one], exits[other]) == 1]))

"""Kruskal's algorithm: open the walls in a random order, skipping any that would close a loop.

It gives a maze with many short dead ends.
"""

import numpy as np

from picmaze.carve.algorithms.dice import shuffled
from picmaze.carve.forest import Forest
from picmaze.model.arrays import Bytes


def kruskal(forest: Forest, ways: Bytes, rng: np.random.Generator) -> None:
    """Join all that `ways` can: it has a bit for each direction in which each cell may be left."""
    edges = shuffled(forest.mesh.edges_crossed(ways), ways.size, rng)
    forest.open(edges)

"""Kruskal's algorithm: open walls in random order. Many short dead ends."""

import numpy as np

from picmaze.carve.algorithms.dice import shuffled
from picmaze.carve.forest import Forest
from picmaze.model.arrays import Bytes


def kruskal(forest: Forest, ways: Bytes, rng: np.random.Generator) -> None:
    forest.open(shuffled(forest.mesh.edges_crossed(ways), ways.size, rng))
